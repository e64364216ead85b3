//! The controls and containers that all screens share. They find the language and the colours in the
//! egui context, so that callers pass only a `Ui`.

mod appearance;
mod button;
mod choice;
mod clipped_text;
mod containers;
mod inputs;
mod labels;
mod list_search;
mod question;

pub use appearance::{language, palette, set_theme_and_language, translate};
pub use button::{Button, keycap, menu_item, tooltip};
pub use choice::choice;
pub use clipped_text::clipped_text;
pub use containers::{
    bar, bare_dialog, card, dialog, dialog_buttons, divider, floating, keep_dialogs_below, menu, row, section,
};
pub use inputs::{
    FIELD_LETTERS, can_take_focus, choices, focus_field, long_text_field, segmented, slider, slider_rail,
    switch, text_field,
};
pub use labels::{label, long_text, problem, weak};
pub use list_search::ListSearch;
pub use question::{answers, question};
