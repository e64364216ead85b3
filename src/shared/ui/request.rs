//! What screens and keys ask of the shell.

use crate::shared::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenId {
    Life,
    Battle,
}

/// What only the shell can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Show(ScreenId),
    SetLanguage(Language),
    ToggleFullscreen,
    Screenshot,
    Help,
    /// Fetches the clipboard's text for [`super::screen::Screen::receive`].
    Clipboard,
    Cancel,
    Quit,
}
