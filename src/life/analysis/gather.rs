//! Finding the rest of an object whose pieces lie apart, such as a shuttle and its blocks or a ship and its sparks.

use rustc_hash::FxHashSet;

use super::edges::Edges;
use super::groups::Groups;
use super::shape::{LONGEST_SIDE, Shape, is_small, set_bits};
use super::step::ObjectRule;
use crate::life::world::{BLOCK_SIDE, BlockAt, CycleFinder, Rect, Spot};

/// What is still touching new groups after so many rounds is a fire.
const MOST_ROUNDS: usize = 12;
/// Generations between looks at the neighbours. After a touch the run is no longer the world's, so it is short.
const STRETCH: u32 = 4;
/// Stepping the part of a shape that lies in one copy of the world costs about as much as so many rows more.
const ROWS_A_COPY: u64 = 64;
/// The longest period that shows in one block of a large group.
const BLOCK_PERIOD: i64 = (LONGEST_SIDE - BLOCK_SIDE) / 2;

#[derive(Clone, Copy)]
pub enum Outcome {
    Repeats {
        period: u32,
    },
    /// It repeats only thanks to an edge of the world.
    HeldByEdge,
    /// It dies, or turns into something else.
    Changes,
    /// It outgrows an object.
    Spreads,
    Undecided,
}

pub struct Gathering {
    pub outcome: Outcome,
    /// The groups that were run together, and their cells.
    pub members: Vec<usize>,
    pub shape: Shape,
    pub rows_stepped: u64,
}

pub struct Surroundings<'a> {
    pub groups: &'a Groups,
    pub rule: ObjectRule,
    pub edges: Edges,
}

impl Surroundings<'_> {
    /// Runs the groups `seeds` together with whatever they touch, unless that is known to spread.
    pub fn gather(
        &self,
        seeds: Vec<usize>,
        longest_period: u32,
        spreads: impl Fn(usize) -> bool,
    ) -> Gathering {
        let mut all = Gathering {
            outcome: Outcome::Spreads,
            members: Vec::new(),
            shape: Shape::EMPTY,
            rows_stepped: 0,
        };
        let (mut touched, mut piece) = (seeds, Shape::EMPTY);
        for _ in 0..MOST_ROUNDS {
            for group in touched {
                if spreads(group) || !is_small(self.groups.rect(group)) {
                    return all;
                }
                self.groups.read(group, &mut piece);
                let Some(larger) = all.shape.union(&piece) else { return all };
                all.shape = larger;
                all.members.push(group);
            }
            match self.run(&all.shape, longest_period, &mut all.rows_stepped) {
                Ok(outcome) => return Gathering { outcome, ..all },
                Err(groups) => touched = groups,
            }
        }
        all
    }

    /// Whether every block of `rect` in which a large group lies comes round again soon.
    pub fn is_steady(&self, group: usize, rect: Rect) -> bool {
        let (grid, mut seen) = (&self.groups.grid, FxHashSet::default());
        let blocks = self.groups.words(group, rect).map(|(start, _)| BlockAt::holding(start).rect());
        blocks.filter(|block| seen.insert(block.top_left())).all(|block| {
            let (start, mut now) = (grid.shape(block), grid.shape(block.grown(BLOCK_PERIOD)));
            (1..=BLOCK_PERIOD as u32).any(|generation| {
                // The margin goes stale by a cell in each generation.
                let fresh = block.grown(BLOCK_PERIOD - i64::from(generation));
                now = self.edges.step(self.rule, &now, generation - 1).clipped(fresh);
                self.rule.allows_period(generation) && now.clipped(block) == start
            })
        })
    }

    /// Fails with the other groups that `start` comes near.
    fn run(&self, start: &Shape, longest_period: u32, rows_stepped: &mut u64) -> Result<Outcome, Vec<usize>> {
        let (mut now, mut trail, mut is_held_by_edge) = (start.clone(), Shape::EMPTY, false);
        // This finds a cycle that does not pass through `start`.
        let mut cycle_finder = CycleFinder::<Shape, u32>::starting_at(start.clone());
        for generation in 1..=longest_period {
            let rows = now.rows.len() as u64;
            *rows_stepped += rows + self.edges.copies_under(&now) * (rows + ROWS_A_COPY);
            let next = self.edges.step(self.rule, &now, generation - 1);
            is_held_by_edge |=
                self.edges.affect(now.rect().grown(1)) && next != self.rule.step(&now, generation - 1);
            now = next;
            if now.rows == start.rows && self.rule.allows_period(generation) {
                return Ok(if is_held_by_edge {
                    Outcome::HeldByEdge
                } else {
                    Outcome::Repeats { period: generation }
                });
            }
            let Some(longer) = trail.union(&now) else { return Ok(Outcome::Spreads) };
            trail = longer;
            cycle_finder.advance(&1);
            let repeat = match cycle_finder.saved() {
                Some((saved, period)) if self.rule.allows_period(*period) => {
                    now.shift_from(saved).map(|shift| (*period, shift))
                }
                _ => None,
            };
            if generation % STRETCH == 0 || repeat.is_some() {
                self.check_clear(&std::mem::replace(&mut trail, Shape::EMPTY), start)?;
            }
            if let Some((period, shift)) = repeat {
                // A ship never comes back to the sparks that it has now. Its cycle, taken back, has them.
                self.check_clear(&self.rule.taken_back(now, generation, period, shift), start)?;
                return Ok(Outcome::Changes);
            }
            cycle_finder.save_if_due(|| now.clone());
        }
        Ok(Outcome::Undecided)
    }

    /// Fails with the groups that have a cell within reach of `trail`, apart from the cells of `own`.
    fn check_clear(&self, trail: &Shape, own: &Shape) -> Result<(), Vec<usize>> {
        let (reach, mut touched) = (trail.reach(), Vec::new());
        for (row, near) in (reach.corner.row..).zip(&reach.rows) {
            let start = Spot { row, ..reach.corner };
            let others = near & self.groups.grid.line(start) & !own.line(start);
            touched.extend(set_bits(others).map(|col| self.groups.at(start.moved(col, 0))));
        }
        touched.sort_unstable();
        touched.dedup();
        if touched.is_empty() { Ok(()) } else { Err(touched) }
    }
}
