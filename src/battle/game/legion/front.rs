//! A coarse map of the field that tells each side's soldiers where to march and how brave to be. Its squares are called
//! patches, and a survey rebuilds it every [`SURVEY_TICKS`] ticks. Lengths are in field units, in which soldiers start
//! 200 apart.
//!
//! Soldiers march down the gradient of the travel time to the enemy, which the fast sweeping method computes.
//! Jammed patches are slow to cross, so the rear ranks stream round their own army and outflank the enemy.
//!
//! Courage is the fraction of the soldiers nearby that are on one's own side, and it scales damage. That makes
//! a salient weak and an encircling line strong, which is why formations matter.

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::grid::{CELL, Grid};
use super::memory::bytes;
use super::soldier::PACE;
use crate::battle::game::Side;

/// The ticks between two surveys.
pub const SURVEY_TICKS: u32 = 8;
/// The side of a patch, in field units.
pub const PATCH: i32 = 4 * CELL;
/// The fixed-point value of 1: the length of a heading, and the courage of a side with no enemies nearby.
pub const FULL: i32 = 64;

/// The time to cross an open patch, in the unit of all travel times.
pub const CROSSING: u32 = 64;
/// What each stuck soldier in a patch adds to the time to cross it.
const DELAY_PER_SOLDIER: u32 = 12;
/// The most stuck soldiers that count towards a patch's delay.
const MAX_JAM: u16 = 32;
/// The limit on the fall in travel time between two patches, which keeps the gradient from overflowing.
const MAX_DROP: u32 = 1 << 12;
/// The travel time of a patch that no sweep has reached. It leaves room to add to it.
const UNREACHED: u32 = u32::MAX / 2;

pub struct FrontMap {
    /// The number of columns and rows, including an empty border.
    patches: IVec2,
    regiment_width: i32,
    headcounts: Vec<Headcount>,
    /// A summed-area table: for each patch, the number of each side's soldiers in the rectangle from the top left patch
    /// to that one.
    sums: Vec<[u32; 2]>,
    sides: [SideMap; 2],
}

/// The soldiers in one patch. Each pair is indexed by [`Side::index`].
#[derive(Clone, Copy, Default)]
struct Headcount {
    count: [u16; 2],
    /// The number of each side's soldiers that are hardly moving.
    stuck: [u16; 2],
    /// Where one soldier of each side stands.
    sample: [IVec2; 2],
}

/// One side's values for each patch, row by row.
struct SideMap {
    travel_time: Vec<u32>,
    guidance: Vec<Guidance>,
}

/// The heading and the courage of one side's soldiers in one patch.
#[derive(Clone, Copy, Default)]
pub struct Guidance {
    heading: [i8; 2],
    /// The fraction of the soldiers nearby that are on this side, from 0 to [`FULL`].
    pub courage: u8,
}

impl Guidance {
    #[inline]
    pub fn heading(self) -> IVec2 {
        ivec2(self.heading[0].into(), self.heading[1].into())
    }
}

impl FrontMap {
    pub fn new(grid: &Grid, regiment_width: i32) -> FrontMap {
        // Each axis has four more patches: one for rounding up, one to spare, and the border at both ends.
        let patches = grid.size() / PATCH + 4;
        let count = patches.element_product() as usize;
        FrontMap {
            patches,
            regiment_width,
            headcounts: vec![Headcount::default(); count],
            sums: vec![[0; 2]; count],
            sides: Side::ALL
                .map(|_| SideMap { travel_time: vec![0; count], guidance: vec![Guidance::default(); count] }),
        }
    }

    /// Returns the index of the patch at `position`, which must be less than one patch outside the field.
    #[inline]
    fn index(&self, position: IVec2) -> usize {
        let patch = (position + PATCH).as_uvec2() / PATCH as u32;
        (patch.y * self.patches.x as u32 + patch.x) as usize
    }

    #[inline]
    pub fn guidance(&self, side: Side, position: IVec2) -> Guidance {
        self.sides[side.index()].guidance[self.index(position)]
    }

    /// Returns where one enemy in the patch at `position` stood at the last survey.
    #[inline]
    pub fn nearby_enemy(&self, side: Side, position: IVec2) -> Option<IVec2> {
        let headcount = &self.headcounts[self.index(position)];
        let enemy = side.enemy().index();
        (headcount.count[enemy] > 0).then_some(headcount.sample[enemy])
    }

    /// Returns the travel time to the nearest enemy. An open patch takes [`CROSSING`].
    #[inline]
    pub fn travel_time(&self, side: Side, position: IVec2) -> u32 {
        self.sides[side.index()].travel_time[self.index(position)]
    }

    /// Returns the corners of the patches within about `reach` of `point`, which may be off the field. The
    /// first corner is exclusive and the second inclusive, as the summed-area table needs.
    fn patches_around(&self, point: IVec2, reach: i32) -> [IVec2; 2] {
        [point - reach + PATCH / 2, point + reach + PATCH / 2]
            .map(|corner| corner.div_euclid(IVec2::splat(PATCH)).clamp(IVec2::ZERO, self.patches - 2))
    }

    /// Returns roughly how many soldiers of `side` stood within `reach` of `point` at the last survey.
    pub fn headcount(&self, side: Side, point: IVec2, reach: i32) -> u32 {
        let [min, max] = self.patches_around(point, reach.max(PATCH / 2));
        let sum = |x: i32, y: i32| self.sums[(y * self.patches.x + x) as usize][side.index()];
        sum(max.x, max.y) + sum(min.x, min.y) - sum(min.x, max.y) - sum(max.x, min.y)
    }

    /// Returns the position of a soldier of `side` within about `reach` of `point`: the nearest of the one
    /// sample that each patch keeps.
    pub fn nearest_soldier(&self, side: Side, point: IVec2, reach: i32) -> Option<IVec2> {
        let [min, max] = self.patches_around(point, reach.max(PATCH / 2));
        let patches = (min.y + 1..=max.y)
            .flat_map(|y| (min.x + 1..=max.x).map(move |x| (y * self.patches.x + x) as usize));
        let occupied =
            patches.map(|index| &self.headcounts[index]).filter(|patch| patch.count[side.index()] > 0);
        occupied
            .map(|patch| patch.sample[side.index()])
            .min_by_key(|at| (at - point).as_i64vec2().length_squared())
    }

    /// Rebuilds the map from the soldiers' current positions.
    pub fn survey(&mut self, grid: &Grid, tick: u32) {
        self.count_soldiers(grid);
        let survey = Survey {
            patches: self.patches,
            headcounts: &self.headcounts,
            sums: &self.sums,
            // Soldiers see a third of a regiment's width.
            sight: (self.regiment_width / (3 * PATCH)).max(1),
            // Discipline fades steadily to 0 over the time that it takes regiments to march one and a half times their
            // width.
            discipline: (FULL - tick as i32 * PACE / (self.regiment_width * 3 / 2 / FULL)).max(0),
        };
        self.sides.par_iter_mut().zip(Side::ALL).for_each(|(map, side)| {
            survey.solve_travel_time(side, &mut map.travel_time);
            survey.write_guidance(side, map);
        });
    }

    /// Fills `headcounts` and `sums`. Both skip the first row and column, which are the border.
    fn count_soldiers(&mut self, grid: &Grid) {
        let columns = self.patches.x as usize;
        self.headcounts[columns..].par_chunks_mut(columns).enumerate().for_each(|(row, patches)| {
            patches.fill(Headcount::default());
            let top = row as i32 * PATCH / CELL;
            for cell_row in top..top + PATCH / CELL {
                for soldier in grid.in_row(cell_row, 0..=i32::MAX) {
                    let patch = &mut patches[(soldier.position.x / PATCH + 1) as usize];
                    let side = soldier.side().index();
                    patch.count[side] = patch.count[side].saturating_add(1);
                    // A soldier is stuck below a third of the marching pace.
                    let is_stuck = soldier.velocity().length_squared() < PACE * PACE / 9;
                    patch.stuck[side] = patch.stuck[side].saturating_add(is_stuck.into());
                    patch.sample[side] = soldier.position;
                }
            }
        });
        for row_start in (columns..self.headcounts.len()).step_by(columns) {
            let mut row_sums = [0; 2];
            for index in row_start..row_start + columns {
                for (side, row_sum) in row_sums.iter_mut().enumerate() {
                    *row_sum += u32::from(self.headcounts[index].count[side]);
                    self.sums[index][side] = self.sums[index - columns][side] + *row_sum;
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let sides = self.sides.iter().map(|map| bytes(&map.travel_time) + bytes(&map.guidance));
        bytes(&self.headcounts) + bytes(&self.sums) + sides.sum::<usize>()
    }
}

/// The counts of one survey, from which each side's map is computed.
struct Survey<'a> {
    patches: IVec2,
    headcounts: &'a [Headcount],
    sums: &'a [[u32; 2]],
    /// The radius, in patches, within which soldiers count towards courage.
    sight: i32,
    /// How strongly soldiers still march straight ahead instead of following the slope, from 0 to [`FULL`].
    discipline: i32,
}

impl Survey<'_> {
    /// Computes each patch's travel time to the enemy, by sweeping the map once in each diagonal direction.
    fn solve_travel_time(&self, side: Side, times: &mut [u32]) {
        for (time, headcount) in times.iter_mut().zip(self.headcounts) {
            *time = if headcount.count[side.enemy().index()] > 0 { 0 } else { UNREACHED };
        }
        let (columns, rows) = (self.patches.x as usize, self.patches.y as usize);
        let mut relax = |index: usize| {
            let horizontal = times[index - 1].min(times[index + 1]);
            let vertical = times[index - columns].min(times[index + columns]);
            let jam = self.headcounts[index].stuck[side.index()].min(MAX_JAM);
            let cost = CROSSING + DELAY_PER_SOLDIER * u32::from(jam);
            let time = horizontal.min(vertical) + step_time(horizontal.abs_diff(vertical), cost);
            times[index] = times[index].min(time);
        };
        // Each side sweeps from the enemy's end first, so that neither has the better map.
        let eastwards = side == Side::Monsters;
        for (down, east) in [(true, eastwards), (false, eastwards), (true, !eastwards), (false, !eastwards)] {
            for row in (1..rows - 1).map(|row| if down { row } else { rows - 1 - row }) {
                for column in 1..columns - 1 {
                    relax(row * columns + if east { column } else { columns - 1 - column });
                }
            }
        }
    }

    fn write_guidance(&self, side: Side, map: &mut SideMap) {
        let columns = self.patches.x as usize;
        let times = &map.travel_time;
        let enemy_centre = self.median_patch(side.enemy());
        let forward = if side == Side::Brothers { IVec2::X } else { IVec2::NEG_X };
        for row in 1..self.patches.y - 1 {
            for column in 1..self.patches.x - 1 {
                let index = (row * self.patches.x + column) as usize;
                // Returns the signed fall in travel time along the axis on which patches are `stride` apart.
                let descent = |stride: usize| {
                    let before = times[index - stride];
                    let here = times[index];
                    let after = times[index + stride];
                    let drop = here.saturating_sub(before.min(after)).min(MAX_DROP) as i32;
                    if before < after { -drop } else { drop }
                };
                let downhill = with_length(ivec2(descent(1), descent(columns)), FULL);
                // A weaker pull towards the enemy's centre bends the flanks round the enemy.
                let inwards = with_length(enemy_centre - ivec2(column, row), FULL * 3 / 4);
                let downhill =
                    if downhill == IVec2::ZERO { downhill } else { with_length(downhill + inwards, FULL) };
                // Soldiers stop holding their course near the enemy: the limit falls from `FULL` at a travel time
                // of ten open patches to 0 at two.
                let limit = (times[index] / 8).saturating_sub(16).min(FULL as u32) as i32;
                let discipline = self.discipline.min(limit);
                let heading = with_length(downhill * (FULL - discipline) + forward * FULL * discipline, FULL);
                let courage = self.courage(side, ivec2(column, row));
                map.guidance[index] = Guidance { heading: [heading.x as i8, heading.y as i8], courage };
            }
        }
    }

    /// Returns the patch at the median column and row of a side's soldiers.
    fn median_patch(&self, side: Side) -> IVec2 {
        let columns = self.patches.x as usize;
        let half = self.sums[self.sums.len() - 1][side.index()].div_ceil(2);
        // The last row of the summed-area table is cumulative by column, and its last column by row.
        let is_below_half = |sums: &&[u32; 2]| sums[side.index()] < half;
        let column = self.sums[self.sums.len() - columns..].iter().take_while(is_below_half).count();
        let row = self.sums[columns - 1..].iter().step_by(columns).take_while(is_below_half).count();
        ivec2(column as i32, row as i32)
    }

    /// Returns the side's fraction of the soldiers within `sight` of `patch`, from 0 to [`FULL`].
    fn courage(&self, side: Side, patch: IVec2) -> u8 {
        let min = (patch - self.sight - 1).max(IVec2::ZERO);
        let max = (patch + self.sight).min(self.patches - 1);
        let [own, enemies] = [side, side.enemy()].map(|side| {
            let sum = |x: i32, y: i32| self.sums[(y * self.patches.x + x) as usize][side.index()];
            sum(max.x, max.y) + sum(min.x, min.y) - sum(min.x, max.y) - sum(max.x, min.y)
        });
        if enemies == 0 { FULL as u8 } else { (FULL as u32 * own / (own + enemies)) as u8 }
    }
}

/// The update of the eikonal equation. Returns the time to add to the smaller of two perpendicular
/// neighbours' times, which differ by `difference`, in a patch that takes `cost` to cross. The exact value is
/// `(difference + √(2 cost² - difference²)) / 2`, which a parabola approximates to within 1%.
#[inline]
fn step_time(difference: u32, cost: u32) -> u32 {
    if difference >= cost {
        return cost;
    }
    (181 * cost + 128 * difference - 53 * difference * difference / cost) / 256
}

/// Returns `vector` scaled to `length`, to within 4%.
#[inline]
pub fn with_length(vector: IVec2, length: i32) -> IVec2 {
    let size = vector.abs();
    // The "alpha max plus beta min" estimate of the length needs no square root.
    let norm = (123 * size.max_element() + 51 * size.min_element()) / 128;
    vector * length / norm.max(1)
}
