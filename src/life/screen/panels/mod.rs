//! The bars and floating cards around the world. They read the screen and yield actions.

mod bookmarks;
mod brush;
mod census;
mod census_list;
mod explore;
mod graph;
mod legend;
mod long_work;
mod marked;
mod minimap;
mod performance;
mod prompt;
mod resume;
mod scale_bar;
mod speed;
mod status_bar;
mod toolbar;
mod tools;
mod transport;

use std::time::{Duration, Instant};

use egui::{Align2, Rect, Ui};
use explore::ExplorePanel;
pub use explore::explore;
use long_work::ProgressCard;
use resume::ResumeOffer;
pub use status_bar::status_bar;
pub use toolbar::toolbar;

use super::LifeScreen;
use super::actions::Action;
use super::library::{LibraryChoice, LibraryPanel};
use super::map_frame::MapFrame;
use crate::life::document::{Origin, Task};
use crate::life::render::Camera;
use crate::life::store::Saves;
use crate::shared::ui::context::Context;
use crate::shared::ui::icons::Icon;
use crate::shared::ui::widgets::{self, Button};
use crate::shared::waker::Waker;

/// Between cards, and from the edge of the canvas, in points.
const GAP: f32 = 12.0;
const HINT_TIME: Duration = Duration::from_secs(15);
const LIBRARY_WIDTH: f32 = 300.0;

/// Which of the panels show, where the settings do not say.
pub struct Panels {
    /// When the first hint goes, unless it has.
    pub hint_until: Option<Instant>,
    /// Whether a click in the library opens a pattern, rather than picking it up.
    library_opens: bool,
    pub library: Option<LibraryPanel>,
    pub explore: ExplorePanel,
    pub shows_performance: bool,
    /// Where the minimap was laid out, in points.
    pub minimap: Option<Camera>,
    pub map_frame: MapFrame,
    resume: Option<ResumeOffer>,
    work: ProgressCard,
}

impl Panels {
    /// With `saves`, it offers to resume their autosave.
    pub fn new(saves: Option<&Saves>, waker: &Waker) -> Self {
        let resume = saves.map(|saves| ResumeOffer::look_for_autosave(saves.clone(), waker.clone()));
        Self {
            hint_until: Some(Instant::now() + HINT_TIME),
            library_opens: false,
            library: None,
            explore: ExplorePanel::default(),
            shows_performance: false,
            minimap: None,
            map_frame: MapFrame::default(),
            resume,
            work: ProgressCard::default(),
        }
    }

    /// The lasting name of the autosave that is on offer.
    pub fn offered_save(&self) -> Option<&str> {
        Some(&self.resume.as_ref()?.found()?.lasting_name)
    }

    pub fn withdraw_offer(&mut self) {
        self.resume = None;
    }
}

/// Makes controls, and collects the actions of those that are used.
#[derive(Default)]
struct ActionControls(Vec<Action>);

impl ActionControls {
    fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    fn button(&mut self, ui: &mut Ui, icon: Icon, action: impl Into<Action>) {
        self.styled(ui, icon, action, |button| button);
    }

    fn styled(
        &mut self,
        ui: &mut Ui,
        icon: Icon,
        action: impl Into<Action>,
        style: impl FnOnce(Button) -> Button,
    ) {
        let action = action.into();
        self.custom(ui, style(Button::bound(icon, action.binding())), action);
    }

    fn custom(&mut self, ui: &mut Ui, button: Button, action: impl Into<Action>) {
        if button.clicked(ui) {
            self.push(action);
        }
    }

    fn item(&mut self, ui: &mut Ui, icon: Icon, action: impl Into<Action>) {
        let action = action.into();
        if widgets::menu_item(ui, icon, action.binding()) {
            self.push(action);
        }
    }
}

/// The library, at the right of the window while it is open.
pub fn library(ui: &mut Ui, screen: &mut LifeScreen, cx: &mut Context) {
    let Some(library) = &mut screen.panels.library else { return };
    let panel = egui::Panel::right("library").exact_size(LIBRARY_WIDTH).resizable(false);
    let opens = &mut screen.panels.library_opens;
    let chosen =
        panel.frame(widgets::bar(ui).inner_margin(10)).show(ui, |ui| library.show(ui, opens, cx)).inner;
    screen.reading.never_opens |= chosen.is_some();
    match chosen {
        Some(LibraryChoice::Place(pattern)) => screen.hold(pattern, cx),
        Some(LibraryChoice::OpenWorld(pattern)) => screen.open_pattern(pattern),
        Some(LibraryChoice::PlaceFile(path)) => {
            screen.editor.pastes_as_world = false;
            screen.task(Task::ParseFile(path));
        }
        Some(LibraryChoice::OpenFile(path)) => screen.open(Origin::File(path)),
        None => {}
    }
}

/// The cards over `canvas`.
pub fn floating(ui: &Ui, canvas: Rect, screen: &mut LifeScreen, cx: &Context) {
    let (area, mut controls) = (canvas.shrink(GAP), ActionControls::default());
    (screen.panels.minimap, screen.panels.map_frame.is_held) = (None, false);
    // With no room for them, cards would only cover each other.
    if area.width() < 320.0 || area.height() < 240.0 {
        return;
    }
    let tools =
        widgets::floating(ui, "tools", area, Align2::LEFT_TOP, |ui| tools::show(ui, screen, &mut controls));
    let beside_tools = area.with_min_x(tools.response.rect.right() + GAP);
    let transport = widgets::floating(ui, "transport", area, Align2::CENTER_BOTTOM, |ui| {
        transport::show(ui, area.width(), screen, &mut controls);
    });
    let work = screen.panels.work.update(&screen.worker, screen.status.running);
    let mut above_transport = area.with_max_y(transport.response.rect.top() - 8.0);
    if screen.shown_find().is_some()
        && above_transport.bottom() - marked::HEIGHT < tools.response.rect.bottom()
    {
        above_transport.set_left(beside_tools.left());
    }
    prompt::show(ui, above_transport, work, screen, &mut controls);

    let (navigation, minimap) = minimap::show(ui, area, screen, cx, &mut controls);
    let zoom = screen.navigator.camera.zoom;
    if area.left() + scale_bar::WIDTH <= transport.response.rect.left() {
        scale_bar::show(ui, area, Align2::LEFT_BOTTOM, zoom);
    } else {
        scale_bar::show(ui, area.with_max_x(navigation.left() - GAP), Align2::RIGHT_TOP, zoom);
    }
    if cx.settings.graph {
        let below = area.with_min_y(navigation.bottom() + GAP);
        widgets::floating(ui, "graph", below, Align2::RIGHT_TOP, |ui| graph::show(ui, screen, &mut controls));
    }
    let mut top_left = beside_tools;
    if let Some(offer) =
        screen.panels.resume.as_ref().and_then(ResumeOffer::found).filter(|_| !screen.status.can_undo)
    {
        let card = widgets::floating(ui, "resume", top_left, Align2::LEFT_TOP, |ui| {
            resume::show(ui, offer, &mut controls)
        });
        top_left.set_top(card.response.rect.bottom() + GAP);
    }
    if screen.world_view.shows_activity {
        let card = widgets::floating(ui, "activity", top_left, Align2::LEFT_TOP, |ui| {
            legend::activity(ui, &mut controls)
        });
        top_left.set_top(card.response.rect.bottom() + GAP);
    }
    if screen.panels.shows_performance {
        widgets::floating(ui, "performance", top_left, Align2::LEFT_TOP, |ui| {
            performance::show(ui, screen, cx)
        });
    }
    screen.panels.minimap = minimap;
    screen.actions.extend(controls.0);
}
