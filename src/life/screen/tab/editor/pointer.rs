//! The pointer's input on the canvas: painting, selecting, moving a selection, placing the paste, panning and
//! zooming.
//!
//! Pointer events are read one by one rather than once a frame, so that a stroke follows every bend.
//!
//! The *paste* is a pattern that follows the pointer until it is placed.

use std::time::Duration;

use egui::{Event, PointerButton, Pos2};
use glam::DVec2;

use super::selection::{fits, moved_into_world, spanned};
use super::stroke::Stroke;
use super::{Editor, Gesture};
use crate::life::document::{Command, Selection, SelectionTask, Task};
use crate::life::render::Camera;
use crate::life::screen::geometry::to_vector;
use crate::life::screen::tab::document_client::DocumentClient;
use crate::life::screen::tab::view::Navigator;
use crate::life::screen::tools::{StrokeShape, Tool};
use crate::life::world::CellPos;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::scrolling::{self, Motion};

/// How far one notch of the wheel zooms, in powers of two.
const ZOOM_PER_NOTCH: f64 = 0.3;
/// The smallest zoom that allows painting, in points per cell. Farther out, a short drag would paint billions
/// of cells.
const SMALLEST_PAINTING_ZOOM: f64 = 1.0 / 1024.0;
/// If the pointer moves no farther than this many points while pressed, that is a click and not a drag.
const LONGEST_CLICK: f64 = 2.0;
/// A picked-up object is placed on the button's release if the pointer has been dragged this many points.
const SHORTEST_CARRY: f64 = 8.0;
/// A click may miss the object that it picks up by this many points, but by no more than [`LONGEST_PICKING_REACH`] cells.
const PICKING_TOLERANCE: f64 = 16.0;
const LONGEST_PICKING_REACH: f64 = 32.0;
/// How long the worker looks for a gun that the clicked cells may be a part of.
const PICKING_PATIENCE: Duration = Duration::from_millis(400);

/// What the pointer acts on in one frame.
pub struct PointerTarget<'a> {
    pub navigator: &'a mut Navigator,
    pub document: &'a mut DocumentClient,
    /// Tells whether a point is on the canvas, and under no panel or dialog.
    pub is_exposed: &'a dyn Fn(Pos2) -> bool,
    /// The areas of the clickable outlines on bookmarks and rare objects, where a click starts no gesture.
    pub marker_areas: &'a [egui::Rect],
    /// Whether the cells may change. They may not while a slow task, such as a load, is in progress.
    pub is_editable: bool,
}

/// The target, and what this frame's input has led to so far.
struct InputState<'a> {
    target: PointerTarget<'a>,
    commands: Vec<Command>,
    /// Why a gesture did less than the user wanted.
    hint: Option<Message>,
}

impl InputState<'_> {
    fn camera(&self) -> Camera {
        self.target.navigator.camera()
    }

    fn queue_task(&mut self, task: SelectionTask) {
        self.commands
            .push(Command::Task { step: self.target.document.new_step(), task: Task::Selection(task) });
    }
}

impl Editor {
    pub fn cursor(&self, camera: Camera) -> egui::CursorIcon {
        let may_grab = self.pointer.is_some_and(|pointer| self.can_grab_selection(camera.cell_at(pointer)));
        match (self.gesture, self.tool) {
            (Some((_, Gesture::Pan { .. } | Gesture::Move { .. } | Gesture::Carry { .. })), _) => {
                egui::CursorIcon::Grabbing
            }
            _ if self.only_pans => egui::CursorIcon::Grab,
            (None, _) if may_grab => egui::CursorIcon::Move,
            (None, Tool::Pan | Tool::PickUp) if self.paste.is_none() => egui::CursorIcon::Grab,
            (None, Tool::Identify) if self.paste.is_none() => egui::CursorIcon::Default,
            _ => egui::CursorIcon::Crosshair,
        }
    }

    fn can_grab_selection(&self, cell: CellPos) -> bool {
        self.tool == Tool::Select && self.selection.is_some_and(|rect| rect.contains(cell))
    }

    pub fn read_input(&mut self, egui: &egui::Context, target: PointerTarget<'_>, cx: &Context) {
        let events = egui.input(|input| input.events.clone());
        let hover = egui.input(|input| input.pointer.latest_pos());
        let exposed_pointer = hover.filter(|point| (target.is_exposed)(*point)).map(to_vector);
        if self.gesture.is_none() {
            self.brush.keep_mirrors_in_view(target.navigator.copies());
        }
        let mut state = InputState { target, commands: Vec::new(), hint: None };
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if state.target.marker_areas.iter().any(|area| area.contains(pos)) => {}
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.gesture.is_none() && (state.target.is_exposed)(pos) =>
                {
                    self.press(to_vector(pos), button, modifiers, &mut state);
                }
                Event::PointerButton { button, pressed: false, .. }
                    if self.gesture.is_some_and(|(held, _)| held == button) =>
                {
                    self.release(&mut state)
                }
                Event::PointerMoved(pos) => self.drag(to_vector(pos), &mut state),
                // The button's release will go to another window.
                Event::WindowFocused(false) => self.release(&mut state),
                event if exposed_pointer.is_some() => {
                    scroll(egui, &event, exposed_pointer, state.target.navigator)
                }
                _ => {}
            }
        }
        self.pointer = if self.gesture.is_some() { hover.map(to_vector) } else { exposed_pointer };
        // The view may have moved under a pointer that has not.
        if let Some(pointer) = self.pointer {
            self.drag(pointer, &mut state);
        }
        self.send_paint(&mut state);
        for stroke in &mut self.strokes {
            stroke.refresh_preview(egui);
        }
        if let Some(hint) = state.hint {
            cx.notices.info(hint);
        }
        for command in state.commands {
            state.target.document.command(command, cx);
        }
    }

    /// Queues the paint that is due to be sent, and drops the strokes that are finished.
    fn send_paint(&mut self, state: &mut InputState<'_>) {
        let batches_painted = state.target.document.status().parts_painted;
        for stroke in &mut self.strokes {
            state.commands.extend(stroke.next_batch(batches_painted, &mut self.batches_sent));
        }
        self.strokes.retain(|stroke| !stroke.is_finished());
    }

    fn release(&mut self, state: &mut InputState<'_>) {
        match (self.gesture.take(), self.selection) {
            (Some((_, Gesture::Stroke)), _) => {
                if let Some(stroke) = self.strokes.last_mut() {
                    stroke.release();
                }
                self.send_paint(state);
            }
            (Some((_, Gesture::Move { from, .. })), Some(to)) if to != from => {
                state.queue_task(SelectionTask::Move { from: self.selection_in(from), turn: None, to });
                self.select(Selection { rect: to, is_just_placed: true });
            }
            (Some((_, Gesture::Carry { pressed_at, last })), _)
                if last.distance(pressed_at) > SHORTEST_CARRY =>
            {
                self.place_paste(last, state);
                self.paste = None;
            }
            _ => {}
        }
        self.dragged = None;
    }

    fn press(
        &mut self,
        point: DVec2,
        button: PointerButton,
        modifiers: egui::Modifiers,
        state: &mut InputState<'_>,
    ) {
        let cell = state.camera().cell_at(point);
        // Ctrl stands in for the right button, with which a trackpad cannot drag.
        let is_primary = button == PointerButton::Primary && !modifiers.ctrl;
        let gesture = match (button, &self.paste) {
            (PointerButton::Middle, _) => Gesture::Pan { last: point },
            (PointerButton::Extra1 | PointerButton::Extra2, _) => return,
            _ if self.only_pans => Gesture::Pan { last: point },
            (_, None) if self.tool.is_for_labels() => return,
            (_, None) if is_primary && self.tool.pans_on_drag() => Gesture::Pan { last: point },
            (_, None)
                if let Some(from) = self.selection
                    && is_primary
                    && state.target.is_editable
                    && self.can_grab_selection(cell) =>
            {
                state.queue_task(SelectionTask::Lift(self.selection_in(from)));
                Gesture::Move { from, grabbed: cell }
            }
            (_, None) if is_primary && self.tool == Tool::Select => {
                self.selection = None;
                self.placed = None;
                self.is_selection_temporary = false;
                Gesture::Select { anchor: cell, pressed_at: point }
            }
            _ if !state.target.is_editable => return,
            (_, Some(_)) => {
                if is_primary {
                    self.place_paste(point, state);
                }
                // A click with Shift keeps the paste, so that it can be placed again.
                if !(is_primary && modifiers.shift) {
                    self.paste = None;
                }
                return;
            }
            (_, None) if self.tool == Tool::PickUp && is_primary => {
                let reach =
                    (PICKING_TOLERANCE / state.camera().zoom).clamp(1.0, LONGEST_PICKING_REACH) as i64;
                state.queue_task(SelectionTask::PickUp { spot: cell, reach, patience: PICKING_PATIENCE });
                self.picked_at = Some(state.camera().to_world(point));
                Gesture::Carry { pressed_at: point, last: point }
            }
            (_, None) if self.tool == Tool::PickUp => Gesture::Pan { last: point },
            (_, None) if self.tool == Tool::FloodFill => {
                let to = if is_primary { self.brush.state } else { 0 };
                return state.queue_task(SelectionTask::FloodFill { cell, to, selection: self.selection });
            }
            (_, None) if state.camera().zoom < SMALLEST_PAINTING_ZOOM => {
                state.hint = Some(msg!("life-zoom-in-to-draw"));
                return;
            }
            (_, None) => {
                let erases = !is_primary;
                self.begin_stroke(cell, erases, modifiers.shift, &mut state.target);
                Gesture::Stroke
            }
        };
        self.gesture = Some((button, gesture));
    }

    /// Places the paste, if there is one, with the pointer at `point`. The paste stays in hand as a copy.
    fn place_paste(&mut self, point: DVec2, state: &mut InputState<'_>) {
        if let Some(paste) = &mut self.paste {
            let step = state.target.document.new_step();
            state.commands.push(paste.command_to_place(
                step,
                state.camera().to_world(point),
                self.paste_mode,
            ));
            paste.forget_where_picked();
        }
    }

    /// With `is_straight`, a freehand brush draws a line.
    fn begin_stroke(
        &mut self,
        cell: CellPos,
        erases: bool,
        is_straight: bool,
        target: &mut PointerTarget<'_>,
    ) {
        let step = target.document.new_step();
        let copies = target.navigator.copies();
        let paint = self.brush.paint(erases, self.density, copies);
        let shape = match self.brush.shape {
            StrokeShape::Free if is_straight => StrokeShape::Line,
            shape => shape,
        };
        let status = target.document.status();
        self.strokes.push(Stroke::begin(&mut self.brush, shape, paint, cell, step, copies, status));
    }

    fn drag(&mut self, point: DVec2, state: &mut InputState<'_>) {
        let cell = state.camera().cell_at(point);
        let navigator = &mut *state.target.navigator;
        match &mut self.gesture {
            Some((_, Gesture::Stroke)) if let Some(stroke) = self.strokes.last_mut() => {
                stroke.move_to(cell);
                if stroke.is_too_large() {
                    state.hint = Some(msg!("paint-too-large"));
                }
            }
            Some((_, Gesture::Move { from, grabbed })) => {
                let to = from.moved(cell.col - grabbed.col, cell.row - grabbed.row);
                self.selection = moved_into_world(to, navigator.topology()).or(self.selection);
            }
            // A click without a drag only drops the selection.
            Some((_, Gesture::Select { anchor, pressed_at }))
                if self.selection.is_some() || point.distance(*pressed_at) > LONGEST_CLICK =>
            {
                let copies = navigator.copies();
                let spanned = spanned(*anchor, cell, copies);
                if spanned.is_none_or(|rect| fits(rect, copies.topology)) {
                    self.selection = spanned;
                }
            }
            Some((_, Gesture::Carry { last, .. })) => *last = point,
            Some((_, Gesture::Pan { last })) if *last != point => {
                navigator.drag(point - *last);
                *last = point;
            }
            _ => {}
        }
    }
}

/// Pans or zooms if `event` comes from a wheel or a trackpad.
fn scroll(egui: &egui::Context, event: &Event, pointer: Option<DVec2>, navigator: &mut Navigator) {
    match scrolling::motion(egui, event) {
        Some(Motion::Pan(by)) => navigator.drag(to_vector(by.to_pos2())),
        Some(Motion::Zoom(notches)) => {
            navigator.zoom_at(pointer, (f64::from(notches) * ZOOM_PER_NOTCH).exp2())
        }
        Some(Motion::Pinch(factor)) => navigator.zoom_at(pointer, factor.into()),
        None => {}
    }
}
