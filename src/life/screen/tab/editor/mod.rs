//! Editing a tab's cells: the tool, the brush, the selection, the paste, and the gesture in progress.
//!
//! A *gesture* lasts from the press of a pointer button to its release. The *paste* is a pattern that follows
//! the pointer until it is placed. `pointer` handles the pointer's input, and `apply` carries out actions.
//!
//! The *worker* is the thread that holds and runs the world. Select All and Advance get their new selection
//! from it, a few frames later.

mod apply;
mod brush;
mod floating_pattern;
mod pointer;
mod selection;
mod stroke;
mod stroke_preview;

use std::path::PathBuf;

pub use brush::Brush;
use egui::PointerButton;
pub use floating_pattern::FloatingPattern;
use floating_pattern::OwnRule;
use glam::DVec2;
pub use pointer::PointerTarget;
use stroke::Stroke;

use super::document_client::DocumentClient;
use crate::life::document::Task;
use crate::life::engine::PasteMode;
use crate::life::pattern::Pattern;
use crate::life::render::{Camera, WorldPoint};
use crate::life::screen::actions::{Action, PanelAction};
use crate::life::screen::formatting;
use crate::life::screen::tools::Tool;
use crate::life::world::{CellPos, Content, Rect, Rule, Size, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;

#[derive(Clone, Copy)]
enum Gesture {
    /// The last of [`Editor::strokes`] is being painted.
    Stroke,
    /// The selection is dragged by the cell `grabbed`. Its cells stay at `from` until it is dropped.
    Move { from: Rect, grabbed: CellPos },
    /// A selection is being spanned from the cell `anchor`. `pressed_at` is where the press was, in points.
    Select { anchor: CellPos, pressed_at: DVec2 },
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
    /// While the worker has yet to send a new selection, this holds the actions that must wait for it.
    deferred: Option<Vec<Action>>,
    /// The cells of the selection, while it is dragged.
    dragged: Option<FloatingPattern>,
    paste: Option<FloatingPattern>,
    paste_mode: PasteMode,
    /// Whether the next pattern that the worker parses opens as a world, instead of becoming the paste.
    opens_as_world: bool,
    /// Whether a paste that is larger than the world is refused, instead of opening as a world.
    refuses_large_paste: bool,
    /// The fraction of live cells in soups, random fills and the spray, from 0 to 1.
    density: f64,
    /// The pointer's position in points, while it is over the world or in a gesture.
    pointer: Option<DVec2>,
    /// The gesture in progress, and the button that is held for it.
    gesture: Option<(PointerButton, Gesture)>,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self {
            tool: Tool::Draw,
            brush: Brush::new(),
            strokes: Vec::new(),
            batches_sent: 0,
            selection: None,
            deferred: None,
            dragged: None,
            paste: None,
            paste_mode: PasteMode::Or,
            opens_as_world: false,
            refuses_large_paste: false,
            density: 0.35,
            pointer: None,
            gesture: None,
        }
    }

    /// Drops what does not carry over into another world.
    pub(super) fn enter_world(&mut self, topology: Topology) {
        self.deferred = None;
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

    /// Keeps the state that the brush paints below `states`, the rule's number of states.
    pub(super) fn limit_brush_state(&mut self, states: u16) {
        self.brush.state = self.brush.state.min((states - 1) as u8);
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

    pub(super) fn select(&mut self, rect: Rect) {
        self.selection = Some(rect);
    }

    /// Selects the live cells. Without any it selects all of a bounded world, which can then be inverted or
    /// filled.
    pub(super) fn select_bounds(&mut self, bounds: Option<Rect>, topology: Topology, cx: &Context) {
        self.selection = bounds.or(topology.size().map(|size| size.rect()));
        if self.selection.is_none() {
            cx.notices.info(msg!("life-empty"));
        }
    }

    /// Holds `action` back if it must wait for a selection that the worker has yet to send. Returns whether
    /// it did.
    pub fn defer_if_waiting(&mut self, action: Action) -> bool {
        let Some(deferred) = &mut self.deferred else { return false };
        // Once one editing action waits, the later ones wait too, so that they stay in order.
        let must_wait = match action {
            Action::Edit(edit) => edit.concerns_selection() || !deferred.is_empty(),
            Action::Panel(PanelAction::ToggleLibrary) => !deferred.is_empty(),
            _ => false,
        };
        if must_wait {
            deferred.push(action);
        }
        must_wait
    }

    /// Stops waiting for a selection from the worker. Returns the deferred actions if the editor was waiting.
    pub(super) fn stop_waiting(&mut self) -> Option<Vec<Action>> {
        self.deferred.take()
    }

    /// Returns where the cells of a selection that is being dragged still are.
    pub fn dragged_from(&self) -> Option<Rect> {
        if let Some((_, Gesture::Move { from, .. })) = self.gesture { Some(from) } else { None }
    }

    pub fn dragged_cells(&self) -> Option<&FloatingPattern> {
        self.dragged.as_ref()
    }

    /// Takes the worker's copy of the selection's cells, unless the drag has ended by now.
    pub(super) fn receive_dragged_cells(&mut self, cells: Content) {
        self.dragged = self.dragged_from().map(|_| FloatingPattern::new(cells, None));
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
    pub fn update_pictures(&mut self, egui: &egui::Context, zoom: f64) {
        for pattern in self.paste.iter_mut().chain(&mut self.dragged) {
            pattern.update_picture(egui, zoom);
        }
    }

    pub(super) fn open_next_pattern_as_world(&mut self) {
        self.opens_as_world = true;
    }

    /// Until the clipboard is next pasted, a paste that is too large is refused and leaves the world as it
    /// is.
    pub fn refuse_large_pastes(&mut self) {
        self.refuses_large_paste = true;
    }

    /// Has the worker read a file, whose pattern then becomes the paste.
    pub fn paste_file(&mut self, path: PathBuf, document: &mut DocumentClient) {
        self.opens_as_world = false;
        document.task(Task::ParseFile(path));
    }

    /// Takes a pattern that the worker has read from the clipboard or a file.
    pub(super) fn receive_parsed(&mut self, pattern: Pattern, document: &mut DocumentClient, cx: &Context) {
        if std::mem::take(&mut self.opens_as_world) {
            document.open_pattern(pattern);
        } else {
            self.start_paste(pattern, document, cx);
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
            return document.open_pattern(pattern);
        }
        for notice in pattern.notices {
            cx.notices.warn(notice);
        }
        let mut own_rule = None;
        if let Some(rule) = pattern.rule.filter(|rule| *rule != world.rule) {
            // Files often name Conway's rule out of habit, so by default only an empty world adopts that
            // one. Any other rule is adopted by default.
            let is_adopted = rule != Rule::CONWAY || document.status().population == 0;
            match world.with_rule(rule.clone()).check() {
                Ok(()) => own_rule = Some(OwnRule { rule, is_adopted }),
                Err(cause) => cx.notices.warn(cause),
            }
        }
        self.selection = None;
        self.paste = Some(FloatingPattern::new(pattern.cells, own_rule));
    }
}
