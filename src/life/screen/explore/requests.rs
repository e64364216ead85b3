//! Questions to the worker that are answered in a later frame.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

/// The least time between two askings of a [`RepeatedRequest`].
const INTERVAL: Duration = Duration::from_millis(100);

/// Waits for one answer. Asking anew forgets the question before.
pub struct PendingReply<T>(Option<Receiver<T>>);

impl<T> Default for PendingReply<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> PendingReply<T> {
    /// Returns where the answer is to go.
    pub fn ask(&mut self) -> Sender<T> {
        let (reply, answer) = channel();
        self.0 = Some(answer);
        reply
    }

    pub fn answer(&mut self) -> Option<T> {
        let received = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(received, Err(TryRecvError::Empty)));
        received.ok()
    }
}

/// An [`PendingReply`] that is made again when its subject has changed, one at a time and not too often.
pub struct RepeatedRequest<S, T> {
    enquiry: PendingReply<T>,
    subject: Option<S>,
    not_before: Instant,
}

impl<S, T> Default for RepeatedRequest<S, T> {
    fn default() -> Self {
        Self { enquiry: PendingReply::default(), subject: None, not_before: Instant::now() }
    }
}

impl<S: PartialEq, T> RepeatedRequest<S, T> {
    /// With nothing left to ask about `subject`.
    pub fn knowing(subject: S) -> Self {
        Self { subject: Some(subject), ..Self::default() }
    }

    pub fn answer(&mut self) -> Option<T> {
        self.enquiry.answer()
    }

    pub fn ask_if_due(&mut self, subject: S, egui: &egui::Context) -> Option<Sender<T>> {
        if self.enquiry.0.is_some() || self.subject.as_ref() == Some(&subject) {
            return None;
        }
        if let Some(wait) = self.not_before.checked_duration_since(Instant::now()) {
            egui.request_repaint_after(wait);
            return None;
        }
        (self.subject, self.not_before) = (Some(subject), Instant::now() + INTERVAL);
        Some(self.enquiry.ask())
    }
}
