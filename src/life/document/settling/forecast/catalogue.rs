//! Caches the distinct shapes of a world with their behaviour and phases, so that each is run only once,
//! however often it occurs.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::axis::{Axes, Axis};
use super::orbit::{Fate, Orbit};
use super::scratch::{Scratch, Stop};
use super::shape::{Cell, Placed, Shape};
use crate::life::engine::Fault;
use crate::life::world::{Rect, Spot};

/// Phases are computed on demand. All are dropped once they have more than this many cells together.
const MOST_CELLS_IN_PHASES: usize = 1 << 18;

/// A set of cells at one place in the world, which may or may not be a complete object.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The index of its shape in the cache.
    pub kind: usize,
    pub corner: Spot,
}

struct Kind {
    shape: Arc<Shape>,
    /// The position of its corner when it is run in the scratch world.
    home: Spot,
    fate: Fate,
}

pub struct Catalogue {
    pub scratch: Scratch,
    kinds: Vec<Kind>,
    /// The id of each shape, keyed by the shape and its home.
    numbers: FxHashMap<(Arc<Shape>, Spot), usize>,
    /// The cells of each phase, keyed by shape id and phase. The corner of phase 0 is at the shape's home.
    phases: BTreeMap<(usize, u64), Vec<Cell>>,
    cells_in_phases: usize,
}

impl Catalogue {
    pub fn new(scratch: Scratch) -> Self {
        Self {
            scratch,
            kinds: Vec::new(),
            numbers: FxHashMap::default(),
            phases: BTreeMap::new(),
            cells_in_phases: 0,
        }
    }

    pub fn axes(&self) -> Axes {
        self.scratch.axes
    }

    pub fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    pub fn add(&mut self, cells: Vec<Cell>) -> Piece {
        let Placed { shape, corner } = Placed::new(cells, self.axes());
        let size = shape.size();
        let home_along = |axis: Axis, coordinate: i64, side: i64| match axis {
            Axis::Endless => 0,
            Axis::Ring(length) => (length - side) / 2,
            // The same shape may behave differently at another distance from a dead edge.
            Axis::Walled(_) => coordinate,
        };
        let [cols, rows] = self.axes();
        let home = Spot {
            col: home_along(cols, corner.col, size.width),
            row: home_along(rows, corner.row, size.height),
        };
        let kind = *self.numbers.entry((Arc::new(shape), home)).or_insert_with_key(|(shape, _)| {
            self.kinds.push(Kind { shape: shape.clone(), home, fate: Fate::Undecided(0) });
            self.kinds.len() - 1
        });
        Piece { kind, corner }
    }

    pub fn merge(&mut self, pieces: &[Piece]) -> Piece {
        let cells_of = |piece: &Piece| self.kinds[piece.kind].shape.cells_at(piece.corner, self.axes());
        let cells = pieces.iter().flat_map(cells_of).collect();
        self.add(cells)
    }

    /// Returns the bounding box of its cells in the current generation.
    pub fn rect(&self, piece: Piece) -> Rect {
        Rect::new(piece.corner, self.kinds[piece.kind].shape.size())
    }

    /// Whether a shape repeats when it runs alone. The other arguments are those of [`Fate::of`].
    pub fn repeats(&mut self, kind: usize, generations: u64, loop_time: u64) -> Result<bool, Stop> {
        let Kind { shape, home, fate } = &mut self.kinds[kind];
        if matches!(fate, Fate::Undecided(tried) if *tried < generations) {
            let start = Placed { shape: Shape::clone(shape), corner: *home };
            *fate = Fate::of(&start, &mut self.scratch, generations, loop_time)?;
        }
        Ok(matches!(fate, Fate::Repeats(_)))
    }

    /// Returns the orbit of a shape that is known to [repeat](Self::repeats).
    pub fn orbit(&self, kind: usize) -> &Orbit {
        let Fate::Repeats(orbit) = &self.kinds[kind].fate else { panic!("shape {kind} is not an object") };
        orbit
    }

    /// Returns where an object would be `time` generations from now if it were alone: the corner of its most
    /// recent phase 0, and its phase. The corner is an `i128` because, far enough back in time, a ship may
    /// leave the range of the world's coordinates.
    pub fn locate(&self, piece: Piece, time: i128) -> ([i128; 2], u64) {
        let orbit = self.orbit(piece.kind);
        let period = i128::from(orbit.period());
        let corner = [piece.corner.col, piece.corner.row];
        let moved =
            |axis: usize| i128::from(corner[axis]) + time.div_euclid(period) * i128::from(orbit.shift[axis]);
        ([0, 1].map(|axis| self.axes()[axis].wrap(moved(axis))), time.rem_euclid(period) as u64)
    }

    /// Returns the cells of an object in `phase`, given the `corner` of its phase 0. `phase` may equal the
    /// period.
    pub fn cells(
        &mut self,
        kind: usize,
        phase: u64,
        corner: Spot,
    ) -> Result<impl Iterator<Item = Cell>, Fault> {
        let axes = self.axes();
        let home = self.kinds[kind].home;
        if !self.phases.contains_key(&(kind, phase)) {
            let cells = self.compute_phase(kind, phase)?;
            if self.cells_in_phases > MOST_CELLS_IN_PHASES {
                self.phases.clear();
                self.cells_in_phases = 0;
            }
            self.cells_in_phases += cells.len();
            self.phases.insert((kind, phase), cells);
        }
        let from_home = move |cell: &Cell| {
            let Cell { row, col, state } = *cell;
            // A ship that is rewound far enough leaves the range of the coordinates, so the sums must wrap.
            let col = corner.col.wrapping_add(col - home.col);
            let row = corner.row.wrapping_add(row - home.row);
            Cell { row, col, state }.moved(axes, 0, 0)
        };
        Ok(self.phases[&(kind, phase)].iter().map(from_home))
    }

    fn compute_phase(&mut self, kind: usize, phase: u64) -> Result<Vec<Cell>, Fault> {
        let Kind { shape, home, .. } = &self.kinds[kind];
        let start = shape.cells_at(*home, self.scratch.axes);
        if phase == 0 {
            return Ok(start.collect());
        }
        let earlier = self.phases.range((kind, 0)..(kind, phase)).next_back();
        let known_phase = earlier.map_or(0, |((_, phase), _)| *phase);
        match earlier {
            Some((_, cells)) => self.scratch.load(cells.iter().copied(), known_phase)?,
            None => self.scratch.load(start, 0)?,
        }
        self.scratch.engine.advance(phase - known_phase)?;
        self.scratch.cells()
    }
}
