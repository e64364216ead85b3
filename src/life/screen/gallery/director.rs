//! Playing a scene's script. The camera and the speed each follow it until the user sets them.

use std::time::{Duration, Instant};

use egui::Ui;
use glam::DVec2;

use crate::life::document::{Command, Control, SceneOpening, Speed, Task};
use crate::life::engine::Algorithm;
use crate::life::gallery::{ASPECT, Scene};
use crate::life::render::WorldPoint;
use crate::life::screen::LifeScreen;
use crate::life::screen::navigator::Navigator;
use crate::life::world::Rect;
use crate::shared::ui::context::Context;

/// After a stall, the script goes on from where it was instead of jumping further than this.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// A software adapter draws with the cores that step the world.
const DEAR_FRAME_INTERVAL: Duration = Duration::from_millis(33);
/// The time in which the framing covers 63% of its way to the pattern's bounds, which come in jumps.
const FRAMING_SECONDS: f64 = 0.4;
/// Around a pattern on the plane, as a factor. It also makes up for the lag of the framing.
const MARGIN: f64 = 1.4;
/// A pattern of a few cells is not shown from nearer than this many cells across.
const NARROWEST_FRAMING: f64 = 100.0;

pub struct ScenePlayer {
    pub scene: &'static Scene,
    /// Of the task that opens the scene.
    step: u64,
    /// When the last frame was, once the scene is open.
    last_frame: Option<Instant>,
    /// For how long the scene has been open, and where its script is, which stops while the world does.
    pub seconds_open: f64,
    pub seconds_played: f64,
    framing: Option<FullView>,
    /// What the script last set, until the user sets another.
    speed: Option<Speed>,
    /// To return to afterwards.
    users_speed: Speed,
    users_activity_view: bool,
    /// Whether HashLife was pinned for this scene alone.
    has_pinned: bool,
}

/// The view that shows all there is.
#[derive(Clone, Copy)]
struct FullView {
    /// From the middle of the world, in cells.
    centre: DVec2,
    width: f64,
}

impl ScenePlayer {
    pub fn has_begun(&self) -> bool {
        self.last_frame.is_some()
    }

    /// Whether the view has come to rest. The bounds of a running pattern bring frames of their own.
    fn is_finished(&self) -> bool {
        self.seconds_played >= self.scene.script.duration()
    }

    fn move_camera(&mut self, navigator: &mut Navigator, bounds: Option<Rect>, elapsed: f64) {
        let (topology, view) = (navigator.topology(), navigator.camera.viewport.size);
        let middle = WorldPoint::corner_of(topology.extent().middle_cell());
        // The script's widths are for a view of this shape, which covers the real one.
        let view_width = view.x.max(view.y * ASPECT);
        let wanted = match (topology.size(), bounds) {
            (Some(size), _) => FullView { centre: DVec2::ZERO, width: size.width as f64 },
            (None, Some(live)) => {
                let width =
                    (navigator.camera.grid.extent(live.size) / view).max_element() * view_width * MARGIN;
                FullView { centre: live.middle().minus(middle), width: width.max(NARROWEST_FRAMING) }
            }
            (None, None) => return,
        };
        let (whole, share) = (self.framing.get_or_insert(wanted), 1.0 - (-elapsed / FRAMING_SECONDS).exp());
        whole.centre = whole.centre.lerp(wanted.centre, share);
        whole.width *= (wanted.width / whole.width).powf(share);
        let width = self.scene.script.width(self.seconds_played, whole.width).min(whole.width);
        // A close view is of the middle of the world.
        let centre = whole.centre * (width / whole.width).powi(2);
        navigator.set_by_script(middle.moved(centre), view_width / width);
    }
}

impl LifeScreen {
    /// With `replaces_scene`, undo skips the scene that is open now.
    pub(in crate::life::screen) fn open_scene(
        &mut self,
        scene: &'static Scene,
        replaces_scene: bool,
        cx: &Context,
    ) {
        self.dismiss_director();
        let (step, seed) = (self.worker.new_step(), jiff::Timestamp::now().as_nanosecond() as u64);
        let task = Task::Scene(SceneOpening { scene, seed, language: cx.language, replaces_scene });
        self.worker.command(Command::Task { step, task }, None);
        self.director = Some(ScenePlayer {
            scene,
            step,
            last_frame: None,
            seconds_open: 0.0,
            seconds_played: 0.0,
            framing: None,
            speed: None,
            users_speed: self.speed,
            users_activity_view: self.world_view.shows_activity,
            has_pinned: false,
        });
    }

    /// Takes back what the scene has set, or the next world would start at billions of generations a second.
    fn dismiss_director(&mut self) {
        let Some(director) = self.director.take().filter(ScenePlayer::has_begun) else { return };
        if director.speed.is_some() {
            self.set_speed(director.users_speed);
        }
        if self.world_view.shows_activity == director.scene.activity {
            self.world_view.shows_activity = director.users_activity_view;
        }
        if director.has_pinned && self.status.pinned != Some(Algorithm::Tiles) {
            self.worker.control(Control::Pin(None));
        }
    }

    pub(in crate::life::screen) fn direct_scene(&mut self, ui: &Ui, cx: &Context) {
        let bounds = self.live_bounds();
        let Some(director) = &mut self.director else { return };
        if self.status.scene_step != Some(director.step) {
            if director.has_begun() {
                self.dismiss_director();
            }
            return;
        }
        if !director.has_begun() {
            self.begin_scene();
            return self.direct_scene(ui, cx);
        }
        let now = Instant::now();
        let elapsed =
            (now - director.last_frame.replace(now).unwrap_or(now)).min(LONGEST_FRAME).as_secs_f64();
        director.seconds_open += elapsed;
        if self.status.running {
            director.seconds_played += elapsed;
        } else if self.status.generation.is_zero() {
            (director.seconds_played, director.framing) = (0.0, None);
        }

        // Nobody can draw in a view that moves.
        let is_editing = self.editor.is_in_gesture() || self.editor.paste.is_some();
        self.navigator.is_scripted &= !is_editing && !self.navigator.follows && !self.navigator.tracks;
        if self.navigator.is_scripted {
            director.move_camera(&mut self.navigator, bounds, elapsed);
        }
        if (self.status.running && !director.is_finished()) || director.shows_caption() {
            let interval = if cx.gpu.is_hardware() { Duration::ZERO } else { DEAR_FRAME_INTERVAL };
            ui.ctx().request_repaint_after(interval);
        }

        let wanted = Speed::near(director.scene.script.rate(director.seconds_played));
        self.set_scripted_speed(wanted);
    }

    /// The scene's world has just opened, and is paused.
    fn begin_scene(&mut self) {
        let Some(director) = &mut self.director else { return };
        let scene = director.scene;
        director.last_frame = Some(Instant::now());
        (director.speed, director.users_speed) = (Some(self.speed), self.speed);
        director.users_activity_view = std::mem::replace(&mut self.world_view.shows_activity, scene.activity);
        director.has_pinned = scene.hashlife && self.status.pinned.is_none();
        if director.has_pinned {
            self.worker.control(Control::Pin(Some(Algorithm::HashLife)));
        }
        self.editor.drop_held();
        (self.navigator.is_scripted, self.panels.hint_until) = (true, None);
        self.set_scripted_speed(Speed::near(scene.script.rate(0.0)));
        if !self.status.running {
            self.worker.command(Command::ToggleRun, None);
        }
    }

    fn set_scripted_speed(&mut self, wanted: Speed) {
        let wanted = wanted.min(self.top_speed());
        let Some(ScenePlayer { speed, .. }) = &mut self.director else { return };
        *speed = speed.filter(|set| *set == self.speed).map(|_| wanted);
        if speed.is_some() && wanted != self.speed {
            self.set_speed(wanted);
        }
    }
}
