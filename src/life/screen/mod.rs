//! The Life screen.
//!
//! A [`Tab`](tab::Tab) holds everything that belongs to one world. [`LifeScreen`] holds the tabs and what belongs to
//! the window: the panels, the dialogs, the film being made and the tour.
//!
//! Keys and most controls queue [`Action`]s, which are carried out at the end of the frame. The pointer on the
//! canvas, the dialogs' answers and parts of the side panels change the tab directly.
//!
//! Each tab's world runs in a thread of its own, the *worker*. The *tour* plays the gallery's scenes in turn.

mod actions;
mod cell_picture;
mod dialog_answers;
mod dialogs;
mod film_job;
mod film_request;
mod formatting;
mod geometry;
mod kind_names;
mod launch;
mod object_names;
mod opening_scene;
mod overlay;
mod panels;
mod period_picture;
mod report;
pub mod rescue;
mod rule_lookup;
mod script_actions;
mod scripts;
mod seam_arrows;
mod seeds;
mod sizes;
mod state;
mod state_names;
mod tab;
mod tab_actions;
mod tabs;
mod tools;
mod tour;

use actions::{Action, DialogKind, EditAction, FilmAction, ScriptAction, TimeAction};
use dialogs::{DialogAnswer, Dialogs};
use egui::Ui;
use film_job::FilmJobs;
use film_request::FilmRequest;
pub use launch::LifeLaunch;
use panels::LifePanels;
use report::WindowState;
pub use state::LifeScreen;
use tab::{Audience, TabRequest};
use tabs::SessionKeeper;
use tools::Tool;
use tour::Tour;

use crate::life::document::{Control, WorldOrigin};
use crate::life::finds::Request;
use crate::life::gallery::scenes;
use crate::life::store::{Saves, StoreChoice};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::screen::{FrameTarget, Incoming, Screen};
use crate::shared::ui::{bindings, icons, widgets};

impl LifeScreen {
    pub fn new(launch: LifeLaunch, store: StoreChoice, cx: &mut Context) -> Result<Self, Message> {
        cx.keymap = actions::keymap(&cx.settings).into();
        if !cx.keymap.unread.is_empty() {
            cx.notices
                .warn(msg!("keys-unread", names = formatting::shortened(cx.keymap.unread.join(", "), 120)));
        }
        let saves = Saves::new(&cx.data_dir, store);
        let mut session = SessionKeeper::start(cx);
        let starts_tour = launch.tour;
        let (mut tabs, offer) = launch.open_tabs(&saves, &mut session, cx)?;
        if starts_tour {
            tabs.current_mut().load(TabRequest::Scene(&scenes()[0]), cx);
        }
        let mut screen = Self {
            shown: tabs.current_id(),
            tabs,
            session,
            is_paste_waiting: false,
            panels: LifePanels::new(offer, cx)?,
            dialogs: Dialogs::new(saves),
            scripts: Default::default(),
            film: FilmJobs::default(),
            tour: starts_tour.then(Tour::start),
        };
        screen.remember_tabs(cx);
        Ok(screen)
    }

    fn read_keys(&mut self, egui: &egui::Context) {
        let tab = self.tab_mut();
        for action in bindings::pressed(egui, actions::bindings()) {
            // While a pasted pattern follows the pointer, Enter places it and does not run the world.
            let places_paste = action == TimeAction::ToggleRun.into() && tab.editor.paste().is_some();
            tab.queue([if places_paste { EditAction::Place.into() } else { action.for_keyboard() }]);
        }
    }

    /// Gives the tab the canvas, which is the area that the bars and side panels have left, and lets all tabs
    /// handle their workers' events. Returns the canvas.
    fn prepare_canvas(&mut self, ui: &Ui, cx: &mut Context) -> egui::Rect {
        let canvas = ui.available_rect_before_wrap();
        self.tab_mut().set_canvas(canvas, cx);
        let audience = if self.tour.is_some() { Audience::Nobody } else { Audience::ThisTab };
        let requests = self.tabs.read_events(ui.ctx(), audience, cx);
        self.follow_current_tab();
        // The events may have led to another tab.
        let tab = self.tabs.current_mut();
        tab.view.set_pixels_per_point(ui.pixels_per_point().into());
        tab.set_canvas(canvas, cx);
        if let Some(question) = requests.save_question {
            self.dialogs.ask_before_saving(question);
        }
        if let Some(cut) = requests.cut {
            self.dialogs.confirm_cut(cut);
        }
        if let Some(archive) = requests.archive {
            self.panels.browse_archive(archive, cx);
        }
        if let Some(script) = requests.script {
            self.dialogs.offer_script(script);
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
        let tab = self.tabs.current_mut();
        if tab.play_scripts(egui, cx) {
            self.panels.dismiss_hint();
        }
        tab.play_birth(cx);
        tab.view.update(&tab.document, cx);
    }

    /// Does the work of one frame of the tour, which shows no panels.
    fn update_tour(&mut self, ui: &Ui, cx: &mut Context) {
        self.tab_mut().take_update(cx);
        let canvas = self.prepare_canvas(ui, cx);
        self.animate(ui.ctx(), cx);
        self.panels.hide_minimap();
        let tab = self.tabs.current_mut();
        tab.editor.forget_pointer();
        if let Some(tour) = &mut self.tour
            && tour.show(ui, canvas, tab, cx).is_break()
        {
            self.tour = None;
            cx.waker.wake();
        }
    }

    fn apply_queued_actions(&mut self, cx: &mut Context) {
        let mut actions = self.tab_mut().take_actions();
        if std::mem::take(&mut self.is_paste_waiting) {
            actions.insert(0, EditAction::Paste.into());
        }
        for action in actions {
            if self.scripts.run.is_some() {
                break;
            } else if action == EditAction::Paste.into() && self.tabs.is_copying() {
                self.is_paste_waiting = true;
            } else {
                self.apply(action, cx);
                cx.waker.wake();
            }
        }
    }

    fn apply(&mut self, action: Action, cx: &mut Context) {
        let tab = self.tabs.current_mut();
        if tab.editor.defer_if_waiting(action) {
            return;
        }
        self.film.note_other_work();
        // A label that is being typed belongs to whatever is saved, duplicated or closed.
        if matches!(action, Action::Tab(_) | Action::OpenDialog(_)) {
            tab.labels.finish_typing(&mut tab.document, cx);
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
            Action::OpenDialog(DialogKind::ExportCensus | DialogKind::ExportObjects)
                if tab.explorer.census.result().is_none() =>
            {
                cx.notices.info(msg!("census-nothing-to-export"))
            }
            Action::OpenDialog(kind) => self.dialogs.open(kind, tab, cx),
            Action::Tab(action) => self.apply_tab(action, cx).unwrap_or_else(|cause| cx.notices.error(cause)),
            Action::Search(action) => {
                let backends = self.tabs.backends().clone();
                self.panels.apply_search(action, self.tabs.current_mut(), &backends, cx);
            }
            Action::Script(action) => self.apply_script(action, cx),
            Action::Film(FilmAction::Loop) => {
                self.film.start(FilmRequest::quick_loop(tab, cx), &mut self.tabs, cx)
            }
            Action::Film(FilmAction::Cancel) => drop(self.film.cancel()),
            Action::StartTour => self.apply_answer(DialogAnswer::Tour, cx),
        }
    }
}

impl Screen for LifeScreen {
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.tab_mut().take_update(cx);
        if self.shows_script() {
            ui.disable();
        }
        let actions = panels::toolbar(ui, self.tab(), self.panels.open_panels(), cx);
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
        let name = self.tabs.current_name()?;
        let is_unsaved = self.tab().status().identity.has_unsaved_changes();
        Some(if is_unsaved { msg!("tabs-unsaved-title", name = name) } else { name })
    }

    fn update(&mut self, ui: &mut Ui, cx: &mut Context) {
        let egui = ui.ctx().clone();
        if self.tour.is_some() {
            self.update_tour(ui, cx);
            return self.remember_tabs(cx);
        }
        if !self.dialogs.is_open() {
            self.read_script_keys(&egui, cx);
        }
        if self.scripts.run.is_some() {
            self.update_with_script(ui, cx);
            return self.remember_tabs(cx);
        }
        if !self.dialogs.is_open() {
            self.read_keys(&egui);
        }
        // Changing the tab before anything is laid out lets this very frame show the other one. A label's field has
        // to get this frame's letters first.
        if self.tab().has_only_tab_actions() && !self.tab().labels.is_typing() {
            self.apply_queued_actions(cx);
        }
        if self.tabs.has_several() {
            let actions = panels::tab_strip(ui, &self.tabs.summaries(cx.language), self.tabs.current_index());
            self.tab_mut().queue(actions);
        }
        self.show_script_bar(ui);
        self.panels.show_docked(ui, self.tabs.current_mut(), cx);
        let canvas = self.prepare_canvas(ui, cx);

        let tab = self.tabs.current_mut();
        tab.read_pointer(ui, canvas, self.dialogs.is_open(), cx);
        if tab.editor.is_in_gesture() || !tab.editor.strokes().is_empty() {
            self.panels.dismiss_hint();
            self.film.note_other_work();
        }
        tab.update_explorer(&egui, self.panels.open_panels().census, cx);
        self.animate(&egui, cx);

        let tab = self.tabs.current_mut();
        if tab.has_world() {
            tab.update_preview(ui, cx);
            overlay::paint(ui, canvas, self.panels.minimap(), tab);
            tab.show_label_field(ui, canvas, cx);
        }
        self.film.update(&egui);
        self.panels.film = self.film.progress();
        self.panels.show_floating(ui, canvas, tab, cx);
        self.scripts.show_details(ui, cx);
        if let Some(answer) = self.dialogs.show(ui, tab, cx) {
            self.apply_answer(answer, cx);
        }
        self.apply_queued_actions(cx);
        for request in self.tab_mut().document.take_tab_requests() {
            self.open(request, cx);
        }
        self.remember_tabs(cx);
    }

    fn draw(&mut self, target: &mut FrameTarget<'_>, cx: &Context) {
        if self.tab().has_world() {
            self.tab().view.draw(target, self.panels.minimap(), cx);
        } else {
            target.clear(cx.theme().palette().world);
        }
    }

    fn help(&self, cx: &Context) -> Vec<HelpSection> {
        actions::help(&cx.keymap)
    }

    fn cancel(&mut self, _: &mut Context) -> bool {
        let tab = self.tabs.current_mut();
        // A script has already been stopped by the key itself.
        self.scripts.run.is_some()
            || (self.film.is_latest_work() && self.film.cancel())
            || tab.cancel()
            || self.panels.cancel(tab)
            || self.scripts.dismiss_bar()
            || self.film.cancel()
    }

    fn receive(&mut self, incoming: Incoming, cx: &mut Context) {
        self.tour = None;
        match incoming {
            Incoming::Clipboard(text) if let Some(run) = &mut self.scripts.run => run.receive_clipboard(text),
            Incoming::File(_) if self.scripts.run.is_some() => cx.notices.info(msg!("scripts-busy")),
            Incoming::File(path) if path.is_dir() => {
                cx.settings.add_library_folder(path);
                self.panels.open_library(cx);
            }
            Incoming::File(path) => self.open(WorldOrigin::File(path), cx),
            Incoming::Clipboard(text) => self.tab_mut().document.parse_clipboard(text, cx),
        }
    }

    fn device_replaced(&mut self, cx: &mut Context) {
        self.tabs.replace_device(cx);
    }

    fn hide(&mut self, cx: &mut Context) {
        self.apply_script(ScriptAction::Stop, cx);
        let tab = self.tab_mut();
        tab.labels.finish_typing(&mut tab.document, cx);
        tab.editor.cancel_gesture();
        tab.document.control(Control::Pause);
        self.panels.search.client.send(Request::Pause);
    }

    fn close(&mut self, cx: &mut Context) -> Result<(), Message> {
        if let Some(run) = &mut self.scripts.run {
            run.stop_and_wait(&mut self.tabs, cx);
        }
        self.film.cancel();
        let tab = self.tab_mut();
        tab.labels.finish_typing(&mut tab.document, cx);
        self.panels.search.client.pause_and_wait();
        let saved = self.tabs.save_all();
        // The workers have now carried out their last commands, which may have changed a tab's world or file.
        self.tabs.take_last_updates(cx);
        self.remember_tabs(cx);
        saved.and(self.session.writer.write())?;
        self.tabs.end_workers();
        Ok(())
    }

    fn report(&self) -> serde_json::Value {
        let window = WindowState {
            tour_scenes_finished: self.tour.as_ref().map(Tour::scenes_finished),
            has_dialog: self.dialogs.is_open(),
            has_rule_panel: self.panels.open_panels().rules,
            is_looking_up_rule: self.panels.is_looking_up_rule(),
            film_frames: self.film.progress().map(|progress| progress.frames_done()),
            search: self.panels.search.report(),
            script: self.scripts.report(),
        };
        report::state(&self.tabs, window)
    }
}
