//! Carrying out the actions that concern one tab.
//!
//! The *worker* is the thread that holds and runs the world. The *paste* is a pattern that follows the
//! pointer until it is placed.

use glam::DVec2;

use super::Tab;
use super::paste_preview::change_generations;
use crate::life::document::{Command, Task};
use crate::life::screen::actions::{
    EditAction, ExploreAction, RuleAction, TimeAction, ViewAction, WorldAction,
};
use crate::life::screen::sizes::size_with_margin;
use crate::life::world::{Count, Topology};
use crate::shared::ui::context::Context;
use crate::shared::ui::request::Request;
use crate::shared::ui::screenshot;

/// As the limit on a picture's longest side, this keeps the picture at its full size.
const UNLIMITED_SIDE_PX: f64 = f64::INFINITY;
/// The most cells by which one key press moves the paste or the selection.
const LONGEST_NUDGE: f64 = 1e15;

impl Tab {
    pub fn apply_time(&mut self, action: TimeAction, cx: &Context) {
        if action.leaves_generation() {
            self.editor.drop_temporary_selection();
        }
        let document = &mut self.document;
        match action {
            TimeAction::ToggleRun => document.command(Command::ToggleRun, cx),
            TimeAction::PauseOrStep => document.command(Command::PauseOrStep, cx),
            TimeAction::Step => document.command(Command::Step, cx),
            TimeAction::StepBack => document.command(Command::StepBack, cx),
            TimeAction::BackToStart => document.command(Command::BackToStart, cx),
            TimeAction::GenerationBack => document.command(Command::GenerationBack, cx),
            TimeAction::BackToLastEdit => {
                document.command(Command::BackToLastEdit, cx);
                self.editor.select_last_placed(document);
            }
            TimeAction::MakeGenerationZero => document.renumber(Count::ZERO, cx),
            TimeAction::Settle => document.command(Command::Settle, cx),
            TimeAction::Seek(fraction) => {
                if let Some([first, last]) = &document.status().timeline {
                    // The span is taken one generation longer, because `Count::times_fraction` rounds down.
                    let offset = (&last.saturating_sub(first) + 1).times_fraction(fraction);
                    document.command(Command::Seek((first + &offset).min(last.clone())), cx);
                }
            }
            TimeAction::Faster => document.choose_speed(document.speed().stepped(1)),
            TimeAction::Slower => document.choose_speed(document.speed().stepped(-1)),
            TimeAction::SetSpeed(speed) => document.choose_speed(speed),
            TimeAction::Cancel => {
                document.cancel();
                // The worker drops its tasks, so a selection that edits are waiting for will not come.
                self.editor.stop_waiting();
            }
        }
    }

    pub fn apply_view(&mut self, action: ViewAction, cx: &mut Context) {
        // While the worker is busy with a slow task or step, `Task::FindBounds` could wait for minutes. The
        // view is then fitted to the bounds that the worker last reported, if it reports any.
        let fits_to_known_bounds =
            self.document.long_work().is_some() && self.view.wants_bounds(self.status());
        let bounds = self.live_bounds();
        let arrows_nudge =
            self.editor.paste().is_some() || self.editor.is_selecting() || self.editor.awaited.is_waiting();
        let navigator = &mut self.view.navigator;
        match action {
            ViewAction::ZoomIn => navigator.zoom_at(self.editor.pointer(), 2.0),
            ViewAction::ZoomOut => navigator.zoom_at(self.editor.pointer(), 0.5),
            ViewAction::ZoomTo(zoom) => navigator.zoom_to(zoom.into()),
            ViewAction::CentreOnMiddle => {
                let least_zoom = 0.0;
                navigator.centre_on(navigator.topology().extent().middle_cell(), least_zoom)
            }
            ViewAction::Pan(right, down) if arrows_nudge => self.nudge(DVec2::new(right, down), cx),
            ViewAction::Pan(right, down) => navigator.pan(DVec2::new(right, down)),
            ViewAction::CentreOn(cell) => {
                // A least zoom of 0 keeps the current zoom.
                let least_zoom = 0.0;
                navigator.centre_on(cell, least_zoom)
            }
            ViewAction::FitWorld => navigator.fit_world(bounds),
            ViewAction::FitSelection => match self.editor.selection() {
                Some(rect) => navigator.fit_pattern(Some(rect)),
                None => self.apply_view(ViewAction::FitPattern, cx),
            },
            ViewAction::FitPattern if fits_to_known_bounds => navigator.fit_pattern(bounds),
            ViewAction::FitPattern => self.document.task(Task::FindBounds),
            ViewAction::ToggleFollow if navigator.is_tracking() || self.explorer.has_marked_ship() => {
                navigator.set_tracking(!navigator.is_tracking())
            }
            ViewAction::ToggleFollow => navigator.toggle_following(bounds),
            ViewAction::ToggleRepeats => cx.settings.repeats ^= true,
            ViewAction::ToggleMinimap => cx.settings.minimap ^= true,
            ViewAction::ToggleGraph => cx.settings.graph ^= true,
            ViewAction::ToggleAges => cx.settings.age_colours ^= true,
            ViewAction::ToggleActivity => self.view.set_shows_activity(!self.view.shows_activity()),
            ViewAction::ToggleStrobeGuard => cx.settings.strobe_guard ^= true,
            ViewAction::ToggleIcons => cx.settings.icons ^= true,
            ViewAction::TogglePreview => cx.settings.preview ^= true,
            ViewAction::ChangePreview(direction) => change_generations(&mut cx.settings, direction),
            ViewAction::Picture => screenshot::save(self.view.capture(UNLIMITED_SIDE_PX, cx), cx),
        }
    }

    /// Moves the paste or the selection by one cell, or by one point where cells are smaller than that.
    fn nudge(&mut self, direction: DVec2, cx: &mut Context) {
        let cells = (1.0 / self.navigator().camera().zoom).clamp(1.0, LONGEST_NUDGE);
        let action = EditAction::Nudge((direction.normalize() * cells).round().as_i64vec2().into());
        if !self.editor.defer_if_waiting(action.into()) {
            self.apply_edit(action, cx);
        }
    }

    /// Carries out `action`. Without a selection, Copy takes the object that the user has marked.
    pub fn apply_edit(&mut self, action: EditAction, cx: &mut Context) {
        if matches!(action, EditAction::Undo | EditAction::Redo) {
            // The selected label may be about to change or vanish.
            while self.labels.cancel() {}
        }
        if action == EditAction::Clear && self.labels.selected().is_some() {
            self.labels.delete_selected(&mut self.document, cx);
        } else if action == EditAction::Copy
            && self.editor.selection().is_none()
            && self.explorer.marked().is_some()
        {
            self.apply_explore(ExploreAction::CopyCells, cx);
        } else {
            self.editor.apply(action, &mut self.document, &mut self.view.navigator, cx);
        }
    }

    pub fn apply_explore(&mut self, action: ExploreAction, cx: &Context) {
        self.explorer.apply(action, &mut self.document, &mut self.view.navigator, &mut self.editor, cx);
    }

    pub fn apply_world(&mut self, action: WorldAction, cx: &mut Context) {
        match action {
            WorldAction::OpenClipboard => {
                self.editor.open_next_pattern_as_world();
                cx.request(Request::Clipboard);
            }
            WorldAction::Reset => self.document.restart(None, cx),
            WorldAction::MoveToPlane => {
                self.document.task(Task::Reshape { topology: Topology::PLANE, may_cut: false })
            }
            WorldAction::MoveToTorus => {
                let topology = Topology::torus(size_with_margin(self.live_bounds()));
                self.document.task(Task::Reshape { topology, may_cut: false });
            }
        }
    }

    /// Returns whether a new soup was started.
    pub fn apply_rule(&mut self, action: RuleAction, cx: &Context) -> bool {
        let rule = self.rule_changer.latest_rule(self.status());
        let outcome = match action {
            RuleAction::Search(mode) => {
                self.rule_changer.start_search(mode, &rule, self.editor.density(), cx)
            }
            RuleAction::SetFamily(family) => self.rule_changer.set_family(family, &mut self.document, cx),
            RuleAction::NextSymmetry | RuleAction::Reseed => {
                if action == RuleAction::NextSymmetry {
                    self.rule_changer.next_symmetry();
                }
                self.reseed(&rule, cx);
                return true;
            }
        };
        outcome.unwrap_or_else(|cause| cx.notices.warn(cause));
        false
    }
}
