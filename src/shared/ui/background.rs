//! A short piece of work that could block, done on a thread so that the window stays alive.

use std::sync::mpsc;

use crate::shared::waker::Waker;

pub struct Background<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Background<T> {
    /// The window gets a frame when `work` is done.
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), waker) = (mpsc::channel(), waker.clone());
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                waker.wake();
            }
        });
        Self(receiver)
    }

    /// The result, once.
    pub fn finished(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
