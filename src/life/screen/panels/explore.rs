//! The explore panel at the right of the window, whose two pages hold the census and the bookmarks.

use egui::{Align, Layout, Ui};

use super::bookmarks::BookmarkList;
use super::census;
use super::census_list::CensusList;
use super::controls::ActionControls;
use crate::life::screen::actions::{ExplorePage, PanelAction};
use crate::life::screen::tab::{CensusFilter, Tab};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::Button;
use crate::shared::ui::{icons, widgets};

const LEAST_WIDTH: f32 = 250.0;
const GREATEST_WIDTH: f32 = 310.0;
/// The width in points that the panel leaves to the canvas if it can, so that the playback controls fit.
const CANVAS_WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct ExplorePanel {
    /// The page that is shown. It is `None` while the panel is closed.
    page: Option<ExplorePage>,
    census_filter: CensusFilter,
    census_list: CensusList,
    bookmarks: BookmarkList,
}

impl ExplorePanel {
    pub fn page(&self) -> Option<ExplorePage> {
        self.page
    }

    pub fn open(&mut self, page: ExplorePage) {
        self.page = Some(page);
    }

    /// Returns whether the panel was open.
    pub fn close(&mut self) -> bool {
        self.page.take().is_some()
    }

    /// Gives the keyboard to the field of the page that is shown.
    pub fn take_keyboard(&mut self) {
        match self.page {
            Some(ExplorePage::Census) => self.census_list.search.take_keyboard(),
            Some(ExplorePage::Bookmarks) => self.bookmarks.focus_name(),
            None => {}
        }
    }

    pub fn is_renaming(&self) -> bool {
        self.page == Some(ExplorePage::Bookmarks) && self.bookmarks.is_renaming()
    }

    /// Shows the panel if it is open. Even if not, it brings the tab's census up to date, because the markers
    /// on the canvas and the keys that go to objects depend on it.
    pub fn show(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &Context) {
        tab.explorer.update_census(&self.census_filter, cx);
        let Some(page) = self.page else { return };
        let mut controls = ActionControls::default();
        let width = (ui.available_width() - CANVAS_WIDTH).clamp(LEAST_WIDTH, GREATEST_WIDTH);
        let panel = egui::Panel::right("explore").exact_size(width).resizable(false);
        panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            widgets::row(ui, |ui| show_heading(ui, page, &mut controls));
            match page {
                ExplorePage::Census => {
                    census::show(ui, tab, &mut self.census_filter, &mut self.census_list, &mut controls)
                }
                ExplorePage::Bookmarks => {
                    if let Some(changed) = self.bookmarks.show(ui, tab, cx, &mut controls) {
                        tab.document.set_bookmarks(changed);
                    }
                }
            }
        });
        tab.queue(controls.actions);
    }
}

/// Shows the choice of pages and the close button.
fn show_heading(ui: &mut Ui, mut page: ExplorePage, controls: &mut ActionControls) {
    let pages = [
        (ExplorePage::Census, msg!("explore-census-tab")),
        (ExplorePage::Bookmarks, msg!("explore-bookmarks-tab")),
    ];
    if widgets::choices(ui, &mut page, &pages) {
        controls.push(PanelAction::ShowExplorePage(page));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.custom(ui, Button::icon(icons::CLOSE, msg!("window-close")), PanelAction::CloseExplore);
    });
}
