//! HashLife, for the plane. The cells are a quadtree ([`Tree`]) whose nodes cache their *results*, which are their
//! middle squares some generations later. Whatever repeats in space or in time is therefore computed once.
//!
//! The pattern advances in *leaps* of 2^n generations. They start at one generation, and double for as long as they
//! are quick. A leap may take several calls of [`Stepper::round`]. The root changes only when the leap is complete,
//! so the pattern can be drawn, read and edited meanwhile.
//!
//! A rule *alternates* if even and odd generations run different tables, as under some B0 rules.

mod changes;
mod sample;
mod solve;

use std::time::{Duration, Instant};

use solve::{Solver, Stop};

use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::sample::{Sample, SampleArea, Texels};
use super::stepper::{Algorithm, RoundLimit, Stepper};
use super::tiled::Simd;
use crate::life::world::tree::{Combine, EMPTY, Node, Nodes, Tree};
use crate::life::world::{
    BLOCK_SIDE, Block, Cells, Count, CycleFinder, Density, Rect, Rule, RuleTable, Topology, World,
};
use crate::shared::memory::{self, Shortage};

/// The longest leap is 2^this generations, which bounds the depth of recursion.
const GREATEST_EXPONENT: u32 = 1024;
/// A leap that exceeds its time limit is halved, which loses little work and lets progress be seen and saved. On the
/// way to a target generation, the limit is this time or a quarter of the time spent so far, whichever is longer.
const LEAP_TIME_LIMIT_WITH_GOAL: Duration = Duration::from_millis(500);
/// The time limit of a leap while the user is watching the generations pass.
const LEAP_TIME_LIMIT_WHILE_WATCHING: Duration = Duration::from_millis(60);
/// The most bytes of results that are kept while another algorithm steps the world.
const MOST_IDLE_BYTES: u64 = 16 << 20;

pub struct HashLife {
    tree: Tree,
    /// Whether the tree belongs to an odd generation.
    is_odd: bool,
    solver: Solver,
    /// The user's limit in bytes.
    memory_limit: Option<u64>,
    pace: LeapPace,
    /// Detects when the root repeats.
    cycle: CycleFinder<Node, Count>,
    /// A number of generations after which the pattern repeats, once that is known.
    period: Option<Count>,
}

/// The size of the next leap, and the measurements since the last edit that decide it.
#[derive(Default)]
struct LeapPace {
    /// The next leap is 2^this generations.
    exponent: u32,
    /// An upper limit on the exponent. It is lowered whenever a leap kills the whole pattern or takes it out of the
    /// range of coordinates, so that ever shorter leaps find the exact generation in which that happens.
    max_exponent: Option<u32>,
    finished_leaps: u64,
    /// The time spent on the leap under way.
    current_leap_time: Duration,
    /// The time spent on all leaps.
    total_time: Duration,
}

impl HashLife {
    pub fn new(simd: Simd, rule: RuleTable, memory_limit: Option<u64>) -> Self {
        Self {
            tree: Tree::default(),
            is_odd: false,
            solver: Solver::new(simd, rule),
            memory_limit,
            pace: LeapPace::default(),
            cycle: CycleFinder::default(),
            period: None,
        }
    }

    /// Starts again with short leaps and no known period, after an edit or a change of rule or of parity.
    fn restart_leaps(&mut self) {
        self.pace = LeapPace::default();
        self.cycle = CycleFinder::default();
        self.period = None;
    }

    /// Returns the bytes that the tree may take. Cached results would fill any amount, so the tree gets only a
    /// fraction of the available memory. If the user has set a limit, at least a quarter is left for checkpoints and
    /// for trying the other algorithm. Otherwise half is left, which is also for other programs.
    fn budget(&self) -> u64 {
        let available_bytes = self.memory().saturating_add(memory::room());
        let allowed_bytes =
            self.memory_limit.map_or(available_bytes / 2, |limit| limit.min(available_bytes / 4 * 3));
        allowed_bytes.min(Nodes::MOST_BYTES)
    }

    /// Describes the failure of a tree that needs `bytes`, which is more than its budget.
    fn shortage(&self, bytes: u64) -> Shortage {
        let in_process = memory::shortage(bytes.saturating_sub(self.memory()));
        match self.memory_limit.filter(|limit| *limit < in_process.available) {
            Some(available) => Shortage { needed: bytes, available, is_users_limit: true },
            None => in_process,
        }
    }

    /// Collects garbage if the tree has used seven eighths of its budget, and fails if it still has afterwards. The
    /// nodes in `also_kept` survive the collection, and get their new ids.
    fn make_room(&mut self, also_kept: &mut [Node]) -> Result<(), Fault> {
        // A tiny tree skips `budget`, since calling it would add a tenth to the time of a single generation.
        let granted = memory::ALWAYS_GRANTED.min(self.memory_limit.unwrap_or(u64::MAX));
        if self.memory() < granted / 2 {
            self.solver.most_bytes = granted;
            return Ok(());
        }
        let budget = self.budget();
        self.solver.most_bytes = budget;
        let is_full = |this: &Self| this.memory() >= budget / 8 * 7;
        if is_full(self) {
            self.cycle.forget();
            self.solver.collect_garbage(&mut self.tree, also_kept, budget / 2);
        }
        if is_full(self) { Err(self.shortage(self.memory()).into()) } else { Ok(()) }
    }

    /// Long leaps are cached for even generations only, so a rule that alternates first takes a single step from an
    /// odd one.
    fn must_reach_even_generation(&self) -> bool {
        self.is_odd && self.solver.logic.rule.alternates()
    }

    /// Returns the pattern after 2^`exponent` generations, around the same centre.
    fn leap(&mut self, exponent: u32) -> Result<Node, Stop> {
        let mut node = self.tree.root();
        // The solver returns only the middle of the node, so the pattern gets enough empty space to stay inside that.
        let level = (node.level + 2).max(exponent + 3);
        while node.level < level {
            node = self.tree.nodes.surrounded(node);
        }
        let is_odd = self.must_reach_even_generation();
        self.solver.leap(&mut self.tree.nodes, node, exponent, is_odd)
    }

    /// Halves the next leap and returns zero generations, or fails with `fault` if this leap was a single
    /// generation.
    fn halve_leap_or_fail(&mut self, exponent: u32, fault: Fault) -> Result<Count, Fault> {
        self.solver.drop_unfinished_work();
        self.pace.exponent = exponent.checked_sub(1).ok_or(fault)?;
        Ok(Count::ZERO)
    }

    /// Counts a finished leap, and sets `period` if the new root equals an earlier one.
    fn record_leap(&mut self, generations: &Count) {
        let root = self.tree.root();
        self.cycle.advance(generations);
        if let Some((earlier_root, elapsed)) = self.cycle.saved() {
            // If the rule alternates, equal cells have the same future only in generations of the same parity.
            let is_in_phase = !(self.solver.logic.rule.alternates() && elapsed.is_odd());
            if *earlier_root == root && is_in_phase {
                self.period = Some(elapsed.clone());
            }
        }
        self.cycle.save_if_due(|| root);
        self.is_odd ^= generations.is_odd();
        self.pace.finished_leaps += 1;
    }

    /// Applies `change` to the tree. If memory runs out, it frees the caches and tries once more. After a failure
    /// the tree is as it was.
    fn edit(&mut self, change: impl Fn(&mut Tree) -> Result<(), Fault>) -> Result<(), Fault> {
        let outcome = self.try_edit(&change);
        if !matches!(outcome, Err(Fault::MemoryFull(_))) {
            return outcome;
        }
        self.free_caches();
        self.try_edit(&change).inspect_err(|_| self.free_caches())
    }

    fn try_edit(&mut self, change: impl FnOnce(&mut Tree) -> Result<(), Fault>) -> Result<(), Fault> {
        self.solver.drop_unfinished_work();
        let mut old_root = [self.tree.root()];
        let centre = self.tree.centre();
        let outcome = change(&mut self.tree).and_then(|()| self.make_room(&mut old_root));
        match outcome {
            Ok(()) => self.restart_leaps(),
            Err(_) => self.tree.set_root_around(old_root[0], centre)?,
        }
        outcome
    }
}

impl Stepper for HashLife {
    fn supports(world: &World) -> bool {
        world.topology == Topology::PLANE && matches!(&world.rule, Rule::Table(table) if table.states() == 2)
    }

    fn algorithm(&self) -> Algorithm {
        Algorithm::HashLife
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        self.solver.set_rule(&mut self.tree.nodes, rule.table());
        self.restart_leaps();
        Ok(())
    }

    fn tree(&self) -> Option<&Tree> {
        Some(&self.tree)
    }

    fn free_caches(&mut self) {
        self.solver.drop_unfinished_work();
        self.cycle.forget();
        self.solver.collect_garbage(&mut self.tree, &mut [], 0);
    }

    fn trim_while_idle(&mut self) {
        if self.memory() > MOST_IDLE_BYTES.min(self.budget() / 16) {
            self.free_caches();
        }
    }

    fn population(&self) -> Count {
        self.tree.population()
    }

    fn is_extinct(&self) -> bool {
        self.tree.is_empty()
    }

    fn memory(&self) -> u64 {
        self.tree.memory() + self.solver.memory()
    }

    fn cell_updates(&self) -> u64 {
        self.solver.cell_updates
    }

    fn is_odd(&self) -> bool {
        self.is_odd
    }

    fn set_parity(&mut self, is_odd: bool) {
        if is_odd != self.is_odd && self.solver.logic.rule.alternates() {
            self.restart_leaps();
        }
        self.is_odd = is_odd;
    }

    fn repeats_after(&self) -> Option<Count> {
        self.period.clone()
    }

    /// Works on one leap for at most `time`. Returns zero generations if the leap is unfinished or was discarded.
    fn round(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        let LeapPace { exponent, max_exponent, .. } = self.pace;
        let exponent =
            exponent.min(max_exponent.unwrap_or(GREATEST_EXPONENT)).min(limit.generations.floor_log2());
        let exponent = if self.must_reach_even_generation() { 0 } else { exponent };
        let started = Instant::now();
        let time_limit = if limit.is_goal {
            LEAP_TIME_LIMIT_WITH_GOAL.max(self.pace.total_time / 4)
        } else {
            LEAP_TIME_LIMIT_WHILE_WATCHING
        };
        if let Err(fault) = self.make_room(&mut []) {
            return self.halve_leap_or_fail(exponent, fault);
        }
        self.solver.deadline = started.checked_add(time.min(time_limit));
        let outcome = self.leap(exponent);
        self.pace.total_time += started.elapsed();
        self.pace.current_leap_time += started.elapsed();
        let root = match outcome {
            Ok(root) => root,
            // The next round collects garbage in `make_room` and resumes the leap, or else reports the shortage.
            Err(Stop::Memory) => return Ok(Count::ZERO),
            Err(Stop::Time) => {
                if self.pace.current_leap_time >= time_limit && exponent > 0 {
                    self.pace.exponent = exponent - 1;
                    self.pace.current_leap_time = Duration::ZERO;
                }
                return Ok(Count::ZERO);
            }
        };
        let took = std::mem::take(&mut self.pace.current_leap_time);
        // The pattern dies during this leap. Discard it, and look for the exact generation with shorter ones.
        if root.id == EMPTY && exponent > 0 {
            self.pace.max_exponent = Some(exponent - 1);
            return Ok(Count::ZERO);
        }
        if let Err(past_limit) = self.tree.set_root(root) {
            self.pace.max_exponent = Some(exponent.saturating_sub(1));
            return self.halve_leap_or_fail(exponent, past_limit.into());
        }
        // A quick leap is doubled, except for the first. The leaps are then 1, 1, 2, 4 and so on, so that their
        // sum is a power of two for as long as they keep doubling.
        if exponent == self.pace.exponent && took < time_limit / 2 && self.pace.finished_leaps > 0 {
            self.pace.exponent += 1;
        }
        let generations = Count::power_of_two(exponent);
        self.record_leap(&generations);
        Ok(generations)
    }

    fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        Ok(self.tree.read(rect)?)
    }

    fn strip_from(&mut self, row: i64) -> Result<Option<(Cells, i64)>, Fault> {
        Ok(self.tree.strip_from(row)?)
    }

    fn block_count(&mut self) -> Result<u64, Fault> {
        Ok(self.tree.block_count())
    }

    fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        Ok(self.tree.bounds())
    }

    fn live_rects(&mut self) -> Result<Vec<Rect>, Fault> {
        Ok(Vec::from_iter(self.tree.bounds()))
    }

    fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.edit(|tree| {
            if mode == PasteMode::Copy {
                tree.fill(cells.rect().moved(cols, rows), Combine::AndNot)?;
            }
            Ok(tree.paste_cells(cells, cols, rows, mode.combine())?)
        })
    }

    fn paste_tree(
        &mut self,
        other: &Tree,
        rect: Rect,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Option<Result<(), Fault>> {
        Some(self.edit(|tree| {
            if mode == PasteMode::Copy {
                tree.fill(rect.moved(cols, rows), Combine::AndNot)?;
            }
            Ok(tree.paste(other, cols, rows, mode.combine())?)
        }))
    }

    fn fill(
        &mut self,
        rect: Rect,
        fill: Fill,
        _: &mut dyn FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Fill::Soup(soup) = fill
            && soup.density != Density::EMPTY
        {
            // The soup is in memory as blocks first, and then also as leaves, which take about twice as much. That
            // makes three times the size of the blocks.
            let blocks = rect.grown(BLOCK_SIDE).size.area() / (BLOCK_SIDE * BLOCK_SIDE) as u128;
            let needed = blocks * 3 * size_of::<Block>() as u128;
            let needed = u64::try_from(needed).unwrap_or(u64::MAX);
            if needed > self.budget() {
                return Err(self.shortage(needed).into());
            }
            if needed > memory::room() {
                self.free_caches();
            }
            return self.paste(&soup.cells(rect.size), rect.col, rect.row, PasteMode::Copy);
        }
        let combine = if fill == Fill::Invert { Combine::Xor } else { Combine::AndNot };
        self.edit(|tree| Ok(tree.fill(rect, combine)?))
    }

    /// The nodes keep their results, in case the pattern comes back.
    fn clear(&mut self) {
        self.solver.drop_unfinished_work();
        self.tree.clear();
        self.restart_leaps();
    }

    fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        Ok(Sample { area, texels: Texels::InMemory(sample::shades(&self.tree, self.tree.root(), area)) })
    }

    fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let Solver { simd, logic, .. } = &self.solver;
        let changes = changes::find_changes(&mut self.tree, *simd, logic, self.is_odd, area.cells())?;
        Ok(Sample { area, texels: Texels::InMemory(sample::shades(&self.tree, changes, area)) })
    }
}
