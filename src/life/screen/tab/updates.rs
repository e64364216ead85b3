//! How a tab handles what comes from its worker: updates of the status and the picture, and events.
//!
//! The *worker* is the thread that holds and runs the world. A *sample* is a picture of the cells in an area,
//! at about the resolution of the screen.

use std::path::PathBuf;

use super::Tab;
use crate::life::document::{Event, OpenedWorld, OtherContents, SaveQuestion, Selection, Task, Update};
use crate::life::world::{CellGrid, Count, Topology};
use crate::shared::text::{Severity, msg};
use crate::shared::ui::context::Context;

/// A change of the world's shape that needs the user's confirmation, because it would cut off live cells.
pub struct ProposedCut {
    pub topology: Topology,
    pub lost_cells: Count,
}

/// Who sees the notices of a tab.
#[derive(Clone, Copy)]
pub enum Audience {
    ThisTab,
    /// The user is in another tab, so a problem names the tab that has it.
    OtherTab,
    /// The tour is playing. Information is dropped, and errors show as warnings, since nobody would dismiss them.
    Nobody,
}

/// What the worker's events ask of the parts of the screen outside the tab.
#[derive(Default)]
pub struct ScreenRequests {
    pub cut: Option<ProposedCut>,
    /// A ZIP archive with several patterns, to be shown in the library.
    pub archive: Option<PathBuf>,
    /// A Python script that was opened like a pattern. The user is asked whether to run it.
    pub script: Option<PathBuf>,
    pub save_question: Option<Box<SaveQuestion>>,
    /// Whether the tab's file has been written, and the tab is to close now.
    pub closes_tab: bool,
    /// Whether a world could not be opened.
    pub has_failed_to_open: bool,
    /// What a tab without a world has found in the place of one. It is meant for the tab that was shown before.
    pub other_contents: Option<OtherContents>,
    /// A copy of the tab's world, for a new tab.
    pub duplicate: Option<Box<OpenedWorld>>,
}

impl Tab {
    /// Takes the worker's newest status and samples. Returns whether there was an update.
    pub fn take_update(&mut self, cx: &mut Context) -> bool {
        let Some(Update { status, sample, overview, activity, answers }) = self.document.take_update() else {
            return false;
        };
        let switched_at = self.unanswered_switch.take_if(|_| sample.is_some());
        // Samples on a graphics device that has been replaced cannot be used.
        if status.backend.gpu().is_none_or(|gpu| gpu.check().is_ok()) {
            // The worker sends the bounds that belong to an update just before the update.
            let bounds = self.document.peek_live_bounds().unwrap_or_else(|| self.live_bounds());
            self.view.receive(sample, overview, activity, &status, bounds, cx);
        }
        cx.times.answered_command = cx.times.answered_command.or(switched_at).or(answers);
        self.document.set_status(status);
        true
    }

    /// Handles the worker's events.
    pub fn read_events(
        &mut self,
        egui: &egui::Context,
        audience: Audience,
        cx: &mut Context,
    ) -> ScreenRequests {
        let mut requests = ScreenRequests::default();
        for event in self.document.take_events() {
            self.document.note_event(&event, cx);
            match event {
                Event::Notice(severity, message) => {
                    if severity == Severity::Error {
                        // The task that was to send the selection may be the one that failed.
                        self.editor.stop_waiting();
                    }
                    self.rule_changer.forget_pending_rule();
                    match (audience, severity, self.status().identity.name.clone()) {
                        (Audience::Nobody, Severity::Info, _) => {}
                        (Audience::Nobody, ..) => cx.notices.warn(message),
                        (Audience::OtherTab, Severity::Warning | Severity::Error, Some(name)) => cx
                            .notices
                            .notifier
                            .post(severity, msg!("tabs-notice", tab = name, notice = message)),
                        _ => cx.notices.notifier.post(severity, message),
                    }
                }
                Event::NotOpened => requests.has_failed_to_open = true,
                Event::OtherContents(contents) if !self.has_world => requests.other_contents = Some(contents),
                Event::SaveQuestion(question) => requests.save_question = Some(question),
                Event::FileWritten { path, closes_tab } => {
                    cx.settings.add_recent_file(&path);
                    requests.closes_tab |= closes_tab;
                }
                Event::Duplicated(world) => requests.duplicate = Some(world),
                Event::Opened { world, view, bounds } => {
                    self.has_world = true;
                    self.enter_world(world.topology);
                    self.view.show_opened(CellGrid::of(&world.rule), view, bounds);
                }
                Event::Directed(world) => self.opened_with_commands = Some(world),
                Event::Bounds(bounds) => self.view.navigator.fit_pattern(bounds),
                Event::Selected(selection) => self.receive_selection(selection),
                Event::PickedUp(object) => self.editor.receive_picked(object, self.document.status(), cx),
                Event::LiveBounds(bounds) => self.view.set_live_bounds(bounds),
                Event::Copied(text) => egui.copy_text(text),
                Event::Parsed(mut pattern) => {
                    self.rule_files.install_carried(std::mem::take(&mut pattern.carried_rules), cx);
                    self.editor.receive_parsed(*pattern, &mut self.document, cx);
                }
                Event::OpenedFrom { file, carried_rules } => {
                    file.iter().for_each(|file| cx.settings.add_recent_file(file));
                    self.rule_files.install_carried(carried_rules, cx);
                }
                Event::OtherContents(OtherContents::RuleFile(path)) => self.rule_files.open(path, cx),
                Event::OtherContents(OtherContents::Rules(rules)) => self.rule_files.open_text(rules, cx),
                Event::OtherContents(OtherContents::Script(path)) => requests.script = Some(path),
                Event::OtherContents(OtherContents::Archive { path, rules, .. }) => {
                    self.rule_files.install_carried(rules, cx);
                    requests.archive = Some(path);
                }
                Event::Lifted(cells) => {
                    self.editor.receive_dragged_cells(cells, &self.document.status().world.rule)
                }
                Event::WouldCut { topology, lost } => {
                    requests.cut = Some(ProposedCut { topology, lost_cells: lost })
                }
            }
        }
        self.refit_if_world_changed();
        requests
    }

    /// Drops what belonged to the previous world.
    fn enter_world(&mut self, topology: Topology) {
        self.view.enter_world(topology);
        self.editor.enter_world(topology);
        self.labels.enter_world();
    }

    /// Takes a new selection, unless the user has stopped waiting for it.
    fn receive_selection(&mut self, selection: Option<Selection>) {
        if let Some(selection) = selection.filter(|_| self.editor.awaited.is_waiting()) {
            self.explorer.unmark(&mut self.view.navigator, &mut self.editor);
            self.editor.select(selection);
        }
        self.actions.splice(..0, self.editor.awaited.count_answer());
    }

    /// Fits the view again if undo, redo or the timeline has led to another world. These send no
    /// [`Event::Opened`].
    fn refit_if_world_changed(&mut self) {
        // A scene's view may be a trillion cells wide, which suits no other world.
        if self.document.take_scene_change() {
            self.document.task(Task::FindBounds);
        }
        let topology = self.status().world.topology;
        if self.document.take_topology_change() && self.navigator().topology() != topology {
            self.enter_world(topology);
            let bounds = self.live_bounds();
            self.view.navigator.fit_opened(bounds);
            self.view.navigator.arrive();
            if !self.view.has_requested_bounds() {
                self.document.task(Task::FindBounds);
            }
        }
    }
}
