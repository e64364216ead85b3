//! The list of the kinds of object in a census. There may be thousands, so only the rows in view are laid
//! out.

use std::collections::HashMap;

use egui::{Rect, Response, Ui};

use super::controls::ActionControls;
use super::object_row::{HEIGHT as ROW_HEIGHT, ObjectRow};
use crate::life::analysis::CensusEntry;
use crate::life::screen::actions::{CensusRow, ExploreAction};
use crate::life::screen::cell_picture::CellPicture;
use crate::life::screen::object_names;
use crate::life::screen::tab::CensusBrowser;
use crate::life::world::Rule;
use crate::shared::text::msg;
use crate::shared::ui::widgets::{self, ListSearch};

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
    let row = ObjectRow {
        title: object_names::title(object),
        facts: object_names::facts(object),
        code: &object.apgcode,
        count: widgets::language(ui).grouped(count),
        is_selected: is_visited,
    };
    row.show(ui, |ui, rect| picture.paint(ui, rect))
}
