//! The requests that screens and shortcuts send to the window.

use super::theme::Theme;
use crate::shared::settings::Scrolling;
use crate::shared::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenId {
    Life,
    Battle,
}

/// An action that only the window can carry out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Show(ScreenId),
    SetLanguage(Language),
    SetTheme(Theme),
    SetScrolling(Scrolling),
    ToggleFullscreen,
    Screenshot,
    Help,
    /// Fetches the clipboard's text for [`super::screen::Screen::receive`].
    Clipboard,
    /// Does what Esc does; see [`super::screen::Screen::cancel`].
    Cancel,
    Quit,
}
