//! Keeps all the cells of a changing pattern in the frame, without shaking as their bounds do.

use std::collections::VecDeque;

use glam::DVec2;

use super::framing::Framing;
use crate::life::engine::{Engine, Fault};
use crate::life::render::WorldPoint;
use crate::life::world::{CellGrid, Rect, Seam, Topology};

/// The frame makes room for the bounds of this many frames, so that sparks and oscillators do not move it.
const REMEMBERED_FRAMES: usize = 32;
/// The share of the way to its goal that each of the two stages of easing covers in a frame.
const EASING: f64 = 0.2;
/// The room on each side of the pattern, as a share of its size and in cells. It makes up for the lag of the easing.
const MARGIN_SHARE: f64 = 0.12;
const MARGIN_CELLS: f64 = 12.0;
/// The same for the room that is kept however fast the pattern grows.
const LEAST_MARGIN_SHARE: f64 = 0.03;
const LEAST_MARGIN_CELLS: f64 = 2.0;

/// A rectangle, in cells from the follower's origin.
#[derive(Clone, Copy)]
struct Span {
    first: DVec2,
    last: DVec2,
}

impl Span {
    fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    fn eased_towards(self, goal: Self) -> Self {
        Self { first: self.first.lerp(goal.first, EASING), last: self.last.lerp(goal.last, EASING) }
    }

    fn grown(self, share: f64, cells: f64) -> Self {
        let margin = (self.last - self.first) * share + cells;
        Self { first: self.first - margin, last: self.last + margin }
    }

    fn middle(self) -> DVec2 {
        self.first.midpoint(self.last)
    }
}

pub struct Follower {
    origin: WorldPoint,
    recent: VecDeque<Span>,
    /// The second stage follows the first, so that the frame starts and stops gently.
    stages: [Span; 2],
}

impl Follower {
    pub fn new(live: Rect) -> Self {
        let half = live.size.as_vector() / 2.0;
        let span = Span { first: -half, last: half };
        Self { origin: live.middle(), recent: VecDeque::from([span]), stages: [span; 2] }
    }

    /// Returns the next frame's framing, given the bounds of its cells.
    pub fn advance(&mut self, live: Option<Rect>, topology: Topology, grid: CellGrid) -> Framing {
        let now = live.map_or(self.stages[1], |live| self.span_of(live, topology));
        if self.recent.len() == REMEMBERED_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(now);
        let goal = self.recent.iter().copied().fold(now, Span::union);
        self.stages[0] = self.stages[0].eased_towards(goal);
        self.stages[1] = self.stages[1].eased_towards(self.stages[0]);
        let shown = self.stages[1]
            .grown(MARGIN_SHARE, MARGIN_CELLS)
            .union(goal.grown(LEAST_MARGIN_SHARE, LEAST_MARGIN_CELLS));
        Framing {
            centre: self.origin.moved(shown.middle()),
            extent: grid.to_plane().abs() * (shown.last - shown.first),
        }
    }

    /// Where the world wraps, this takes the copy of `live` that is nearest to the frame, which so travels on across
    /// the edge.
    fn span_of(&self, live: Rect, topology: Topology) -> Span {
        let [first, last] = live.corners().map(|corner| corner.minus(self.origin));
        let mut span = Span { first, last };
        for (axis, seam, side) in
            [(0, Seam::LeftRight, topology.width()), (1, Seam::TopBottom, topology.height())]
        {
            let Some(side) = side.filter(|_| topology.wraps_plainly(seam)).map(|side| side as f64) else {
                continue;
            };
            let middle = self.stages[1].middle()[axis];
            if span.last[axis] - span.first[axis] > side / 2.0 {
                // The gap in such a pattern may be anywhere in the next frame, so the frame takes in a whole lap.
                span.first[axis] = middle - side / 2.0;
                span.last[axis] = middle + side / 2.0;
            } else {
                let laps = ((span.middle()[axis] - middle) / side).round();
                span.first[axis] -= laps * side;
                span.last[axis] -= laps * side;
            }
        }
        span
    }
}

/// Returns the bounds of the cells, or the whole world where they would be expensive to find.
pub fn live_bounds(engine: &mut Engine) -> Result<Option<Rect>, Fault> {
    let topology = engine.world().topology;
    if topology.has_cheap_bounds(engine.occupied().to_f64()) {
        engine.bounds_across_seams()
    } else {
        Ok(Some(topology.extent()))
    }
}
