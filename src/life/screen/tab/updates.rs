//! How a tab handles what comes from its worker: updates of the status and the picture, and events.
//!
//! The *worker* is the thread that holds and runs the world. A *sample* is a picture of the cells in an area,
//! at about the resolution of the screen.

use std::path::PathBuf;

use super::Tab;
use crate::life::document::{Event, OtherContents, Selection, Task, Update};
use crate::life::world::{CellGrid, Count, Topology};
use crate::shared::text::Severity;
use crate::shared::ui::context::Context;

/// A change of the world's shape that needs the user's confirmation, because it would cut off live cells.
pub struct ProposedCut {
    pub topology: Topology,
    pub lost_cells: Count,
}

/// What the worker's events ask of the parts of the screen outside the tab.
#[derive(Default)]
pub struct ScreenRequests {
    pub cut: Option<ProposedCut>,
    /// A ZIP archive with several patterns, to be shown in the library.
    pub archive: Option<PathBuf>,
}

impl Tab {
    /// Takes the worker's newest status and samples. Returns whether there was an update.
    pub fn take_update(&mut self, cx: &mut Context) -> bool {
        let Some(Update { status, sample, overview, activity, answers }) = self.document.take_update() else {
            return false;
        };
        // Samples on a graphics device that has been replaced cannot be used.
        if status.backend.gpu().is_none_or(|gpu| gpu.check().is_ok()) {
            // The worker sends the bounds that belong to an update just before the update.
            let bounds = self.document.peek_live_bounds().unwrap_or_else(|| self.live_bounds());
            self.view.receive(sample, overview, activity, &status, bounds, cx);
        }
        cx.times.answered_command = answers;
        self.document.set_status(status);
        true
    }

    /// Handles the worker's events.
    ///
    /// With `is_unattended`, informational notices are dropped and errors show as warnings, since nobody is there to
    /// dismiss them.
    pub fn read_events(
        &mut self,
        egui: &egui::Context,
        is_unattended: bool,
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
                    if !is_unattended {
                        cx.notices.notifier.post(severity, message);
                    } else if severity != Severity::Info {
                        cx.notices.warn(message);
                    }
                }
                Event::Opened { world, view, bounds } => {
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
                Event::OpenedFrom { carried_rules, .. } => self.rule_files.install_carried(carried_rules, cx),
                Event::OtherContents(OtherContents::RuleFile(path)) => self.rule_files.open(path, cx),
                Event::OtherContents(OtherContents::Rules(rules)) => self.rule_files.open_text(rules, cx),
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
        if let Some(selection) = selection.filter(|_| self.editor.awaits_selection()) {
            self.explorer.unmark(&mut self.view.navigator, &mut self.editor);
            self.editor.select(selection);
        }
        self.actions.splice(..0, self.editor.count_answer());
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
