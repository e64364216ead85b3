//! The bars, the side panels and the floating cards around the world. They read a [`Tab`] and queue actions,
//! though the side panels also change the tab directly.
//!
//! The library, the explore panel, the soup search and the rule panel share the right side of the window, so only
//! one of them is open at a time. Each takes the keyboard when it opens, and Esc in its field closes it.

mod bookmarks;
mod brush;
mod census;
mod census_list;
mod context_card;
mod controls;
mod details;
mod explore;
mod floating;
mod graph;
mod labels;
mod legend;
mod library;
mod long_list;
mod marked;
mod minimap;
mod object_row;
mod performance;
mod playback;
mod preview_card;
mod progress;
mod resume;
mod rules;
mod scale_bar;
mod search;
mod speed;
mod states;
mod status_bar;
mod swatch;
mod tab_strip;
mod text;
mod toolbar;
mod tools;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use controls::OpenPanels;
use egui::Ui;
use explore::ExplorePanel;
use library::{LibraryChoice, LibraryPanel};
use progress::ProgressCard;
pub use resume::{ResumeOffer, Resumption};
use rules::RulePanel;
use search::SearchPanel;
pub use tab_strip::tab_strip;
pub use toolbar::toolbar;

use super::actions::{ExploreAction, ExplorePage, PanelAction, SearchAction, SidePanel};
use super::tab::Tab;
use crate::life::document::{Backends, WorldOrigin};
use crate::life::render::Camera;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets;
use crate::shared::video::FilmProgress;

/// How long the status bar shows its hint for newcomers.
const HINT_TIME: Duration = Duration::from_secs(15);
const LIBRARY_WIDTH: f32 = 300.0;

/// The state of the panels, apart from what the settings store.
pub struct LifePanels {
    /// When the status bar's hint disappears. It is `None` once the hint is gone.
    hint_until: Option<Instant>,
    library: Option<LibraryPanel>,
    /// Whether a click in the library opens a pattern as a world, rather than pasting it.
    library_click_opens: bool,
    explore: ExplorePanel,
    rules: RulePanel,
    pub search: SearchPanel,
    /// Whether the palette is open. It shows only under a rule with more than two states.
    shows_states: bool,
    shows_performance: bool,
    /// The camera of the minimap as it was last laid out, in points.
    minimap: Option<Camera>,
    resume: Option<ResumeOffer>,
    progress: ProgressCard,
    /// The progress of the film that is being made.
    pub film: Option<FilmProgress>,
    /// Whether a field of the side panel had the keyboard in the last frame.
    was_typing: bool,
}

impl LifePanels {
    pub fn new(resume: Option<ResumeOffer>, cx: &Context) -> Result<Self, Message> {
        Ok(Self {
            hint_until: Some(Instant::now() + HINT_TIME),
            library: None,
            library_click_opens: false,
            explore: ExplorePanel::default(),
            rules: RulePanel::default(),
            search: SearchPanel::new(cx)?,
            shows_states: false,
            shows_performance: false,
            minimap: None,
            resume,
            progress: ProgressCard::default(),
            film: None,
            was_typing: false,
        })
    }

    pub fn open_panels(&self) -> OpenPanels {
        OpenPanels {
            library: self.library.is_some(),
            census: self.explore.page() == Some(ExplorePage::Census),
            rules: self.rules.is_open(),
            has_running_search: self.search.client.is_running(),
            states: self.shows_states,
            performance: self.shows_performance,
        }
    }

    /// Ends the offer to resume, and returns the world that was offered.
    pub fn take_offer(&mut self) -> Resumption {
        ResumeOffer::resumption(self.resume.take().as_ref())
    }

    pub fn withdraw_offer_of_autosave(&mut self) {
        self.resume.take_if(|offer| matches!(offer, ResumeOffer::Autosave(_)));
    }

    pub fn dismiss_hint(&mut self) {
        self.hint_until = None;
    }

    pub fn minimap(&self) -> Option<Camera> {
        self.minimap
    }

    pub fn hide_minimap(&mut self) {
        self.minimap = None;
    }

    pub fn open_library(&mut self, cx: &Context) {
        self.library.get_or_insert_with(|| LibraryPanel::new(cx)).take_keyboard();
    }

    /// Shows the patterns of a ZIP archive in the library.
    pub fn browse_archive(&mut self, archive: PathBuf, cx: &mut Context) {
        // An archive that was opened from outside the library is wanted for its worlds.
        self.library_click_opens |= self.library.is_none();
        self.library.get_or_insert_with(|| LibraryPanel::new(cx)).browse_archive(archive, cx);
        cx.waker.wake();
    }

    pub fn is_looking_up_rule(&self) -> bool {
        self.rules.is_looking_up()
    }

    pub fn open_states(&mut self) {
        self.shows_states = true;
    }

    pub fn has_side_panel(&self) -> bool {
        self.library.is_some()
            || self.explore.page().is_some()
            || self.rules.is_open()
            || self.search.is_open()
    }

    pub fn show_status_bar(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &Context) {
        self.hint_until.take_if(|end| *end <= Instant::now());
        let clicked = status_bar::show(ui, tab, self.hint_until, cx);
        tab.queue(clicked);
    }

    /// Shows the status bar and the open side panel, which take their room from the canvas.
    pub fn show_docked(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &mut Context) {
        self.show_status_bar(ui, tab, cx);
        self.show_library(ui, tab, cx);
        if self.library.is_some() {
            self.explore.close();
        }
        self.explore.show(ui, tab, cx);
        if self.library.is_some() || self.explore.page().is_some() {
            self.rules.close();
            self.search.close();
        }
        self.search.refresh(cx);
        self.search.show(ui, tab, cx);
        let has_tried_rule = tab.try_found_rule(cx);
        let has_tried_preset = self.rules.show(ui, tab, &mut self.search.client, cx);
        if has_tried_rule || has_tried_preset {
            self.dismiss_hint();
        }
        self.close_on_escape(ui, tab, cx);
    }

    /// Closes the side panel if Esc was pressed in one of its fields. Esc then drops no selection or paste.
    fn close_on_escape(&mut self, ui: &Ui, tab: &mut Tab, cx: &Context) {
        if self.was_typing && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.library = None;
            self.rules.close();
            self.search.close();
            self.close_explore(tab);
            cx.waker.wake();
        }
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        self.was_typing = focused.is_some_and(|field| field.layer_id == ui.layer_id())
            && ui.ctx().text_edit_focused()
            && !self.explore.is_renaming();
    }

    fn show_library(&mut self, ui: &mut Ui, tab: &mut Tab, cx: &mut Context) {
        let Some(library) = &mut self.library else { return };
        let panel = egui::Panel::right("library").exact_size(LIBRARY_WIDTH).resizable(false);
        let shown = panel
            .frame(widgets::bar(ui).inner_margin(10))
            .show(ui, |ui| library.show(ui, &mut self.library_click_opens, cx));
        let Some(choice) = shown.inner else { return };
        tab.editor.refuse_large_pastes();
        match choice {
            LibraryChoice::Place(pattern) => tab.editor.start_paste(pattern, &mut tab.document, cx),
            LibraryChoice::OpenWorld(pattern) => tab.document.open(pattern),
            LibraryChoice::PlaceFile(path) => tab.editor.paste_file(path, &mut tab.document),
            LibraryChoice::OpenFile(path) => tab.document.open(WorldOrigin::File(path)),
        }
    }

    /// Handles Esc, which does the first of these that applies: close the library, cancel a census, close
    /// another side panel, close the palette. Returns whether any applied.
    pub fn cancel(&mut self, tab: &mut Tab) -> bool {
        self.library.take().is_some()
            || tab.explorer.census.cancel_job()
            || self.explore.close()
            || self.rules.close()
            || self.search.close()
            || (tab.editor.brush().rule().states() > 2 && std::mem::take(&mut self.shows_states))
    }

    pub fn apply(&mut self, action: PanelAction, tab: &mut Tab, cx: &Context) {
        match action {
            PanelAction::ToggleLibrary if self.library.is_some() => self.library = None,
            PanelAction::ToggleLibrary | PanelAction::TypeInto(SidePanel::Library) => self.open_library(cx),
            PanelAction::ToggleRules if self.rules.is_open() => drop(self.rules.close()),
            PanelAction::ToggleRules | PanelAction::TypeInto(SidePanel::Rules) => self.open_rules(tab),
            PanelAction::ShowKeptRules => {
                self.open_rules(tab);
                self.rules.show_kept_rules(&mut self.search.client);
            }
            PanelAction::StarRule => rules::toggle_star(tab, &mut self.search.client)
                .unwrap_or_else(|cause| cx.notices.warn(cause)),
            PanelAction::ToggleSearch if self.search.is_open() => drop(self.search.close()),
            PanelAction::ToggleSearch | PanelAction::TypeInto(SidePanel::Search) => {
                self.open_search(tab);
                self.search.take_keyboard();
            }
            PanelAction::ToggleStates => self.shows_states ^= true,
            PanelAction::ToggleCensus => self.toggle_census(tab, cx),
            PanelAction::TypeInto(SidePanel::Census) => self.open_census(tab, cx),
            PanelAction::ShowExplorePage(page) => {
                self.open_explore(page, tab, cx);
                self.explore.take_keyboard();
            }
            PanelAction::CloseExplore => self.close_explore(tab),
            PanelAction::NameBookmark => {
                self.open_explore(ExplorePage::Bookmarks, tab, cx);
                self.explore.take_keyboard();
            }
            PanelAction::TogglePerformance => self.shows_performance ^= true,
            PanelAction::DeclineResume => self.resume = None,
        }
    }

    /// Passes `action` to the tab. But if it asks for the next object and there is no census, the census
    /// opens. It leaves the keyboard with the world, where the same key then goes to the first object.
    pub fn apply_explore(&mut self, action: ExploreAction, tab: &mut Tab, cx: &Context) {
        let needs_census = matches!(action, ExploreAction::NextFind | ExploreAction::NextKind);
        if needs_census && tab.explorer.census.result().is_none() {
            self.open_explore(ExplorePage::Census, tab, cx);
        } else {
            tab.apply_explore(action, cx);
        }
    }

    /// Starting a search opens its panel, and leaves the keyboard with the world.
    pub fn apply_search(&mut self, action: SearchAction, tab: &mut Tab, backends: &Backends, cx: &Context) {
        if action == SearchAction::ToggleRun && !self.search.client.is_running() {
            self.open_search(tab);
        }
        self.search.apply(action, tab, backends, cx);
    }

    fn open_search(&mut self, tab: &mut Tab) {
        self.search.open(tab);
        self.library = None;
        self.rules.close();
        self.close_explore(tab);
        self.dismiss_hint();
    }

    fn open_rules(&mut self, tab: &Tab) {
        if !self.rules.is_open() {
            self.rules.open(&tab.rule_changer.latest_rule(tab.status()), &mut self.search.client);
        }
        self.search.close();
        self.rules.take_keyboard();
        self.library = None;
        self.explore.close();
        self.dismiss_hint();
    }

    /// Opens or closes the census. If it is open and there is a selection that has not been counted, it stays open and
    /// counts that.
    fn toggle_census(&mut self, tab: &mut Tab, cx: &Context) {
        let area = tab.editor.area_to_count();
        let census = &tab.explorer.census;
        let has_new_area = area.is_some() && census.result_for(area).is_none() && census.job().is_none();
        if self.open_panels().census && !has_new_area {
            self.close_explore(tab);
        } else {
            self.open_census(tab, cx);
        }
    }

    /// Counts again if the census is out of date.
    fn open_census(&mut self, tab: &mut Tab, cx: &Context) {
        let census = &tab.explorer.census;
        let result = census.result_for(tab.editor.area_to_count());
        if census.job().is_none() && !result.is_some_and(|result| result.is_current(tab.status())) {
            tab.start_census(cx);
        }
        self.open_explore(ExplorePage::Census, tab, cx);
        self.explore.take_keyboard();
    }

    fn open_explore(&mut self, page: ExplorePage, tab: &mut Tab, cx: &Context) {
        self.explore.open(page);
        self.library = None;
        self.dismiss_hint();
        let census = &tab.explorer.census;
        if page == ExplorePage::Census && census.result().is_none() && census.job().is_none() {
            tab.start_census(cx);
        }
    }

    fn close_explore(&mut self, tab: &mut Tab) {
        self.explore.close();
        tab.explorer.census.cancel_job();
    }
}
