//! The panel at the right of the window that holds the census and the bookmarks.

use egui::{Align, Layout, Ui};

use super::bookmarks::BookmarkList;
use super::census_list::CensusList;
use super::{ActionControls, census};
use crate::life::screen::LifeScreen;
use crate::life::screen::actions::{ExploreAction, ExplorePage};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets::Button;
use crate::shared::ui::{icons, widgets};

/// The least and the greatest width, in points.
const WIDTH: [f32; 2] = [250.0, 310.0];
/// What the panel leaves to the world if it can, so that the transport has room.
const ROOM_FOR_WORLD: f32 = 400.0;

/// What its lists keep from frame to frame.
#[derive(Default)]
pub struct ExplorePanel {
    pub census: CensusList,
    pub bookmarks: BookmarkList,
}

pub fn explore(ui: &mut Ui, screen: &mut LifeScreen, cx: &Context) {
    // The library has the same place.
    screen.explorer.tab.take_if(|_| screen.panels.library.is_some());
    let Some(tab) = screen.explorer.tab else { return };
    let mut controls = ActionControls::default();
    let width = (ui.available_width() - ROOM_FOR_WORLD).clamp(WIDTH[0], WIDTH[1]);
    let panel = egui::Panel::right("explore").exact_size(width).resizable(false);
    panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        widgets::row(ui, |ui| tabs(ui, tab, &mut controls));
        match tab {
            ExplorePage::Census => census::show(ui, screen, &mut controls),
            ExplorePage::Bookmarks => super::bookmarks::show(ui, screen, cx, &mut controls),
        }
    });
    screen.actions.extend(controls.0);
}

fn tabs(ui: &mut Ui, mut tab: ExplorePage, controls: &mut ActionControls) {
    let tabs = [
        (ExplorePage::Census, msg!("explore-census-tab")),
        (ExplorePage::Bookmarks, msg!("explore-bookmarks-tab")),
    ];
    if widgets::choices(ui, &mut tab, &tabs) {
        controls.push(ExploreAction::Show(tab));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.custom(ui, Button::icon(icons::CLOSE, msg!("window-close")), ExploreAction::ClosePanel);
    });
}
