//! A *flight* is a long move of the camera: it zooms out until both ends are near, pans, and zooms in again.
//!
//! The path is that of van Wijk and Nuij, "Smooth and efficient zooming and panning" (2003), on which the
//! picture seems to move at a constant speed. Widths and distances are in cells.

use crate::life::render::{Camera, WorldPoint};

/// The paper's ρ². The larger it is, the farther the camera zooms out.
const RHO_SQUARED: f64 = 2.0;
const SECONDS_PER_PHASE: f64 = 0.22;
const SHORTEST_SECONDS: f64 = 0.4;
const LONGEST_SECONDS: f64 = 2.5;

pub struct Flight {
    from: Camera,
    to: Camera,
    distance: f64,
    /// The phase at the start and at the end. The phase is the path's parameter: it rises steadily, and is 0
    /// where the view is widest.
    phases: [f64; 2],
    /// The share of the flight's time that has passed, from 0 to 1.
    time_share: f64,
}

impl Flight {
    pub fn new(from: Camera, to: Camera) -> Self {
        let [first, last] = [from, to].map(width);
        // A zoom without a pan is flown as one with a very short pan, since the formulas divide by the
        // distance.
        let distance = to.centre.minus(from.centre).length().max(first.min(last) * 1e-3);
        let growth = last * last - first * first;
        let way = RHO_SQUARED * distance;
        let phases = [(growth + way * way) / first, (growth - way * way) / last];
        Self { from, to, distance, phases: phases.map(|term| -(term / (2.0 * way)).asinh()), time_share: 0.0 }
    }

    /// Returns the camera's centre and zoom after `seconds` more, or `None` once it has arrived.
    pub fn advance(&mut self, seconds: f64) -> Option<(WorldPoint, f64)> {
        let Self { from, to, distance, phases: [start, end], .. } = *self;
        self.time_share +=
            seconds / ((end - start) * SECONDS_PER_PHASE).clamp(SHORTEST_SECONDS, LONGEST_SECONDS);
        let time = self.time_share;
        // A flight whose duration cannot be computed ends at once.
        if time >= 1.0 || time.is_nan() {
            return None;
        }
        let phase = start + (end - start) * time * time * (3.0 - 2.0 * time);
        let share =
            |camera, phases: f64| width(camera) * phases.sinh() / (RHO_SQUARED * phase.cosh() * distance);
        let done = share(from, phase - start);
        let left = share(to, end - phase);
        // The centre is measured from the nearer end, because a rounding error of the whole way would be
        // visible there.
        let way = to.centre.minus(from.centre);
        let centre = if done < left { from.centre.moved(way * done) } else { to.centre.moved(-way * left) };
        Some((centre, from.zoom * phase.cosh() / start.cosh()))
    }
}

fn width(camera: Camera) -> f64 {
    camera.viewport.size.min_element() / camera.zoom
}

#[test]
fn a_flight_of_any_length_is_smooth_and_ends_at_its_goal() {
    use glam::DVec2;

    use crate::life::render::Viewport;
    use crate::life::world::CellGrid;
    use crate::life::world::CellPos;

    let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::new(900.0, 600.0) };
    let camera = |col, zoom| Camera {
        viewport,
        centre: WorldPoint::corner_of(CellPos { col, row: -col }),
        zoom,
        grid: CellGrid::Squares,
    };
    for (col, zoom) in [(0, 14.0), (0, 0.01), (30, 14.0), (30_000, 0.01), (30_000, 96.0), (1 << 60, 14.0)] {
        let mut last = camera(col, zoom);
        let goal = camera(0, 14.0);
        let mut flight = Flight::new(last, goal);
        let steps = std::iter::from_fn(|| flight.advance(0.001)).map(|(centre, zoom)| Camera {
            centre,
            zoom,
            ..goal
        });
        for next in steps.chain([goal]) {
            let jump = last.to_screen(next.centre).distance(viewport.centre());
            assert!(jump < 30.0 && (next.zoom / last.zoom).ln().abs() < 0.06, "{col} {last:?} {next:?}");
            last = next;
        }
    }
}
