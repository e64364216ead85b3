//! The frames in which a script runs, and the actions that concern scripts.
//!
//! Nothing but the script may change the worlds or the tabs meanwhile. So those frames leave out the side panels, the
//! dialogs and the players, and carry out only the actions that change how a world is seen.

use egui::{Event, Key, Ui};
use glam::DVec2;

use super::actions::{self, Action, BrushAction, ScriptAction, ViewAction};
use super::scripts::Script;
use super::state::LifeScreen;
use super::tab::Audience;
use super::{overlay, panels};
use crate::life::scripting;
use crate::shared::platform;
use crate::shared::text::{Severity, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::{bindings, widgets};

impl LifeScreen {
    pub(super) fn run_script(&mut self, script: Script, cx: &mut Context) {
        if self.scripts.run.is_some() {
            return;
        }
        self.is_paste_waiting = false;
        self.film.note_other_work();
        self.panels.dismiss_hint();
        self.scripts.start(script, &mut self.tabs, cx).unwrap_or_else(|cause| cx.notices.error(cause));
    }

    pub(super) fn apply_script(&mut self, action: ScriptAction, cx: &mut Context) {
        match action {
            ScriptAction::RunLast => match self.scripts.last_script(cx) {
                Some(script) => self.run_script(script, cx),
                None => cx.notices.info(msg!("scripts-none-yet", key = cx.keymap.hint("scripts-menu"))),
            },
            ScriptAction::Stop => self.scripts.run.iter_mut().for_each(|run| run.stop(&mut self.tabs)),
            ScriptAction::ShowOutput if self.scripts.open_details() => {}
            ScriptAction::ShowOutput => cx.notices.info(msg!("scripts-no-output")),
            ScriptAction::DismissBar => drop(self.scripts.dismiss_bar()),
            ScriptAction::ShowFolder => show_folder(cx),
        }
    }

    /// Runs the script whose key has been pressed, if there is one.
    pub(super) fn read_script_keys(&mut self, egui: &egui::Context, cx: &mut Context) {
        // A key that is held runs its script only once.
        let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
        if self.scripts.run.is_some() || egui.input(|input| input.events.iter().any(is_repeat)) {
            return;
        }
        let keymap = cx.keymap.clone();
        if let Some(script) = bindings::meanings(egui, |chord| Script::parse(keymap.owner(chord)?)).pop() {
            self.run_script(script, cx);
        }
    }

    pub(super) fn show_script_bar(&mut self, ui: &mut Ui) {
        let clicked = self.scripts.show_bar(ui);
        self.tab_mut().queue(clicked.map(Action::from));
    }

    /// Whether the controls that a script has put out of use are to look so.
    pub(super) fn shows_script(&self) -> bool {
        self.scripts.run.as_ref().is_some_and(|run| run.time_until_shown().is_none())
    }

    /// Does the work of one frame while a script runs.
    pub(super) fn update_with_script(&mut self, ui: &mut Ui, cx: &mut Context) {
        let egui = ui.ctx().clone();
        let Some(run) = &mut self.scripts.run else { return };
        if egui.input(|input| input.key_pressed(Key::Escape)) {
            run.stop(&mut self.tabs);
        }
        run.take_orders(&mut self.tabs, cx);
        if let Some(time) = run.time_until_shown() {
            egui.request_repaint_after(time);
        }
        if !run.listens() && !run.is_asking() {
            self.tabs.current_mut().queue(bindings::pressed(&egui, actions::bindings()));
        }
        let shows_script = self.shows_script();
        let canvas = self.lay_out_bars_for_script(ui, cx);
        self.tabs.read_events(&egui, Audience::ThisTab, cx);
        self.follow_current_tab();
        let Some(run) = &mut self.scripts.run else { return };
        let tab = self.tabs.current_mut();
        tab.view.set_pixels_per_point(ui.pixels_per_point().into());
        tab.set_canvas(canvas, cx);
        run.exchange(&mut self.tabs, cx);

        let tab = self.tabs.current_mut();
        let passed_back = run.read_input(ui, canvas, tab, cx);
        tab.view.update(&tab.document, cx);
        if tab.has_world() {
            overlay::paint(ui, canvas, self.panels.minimap(), tab);
        }
        if shows_script {
            self.panels.show_navigation_alone(ui, canvas, tab, cx);
        } else {
            self.panels.show_floating(ui, canvas, tab, cx);
        }
        run.finish_frame(ui, cx);
        self.scripts.show_details(ui, cx);
        for action in passed_back {
            self.apply_beside_script(action, cx);
        }
        for action in self.tab_mut().take_actions() {
            if !self.apply_beside_script(action, cx) {
                cx.notices.info(msg!("scripts-busy"));
            }
        }
        self.scripts.notice_end(&mut self.tabs, cx);
    }

    /// Shows the bars, and returns the canvas.
    fn lay_out_bars_for_script(&mut self, ui: &mut Ui, cx: &Context) -> egui::Rect {
        if self.tabs.has_several() {
            let actions = panels::tab_strip(ui, &self.tabs.summaries(cx.language), self.tabs.current_index());
            self.tab_mut().queue(actions);
        }
        self.show_script_bar(ui);
        self.panels.show_status_bar(ui, self.tabs.current_mut(), cx);
        // The place of a side panel stays taken at first, so that a quick script does not move the view.
        let viewport = self.tab().navigator().camera().viewport;
        let side_width =
            ui.available_rect_before_wrap().right() - (viewport.corner.x + viewport.size.x) as f32;
        if !self.shows_script() && self.panels.has_side_panel() && side_width > 0.0 {
            let panel = egui::Panel::right("kept for a side panel").exact_size(side_width).resizable(false);
            panel.frame(widgets::bar(ui)).show(ui, |_| {});
        }
        let canvas = ui.available_rect_before_wrap();
        self.tab_mut().set_canvas(canvas, cx);
        canvas
    }

    /// Carries out `action` if it changes neither a world nor the tabs, and returns whether it did.
    fn apply_beside_script(&mut self, action: Action, cx: &mut Context) -> bool {
        let tab = self.tabs.current_mut();
        match action {
            // The arrows would otherwise move the selected cells.
            Action::View(ViewAction::Pan(right, down)) => tab.view.navigator.pan(DVec2::new(right, down)),
            Action::View(action) => tab.apply_view(action, cx),
            Action::Brush(action @ (BrushAction::PreviousState | BrushAction::NextState)) => {
                tab.editor.apply_brush(action, tab.view.navigator.copies(), cx)
            }
            Action::Script(action @ (ScriptAction::Stop | ScriptAction::ShowOutput)) => {
                self.apply_script(action, cx)
            }
            _ => return false,
        }
        cx.waker.wake();
        true
    }
}

/// Makes the user's folder of scripts if need be, and shows it in the desktop's file manager.
fn show_folder(cx: &Context) {
    let folder = scripting::scripts_folder(&cx.data_dir);
    let notifier = cx.notices.notifier.clone();
    std::thread::spawn(move || {
        if std::fs::create_dir_all(&folder).and_then(|()| platform::show_folder(&folder)).is_err() {
            notifier.post(Severity::Warning, msg!("scripts-folder-not-shown", folder = folder.as_path()));
        }
    });
}
