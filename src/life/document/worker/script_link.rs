//! The way from a script's thread to the *worker*, which is the thread that owns a world.

use std::sync::mpsc;

use super::protocol::{Command, Request, ScriptJob};
use crate::life::document::progress::Cancelled;
use crate::life::document::script_access::ScriptAccess;
use crate::shared::text::Message;

/// All changes that go through one link, or its clones, are one undo step.
#[derive(Clone)]
pub struct ScriptLink {
    pub(super) requests: mpsc::Sender<Request>,
    pub(super) step: u64,
}

impl ScriptLink {
    /// Has the worker pause its world and do `work`, and waits for the result. The screen is not updated.
    pub fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut ScriptAccess) -> Result<T, Message> + Send + 'static,
    ) -> Result<T, Message> {
        let (reply, result) = mpsc::channel();
        let step = self.step;
        let job: ScriptJob = Box::new(move |document| {
            // The script may have ended meanwhile.
            reply.send(work(&mut ScriptAccess { document, step })).unwrap_or_default();
        });
        self.send(Command::Script(job));
        // No reply comes if the worker has ended, or has no room for a resting world's cells.
        result.recv().unwrap_or_else(|_| Err(Cancelled.into()))
    }

    /// Has the worker send the screen an update.
    pub fn show(&self) {
        self.send(Command::Show);
    }

    fn send(&self, command: Command) {
        self.requests.send(Request::Command(command, None)).unwrap_or_default();
    }
}
