//! Carrying out the actions that edit cells or change the brush.
//!
//! The *paste* is a pattern that follows the pointer until it is placed. Select All and Advance get their new
//! selection from the worker, the thread that holds the world. They set `deferred`, so that later actions on the
//! selection wait for it.

use super::Editor;
use super::selection::moved_into_world;
use crate::life::document::{Command, Edit, Task, Turn};
use crate::life::engine::{Fill, PasteMode};
use crate::life::paint::Mirror;
use crate::life::render::Copies;
use crate::life::screen::actions::{BrushAction, EditAction};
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
            EditAction::Use(tool) if tool.is_for_states() && tool == self.tool => {
                self.put_state_tool_away();
            }
            EditAction::Use(tool) => {
                if tool == Tool::Draw {
                    self.selection = None;
                }
                self.tool = tool;
                self.paste = None;
            }
            EditAction::Undo | EditAction::Redo => {
                if !self.cancel_gesture() {
                    let command = if action == EditAction::Undo { Command::Undo } else { Command::Redo };
                    document.undo_or_redo(command, cx);
                }
            }
            EditAction::SelectAll => {
                self.paste = None;
                self.deferred = Some(Vec::new());
                document.task(Task::FindBounds);
            }
            EditAction::Drop => {
                self.drop_paste_or_selection();
            }
            EditAction::Cut | EditAction::Copy => {
                if let Some(rect) = self.selection_or_hint(cx) {
                    document.task(Task::Copy { rect, cut: action == EditAction::Cut });
                }
            }
            EditAction::Paste => {
                self.opens_as_world = false;
                self.refuses_large_paste = false;
                cx.request(Request::Clipboard);
            }
            EditAction::Place => {
                navigator.arrive();
                if let Some(paste) = self.paste.take() {
                    let position = self.paste_position(navigator.camera());
                    document.edit(paste.edits_to_place(position, self.paste_mode), cx);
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
                self.paste_mode =
                    next_choice(self.paste_mode, &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor])
            }
            EditAction::TogglePasteRule => {
                if let Some(paste) = &self.paste {
                    let tells_of_loss = false;
                    self.change_paste(paste.with_own_rule_toggled(), tells_of_loss, cx);
                }
            }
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
            self.deferred = Some(Vec::new());
            document.task(Task::Advance(rect));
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
                self.selection = Some(to);
                document.task(Task::Move { rect, turn, to });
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
