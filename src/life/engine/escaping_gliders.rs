//! LifeViewer's `KILLGLIDERS`. In every generation on the plane, it removes the gliders that have reached an edge of the
//! pattern's bounding box and are flying out through it, unless something might still meet them.
//!
//! Offsets from a glider's middle are measured *along* its edge, in the direction of its flight, and *inwards*.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use glam::I64Vec2;

use super::edit_modes::PasteMode;
use super::fault::Fault;
use super::state::Engine;
use crate::life::world::{CellPos, Cells, Orientation, Rect, Topology};

/// A glider counts only if it is alone in a square of this side.
const WINDOW: usize = 7;
/// Gliders that are up to this many cells inside an edge are considered when deciding about those that touch one.
const DEEPEST: i64 = 5;
/// Two gliders whose lanes cross may meet if they are at most this many cells apart across their approach.
const MEETING_DISTANCE: i64 = 6;

/// The rows of a window, with bit 0 at the left.
type Window = [u8; WINDOW];

/// Every phase of the glider in the middle of a window, with its heading.
static GLIDERS: LazyLock<Vec<(Window, I64Vec2)>> = LazyLock::new(|| {
    // These two fly right and down. The other two phases are their mirror images.
    let phases = [[(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)], [(-1, -1), (1, -1), (0, 0), (1, 0), (0, 1)]];
    let orientations = (0..8).map(|bits| Orientation {
        transposed: bits & 1 != 0,
        flips_cols: bits & 2 != 0,
        flips_rows: bits & 4 != 0,
    });
    let turned = |orientation: Orientation, phase: [(i64, i64); 5]| {
        let mut window = [0; WINDOW];
        for [col, row] in phase.map(|(col, row)| orientation.step(col, row)) {
            window[(row + 3) as usize] |= 1 << (col + 3);
        }
        (window, orientation.step(1, 1).into())
    };
    orientations.flat_map(|orientation| phases.map(|phase| turned(orientation, phase))).collect()
});

#[derive(Clone, Copy, PartialEq)]
struct Glider {
    middle: I64Vec2,
    heading: I64Vec2,
    /// The direction out through its edge.
    outwards: I64Vec2,
    /// Its distance from that edge.
    depth: i64,
}

impl Glider {
    fn at(self, along: i64, inwards: i64) -> I64Vec2 {
        self.middle + (self.heading - self.outwards) * along - self.outwards * inwards
    }

    /// Returns how far `cell` lies along the edge and inwards.
    fn offset_of(self, cell: I64Vec2) -> [i64; 2] {
        [(cell - self.middle).dot(self.heading - self.outwards), -(cell - self.middle).dot(self.outwards)]
    }

    /// Whether the two fly towards each other on one axis, and side by side on the other.
    fn may_meet(self, other: Self) -> bool {
        let apart = other.middle - self.middle;
        [[0, 1], [1, 0]].into_iter().any(|[towards, beside]| {
            other.heading[towards] == -self.heading[towards]
                && other.heading[beside] == self.heading[beside]
                && apart[towards] * self.heading[towards] >= 0
                && apart[beside].abs() <= MEETING_DISTANCE
        })
    }
}

impl Engine {
    pub fn kills_gliders(&self) -> bool {
        self.schedule.changes.kills_gliders
            && self.world.topology == Topology::PLANE
            && self.world.rule.range_rule().is_none()
    }

    pub(super) fn kill_escaping_gliders(&mut self) -> Result<(), Fault> {
        if !self.kills_gliders() {
            return Ok(());
        }
        let Some(bounds) = self.bounds_without_marks()? else { return Ok(()) };
        let leaving = self.gliders_at_edges(bounds, 0..=0)?;
        if leaving.is_empty() {
            return Ok(());
        }
        let near_edges = self.gliders_at_edges(bounds, 0..=DEEPEST)?;
        let mut doomed = Cells::over(bounds);
        for glider in leaving {
            if self.has_escaped(glider, &near_edges, bounds)? {
                let rect = cell_of(glider.middle).rect().grown(1);
                doomed.overlay(&self.read_without_marks(rect)?, rect.col, rect.row);
            }
        }
        if doomed.is_empty() { Ok(()) } else { self.paste(&doomed, 0, 0, PasteMode::Erase) }
    }

    fn bounds_without_marks(&mut self) -> Result<Option<Rect>, Fault> {
        if !self.world.rule.family().keeps_history() {
            return self.bounds();
        }
        let mut bounds = None;
        self.strips_without_marks(|strip| {
            bounds = bounds.into_iter().chain(strip.bounds()).reduce(Rect::union);
            Ok::<_, Fault>(())
        })?;
        Ok(bounds)
    }

    /// Returns the gliders that fly out through an edge of `bounds`, and whose distance from it is among `depths`.
    fn gliders_at_edges(&mut self, bounds: Rect, depths: RangeInclusive<i64>) -> Result<Vec<Glider>, Fault> {
        let [first, last] = [bounds.top_left(), bounds.bottom_right()].map(vector_of);
        let mut gliders = Vec::new();
        for (outwards, ends) in [
            (I64Vec2::NEG_Y, [first, last.with_y(first.y)]),
            (I64Vec2::Y, [first.with_y(last.y), last]),
            (I64Vec2::NEG_X, [first, last.with_x(first.x)]),
            (I64Vec2::X, [first.with_x(last.x), last]),
        ] {
            let outer = Rect::spanning(cell_of(ends[0]), cell_of(ends[1] - outwards * *depths.end()));
            let area = outer.grown(WINDOW as i64);
            let strip = self.read_without_marks(area)?;
            // Each glider has a cell in its outermost line, next to the middle of that line or in it.
            for cell in live_cells(&strip, area).filter(|cell| outer.contains(cell_of(*cell))) {
                for sideways in -1..=1 {
                    let middle = cell - outwards + outwards.perp() * sideways;
                    let square = strip.square(cell_of(middle - 3).moved(-area.col, -area.row));
                    let window: Window = std::array::from_fn(|row| square[row] as u8 & 0x7f);
                    let Some(&(_, heading)) = GLIDERS.iter().find(|(shape, _)| *shape == window) else {
                        continue;
                    };
                    let glider = Glider { middle, heading, outwards, depth: (ends[0] - cell).dot(outwards) };
                    // A glider's outermost line has up to three cells, so it may have been found just before.
                    if heading.dot(outwards) > 0
                        && !gliders.iter().rev().take(8).any(|found| *found == glider)
                    {
                        gliders.push(glider);
                    }
                }
            }
        }
        Ok(gliders)
    }

    /// Whether nothing lies ahead of `glider` along its edge, and nothing could come up its path from the side.
    fn has_escaped(&mut self, glider: Glider, near_edges: &[Glider], bounds: Rect) -> Result<bool, Fault> {
        let [first, last] =
            [bounds.top_left(), bounds.bottom_right()].map(|corner| glider.offset_of(vector_of(corner)));
        let room_along = first[0].max(last[0]);
        let room = room_along.min(first[1].max(last[1]));
        let mut cells_between = |near: I64Vec2, far: I64Vec2| {
            let area = Rect::spanning(cell_of(near), cell_of(far));
            Ok::<Vec<_>, Fault>(live_cells(&self.read_without_marks(area)?, area).collect())
        };
        if room_along >= 2 && !cells_between(glider.at(2, 0), glider.at(room_along, 2))?.is_empty() {
            return Ok(false);
        }
        // What could cross its path lies in a band along the diagonal at right angles to that path.
        let distance_in_band = |cell: I64Vec2| {
            let [along, inwards] = glider.offset_of(cell);
            let (nearer, farther) = (along.min(inwards), along.max(inwards));
            let is_behind_diagonal = (2..=room).contains(&farther) && (4..=6).contains(&(farther - nearer));
            if is_behind_diagonal {
                Some(farther)
            } else {
                (nearer >= 2 && farther - nearer <= 7).then_some(nearer)
            }
        };
        let around = cells_between(glider.at(-4, -4), glider.at(room + 7, room + 7))?;
        let in_band = around.into_iter().filter_map(|cell| Some((distance_in_band(cell)?, cell)));
        Ok(match in_band.min_by_key(|(distance, _)| *distance) {
            // A glider that flies the same way is no danger.
            Some((_, cell)) => near_edges.iter().any(|other| {
                other.heading == glider.heading && (other.middle - cell).abs().max_element() <= 1
            }),
            None => !near_edges.iter().any(|other| glider.may_meet(*other)),
        })
    }
}

/// Lists the live cells that were read from `area`, in the world's coordinates.
fn live_cells(cells: &Cells, area: Rect) -> impl Iterator<Item = I64Vec2> {
    cells.blocks().flat_map(move |(at, block)| {
        let corner = vector_of(at.top_left().moved(area.col, area.row));
        block.iter().zip(0..).flat_map(move |(word, row)| {
            // Each step clears the lowest set bit.
            let words = std::iter::successors(Some(*word), |word| Some(word & word.wrapping_sub(1)));
            words
                .take_while(|word| *word != 0)
                .map(move |word| corner + I64Vec2::new(word.trailing_zeros().into(), row))
        })
    })
}

fn vector_of(cell: CellPos) -> I64Vec2 {
    I64Vec2::new(cell.col, cell.row)
}

fn cell_of(vector: I64Vec2) -> CellPos {
    CellPos { col: vector.x, row: vector.y }
}
