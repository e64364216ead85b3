//! Controls the camera of a legion battle. The [`Director`] moves it automatically until the user takes over
//! with a key, the wheel or a drag.
//!
//! The stage is the drawing area, measured in [stage units](crate::battle::scene::Picture). The field is the
//! battlefield, which has units of its own.

use egui::{CursorIcon, Event, Rect};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

use super::battle_thread::BattleFrame;
use crate::battle::scene::legion::{CONTROLS_HEIGHT, Camera, Director, PointsOfInterest, Shot};
use crate::battle::screen::actions::CameraAction;
use crate::battle::screen::overlay::Overlay;
use crate::shared::ui::scrolling::{self, Motion};

/// The zoom factor of one key press or one notch of the wheel.
const ZOOM_STEP: f32 = 1.3;
/// The distance that one key press pans, in stage units.
const PAN_STEP: f32 = 120.0;

/// What moves the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Controller {
    /// Cycles between wide and close shots of the fighting.
    #[default]
    Director,
    /// Keeps the armies in view.
    Armies,
    User,
}

#[derive(Default)]
pub struct CameraControl {
    controller: Controller,
    director: Director,
    /// `None` until the first frame has arrived.
    camera: Option<Camera>,
    /// The size of the stage.
    stage: Vec2,
    /// The size of the field.
    field: Vec2,
    /// The pointer's last position on the stage during a drag.
    drag_position: Option<Vec2>,
}

impl CameraControl {
    /// Returns whether the director is zoomed in on one fight, so that the next frame must keep the same focus.
    pub fn is_following(&self) -> bool {
        self.controller == Controller::Director && !self.director.is_wide()
    }

    /// Jumps to the fighting, which has moved during a long seek, or to the whole armies if the camera is set to
    /// show those. This takes the camera back from the user.
    pub fn jump_to_fighting(&mut self, points_of_interest: &PointsOfInterest) {
        let (shot, action) = match self.controller {
            Controller::Armies => (Shot::Armies, CameraAction::Armies),
            Controller::Director | Controller::User => (Shot::Front, CameraAction::Follow),
        };
        self.apply(action);
        self.camera = Some(shot.camera(points_of_interest, self.stage));
    }

    pub fn apply(&mut self, action: CameraAction) {
        let stage = self.stage;
        // Keys zoom about a point a little below the stage's centre, since the sky takes up the top.
        let middle = self.stage * vec2(0.5, 0.57);
        match action {
            CameraAction::Follow => {
                self.controller = Controller::Director;
                self.director = Director::closing_in();
            }
            CameraAction::Armies => {
                self.controller = Controller::Armies;
                self.director = Director::default();
            }
            CameraAction::Zoom(steps) => self.zoom(ZOOM_STEP.powi(steps.into()), middle),
            CameraAction::Pan(right, down) => {
                let step = vec2(right.into(), down.into()) * PAN_STEP;
                self.move_by_user(|camera| camera.dragged(middle + step, middle, stage));
            }
        }
    }

    /// Moves the automatic camera. While `fighting` is false, it shows the whole armies.
    pub fn advance(&mut self, seconds: f32, fighting: bool, points_of_interest: Option<&PointsOfInterest>) {
        let (Some(camera), Some(points_of_interest)) = (&mut self.camera, points_of_interest) else { return };
        let shot = match self.controller {
            Controller::User => return,
            Controller::Director if fighting => self.director.next_shot(seconds),
            Controller::Director | Controller::Armies => Shot::Armies,
        };
        *camera = self.director.glide(*camera, shot.camera(points_of_interest, self.stage), seconds);
    }

    /// Handles the pointer, and returns the camera for this frame.
    pub fn update(&mut self, overlay: &Overlay, frame: &BattleFrame, paused: bool) -> Camera {
        self.stage = overlay.picture.size;
        self.field = frame.still_frame.field;
        let wide_camera = Shot::Armies.camera(&frame.points_of_interest, self.stage);
        self.camera.get_or_insert(wide_camera);
        if paused && self.controller == Controller::Armies {
            // No time passes while paused, so the camera jumps instead of gliding.
            self.camera = Some(wide_camera);
        }
        if overlay.is_interactive {
            self.follow_pointer(overlay);
        }
        self.camera.unwrap_or(wide_camera)
    }

    /// Handles the pointer's events one by one. A slow frame may contain a whole drag, which egui's own drag
    /// detection would miss.
    fn follow_pointer(&mut self, overlay: &Overlay) {
        let ui = overlay.ui;
        let stage = self.stage;
        let area = Rect::from_min_max(
            overlay.to_window(Vec2::ZERO),
            overlay.to_window(stage - Vec2::Y * CONTROLS_HEIGHT),
        );
        // A point does not count as on the field if a dialog covers it.
        let on_field = |point| {
            area.contains(point) && ui.ctx().layer_id_at(point).is_none_or(|top| top == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            match (event, self.drag_position) {
                (Event::PointerButton { pos, pressed, .. }, _) => {
                    self.drag_position = (pressed && on_field(pos)).then(|| overlay.to_stage(pos));
                }
                (Event::PointerMoved(point), Some(from)) => {
                    let to = *self.drag_position.insert(overlay.to_stage(point));
                    self.move_by_user(|camera| camera.dragged(from, to, stage));
                }
                (Event::WindowFocused(false), _) => self.drag_position = None,
                (event, _) => {
                    let pointer = ui.ctx().pointer_hover_pos().filter(|&point| on_field(point));
                    let motion = scrolling::motion(ui.ctx(), &event);
                    let (Some(pointer), Some(motion)) = (pointer, motion) else {
                        continue;
                    };
                    let at = overlay.to_stage(pointer);
                    match motion {
                        Motion::Pan(by) => self
                            .move_by_user(|camera| camera.dragged(at, overlay.to_stage(pointer + by), stage)),
                        Motion::Zoom(notches) => self.zoom(ZOOM_STEP.powf(notches), at),
                        Motion::Pinch(factor) => self.zoom(factor, at),
                    }
                }
            }
        }
        if self.drag_position.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
    }

    fn zoom(&mut self, factor: f32, about: Vec2) {
        let stage = self.stage;
        let widest = Camera::fitting(Vec2::ZERO, self.field, self.stage).zoom;
        self.move_by_user(|camera| camera.zoomed(factor, widest, about, stage));
    }

    /// Gives control to the user and applies their `change`, keeping the camera's centre on the field.
    fn move_by_user(&mut self, change: impl FnOnce(Camera) -> Camera) {
        self.controller = Controller::User;
        self.camera = self
            .camera
            .map(change)
            .map(|moved| Camera { centre: moved.centre.clamp(Vec2::ZERO, self.field), ..moved });
    }

    /// Describes the camera for tests that drive the window.
    pub fn report(&self) -> Value {
        json!({
            "hand": format!("{:?}", self.controller),
            "zoom": self.camera.map(|camera| camera.zoom),
            "centre": self.camera.map(|camera| camera.centre.to_array()),
        })
    }
}
