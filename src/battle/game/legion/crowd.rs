//! The simulation's hot loop, which finds how a soldier's neighbours push and block it.
//!
//! Positions are copied into two arrays that hold only their low 16 bits, which is enough for the offset
//! between neighbours. Neighbours are then processed eight at a time in branch-free 16-bit arithmetic, which
//! compiles to the vector instructions that every 64-bit processor has.

use std::ops::Range;

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::memory::bytes;
use super::soldier::{BATCH, Soldier};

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
    pub push: IVec2,
    /// How much the neighbours block the soldier's way. At 64 it stops.
    pub obstruction: i32,
    pub has_enemy: bool,
}

impl Crowd {
    pub fn new(soldiers: usize) -> Crowd {
        Crowd { xs: vec![0; soldiers + LANES], ys: vec![0; soldiers + LANES] }
    }

    pub fn gather(&mut self, soldiers: &[Soldier]) {
        let batches = (
            self.xs.par_chunks_mut(4 * BATCH),
            self.ys.par_chunks_mut(4 * BATCH),
            soldiers.par_chunks(4 * BATCH),
        );
        batches.into_par_iter().for_each(|(xs, ys, soldiers)| {
            for ((x, y), soldier) in xs.iter_mut().zip(ys).zip(soldiers) {
                (*x, *y) = packed(soldier);
            }
        });
    }

    /// Sums the effect of `neighbours`, which are ranges of grid indices. `heading` must be at most 64 long.
    #[inline]
    pub fn pressure(&self, soldier: &Soldier, heading: IVec2, neighbours: [Range<usize>; 3]) -> Pressure {
        let (x, y) = packed(soldier);
        let mut sums = Sums::default();
        for run in neighbours {
            let mut first = run.start;
            loop {
                let present = (run.end - first).min(LANES) as i16;
                let xs = lanes(&self.xs, first);
                let ys = lanes(&self.ys, first);
                sums.add(xs, ys, present, [x, y], [heading.x as i16, heading.y as i16]);
                first += LANES;
                if first >= run.end {
                    break;
                }
            }
        }
        let total = |lanes: [i16; LANES]| lanes.into_iter().map(i32::from).sum::<i32>();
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

#[inline]
fn packed(soldier: &Soldier) -> (i16, i16) {
    (soldier.position.x as i16 & !1 | soldier.side().index() as i16, soldier.position.y as i16)
}

#[inline]
fn lanes(values: &[i16], first: usize) -> &[i16; LANES] {
    values[first..].first_chunk().expect("padded to whole lanes")
}

#[derive(Default)]
struct Sums {
    pull_x: [i16; LANES],
    pull_y: [i16; LANES],
    obstruction: [i16; LANES],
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
        let quarter_square = |offset: i16| (i32::from(offset << 7).wrapping_pow(2) >> 16) as i16;
        for lane in 0..LANES {
            let mask = -i16::from((lane as i16) < present);
            let dx = (xs[lane] & !1).wrapping_sub(x & !1).clamp(-PUSH_DISTANCE, PUSH_DISTANCE);
            let dy = ys[lane].wrapping_sub(y).clamp(-PUSH_DISTANCE, PUSH_DISTANCE);
            let room = quarter_square(PUSH_DISTANCE)
                .wrapping_sub(quarter_square(dx))
                .wrapping_sub(quarter_square(dy));
            let overlap = room.max(0) >> 6 & mask;
            let ahead = dx.wrapping_mul(heading[0]).wrapping_add(dy.wrapping_mul(heading[1])).max(0) >> 6;
            self.pull_x[lane] = self.pull_x[lane].saturating_add(dx.wrapping_mul(overlap));
            self.pull_y[lane] = self.pull_y[lane].saturating_add(dy.wrapping_mul(overlap));
            self.obstruction[lane] = self.obstruction[lane].saturating_add(ahead.wrapping_mul(overlap));
            self.enemies[lane] |= (xs[lane] ^ x) & 1 & mask;
        }
    }
}
