//! Separates a ship from something that it has only just left, or is passing so closely that the two form one
//! *group*: a set of live cells linked by being within two cells of each other.

use super::object_rule::ObjectRule;
use super::shape::{BitShape, is_small};
use super::shape_cycle::ShapeCycle;

/// How many generations a shape is run for a ship to get clear of the rest.
const GENERATIONS: u32 = 96;
/// The generations between two checks for a ship.
const CHECK_INTERVAL: u32 = 8;
/// The longest period of a ship that is found this way.
const LONGEST_PERIOD: u32 = 16;

/// Returns the ships among the cells of `shape` that fly clear of the other cells without interacting with
/// them.
pub fn separable_ships(mut shape: BitShape, rule: &ObjectRule) -> Vec<BitShape> {
    let mut ships = Vec::new();
    while let Some((ship, rest)) = first_separable_ship(&shape, rule) {
        ships.push(ship);
        shape = rest;
    }
    ships
}

/// Returns the first ship to get clear, as its cells are in `start`, and the other cells of `start`.
fn first_separable_ship(start: &BitShape, rule: &ObjectRule) -> Option<(BitShape, BitShape)> {
    let mut phases = vec![start.clone()];
    for generation in 1..=GENERATIONS {
        let now = rule.step(phases.last()?, generation - 1);
        if now.is_empty() || !is_small(now.rect()) {
            return None;
        }
        let groups = if generation % CHECK_INTERVAL == 0 { now.groups() } else { Vec::new() };
        phases.push(now);
        for group in groups {
            let Some(cycle) =
                ShapeCycle::of(&group, rule, LONGEST_PERIOD).filter(|cycle| cycle.shift != [0, 0])
            else {
                continue;
            };
            let ship = rule.rewound(group, generation, cycle.period(), cycle.shift);
            if let Some(rest) = start.without(&ship)
                && evolve_independently(&ship, &rest, &phases, rule)
            {
                return Some((ship, rest));
            }
        }
    }
    None
}

/// Whether two shapes, each run alone, add up to `phases` in every generation.
fn evolve_independently(one: &BitShape, other: &BitShape, phases: &[BitShape], rule: &ObjectRule) -> bool {
    let mut one = one.clone();
    let mut other = other.clone();
    (0..).zip(&phases[1..]).all(|(generation, whole)| {
        one = rule.step(&one, generation);
        other = rule.step(&other, generation);
        whole.without(&one).as_ref() == Some(&other)
    })
}
