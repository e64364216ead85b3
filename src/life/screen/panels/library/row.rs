//! What the rows of built-in patterns and of files have in common: their measures, and what a click does.

use std::path::PathBuf;

use egui::{Rect, Response, Ui, UiBuilder, vec2};

use crate::life::pattern::Pattern;
use crate::shared::text::msg;
use crate::shared::ui::icons;
use crate::shared::ui::widgets::Button;

/// The side of a row's preview, in points.
pub const PICTURE_SIDE: f32 = 64.0;
/// The space around a row's preview, in points.
pub const PADDING: f32 = 6.0;

/// What the user chose in the library: a pattern or a file, to paste or to open as a world.
pub enum LibraryChoice {
    Place(Pattern),
    OpenWorld(Pattern),
    PlaceFile(PathBuf),
    OpenFile(PathBuf),
}

/// Shows the button in the corner of `row`. If either was clicked, it returns whether to open the pattern as
/// a world rather than paste it. The row does what `click_opens` says, and the button does the opposite.
pub fn clicked_to_open(ui: &mut Ui, row: &Response, click_opens: bool) -> Option<bool> {
    let corner = Rect::from_min_size(row.rect.right_top() + vec2(-38.0, 4.0), vec2(26.0, 26.0));
    let button = if click_opens {
        Button::icon(icons::PASTE, msg!("library-place-file"))
    } else {
        Button::icon(icons::EXPORT, msg!("library-open-world"))
    };
    let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
    if ui.rect_contains_pointer(row.rect) && button.raised().min_size(26.0, 26.0).clicked(&mut corner) {
        return Some(!click_opens);
    }
    // The second click of a double click on a folder may land on the row that has replaced the folder's.
    if !row.clicked() || row.double_clicked() {
        return None;
    }
    // Without the focus on the row, Enter and Space control the world again.
    row.surrender_focus();
    Some(click_opens)
}
