//! Telling a ship from whatever it has only just left, or is passing so closely that the two form one group.

use super::cycle::Cycle;
use super::shape::{Shape, is_small};
use super::step::ObjectRule;

/// How long a shape is run for a ship to come clear of the rest, and how often it is looked at meanwhile.
const GENERATIONS: u32 = 96;
const LOOK_EVERY: u32 = 8;
/// Of such a ship.
const LONGEST_PERIOD: u32 = 16;

/// The ships among the cells of `shape` that fly clear of the other cells, and do not interact with them on the way.
pub fn departing_ships(mut shape: Shape, rule: ObjectRule) -> Vec<Shape> {
    let mut ships = Vec::new();
    while let Some((ship, rest)) = first_to_depart(&shape, rule) {
        ships.push(ship);
        shape = rest;
    }
    ships
}

/// A ship, and the rest of `start`.
fn first_to_depart(start: &Shape, rule: ObjectRule) -> Option<(Shape, Shape)> {
    let mut phases = vec![start.clone()];
    for generation in 1..=GENERATIONS {
        let now = rule.step(phases.last()?, generation - 1);
        if now.is_empty() || !is_small(now.rect()) {
            return None;
        }
        let groups = if generation % LOOK_EVERY == 0 { now.groups() } else { Vec::new() };
        phases.push(now);
        for group in groups {
            let Some(cycle) = Cycle::of(&group, rule, LONGEST_PERIOD).filter(|cycle| cycle.shift != [0, 0])
            else {
                continue;
            };
            let ship = rule.taken_back(group, generation, cycle.period(), cycle.shift);
            if let Some(rest) = start.without(&ship).filter(|rest| run_apart(&ship, rest, &phases, rule)) {
                return Some((ship, rest));
            }
        }
    }
    None
}

/// Whether two shapes, each run alone, together make up each of `phases`.
fn run_apart(one: &Shape, other: &Shape, phases: &[Shape], rule: ObjectRule) -> bool {
    let (mut one, mut other) = (one.clone(), other.clone());
    (0..).zip(&phases[1..]).all(|(generation, whole)| {
        one = rule.step(&one, generation);
        other = rule.step(&other, generation);
        whole.without(&one).as_ref() == Some(&other)
    })
}
