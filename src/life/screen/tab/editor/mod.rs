//! Editing a tab's cells: the tool, the brush, the selection, the paste, and the gesture in progress.
//!
//! A *gesture* lasts from the press of a pointer button to its release. The *paste* is a pattern that follows
//! the pointer until it is placed. `pointer` handles the pointer's input, and `apply` carries out actions.
//!
//! The *worker* is the thread that holds and runs the world. Actions such as Select All get their new
//! selection from it, a few frames later.

mod apply;
mod awaited;
mod brush;
mod floating_pattern;
mod floating_picture;
mod handing_over;
mod paste_rule;
mod picked_from;
mod picking_up;
mod pointer;
mod selection;
mod stroke;
mod stroke_preview;

use std::path::PathBuf;

use awaited::AwaitedSelections;
pub use brush::Brush;
use egui::PointerButton;
pub use floating_pattern::FloatingPattern;
pub use floating_picture::FloatingPicture;
use glam::DVec2;
pub use pointer::PointerTarget;
use stroke::Stroke;

use super::document_client::DocumentClient;
use crate::life::document::{Selection, SelectionTask, Task, Tile};
use crate::life::engine::PasteMode;
use crate::life::pattern::Pattern;
use crate::life::render::{Camera, WorldPoint};
use crate::life::screen::actions::Action;
use crate::life::screen::formatting;
use crate::life::screen::seeds::USUAL_DENSITY;
use crate::life::screen::tools::Tool;
use crate::life::world::{CellPos, Content, Rect, Rule, Size, Topology};
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

#[derive(Clone, Copy)]
enum Gesture {
    /// The last of [`Editor::strokes`] is being painted.
    Stroke,
    /// The selection is dragged by the cell `grabbed`. Its cells stay at `from` until it is dropped.
    Move { from: Rect, grabbed: CellPos },
    /// A selection is being spanned from the cell `anchor`. `pressed_at` is where the press was, in points.
    Select { anchor: CellPos, pressed_at: DVec2 },
    /// The button that picks up an object is held. If the pointer is dragged, releasing it places the object.
    Carry { pressed_at: DVec2, last: DVec2 },
    /// The view is being dragged. `last` is the pointer's previous position, in points.
    Pan { last: DVec2 },
}

pub struct Editor {
    tool: Tool,
    brush: Brush,
    /// The strokes that the picture of the world does not show completely yet.
    strokes: Vec<Stroke>,
    /// How many batches of paint all strokes together have sent to the worker.
    batches_sent: u64,
    selection: Option<Rect>,
    /// The rectangle in which a pattern was last put down and selected. See [`Selection::is_just_placed`].
    placed: Option<Rect>,
    /// Whether the selection was made by going back to the last edit. It then lasts only until the world moves on.
    is_selection_temporary: bool,
    pub(super) awaited: AwaitedSelections,
    /// The cells of the selection, while it is dragged.
    dragged: Option<FloatingPattern>,
    paste: Option<FloatingPattern>,
    paste_mode: PasteMode,
    /// Whether the next pattern that the worker parses opens as a world, instead of becoming the paste.
    opens_as_world: bool,
    /// Whether the next pattern that the worker parses tiles the selection, instead of becoming the paste.
    tiles_selection: bool,
    /// Where the user has clicked to pick up an object, until the worker sends it.
    picked_at: Option<WorldPoint>,
    /// Whether a paste that is larger than the world is refused, instead of opening as a world.
    refuses_large_paste: bool,
    /// The fraction of live cells in soups, random fills and the spray, from 0 to 1.
    density: f64,
    /// The pointer's position in points, while it is over the world or in a gesture.
    pointer: Option<DVec2>,
    /// The gesture in progress, and the button that is held for it.
    gesture: Option<(PointerButton, Gesture)>,
    /// Whether every drag pans the view, whatever the tool is. That is so while a script runs.
    only_pans: bool,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self {
            tool: Tool::Draw,
            brush: Brush::new(),
            strokes: Vec::new(),
            batches_sent: 0,
            selection: None,
            placed: None,
            is_selection_temporary: false,
            awaited: AwaitedSelections::default(),
            dragged: None,
            paste: None,
            paste_mode: PasteMode::Or,
            opens_as_world: false,
            tiles_selection: false,
            picked_at: None,
            refuses_large_paste: false,
            density: USUAL_DENSITY,
            pointer: None,
            gesture: None,
            only_pans: false,
        }
    }

    /// Drops what does not carry over into another world.
    pub(super) fn enter_world(&mut self, topology: Topology) {
        self.stop_waiting();
        self.cancel_gesture();
        self.selection = None;
        self.paste.take_if(|paste| !topology.extent().size.holds(paste.size()));
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.tool = tool;
    }

    pub fn brush(&self) -> &Brush {
        &self.brush
    }

    /// Adapts the brush, the tool and the paste to the world's rule, which may have changed.
    pub(super) fn follow_rule(&mut self, rule: &Rule, cx: &Context) {
        self.brush.follow_rule(rule);
        if rule.states() == 2 && self.tool.is_for_states() {
            self.put_click_tool_away();
        }
        if let Some(paste) = self.paste.as_ref().filter(|paste| paste.world_rule() != rule) {
            let had_all_states = paste.notice_of_lost_states().is_none();
            self.change_paste(paste.in_world_of(rule), had_all_states, cx);
        }
    }

    /// Replaces the paste, or drops it if it could not be converted. With `tells_of_loss`, a notice says so if
    /// some of its states are left out.
    fn change_paste(&mut self, paste: Result<FloatingPattern, Message>, tells_of_loss: bool, cx: &Context) {
        self.paste = paste.map_err(|cause| cx.notices.warn(cause)).ok();
        if tells_of_loss
            && let Some(notice) = self.paste.as_ref().and_then(FloatingPattern::notice_of_lost_states)
        {
            cx.notices.info(notice);
        }
    }

    /// Sets the brush's state, and switches to a tool that can use it.
    pub(super) fn choose_state(&mut self, state: u8) {
        // The rule may have changed since the state was asked for.
        if !self.brush.rule().has_state(state) {
            return;
        }
        self.brush.state = state;
        if !matches!(self.tool, Tool::Draw | Tool::ReplaceState | Tool::FloodFill) {
            self.tool = self.tool_for_state();
        }
    }

    /// Leaves a tool that [has instructions](Tool::has_instructions). Returns whether one was in use.
    pub(super) fn put_click_tool_away(&mut self) -> bool {
        let was_in_use = self.tool.has_instructions();
        if was_in_use {
            self.tool = self.tool_for_state();
        }
        was_in_use
    }

    /// A state is for filling the selection if there is one, and otherwise for drawing.
    fn tool_for_state(&self) -> Tool {
        if self.selection.is_some() { Tool::Select } else { Tool::Draw }
    }

    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    pub fn density(&self) -> f64 {
        self.density
    }

    pub fn density_mut(&mut self) -> &mut f64 {
        &mut self.density
    }

    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends the gesture and discards whatever has not been sent to the worker. Returns true if it was a move,
    /// or a stroke of which nothing had been sent.
    pub fn cancel_gesture(&mut self) -> bool {
        match self.gesture.take() {
            Some((_, Gesture::Stroke)) => self.strokes.last_mut().is_some_and(Stroke::abandon),
            Some((_, Gesture::Move { from, .. })) => {
                self.selection = Some(from);
                self.dragged = None;
                true
            }
            _ => false,
        }
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    /// Returns whether the user is working with a selection, rather than identifying objects.
    pub(super) fn is_selecting(&self) -> bool {
        self.selection.is_some() && self.tool != Tool::Identify
    }

    /// Returns the selection as the area of a census. A single cell, such as "Go to (x, y)" selects, does not
    /// count.
    pub fn area_to_count(&self) -> Option<Rect> {
        self.selection.filter(|rect| rect.size != Size::ONE_CELL)
    }

    pub(super) fn select(&mut self, selection: impl Into<Selection>) {
        let Selection { rect, is_just_placed } = selection.into();
        self.selection = Some(rect);
        self.placed = is_just_placed.then_some(rect);
        self.is_selection_temporary &= is_just_placed;
    }

    /// Returns what the cells of `rect`, which is or was selected, stand for.
    fn selection_in(&self, rect: Rect) -> Selection {
        Selection { rect, is_just_placed: self.placed == Some(rect) }
    }

    /// Returns the selection if it stands for a pattern that has just been put down.
    pub fn just_placed(&self) -> Option<Rect> {
        self.placed.filter(|_| self.placed == self.selection && self.gesture.is_none())
    }

    /// Selects the pattern that the last edit has placed, once the world is back there.
    pub(super) fn select_last_placed(&mut self, document: &mut DocumentClient) {
        if self.paste.is_none() {
            self.is_selection_temporary = true;
            self.awaited.ask(SelectionTask::SelectPlaced, document);
        }
    }

    /// Call this when the world moves to another generation. In that, the arrows would move whatever lies in the
    /// rectangle of [`Self::select_last_placed`], which the user has never chosen.
    pub fn drop_temporary_selection(&mut self) {
        if std::mem::take(&mut self.is_selection_temporary) {
            self.stop_waiting();
            self.selection.take_if(|rect| self.placed == Some(*rect));
        }
    }

    /// See [`AwaitedSelections::defer`].
    pub fn defer_if_waiting(&mut self, action: Action) -> bool {
        self.awaited.defer(action)
    }

    /// Stops waiting for a selection from the worker, and drops the actions that were held back.
    pub(super) fn stop_waiting(&mut self) {
        self.awaited = AwaitedSelections::default();
    }

    /// Returns where the cells of a selection that is being dragged still are.
    pub fn dragged_from(&self) -> Option<Rect> {
        if let Some((_, Gesture::Move { from, .. })) = self.gesture { Some(from) } else { None }
    }

    pub fn dragged_cells(&self) -> Option<&FloatingPattern> {
        self.dragged.as_ref()
    }

    /// Takes the worker's copy of the selection's cells, unless the drag has ended by now.
    pub(super) fn receive_dragged_cells(&mut self, cells: Content, rule: &Rule) {
        self.dragged = self.dragged_from().map(|_| FloatingPattern::from_world(cells, rule));
    }

    pub fn paste(&self) -> Option<&FloatingPattern> {
        self.paste.as_ref()
    }

    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    /// Returns the position of the paste's middle: the pointer, or without one the middle of the view.
    pub fn paste_position(&self, camera: Camera) -> WorldPoint {
        self.pointer.map_or(camera.centre, |pointer| camera.to_world(pointer))
    }

    pub(super) fn drop_paste(&mut self) {
        self.paste = None;
    }

    /// Drops the paste, or else the selection. Returns whether there was either.
    pub(super) fn drop_paste_or_selection(&mut self) -> bool {
        self.paste.take().is_some() || self.selection.take().is_some()
    }

    /// Brings the pictures of the paste and the dragged cells up to date with `zoom`, in points per cell.
    pub fn update_pictures(&mut self, ui: &egui::Ui, zoom: f64) {
        for pattern in self.paste.iter_mut().chain(&mut self.dragged) {
            pattern.update_picture(ui, zoom);
        }
    }

    pub(super) fn open_next_pattern_as_world(&mut self) {
        self.tiles_selection = false;
        self.opens_as_world = true;
    }

    /// Until the clipboard is next pasted, a paste that is too large is refused and leaves the world as it
    /// is.
    pub fn refuse_large_pastes(&mut self) {
        self.refuses_large_paste = true;
    }

    /// Has the worker read a file, whose pattern then becomes the paste.
    pub fn paste_file(&mut self, path: PathBuf, document: &mut DocumentClient) {
        self.tiles_selection = false;
        self.opens_as_world = false;
        document.task(Task::ParseFile(path));
    }

    /// Takes a pattern that the worker has read from the clipboard or a file.
    pub(super) fn receive_parsed(&mut self, pattern: Pattern, document: &mut DocumentClient, cx: &Context) {
        if std::mem::take(&mut self.tiles_selection) {
            self.tile_selection(pattern, document, cx);
        } else if std::mem::take(&mut self.opens_as_world) {
            document.open(pattern);
        } else {
            self.start_paste(pattern, document, cx);
        }
    }

    /// Fills the selection with copies of `pattern`, in the world's states.
    fn tile_selection(&self, pattern: Pattern, document: &mut DocumentClient, cx: &Context) {
        let Some(rect) = self.selection else { return };
        let rule = &document.status().world.rule;
        match pattern.cells.mapped(&rule.conversion_from(pattern.rule.as_ref().unwrap_or(rule))) {
            Ok(cells) => {
                let tile = Some(Tile {
                    rect: pattern.with_margins.unwrap_or(cells.rect()),
                    cells: cells.into_owned(),
                });
                document.task(Task::Selection(SelectionTask::Tile { rect, tile }));
            }
            Err(cause) => cx.notices.warn(cause.into()),
        }
    }

    /// Makes `pattern` the paste. A pattern that is larger than the world opens as a world of its own, or is
    /// refused after [`Self::refuse_large_pastes`].
    pub fn start_paste(&mut self, pattern: Pattern, document: &mut DocumentClient, cx: &Context) {
        let world = document.status().world.clone();
        if !world.topology.extent().size.holds(pattern.cells.size()) {
            let size = formatting::size(pattern.cells.size());
            if self.refuses_large_paste {
                return cx.notices.warn(msg!("library-too-large", size = size));
            }
            cx.notices.warn(msg!("life-paste-too-large", size = size));
            return document.open(pattern);
        }
        if pattern.about.script.changes_cells() {
            cx.notices.warn(msg!("commands-not-pasted"));
        }
        for notice in pattern.notices {
            cx.notices.warn(notice);
        }
        let rule = match pattern.rule.clone().map(|rule| world.with_rule(rule).check()) {
            Some(Err(cause)) => {
                cx.notices.warn(cause);
                None
            }
            _ => pattern.rule,
        };
        self.selection = None;
        let is_world_empty = document.status().occupied.is_zero();
        let tells_of_loss = true;
        self.change_paste(
            FloatingPattern::pasted(pattern.cells, rule, &world.rule, is_world_empty),
            tells_of_loss,
            cx,
        );
    }
}
