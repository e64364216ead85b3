//! The hand on the world: tools, the selection, the paste, and the gesture under way.
//!
//! Pointer events are read one by one rather than once a frame, so a stroke follows every bend.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use glam::DVec2;

use super::actions::Tool;
use super::ghost::Ghost;
use super::navigator::Navigator;
use super::stroke;
use crate::document::{Edit, Worker};
use crate::engine::PasteMode;
use crate::life::{Rect, Spot, Topology};
use crate::render::{Camera, Copies, WorldPoint};

/// Powers of two of zoom, for a notch of a wheel and for a point of a touchpad's scrolling.
const ZOOM_PER_NOTCH: f64 = 0.3;
const ZOOM_PER_POINT: f64 = 0.008;

#[derive(Clone, Copy)]
enum Gesture {
    Stroke { step: u64, state: u8, last: Spot },
    Select { anchor: Spot, pressed_at: DVec2 },
    Pan { last: DVec2 },
}

pub struct Editor {
    pub tool: Tool,
    /// The diameter in cells.
    pub brush: u32,
    /// What a left drag paints, from 1 up.
    pub state: u8,
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    pub paste_mode: PasteMode,
    /// Whether the clipboard was last asked for as a world of its own, and not as a paste.
    pub pastes_as_world: bool,
    /// Of random fills, from 0 to 1.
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
    /// The edits made, with their undo steps.
    pub edits: Vec<(u64, Vec<Edit>)>,
    /// Set when the user tries to draw from too far away.
    pub was_too_far: bool,
}

impl Canvas<'_> {
    fn cell_at(&self, point: DVec2) -> Spot {
        self.navigator.camera.cell_at(point)
    }
}

pub fn to_vector(point: Pos2) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

impl Editor {
    pub fn new() -> Self {
        Self {
            tool: Tool::Draw,
            brush: 1,
            state: 1,
            selection: None,
            ghost: None,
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

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// The place of the paste's middle: the pointer, or the middle of the view without it.
    pub fn held_at(&self, camera: Camera) -> WorldPoint {
        self.pointer.map_or(camera.centre, |pointer| camera.to_world(pointer))
    }

    pub fn cursor(&self) -> egui::CursorIcon {
        match (self.gesture, self.tool) {
            (Some((_, Gesture::Pan { .. })), _) => egui::CursorIcon::Grabbing,
            (None, Tool::Pan) if self.ghost.is_none() => egui::CursorIcon::Grab,
            (None, Tool::Identify) if self.ghost.is_none() => egui::CursorIcon::Default,
            _ => egui::CursorIcon::Crosshair,
        }
    }

    /// Drops the paste, or else the selection. Returns whether there was either.
    pub fn drop_held(&mut self) -> bool {
        self.ghost.take().is_some() || self.selection.take().is_some()
    }

    pub fn read_input(&mut self, egui: &egui::Context, canvas: &mut Canvas<'_>) {
        let (events, hover) = egui.input(|input| (input.events.clone(), input.pointer.latest_pos()));
        let exposed = hover.filter(|point| (canvas.is_exposed)(*point)).map(to_vector);
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if (canvas.is_on_marker)(pos) => {}
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.gesture.is_none() && (canvas.is_exposed)(pos) =>
                {
                    self.press(to_vector(pos), button, modifiers.shift, canvas);
                }
                Event::PointerButton { button, pressed: false, .. } => {
                    self.gesture = self.gesture.filter(|(held, _)| *held != button)
                }
                Event::PointerMoved(pos) => self.drag(to_vector(pos), canvas),
                // The release will go to another window.
                Event::WindowFocused(false) => self.gesture = None,
                Event::MouseWheel { unit, delta, .. } if exposed.is_some() => {
                    let rate = if unit == MouseWheelUnit::Point { ZOOM_PER_POINT } else { ZOOM_PER_NOTCH };
                    canvas.navigator.zoom_at(exposed, (f64::from(delta.y) * rate).exp2());
                }
                Event::Zoom(factor) if exposed.is_some() => canvas.navigator.zoom_at(exposed, factor.into()),
                _ => {}
            }
        }
        self.pointer = if self.gesture.is_some() { hover.map(to_vector) } else { exposed };
        // The world may have moved under a pointer that has not.
        if let Some(pointer) = self.pointer {
            self.drag(pointer, canvas);
        }
    }

    fn press(&mut self, point: DVec2, button: PointerButton, shift: bool, canvas: &mut Canvas<'_>) {
        let (cell, primary) = (canvas.cell_at(point), button == PointerButton::Primary);
        let gesture = match (button, &self.ghost) {
            (PointerButton::Middle, _) => Gesture::Pan { last: point },
            (PointerButton::Extra1 | PointerButton::Extra2, _) => return,
            (_, None) if primary && matches!(self.tool, Tool::Pan | Tool::Identify) => {
                Gesture::Pan { last: point }
            }
            (_, None) if primary && self.tool == Tool::Select => {
                self.selection = None;
                Gesture::Select { anchor: cell, pressed_at: point }
            }
            _ if !canvas.editable => return,
            (_, Some(ghost)) => {
                if primary {
                    let edits = ghost.placed_at(canvas.navigator.camera.to_world(point), self.paste_mode);
                    canvas.edits.push((canvas.worker.new_step(), edits));
                }
                self.ghost.take_if(|_| !(primary && shift));
                return;
            }
            (_, None) if canvas.navigator.camera.zoom < stroke::SMALLEST_ZOOM => {
                canvas.was_too_far = true;
                return;
            }
            (_, None) => {
                let (step, state) = (canvas.worker.new_step(), if primary { self.state } else { 0 });
                canvas
                    .edits
                    .push((step, stroke::line(cell, cell, self.brush, state, canvas.navigator.copies())));
                Gesture::Stroke { step, state, last: cell }
            }
        };
        self.gesture = Some((button, gesture));
    }

    fn drag(&mut self, point: DVec2, canvas: &mut Canvas<'_>) {
        let cell = canvas.cell_at(point);
        match &mut self.gesture {
            Some((_, Gesture::Stroke { step, state, last })) if *last != cell => {
                let (from, copies) = (std::mem::replace(last, cell), canvas.navigator.copies());
                // The camera may have leapt away while the button was held.
                let length = Rect::spanning(from, cell).size.as_vector().length() * copies.camera.zoom;
                if copies.camera.zoom >= stroke::SMALLEST_ZOOM
                    && length <= 2.0 * copies.camera.viewport.size.length()
                {
                    canvas.edits.push((*step, stroke::line(from, cell, self.brush, *state, copies)));
                }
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

/// Whether `rect` has no cell twice, as one round a pole of a sphere would.
pub fn fits(rect: Rect, topology: Topology) -> bool {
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
