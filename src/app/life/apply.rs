//! Carrying out actions.

use glam::DVec2;

use super::LifeScreen;
use super::actions::{Action, EditAction, ExploreAction, TimeAction, Tool, ViewAction, WorldAction};
use super::dialogs::{Dialog, roomy_size};
use super::editor::fits;
use super::library::LibraryPanel;
use super::recording::Recording;
use super::stroke::BRUSHES;
use crate::app::context::Context;
use crate::app::request::Request;
use crate::app::screenshot;
use crate::document::Origin;
use crate::document::{Command, Control, Edit, Speed, Task, Turn};
use crate::engine::{Fill, PasteMode};
use crate::life::{Rect, Topology};
use crate::store::AUTOSAVE;
use crate::text::msg;

impl LifeScreen {
    pub(super) fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Time(action) => self.apply_to_time(action, cx),
            Action::View(action) => self.apply_to_view(action, cx),
            Action::Edit(action) => match &mut self.after_selecting_all {
                Some(waiting) if action.concerns_selection() || !waiting.is_empty() => {
                    waiting.push(action.into())
                }
                _ => self.apply_to_cells(action, cx),
            },
            Action::World(action) => self.apply_to_world(action, cx),
            Action::Explore(action) => self.apply_to_finds(action, cx),
            Action::Rule(action) => self.apply_to_rule(action, cx),
            Action::Ask(question) => self.dialog = Some(Dialog::asking(question, self)),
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
                screenshot::save(self.world_view.photograph(self.copies_px(), f64::INFINITY, cx), cx);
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
                (editor.tool, editor.ghost) = (tool, None);
            }
            EditAction::SetBrush(diameter) => (editor.brush, editor.tool) = (diameter, Tool::Draw),
            EditAction::SetState(state) => (editor.state, editor.tool) = (state, Tool::Draw),
            EditAction::SmallerBrush => {
                editor.brush = BRUSHES.into_iter().rfind(|size| *size < editor.brush).unwrap_or(editor.brush)
            }
            EditAction::LargerBrush => {
                editor.brush = BRUSHES.into_iter().find(|size| *size > editor.brush).unwrap_or(editor.brush)
            }
            EditAction::Undo | EditAction::Redo => {
                editor.end_gesture();
                self.scene_before_undo = Some(self.status.scene_step);
                self.command(if action == EditAction::Undo { Command::Undo } else { Command::Redo }, cx);
            }
            EditAction::SelectAll => {
                (editor.ghost, self.after_selecting_all) = (None, Some(Vec::new()));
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
                editor.pastes_as_world = false;
                cx.request(Request::Clipboard);
            }
            EditAction::Place => {
                self.navigator.arrive();
                if let Some(ghost) = editor.ghost.take() {
                    let edits = ghost.placed_at(editor.held_at(self.navigator.camera), editor.paste_mode);
                    self.edit(edits, cx);
                }
            }
            EditAction::Clear | EditAction::Invert => {
                let fill = if action == EditAction::Clear { Fill::Dead } else { Fill::Invert };
                if let Some(rect) = self.selection(cx) {
                    self.edit(vec![Edit::Fill { rect, fill }], cx);
                }
            }
            EditAction::Turn(turn) => match &mut editor.ghost {
                Some(ghost) => *ghost = ghost.turned(turn),
                None => self.turn_selection(turn, cx),
            },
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
                    .ghost
                    .iter_mut()
                    .flat_map(|ghost| &mut ghost.own_rule)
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

    fn turn_selection(&mut self, turn: Turn, cx: &Context) {
        let (Some(rect), copies) = (self.selection(cx), self.navigator.copies()) else { return };
        let mut to = turn.rect(rect);
        if !fits(to, copies.topology) {
            return cx.notices.warn(msg!("life-turn-does-not-fit"));
        }
        if !copies.topology.has_seams() {
            let world = copies.topology.extent();
            to.col = to.col.clamp(world.col, world.right() - to.size.width);
            to.row = to.row.clamp(world.row, world.bottom() - to.size.height);
        }
        self.editor.selection = Some(to);
        self.task(Task::Turn { rect, turn, to });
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
                    topology: Topology::torus(roomy_size(self.live_bounds())),
                    may_cut: false,
                });
            }
            WorldAction::DeclineResume => self.panels.withdraw_offer(),
        }
    }
}
