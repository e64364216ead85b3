//! The hand on the world: tools, the selection, the paste, and the gesture under way.
//!
//! Pointer events are read one by one rather than once a frame, so a stroke follows every bend.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use glam::{DVec2, I64Vec2};

use super::actions::Tool;
use super::ghost::Ghost;
use super::navigator::Navigator;
use super::stroke;
use crate::document::{Edit, Worker};
use crate::engine::PasteMode;
use crate::life::{Edges, Rect, Size, World};
use crate::render::Camera;

/// Powers of two of zoom, for a notch of a wheel and for a point of a touchpad's scrolling.
const ZOOM_PER_NOTCH: f64 = 0.3;
const ZOOM_PER_POINT: f64 = 0.008;

#[derive(Clone, Copy)]
enum Gesture {
    Stroke { step: u64, alive: bool, last: I64Vec2 },
    Select { anchor: I64Vec2, pressed_at: DVec2 },
    Pan { last: DVec2 },
}

pub struct Editor {
    pub tool: Tool,
    /// The diameter in cells.
    pub brush: u32,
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
    pub world: World,
    pub navigator: &'a mut Navigator,
    pub worker: &'a mut Worker,
    /// Whether a point is on the world, and under no panel or dialog.
    pub is_exposed: &'a dyn Fn(Pos2) -> bool,
    /// While long work is under way, the view can move but the cells cannot change.
    pub editable: bool,
    /// The edits made, with their undo steps.
    pub edits: Vec<(u64, Vec<Edit>)>,
}

impl Canvas<'_> {
    fn cell_at(&self, point: DVec2) -> I64Vec2 {
        self.navigator.camera.to_cell(point).floor().as_i64vec2()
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

    /// The place of the paste's middle, in cells: the pointer, or the middle of the view without it.
    pub fn held_at(&self, camera: Camera) -> DVec2 {
        self.pointer.map_or(camera.centre, |pointer| camera.to_cell(pointer))
    }

    pub fn cursor(&self) -> egui::CursorIcon {
        match (self.gesture, self.tool) {
            (Some((_, Gesture::Pan { .. })), _) => egui::CursorIcon::Grabbing,
            (None, Tool::Pan) if self.ghost.is_none() => egui::CursorIcon::Grab,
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
            (_, None) if primary && self.tool == Tool::Pan => Gesture::Pan { last: point },
            (_, None) if primary && self.tool == Tool::Select => {
                self.selection = None;
                Gesture::Select { anchor: cell, pressed_at: point }
            }
            _ if !canvas.editable => return,
            (_, Some(ghost)) => {
                if primary {
                    let edits = ghost.placed_at(canvas.navigator.camera.to_cell(point), self.paste_mode);
                    canvas.edits.push((canvas.worker.new_step(), edits));
                }
                self.ghost.take_if(|_| !(primary && shift));
                return;
            }
            (_, None) => {
                let step = canvas.worker.new_step();
                canvas.edits.push((step, stroke::line(cell, cell, self.brush, primary, canvas.world)));
                Gesture::Stroke { step, alive: primary, last: cell }
            }
        };
        self.gesture = Some((button, gesture));
    }

    fn drag(&mut self, point: DVec2, canvas: &mut Canvas<'_>) {
        let cell = canvas.cell_at(point);
        match &mut self.gesture {
            Some((_, Gesture::Stroke { step, alive, last })) if *last != cell => {
                let from = std::mem::replace(last, cell);
                canvas.edits.push((*step, stroke::line(from, cell, self.brush, *alive, canvas.world)));
            }
            // A click without a drag only drops the selection.
            Some((_, Gesture::Select { anchor, pressed_at }))
                if self.selection.is_some() || point.distance(*pressed_at) > 2.0 =>
            {
                self.selection = spanned(*anchor, cell, canvas.world);
            }
            Some((_, Gesture::Pan { last })) if *last != point => {
                canvas.navigator.drag(point - std::mem::replace(last, point))
            }
            _ => {}
        }
    }
}

/// The cells from one corner to the other: at most once round a torus, and only those inside dead edges.
fn spanned(anchor: I64Vec2, corner: I64Vec2, world: World) -> Option<Rect> {
    let most = world.size.as_vector().as_i64vec2() - 1;
    let corner = match world.edges {
        Edges::Torus => corner.clamp(anchor - most, anchor + most),
        Edges::Dead => corner,
    };
    let (top_left, sides) = (anchor.min(corner), ((anchor - corner).abs() + 1).as_uvec2());
    let rect = Rect { col: top_left.x, row: top_left.y, size: Size { width: sides.x, height: sides.y } };
    if world.edges == Edges::Torus { Some(rect) } else { rect.intersection(world.size.rect()) }
}
