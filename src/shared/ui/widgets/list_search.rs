//! A search field that steers the list under it. Up and Down move a highlight, and Enter chooses the highlighted row.
//!
//! The field keeps the keyboard until something is chosen, so that correcting a search never reaches the world's keys.

use std::ops::Range;

use egui::{FocusDirection, Id, Key, Modifiers, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{can_take_focus, focus_field, palette, text_field};
use crate::shared::text::Message;
use crate::shared::ui::icons;

/// Page Up and Page Down move the highlight by this many rows.
const PAGE: isize = 8;

#[derive(Default)]
pub struct ListSearch {
    pub query: String,
    /// Whether the first row is highlighted even without a query.
    starts_on_first: bool,
    /// The position in the list that the arrows have moved to.
    moved_to: Option<usize>,
    has_moved: bool,
    /// Whether Enter was pressed and waits for the list, which may still be being read.
    is_entered: bool,
    wanted_focus: Option<WantedFocus>,
    /// The field's id, once it has been shown.
    id: Option<Id>,
}

#[derive(Clone, Copy, PartialEq)]
enum WantedFocus {
    ToReplaceQuery,
    ToGoOnTyping,
}

/// What the keys ask of a list in one frame. Rows are given by their position among those that match.
#[derive(Clone, Copy)]
pub struct ListCursor {
    highlighted: Option<usize>,
    has_moved: bool,
    pub chosen: Option<usize>,
}

impl ListSearch {
    /// Returns a search in which Enter takes the first row even if nothing was typed.
    pub fn starting_on_first() -> Self {
        Self { starts_on_first: true, ..Self::default() }
    }

    /// Takes the keyboard when the field is next shown. Typing then replaces the query.
    pub fn take_keyboard(&mut self) {
        self.wanted_focus = Some(WantedFocus::ToReplaceQuery);
    }

    /// Takes the keyboard when the field is next shown, and leaves the query as it is.
    pub fn keep_keyboard(&mut self) {
        self.wanted_focus.get_or_insert(WantedFocus::ToGoOnTyping);
    }

    pub fn release_keyboard(&mut self, ui: &Ui) {
        self.wanted_focus = None;
        if let Some(id) = self.id {
            ui.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    fn has_keyboard(&self, ui: &Ui) -> bool {
        self.id.is_some_and(|id| ui.memory(|memory| memory.has_focus(id)))
    }

    fn highlighted(&self) -> Option<usize> {
        self.moved_to.or((self.starts_on_first || !self.query.trim().is_empty()).then_some(0))
    }

    /// Shows the field across the available width. Returns whether the query has changed.
    pub fn show(&mut self, ui: &mut Ui, hint: &Message) -> bool {
        // The list's keys are taken before the field sees them.
        let has_keyboard = self.has_keyboard(ui);
        let presses = |key| {
            if has_keyboard {
                ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
            } else {
                0
            }
        };
        let moves = [(Key::ArrowDown, 1), (Key::ArrowUp, -1), (Key::PageDown, PAGE), (Key::PageUp, -PAGE)];
        let offset: isize = moves.into_iter().map(|(key, rows)| presses(key) as isize * rows).sum();
        let is_entered = presses(Key::Enter) > 0;

        let field = text_field(ui, &mut self.query, ui.available_width(), hint, false);
        self.id = Some(field.id);
        if self.query.is_empty() {
            icons::SEARCH.paint(ui, field.rect.right_center() - vec2(18.0, 0.0), 16.0, palette(ui).weak);
        }
        match self.wanted_focus.take_if(|_| can_take_focus(ui)) {
            Some(WantedFocus::ToReplaceQuery) => focus_field(ui, field.id, &self.query),
            Some(WantedFocus::ToGoOnTyping) => field.request_focus(),
            None => {}
        }
        if field.changed() {
            self.moved_to = None;
            self.is_entered = false;
            ui.ctx().request_repaint();
        }
        self.has_moved = offset != 0 || field.changed();
        if offset != 0 {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            // Without a highlight, the first press goes to the first row.
            let position = self.highlighted().map_or(offset - 1, |position| position as isize + offset);
            self.moved_to = Some(position.max(0) as usize);
        }
        self.is_entered = (self.is_entered || is_entered) && self.has_keyboard(ui);
        if self.is_entered && self.highlighted().is_none() {
            self.release_keyboard(ui);
        }
        field.changed()
    }

    /// Returns the cursor for a list in which `count` rows match. Choosing one gives the keyboard back.
    pub fn cursor(&mut self, ui: &Ui, count: usize) -> ListCursor {
        self.moved_to = self.moved_to.map(|position| position.min(count.saturating_sub(1)));
        let highlighted = self.highlighted().filter(|_| count > 0 && self.has_keyboard(ui));
        let is_entered = std::mem::take(&mut self.is_entered);
        let chosen = highlighted.filter(|_| is_entered);
        if chosen.is_some() {
            self.release_keyboard(ui);
        }
        ListCursor { highlighted, has_moved: self.has_moved, chosen }
    }
}

impl ListCursor {
    pub fn has_highlight(self) -> bool {
        self.highlighted.is_some()
    }

    /// Outlines the row at `position` if it is the highlighted one, and keeps it in view.
    pub fn mark(self, ui: &Ui, position: usize, row: Rect) {
        if self.highlighted == Some(position) {
            ui.painter().rect_stroke(row, 9, Stroke::new(1.5, palette(ui).accent), StrokeKind::Inside);
            if self.has_moved {
                ui.scroll_to_rect_animation(row, None, egui::style::ScrollAnimation::none());
            }
        }
    }

    /// Does the same for rows of one `height` that start at `top`, whether they are laid out or not.
    pub fn mark_among(self, ui: &Ui, positions: Range<usize>, top: f32, height: f32) {
        if let Some(position) = self.highlighted.filter(|position| positions.contains(position)) {
            let top = top + (position - positions.start) as f32 * height;
            self.mark(ui, position, Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height));
        }
    }
}
