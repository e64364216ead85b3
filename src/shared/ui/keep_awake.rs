//! Keeps the screen from blanking while the battle demo or the gallery's tour plays.

use std::sync::mpsc;

/// Keeps the screen awake until it is dropped. It has no effect on a desktop that does not support this.
pub struct KeepAwake {
    _ends_when_dropped: mpsc::Sender<()>,
}

impl KeepAwake {
    /// Starts the request. The desktop may show `reason` to the user.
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
