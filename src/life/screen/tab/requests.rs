//! Requests to the worker, the thread that holds the world, whose replies come in a later frame.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

/// The least time between two requests of a [`RepeatedRequest`].
const INTERVAL: Duration = Duration::from_millis(100);

/// Waits for one reply. Starting a new request forgets the previous one.
pub struct PendingReply<T>(Option<Receiver<T>>);

impl<T> Default for PendingReply<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> PendingReply<T> {
    /// Returns the sender to which the worker is to reply.
    pub fn start(&mut self) -> Sender<T> {
        let (sender, receiver) = channel();
        self.0 = Some(receiver);
        sender
    }

    pub fn take_reply(&mut self) -> Option<T> {
        let received = self.0.as_ref()?.try_recv();
        if !matches!(received, Err(TryRecvError::Empty)) {
            self.0 = None;
        }
        received.ok()
    }
}

/// A request that is made again whenever its *subject* `S`, the thing that it asks about, has changed. It
/// waits for the previous reply `T`, and for [`INTERVAL`].
pub struct RepeatedRequest<S, T> {
    pending: PendingReply<T>,
    subject: Option<S>,
    not_before: Instant,
}

impl<S, T> Default for RepeatedRequest<S, T> {
    fn default() -> Self {
        Self { pending: PendingReply::default(), subject: None, not_before: Instant::now() }
    }
}

impl<S: PartialEq, T> RepeatedRequest<S, T> {
    /// Returns a request that is not due until the subject differs from `subject`.
    pub fn answered_for(subject: S) -> Self {
        Self { subject: Some(subject), ..Self::default() }
    }

    pub fn take_reply(&mut self) -> Option<T> {
        self.pending.take_reply()
    }

    /// Returns the sender for a new request if one is due. If it is only too early, a later frame is
    /// scheduled.
    pub fn start_if_due(&mut self, subject: S, egui: &egui::Context) -> Option<Sender<T>> {
        let is_awaiting_reply = self.pending.0.is_some();
        if is_awaiting_reply || self.subject.as_ref() == Some(&subject) {
            return None;
        }
        if let Some(wait) = self.not_before.checked_duration_since(Instant::now()) {
            egui.request_repaint_after(wait);
            return None;
        }
        self.subject = Some(subject);
        self.not_before = Instant::now() + INTERVAL;
        Some(self.pending.start())
    }
}
