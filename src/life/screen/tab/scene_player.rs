//! Playing the *script* of a gallery scene, which gives the view's width and the speed for each moment. The camera
//! and the speed each follow the script until the user changes them.

use std::time::{Duration, Instant};

use glam::DVec2;

use super::document_client::DocumentClient;
use super::view::{Navigator, View};
use crate::life::document::{SceneRequest, Speed, Status};
use crate::life::gallery::{ASPECT, Scene};
use crate::life::render::WorldPoint;
use crate::life::screen::seeds::fresh_seed;
use crate::life::world::Rect;
use crate::shared::ui::context::Context;

/// How long the caption of a scene shows outside the tour.
pub const CAPTION_SECONDS: f64 = 12.0;
/// The most that one frame advances the script, so that the script does not jump after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// The time between frames on a software adapter, which draws with the cores that step the world.
const SOFTWARE_FRAME_INTERVAL: Duration = Duration::from_millis(33);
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
    /// The time of the last frame. It is `None` until the scene has begun.
    last_frame: Option<Instant>,
    seconds_open: f64,
    /// The position in the script, which stands still while the world is paused.
    seconds_played: f64,
    full_view: Option<FullView>,
    /// The speed that the script last set. It is `None` once the user has set another.
    scripted_speed: Option<Speed>,
    /// The speed to restore after the scene.
    speed_before: Speed,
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
            last_frame: None,
            seconds_open: 0.0,
            seconds_played: 0.0,
            full_view: None,
            scripted_speed: None,
            speed_before: document.speed(),
            showed_activity: false,
        }
    }

    pub fn scene(&self) -> &'static Scene {
        self.scene
    }

    pub fn seconds_open(&self) -> f64 {
        self.seconds_open
    }

    pub fn shows_caption(&self) -> bool {
        self.has_begun() && self.seconds_open < CAPTION_SECONDS
    }

    pub(super) fn has_begun(&self) -> bool {
        self.last_frame.is_some()
    }

    /// Returns whether the document's world is this scene's.
    pub(super) fn is_open(&self, status: &Status) -> bool {
        status.scene_step == Some(self.step)
    }

    /// Applies the scene's settings and runs its world, which has just opened.
    pub(super) fn begin(&mut self, document: &mut DocumentClient, view: &mut View) {
        self.last_frame = Some(Instant::now());
        self.scripted_speed = Some(document.speed());
        self.speed_before = document.speed();
        self.showed_activity = view.shows_activity();
        view.set_shows_activity(self.scene.activity);
        if self.scene.hashlife {
            document.pin_hashlife_for_scene();
        }
        view.navigator.set_scripted(true);
        self.set_speed(document);
        document.run_if_paused();
    }

    /// Undoes the scene's settings, except those that the user has changed since. Otherwise the next world
    /// could start at billions of generations a second.
    pub(super) fn restore_settings(self, document: &mut DocumentClient, view: &mut View) {
        if !self.has_begun() {
            return;
        }
        if self.scripted_speed.is_some() {
            document.set_speed(self.speed_before);
        }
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
        let status = document.status();
        let now = Instant::now();
        let previous_frame = self.last_frame.replace(now).unwrap_or(now);
        let elapsed = (now - previous_frame).min(LONGEST_FRAME).as_secs_f64();
        self.seconds_open += elapsed;
        if status.running {
            self.seconds_played += elapsed;
        } else if status.generation.is_zero() {
            // A world that is paused at its start plays the script from the beginning.
            self.seconds_played = 0.0;
            self.full_view = None;
        }

        let bounds = view.live_bounds(status);
        let navigator = &mut view.navigator;
        // Editing takes the camera from the script too, because nobody can draw in a view that moves.
        if is_editing || navigator.is_following() || navigator.is_tracking() {
            navigator.set_scripted(false);
        }
        if navigator.is_scripted() {
            self.move_camera(navigator, bounds, elapsed);
        }
        // After the script's end, the updates of a running world cause all the frames that are needed.
        let is_finished = self.seconds_played >= self.scene.script.duration();
        if (status.running && !is_finished) || self.shows_caption() {
            let interval = if cx.gpu.is_hardware() { Duration::ZERO } else { SOFTWARE_FRAME_INTERVAL };
            egui.request_repaint_after(interval);
        }
        self.set_speed(document);
    }

    /// Sets the speed that the script has at its current position, unless the user has set another.
    fn set_speed(&mut self, document: &mut DocumentClient) {
        if self.scripted_speed != Some(document.speed()) {
            self.scripted_speed = None;
            return;
        }
        let wanted = Speed::near(self.scene.script.rate(self.seconds_played)).min(document.top_speed());
        self.scripted_speed = Some(wanted);
        if wanted != document.speed() {
            document.set_speed(wanted);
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
