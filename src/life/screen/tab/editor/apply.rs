//! Carrying out the actions that edit cells or change the brush.
//!
//! The *paste* is a pattern that follows the pointer until it is placed. Some actions get their new selection
//! from the worker, the thread that holds the world, and later actions on the selection wait for it.

use super::Editor;
use super::selection::moved_into_world;
use crate::life::document::{Command, Edit, Selection, SelectionTask, Task, TimeDirection, Turn};
use crate::life::engine::{Fill, PasteMode};
use crate::life::paint::Mirror;
use crate::life::render::{Camera, Copies};
use crate::life::screen::actions::{BrushAction, EditAction};
use crate::life::screen::formatting;
use crate::life::screen::seeds::fresh_soup;
use crate::life::screen::tab::document_client::DocumentClient;
use crate::life::screen::tab::view::Navigator;
use crate::life::screen::tools::{BrushMode, StrokeShape, Tool};
use crate::life::world::{Rect, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::request::Request;

impl Editor {
    pub fn apply(
        &mut self,
        action: EditAction,
        document: &mut DocumentClient,
        navigator: &mut Navigator,
        cx: &mut Context,
    ) {
        match action {
            EditAction::Use(tool) if tool.has_instructions() && tool == self.tool => {
                self.put_click_tool_away();
            }
            EditAction::Use(tool) => {
                if matches!(tool, Tool::Draw | Tool::PickUp) || tool.is_for_labels() {
                    self.selection = None;
                }
                self.tool = tool;
                self.paste = None;
            }
            EditAction::Undo | EditAction::Redo => {
                if !self.cancel_gesture() {
                    let command = if action == EditAction::Undo { Command::Undo } else { Command::Redo };
                    document.undo_or_redo(command, cx);
                    // The selection follows the pattern that it stands for.
                    if self.just_placed().is_some() {
                        self.awaited.ask(SelectionTask::SelectPlaced, document);
                    }
                }
            }
            EditAction::Shrink if let Some(rect) = self.selection => {
                self.awaited.ask(SelectionTask::Shrink(rect), document);
            }
            EditAction::SelectAll | EditAction::Shrink => {
                self.paste = None;
                // That tool has no use for a selection, and its card would hide the selection's.
                if self.tool == Tool::PickUp {
                    self.tool = Tool::Select;
                }
                self.awaited.ask(SelectionTask::SelectAll, document);
            }
            EditAction::ClearOutside => self.start_task(SelectionTask::ClearOutside, document, cx),
            EditAction::Tile => {
                self.start_task(|rect| SelectionTask::Tile { rect, tile: None }, document, cx)
            }
            EditAction::TileWithClipboard => {
                self.tiles_selection = self.selection_or_hint(cx).is_some();
                if self.tiles_selection {
                    cx.request(Request::Clipboard);
                }
            }
            EditAction::AdvanceOutside => {
                self.start_task(|rect| SelectionTask::AdvanceOutside(self.selection_in(rect)), document, cx);
            }
            EditAction::MoveAlongLane(direction) => {
                self.move_along_lane(direction, navigator.camera(), document, cx)
            }
            EditAction::Drop => {
                self.drop_paste_or_selection();
            }
            EditAction::Copy if self.selection.is_none() && self.paste.is_none() => {
                if document.status().occupied.is_zero() {
                    cx.notices.info(msg!("life-empty"));
                } else {
                    document.task(Task::CopyAll);
                }
            }
            EditAction::Cut | EditAction::Copy => {
                if let Some(rect) = self.selection_or_hint(cx) {
                    document.task(Task::Copy { rect, cut: action == EditAction::Cut });
                }
            }
            EditAction::Paste => {
                self.tiles_selection = false;
                self.opens_as_world = false;
                self.refuses_large_paste = false;
                cx.request(Request::Clipboard);
            }
            EditAction::Place => {
                navigator.arrive();
                if let Some(paste) = self.paste.take() {
                    let position = self.paste_position(navigator.camera());
                    let command = paste.command_to_place(document.new_step(), position, self.paste_mode);
                    document.command(command, cx);
                }
            }
            EditAction::Clear => self.fill_selection(Fill::Dead, document, cx),
            EditAction::Invert => self.fill_selection(Fill::Invert, document, cx),
            EditAction::FillWithState => self.fill_selection(Fill::State(self.brush.state), document, cx),
            EditAction::Turn(turn) => self.turn(turn, navigator.topology(), document, cx),
            EditAction::Nudge(offset) => match &mut self.paste {
                Some(paste) => paste.nudge(offset),
                None => self.move_selection(None, offset, navigator.topology(), document, cx),
            },
            EditAction::Advance => self.advance(document, cx),
            EditAction::SetPasteMode(mode) => self.paste_mode = mode,
            EditAction::NextPasteMode => {
                let modes = [PasteMode::Or, PasteMode::Copy, PasteMode::Xor, PasteMode::And];
                self.paste_mode = next_choice(self.paste_mode, &modes);
            }
            EditAction::TogglePasteRule => {
                if let Some(paste) = &self.paste {
                    let tells_of_loss = false;
                    self.change_paste(paste.with_own_rule_toggled(), tells_of_loss, cx);
                }
            }
        }
    }

    /// Has the worker do the task that `task_for` makes for the selection, if there is a selection.
    fn start_task(
        &self,
        task_for: impl FnOnce(Rect) -> SelectionTask,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        if let Some(rect) = self.selection_or_hint(cx) {
            document.task(Task::Selection(task_for(rect)));
        }
    }

    fn fill_selection(&self, fill: Fill, document: &mut DocumentClient, cx: &Context) {
        if let Some(rect) = self.selection_or_hint(cx) {
            document.edit(vec![Edit::Fill { rect, fill }], cx);
        }
    }

    /// Fills the selection with a soup. Without a selection, it starts the world again with one.
    pub fn fill_randomly(&self, document: &mut DocumentClient, cx: &Context) {
        let soup = fresh_soup(self.density);
        if let Some(rect) = self.selection {
            return document.edit(vec![Edit::Fill { rect, fill: Fill::Soup(soup) }], cx);
        }
        document.restart(Some(soup), cx);
        // In an endless world the soup may be far from the view, so the view is fitted to it.
        if document.status().world.topology.size().is_none() {
            document.task(Task::FindBounds);
        }
    }

    /// Returns the selection. If there is none, it shows a hint on how to make one.
    fn selection_or_hint(&self, cx: &Context) -> Option<Rect> {
        if self.selection.is_none() {
            cx.notices.info(msg!("life-select-first", key = cx.keymap.hint("life-select")));
        }
        self.selection
    }

    /// Rotates or flips the paste, or else the selection.
    fn turn(&mut self, turn: Turn, topology: Topology, document: &mut DocumentClient, cx: &Context) {
        let Some(paste) = &mut self.paste else {
            return self.move_selection(Some(turn), [0, 0], topology, document, cx);
        };
        let turned_size = turn.rect(paste.size().rect()).size;
        if !document.status().world.topology.extent().size.holds(turned_size) {
            return cx.notices.warn(msg!("life-turn-does-not-fit"));
        }
        match paste.turned(turn) {
            Ok(turned) => *paste = turned,
            Err(cause) => cx.notices.warn(cause),
        }
    }

    /// Advances the paste, or else the selection, by one generation.
    fn advance(&mut self, document: &mut DocumentClient, cx: &Context) {
        if let Some(paste) = &mut self.paste {
            match paste.advanced() {
                Ok(advanced) => *paste = advanced,
                Err(cause) => cx.notices.warn(cause),
            }
        } else if let Some(rect) = self.selection_or_hint(cx) {
            self.awaited.ask(SelectionTask::Advance(self.selection_in(rect)), document);
        }
    }

    /// Moves the paste, or else the selection, along its lane by one generation.
    fn move_along_lane(
        &mut self,
        direction: TimeDirection,
        camera: Camera,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        let pointer = self.paste_position(camera);
        if let Some(paste) = &mut self.paste {
            let status = document.status();
            match paste.moved_along_lane(direction, pointer, status.generation.is_odd()) {
                Ok(moved) if status.world.topology.extent().size.holds(moved.size()) => *paste = moved,
                Ok(moved) => {
                    cx.notices.warn(msg!("library-too-large", size = formatting::size(moved.size())))
                }
                Err(cause) => cx.notices.info(cause),
            }
        } else if let Some(rect) = self.selection_or_hint(cx) {
            self.awaited.ask(SelectionTask::MoveAlongLane(self.selection_in(rect), direction), document);
        }
    }

    /// Rotates or flips the selected cells by `turn`, if given, and then moves them.
    fn move_selection(
        &mut self,
        turn: Option<Turn>,
        [cols, rows]: [i64; 2],
        topology: Topology,
        document: &mut DocumentClient,
        cx: &Context,
    ) {
        let Some(rect) = self.selection_or_hint(cx) else { return };
        if self.dragged_from().is_some() {
            return;
        }
        let to = turn.map_or(rect, |turn| turn.rect(rect)).moved(cols, rows);
        match moved_into_world(to, topology) {
            Some(to) if to != rect || turn.is_some() => {
                document.task(Task::Selection(SelectionTask::Move {
                    from: self.selection_in(rect),
                    turn,
                    to,
                }));
                self.select(Selection { rect: to, is_just_placed: true });
            }
            None if turn.is_some() => cx.notices.warn(msg!("life-turn-does-not-fit")),
            _ => {}
        }
    }

    /// Changes the brush. Every change except one of its size by a key or of its state also switches to the Draw tool.
    pub fn apply_brush(&mut self, action: BrushAction, copies: Copies, cx: &Context) {
        let brush = &mut self.brush;
        match action {
            BrushAction::SetSize(fraction) => brush.set_size_fraction(fraction, copies),
            BrushAction::Smaller | BrushAction::Larger => {
                return brush.step_size(action == BrushAction::Larger, copies);
            }
            BrushAction::ToggleFollowingZoom => brush.toggle_following_zoom(copies),
            BrushAction::SetMode(mode) => brush.mode = mode,
            BrushAction::NextMode => brush.mode = next_choice(brush.mode, &BrushMode::ALL),
            BrushAction::SetShape(shape) => brush.shape = shape,
            BrushAction::NextShape => brush.shape = next_choice(brush.shape, &StrokeShape::ALL),
            BrushAction::SetMirror(mirror) => brush.set_mirror(mirror),
            BrushAction::NextMirror => brush.set_mirror(next_choice(brush.mirror, &Mirror::ALL)),
            BrushAction::SetState(state) => return self.choose_state(state),
            BrushAction::PreviousState => return self.choose_state(self.brush.state_after(-1)),
            BrushAction::NextState => return self.choose_state(self.brush.state_after(1)),
            BrushAction::ToggleWaitForRelease => brush.waits_for_release ^= true,
            BrushAction::StampWithPaste => {
                let Some(cells) = self.paste.as_ref().and_then(|paste| paste.to_stamp()) else {
                    return cx.notices.info(msg!("paint-no-stamp"));
                };
                brush.set_stamp(cells);
                self.paste = None;
            }
        }
        self.tool = Tool::Draw;
    }
}

/// Returns the choice that follows `current`. The first follows the last.
fn next_choice<T: Copy + PartialEq>(current: T, all: &[T]) -> T {
    all.iter().copied().skip_while(|choice| *choice != current).nth(1).unwrap_or(all[0])
}
