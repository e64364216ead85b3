//! Runs a group together with the groups that it comes near. This finds objects whose pieces lie apart, such
//! as a shuttle and its stabilisers or a ship and its sparks.
//!
//! A *group* is a set of live cells that are linked by being within two cells of each other. A *block* in the
//! code is an aligned square of 64 x 64 cells.

use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::Groups;
use super::object_rule::ObjectRule;
use super::obstacles::Obstacles;
use super::shape::{BitShape, LONGEST_SIDE, is_small, set_bits};
use crate::life::world::{BLOCK_SIDE, BlockPos, CellPos, CycleFinder, Rect};

/// Each round adds the groups that the last run came near. A shape that still reaches new groups after this
/// many rounds counts as spreading.
const MAX_ROUNDS: usize = 12;
/// The generations between two checks for nearby groups. The interval is short, because a run no longer
/// matches the real world once it has come near a group that it leaves out.
const CHECK_INTERVAL: u32 = 4;
/// The longest period that can be detected in one block of a large group. The block needs a margin of a cell
/// for each generation.
const BLOCK_PERIOD: i64 = (LONGEST_SIDE - BLOCK_SIDE) / 2;
/// Limits the memory for runs that are remembered. They are all forgotten when there are this many.
const MAX_REMEMBERED_RUNS: usize = 4096;

/// What the cells of a joint run do.
#[derive(Clone, Copy)]
pub enum RunOutcome {
    /// It returns to its starting form, perhaps in another position.
    Repeats { period: u32 },
    /// It repeats, but only because of an edge of the world or a fixed cell, such as a wall.
    HeldByObstacle,
    /// It dies, or turns into something else.
    Changes,
    /// It grows too large for an object, or keeps reaching more groups.
    Spreads,
    /// It did none of these within the generations allowed.
    Undecided,
}

/// The result of running some groups together.
pub struct JointRun {
    pub outcome: RunOutcome,
    /// The groups that were run together.
    pub members: Vec<usize>,
    /// The cells of those groups, in the current generation.
    pub shape: BitShape,
    /// The work that was done, in rows of cells.
    pub rows_stepped: u64,
}

pub struct JointRunner<'a> {
    pub groups: &'a Groups,
    pub rule: &'a ObjectRule,
    pub obstacles: Obstacles<'a>,
    /// The runs so far, by their groups in ascending order. Neighbouring groups each lead to the same runs.
    remembered: FxHashMap<Vec<usize>, RememberedRun>,
}

/// The result of [`JointRunner::run`] for one set of groups.
#[derive(Clone)]
struct RememberedRun {
    result: Result<RunOutcome, Vec<usize>>,
    rows_stepped: u64,
    longest_period: u32,
}

impl RememberedRun {
    /// Whether a run of up to `longest_period` generations would give the same result.
    fn holds_for(&self, longest_period: u32) -> bool {
        match self.result {
            Ok(RunOutcome::Undecided) => longest_period == self.longest_period,
            _ => longest_period >= self.longest_period,
        }
    }
}

impl<'a> JointRunner<'a> {
    pub fn new(groups: &'a Groups, rule: &'a ObjectRule, obstacles: Obstacles<'a>) -> Self {
        Self { groups, rule, obstacles, remembered: FxHashMap::default() }
    }

    /// Runs the groups `seeds`. Whenever they come near other groups, it adds those and starts again. It
    /// gives up at a group for which `spreads` holds.
    pub fn run_together(
        &mut self,
        seeds: Vec<usize>,
        longest_period: u32,
        spreads: impl Fn(usize) -> bool,
    ) -> JointRun {
        let mut joint = JointRun {
            outcome: RunOutcome::Spreads,
            members: Vec::new(),
            shape: BitShape::EMPTY,
            rows_stepped: 0,
        };
        let mut touched = seeds;
        let mut piece = BitShape::EMPTY;
        for _ in 0..MAX_ROUNDS {
            for group in touched {
                if spreads(group) || !is_small(self.groups.rect(group)) {
                    return joint;
                }
                self.groups.copy_into(group, &mut piece);
                let Some(larger) = joint.shape.union(&piece) else { return joint };
                joint.shape = larger;
                joint.members.push(group);
            }
            let run = self.run_or_remember(&joint, longest_period);
            // A remembered run counts against the budget too, so that results do not depend on what is remembered.
            joint.rows_stepped += run.rows_stepped;
            match run.result {
                Ok(outcome) => return JointRun { outcome, ..joint },
                Err(groups) => touched = groups,
            }
        }
        joint
    }

    fn run_or_remember(&mut self, joint: &JointRun, longest_period: u32) -> RememberedRun {
        let mut members = joint.members.clone();
        members.sort_unstable();
        if let Some(run) = self.remembered.get(&members).filter(|run| run.holds_for(longest_period)) {
            return run.clone();
        }
        let mut rows_stepped = 0;
        let result = self.run(&joint.shape, longest_period, &mut rows_stepped);
        let run = RememberedRun { result, rows_stepped, longest_period };
        if self.remembered.len() == MAX_REMEMBERED_RUNS {
            self.remembered.clear();
        }
        self.remembered.insert(members, run.clone());
        run
    }

    /// Whether every block of `rect` that has cells of a large `group` repeats within [`BLOCK_PERIOD`]
    /// generations.
    pub fn is_steady(&self, group: usize, rect: Rect) -> bool {
        let grid = &self.groups.grid;
        let mut seen = FxHashSet::default();
        let blocks = self.groups.words(group, rect).map(|(start, _)| BlockPos::holding(start).rect());
        blocks.filter(|block| seen.insert(block.top_left())).all(|block| {
            let start = grid.shape(block);
            let mut now = grid.shape(block.grown(BLOCK_PERIOD));
            (1..=BLOCK_PERIOD as u32).any(|generation| {
                // The cells beyond the margin are unknown, so the valid area shrinks by a cell in each
                // generation.
                let valid_area = block.grown(BLOCK_PERIOD - i64::from(generation));
                now = self.obstacles.step(self.rule, &now, generation - 1).clipped(valid_area);
                self.rule.allows_period(generation) && now.clipped(block) == start
            })
        })
    }

    /// Runs `start` alone, and adds the work done to `rows_stepped`. If it comes near other groups, the error
    /// lists them.
    fn run(
        &self,
        start: &BitShape,
        longest_period: u32,
        rows_stepped: &mut u64,
    ) -> Result<RunOutcome, Vec<usize>> {
        let mut now = start.clone();
        // The trail has every cell that was alive since the last check for nearby groups.
        let mut trail = BitShape::EMPTY;
        let mut is_held = false;
        // This finds a cycle that does not pass through `start`.
        let mut cycle_finder = CycleFinder::<BitShape, u32>::starting_at(start.clone());
        for generation in 1..=longest_period {
            *rows_stepped += self.obstacles.cost_of_step(self.rule, &now);
            let next = self.obstacles.step(self.rule, &now, generation - 1);
            is_held |=
                self.obstacles.affected_area(&now).is_some() && next != self.rule.step(&now, generation - 1);
            now = next;
            if now.shift_from(start).is_some() && self.rule.allows_period(generation) {
                return Ok(if is_held {
                    RunOutcome::HeldByObstacle
                } else {
                    RunOutcome::Repeats { period: generation }
                });
            }
            let Some(longer) = trail.extended_by(&now) else { return Ok(RunOutcome::Spreads) };
            trail = longer;
            cycle_finder.advance(&1);
            let repeat = match cycle_finder.saved() {
                Some((saved, period)) if self.rule.allows_period(*period) => {
                    now.shift_from(saved).map(|shift| (*period, shift))
                }
                _ => None,
            };
            if generation % CHECK_INTERVAL == 0 || repeat.is_some() {
                self.check_no_groups_near(&trail, start)?;
                trail.rows.clear();
            }
            if let Some((period, shift)) = repeat {
                // The shape has entered a cycle that does not include `start`, perhaps because a spark is
                // missing. A ship flies away from its sparks and never touches them, so rewind the cycle to
                // generation 0 to find them.
                self.check_no_groups_near(&self.rule.rewound(now, generation, period, shift), start)?;
                return Ok(RunOutcome::Changes);
            }
            cycle_finder.save_if_due(|| now.clone());
        }
        Ok(RunOutcome::Undecided)
    }

    /// Fails with the groups that have a cell within two cells of `trail`. The cells of `own` are ignored.
    fn check_no_groups_near(&self, trail: &BitShape, own: &BitShape) -> Result<(), Vec<usize>> {
        let reach = trail.reach();
        let mut touched = Vec::new();
        for (row, near) in (reach.corner.row..).zip(&reach.rows).filter(|(_, near)| **near != 0) {
            let start = CellPos { row, ..reach.corner };
            let live = near & self.groups.grid.row_from(start);
            if live != 0 {
                let others = live & !own.row_from(start);
                touched.extend(set_bits(others).map(|col| self.groups.at(start.moved(col, 0))));
            }
        }
        touched.sort_unstable();
        touched.dedup();
        if touched.is_empty() { Ok(()) } else { Err(touched) }
    }
}
