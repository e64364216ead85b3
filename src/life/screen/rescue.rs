//! Saving the tabs when the window's thread cannot, because it is stuck, has panicked, or has lost its
//! display.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::tabs::SessionWriter;
use crate::life::document::Closer;
use crate::shared::text::{Language, Message, msg};

/// What there is to save.
#[derive(Clone)]
pub(super) struct Work {
    /// The worlds, in the order in which they are to be saved.
    pub worlds: Vec<Closer>,
    pub session: SessionWriter,
    /// The language of the messages in the terminal.
    pub language: Language,
}

/// This is a global because the handlers of those failures cannot be passed any state.
static WORK: Mutex<Option<Work>> = Mutex::new(None);

pub(super) fn register(work: Work) {
    *WORK.lock().unwrap_or_else(PoisonError::into_inner) = Some(work);
}

fn registered() -> Option<Work> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Blocks until the list of tabs is written, and every world is autosaved and closed. Returns the first failure.
pub fn save_worlds() -> Result<(), Message> {
    let Some(Work { worlds, session, .. }) = registered() else { return Ok(()) };
    let listed = session.write();
    let outcomes: Vec<_> = worlds.iter().map(Closer::close).collect();
    outcomes.into_iter().chain([listed]).collect()
}

/// Prints an error. Unlike `eprintln!`, it does not panic when the terminal has gone.
pub fn tell(message: &Message) {
    let language = registered().map(|work| work.language).unwrap_or_default();
    let _ = writeln!(std::io::stderr(), "error: {}", message.text(language));
}

/// Saves the worlds and reports that the display has gone. The program ends afterwards.
pub fn save_without_display() {
    let saved = save_worlds();
    tell(&msg!("window-display-gone"));
    saved.unwrap_or_else(|cause| tell(&cause));
}
