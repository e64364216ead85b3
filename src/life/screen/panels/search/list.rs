//! The list of the kinds that a search has found. Only the rows in view cost any time.

use egui::{Rect, Ui, vec2};

use super::portraits::Portraits;
use super::row_order::RowOrder;
use crate::life::finds::Listing;
use crate::life::screen::panels::object_row::{self, ObjectRow};
use crate::life::screen::{formatting, kind_names};
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, ListSearch};

#[derive(Default)]
pub struct KindList {
    pub order: RowOrder,
    pub portraits: Portraits,
    /// Whether the user was at the list in the last frame: pointing at a row, scrolled down, or choosing with the keys.
    is_in_use: bool,
    wants_top: bool,
}

impl KindList {
    /// Scrolls to the top, and lets the new kinds in.
    pub fn go_to_top(&mut self) {
        self.wants_top = true;
    }

    /// Returns the index of the kind that the user chose, by a click or with the keys of the `field`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        listing: &Listing,
        selected: Option<usize>,
        field: Option<&mut ListSearch>,
        cx: &Context,
    ) -> Option<usize> {
        let wants_top = std::mem::take(&mut self.wants_top);
        let is_other = self.order.follow(listing, self.is_in_use && !wants_top);
        let rows = self.order.rows.clone();
        let cursor = field.map(|field| field.cursor(ui, rows.len()));
        let mut chosen = cursor.and_then(|cursor| cursor.chosen).map(|position| rows[position]);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = egui::ScrollArea::vertical().id_salt("finds").auto_shrink(false);
        if is_other || wants_top {
            area = area.vertical_scroll_offset(0.0);
        }
        let shown = area.show_rows(ui, object_row::HEIGHT, rows.len(), |ui, in_view| {
            let list_top = ui.cursor().top() - in_view.start as f32 * object_row::HEIGHT;
            let kinds = || {
                rows[in_view.clone()].iter().filter_map(|index| Some((*index, listing.kinds.get(*index)?)))
            };
            // The card of the selected kind needs its object too.
            let selected_kind = selected.and_then(|index| listing.kinds.get(index));
            let codes = kinds().map(|(_, kind)| kind).chain(selected_kind).map(|kind| kind.code.as_str());
            self.portraits.prepare(listing.subject, &Vec::from_iter(codes), &cx.waker);
            let mut is_pointed = false;
            for (index, kind) in kinds() {
                let object = self.portraits.object(&kind.code);
                let row = ObjectRow {
                    title: kind_names::title(&kind.code, object.as_deref()),
                    facts: kind_names::facts(&kind.code, object.as_deref()),
                    code: &kind.code,
                    count: formatting::very_short_count(&kind.count.into(), cx.language),
                    is_selected: selected == Some(index),
                };
                let response = row.show(ui, |ui, rect| {
                    self.portraits.paint(ui, rect, listing.subject, &kind.code);
                    if listing.first_new.is_some_and(|first| index >= first) {
                        paint_new_mark(ui, rect);
                    }
                });
                is_pointed |= response.contains_pointer() || response.has_focus();
                chosen = chosen.or(response.clicked().then_some(index));
            }
            cursor.inspect(|cursor| cursor.mark_among(ui, 0..rows.len(), list_top, object_row::HEIGHT));
            let is_scrolled = list_top < ui.clip_rect().top() - 1.0;
            is_pointed || is_scrolled
        });
        let is_in_use = shown.inner || cursor.is_some_and(|cursor| cursor.has_highlight());
        if std::mem::replace(&mut self.is_in_use, is_in_use) && !is_in_use {
            ui.ctx().request_repaint();
        }
        chosen
    }
}

/// Paints a dot on the corner of the picture of a kind that is new.
fn paint_new_mark(ui: &Ui, picture: Rect) {
    let palette = widgets::palette(ui);
    ui.painter().circle(picture.right_top() + vec2(-3.0, 3.0), 4.5, palette.warning, (1.5, palette.panel));
}
