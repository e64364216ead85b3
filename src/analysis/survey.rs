//! Deciding what each group in and around one rectangle of a world is.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::gather::{Outcome, Surroundings};
use super::groups::Groups;
use super::recognizer::{Part, Recognizer};
use super::shape::{LONGEST_SIDE, Shape, is_small};
use super::specimen::Specimen;
use crate::life::{BLOCK_SIDE, BlockAt, Rect, Spot};

/// A group that repeats so soon is taken as it is, whatever lies around it.
const SHORT_PERIOD: u32 = 4;
/// The longest period that shows in one block of a large group.
const PATCH_PERIOD: i64 = (LONGEST_SIDE - BLOCK_SIDE) / 2;

/// Why a group is no object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    Active,
    Unidentified,
}

enum State {
    Open,
    Objects(Arc<[Part]>),
    /// Its cells are those of gathered objects.
    Gathered,
    Left(Leftover),
}

/// It is complete for whatever has a cell in its rectangle. Further out, things may be cut off.
pub struct Survey {
    pub groups: Groups,
    states: Vec<State>,
    /// Each with the origin of its place.
    gathered: Vec<(Part, Spot)>,
}

impl Survey {
    pub fn of(specimen: &Specimen, rect: Rect, recognizer: &mut Recognizer) -> Self {
        let groups = Groups::of(specimen.grid_around(rect));
        let topology = specimen.world.topology;
        let dead_edges = topology.has_dead_edges().then(|| topology.extent());
        let surroundings = Surroundings { groups: &groups, rule: recognizer.rule, dead_edges };

        let mut shape = Shape::EMPTY;
        let at_first_sight = |group: usize| {
            let around = groups.rect(group);
            if !is_small(around) {
                let leftover = if is_steady(&surroundings, group, rect) {
                    Leftover::Unidentified
                } else {
                    Leftover::Active
                };
                return State::Left(leftover);
            }
            if dead_edges.is_some_and(|inside| !inside.holds(around.grown(SHORT_PERIOD.into()))) {
                return State::Open;
            }
            groups.read(group, &mut shape);
            recognizer.parts(&shape.rows, SHORT_PERIOD).map_or(State::Open, State::Objects)
        };
        let mut states: Vec<_> = (0..groups.count()).map(at_first_sight).collect();

        let (mut gathered, mut seen) = (Vec::new(), FxHashSet::default());
        for seed in 0..states.len() {
            if !matches!(states[seed], State::Open) {
                continue;
            }
            let (outcome, members) = surroundings.gather(seed);
            let is_unknown = matches!(outcome, Outcome::Unknown);
            states[seed] = State::Left(if is_unknown { Leftover::Unidentified } else { Leftover::Active });
            match outcome {
                Outcome::Repeats { shape, period } => {
                    let Some(parts) = recognizer.parts(&shape.rows, period) else { continue };
                    members.iter().for_each(|group| states[*group] = State::Gathered);
                    // Two objects may each have gathered the same bystander.
                    let is_new =
                        |part: &&Part| seen.insert((part.place(shape.corner).cell, part.shape.rows.clone()));
                    gathered.extend(parts.iter().filter(is_new).map(|part| (part.clone(), shape.corner)));
                }
                Outcome::Spreads => {
                    for group in members {
                        if matches!(states[group], State::Open) {
                            states[group] = State::Left(Leftover::Active);
                        }
                    }
                }
                Outcome::Changes | Outcome::Unknown => {}
            }
        }
        Self { groups, states, gathered }
    }

    /// Each with the origin of its place.
    pub fn objects(&self) -> impl Iterator<Item = (&Part, Spot)> {
        let plain = self.states.iter().enumerate().flat_map(|(group, state)| {
            let parts = if let State::Objects(parts) = state { &parts[..] } else { &[] };
            let origin = self.groups.rect(group).top_left();
            parts.iter().map(move |part| (part, origin))
        });
        plain.chain(self.gathered.iter().map(|(part, origin)| (part, *origin)))
    }

    /// The groups that are in no object.
    pub fn leftovers(&self) -> impl Iterator<Item = (usize, Leftover)> {
        self.states.iter().enumerate().filter_map(|(group, state)| match state {
            State::Left(leftover) => Some((group, *leftover)),
            _ => None,
        })
    }
}

/// Whether every block of `rect` in which a large group lies comes round again soon.
fn is_steady(surroundings: &Surroundings, group: usize, rect: Rect) -> bool {
    let Surroundings { groups, rule, dead_edges } = surroundings;
    let mut seen = FxHashSet::default();
    let blocks = groups.words(group, rect).map(|(start, _)| BlockAt::holding(start).rect());
    blocks.filter(|block| seen.insert(block.top_left())).all(|block| {
        let (start, mut now) = (groups.grid.shape(block), groups.grid.shape(block.grown(PATCH_PERIOD)));
        (1..=PATCH_PERIOD as u32).any(|generation| {
            // The margin goes stale by a cell in each generation.
            now = rule.step(&now, generation - 1).clipped(block.grown(PATCH_PERIOD - i64::from(generation)));
            if let Some(inside) = dead_edges {
                now = now.clipped(*inside);
            }
            rule.allows_period(generation) && now.clipped(block) == start
        })
    })
}
