//! The list of bookmarks, under a field that makes a new one of the selection, the marked object or the view.

use egui::{Align, Key, Layout, Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::controls::ActionControls;
use super::text;
use crate::life::screen::actions::ExploreAction;
use crate::life::screen::formatting;
use crate::life::screen::object_names;
use crate::life::screen::tab::Tab;
use crate::life::store::{Bookmark, SavedView};
use crate::life::world::{Topology, Xy};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::ui::{icons, probe};

const ROW_HEIGHT: f32 = 44.0;
/// The width of the two buttons at the end of a row, in points.
const BUTTONS_WIDTH: f32 = 72.0;

#[derive(Default)]
pub struct BookmarkList {
    /// Whether the name field is to take the focus, with a suggested name in it.
    wants_focus: bool,
    name: String,
    /// The index of the bookmark that is being renamed, and its new name.
    renaming: Option<(usize, String)>,
}

enum BookmarkChange {
    Rename(usize, String),
    Remove(usize),
}

impl BookmarkList {
    /// Gives the name field the focus, with a suggested name in it, when it is next shown.
    pub fn focus_name(&mut self) {
        self.wants_focus = true;
    }

    pub fn is_renaming(&self) -> bool {
        self.renaming.is_some()
    }

    /// Returns the tab's bookmarks if the user has changed them.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tab: &Tab,
        cx: &Context,
        controls: &mut ActionControls,
    ) -> Option<Vec<Bookmark>> {
        let mut bookmarks = tab.status().bookmarks.to_vec();
        let suggested = match tab.shown_find() {
            Some(find) => object_names::classification(&find.classification),
            None => msg!("explore-place-number", number = bookmarks.len() + 1),
        };
        let suggested = widgets::translate(ui, &suggested);
        match widgets::row(ui, |ui| self.show_name_field(ui, suggested)) {
            Some(_) if bookmarks.len() >= Bookmark::MAX_PER_WORLD => {
                cx.notices.warn(msg!("explore-too-many-bookmarks", limit = Bookmark::MAX_PER_WORLD))
            }
            Some(name) => bookmarks.push(Bookmark::new(&name, view_to_keep(tab))),
            None => {}
        }
        if bookmarks.is_empty() {
            widgets::weak(ui, &msg!("explore-bookmarks-help"));
        }
        match self.show_rows(ui, &bookmarks, tab.status().world.topology, controls) {
            Some(BookmarkChange::Rename(index, name)) => {
                bookmarks[index] = Bookmark::new(&name, bookmarks[index].view)
            }
            Some(BookmarkChange::Remove(index)) => drop(bookmarks.remove(index)),
            None => {}
        }
        (*bookmarks != *tab.status().bookmarks).then_some(bookmarks)
    }

    /// Shows the field for a new bookmark's name. Returns the name once it is confirmed.
    fn show_name_field(&mut self, ui: &mut Ui, suggested: String) -> Option<String> {
        let confirmed = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let clicked = Button::text(msg!("explore-add-bookmark")).primary().clicked(ui);
            let field = widgets::text_field(
                ui,
                &mut self.name,
                ui.available_width(),
                &msg!("explore-bookmark-name"),
                false,
            );
            if widgets::can_take_focus(ui) && std::mem::take(&mut self.wants_focus) {
                self.name.clone_from(&suggested);
                widgets::focus_field(ui, field.id, &self.name);
            }
            clicked || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
        });
        if !confirmed.inner {
            return None;
        }
        let typed = std::mem::take(&mut self.name);
        Some(if typed.trim().is_empty() { suggested } else { typed })
    }

    fn show_rows(
        &mut self,
        ui: &mut Ui,
        bookmarks: &[Bookmark],
        topology: Topology,
        controls: &mut ActionControls,
    ) -> Option<BookmarkChange> {
        let mut change = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = egui::ScrollArea::vertical().id_salt("bookmarks").auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, bookmarks.len(), |ui, in_view| {
            for index in in_view {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
                let layout = Layout::right_to_left(Align::Center);
                let ui = &mut ui
                    .new_child(UiBuilder::new().id_salt(index).max_rect(rect.shrink(4.0)).layout(layout));
                if self.renaming.as_ref().is_some_and(|(renamed, _)| *renamed == index) {
                    change = self.show_rename_field(ui).or(change.take());
                    continue;
                }
                paint_row(ui, rect, &response, &bookmarks[index], topology);
                if response.clicked() {
                    controls.push(ExploreAction::GoToBookmark(index));
                    response.surrender_focus();
                }
                ui.spacing_mut().item_spacing.x = 0.0;
                if Button::icon(icons::TRASH, msg!("explore-remove-bookmark")).clicked(ui) {
                    change = Some(BookmarkChange::Remove(index));
                    self.renaming = None;
                }
                if Button::icon(icons::PENCIL, msg!("explore-rename-bookmark")).clicked(ui) {
                    self.renaming = Some((index, bookmarks[index].name.clone()));
                }
            }
        });
        change
    }

    /// Shows the field for renaming. Leaving it keeps the new name, unless that is blank or Esc was pressed.
    fn show_rename_field(&mut self, ui: &mut Ui) -> Option<BookmarkChange> {
        let (_, name) = self.renaming.as_mut()?;
        let field =
            widgets::text_field(ui, name, ui.available_width(), &msg!("explore-rename-bookmark"), true);
        if !field.lost_focus() {
            return None;
        }
        let (index, name) = self.renaming.take()?;
        let is_cancelled = name.trim().is_empty() || ui.input(|input| input.key_pressed(Key::Escape));
        (!is_cancelled).then_some(BookmarkChange::Rename(index, name))
    }
}

fn view_to_keep(tab: &Tab) -> SavedView {
    let object = tab.shown_find().map(|find| find.rect(tab.status()));
    match object.or(tab.editor.selection()) {
        Some(rect) => tab.navigator().view_of(rect),
        None => tab.navigator().view_to_save(),
    }
}

fn paint_row(ui: &Ui, rect: Rect, response: &Response, bookmark: &Bookmark, topology: Topology) {
    let palette = widgets::palette(ui);
    if response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, 10, palette.raised);
    }
    let Xy { x, y } = topology.to_xy(bookmark.view.centre);
    let text_rect = rect.with_min_x(rect.left() + 10.0).with_max_x(rect.right() - BUTTONS_WIDTH);
    let name = formatting::verbatim(bookmark.name.as_str());
    text::paint_caption(ui, text_rect, &name, [(format!("({x}, {y})"), palette.weak)].into_iter());
    probe::note(ui, &format!("bookmark-{}", bookmark.name), text_rect);
}
