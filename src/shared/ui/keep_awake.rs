//! Keeps the screen from blanking while the battle demo or the tour plays.

use std::sync::mpsc;

/// Lasts until it is dropped. Where the desktop does not offer this, nothing happens.
pub struct KeepAwake {
    _ends_when_dropped: mpsc::Sender<()>,
}

impl KeepAwake {
    /// The desktop may show `reason`.
    pub fn begin(reason: &'static str) -> KeepAwake {
        let (sender, ended) = mpsc::channel();
        // Asking the desktop can block, and Windows ties the request to the thread that made it.
        std::thread::spawn(move || {
            let mut request = keepawake::Builder::default();
            request.display(true).app_name("Lifefield").app_reverse_domain("lifefield");
            if let Ok(_granted) = request.reason(reason).create() {
                ended.recv().unwrap_or_default();
            }
        });
        KeepAwake { _ends_when_dropped: sender }
    }
}
