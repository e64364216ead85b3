//! The soldiers sorted by square cells, row by row, and the parallel counting sort that keeps them sorted. Lengths are
//! in field units, in which soldiers start 200 apart.
//!
//! The rows are grouped into bands. A soldier moves less than a cell in a tick, so a band finds all of its
//! next soldiers in its own part of the array and in the two adjacent rows, and can be sorted on its own
//! thread. The sort is stable, so the order does not depend on how the bands are shared among threads.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;
use rayon::prelude::*;

use super::memory::bytes;
use super::soldier::{Corpse, Soldier};

/// The side of a cell in field units, which is also the greatest distance at which soldiers notice each
/// other.
pub const CELL: i32 = 256;
const BAND_ROWS: usize = 16;

pub struct Grid {
    /// The number of columns and rows. The outermost cells stay empty, so every soldier's cell has eight
    /// neighbours.
    dimensions: IVec2,
    soldiers: Vec<Soldier>,
    /// The index of each cell's first soldier, followed by the number of soldiers.
    starts: Vec<u32>,
    bands: Vec<SortBand>,
}

/// [`BAND_ROWS`] rows of cells, which one thread sorts.
#[derive(Clone, Default)]
struct SortBand {
    cells: Range<usize>,
    /// The indices of the soldiers that may have moved into the band.
    candidates: Range<usize>,
    /// How many of the soldiers that end up in the band survive this tick, and how many die.
    living: usize,
    dying: usize,
}

impl Grid {
    pub fn new(size: IVec2, mut soldiers: Vec<Soldier>) -> Grid {
        let dimensions = size / CELL + 1;
        let count = dimensions.element_product() as usize;
        let band_cells = BAND_ROWS * dimensions.x as usize;
        let band = |first| SortBand { cells: first..count.min(first + band_cells), ..SortBand::default() };
        soldiers.par_sort_unstable_by_key(|soldier| (cell_index(dimensions.x, soldier.position), soldier.id));
        let bands = (0..count).step_by(band_cells).map(band).collect();
        let mut grid = Grid { dimensions, soldiers: Vec::new(), starts: vec![0; count + 1], bands };
        grid.fill(&soldiers);
        grid
    }

    /// Replaces the soldiers with `soldiers`, which must already be sorted by cell.
    pub fn fill(&mut self, soldiers: &[Soldier]) {
        soldiers.clone_into(&mut self.soldiers);
        // Count each cell's soldiers, and turn the counts into prefix sums.
        let starts = &mut self.starts;
        starts.fill(0);
        soldiers.iter().for_each(|soldier| starts[cell_index(self.dimensions.x, soldier.position) + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    }

    pub fn size(&self) -> IVec2 {
        self.dimensions * CELL
    }

    pub fn soldiers(&self) -> &[Soldier] {
        &self.soldiers
    }

    /// Returns the nearest position at which a soldier may stand.
    #[inline]
    pub fn confine(&self, position: IVec2) -> IVec2 {
        position.clamp(IVec2::splat(CELL), self.size() - CELL - 1)
    }

    /// Returns three ranges of [`Grid::soldiers`] that include everyone within [`CELL`] of a soldier's
    /// position.
    #[inline]
    pub fn around(&self, position: IVec2) -> [Range<usize>; 3] {
        let centre = cell_index(self.dimensions.x, position);
        let columns = self.dimensions.x as usize;
        // Each range covers three cells: in the row above, the soldier's own row, and the row below.
        [
            self.indices_in_cells(centre - columns - 1, 3),
            self.indices_in_cells(centre - 1, 3),
            self.indices_in_cells(centre + columns - 1, 3),
        ]
    }

    /// Returns the soldiers in the cells of `row` that the x range `x_range` touches. Both may lie off the
    /// field.
    pub fn in_row(&self, row: i32, x_range: RangeInclusive<i32>) -> &[Soldier] {
        &self.soldiers[self.indices_in_row(row, x_range)]
    }

    /// Returns the range of [`Self::soldiers`] that [`Self::in_row`] would return.
    pub fn indices_in_row(&self, row: i32, x_range: RangeInclusive<i32>) -> Range<usize> {
        let [first, last] =
            [x_range.start(), x_range.end()].map(|x| (x / CELL).clamp(0, self.dimensions.x - 1));
        // A row off the field is clamped to an outermost row, which is empty.
        let row = row.clamp(0, self.dimensions.y - 1);
        self.indices_in_cells((row * self.dimensions.x + first) as usize, (last - first + 1).max(0) as usize)
    }

    /// Returns the indices of the soldiers in `cells` consecutive cells.
    #[inline]
    fn indices_in_cells(&self, first_cell: usize, cells: usize) -> Range<usize> {
        self.starts[first_cell] as usize..self.starts[first_cell + cells] as usize
    }

    /// Sorts the soldiers of `moved` into the grid. Applies and clears `wounds`, and appends the soldiers
    /// that die to `fallen`. `moved` and `wounds` must be in the grid's current order.
    pub fn regroup(&mut self, moved: &[Soldier], wounds: &[AtomicU32], tick: u32, fallen: &mut Vec<Corpse>) {
        let columns = self.dimensions.x as usize;
        let count = self.starts.len() - 1;
        for band in &mut self.bands {
            let first = band.cells.start.saturating_sub(columns);
            let end = count.min(band.cells.end + columns);
            band.candidates = self.starts[first] as usize..self.starts[end] as usize;
        }
        let sort = Sort { moved, wounds, columns: self.dimensions.x, tick };
        // Entry `cell + 1` first counts the cell's soldiers, then holds the cell's next free index, and so
        // ends up as the start of the next cell.
        let counters = self.starts[1..].par_chunks_mut(BAND_ROWS * columns);
        self.bands.par_iter_mut().zip(counters).for_each(|(band, counters)| sort.count(band, counters));

        let (living, dying) = totals(&self.bands);
        let already_fallen = fallen.len();
        self.soldiers.truncate(living);
        // The new corpses are placeholders, which `scatter` overwrites.
        fallen.resize(already_fallen + dying, Corpse::of(&moved[0], tick));
        sort.scatter(
            &self.bands,
            0,
            &mut self.starts[1..],
            &mut self.soldiers,
            &mut fallen[already_fallen..],
        );
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.soldiers) + bytes(&self.starts) + bytes(&self.bands)
    }
}

#[inline]
fn cell_index(columns: i32, position: IVec2) -> usize {
    let cell = position.as_uvec2() / CELL as u32;
    (cell.y * columns as u32 + cell.x) as usize
}

/// Returns the numbers of surviving and of dying soldiers in `bands`.
fn totals(bands: &[SortBand]) -> (usize, usize) {
    bands.iter().fold((0, 0), |(living, dying), band| (living + band.living, dying + band.dying))
}

/// The input of one tick's counting sort.
struct Sort<'a> {
    moved: &'a [Soldier],
    wounds: &'a [AtomicU32],
    columns: i32,
    tick: u32,
}

impl Sort<'_> {
    /// Calls `visit` for each soldier that has ended up in the band, with its wounds and its cell's index
    /// within the band.
    #[inline]
    fn for_each_in(&self, band: &SortBand, mut visit: impl FnMut(&Soldier, &AtomicU32, usize)) {
        for (soldier, wound) in
            self.moved[band.candidates.clone()].iter().zip(&self.wounds[band.candidates.clone()])
        {
            let cell = cell_index(self.columns, soldier.position);
            if band.cells.contains(&cell) {
                visit(soldier, wound, cell - band.cells.start);
            }
        }
    }

    /// Counts the survivors in each of the band's cells, and sets the band's totals.
    fn count(&self, band: &mut SortBand, counters: &mut [u32]) {
        counters.fill(0);
        let mut living = 0;
        let mut dying = 0;
        self.for_each_in(band, |soldier, wound, cell| {
            if soldier.survives(wound.load(Relaxed)) {
                counters[cell] += 1;
                living += 1;
            } else {
                dying += 1;
            }
        });
        band.living = living;
        band.dying = dying;
    }

    /// Splits the bands and their outputs in half recursively, and scatters the halves in parallel. `first`
    /// is the index of `living[0]` in the whole array.
    fn scatter(
        &self,
        bands: &[SortBand],
        first: usize,
        counters: &mut [u32],
        living: &mut [Soldier],
        dying: &mut [Corpse],
    ) {
        if let [band] = bands {
            return self.scatter_band(band, first, counters, living, dying);
        }
        let (upper, lower) = bands.split_at(bands.len() / 2);
        let (upper_living, upper_dying) = totals(upper);
        let (upper_counters, lower_counters) =
            counters.split_at_mut(lower[0].cells.start - upper[0].cells.start);
        let (upper_soldiers, lower_soldiers) = living.split_at_mut(upper_living);
        let (upper_corpses, lower_corpses) = dying.split_at_mut(upper_dying);
        rayon::join(
            || self.scatter(upper, first, upper_counters, upper_soldiers, upper_corpses),
            || self.scatter(lower, first + upper_living, lower_counters, lower_soldiers, lower_corpses),
        );
    }

    /// Writes the band's survivors to `living` in order of cell, and its dead to `dying`.
    fn scatter_band(
        &self,
        band: &SortBand,
        first: usize,
        counters: &mut [u32],
        living: &mut [Soldier],
        dying: &mut [Corpse],
    ) {
        let mut start = first as u32;
        // Turn each cell's count into the index of its first soldier.
        for counter in counters.iter_mut() {
            let count = std::mem::replace(counter, start);
            start += count;
        }
        let mut corpse_slots = dying.iter_mut();
        self.for_each_in(band, |soldier, wound, cell| {
            let damage = wound.load(Relaxed);
            wound.store(0, Relaxed);
            if soldier.survives(damage) {
                living[counters[cell] as usize - first] = soldier.wounded(damage);
                counters[cell] += 1;
            } else if let Some(slot) = corpse_slots.next() {
                *slot = Corpse::of(soldier, self.tick);
            }
        });
    }
}
