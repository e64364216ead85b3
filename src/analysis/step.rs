//! Stepping a shape alone in empty space.

use super::shape::Shape;
use crate::life::{Count, Rule, World};

/// A world's rule as it acts on the cells that differ from empty space, which under B0 may be alive.
#[derive(Clone, Copy)]
pub struct ObjectRule {
    /// For even and odd generations, counted from now. Neither has B0.
    rules: [Rule; 2],
    /// Whether empty space is alive, likewise.
    is_space_alive: [bool; 2],
}

impl ObjectRule {
    pub fn new(world: World, population: &Count) -> Self {
        let rule = world.rule;
        let is_mostly_alive = population.to_f64() > world.topology.extent().size.area() as f64 / 2.0;
        let is_space_alive = match (rule.has_b0(), rule.next(true, 8)) {
            (false, _) => [false; 2],
            (true, true) => [true; 2],
            (true, false) => [is_mostly_alive, !is_mostly_alive],
        };
        let against = |now: bool, next: bool| {
            let mask = |differs: bool| {
                let outcome = |count| rule.next(differs != now, if now { 8 - count } else { count }) != next;
                (0..=8).map(|count| u16::from(outcome(count)) << count).sum()
            };
            Rule::from_masks(mask(false), mask(true))
        };
        let [even, odd] = is_space_alive;
        Self { rules: [against(even, odd), against(odd, even)], is_space_alive }
    }

    /// The rule that leads on from `generation`.
    pub fn at(self, generation: u32) -> Rule {
        self.rules[generation as usize % 2]
    }

    pub fn is_space_alive(self, generation: u32) -> bool {
        self.is_space_alive[generation as usize % 2]
    }

    /// Whether empty space is the same again after so many generations, as it must be after a period.
    pub fn allows_period(self, period: u32) -> bool {
        self.is_space_alive(period) == self.is_space_alive(0)
    }

    /// What follows `shape`, which is in `generation` and at most 126 cells wide.
    pub fn step(self, shape: &Shape, generation: u32) -> Shape {
        match self.at(generation) {
            Rule::CONWAY => step_by(shape, |alive, [ones, twos, fours, _]| (alive | ones) & twos & !fours),
            rule => step_by(shape, |alive, count| outcomes(rule, alive, count)),
        }
    }
}

/// `next` gives a row from its cells and their [`neighbour_counts`].
fn step_by(shape: &Shape, next: impl Fn(u128, [u128; 4]) -> u128) -> Shape {
    let (mut rows, mut above, mut here) = (Vec::with_capacity(shape.rows.len() + 2), 0, 0);
    for index in 0..shape.rows.len() + 2 {
        let below = shape.rows.get(index).map_or(0, |row| row << 1);
        rows.push(next(here, neighbour_counts(above, here, below)));
        (above, here) = (here, below);
    }
    Shape::new(shape.corner.moved(-1, -1), rows)
}

fn outcomes(rule: Rule, alive: u128, count: [u128; 4]) -> u128 {
    let all_or_none = |all: bool| if all { u128::MAX } else { 0 };
    let with_count = |wanted: u32| {
        let lives =
            alive & all_or_none(rule.next(true, wanted)) | !alive & all_or_none(rule.next(false, wanted));
        (0..4).fold(lives, |cells, digit| cells & (count[digit] ^ all_or_none(wanted >> digit & 1 == 0)))
    };
    let counts = (0..=8).filter(|count| rule.next(true, *count) || rule.next(false, *count));
    counts.fold(0, |cells, count| cells | with_count(count))
}

/// The four binary digits of each cell's count, from the lowest.
fn neighbour_counts(above: u128, here: u128, below: u128) -> [u128; 4] {
    let add = |a: u128, b: u128, c: u128| [a ^ b ^ c, a & b | c & (a ^ b)];
    let [upper, lower] = [above, below].map(|row| add(row << 1, row, row >> 1));
    let middle = add(here << 1, 0, here >> 1);
    let [ones, carry] = add(upper[0], middle[0], lower[0]);
    let [twos, fours] = add(upper[1], middle[1], lower[1]);
    [ones, twos ^ carry, fours ^ twos & carry, fours & twos & carry]
}
