//! Deciding what each group in and around one rectangle of a world is.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gather::{Outcome, Surroundings};
use super::groups::Groups;
use super::recognizer::{Part, Recognizer};
use super::shape::{Shape, is_small};
use super::specimen::Specimen;
use crate::life::{Rect, Spot};

/// A group that repeats so soon is taken as it is, whatever lies around it.
const SHORT_PERIOD: u32 = 4;
/// Other groups are run for so long, and then for the longest period, while the effort allowed lasts.
const MIDDLING_PERIOD: u32 = 16;
const LONGEST_PERIOD: u32 = 1024;
/// In cells, between pieces of one object.
const WIDEST_GAP: i64 = 16;

/// Why a group is no object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    Active,
    Unidentified,
}

enum State {
    Objects(Arc<[Part]>),
    /// Its cells are those of gathered objects.
    Gathered,
    /// It has not repeated yet.
    Open,
    /// It is active, and so is whatever touches it.
    Spreading,
    Left(Leftover),
}

/// It is complete for whatever has a cell in its rectangle. Further out, things may be cut off.
pub struct Survey {
    pub groups: Groups,
    states: Vec<State>,
    gathered: Gathered,
}

/// Objects with the origins of their places. The key is the first cell and the shape, since two objects may each
/// have gathered the same bystander.
type Gathered = BTreeMap<([i64; 2], Vec<u128>), (Part, Spot)>;

struct Search<'a> {
    surroundings: Surroundings<'a>,
    recognizer: &'a mut Recognizer,
    states: Vec<State>,
    gathered: Gathered,
}

impl Survey {
    /// `effort` is the rows that may be stepped in vain in search of long periods. A fire would take any number.
    pub fn of(specimen: &Specimen, rect: Rect, recognizer: &mut Recognizer, effort: u64) -> Self {
        let groups = Groups::of(specimen.grid_around(rect));
        let topology = specimen.world.topology;
        let dead_edges = topology.has_dead_edges().then(|| topology.extent());
        let surroundings = Surroundings { groups: &groups, rule: recognizer.rule, dead_edges };
        let mut search = Search { surroundings, recognizer, states: Vec::new(), gathered: Gathered::new() };
        let mut shape = Shape::EMPTY;
        search.states =
            (0..groups.count()).map(|group| search.at_first_sight(group, rect, &mut shape)).collect();
        search.gather_all(MIDDLING_PERIOD, effort / 4 * 3);
        search.gather_all(LONGEST_PERIOD, effort / 4);
        let Search { states, gathered, .. } = search;
        Self { groups, states, gathered }
    }

    /// Each with the origin of its place.
    pub fn objects(&self) -> impl Iterator<Item = (&Part, Spot)> {
        let plain = self.states.iter().enumerate().flat_map(|(group, state)| {
            let parts = if let State::Objects(parts) = state { &parts[..] } else { &[] };
            let origin = self.groups.rect(group).top_left();
            parts.iter().map(move |part| (part, origin))
        });
        plain.chain(self.gathered.values().map(|(part, origin)| (part, *origin)))
    }

    /// The groups that are in no object.
    pub fn leftovers(&self) -> impl Iterator<Item = (usize, Leftover)> {
        self.states.iter().enumerate().filter_map(|(group, state)| match state {
            State::Objects(_) | State::Gathered => None,
            State::Open | State::Spreading => Some((group, Leftover::Active)),
            State::Left(leftover) => Some((group, *leftover)),
        })
    }
}

impl Search<'_> {
    /// Settles a group that repeats soon, or is too large. `shape` is memory to work in.
    fn at_first_sight(&mut self, group: usize, rect: Rect, shape: &mut Shape) -> State {
        let Surroundings { groups, dead_edges, .. } = self.surroundings;
        let around = groups.rect(group);
        if !is_small(around) {
            let is_steady = self.surroundings.is_steady(group, rect);
            return State::Left(if is_steady { Leftover::Unidentified } else { Leftover::Active });
        }
        if dead_edges.is_some_and(|inside| !inside.holds(around.grown(SHORT_PERIOD.into()))) {
            return State::Open;
        }
        groups.read(group, shape);
        self.recognizer.parts(&shape.rows, SHORT_PERIOD).map_or(State::Open, State::Objects)
    }

    fn gather_all(&mut self, longest_period: u32, mut effort: u64) {
        for seed in 0..self.states.len() {
            if effort > 0 && matches!(self.states[seed], State::Open) {
                effort = effort.saturating_sub(self.gather(vec![seed], longest_period));
            }
        }
        // Pieces that meet half way never come near to where the other is now.
        let is_left = |group: &usize| !matches!(self.states[*group], State::Objects(_) | State::Gathered);
        let left: Vec<_> = (0..self.states.len()).filter(is_left).collect();
        for cluster in self.surroundings.groups.clusters(&left, WIDEST_GAP) {
            if effort > 0 && cluster.len() > 1 {
                effort = effort.saturating_sub(self.gather(cluster, longest_period));
            }
        }
    }

    /// Returns the rows that were stepped in vain.
    fn gather(&mut self, seeds: Vec<usize>, longest_period: u32) -> u64 {
        let lone_seed = (seeds.len() == 1).then(|| seeds[0]);
        let spreads = |group| lone_seed.is_some() && matches!(self.states[group], State::Spreading);
        let gathering = self.surroundings.gather(seeds, longest_period, spreads);
        match (gathering.outcome, lone_seed) {
            (Outcome::Repeats { period }, _) => {
                let origin = gathering.shape.corner;
                let Some(parts) = self.recognizer.parts(&gathering.shape.rows, period) else { return 0 };
                gathering.members.iter().for_each(|group| self.states[*group] = State::Gathered);
                for part in parts.iter() {
                    let Spot { col, row } = part.place(origin).cell;
                    self.gathered.insert(([row, col], part.shape.rows.clone()), (part.clone(), origin));
                }
                return 0;
            }
            (Outcome::Spreads, Some(_)) => {
                for group in gathering.members {
                    if matches!(self.states[group], State::Open) {
                        self.states[group] = State::Spreading;
                    }
                }
            }
            (Outcome::Changes, Some(seed)) => self.states[seed] = State::Left(Leftover::Active),
            (Outcome::HeldByEdge, Some(seed)) => self.states[seed] = State::Left(Leftover::Unidentified),
            (Outcome::Undecided, _) | (_, None) => {}
        }
        gathering.rows_stepped
    }
}
