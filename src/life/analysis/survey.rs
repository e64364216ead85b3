//! Decides for each group in and around one rectangle whether it belongs to an object, is active or is
//! unidentified.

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

/// A group that repeats alone within this many generations is accepted, whatever lies around it.
const SHORT_PERIOD: u32 = 4;
/// Other groups are run for up to this many generations, and then for up to [`LONGEST_PERIOD`], while the
/// budget lasts.
const MIDDLING_PERIOD: u32 = 16;
const LONGEST_PERIOD: u32 = 1024;
/// The widest gap between the pieces of one object, in cells.
const WIDEST_GAP: i64 = 16;
/// The widest gap between the active part of an oscillator and a still life that it will move, in cells.
const PUSHING_GAP: i64 = 8;

/// Limits the search for long periods, which could take any amount of time in a chaotic region.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many rows of cells may be stepped in runs that find no object.
    pub rows: u64,
    /// Cancels the search by returning false. The classification is then incomplete and must be discarded.
    pub goes_on: &'a dyn Fn() -> bool,
}

/// Why a group belongs to no object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// It is still changing.
    Active,
    /// It may have settled, but is too large for an object or depends on an edge of the world.
    Unidentified,
}

enum State {
    /// It repeats alone, and consists of these objects.
    Objects(Arc<[Part]>),
    /// Its cells belong to objects that a joint run has found.
    Gathered,
    /// It has not been seen to repeat yet.
    Open,
    /// It is active, and so is whatever touches it.
    Spreading,
    /// It is known to belong to no object.
    Left(Leftover),
}

/// The groups in and around one rectangle, classified. Those with no cell in the rectangle may be cut off.
pub struct Survey {
    /// The groups, without the ships that were removed for a second pass.
    pub groups: Groups,
    states: Vec<State>,
    /// The objects that joint runs have found, and the ships that were removed.
    gathered: JoinedObjects,
    /// Whether the budget was enough to try every group for [`MIDDLING_PERIOD`] generations.
    is_thorough: bool,
}

/// Objects with their origins, keyed by their first cells as `[row, column]`. No two share a cell.
type JoinedObjects = BTreeMap<[i64; 2], (Part, Spot)>;

fn key(part: &Part, origin: Spot) -> [i64; 2] {
    let Spot { col, row } = part.place(origin).cell;
    [row, col]
}

/// One pass of classification in progress.
struct Search<'a> {
    surroundings: Surroundings<'a>,
    recognizer: &'a mut Recognizer,
    goes_on: &'a dyn Fn() -> bool,
    states: Vec<State>,
    gathered: JoinedObjects,
}

impl Survey {
    /// Classifies the groups of `grid`, which has the cells of `rect` and its margin.
    pub fn of(
        grid: Grid,
        rect: Rect,
        topology: Topology,
        recognizer: &mut Recognizer,
        effort: Effort,
    ) -> Self {
        let edges = Edges::new(topology, recognizer.rule);
        let first = Self::once(grid, rect, edges, recognizer, effort);
        // If the budget ran out, as it does in a young soup, a second pass would gain little.
        let ships =
            if first.is_thorough { first.ships_near_leftovers(rect, edges, recognizer) } else { Vec::new() };
        if ships.is_empty() {
            return first;
        }
        let mut grid = first.groups.grid;
        for spot in ships.iter().flat_map(|(ship, origin)| ship.spots(*origin)) {
            grid.erase(spot);
        }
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
            gathered: JoinedObjects::new(),
        };
        let mut shape = Shape::EMPTY;
        search.states =
            (0..groups.count()).map(|group| search.at_first_sight(group, rect, &mut shape)).collect();
        let is_thorough = search.gather_all(MIDDLING_PERIOD, effort.rows / 4 * 3) > 0;
        search.gather_all(LONGEST_PERIOD, effort.rows / 4);
        let Search { states, gathered, .. } = search;
        Self { groups, states, gathered, is_thorough }
    }

    /// Returns the ships that are part of an active group near `rect`, or lie near such a group. They are
    /// worth removing, because a ship close to an object keeps that object from being recognised.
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
                if let Some(parts) = recognizer.parts(&ship.rows, MIDDLING_PERIOD) {
                    ships.extend(parts.iter().map(|part| (part.clone(), ship.corner)));
                }
            }
        }
        ships
    }

    /// Returns each object with the origin to which its position is relative.
    pub fn objects(&self) -> impl Iterator<Item = (&Part, Spot)> {
        let plain = self.states.iter().enumerate().flat_map(|(group, state)| {
            let parts = if let State::Objects(parts) = state { &parts[..] } else { &[] };
            let origin = self.groups.rect(group).top_left();
            parts.iter().map(move |part| (part, origin))
        });
        plain.chain(self.gathered.values().map(|(part, origin)| (part, *origin)))
    }

    /// Returns the groups that belong to no object.
    pub fn leftovers(&self) -> impl Iterator<Item = (usize, Leftover)> {
        self.states.iter().enumerate().filter_map(|(group, state)| match state {
            State::Objects(_) | State::Gathered => None,
            State::Open | State::Spreading => Some((group, Leftover::Active)),
            State::Left(leftover) => Some((group, *leftover)),
        })
    }
}

impl Search<'_> {
    /// Classifies a group that has a short period or is too large, and leaves any other undecided. `shape` is
    /// a buffer to reuse.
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

    /// Tries joint runs of up to `longest_period` generations on the undecided groups. Returns what is left
    /// of the budget, in rows.
    fn gather_all(&mut self, longest_period: u32, mut effort: u64) -> u64 {
        for seed in 0..self.states.len() {
            if effort > 0 && matches!(self.states[seed], State::Open) {
                effort = effort.saturating_sub(self.gather(vec![seed], longest_period));
            }
        }
        // Two pieces that meet halfway never come near each other's current position, so run whole clusters
        // too.
        for cluster in self.clusters_of_leftovers() {
            if effort > 0 && cluster.len() > 1 {
                effort = effort.saturating_sub(self.gather(cluster, longest_period));
            }
        }
        // An oscillator may push a still life around that is out of its reach in this phase, so include the
        // neighbours of each cluster too.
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

    /// Returns the groups of these live cells, without duplicates.
    fn groups_of(&self, spots: impl Iterator<Item = Spot>) -> Vec<usize> {
        let mut groups: Vec<_> = spots.map(|spot| self.surroundings.groups.at(spot)).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }

    /// Makes one joint run from `seeds` and records its outcome. Returns the rows that were stepped without
    /// finding an object, or `u64::MAX` if the search is cancelled.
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
        // If the run took only a piece of a known object, retry with all of that object. Two shuttles that
        // share a block, for example, are one object.
        let retried = if is_whole { 0 } else { self.gather(with_sharers, longest_period) };
        gathering.rows_stepped.saturating_add(retried)
    }

    /// Returns the groups of a joint run, plus the groups of every known object that shares cells with it.
    fn with_sharing_objects(&self, Gathering { members, shape, .. }: &Gathering) -> Vec<usize> {
        if !members.iter().any(|group| matches!(self.states[*group], State::Gathered)) {
            return members.clone();
        }
        let sharing = self.gathered.values().filter(|object| shares_cells(object, shape));
        self.groups_of(sharing.flat_map(|(part, origin)| part.spots(*origin)).chain(shape.spots()))
    }

    /// Records the objects of a joint run that repeats. They replace any objects found among its cells
    /// before.
    fn accept(&mut self, Gathering { members, shape, .. }: Gathering, period: u32) {
        let Some(parts) = self.recognizer.parts(&shape.rows, period) else { return };
        if members.iter().any(|group| matches!(self.states[*group], State::Gathered)) {
            self.gathered.retain(|_, object| !shares_cells(object, &shape));
        }
        for group in members {
            self.states[group] = State::Gathered;
        }
        self.gathered
            .extend(parts.iter().map(|part| (key(part, shape.corner), (part.clone(), shape.corner))));
    }
}

fn shares_cells((part, origin): &(Part, Spot), shape: &Shape) -> bool {
    part.place(*origin).rect.intersection(shape.rect()).is_some()
        && part.spots(*origin).any(|spot| shape.contains(spot))
}
