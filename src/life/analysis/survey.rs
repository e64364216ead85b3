//! Deciding what each group in and around one rectangle of a world is.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::departure::departing_ships;
use super::edges::Edges;
use super::gather::{Gathering, Outcome, Surroundings};
use super::grid::Grid;
use super::groups::Groups;
use super::object::Kind;
use super::recognizer::{Part, Recognizer};
use super::shape::{LONGEST_SIDE, Shape, is_small};
use crate::life::world::{Rect, Spot, Topology};

/// A group that repeats so soon is taken as it is, whatever lies around it.
const SHORT_PERIOD: u32 = 4;
/// Other groups are run for so long, and then for the longest period, while the effort allowed lasts.
const MIDDLING_PERIOD: u32 = 16;
const LONGEST_PERIOD: u32 = 1024;
/// In cells, between pieces of one object.
const WIDEST_GAP: i64 = 16;
/// In cells, between the active part of an oscillator and a still life that it will move.
const PUSHING_GAP: i64 = 8;

/// What bounds the search for long periods, on which a chaotic region would spend any time.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many may be stepped in vain.
    pub rows: u64,
    /// Ends the search by returning false. The survey is then of no use.
    pub goes_on: &'a dyn Fn() -> bool,
}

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

/// The groups in and around one rectangle, classified. Those with no cell in the rectangle may be cut off.
pub struct Survey {
    /// Without the ships that were set aside.
    pub groups: Groups,
    states: Vec<State>,
    gathered: Gathered,
    /// Whether the effort allowed was enough for every group.
    is_thorough: bool,
}

/// Objects with the origins of their places, by their first cells. No two have a cell in common.
type Gathered = BTreeMap<[i64; 2], (Part, Spot)>;

fn key(part: &Part, origin: Spot) -> [i64; 2] {
    let Spot { col, row } = part.place(origin).cell;
    [row, col]
}

struct Search<'a> {
    surroundings: Surroundings<'a>,
    recognizer: &'a mut Recognizer,
    goes_on: &'a dyn Fn() -> bool,
    states: Vec<State>,
    gathered: Gathered,
}

impl Survey {
    /// `grid` has the cells of `rect` and its margin.
    pub fn of(
        grid: Grid,
        rect: Rect,
        topology: Topology,
        recognizer: &mut Recognizer,
        effort: Effort,
    ) -> Self {
        let edges = Edges::new(topology, recognizer.rule);
        let first = Self::once(grid, rect, edges, recognizer, effort);
        // In a young soup something is always left over, and a second look would gain little.
        let ships =
            if first.is_thorough { first.ships_near_leftovers(rect, edges, recognizer) } else { Vec::new() };
        if ships.is_empty() {
            return first;
        }
        let mut grid = first.groups.grid;
        ships.iter().flat_map(|(ship, origin)| ship.spots(*origin)).for_each(|spot| grid.erase(spot));
        let mut second = Self::once(grid, rect, edges, recognizer, effort);
        second.gathered.extend(ships.into_iter().map(|(ship, origin)| (key(&ship, origin), (ship, origin))));
        second
    }

    fn once(grid: Grid, rect: Rect, edges: Edges, recognizer: &mut Recognizer, effort: Effort) -> Self {
        let groups = Groups::of(grid);
        let surroundings = Surroundings { groups: &groups, rule: recognizer.rule, edges };
        let mut search = Search {
            surroundings,
            recognizer,
            goes_on: effort.goes_on,
            states: Vec::new(),
            gathered: Gathered::new(),
        };
        let mut shape = Shape::EMPTY;
        search.states =
            (0..groups.count()).map(|group| search.at_first_sight(group, rect, &mut shape)).collect();
        let is_thorough = search.gather_all(MIDDLING_PERIOD, effort.rows / 4 * 3) > 0;
        search.gather_all(LONGEST_PERIOD, effort.rows / 4);
        let Search { states, gathered, .. } = search;
        Self { groups, states, gathered, is_thorough }
    }

    /// A ship that is close to an object keeps that from repeating alone. These are the ships among the active groups
    /// near `rect`, and those that are near such groups.
    fn ships_near_leftovers(
        &self,
        rect: Rect,
        edges: Edges,
        recognizer: &mut Recognizer,
    ) -> Vec<(Part, Spot)> {
        let matters = |group: usize| {
            let around = self.groups.rect(group);
            is_small(around) && around.grown(LONGEST_SIDE / 2).intersection(rect).is_some()
        };
        let active =
            self.leftovers().filter(|(group, leftover)| *leftover == Leftover::Active && matters(*group));
        let active: Vec<usize> = active.map(|(group, _)| group).collect();
        if active.is_empty() {
            return Vec::new();
        }
        let is_in_the_way = |(part, origin): &(&Part, Spot)| {
            let near = part.place(*origin).rect.grown(WIDEST_GAP);
            part.object.kind() == Kind::Ship
                && active.iter().any(|group| near.intersection(self.groups.rect(*group)).is_some())
        };
        let mut ships: Vec<_> =
            self.objects().filter(is_in_the_way).map(|(part, origin)| (part.clone(), origin)).collect();

        let mut piece = Shape::EMPTY;
        for cluster in self.groups.clusters(&active, WIDEST_GAP) {
            let whole = cluster.iter().try_fold(Shape::EMPTY, |whole, group| {
                self.groups.read(*group, &mut piece);
                whole.union(&piece)
            });
            let Some(whole) = whole else { continue };
            let clear_of_edges = |ship: &Shape| !edges.affect(ship.rect().grown(1));
            for ship in departing_ships(whole, recognizer.rule).into_iter().filter(clear_of_edges) {
                let parts = recognizer.parts(&ship.rows, MIDDLING_PERIOD);
                ships.extend(
                    parts.iter().flat_map(|parts| parts.iter()).map(|part| (part.clone(), ship.corner)),
                );
            }
        }
        ships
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
    /// Classifies a group that repeats soon, or is too large. `shape` is memory to work in.
    fn at_first_sight(&mut self, group: usize, rect: Rect, shape: &mut Shape) -> State {
        let Surroundings { groups, edges, .. } = self.surroundings;
        let around = groups.rect(group);
        if !is_small(around) {
            let is_steady = self.surroundings.is_steady(group, rect);
            return State::Left(if is_steady { Leftover::Unidentified } else { Leftover::Active });
        }
        if edges.affect(around.grown(SHORT_PERIOD.into())) {
            return State::Open;
        }
        groups.read(group, shape);
        self.recognizer.parts(&shape.rows, SHORT_PERIOD).map_or(State::Open, State::Objects)
    }

    /// Returns the effort that is left.
    fn gather_all(&mut self, longest_period: u32, mut effort: u64) -> u64 {
        for seed in 0..self.states.len() {
            if effort > 0 && matches!(self.states[seed], State::Open) {
                effort = effort.saturating_sub(self.gather(vec![seed], longest_period));
            }
        }
        // Pieces that meet half way never come near to where the other is now.
        for cluster in self.clusters_of_leftovers() {
            if effort > 0 && cluster.len() > 1 {
                effort = effort.saturating_sub(self.gather(cluster, longest_period));
            }
        }
        // A still life that an oscillator pushes around may be out of its way just now.
        for cluster in self.clusters_of_leftovers() {
            if effort == 0 {
                break;
            }
            let around =
                cluster.iter().map(|group| self.surroundings.groups.rect(*group)).reduce(Rect::union);
            let Some(area) = around.map(|rect| rect.grown(PUSHING_GAP)).filter(|area| is_small(*area)) else {
                continue;
            };
            let neighbourhood = self.groups_of(self.surroundings.groups.grid.shape(area).spots());
            if neighbourhood.len() > cluster.len() {
                effort = effort.saturating_sub(self.gather(neighbourhood, longest_period));
            }
        }
        effort
    }

    fn clusters_of_leftovers(&self) -> Vec<Vec<usize>> {
        let is_left = |group: &usize| !matches!(self.states[*group], State::Objects(_) | State::Gathered);
        let left: Vec<_> = (0..self.states.len()).filter(is_left).collect();
        self.surroundings.groups.clusters(&left, WIDEST_GAP)
    }

    /// The groups that have any of these live cells, each once.
    fn groups_of(&self, spots: impl Iterator<Item = Spot>) -> Vec<usize> {
        let mut groups: Vec<_> = spots.map(|spot| self.surroundings.groups.at(spot)).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }

    /// Returns the rows that were stepped in vain.
    fn gather(&mut self, seeds: Vec<usize>, longest_period: u32) -> u64 {
        if !(self.goes_on)() {
            return u64::MAX;
        }
        let lone_seed = (seeds.len() == 1).then(|| seeds[0]);
        let spreads = |group| lone_seed.is_some() && matches!(self.states[group], State::Spreading);
        let gathering = self.surroundings.gather(seeds, longest_period, spreads);
        let with_sharers = self.with_sharing_objects(&gathering);
        let is_whole = with_sharers.len() == gathering.members.len();
        match (gathering.outcome, lone_seed) {
            (Outcome::Repeats { period }, _) if is_whole => {
                self.accept(gathering, period);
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
            (Outcome::Repeats { .. } | Outcome::Undecided, _) | (_, None) => {}
        }
        // Two shuttles may share a block, and are then one object.
        let retried = if is_whole { 0 } else { self.gather(with_sharers, longest_period) };
        gathering.rows_stepped.saturating_add(retried)
    }

    /// The groups of a gathering, and those of each object found so far that has some of its cells.
    fn with_sharing_objects(&self, Gathering { members, shape, .. }: &Gathering) -> Vec<usize> {
        if !members.iter().any(|group| matches!(self.states[*group], State::Gathered)) {
            return members.clone();
        }
        let sharing = self.gathered.values().filter(|object| shares_cells(object, shape));
        self.groups_of(sharing.flat_map(|(part, origin)| part.spots(*origin)).chain(shape.spots()))
    }

    /// Takes a gathering that repeats for objects, in place of any that were found among its cells before.
    fn accept(&mut self, Gathering { members, shape, .. }: Gathering, period: u32) {
        let Some(parts) = self.recognizer.parts(&shape.rows, period) else { return };
        if members.iter().any(|group| matches!(self.states[*group], State::Gathered)) {
            self.gathered.retain(|_, object| !shares_cells(object, &shape));
        }
        members.iter().for_each(|group| self.states[*group] = State::Gathered);
        self.gathered
            .extend(parts.iter().map(|part| (key(part, shape.corner), (part.clone(), shape.corner))));
    }
}

fn shares_cells((part, origin): &(Part, Spot), shape: &Shape) -> bool {
    part.place(*origin).rect.intersection(shape.rect()).is_some()
        && part.spots(*origin).any(|spot| shape.contains(spot))
}
