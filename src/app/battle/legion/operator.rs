//! Who holds the camera: the director, until the user takes it with a key, the wheel or a drag.

use egui::{CursorIcon, Event, MouseWheelUnit, Rect, Sense};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

use super::controls::CameraOrder;
use super::theatre::Frame;
use crate::app::battle::overlay::Overlay;
use crate::scene::legion::{Camera, Director, Shot, Sights};

/// The zoom of a key or a notch of the wheel, and the points of a touchpad that equal it.
const ZOOM_STEP: f32 = 1.3;
const POINTS_A_STEP: f32 = 50.0;
/// The stage units that a key pans.
const PAN_STEP: f32 = 120.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Hand {
    #[default]
    Director,
    /// Keeps the armies in view.
    Armies,
    User,
}

#[derive(Default)]
pub struct Operator {
    hand: Hand,
    director: Director,
    /// `None` until a frame shows the whole armies.
    camera: Option<Camera>,
    stage: Vec2,
    field: Vec2,
}

impl Operator {
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub fn obey(&mut self, order: CameraOrder) {
        let (stage, middle) = (self.stage, self.stage * vec2(0.5, 0.57));
        match order {
            CameraOrder::Follow => (self.hand, self.director) = (Hand::Director, Director::closing_in()),
            CameraOrder::Armies => (self.hand, self.director) = (Hand::Armies, Director::default()),
            CameraOrder::Zoom(steps) => self.zoom(ZOOM_STEP.powi(steps.into()), middle),
            CameraOrder::Pan(right, down) => {
                let step = vec2(right.into(), down.into()) * PAN_STEP;
                self.take(|camera| camera.dragged(middle + step, middle, stage));
            }
        }
    }

    /// Before and after the `fighting`, there are only the armies to see.
    pub fn advance(&mut self, seconds: f32, fighting: bool, sights: Option<&Sights>) {
        let (Some(camera), Some(sights)) = (&mut self.camera, sights) else { return };
        let shot = match self.hand {
            Hand::User => return,
            Hand::Director if fighting => self.director.next_shot(seconds),
            Hand::Director | Hand::Armies => Shot::Armies,
        };
        *camera = self.director.glide(*camera, shot.camera(sights, self.stage), seconds);
    }

    /// Takes the pointer's orders.
    pub fn handle(&mut self, overlay: &Overlay, frame: &Frame, paused: bool) {
        (self.stage, self.field) = (overlay.picture.size, frame.field);
        self.camera.get_or_insert(frame.camera);
        if paused && self.hand == Hand::Armies {
            // No time passes for a glide.
            self.camera = Some(Shot::Armies.camera(&frame.sights, self.stage));
        }
        if !overlay.attended {
            return;
        }
        let (ui, stage) = (overlay.ui, self.stage);
        let area =
            Rect::from_min_max(overlay.in_window(Vec2::ZERO), overlay.in_window(stage - Vec2::Y * 90.0));
        let response = ui.interact(area, egui::Id::unique("legion-field"), Sense::DRAG);
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.drag_delta() != egui::Vec2::ZERO)
        {
            let [from, to] = [pointer - response.drag_delta(), pointer].map(|point| overlay.on_stage(point));
            self.take(|camera| camera.dragged(from, to, stage));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let factor: f32 = ui.input(|input| input.events.iter().map(zoom_of).product());
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            self.zoom(factor, overlay.on_stage(pointer));
        }
    }

    fn zoom(&mut self, factor: f32, about: Vec2) {
        let (stage, widest) = (self.stage, Camera::fitting(Vec2::ZERO, self.field, self.stage).zoom);
        self.take(|camera| camera.zoomed(factor, widest, about, stage));
    }

    /// The user moves the camera, but not off the field.
    fn take(&mut self, change: impl FnOnce(Camera) -> Camera) {
        self.hand = Hand::User;
        self.camera = self
            .camera
            .map(change)
            .map(|moved| Camera { centre: moved.centre.clamp(Vec2::ZERO, self.field), ..moved });
    }

    pub fn report(&self) -> Value {
        json!({
            "hand": format!("{:?}", self.hand),
            "zoom": self.camera.map(|camera| camera.zoom),
            "centre": self.camera.map(|camera| camera.centre.to_array()),
        })
    }
}

fn zoom_of(event: &Event) -> f32 {
    match *event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
            ZOOM_STEP.powf(delta.y / POINTS_A_STEP)
        }
        Event::MouseWheel { delta, .. } => ZOOM_STEP.powf(delta.y),
        Event::Zoom(factor) => factor,
        _ => 1.0,
    }
}
