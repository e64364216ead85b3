//! Playing the *script* of a gallery scene, which gives the view's width and the speed for each moment. The camera
//! and the speed each follow the script until the user changes them.

use super::director::{Director, request_frame};
use super::document_client::DocumentClient;
use super::view::View;
use crate::life::document::{SceneRequest, Status};
use crate::life::gallery::Scene;
use crate::life::render::SceneCamera;
use crate::life::render::captions::CAPTION_SECONDS;
use crate::life::screen::seeds::fresh_seed;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;

pub struct ScenePlayer {
    scene: &'static Scene,
    /// The undo step of the task that opens the scene, by which [`Status::scene_step`] identifies the scene.
    step: u64,
    /// This is `None` until the scene has begun.
    director: Option<Director>,
    seconds_open: f64,
    /// The position in the script, which stands still while the world is paused.
    seconds_played: f64,
    /// The index of the caption that was shown last, and the value of `seconds_open` when it appeared.
    caption: (usize, f64),
    camera: SceneCamera,
    /// Whether the activity view, which highlights changing cells, was on before the scene.
    showed_activity: bool,
}

impl ScenePlayer {
    /// Asks the document to open `scene`.
    pub(super) fn open(
        scene: &'static Scene,
        replaces_scene: bool,
        document: &mut DocumentClient,
        cx: &Context,
    ) -> Self {
        let opening = SceneRequest { scene, seed: fresh_seed(), language: cx.language, replaces_scene };
        Self {
            scene,
            step: document.open_scene(opening),
            director: None,
            seconds_open: 0.0,
            seconds_played: 0.0,
            caption: (0, 0.0),
            camera: SceneCamera::default(),
            showed_activity: false,
        }
    }

    pub fn scene(&self) -> &'static Scene {
        self.scene
    }

    pub fn seconds_open(&self) -> f64 {
        self.seconds_open
    }

    pub fn caption(&self) -> Message {
        let (index, _) = self.caption;
        self.scene.captions().nth(index).unwrap_or_else(|| self.scene.what_to_look_for())
    }

    /// Returns how long ago the caption appeared.
    pub fn seconds_of_caption(&self) -> f64 {
        let (_, appeared) = self.caption;
        self.seconds_open - appeared
    }

    pub fn shows_caption(&self) -> bool {
        self.has_begun() && self.seconds_of_caption() < CAPTION_SECONDS
    }

    pub(super) fn has_begun(&self) -> bool {
        self.director.is_some()
    }

    /// Returns whether the document's world is this scene's.
    pub(super) fn is_open(&self, status: &Status) -> bool {
        status.scene_step == Some(self.step)
    }

    /// Applies the scene's settings and runs its world, which has just opened.
    pub(super) fn begin(&mut self, document: &mut DocumentClient, view: &mut View) {
        self.showed_activity = view.shows_activity();
        view.set_shows_activity(self.scene.activity);
        if self.scene.hashlife {
            document.pin_hashlife_for_scene();
        }
        let director = self.director.insert(Director::begin(document, &mut view.navigator));
        director.set_rate(self.scene.script.rate(0.0), document);
        document.run_if_paused();
    }

    /// Undoes the scene's settings, except those that the user has changed since.
    pub(super) fn restore_settings(self, document: &mut DocumentClient, view: &mut View) {
        let Some(director) = self.director else { return };
        director.end(document);
        if view.shows_activity() == self.scene.activity {
            view.set_shows_activity(self.showed_activity);
        }
        document.lift_scene_pin();
    }

    /// Advances the script by the time since the last frame.
    pub(super) fn advance(
        &mut self,
        egui: &egui::Context,
        is_editing: bool,
        document: &mut DocumentClient,
        view: &mut View,
        cx: &Context,
    ) {
        let Some(director) = &mut self.director else { return };
        let elapsed = director.begin_frame(is_editing, &mut view.navigator);
        let status = document.status();
        self.seconds_open += elapsed;
        if status.running {
            self.seconds_played += elapsed;
        } else if status.generation.is_zero() {
            // A world that is paused at its start plays the script from the beginning.
            self.seconds_played = 0.0;
            self.camera = SceneCamera::default();
        }
        director.set_rate(self.scene.script.rate(self.seconds_played), document);

        let status = document.status();
        if view.navigator.is_directed() {
            let bounds = view.live_bounds(status);
            let navigator = &mut view.navigator;
            let moved = self.camera.advance(
                self.scene,
                self.seconds_played,
                elapsed,
                navigator.topology(),
                navigator.camera(),
                bounds,
            );
            if let Some(camera) = moved {
                navigator.set_by_script(camera.centre, camera.zoom);
            }
            // A caption describes what the script's camera shows.
            let due = self.scene.caption_at(self.seconds_played);
            if due != self.caption.0 {
                self.caption = (due, self.seconds_open);
            }
        }
        // After the script's end, the updates of a running world cause all the frames that are needed.
        let is_finished = self.seconds_played >= self.scene.script.duration();
        if (status.running && !is_finished) || self.shows_caption() {
            request_frame(egui, cx);
        }
    }
}
