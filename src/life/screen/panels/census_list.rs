//! The list of the kinds of object in a census. There may be thousands, so only the rows in view are laid
//! out.

use std::collections::HashMap;

use egui::{Align2, FontId, Rect, Response, Sense, Ui, Vec2, vec2};

use super::controls::ActionControls;
use super::text;
use crate::life::analysis::CensusEntry;
use crate::life::screen::actions::{CensusRow, ExploreAction};
use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::object_names;
use crate::life::screen::tab::CensusBrowser;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::probe;
use crate::shared::ui::widgets::{self, ListSearch, palette};

const PICTURE_SIDE: f32 = 52.0;
const PADDING: f32 = 5.0;
const ROW_HEIGHT: f32 = PICTURE_SIDE + 2.0 * PADDING;

#[derive(Default)]
pub struct CensusList {
    pub search: ListSearch,
    /// The pictures of the rows in view, by apgcode.
    pictures: HashMap<String, CellPicture>,
    /// The rule in whose colours the pictures are.
    rule: Rule,
    /// The row that was last scrolled into view.
    revealed: Option<CensusRow>,
    /// The rows of the previous frame, as indices of the census's entries. When they change, the list scrolls
    /// back to its top.
    rows: Vec<usize>,
}

impl CensusList {
    pub(super) fn show(&mut self, ui: &mut Ui, census: &CensusBrowser, controls: &mut ActionControls) {
        let Some(result) = census.result() else { return };
        let rows = &result.rows;
        let visited = census.visited_row();
        if rows.is_empty() {
            widgets::weak(ui, &msg!("explore-no-match"));
        }
        let cursor = self.search.cursor(ui, rows.len());
        if let Some(position) = cursor.chosen {
            controls.push(ExploreAction::Visit(CensusRow::ObjectKind(rows[position])));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = egui::ScrollArea::vertical().id_salt("census").auto_shrink(false);
        if self.rows != *rows {
            self.rows.clone_from(rows);
            list = list.vertical_scroll_offset(0.0);
        }
        let is_newly_visited = std::mem::replace(&mut self.revealed, visited) != visited;
        if self.rule != result.census.world.rule {
            self.rule = result.census.world.rule.clone();
            self.pictures.clear();
        }
        let mut old_pictures = std::mem::take(&mut self.pictures);
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_view| {
            let list_top = ui.cursor().top() - in_view.start as f32 * ROW_HEIGHT;
            // The row of an object that the user has just gone to is scrolled into view. It may not be laid
            // out, so its position is computed.
            if is_newly_visited
                && let Some(wanted) =
                    rows.iter().position(|index| visited == Some(CensusRow::ObjectKind(*index)))
            {
                let top = list_top + wanted as f32 * ROW_HEIGHT;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT),
                    None,
                );
            }
            for &index in &rows[in_view] {
                let entry = &result.census.entries[index];
                let census_row = CensusRow::ObjectKind(index);
                let apgcode = &entry.object.apgcode;
                let mut picture = old_pictures
                    .remove(apgcode)
                    .unwrap_or_else(|| CellPicture::of_cells(&entry.object.cells(), &self.rule));
                let response = show_row(ui, entry, &mut picture, visited == Some(census_row));
                self.pictures.insert(apgcode.clone(), picture);
                if response.clicked() {
                    controls.push(ExploreAction::Visit(census_row));
                    // Without the focus on the row, Enter and Space control the world again.
                    response.surrender_focus();
                }
            }
            cursor.mark_among(ui, 0..rows.len(), list_top, ROW_HEIGHT);
        });
    }
}

fn show_row(
    ui: &mut Ui,
    CensusEntry { object, count, .. }: &CensusEntry,
    picture: &mut CellPicture,
    is_visited: bool,
) -> Response {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if is_visited || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 10, if is_visited { palette.tint() } else { palette.raised });
    }
    let inner = rect.shrink(PADDING);
    picture.paint(ui, Rect::from_min_size(inner.min, Vec2::splat(PICTURE_SIDE)));
    let count_rect = ui.painter().text(
        inner.right_center() - vec2(8.0, 0.0),
        Align2::RIGHT_CENTER,
        widgets::language(ui).grouped(count),
        FontId::proportional(13.0),
        palette.text,
    );
    let text_rect = inner.with_min_x(inner.left() + PICTURE_SIDE + 8.0).with_max_x(count_rect.left() - 6.0);
    let facts = object_names::facts(object).map(|facts| (widgets::translate(ui, &facts), palette.accent));
    let details = facts.into_iter().chain([(object.apgcode.clone(), palette.weak)]);
    text::paint_caption(ui, text_rect, &object_names::title(object), details);
    probe::note(ui, &object.apgcode, rect.intersect(ui.clip_rect()));
    response
}
