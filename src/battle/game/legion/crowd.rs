//! The simulation's hot loop, which finds how a soldier's neighbours push and block it.
//!
//! The neighbours are the soldiers in the 3 × 3 cells of the grid around the soldier. Lengths are in field units, in
//! which soldiers start 200 apart. Positions are copied into two arrays that hold only their low 16 bits, which is
//! enough for the offset between neighbours. Neighbours are then processed eight at a time in branch-free 16-bit
//! arithmetic, which compiles to the vector instructions that every 64-bit processor has.

use std::ops::Range;

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::memory::bytes;
use super::soldier::{BATCH, Soldier};

/// The number of neighbours that are processed at once.
const LANES: usize = 8;
/// Soldiers push each other apart when they are closer than this, in field units.
pub const PUSH_DISTANCE: i16 = 190;

/// The soldiers' positions in the grid's order, padded so that [`LANES`] values can be read at any soldier.
pub struct Crowd {
    /// The lowest bit of each x is replaced by the soldier's side.
    xs: Vec<i16>,
    ys: Vec<i16>,
}

/// The combined effect of a soldier's neighbours on it.
pub struct Pressure {
    /// The step by which the neighbours push the soldier away, in field units.
    pub push: IVec2,
    /// How much the neighbours block the soldier's way. At 64 it stops.
    pub obstruction: i32,
    /// Whether any of the neighbours is an enemy, even one too far away to push.
    pub has_enemy: bool,
}

impl Crowd {
    pub fn new(soldiers: usize) -> Crowd {
        Crowd { xs: vec![0; soldiers + LANES], ys: vec![0; soldiers + LANES] }
    }

    /// Copies the positions and sides of `soldiers`.
    pub fn gather(&mut self, soldiers: &[Soldier]) {
        let batches = (
            self.xs.par_chunks_mut(4 * BATCH),
            self.ys.par_chunks_mut(4 * BATCH),
            soldiers.par_chunks(4 * BATCH),
        );
        batches.into_par_iter().for_each(|(xs, ys, soldiers)| {
            for ((x, y), soldier) in xs.iter_mut().zip(ys).zip(soldiers) {
                (*x, *y) = pack_position(soldier);
            }
        });
    }

    /// Sums the effect of `neighbours`, which are ranges of grid indices. `heading` is the direction
    /// in which the soldier wants to go, as a vector whose length is at most 64.
    #[inline]
    pub fn pressure(&self, soldier: &Soldier, heading: IVec2, neighbours: [Range<usize>; 3]) -> Pressure {
        let (x, y) = pack_position(soldier);
        let mut sums = Sums::default();
        for range in neighbours {
            let mut first = range.start;
            loop {
                let present = (range.end - first).min(LANES) as i16;
                let xs = lanes(&self.xs, first);
                let ys = lanes(&self.ys, first);
                sums.add(xs, ys, present, [x, y], [heading.x as i16, heading.y as i16]);
                first += LANES;
                if first >= range.end {
                    break;
                }
            }
        }
        let total = |lanes: [i16; LANES]| lanes.into_iter().map(i32::from).sum::<i32>();
        // The divisors set how strongly an overlap pushes and blocks.
        Pressure {
            push: -ivec2(total(sums.pull_x), total(sums.pull_y)) / 256,
            obstruction: total(sums.obstruction) / 64,
            has_enemy: total(sums.enemies) != 0,
        }
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.xs) + bytes(&self.ys)
    }
}

/// Returns the soldier's entries in [`Crowd::xs`] and [`Crowd::ys`].
#[inline]
fn pack_position(soldier: &Soldier) -> (i16, i16) {
    (soldier.position.x as i16 & !1 | soldier.side().index() as i16, soldier.position.y as i16)
}

#[inline]
fn lanes(values: &[i16], first: usize) -> &[i16; LANES] {
    values[first..].first_chunk().expect("padded to whole lanes")
}

/// The running sums over a soldier's neighbours, one for each lane.
#[derive(Default)]
struct Sums {
    /// The offsets to the neighbours, weighted by overlap. The push goes in the opposite direction.
    pull_x: [i16; LANES],
    pull_y: [i16; LANES],
    /// How far ahead of the soldier the neighbours are, weighted by overlap.
    obstruction: [i16; LANES],
    /// 1 if the lane has seen an enemy, and otherwise 0.
    enemies: [i16; LANES],
}

impl Sums {
    /// Adds the first `present` lanes. No product overflows: the wrapping operations only keep overflow
    /// checks out of the loop in debug builds.
    #[inline]
    fn add(
        &mut self,
        xs: &[i16; LANES],
        ys: &[i16; LANES],
        present: i16,
        [x, y]: [i16; 2],
        heading: [i16; 2],
    ) {
        // This is offset² / 4, written as the high half of a 16-bit product, which is one vector instruction.
        let quarter_square = |offset: i16| (i32::from(offset << 7).wrapping_pow(2) >> 16) as i16;
        for lane in 0..LANES {
            // All bits are set if the lane holds a neighbour, and none otherwise.
            let mask = -i16::from((lane as i16) < present);
            let dx = (xs[lane] & !1).wrapping_sub(x & !1).clamp(-PUSH_DISTANCE, PUSH_DISTANCE);
            let dy = ys[lane].wrapping_sub(y).clamp(-PUSH_DISTANCE, PUSH_DISTANCE);
            let shortfall = quarter_square(PUSH_DISTANCE)
                .wrapping_sub(quarter_square(dx))
                .wrapping_sub(quarter_square(dy));
            // The overlap is (PUSH_DISTANCE² - distance²) / 256, or 0 for a neighbour who is too far away to
            // push.
            let overlap = shortfall.max(0) >> 6 & mask;
            // The dot product with the heading gives the neighbour's distance ahead, or 0 if it is behind.
            let ahead = dx.wrapping_mul(heading[0]).wrapping_add(dy.wrapping_mul(heading[1])).max(0) >> 6;
            self.pull_x[lane] = self.pull_x[lane].saturating_add(dx.wrapping_mul(overlap));
            self.pull_y[lane] = self.pull_y[lane].saturating_add(dy.wrapping_mul(overlap));
            self.obstruction[lane] = self.obstruction[lane].saturating_add(ahead.wrapping_mul(overlap));
            // The lowest bits of the two x values differ if the sides do.
            self.enemies[lane] |= (xs[lane] ^ x) & 1 & mask;
        }
    }
}
