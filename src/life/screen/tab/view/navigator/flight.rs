//! A *flight* is a long move of the camera: it zooms out until both ends are near, pans, and zooms in again.
//!
//! The path is that of van Wijk and Nuij, "Smooth and efficient zooming and panning" (2003), on which the
//! picture seems to move at a constant speed. Widths and distances are in cells.
//!
//! The path's parameter `r` rises from `r0` at the start to `r1` at the end, as in the paper. The view is widest
//! where `r` is 0.

use crate::life::render::{Camera, WorldPoint};

/// The paper's ρ². The larger it is, the farther the camera zooms out.
const RHO_SQUARED: f64 = 2.0;
/// The duration of a flight for each unit of `r1 - r0`, before it is clamped to the two limits below.
const SECONDS_PER_UNIT: f64 = 0.22;
const SHORTEST_SECONDS: f64 = 0.4;
const LONGEST_SECONDS: f64 = 2.5;

pub struct Flight {
    from: Camera,
    to: Camera,
    distance: f64,
    r0: f64,
    r1: f64,
    /// The fraction of the flight's time that has passed, from 0 to 1.
    time_fraction: f64,
}

impl Flight {
    pub fn new(from: Camera, to: Camera) -> Self {
        let [start_width, end_width] = [from, to].map(view_width);
        // A zoom without a pan is flown as one with a very short pan, since the formulas divide by the
        // distance.
        let distance = to.centre.minus(from.centre).length().max(start_width.min(end_width) * 1e-3);
        let squared_width_change = end_width * end_width - start_width * start_width;
        let scaled_distance = RHO_SQUARED * distance;
        let start_term = (squared_width_change + scaled_distance * scaled_distance) / start_width;
        let end_term = (squared_width_change - scaled_distance * scaled_distance) / end_width;
        // The paper's r = ln(-b + sqrt(b² + 1)) equals -asinh(b).
        let [r0, r1] = [start_term, end_term].map(|term| -(term / (2.0 * scaled_distance)).asinh());
        Self { from, to, distance, r0, r1, time_fraction: 0.0 }
    }

    /// Returns the camera's centre and zoom after `seconds` more, or `None` once it has arrived.
    pub fn advance(&mut self, seconds: f64) -> Option<(WorldPoint, f64)> {
        let Self { from, to, distance, r0, r1, .. } = *self;
        self.time_fraction +=
            seconds / ((r1 - r0) * SECONDS_PER_UNIT).clamp(SHORTEST_SECONDS, LONGEST_SECONDS);
        let time = self.time_fraction;
        // A flight whose duration cannot be computed ends at once.
        if time >= 1.0 || time.is_nan() {
            return None;
        }
        // The easing is smoothstep, 3t² - 2t³, so that the flight starts and ends gently.
        let r = r0 + (r1 - r0) * time * time * (3.0 - 2.0 * time);
        // This is the fraction of the distance that lies between one end of the path and the point `r_span`
        // from that end.
        let fraction_covered =
            |camera, r_span: f64| view_width(camera) * r_span.sinh() / (RHO_SQUARED * r.cosh() * distance);
        let done = fraction_covered(from, r - r0);
        let left = fraction_covered(to, r1 - r);
        // The centre is measured from the nearer end, because a rounding error of the whole distance would be
        // visible there.
        let displacement = to.centre.minus(from.centre);
        let centre = if done < left {
            from.centre.moved(displacement * done)
        } else {
            to.centre.moved(-displacement * left)
        };
        Some((centre, from.zoom * r.cosh() / r0.cosh()))
    }
}

/// Returns the length of the view's shorter side, in cells.
fn view_width(camera: Camera) -> f64 {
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
