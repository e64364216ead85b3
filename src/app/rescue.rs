//! Saving the world when the window's thread cannot: it is stuck, has panicked, or has lost its display.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::document::Closer;
use crate::text::{Language, Message};

/// Xlib's handler takes no argument of ours, so this is not passed around.
static WORLD: Mutex<Option<(Closer, Language)>> = Mutex::new(None);

/// `language` is that of what is said in the terminal.
pub fn watch_over(world: Closer, language: Language) {
    *WORLD.lock().unwrap_or_else(PoisonError::into_inner) = Some((world, language));
}

fn watched() -> Option<(Closer, Language)> {
    WORLD.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Blocks until the world, if there is one, is autosaved and closed.
pub fn save_world() -> Result<(), Message> {
    watched().map_or(Ok(()), |(world, _)| world.close())
}

/// Unlike `eprintln!`, this does not panic when the terminal has gone.
pub fn tell(message: &Message) {
    let language = watched().map(|(_, language)| language).unwrap_or_default();
    let _ = writeln!(std::io::stderr(), "error: {}", message.text(language));
}

/// Xlib ends the process as soon as it finds the X server gone, so the world is saved in its handler.
#[cfg(target_os = "linux")]
pub fn save_when_x_server_goes() {
    extern "C" fn on_io_error(_: *mut x11_dl::xlib::Display) -> std::ffi::c_int {
        let saved = save_world();
        tell(&crate::text::msg!("window-display-gone"));
        saved.unwrap_or_else(|cause| tell(&cause));
        // SAFETY: it only ends the process. `exit` would also run drivers' handlers, which use the display.
        unsafe { libc::_exit(1) }
    }

    if let Ok(xlib) = x11_dl::xlib::Xlib::open() {
        // SAFETY: the handler has the signature that Xlib asks for, and never returns, as it must not.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_io_error)) };
    }
}
