//! Decides for each group in and around one rectangle whether it belongs to an object, is active or is
//! unidentified. A *group* is a set of live cells that are linked by being within two cells of each other.
//!
//! Most groups repeat alone within a few generations. Each of the others is the *seed* of a *joint run*: it
//! is stepped together with the groups that it comes near. A *cluster* is a set of groups that lie within
//! [`WIDEST_GAP`] of each other. Groups that end up in no object are *leftovers*.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bit_grid::BitGrid;
use super::groups::Groups;
use super::joint_run::{JointRun, JointRunner, RunOutcome};
use super::motion::ObjectKind;
use super::obstacles::Obstacles;
use super::recognizer::{Part, Recognizer};
use super::shape::{BitShape, LONGEST_SIDE, is_small};
use super::ship_separation::separable_ships;
use crate::life::world::{CellPos, Rect};

/// A group that repeats alone within this many generations is accepted, whatever lies around it.
pub const SHORT_PERIOD: u32 = 4;
/// Other groups are run for up to this many generations, and then for up to [`LONGEST_PERIOD`], while the
/// budget lasts.
const MEDIUM_PERIOD: u32 = 16;
const LONGEST_PERIOD: u32 = 1024;
/// The widest gap between the pieces of one object, in cells.
const WIDEST_GAP: i64 = 16;
/// The widest gap between the active part of an oscillator and a still life that it will move, in cells.
const PUSHING_GAP: i64 = 8;

/// Limits the search for long periods, which could take any amount of time in a chaotic region.
#[derive(Clone, Copy)]
pub struct SearchBudget<'a> {
    /// How many rows of cells may be stepped in runs that find no object.
    pub rows: u64,
    /// Cancels the search by returning false. The classification is then incomplete and must be discarded.
    pub should_continue: &'a dyn Fn() -> bool,
}

/// Why a group belongs to no object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// It is still changing.
    Active,
    /// It may have settled, but is too large for an object or depends on an obstacle.
    Unidentified,
}

enum GroupState {
    /// It repeats alone, and consists of these objects.
    Objects(Arc<[Part]>),
    /// Its cells belong to objects that a joint run has found.
    Joined,
    /// It has not been seen to repeat yet.
    Undecided,
    /// It is active, and so is whatever touches it.
    Spreading,
    /// It is known to belong to no object.
    Leftover(Leftover),
}

/// The groups in and around one rectangle, classified. Those with no cell in the rectangle may be cut off.
pub struct ClassifiedGroups {
    /// The groups, without the ships that were removed for a second pass.
    pub groups: Groups,
    states: Vec<GroupState>,
    /// The objects that joint runs have found, and the ships that were removed.
    joined: JoinedObjects,
    /// Whether the budget was enough to try every group for [`MEDIUM_PERIOD`] generations.
    is_thorough: bool,
}

/// Objects with their origins, keyed by their first cells as `[row, column]`. No two share a cell.
type JoinedObjects = BTreeMap<[i64; 2], (Part, CellPos)>;

fn first_cell_key(part: &Part, origin: CellPos) -> [i64; 2] {
    let CellPos { col, row } = part.place(origin).cell;
    [row, col]
}

/// One pass of classification in progress.
struct Classifier<'a, 'rule> {
    runner: JointRunner<'a>,
    recognizer: &'a mut Recognizer<'rule>,
    should_continue: &'a dyn Fn() -> bool,
    states: Vec<GroupState>,
    joined: JoinedObjects,
}

impl ClassifiedGroups {
    /// Classifies the groups of `grid`, which has the cells of `rect` and its margin.
    pub fn of(
        grid: BitGrid,
        rect: Rect,
        obstacles: Obstacles,
        recognizer: &mut Recognizer,
        budget: SearchBudget,
    ) -> Self {
        let first = Self::single_pass(grid, rect, obstacles, recognizer, budget);
        // If the budget ran out, as it does in a young soup, a second pass would gain little.
        let ships = if first.is_thorough {
            first.ships_near_leftovers(rect, obstacles, recognizer)
        } else {
            Vec::new()
        };
        if ships.is_empty() {
            return first;
        }
        let mut grid = first.groups.grid;
        for pos in ships.iter().flat_map(|(ship, origin)| ship.positions(*origin)) {
            grid.erase(pos);
        }
        let mut second = Self::single_pass(grid, rect, obstacles, recognizer, budget);
        second
            .joined
            .extend(ships.into_iter().map(|(ship, origin)| (first_cell_key(&ship, origin), (ship, origin))));
        second
    }

    fn single_pass(
        grid: BitGrid,
        rect: Rect,
        obstacles: Obstacles,
        recognizer: &mut Recognizer,
        budget: SearchBudget,
    ) -> Self {
        let groups = Groups::of(grid);
        let runner = JointRunner::new(&groups, recognizer.rule, obstacles);
        let mut classifier = Classifier {
            runner,
            recognizer,
            should_continue: budget.should_continue,
            states: Vec::new(),
            joined: JoinedObjects::new(),
        };
        let mut shape = BitShape::EMPTY;
        classifier.states =
            (0..groups.count()).map(|group| classifier.classify_quickly(group, rect, &mut shape)).collect();
        // Three quarters of the budget go to medium periods, and the rest to long ones.
        let is_thorough = classifier.run_all_undecided(MEDIUM_PERIOD, budget.rows / 4 * 3) > 0;
        classifier.run_all_undecided(LONGEST_PERIOD, budget.rows / 4);
        let Classifier { states, joined, .. } = classifier;
        Self { groups, states, joined, is_thorough }
    }

    /// Returns the ships that are part of an active group near `rect`, or lie near such a group. They are
    /// worth removing, because a ship close to an object keeps that object from being recognised.
    fn ships_near_leftovers(
        &self,
        rect: Rect,
        obstacles: Obstacles,
        recognizer: &mut Recognizer,
    ) -> Vec<(Part, CellPos)> {
        let is_near_rect = |group: usize| {
            let bounds = self.groups.rect(group);
            is_small(bounds) && bounds.grown(LONGEST_SIDE / 2).intersection(rect).is_some()
        };
        let active: Vec<usize> = self
            .leftovers()
            .filter(|(group, leftover)| *leftover == Leftover::Active && is_near_rect(*group))
            .map(|(group, _)| group)
            .collect();
        if active.is_empty() {
            return Vec::new();
        }
        let is_in_the_way = |(part, origin): &(&Part, CellPos)| {
            let near = part.place(*origin).rect.grown(WIDEST_GAP);
            part.object.kind() == ObjectKind::Ship
                && active.iter().any(|group| near.intersection(self.groups.rect(*group)).is_some())
        };
        let mut ships: Vec<_> =
            self.objects().filter(is_in_the_way).map(|(part, origin)| (part.clone(), origin)).collect();

        let mut piece = BitShape::EMPTY;
        for cluster in self.groups.clusters(&active, WIDEST_GAP) {
            let whole = cluster.iter().try_fold(BitShape::EMPTY, |whole, group| {
                self.groups.copy_into(*group, &mut piece);
                whole.union(&piece)
            });
            let Some(whole) = whole else { continue };
            let is_in_the_open = |ship: &BitShape| !obstacles.affect(ship.rect().grown(1));
            for ship in separable_ships(whole, recognizer.rule).into_iter().filter(is_in_the_open) {
                if let Some(parts) = recognizer.parts(&ship, MEDIUM_PERIOD) {
                    ships.extend(parts.iter().map(|part| (part.clone(), ship.corner)));
                }
            }
        }
        ships
    }

    /// Returns each object with the origin to which its position is relative.
    pub fn objects(&self) -> impl Iterator<Item = (&Part, CellPos)> {
        let plain = self.states.iter().enumerate().flat_map(|(group, state)| {
            let parts = if let GroupState::Objects(parts) = state { &parts[..] } else { &[] };
            let origin = self.groups.rect(group).top_left();
            parts.iter().map(move |part| (part, origin))
        });
        plain.chain(self.joined.values().map(|(part, origin)| (part, *origin)))
    }

    /// Returns the groups that belong to no object.
    pub fn leftovers(&self) -> impl Iterator<Item = (usize, Leftover)> {
        self.states.iter().enumerate().filter_map(|(group, state)| match state {
            GroupState::Objects(_) | GroupState::Joined => None,
            GroupState::Undecided | GroupState::Spreading => Some((group, Leftover::Active)),
            GroupState::Leftover(leftover) => Some((group, *leftover)),
        })
    }
}

impl Classifier<'_, '_> {
    /// Classifies a group that has a short period or is too large, and leaves any other undecided. `shape` is
    /// a buffer to reuse.
    fn classify_quickly(&mut self, group: usize, rect: Rect, shape: &mut BitShape) -> GroupState {
        let JointRunner { groups, obstacles, rule, .. } = self.runner;
        let bounds = groups.rect(group);
        if !is_small(bounds) {
            let is_steady = self.runner.is_steady(group, rect);
            return GroupState::Leftover(if is_steady { Leftover::Unidentified } else { Leftover::Active });
        }
        let area = bounds.grown(SHORT_PERIOD.into());
        if obstacles.edges_affect(area) {
            return GroupState::Undecided;
        }
        groups.copy_into(group, shape);
        match self.recognizer.parts(shape, SHORT_PERIOD) {
            Some(parts) if !(obstacles.affect(area) && obstacles.disturb(rule, shape, SHORT_PERIOD)) => {
                GroupState::Objects(parts)
            }
            _ => GroupState::Undecided,
        }
    }

    /// Tries joint runs of up to `longest_period` generations on the undecided groups. Returns what is left
    /// of the budget, in rows.
    fn run_all_undecided(&mut self, longest_period: u32, mut budget: u64) -> u64 {
        for seed in 0..self.states.len() {
            if budget > 0 && matches!(self.states[seed], GroupState::Undecided) {
                budget = budget.saturating_sub(self.run_together(vec![seed], longest_period));
            }
        }
        // Two pieces that meet halfway never come near each other's current position, so run whole clusters
        // too.
        for cluster in self.clusters_of_leftovers() {
            if budget > 0 && cluster.len() > 1 {
                budget = budget.saturating_sub(self.run_together(cluster, longest_period));
            }
        }
        // An oscillator may push a still life around that is out of its reach in this phase, so include the
        // neighbours of each cluster too.
        for cluster in self.clusters_of_leftovers() {
            if budget == 0 {
                break;
            }
            let bounds = cluster.iter().map(|group| self.runner.groups.rect(*group)).reduce(Rect::union);
            let Some(area) = bounds.map(|rect| rect.grown(PUSHING_GAP)).filter(|area| is_small(*area)) else {
                continue;
            };
            let neighbourhood = self.groups_of(self.runner.groups.grid.shape(area).positions());
            if neighbourhood.len() > cluster.len() {
                budget = budget.saturating_sub(self.run_together(neighbourhood, longest_period));
            }
        }
        budget
    }

    fn clusters_of_leftovers(&self) -> Vec<Vec<usize>> {
        let is_left =
            |group: &usize| !matches!(self.states[*group], GroupState::Objects(_) | GroupState::Joined);
        let left: Vec<_> = (0..self.states.len()).filter(is_left).collect();
        self.runner.groups.clusters(&left, WIDEST_GAP)
    }

    /// Returns the groups of these live cells, without duplicates.
    fn groups_of(&self, positions: impl Iterator<Item = CellPos>) -> Vec<usize> {
        let mut groups: Vec<_> = positions.map(|pos| self.runner.groups.at(pos)).collect();
        groups.sort_unstable();
        groups.dedup();
        groups
    }

    /// Makes one joint run from `seeds` and records its outcome. Returns the rows that were stepped without
    /// finding an object, or `u64::MAX` if the search is cancelled.
    fn run_together(&mut self, seeds: Vec<usize>, longest_period: u32) -> u64 {
        if !(self.should_continue)() {
            return u64::MAX;
        }
        // A run that fails says something about a group only if that group was its only seed.
        let lone_seed = (seeds.len() == 1).then(|| seeds[0]);
        let spreads = |group| lone_seed.is_some() && matches!(self.states[group], GroupState::Spreading);
        let run = self.runner.run_together(seeds, longest_period, spreads);
        let with_sharers = self.with_sharing_objects(&run);
        let is_complete = with_sharers.len() == run.members.len();
        match (run.outcome, lone_seed) {
            (RunOutcome::Repeats { period }, _) if is_complete => {
                self.accept(run, period);
                return 0;
            }
            (RunOutcome::Spreads, Some(_)) => {
                for group in run.members {
                    if matches!(self.states[group], GroupState::Undecided) {
                        self.states[group] = GroupState::Spreading;
                    }
                }
            }
            (RunOutcome::Changes, Some(seed)) => self.states[seed] = GroupState::Leftover(Leftover::Active),
            (RunOutcome::HeldByObstacle, Some(seed)) => {
                self.states[seed] = GroupState::Leftover(Leftover::Unidentified)
            }
            (RunOutcome::Repeats { .. } | RunOutcome::Undecided, _) | (_, None) => {}
        }
        // If the run took only a piece of a known object, retry with all of that object. Two shuttles that
        // share a block, for example, are one object.
        let retried = if is_complete { 0 } else { self.run_together(with_sharers, longest_period) };
        run.rows_stepped.saturating_add(retried)
    }

    /// Returns the groups of a joint run, plus the groups of every known object that shares cells with it.
    fn with_sharing_objects(&self, JointRun { members, shape, .. }: &JointRun) -> Vec<usize> {
        if !members.iter().any(|group| matches!(self.states[*group], GroupState::Joined)) {
            return members.clone();
        }
        let sharing = self.joined.values().filter(|object| shares_cells(object, shape));
        self.groups_of(sharing.flat_map(|(part, origin)| part.positions(*origin)).chain(shape.positions()))
    }

    /// Records the objects of a joint run that repeats. They replace any objects found among its cells
    /// before.
    fn accept(&mut self, JointRun { members, shape, .. }: JointRun, period: u32) {
        let Some(parts) = self.recognizer.parts(&shape, period) else { return };
        if members.iter().any(|group| matches!(self.states[*group], GroupState::Joined)) {
            self.joined.retain(|_, object| !shares_cells(object, &shape));
        }
        for group in members {
            self.states[group] = GroupState::Joined;
        }
        self.joined.extend(
            parts.iter().map(|part| (first_cell_key(part, shape.corner), (part.clone(), shape.corner))),
        );
    }
}

fn shares_cells((part, origin): &(Part, CellPos), shape: &BitShape) -> bool {
    part.place(*origin).rect.intersection(shape.rect()).is_some()
        && part.positions(*origin).any(|pos| shape.contains(pos))
}
