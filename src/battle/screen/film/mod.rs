//! Films of battles, with their sound. A film shows the same page as the window, without its controls, and is drawn
//! off screen one frame after another, so none is dropped however slow the machine is.
//!
//! [`timeline`] says what each frame shows and how it sounds, [`recorder`] draws and writes the frames, and [`dialog`]
//! is the window's way to them.

mod dialog;
mod options;
mod recorder;
#[cfg(test)]
mod tests;
mod timeline;

pub(super) use dialog::FilmDialog;
pub use options::{FilmOptions, FilmSound};
pub use recorder::make_film;
