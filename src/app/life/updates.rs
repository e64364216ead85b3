//! What comes from the worker: updates of the state and the picture, and events.

use super::dialogs::Dialog;
use super::ghost::Ghost;
use super::{LifeScreen, recording};
use crate::app::context::Context;
use crate::document::{Event, Opening, Task, Update};
use crate::engine::Backend;
use crate::life::{Rule, World};
use crate::pattern::Pattern;
use crate::text::msg;

impl LifeScreen {
    pub(super) fn take_update(&mut self, cx: &mut Context) {
        let Some(Update { status, sample, overview, answers }) = self.worker.take_update() else {
            return;
        };
        // Samples on a device that has been replaced cannot be used.
        if !matches!(&status.backend, Backend::Gpu(gpu, _) if gpu.check().is_err()) {
            self.world_view.receive(sample, overview, &status, cx);
        }
        if (status.world.size, status.world.edges) != (self.status.world.size, self.status.world.edges) {
            self.enter(status.world);
        }
        cx.times.answered_command = answers;
        self.status = status;
        self.record_frame(cx);
    }

    /// Lets go of what belonged to the world before.
    fn enter(&mut self, world: World) {
        self.navigator.set_world(world);
        self.editor.selection = None;
        self.editor.end_gesture();
    }

    pub(super) fn record_frame(&mut self, cx: &Context) {
        if !self.recording.as_ref().is_some_and(|recording| recording.wants_frame()) {
            return;
        }
        // A failing device is reported by the shell, and a failing file by the recording.
        if let Ok(picture) =
            self.world_view.photograph(self.camera_px(), recording::LONGEST_SIDE_PX, self.status.world, cx)
        {
            self.recording.take_if(|recording| !recording.add(picture));
        }
    }

    pub(super) fn read_events(&mut self, egui: &egui::Context, cx: &mut Context) {
        self.events.extend(self.worker.take_events());
        for event in std::mem::take(&mut self.events) {
            match event {
                Event::Notice(severity, message) => cx.notices.notifier.post(severity, message),
                Event::Opened { world, view, bounds } => {
                    self.enter(world);
                    match view {
                        Some(view) => self.navigator.restore(view),
                        None => self.navigator.introduce(bounds),
                    }
                    self.navigator.arrive();
                }
                Event::Bounds(bounds) => self.navigator.fit_pattern(bounds),
                Event::Followed(bounds) => self.navigator.follow(bounds),
                Event::Copied(text) => egui.copy_text(text),
                Event::Parsed(pattern) if std::mem::take(&mut self.editor.pastes_as_world) => {
                    self.open_pattern(*pattern)
                }
                Event::Parsed(pattern) => self.hold(*pattern, egui, cx),
                Event::WouldCut { size, edges, lost } => {
                    self.dialog = Some(Dialog::ConfirmCut { size, edges, lost })
                }
            }
        }
    }

    pub(super) fn open_pattern(&mut self, pattern: Pattern) {
        self.task(Task::Open(Opening {
            pattern: Some(Box::new(pattern)),
            chosen: true,
            ..Default::default()
        }));
    }

    /// Puts a pattern in the hand. One that is larger than the world gets a world of its own.
    pub(super) fn hold(&mut self, pattern: Pattern, egui: &egui::Context, cx: &Context) {
        let world = self.status.world;
        if !world.size.holds(pattern.cells.size()) {
            cx.notices.warn(msg!("life-paste-too-large", size = pattern.cells.size().to_string()));
            return self.open_pattern(pattern);
        }
        pattern.notices.into_iter().for_each(|notice| cx.notices.warn(notice));
        // Files often name Conway's rule out of habit; any other is meant.
        let own_rule = pattern.rule.filter(|rule| *rule != world.rule);
        let own_rule = own_rule.map(|rule| (rule, rule != Rule::CONWAY || self.status.population == 0));
        self.editor.selection = None;
        self.editor.ghost = Some(Ghost::new(egui, pattern.cells, own_rule));
    }
}
