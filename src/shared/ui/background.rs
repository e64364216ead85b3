//! Runs a short job that could block on its own thread, so that the window stays responsive.

use std::sync::mpsc;

use crate::shared::waker::Waker;

pub struct Background<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Background<T> {
    /// Starts `work`, and wakes the window when it is done.
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let waker = waker.clone();
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                waker.wake();
            }
        });
        Self(receiver)
    }

    /// Takes the result if the job is done. Later calls return `None`.
    pub fn finished(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
