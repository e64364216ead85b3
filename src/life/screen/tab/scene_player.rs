//! Playing the *script* of a gallery scene, which gives the view's width and the speed for each moment. The camera
//! and the speed each follow the script until the user changes them.

use glam::DVec2;

use super::director::{CAPTION_SECONDS, Director, request_frame};
use super::document_client::DocumentClient;
use super::view::{Navigator, View};
use crate::life::document::{SceneRequest, Status};
use crate::life::gallery::{ASPECT, Scene};
use crate::life::render::WorldPoint;
use crate::life::screen::seeds::fresh_seed;
use crate::life::world::Rect;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;

/// The time in which the [`FullView`] covers 63% of the distance to the pattern's bounds, which change in jumps.
const SMOOTHING_SECONDS: f64 = 0.4;
/// On the plane, the [`FullView`] is this many times as wide as the pattern. The margin also makes up for the
/// lag of the smoothing.
const MARGIN: f64 = 1.4;
/// The least width of the [`FullView`] on the plane, in cells.
const NARROWEST_FULL_VIEW: f64 = 100.0;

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
    full_view: Option<FullView>,
    /// Whether the activity view, which highlights changing cells, was on before the scene.
    showed_activity: bool,
}

/// The view that shows the whole world, or on the plane the whole pattern.
#[derive(Clone, Copy)]
struct FullView {
    /// The offset from the middle of the world, in cells.
    centre: DVec2,
    /// The width in cells.
    width: f64,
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
            full_view: None,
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
            self.full_view = None;
        }
        director.set_rate(self.scene.script.rate(self.seconds_played), document);

        let status = document.status();
        if view.navigator.is_scripted() {
            let bounds = view.live_bounds(status);
            self.move_camera(&mut view.navigator, bounds, elapsed);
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

    fn move_camera(&mut self, navigator: &mut Navigator, bounds: Option<Rect>, elapsed: f64) {
        let topology = navigator.topology();
        let viewport = navigator.camera().viewport.size;
        let middle = WorldPoint::corner_of(topology.extent().middle_cell());
        // The script's widths are for a viewport of the shape `ASPECT` that just covers the real one.
        let viewport_width = viewport.x.max(viewport.y * ASPECT);
        let wanted = match (topology.size(), bounds) {
            (Some(size), _) => FullView { centre: DVec2::ZERO, width: size.width as f64 },
            (None, Some(live)) => {
                let cells_per_point = (navigator.camera().grid.extent(live.size) / viewport).max_element();
                let width = cells_per_point * viewport_width * MARGIN;
                FullView { centre: live.middle().minus(middle), width: width.max(NARROWEST_FULL_VIEW) }
            }
            (None, None) => return,
        };
        let full = self.full_view.get_or_insert(wanted);
        let smoothing = 1.0 - (-elapsed / SMOOTHING_SECONDS).exp();
        full.centre = full.centre.lerp(wanted.centre, smoothing);
        full.width *= (wanted.width / full.width).powf(smoothing);
        let width = self.scene.script.width(self.seconds_played, full.width).min(full.width);
        // The closer the view is, the nearer its centre lies to the middle of the world.
        let centre = full.centre * (width / full.width).powi(2);
        navigator.set_by_script(middle.moved(centre), viewport_width / width);
    }
}
