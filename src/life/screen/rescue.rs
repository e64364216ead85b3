//! Saving the world when the window's thread cannot: it is stuck, has panicked, or has lost its display.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::life::document::Closer;
use crate::shared::text::{Language, Message, msg};

/// Handlers take no argument of ours, so this is not passed around.
static WORLD: Mutex<Option<(Closer, Language)>> = Mutex::new(None);

/// `language` is that of what is said in the terminal.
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

/// Unlike `eprintln!`, this does not panic when the terminal has gone.
pub fn tell(message: &Message) {
    let language = registered().map(|(_, language)| language).unwrap_or_default();
    let _ = writeln!(std::io::stderr(), "error: {}", message.text(language));
}

/// The last act of a program whose display has gone.
pub fn save_without_display() {
    let saved = save_world();
    tell(&msg!("window-display-gone"));
    saved.unwrap_or_else(|cause| tell(&cause));
}
