//! Caches the distinct shapes of a world with their behaviour and phases, so that all occurrences of a shape share
//! the work of running it.
//!
//! The *scratch world* is an empty world in which a few cells are stepped alone. A shape's *home* is where it
//! is put there, and its *orbit* is its cycle of phases. A *ring* is an axis that wraps, because the world's
//! edges on it are joined.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::axis::{Axes, Axis};
use super::orbit::{Behaviour, Orbit};
use super::scratch::{Interruption, ScratchWorld};
use super::sparse_shape::{Cell, PlacedShape, SparseShape};
use crate::life::engine::Fault;
use crate::life::world::{CellPos, Rect};

/// Phases are computed on demand. All are dropped once they have more than this many cells together.
const MAX_CELLS_IN_PHASES: usize = 1 << 18;

/// A set of cells at one place in the world, which may or may not be a complete object.
#[derive(Clone, Copy)]
pub struct Fragment {
    /// The index of its shape in the cache.
    pub shape_id: usize,
    pub corner: CellPos,
}

struct CachedShape {
    shape: Arc<SparseShape>,
    /// The position of its corner when it is run in the scratch world.
    home: CellPos,
    behaviour: Behaviour,
}

pub struct ShapeCache {
    pub scratch: ScratchWorld,
    shapes: Vec<CachedShape>,
    /// The id of each shape, keyed by the shape and its home.
    ids: FxHashMap<(Arc<SparseShape>, CellPos), usize>,
    /// The cells of each phase, keyed by shape id and phase. The corner of phase 0 is at the shape's home.
    phases: BTreeMap<(usize, u64), Vec<Cell>>,
    cells_in_phases: usize,
}

impl ShapeCache {
    pub fn new(scratch: ScratchWorld) -> Self {
        Self {
            scratch,
            shapes: Vec::new(),
            ids: FxHashMap::default(),
            phases: BTreeMap::new(),
            cells_in_phases: 0,
        }
    }

    pub fn axes(&self) -> Axes {
        self.scratch.axes
    }

    pub fn shape_count(&self) -> usize {
        self.shapes.len()
    }

    /// Returns the fragment with these cells, and adds its shape to the cache if it is new.
    pub fn add(&mut self, cells: Vec<Cell>) -> Fragment {
        let PlacedShape { shape, corner } = PlacedShape::new(cells, self.axes());
        let size = shape.size();
        let home_along = |axis: Axis, coordinate: i64, side: i64| match axis {
            Axis::Endless => 0,
            Axis::Ring(length) => (length - side) / 2,
            // The same shape may behave differently at another distance from a dead edge.
            Axis::Walled(_) => coordinate,
        };
        let [cols, rows] = self.axes();
        let home = CellPos {
            col: home_along(cols, corner.col, size.width),
            row: home_along(rows, corner.row, size.height),
        };
        let [right, down] = self.scratch.correction_of_move([home.col - corner.col, home.row - corner.row]);
        let home = home.moved(right, down);
        let shape_id = *self.ids.entry((Arc::new(shape), home)).or_insert_with_key(|(shape, _)| {
            self.shapes.push(CachedShape { shape: shape.clone(), home, behaviour: Behaviour::Undecided(0) });
            self.shapes.len() - 1
        });
        Fragment { shape_id, corner }
    }

    pub fn merge(&mut self, fragments: &[Fragment]) -> Fragment {
        let cells_of =
            |fragment: &Fragment| self.shapes[fragment.shape_id].shape.cells_at(fragment.corner, self.axes());
        let cells = fragments.iter().flat_map(cells_of).collect();
        self.add(cells)
    }

    /// Returns the bounding box of its cells in the current generation.
    pub fn rect(&self, fragment: Fragment) -> Rect {
        Rect::new(fragment.corner, self.shapes[fragment.shape_id].shape.size())
    }

    /// Whether a shape repeats when it runs alone. The other arguments are those of [`Behaviour::of`].
    pub fn repeats(
        &mut self,
        shape_id: usize,
        generations: u64,
        loop_time: u64,
    ) -> Result<bool, Interruption> {
        let CachedShape { shape, home, behaviour } = &mut self.shapes[shape_id];
        if matches!(behaviour, Behaviour::Undecided(tried) if *tried < generations) {
            let start = PlacedShape { shape: SparseShape::clone(shape), corner: *home };
            *behaviour = Behaviour::of(&start, &mut self.scratch, generations, loop_time)?;
        }
        Ok(matches!(behaviour, Behaviour::Repeats(_)))
    }

    /// Returns the orbit of a shape that is known to [repeat](Self::repeats).
    pub fn orbit(&self, shape_id: usize) -> &Orbit {
        let Behaviour::Repeats(orbit) = &self.shapes[shape_id].behaviour else {
            panic!("shape {shape_id} is not an object")
        };
        orbit
    }

    /// Returns where an object would be `time` generations from now if it were alone: the corner of its most
    /// recent phase 0, and its phase. The corner is an `i128` because, far enough back in time, a ship may
    /// leave the range of the world's coordinates.
    pub fn locate(&self, fragment: Fragment, time: i128) -> ([i128; 2], u64) {
        let orbit = self.orbit(fragment.shape_id);
        let period = i128::from(orbit.period());
        let corner = [fragment.corner.col, fragment.corner.row];
        let whole_periods = time.div_euclid(period);
        let moved = |axis: usize| i128::from(corner[axis]) + whole_periods * i128::from(orbit.shift[axis]);
        ([0, 1].map(|axis| self.axes()[axis].wrap(moved(axis))), time.rem_euclid(period) as u64)
    }

    /// Returns the cells of an object in `phase`, given the `corner` of its phase 0. `phase` may equal the
    /// period.
    pub fn cells(
        &mut self,
        shape_id: usize,
        phase: u64,
        corner: CellPos,
    ) -> Result<impl Iterator<Item = Cell>, Fault> {
        let axes = self.axes();
        let home = self.shapes[shape_id].home;
        if !self.phases.contains_key(&(shape_id, phase)) {
            let cells = self.compute_phase(shape_id, phase)?;
            if self.cells_in_phases > MAX_CELLS_IN_PHASES {
                self.phases.clear();
                self.cells_in_phases = 0;
            }
            self.cells_in_phases += cells.len();
            self.phases.insert((shape_id, phase), cells);
        }
        let from_home = move |cell: &Cell| {
            let Cell { row, col, state } = *cell;
            // A ship that is rewound far enough leaves the range of the coordinates, so the sums must wrap.
            let col = corner.col.wrapping_add(col - home.col);
            let row = corner.row.wrapping_add(row - home.row);
            // Moving by nothing still wraps the cell onto a ring.
            Cell { row, col, state }.moved(axes, 0, 0)
        };
        Ok(self.phases[&(shape_id, phase)].iter().map(from_home))
    }

    fn compute_phase(&mut self, shape_id: usize, phase: u64) -> Result<Vec<Cell>, Fault> {
        let CachedShape { shape, home, .. } = &self.shapes[shape_id];
        let start = shape.cells_at(*home, self.scratch.axes);
        if phase == 0 {
            return Ok(start.collect());
        }
        let earlier = self.phases.range((shape_id, 0)..(shape_id, phase)).next_back();
        let known_phase = earlier.map_or(0, |((_, phase), _)| *phase);
        match earlier {
            Some((_, cells)) => self.scratch.load(cells.iter().copied(), known_phase)?,
            None => self.scratch.load(start, 0)?,
        }
        self.scratch.engine.advance(phase - known_phase)?;
        self.scratch.cells()
    }
}
