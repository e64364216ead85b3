//! The Life screen.
//!
//! A [`Tab`] holds everything that belongs to one world. [`LifeScreen`] holds the tabs and what belongs to
//! the window: the panels, the dialogs, the recording and the tour.
//!
//! Keys and most controls queue [`Action`]s, which are carried out at the end of the frame. The pointer on the
//! canvas, the dialogs' answers and parts of the side panels change the tab directly.
//!
//! Each tab's world runs in a thread of its own, the *worker*. The *tour* plays the gallery's scenes in turn.

mod actions;
mod cell_picture;
mod dialogs;
mod formatting;
mod geometry;
mod object_names;
mod opening_scene;
mod overlay;
mod panels;
mod recording;
mod report;
pub mod rescue;
mod rule_lookup;
mod scene_caption;
mod seam_arrows;
mod seeds;
mod sizes;
mod state_colours;
mod state_names;
mod tab;
mod tools;
mod tour;

use std::path::PathBuf;

use actions::{Action, DialogKind, EditAction, TimeAction};
use dialogs::{DialogAnswer, Dialogs};
use egui::Ui;
use panels::LifePanels;
use recording::Recording;
use report::WindowState;
use tab::{ChosenRule, DocumentClient, Tab};
use tools::Tool;
use tour::Tour;

use crate::life::document::{Backends, Command, Control, OpenRequest, StartOptions, Task, WorldOrigin};
use crate::life::engine::{Algorithm, BackendChoice};
use crate::life::store::{Saves, StoreChoice};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::screen::{FrameTarget, Incoming, Screen};
use crate::shared::ui::{bindings, icons, widgets};

/// What the command line asks of the Life screen.
#[derive(Default)]
pub struct LifeLaunch {
    /// The world to open. Without one, the opening scene is shown.
    pub start: Option<StartOptions>,
    /// A rule file or an archive of several patterns, which is opened once the first world is there.
    pub other_file: Option<PathBuf>,
    pub paused: bool,
    /// Whether to play the gallery's scenes one after another.
    pub tour: bool,
    pub backend: BackendChoice,
    pub threads: Option<usize>,
    /// The most bytes that the cells may take.
    pub memory_limit: Option<u64>,
    /// The algorithm to use. Without one, the engine chooses.
    pub algorithm: Option<Algorithm>,
}

pub struct LifeScreen {
    /// The open worlds. The list always has exactly one.
    tabs: Vec<Tab>,
    /// The index of the tab that is shown.
    current: usize,
    panels: LifePanels,
    dialogs: Dialogs,
    recording: Option<Recording>,
    tour: Option<Tour>,
}

impl LifeScreen {
    pub fn new(launch: LifeLaunch, store: StoreChoice, cx: &mut Context) -> Result<Self, Message> {
        let backends = Backends::new(launch.backend, launch.threads, Some(&cx.gpu), Some(&cx.data_dir))?
            .with_memory_limit(launch.memory_limit)
            .with_algorithm(launch.algorithm);
        cx.keymap = actions::keymap(&cx.settings).into();
        if !cx.keymap.unread.is_empty() {
            cx.notices
                .warn(msg!("keys-unread", names = formatting::shortened(cx.keymap.unread.join(", "), 120)));
        }
        let saves = Saves::new(&cx.data_dir, store);
        let document = DocumentClient::start(backends, saves.clone(), cx)?;
        rescue::register(document.closer(), cx.language);
        let offers_resume =
            launch.start.is_none() && launch.backend == BackendChoice::Auto && launch.threads.is_none();
        let panels = LifePanels::new(offers_resume.then_some(&saves), &cx.waker);
        let pattern = launch.start.is_none().then(|| Box::new(opening_scene::pattern()));
        let start = StartOptions { language: cx.language, ..launch.start.unwrap_or_default() };
        let soup = start.soup;
        let request = OpenRequest { start, pattern, runs: !launch.paused, chosen: false };
        let mut tab = Tab::open(document, request, cx)?;
        if let Some(soup) = soup {
            *tab.editor.density_mut() = soup.density.fraction();
        }
        if let Some(path) = launch.other_file {
            tab.document.open(WorldOrigin::File(path));
        }
        let tour = launch.tour.then(|| Tour::start(&mut tab, cx));
        Ok(Self { tabs: vec![tab], current: 0, panels, dialogs: Dialogs::new(saves), recording: None, tour })
    }

    fn tab(&self) -> &Tab {
        &self.tabs[self.current]
    }

    fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.current]
    }

    fn take_update(&mut self, cx: &mut Context) {
        if self.tab_mut().take_update(cx) {
            self.record_frame(cx);
        }
    }

    fn record_frame(&mut self, cx: &Context) {
        if !self.recording.as_ref().is_some_and(|recording| recording.wants_frame()) {
            return;
        }
        // Errors are ignored here: the window reports a failed device, and the recording a failed write.
        if let Ok(picture) = self.tab().view.capture(recording::LONGEST_SIDE_PX, cx) {
            // The recording ends once it cannot be written.
            self.recording.take_if(|recording| !recording.add(picture));
        }
    }

    fn read_keys(&mut self, egui: &egui::Context) {
        let tab = self.tab_mut();
        for action in bindings::pressed(egui, actions::bindings()) {
            // While a pasted pattern follows the pointer, Enter places it and does not run the world.
            let places_paste = action == TimeAction::ToggleRun.into() && tab.editor.paste().is_some();
            tab.queue([if places_paste { EditAction::Place.into() } else { action.for_keyboard() }]);
        }
    }

    /// Gives the tab the canvas, which is the area that the bars and side panels have left, and lets the tab
    /// handle its worker's events. Returns the canvas.
    fn prepare_canvas(&mut self, ui: &Ui, cx: &mut Context) -> egui::Rect {
        let canvas = ui.available_rect_before_wrap();
        let tab = &mut self.tabs[self.current];
        tab.set_canvas(canvas, cx);
        let requests = tab.read_events(ui.ctx(), self.tour.is_some(), cx);
        if let Some(cut) = requests.cut {
            self.dialogs.confirm_cut(cut);
        }
        if let Some(archive) = requests.archive {
            self.panels.browse_archive(archive, cx);
        }
        tab.update_rule_files(cx);
        if !self.dialogs.is_open()
            && let Some(arrival) = tab.rule_files.take_question()
        {
            self.dialogs.ask_about_conflicts(arrival);
        }
        canvas
    }

    /// Advances the scene's script and the camera, and brings the picture of the cells up to date.
    fn animate(&mut self, egui: &egui::Context, cx: &Context) {
        let tab = &mut self.tabs[self.current];
        if tab.play_scripts(egui, cx) {
            self.panels.dismiss_hint();
        }
        tab.view.update(&tab.document, cx);
    }

    /// Does the work of one frame of the tour, which shows no panels.
    fn update_tour(&mut self, ui: &Ui, cx: &mut Context) {
        self.take_update(cx);
        let canvas = self.prepare_canvas(ui, cx);
        self.animate(ui.ctx(), cx);
        self.panels.hide_minimap();
        let tab = &mut self.tabs[self.current];
        tab.editor.forget_pointer();
        if let Some(tour) = &mut self.tour
            && tour.show(ui, canvas, tab, cx).is_break()
        {
            self.tour = None;
            cx.waker.wake();
        }
    }

    fn apply(&mut self, action: Action, cx: &mut Context) {
        let tab = &mut self.tabs[self.current];
        if tab.editor.defer_if_waiting(action) {
            return;
        }
        if action.needs_many_states() && tab.rule_changer.latest_rule(tab.status()).states() == 2 {
            return cx.notices.info(msg!("states-only-two", key = cx.keymap.hint("states-to-history")));
        }
        if action == EditAction::Use(Tool::ReplaceState).into() {
            // The state to replace with is chosen in the palette.
            self.panels.open_states();
        }
        match action {
            Action::Time(action) => tab.apply_time(action, cx),
            Action::View(action) => tab.apply_view(action, cx),
            Action::Edit(action) => tab.apply_edit(action, cx),
            Action::Brush(action) => tab.editor.apply_brush(action, tab.view.navigator.copies(), cx),
            Action::World(action) => tab.apply_world(action, cx),
            Action::Explore(action) => self.panels.apply_explore(action, tab, cx),
            Action::Rule(action) => {
                if tab.apply_rule(action, cx) {
                    self.panels.dismiss_hint();
                }
            }
            Action::Label(action) => tab.apply_label(action, cx),
            Action::Panel(action) => self.panels.apply(action, tab, cx),
            Action::OpenDialog(kind) => self.dialogs.open(kind, tab, cx),
            Action::ToggleRecording => self.toggle_recording(cx),
            Action::StartTour => self.apply_answer(DialogAnswer::Tour, cx),
        }
    }

    fn toggle_recording(&mut self, cx: &mut Context) {
        // Dropping a recording completes its file.
        if self.recording.take().is_none() {
            self.recording = Some(Recording::start(cx));
            self.record_frame(cx);
        }
    }

    fn apply_answer(&mut self, answer: DialogAnswer, cx: &mut Context) {
        let tab = &mut self.tabs[self.current];
        match answer {
            DialogAnswer::New(start) => tab.document.open_new(start),
            DialogAnswer::Open(origin) => tab.document.open(origin),
            DialogAnswer::Scene(scene) => {
                let replaces_scene = false;
                tab.open_scene(scene, replaces_scene, cx)
            }
            DialogAnswer::Tour => self.tour = Some(Tour::start(tab, cx)),
            DialogAnswer::Save(name) => tab.document.task(Task::Save { name }),
            DialogAnswer::Export(path) => tab.document.task(Task::Export { path }),
            DialogAnswer::ExportPopulations(path) => tab.document.export_populations(path, cx),
            DialogAnswer::Reshape { topology, may_cut } => {
                tab.document.task(Task::Reshape { topology, may_cut })
            }
            DialogAnswer::About(edit) => tab.document.edit_about(edit, cx),
            DialogAnswer::RandomFill => tab.editor.fill_randomly(&mut tab.document, cx),
            DialogAnswer::Generation(generation) => tab.document.command(Command::Seek(generation), cx),
            DialogAnswer::SetGeneration(generation) => tab.document.renumber(generation, cx),
            DialogAnswer::StepSize(size) => tab.document.control(Control::StepSize(size)),
            DialogAnswer::Pin(algorithm) => tab.document.control(Control::Pin(algorithm)),
            DialogAnswer::Install(arrival, if_different) => tab.rule_files.answer(arrival, if_different, cx),
            DialogAnswer::Place(cell) => tab.go_to_cell(cell),
            DialogAnswer::Action(action) => tab.queue([action.for_keyboard()]),
            DialogAnswer::Request(request) => cx.request(request),
            DialogAnswer::Paste(entry) => {
                tab.editor.refuse_large_pastes();
                tab.editor.start_paste(entry.pattern(cx.language), &mut tab.document, cx);
            }
            DialogAnswer::Rule(rule) => {
                let starts_soup = false;
                let outcome = tab.use_rule(&ChosenRule { rule, path: None }, starts_soup, cx);
                outcome.unwrap_or_else(|cause| cx.notices.error(cause));
            }
        }
    }
}

impl Screen for LifeScreen {
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.take_update(cx);
        let actions =
            panels::toolbar(ui, self.tab(), self.panels.open_panels(), self.recording.is_some(), cx);
        self.tab_mut().queue(actions);
    }

    fn preferences(&mut self, ui: &mut Ui) {
        let action = Action::from(DialogKind::Keys);
        if widgets::menu_item(ui, icons::KEYBOARD, action.binding()) {
            self.tab_mut().queue([action]);
        }
    }

    fn shows_header(&self, _: &Context) -> bool {
        self.tour.is_none()
    }

    fn title(&self) -> Option<Message> {
        self.tab().document.title()
    }

    fn update(&mut self, ui: &mut Ui, cx: &mut Context) {
        let egui = ui.ctx().clone();
        self.tab_mut().view.set_pixels_per_point(ui.pixels_per_point().into());
        if self.tour.is_some() {
            return self.update_tour(ui, cx);
        }
        if !self.dialogs.is_open() {
            self.read_keys(&egui);
        }
        self.panels.show_docked(ui, &mut self.tabs[self.current], cx);
        let canvas = self.prepare_canvas(ui, cx);

        let tab = &mut self.tabs[self.current];
        tab.read_pointer(ui, canvas, self.dialogs.is_open(), cx);
        if tab.editor.is_in_gesture() || !tab.editor.strokes().is_empty() {
            self.panels.dismiss_hint();
        }
        tab.update_explorer(&egui, self.panels.open_panels().census, cx);
        self.animate(&egui, cx);

        let tab = &mut self.tabs[self.current];
        tab.update_preview(ui, cx);
        overlay::paint(ui, canvas, self.panels.minimap(), tab);
        tab.show_label_field(ui, canvas, cx);
        self.panels.show_floating(ui, canvas, tab, cx);
        if let Some(answer) = self.dialogs.show(ui, tab, cx) {
            self.apply_answer(answer, cx);
        }
        for action in self.tab_mut().take_actions() {
            self.apply(action, cx);
            cx.waker.wake();
        }
    }

    fn draw(&mut self, target: &mut FrameTarget<'_>, cx: &Context) {
        self.tab().view.draw(target, self.panels.minimap(), cx);
    }

    fn help(&self, cx: &Context) -> Vec<HelpSection> {
        actions::help(&cx.keymap)
    }

    fn cancel(&mut self, _: &mut Context) -> bool {
        let tab = &mut self.tabs[self.current];
        tab.cancel() || self.panels.cancel(tab)
    }

    fn receive(&mut self, incoming: Incoming, cx: &mut Context) {
        self.tour = None;
        match incoming {
            Incoming::File(path) if path.is_dir() => {
                cx.settings.add_library_folder(path);
                self.panels.open_library(cx);
            }
            Incoming::File(path) => self.tab_mut().document.open(WorldOrigin::File(path)),
            Incoming::Clipboard(text) => self.tab_mut().document.parse_clipboard(text, cx),
        }
    }

    fn device_replaced(&mut self, cx: &mut Context) {
        for tab in &mut self.tabs {
            tab.view.replace_renderer(cx);
            tab.document.control(Control::Recover(cx.gpu.clone()));
        }
    }

    fn hide(&mut self, _: &mut Context) {
        let tab = self.tab_mut();
        tab.editor.cancel_gesture();
        tab.document.control(Control::Pause);
    }

    fn close(&mut self, _: &mut Context) -> Result<(), Message> {
        self.recording = None;
        self.tabs.iter_mut().try_for_each(|tab| tab.document.close())
    }

    fn report(&self) -> serde_json::Value {
        let window = WindowState {
            tour_scenes_finished: self.tour.as_ref().map(Tour::scenes_finished),
            has_dialog: self.dialogs.is_open(),
            has_rule_panel: self.panels.open_panels().rules,
            is_looking_up_rule: self.panels.is_looking_up_rule(),
            is_recording: self.recording.is_some(),
        };
        report::state(self.tab(), window)
    }
}
