//! The hand on the world: tools, the selection, the paste, and the gesture under way.
//!
//! Pointer events are read one by one rather than once a frame, so a stroke follows every bend.

use egui::{Event, PointerButton, Pos2};
use glam::DVec2;

use super::actions::Tool;
use super::floating_pattern::FloatingPattern;
use super::navigator::Navigator;
use super::painting::{self, Brush, Stroke, StrokeShape};
use crate::life::document::{Command, Status, Task, Worker};
use crate::life::engine::PasteMode;
use crate::life::render::{Camera, Copies, WorldPoint};
use crate::life::world::{Rect, Spot, Topology};
use crate::shared::text::{Message, msg};
use crate::shared::ui::scrolling::{self, Motion};

/// In powers of two.
const ZOOM_PER_NOTCH: f64 = 0.3;

#[derive(Clone, Copy)]
enum Gesture {
    /// The last of [`Editor::strokes`].
    Stroke,
    /// The selection is dragged by the cell `grabbed`. Its cells stay at `from` until it is dropped.
    Move {
        from: Rect,
        grabbed: Spot,
    },
    Select {
        anchor: Spot,
        pressed_at: DVec2,
    },
    Pan {
        last: DVec2,
    },
}

pub struct Editor {
    pub tool: Tool,
    pub brush: Brush,
    /// Those with paint that is still wet.
    pub strokes: Vec<Stroke>,
    batches_sent: u64,
    pub selection: Option<Rect>,
    pub paste: Option<FloatingPattern>,
    /// The cells of a selection that is being dragged.
    pub dragged: Option<FloatingPattern>,
    pub paste_mode: PasteMode,
    /// Whether the clipboard was last asked for as a world of its own, and not as a paste.
    pub pastes_as_world: bool,
    /// Of random fills and the spray, from 0 to 1.
    pub density: f64,
    /// In points, while it is over the world or in a gesture.
    pub pointer: Option<DVec2>,
    gesture: Option<(PointerButton, Gesture)>,
}

/// What gestures act on in one frame.
pub struct Canvas<'a> {
    pub navigator: &'a mut Navigator,
    pub worker: &'a mut Worker,
    /// Whether a point is on the world, and under no panel or dialog.
    pub is_exposed: &'a dyn Fn(Pos2) -> bool,
    /// Whether a point is on a marker, which takes a click for itself.
    pub is_on_marker: &'a dyn Fn(Pos2) -> bool,
    /// During long work other than a step, the view can move but the cells cannot change.
    pub editable: bool,
    pub status: &'a Status,
    /// What the gestures ask of the worker.
    pub commands: Vec<Command>,
    /// Why one of them fell short.
    pub hint: Option<Message>,
}

impl Canvas<'_> {
    fn cell_at(&self, point: DVec2) -> Spot {
        self.navigator.camera.cell_at(point)
    }

    fn task(&mut self, task: Task) {
        self.commands.push(Command::Task { step: self.worker.new_step(), task });
    }
}

pub fn to_vector(point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

impl Editor {
    pub fn new() -> Self {
        Self {
            tool: Tool::Draw,
            brush: Brush::new(),
            strokes: Vec::new(),
            batches_sent: 0,
            selection: None,
            paste: None,
            dragged: None,
            paste_mode: PasteMode::Or,
            pastes_as_world: false,
            density: 0.35,
            pointer: None,
            gesture: None,
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Gives up what the gesture has yet to do. Returns whether that was all that it would have done.
    pub fn end_gesture(&mut self) -> bool {
        match self.gesture.take() {
            Some((_, Gesture::Stroke)) => self.strokes.last_mut().is_some_and(Stroke::abandon),
            Some((_, Gesture::Move { from, .. })) => {
                (self.selection, self.dragged) = (Some(from), None);
                true
            }
            _ => false,
        }
    }

    /// Where the cells of a selection that is being dragged still are.
    pub fn dragged_from(&self) -> Option<Rect> {
        if let Some((_, Gesture::Move { from, .. })) = self.gesture { Some(from) } else { None }
    }

    fn is_on_selection(&self, cell: Spot) -> bool {
        self.tool == Tool::Select && self.selection.is_some_and(|rect| rect.contains(cell))
    }

    /// The place of the paste's middle: the pointer, or the middle of the view without it.
    pub fn held_at(&self, camera: Camera) -> WorldPoint {
        self.pointer.map_or(camera.centre, |pointer| camera.to_world(pointer))
    }

    pub fn cursor(&self, camera: Camera) -> egui::CursorIcon {
        let may_grab = self.pointer.is_some_and(|pointer| self.is_on_selection(camera.cell_at(pointer)));
        match (self.gesture, self.tool) {
            (Some((_, Gesture::Pan { .. } | Gesture::Move { .. })), _) => egui::CursorIcon::Grabbing,
            (None, _) if may_grab => egui::CursorIcon::Move,
            (None, Tool::Pan) if self.paste.is_none() => egui::CursorIcon::Grab,
            (None, Tool::Identify) if self.paste.is_none() => egui::CursorIcon::Default,
            _ => egui::CursorIcon::Crosshair,
        }
    }

    /// Drops the paste, or else the selection. Returns whether there was either.
    pub fn drop_held(&mut self) -> bool {
        self.paste.take().is_some() || self.selection.take().is_some()
    }

    pub fn read_input(&mut self, egui: &egui::Context, canvas: &mut Canvas<'_>) {
        let (events, hover) = egui.input(|input| (input.events.clone(), input.pointer.latest_pos()));
        let exposed = hover.filter(|point| (canvas.is_exposed)(*point)).map(to_vector);
        if self.gesture.is_none() {
            self.brush.keep_mirrors_in_view(canvas.navigator.copies());
        }
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if (canvas.is_on_marker)(pos) => {}
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.gesture.is_none() && (canvas.is_exposed)(pos) =>
                {
                    self.press(to_vector(pos), button, modifiers, canvas);
                }
                Event::PointerButton { button, pressed: false, .. }
                    if self.gesture.is_some_and(|(held, _)| held == button) =>
                {
                    self.release(canvas)
                }
                Event::PointerMoved(pos) => self.drag(to_vector(pos), canvas),
                // The release will go to another window.
                Event::WindowFocused(false) => self.release(canvas),
                event if exposed.is_some() => match scrolling::motion(egui, &event) {
                    Some(Motion::Pan(by)) => canvas.navigator.drag(to_vector(by.to_pos2())),
                    Some(Motion::Zoom(notches)) => {
                        canvas.navigator.zoom_at(exposed, (f64::from(notches) * ZOOM_PER_NOTCH).exp2())
                    }
                    Some(Motion::Pinch(factor)) => canvas.navigator.zoom_at(exposed, factor.into()),
                    None => {}
                },
                _ => {}
            }
        }
        self.pointer = if self.gesture.is_some() { hover.map(to_vector) } else { exposed };
        // The world may have moved under a pointer that has not.
        if let Some(pointer) = self.pointer {
            self.drag(pointer, canvas);
        }
        self.send_paint(canvas);
        self.strokes.iter_mut().for_each(|stroke| stroke.refresh_picture(egui));
    }

    fn send_paint(&mut self, canvas: &mut Canvas<'_>) {
        for stroke in &mut self.strokes {
            canvas.commands.extend(stroke.next_batch(canvas.status.parts_painted, &mut self.batches_sent));
        }
        self.strokes.retain(|stroke| !stroke.is_finished());
    }

    fn release(&mut self, canvas: &mut Canvas<'_>) {
        match (self.gesture.take(), self.selection) {
            (Some((_, Gesture::Stroke)), _) => {
                self.strokes.last_mut().into_iter().for_each(Stroke::finish);
                self.send_paint(canvas);
            }
            (Some((_, Gesture::Move { from, .. })), Some(to)) if to != from => {
                canvas.task(Task::Move { rect: from, turn: None, to });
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
        canvas: &mut Canvas<'_>,
    ) {
        let (cell, shift) = (canvas.cell_at(point), modifiers.shift);
        // Ctrl stands in for the right button, with which a trackpad cannot drag.
        let primary = button == PointerButton::Primary && !modifiers.ctrl;
        let gesture = match (button, &self.paste) {
            (PointerButton::Middle, _) => Gesture::Pan { last: point },
            (PointerButton::Extra1 | PointerButton::Extra2, _) => return,
            (_, None) if primary && matches!(self.tool, Tool::Pan | Tool::Identify) => {
                Gesture::Pan { last: point }
            }
            (_, None)
                if let Some(from) = self.selection
                    && primary
                    && canvas.editable
                    && self.is_on_selection(cell) =>
            {
                canvas.task(Task::Lift(from));
                Gesture::Move { from, grabbed: cell }
            }
            (_, None) if primary && self.tool == Tool::Select => {
                self.selection = None;
                Gesture::Select { anchor: cell, pressed_at: point }
            }
            _ if !canvas.editable => return,
            (_, Some(paste)) => {
                if primary {
                    let edits = paste.placed_at(canvas.navigator.camera.to_world(point), self.paste_mode);
                    canvas.commands.push(Command::Edit { step: canvas.worker.new_step(), edits });
                }
                self.paste.take_if(|_| !(primary && shift));
                return;
            }
            (_, None) if canvas.navigator.camera.zoom < painting::SMALLEST_ZOOM => {
                canvas.hint = Some(msg!("life-zoom-in-to-draw"));
                return;
            }
            (_, None) => {
                let (step, copies) = (canvas.worker.new_step(), canvas.navigator.copies());
                let paint = self.brush.paint(!primary, self.density, copies);
                let shape = if shift && self.brush.shape == StrokeShape::Free {
                    StrokeShape::Line
                } else {
                    self.brush.shape
                };
                self.strokes.push(Stroke::begin(
                    &mut self.brush,
                    shape,
                    paint,
                    cell,
                    step,
                    copies,
                    canvas.status,
                ));
                Gesture::Stroke
            }
        };
        self.gesture = Some((button, gesture));
    }

    fn drag(&mut self, point: DVec2, canvas: &mut Canvas<'_>) {
        let cell = canvas.cell_at(point);
        match &mut self.gesture {
            Some((_, Gesture::Stroke)) if let Some(stroke) = self.strokes.last_mut() => {
                stroke.move_to(cell);
                if stroke.is_too_large() {
                    canvas.hint = Some(msg!("paint-too-large"));
                }
            }
            Some((_, Gesture::Move { from, grabbed })) => {
                let to = from.moved(cell.col - grabbed.col, cell.row - grabbed.row);
                self.selection = landing(to, canvas.navigator.topology()).or(self.selection);
            }
            // A click without a drag only drops the selection.
            Some((_, Gesture::Select { anchor, pressed_at }))
                if self.selection.is_some() || point.distance(*pressed_at) > 2.0 =>
            {
                let copies = canvas.navigator.copies();
                let spanned = spanned(*anchor, cell, copies);
                if spanned.is_none_or(|rect| fits(rect, copies.topology)) {
                    self.selection = spanned;
                }
            }
            Some((_, Gesture::Pan { last })) if *last != point => {
                canvas.navigator.drag(point - std::mem::replace(last, point))
            }
            _ => {}
        }
    }
}

/// The cells from one corner to the other: at most once round the world, and only those that show.
fn spanned(anchor: Spot, corner: Spot, copies: Copies) -> Option<Rect> {
    if let Some(world) = copies.alone() {
        return Rect::spanning(anchor, corner).intersection(world);
    }
    let world = copies.topology.extent().size;
    let within = |anchor: i64, corner: i64, side: i64| anchor + (corner - anchor).clamp(1 - side, side - 1);
    let corner = Spot {
        col: within(anchor.col, corner.col, world.width),
        row: within(anchor.row, corner.row, world.height),
    };
    Some(Rect::spanning(anchor, corner))
}

/// Where a selection that is sent to `rect` comes to lie. It stops at dead edges, so that it loses no cells.
pub fn landing(mut rect: Rect, topology: Topology) -> Option<Rect> {
    let world = topology.extent();
    if !topology.has_seams() && world.size.holds(rect.size) {
        rect.col = rect.col.clamp(world.col, world.right() - rect.size.width);
        rect.row = rect.row.clamp(world.row, world.bottom() - rect.size.height);
    }
    fits(rect, topology).then_some(rect)
}

/// Whether `rect` has no cell twice, as one round a pole of a sphere would.
fn fits(rect: Rect, topology: Topology) -> bool {
    let parts: Vec<_> = topology.pieces_once(rect).map(|piece| piece.rect).collect();
    let is_apart = |(index, part): (usize, &Rect)| {
        parts[..index].iter().all(|other| other.intersection(*part).is_none())
    };
    topology.extent().size.holds(rect.size) && parts.iter().enumerate().all(is_apart)
}

#[test]
fn a_selection_crosses_seams_but_never_meets_itself() {
    let fits_in = |suffix, [col, row]: [i64; 2]| {
        fits(Spot { col, row }.rect().grown(3), Topology::from_suffix(suffix).unwrap().unwrap())
    };
    assert!(fits_in("T20", [0, 0]) && fits_in("K20*,20", [10, 0]) && fits_in("S20", [10, 0]));
    assert!(!fits_in("T6", [0, 0]) && !fits_in("S20", [0, 0]) && !fits_in("C20", [0, 0]));
}
