//! The camera of each frame of a film.

use glam::DVec2;

use super::cycle::{self, Cycle};
use super::follower::{Follower, live_bounds};
use super::framing::{Framing, aligned_to_pixels};
use super::plan::{CameraMove, Run, Subject};
use crate::life::engine::{Engine, Fault, Recurrence};
use crate::life::gallery::Scene;
use crate::life::render::{Camera, SceneCamera, WorldPoint};
use crate::life::world::{CellGrid, Count, Rect, Size, Topology};
use crate::shared::easing::{geometric_mix, smoothstep};

/// A world that has no side longer than this, in cells, is shown whole.
const LONGEST_SIDE_SHOWN_WHOLE: i64 = 256;
/// A zoom on a whole pattern has its near end at this width and height, in cells.
const CLOSE_UP: DVec2 = DVec2::new(48.0, 27.0);
/// The far end of a zoom is at least this many times as wide as the near end.
const LEAST_ZOOM: f64 = 3.0;

/// When a frame is shown.
#[derive(Clone, Copy)]
pub struct Moment {
    /// How much of the film has passed, from 0 to 1.
    pub fraction: f64,
    pub seconds: f64,
    pub seconds_per_frame: f64,
}

/// A framing that travels at the pace of a ship, or stands still.
pub struct Track {
    framing: Framing,
    pace: Recurrence,
    /// The generation in which the subject is at `framing`.
    since: Count,
}

impl Track {
    fn still(framing: Framing) -> Self {
        Self { framing, pace: Recurrence { period: 1, shift: [0, 0] }, since: Count::ZERO }
    }

    pub fn of_cycle(cycle: &Cycle, topology: Topology, grid: CellGrid) -> Self {
        let framing =
            if cycle.area == topology.extent() { Framing::of } else { Framing::around }(cycle.area, grid);
        Self { framing, pace: cycle.pace, since: cycle.since.clone() }
    }

    fn framing_in(&self, engine: &Engine) -> Framing {
        let elapsed = engine.generation().saturating_sub(&self.since);
        let [cols, rows] = self.pace.shift_in_whole_periods(&elapsed);
        let phase = (&elapsed % self.pace.period) as f64 / self.pace.period as f64;
        let centre = WorldPoint { cell: self.framing.centre.cell.moved(cols, rows), ..self.framing.centre };
        let centre = centre.moved(glam::I64Vec2::from(self.pace.shift).as_dvec2() * phase);
        // A ship ends at an edge that is not joined, and the camera stops there.
        let topology = engine.world().topology;
        let [first, last] = topology.extent().corners();
        let may_stop = !topology.has_seams() && self.pace.shift != [0, 0];
        Framing { centre: if may_stop { centre.clamped(first, last) } else { centre }, ..self.framing }
    }
}

pub enum CameraPath {
    Track(Track),
    Follow(Follower),
    Zoom { near: Track, far: Follower, goes_out: bool },
    Scene(&'static Scene, SceneCamera),
}

impl CameraPath {
    pub fn of_run(run: &Run, engine: &mut Engine, grid: CellGrid) -> Result<Self, Fault> {
        let topology = engine.world().topology;
        let live = live_bounds(engine)?;
        let whole = live.unwrap_or(topology.extent().middle_cell().rect());
        let is_zoom = matches!(run.camera, CameraMove::ZoomOut | CameraMove::ZoomIn);
        let framing = match &run.subject {
            Subject::Pattern if is_zoom => Framing { centre: whole.middle(), extent: CLOSE_UP },
            Subject::Pattern => Framing::of(area_for_run(topology, live, &run.generations), grid),
            Subject::View(camera) => Framing::of_view(*camera),
            Subject::Area(rect) => Framing::of(*rect, grid),
            Subject::Object(object) => Framing::around(object.rect_at(engine.generation()), grid),
        };
        let fills_world = topology.size().is_some_and(|size| whole.size.area() * 2 > size.area());
        let track = match (run.camera, &run.subject) {
            (CameraMove::Stay, _) => Some(Track::still(framing)),
            (CameraMove::Follow, Subject::Pattern) if fills_world => {
                Some(Track::still(Framing::of(topology.extent(), grid)))
            }
            (_, subject) => cycle::of_subject(subject, engine)?.map(|cycle| match subject {
                Subject::View(_) => Track { framing, ..Track::of_cycle(&cycle, topology, grid) },
                _ => Track::of_cycle(&cycle, topology, grid),
            }),
        };
        Ok(match track {
            _ if is_zoom => Self::Zoom {
                near: track.unwrap_or(Track::still(framing)),
                far: Follower::new(whole),
                goes_out: run.camera == CameraMove::ZoomOut,
            },
            Some(track) => Self::Track(track),
            None => Self::Follow(Follower::new(whole)),
        })
    }

    /// Returns the size in pixels of a GIF that suits this path.
    pub fn fitting_size(&self) -> [u32; 2] {
        match self {
            Self::Track(track) => track.framing.fitting_size(),
            Self::Follow(_) | Self::Zoom { .. } => [640, 480],
            Self::Scene(..) => [640, 360],
        }
    }

    /// Whether the camera stays where it is.
    pub fn is_still(&self) -> bool {
        matches!(self, Self::Track(track) if track.pace.shift == [0, 0])
    }

    /// Returns the camera for the engine's generation, in a frame of `size` pixels. Call it once for each frame.
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        moment: Moment,
        size: [u32; 2],
        grid: CellGrid,
    ) -> Result<Camera, Fault> {
        let topology = engine.world().topology;
        Ok(match self {
            Self::Track(track) => aligned_to_pixels(track.framing_in(engine).camera(size, grid)),
            Self::Follow(follower) => {
                follower.advance(live_bounds(engine)?, topology, grid).camera(size, grid)
            }
            Self::Zoom { near, far, goes_out } => {
                let far = far.advance(live_bounds(engine)?, topology, grid).camera(size, grid);
                let near = near.framing_in(engine).camera(size, grid);
                let way = smoothstep(if *goes_out { moment.fraction } else { 1.0 - moment.fraction });
                between(near, far, way)
            }
            Self::Scene(scene, camera) => {
                let unmoved =
                    Framing { centre: topology.extent().middle(), extent: CLOSE_UP }.camera(size, grid);
                let live = live_bounds(engine)?;
                camera
                    .advance(scene, moment.seconds, moment.seconds_per_frame, topology, unmoved, live)
                    .unwrap_or(unmoved)
            }
        })
    }
}

/// Returns the camera at a share of the `way` from `near` to `far`. The centre moves in step with the width of the
/// view, which keeps the near end's subject in the frame.
fn between(near: Camera, far: Camera, way: f64) -> Camera {
    let widening = (near.zoom / far.zoom).max(LEAST_ZOOM);
    let widened = geometric_mix(1.0, widening, way);
    let centre = near.centre.moved(far.centre.minus(near.centre) * (widened - 1.0) / (widening - 1.0));
    Camera { centre, zoom: near.zoom / widened, ..near }
}

pub fn is_shown_whole(topology: Topology) -> bool {
    topology.size().is_some_and(|size| size.width.max(size.height) <= LONGEST_SIDE_SHOWN_WHOLE)
}

/// Returns the area for a camera that stays: all of a small world, or else the cells in `live` and room to grow into.
pub fn area_for_run(topology: Topology, live: Option<Rect>, generations: &Count) -> Rect {
    let world = topology.extent();
    if is_shown_whole(topology) {
        return world;
    }
    // The room is what a glider would need, which moves one cell in four generations, plus 4 cells, up to 128.
    let grown =
        live.unwrap_or(Size::ONE_CELL.rect()).grown((generations.saturating_u64() / 4 + 4).min(128) as i64);
    let shorter = |part @ (_, part_length): (i64, i64), whole @ (_, whole_length): (i64, i64)| {
        if part_length < whole_length { part } else { whole }
    };
    let (col, width) = shorter((grown.col, grown.size.width), (world.col, world.size.width));
    let (row, height) = shorter((grown.row, grown.size.height), (world.row, world.size.height));
    Rect { col, row, size: Size { width, height } }
}
