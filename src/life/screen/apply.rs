//! Carrying out actions.

use glam::DVec2;

use super::LifeScreen;
use super::actions::{
    Action, BrushAction, EditAction, ExploreAction, TimeAction, Tool, ViewAction, WorldAction,
};
use super::dialogs::{Dialog, size_with_margin};
use super::editor::landing;
use super::library::LibraryPanel;
use super::painting::{BrushMode, StrokeShape};
use super::recording::Recording;
use crate::life::document::Origin;
use crate::life::document::{Command, Control, Edit, Speed, Task, Turn};
use crate::life::engine::{Fill, PasteMode};
use crate::life::paint::Mirror;
use crate::life::store::AUTOSAVE;
use crate::life::world::{Rect, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::request::Request;
use crate::shared::ui::screenshot;

impl LifeScreen {
    pub(super) fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Time(action) => self.apply_to_time(action, cx),
            Action::View(ViewAction::Pan(right, down))
                if self.editor.paste.is_some() || self.is_selecting() =>
            {
                // By a cell, or from afar by a point.
                let cells = (1.0 / self.navigator.camera.zoom).clamp(1.0, 1e15);
                let way = (DVec2::new(right, down).normalize() * cells).round().as_i64vec2();
                self.apply(EditAction::Nudge(way.into()).into(), cx);
            }
            Action::Brush(action) => self.apply_to_brush(action, cx),
            Action::View(action) => self.apply_to_view(action, cx),
            Action::Edit(action) => match &mut self.awaiting_selection {
                Some(waiting) if action.concerns_selection() || !waiting.is_empty() => {
                    waiting.push(action.into())
                }
                _ => self.apply_to_cells(action, cx),
            },
            Action::World(action) => self.apply_to_world(action, cx),
            Action::Explore(action) => self.apply_to_finds(action, cx),
            Action::Rule(action) => self.apply_to_rule(action, cx),
            Action::OpenDialog(question) => self.dialog = Some(Dialog::asking(question, self)),
        }
    }

    fn apply_to_time(&mut self, action: TimeAction, cx: &Context) {
        match action {
            TimeAction::ToggleRun => self.command(Command::ToggleRun, cx),
            TimeAction::PauseOrStep => self.command(Command::PauseOrStep, cx),
            TimeAction::Step => self.command(Command::Step, cx),
            TimeAction::StepBack => self.command(Command::StepBack, cx),
            TimeAction::BackToStart => self.command(Command::BackToStart, cx),
            TimeAction::Settle => self.command(Command::Settle, cx),
            TimeAction::Seek(share) => {
                if let Some([first, last]) = &self.status.timeline {
                    // One more, since a share is rounded down.
                    let offset = (&last.saturating_sub(first) + 1).share(share);
                    self.command(Command::Seek((first + &offset).min(last.clone())), cx);
                }
            }
            TimeAction::Faster => self.set_speed(self.speed.stepped(1)),
            TimeAction::Slower => self.set_speed(self.speed.stepped(-1)),
            TimeAction::SetSpeed(speed) => self.set_speed(speed),
            TimeAction::Cancel => self.worker.control(Control::Cancel),
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed.min(self.top_speed());
        self.worker.control(Control::Speed(self.speed));
    }

    fn apply_to_view(&mut self, action: ViewAction, cx: &mut Context) {
        // A task would wait for the end of a journey, which may take minutes.
        let fits_at_once = self.worker.long_work().is_some() && self.wants_bounds();
        let (bounds, navigator) = (self.live_bounds(), &mut self.navigator);
        match action {
            ViewAction::ZoomIn => navigator.zoom_at(self.editor.pointer, 2.0),
            ViewAction::ZoomOut => navigator.zoom_at(self.editor.pointer, 0.5),
            ViewAction::Pan(right, down) => navigator.pan(DVec2::new(right, down)),
            ViewAction::CentreOn(cell) => navigator.centre_on(cell, 0.0),
            ViewAction::FitWorld => navigator.fit_world(bounds),
            ViewAction::FitPattern if fits_at_once => navigator.fit_pattern(bounds),
            ViewAction::FitPattern => self.task(Task::FindBounds),
            ViewAction::ToggleFollow if navigator.tracks || self.explorer.has_marked_ship() => {
                navigator.set_tracking(!navigator.tracks)
            }
            ViewAction::ToggleFollow => {
                navigator.follows ^= true;
                bounds.into_iter().for_each(|live| navigator.follow(live));
            }
            ViewAction::ToggleRepeats => cx.settings.repeats ^= true,
            ViewAction::ToggleMinimap => cx.settings.minimap ^= true,
            ViewAction::ToggleGraph => cx.settings.graph ^= true,
            ViewAction::ToggleAges => cx.settings.age_colours ^= true,
            ViewAction::ToggleActivity => self.world_view.shows_activity ^= true,
            ViewAction::ToggleStrobeGuard => cx.settings.strobe_guard ^= true,
            ViewAction::TogglePerformance => self.panels.shows_performance ^= true,
            ViewAction::Picture => {
                screenshot::save(self.world_view.capture(self.copies_px(), f64::INFINITY, cx), cx);
            }
            ViewAction::ToggleRecording => match self.recording.take() {
                Some(finished) => drop(finished),
                None => {
                    self.recording = Some(Recording::start(cx));
                    self.record_frame(cx);
                }
            },
        }
    }

    fn apply_to_cells(&mut self, action: EditAction, cx: &mut Context) {
        let editor = &mut self.editor;
        match action {
            EditAction::Use(tool) => {
                editor.selection.take_if(|_| tool == Tool::Draw);
                (editor.tool, editor.paste) = (tool, None);
            }
            EditAction::Undo | EditAction::Redo => {
                if editor.end_gesture() {
                    return;
                }
                self.scene_before_undo = Some(self.status.scene_step);
                self.command(if action == EditAction::Undo { Command::Undo } else { Command::Redo }, cx);
            }
            EditAction::SelectAll => {
                (editor.paste, self.awaiting_selection) = (None, Some(Vec::new()));
                self.task(Task::FindBounds);
            }
            EditAction::Drop => drop(editor.drop_held()),
            EditAction::Copy if editor.selection.is_none() && self.explorer.marked.is_some() => {
                self.apply_to_finds(ExploreAction::CopyCells, cx)
            }
            EditAction::Cut | EditAction::Copy => {
                if let Some(rect) = self.selection(cx) {
                    self.task(Task::Copy { rect, cut: action == EditAction::Cut });
                }
            }
            EditAction::Paste => {
                (editor.pastes_as_world, self.reading.never_opens) = (false, false);
                cx.request(Request::Clipboard);
            }
            EditAction::Place => {
                self.navigator.arrive();
                if let Some(paste) = editor.paste.take() {
                    let edits = paste.placed_at(editor.held_at(self.navigator.camera), editor.paste_mode);
                    self.edit(edits, cx);
                }
            }
            EditAction::Clear | EditAction::Invert => {
                let fill = if action == EditAction::Clear { Fill::Dead } else { Fill::Invert };
                if let Some(rect) = self.selection(cx) {
                    self.edit(vec![Edit::Fill { rect, fill }], cx);
                }
            }
            EditAction::Turn(turn) => match &mut editor.paste {
                Some(paste)
                    if self
                        .status
                        .world
                        .topology
                        .extent()
                        .size
                        .holds(turn.rect(paste.size().rect()).size) =>
                {
                    match paste.turned(turn) {
                        Ok(turned) => *paste = turned,
                        Err(cause) => cx.notices.warn(cause),
                    }
                }
                Some(_) => cx.notices.warn(msg!("life-turn-does-not-fit")),
                None => self.move_selection(Some(turn), [0, 0], cx),
            },
            EditAction::Nudge([cols, rows]) => match &mut editor.paste {
                Some(paste) => paste.nudge = [paste.nudge[0] + cols, paste.nudge[1] + rows],
                None => self.move_selection(None, [cols, rows], cx),
            },
            EditAction::Advance => {
                match editor.paste.as_ref().map(|paste| paste.advanced(self.status.world.rule)) {
                    Some(Ok(paste)) => editor.paste = Some(paste),
                    Some(Err(cause)) => cx.notices.warn(cause),
                    None => {
                        if let Some(rect) = self.selection(cx) {
                            self.awaiting_selection = Some(Vec::new());
                            self.task(Task::Advance(rect));
                        }
                    }
                }
            }
            EditAction::SetPasteMode(mode) => editor.paste_mode = mode,
            EditAction::NextPasteMode => {
                editor.paste_mode = match editor.paste_mode {
                    PasteMode::Or => PasteMode::Copy,
                    PasteMode::Copy => PasteMode::Xor,
                    _ => PasteMode::Or,
                };
            }
            EditAction::TogglePasteRule => {
                editor
                    .paste
                    .iter_mut()
                    .flat_map(|paste| &mut paste.own_rule)
                    .for_each(|(_, adopted)| *adopted ^= true);
            }
            EditAction::ToggleLibrary => {
                self.panels.library = self.panels.library.is_none().then(|| LibraryPanel::new(cx))
            }
        }
    }

    /// An undo step of its own.
    pub(super) fn edit(&mut self, edits: Vec<Edit>, cx: &Context) {
        let step = self.worker.new_step();
        self.command(Command::Edit { step, edits }, cx);
    }

    /// The selection, or a hint on how to make one.
    fn selection(&self, cx: &Context) -> Option<Rect> {
        if self.editor.selection.is_none() {
            cx.notices.info(msg!("life-select-first"));
        }
        self.editor.selection
    }

    fn move_selection(&mut self, turn: Option<Turn>, [cols, rows]: [i64; 2], cx: &Context) {
        let Some(rect) = self.selection(cx).filter(|_| self.editor.dragged_from().is_none()) else { return };
        let to = turn.map_or(rect, |turn| turn.rect(rect)).moved(cols, rows);
        match landing(to, self.navigator.topology()) {
            Some(to) if to != rect || turn.is_some() => {
                self.editor.selection = Some(to);
                self.task(Task::Move { rect, turn, to });
            }
            None if turn.is_some() => cx.notices.warn(msg!("life-turn-does-not-fit")),
            _ => {}
        }
    }

    fn apply_to_brush(&mut self, action: BrushAction, cx: &Context) {
        let (brush, copies) = (&mut self.editor.brush, self.navigator.copies());
        match action {
            BrushAction::SetSize(share) => brush.set_size_share(share, copies),
            BrushAction::Smaller | BrushAction::Larger => {
                return brush.step_size(action == BrushAction::Larger, copies);
            }
            BrushAction::ToggleFollowingZoom => brush.toggle_following_zoom(copies),
            BrushAction::SetMode(mode) => brush.mode = mode,
            BrushAction::NextMode => brush.mode = after(brush.mode, &BrushMode::ALL),
            BrushAction::SetShape(shape) => brush.shape = shape,
            BrushAction::NextShape => brush.shape = after(brush.shape, &StrokeShape::ALL),
            BrushAction::SetMirror(mirror) => brush.set_mirror(mirror),
            BrushAction::NextMirror => brush.set_mirror(after(brush.mirror, &Mirror::ALL)),
            BrushAction::SetState(state) => brush.state = state,
            BrushAction::ToggleHolding => brush.holds ^= true,
            BrushAction::StampWithPaste => {
                match self.editor.paste.as_ref().and_then(|paste| paste.to_stamp()) {
                    Some(cells) => {
                        brush.set_stamp(cells);
                        self.editor.paste = None;
                    }
                    None => return cx.notices.info(msg!("paint-no-stamp")),
                }
            }
        }
        self.editor.tool = Tool::Draw;
    }

    fn apply_to_world(&mut self, action: WorldAction, cx: &mut Context) {
        match action {
            WorldAction::OpenClipboard => {
                self.editor.pastes_as_world = true;
                cx.request(Request::Clipboard);
            }
            WorldAction::Reset => {
                let step = self.worker.new_step();
                self.command(Command::Restart { step, soup: None }, cx);
            }
            WorldAction::Resume => {
                // By now, `autosave` may name a newer one than was offered.
                let name = self.panels.offered_save().unwrap_or(AUTOSAVE).to_owned();
                self.panels.withdraw_offer();
                self.open(Origin::Save(name));
            }
            WorldAction::MoveToPlane => {
                self.task(Task::Reshape { topology: Topology::PLANE, may_cut: false })
            }
            WorldAction::MoveToTorus => {
                self.task(Task::Reshape {
                    topology: Topology::torus(size_with_margin(self.live_bounds())),
                    may_cut: false,
                });
            }
            WorldAction::DeclineResume => self.panels.withdraw_offer(),
        }
    }
}

/// The choice that follows `now`, and after the last the first.
fn after<T: Copy + PartialEq>(now: T, all: &[T]) -> T {
    all.iter().copied().skip_while(|choice| *choice != now).nth(1).unwrap_or(all[0])
}
