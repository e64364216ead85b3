//! Saving the world when the window's thread cannot, because it is stuck, has panicked, or has lost its
//! display.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::life::document::Closer;
use crate::shared::text::{Language, Message, msg};

/// The world to save. It is a global because the handlers of those failures cannot be passed any state.
static WORLD: Mutex<Option<(Closer, Language)>> = Mutex::new(None);

/// Registers the world to save, and the language of the messages in the terminal.
pub fn register(world: Closer, language: Language) {
    *WORLD.lock().unwrap_or_else(PoisonError::into_inner) = Some((world, language));
}

fn registered() -> Option<(Closer, Language)> {
    WORLD.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Blocks until the world, if there is one, is autosaved and closed.
pub fn save_world() -> Result<(), Message> {
    registered().map_or(Ok(()), |(world, _)| world.close())
}

/// Prints an error. Unlike `eprintln!`, it does not panic when the terminal has gone.
pub fn tell(message: &Message) {
    let language = registered().map(|(_, language)| language).unwrap_or_default();
    let _ = writeln!(std::io::stderr(), "error: {}", message.text(language));
}

/// Saves the world and reports that the display has gone. The program ends afterwards.
pub fn save_without_display() {
    let saved = save_world();
    tell(&msg!("window-display-gone"));
    saved.unwrap_or_else(|cause| tell(&cause));
}
