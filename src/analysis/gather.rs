//! Finding the rest of an object whose pieces lie apart, such as a shuttle and its blocks or a ship and its sparks.

use super::groups::Groups;
use super::shape::{Shape, is_small, set_bits};
use super::step::ObjectRule;
use crate::life::{Rect, Spot};

const LONGEST_PERIOD: u32 = 1024;
/// What is still touching new groups after so many rounds is a fire.
const MOST_ROUNDS: usize = 12;
/// Generations between looks at the neighbours. After a touch the run is no longer the world's, so it is short.
const STRETCH: u32 = 4;

pub enum Outcome {
    Repeats {
        shape: Shape,
        period: u32,
    },
    /// It dies, or turns into something else.
    Changes,
    /// It outgrows an object, and so do all that it touched.
    Spreads,
    /// It repeats only thanks to a dead edge, or has shown nothing within the longest period.
    Unknown,
}

pub struct Surroundings<'a> {
    pub groups: &'a Groups,
    pub rule: ObjectRule,
    /// Outside them nothing lives.
    pub dead_edges: Option<Rect>,
}

impl Surroundings<'_> {
    /// Runs a small group together with whatever it touches. Also returns all those groups.
    pub fn gather(&self, seed: usize) -> (Outcome, Vec<usize>) {
        let (mut whole, mut piece) = (Shape::EMPTY, Shape::EMPTY);
        let (mut members, mut touched) = (Vec::new(), vec![seed]);
        for _ in 0..MOST_ROUNDS {
            for group in touched {
                if !is_small(self.groups.rect(group)) {
                    return (Outcome::Spreads, members);
                }
                self.groups.read(group, &mut piece);
                let Some(larger) = whole.union(&piece) else { return (Outcome::Spreads, members) };
                whole = larger;
                members.push(group);
            }
            match self.run(&whole) {
                Ok(outcome) => return (outcome, members),
                Err(groups) => touched = groups,
            }
        }
        (Outcome::Spreads, members)
    }

    /// Fails with the other groups that `start` comes near.
    fn run(&self, start: &Shape) -> Result<Outcome, Vec<usize>> {
        let (mut now, mut trail, mut is_held_by_edge) = (start.clone(), Shape::EMPTY, false);
        // The shape at the last power of two shows a cycle that does not pass through the start.
        let (mut marked, mut marked_at) = (start.clone(), 0);
        for generation in 1..=LONGEST_PERIOD {
            now = self.rule.step(&now, generation - 1);
            if let Some(inside) = self.dead_edges.filter(|inside| !inside.holds(now.rect())) {
                (now, is_held_by_edge) = (now.clipped(inside), true);
            }
            if now.rows == start.rows && self.rule.allows_period(generation) {
                let repeats = Outcome::Repeats { shape: start.clone(), period: generation };
                return Ok(if is_held_by_edge { Outcome::Unknown } else { repeats });
            }
            let Some(longer) = trail.union(&now) else { return Ok(Outcome::Spreads) };
            trail = longer;
            let period = generation - marked_at;
            let shift = now.shift_from(&marked).filter(|_| self.rule.allows_period(period));
            if generation % STRETCH == 0 || shift.is_some() {
                self.check_clear(&std::mem::replace(&mut trail, Shape::EMPTY), start)?;
            }
            if let Some(shift) = shift {
                // A ship never comes back to the sparks that it has now. Its cycle, taken back, has them.
                self.check_clear(&self.taken_back(now, generation, period, shift), start)?;
                return Ok(Outcome::Changes);
            }
            if generation.is_power_of_two() {
                (marked, marked_at) = (now.clone(), generation);
            }
        }
        Ok(Outcome::Unknown)
    }

    /// What a shape of a cycle was in generation 0, had it always been in that cycle.
    fn taken_back(&self, shape: Shape, generation: u32, period: u32, [cols, rows]: [i64; 2]) -> Shape {
        let periods = generation.div_ceil(period);
        let later = (generation..periods * period)
            .fold(shape, |shape, generation| self.rule.step(&shape, generation));
        later.moved(-cols * i64::from(periods), -rows * i64::from(periods))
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
