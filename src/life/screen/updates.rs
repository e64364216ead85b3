//! What comes from the worker: updates of the state and the picture, and events.

use super::dialogs::Dialog;
use super::floating_pattern::FloatingPattern;
use super::{LifeScreen, formatting, recording};
use crate::life::document::{Event, Opening, Task, Update};
use crate::life::pattern::Pattern;
use crate::life::world::{Grid, Rect, Rule, Topology, World};
use crate::shared::text::{Message, Severity, msg};
use crate::shared::ui::context::Context;

/// The reading of patterns, from files, saves or the clipboard.
#[derive(Default)]
pub struct Reading {
    pub is_awaited: bool,
    /// The notices of failed attempts.
    pub complaints: Vec<Message>,
    /// Whether the pattern is only to be picked up, even if it is too large for that.
    pub never_opens: bool,
}

impl LifeScreen {
    pub(super) fn take_update(&mut self, cx: &mut Context) {
        let Some(Update { status, sample, overview, activity, answers }) = self.worker.take_update() else {
            return;
        };
        // Samples on a device that has been replaced cannot be used.
        if status.backend.gpu().is_none_or(|gpu| gpu.check().is_ok()) {
            // The bounds that belong to this update were sent just before it.
            self.events.extend(self.worker.take_events());
            let told =
                |event: &Event| if let Event::LiveBounds(bounds) = event { Some(*bounds) } else { None };
            let bounds = self.events.iter().rev().find_map(told).unwrap_or_else(|| self.live_bounds());
            self.world_view.receive_activity(activity, &status);
            self.world_view.receive(sample, overview, &status, bounds, cx);
        }
        self.was_reshaped = status.world.topology != self.status.world.topology;
        cx.times.answered_command = answers;
        self.status = status;
        if self.speed > self.top_speed() {
            self.set_speed(self.top_speed());
        }
        self.record_frame(cx);
    }

    /// Lets go of what belonged to the world before.
    fn enter(&mut self, topology: Topology) {
        self.navigator.enter(topology);
        self.panels.map_frame = Default::default();
        self.awaiting_selection = None;
        self.editor.end_gesture();
        self.editor.selection = None;
        self.editor.paste.take_if(|paste| !topology.extent().size.holds(paste.size()));
    }

    pub(super) fn record_frame(&mut self, cx: &Context) {
        if !self.recording.as_ref().is_some_and(|recording| recording.wants_frame()) {
            return;
        }
        // A failing device is reported by the shell, and a failing file by the recording.
        if let Ok(picture) = self.world_view.capture(self.copies_px(), recording::LONGEST_SIDE_PX, cx) {
            self.recording.take_if(|recording| !recording.add(picture));
        }
    }

    pub(super) fn read_events(&mut self, egui: &egui::Context, cx: &mut Context) {
        self.events.extend(self.worker.take_events());
        for event in std::mem::take(&mut self.events) {
            if matches!(event, Event::Opened { .. } | Event::Parsed(_)) {
                self.reading.is_awaited = false;
                cx.notices.withdraw(&std::mem::take(&mut self.reading.complaints));
            }
            match event {
                Event::Notice(severity, message) => {
                    if severity == Severity::Error && std::mem::take(&mut self.reading.is_awaited) {
                        self.reading.complaints.push(message.clone());
                    }
                    // After a failure, no answer may be coming.
                    self.awaiting_selection.take_if(|_| severity == Severity::Error);
                    self.hunt.asked = None;
                    match (&self.tour, severity) {
                        (None, _) => cx.notices.notifier.post(severity, message),
                        (Some(_), Severity::Info) => {}
                        // Nobody is there to dismiss an error.
                        (Some(_), _) => cx.notices.warn(message),
                    }
                }
                Event::Opened { world, view, bounds } => {
                    self.enter(world.topology);
                    self.navigator.set_grid(Grid::of(&world.rule));
                    (self.told_bounds, self.scene_before_undo) = (bounds, None);
                    match view {
                        Some(view) => self.navigator.restore(view),
                        None => self.navigator.fit_opened(bounds),
                    }
                    self.navigator.arrive();
                }
                Event::Bounds(bounds) => match self.awaiting_selection.take() {
                    Some(waiting) => {
                        self.select_all(bounds, cx);
                        self.actions.splice(..0, waiting);
                    }
                    None => self.navigator.fit_pattern(bounds),
                },
                Event::LiveBounds(bounds) => {
                    self.told_bounds = bounds;
                    bounds.into_iter().for_each(|live| self.navigator.follow(live));
                }
                Event::Copied(text) => egui.copy_text(text),
                Event::Parsed(pattern) if std::mem::take(&mut self.editor.pastes_as_world) => {
                    self.open_pattern(*pattern)
                }
                Event::Parsed(pattern) => self.hold(*pattern, cx),
                Event::Lifted(cells) => {
                    self.editor.dragged =
                        self.editor.dragged_from().map(|_| FloatingPattern::new(cells, None))
                }
                Event::WouldCut { topology, lost } => {
                    self.dialog = Some(Dialog::ConfirmCut { topology, lost })
                }
            }
        }
        // A scene's view may be a trillion cells wide, which suits no other world.
        if self.scene_before_undo.take_if(|before| *before != self.status.scene_step).is_some() {
            self.task(Task::FindBounds);
        }
        // Undo and the timeline pass from one shape of world to another without opening it.
        if std::mem::take(&mut self.was_reshaped) && self.navigator.topology() != self.status.world.topology {
            self.enter(self.status.world.topology);
            self.navigator.fit_opened(self.live_bounds());
            self.navigator.arrive();
            if !self.world_view.has_asked_for_bounds() {
                self.task(Task::FindBounds);
            }
        }
    }

    /// Where nothing lives, it takes the whole world, to invert or to fill.
    fn select_all(&mut self, bounds: Option<Rect>, cx: &Context) {
        self.unmark();
        self.editor.selection = bounds.or(self.navigator.topology().size().map(|size| size.rect()));
        if self.editor.selection.is_none() {
            cx.notices.info(msg!("life-empty"));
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
    pub(super) fn hold(&mut self, pattern: Pattern, cx: &Context) {
        let world = self.status.world;
        if !world.topology.extent().size.holds(pattern.cells.size()) {
            let size = formatting::size(pattern.cells.size());
            if self.reading.never_opens {
                return cx.notices.warn(msg!("library-too-large", size = size));
            }
            cx.notices.warn(msg!("life-paste-too-large", size = size));
            return self.open_pattern(pattern);
        }
        pattern.notices.into_iter().for_each(|notice| cx.notices.warn(notice));
        // Files often name Conway's rule out of habit; any other is meant.
        let own_rule = pattern.rule.filter(|rule| *rule != world.rule);
        let is_possible = |rule: &Rule| {
            World { rule: *rule, ..world }.check().map_err(|cause| cx.notices.warn(cause)).is_ok()
        };
        let own_rule = own_rule
            .filter(is_possible)
            .map(|rule| (rule, rule != Rule::CONWAY || self.status.population == 0));
        self.editor.selection = None;
        self.editor.paste = Some(FloatingPattern::new(pattern.cells, own_rule));
    }
}
