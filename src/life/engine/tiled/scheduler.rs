//! The state of a world that is held in tiles, whichever back end stores them.
//!
//! Further methods are in `advance` and `steady` (stepping), `edit`, `read`, and `sample` and `changes` (pictures).
//!
//! The [glossary](super) defines back end, pass, depth, round, front copy and report.

use super::activity::Activity;
use super::depth_choice::DepthChoice;
use super::map::TileMap;
use super::round_length::RoundLength;
use super::store::{AwakeTile, RoundTotals, TileStore};
use super::throughput::Throughput;
use crate::life::engine::fault::Fault;
use crate::life::world::{Rect, Rule, World};

/// The CPU threads on which the scheduler converts cells for reads and edits.
pub trait HostThreads {
    /// Runs `work` so that its parallel iterators use these threads.
    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T;
}

/// Decides which tiles exist and which are stepped. It is generic so that the check of a GPU kernel can run a
/// small world without a `Processor`, which itself depends on that check.
pub struct Scheduler<P> {
    pub(super) rule: Rule,
    /// Whether the front copy is of an odd generation.
    pub(super) is_odd: bool,
    /// The most generations in a pass.
    pub(super) max_depth: u32,
    pub(super) depth_choice: DepthChoice,
    pub(super) processor: P,
    pub(super) map: TileMap,
    pub(super) store: Box<dyn TileStore>,
    pub(super) activity: Activity,
    /// The depth of a pass that ran out of time and is still to be finished.
    pub(super) unfinished: Option<u32>,
    /// While this is set, `activity` is out of date. [`Self::catch_up`] updates it.
    pub(super) steady: Option<SteadyState>,
    /// A limit on the depth, which is lowered while searching for the generation in which the last cell dies.
    pub(super) depth_ceiling: u32,
    pub(super) throughput: Throughput,
    pub(super) round_length: RoundLength,
    /// The number of single-cell generations computed so far. It wraps around.
    pub(super) cell_updates: u64,
}

/// A run of passes over all tiles, during which only totals are fetched from the back end. See `steady`.
pub struct SteadyState {
    pub tiles: Vec<AwakeTile>,
    /// The totals of the last round.
    pub totals: RoundTotals,
}

impl<P> Scheduler<P> {
    /// Creates an empty world. `store` must be empty, and made for the world's rule.
    pub(super) fn with_store(world: &World, store: Box<dyn TileStore>, processor: P) -> Self {
        Self {
            rule: world.rule.clone(),
            is_odd: false,
            max_depth: max_pass_depth(world, &*store),
            depth_choice: DepthChoice::default(),
            processor,
            map: TileMap::new(world.topology, store.tiling()),
            round_length: RoundLength::new(store.tiling()),
            store,
            activity: Activity::default(),
            unfinished: None,
            steady: None,
            depth_ceiling: u32::MAX,
            throughput: Throughput::default(),
            cell_updates: 0,
        }
    }

    /// The new rule must have as many states as the old one.
    pub fn change_rule(&mut self, rule: &Rule) -> Result<(), Fault> {
        if *rule != self.rule {
            self.catch_up()?;
            self.abandon_pass();
            self.rule = rule.clone();
            self.store.set_rule(rule.clone());
            self.max_depth =
                max_pass_depth(&World { topology: self.map.topology, rule: rule.clone() }, &*self.store);
            self.throughput.assume_slow();
            self.activity.forget_depth();
            self.depth_ceiling = u32::MAX;
        }
        Ok(())
    }

    /// Discards an unfinished pass, and lets the back end free the second copy of the cells, which only stepping needs.
    /// The CPU does so, but a GPU keeps it. In the steady state this does nothing.
    pub fn drop_results(&mut self) {
        if self.steady.is_none() {
            self.abandon_pass();
            self.store.drop_results();
        }
    }

    pub(super) fn occupied_cells(&self) -> u64 {
        self.steady.as_ref().map_or(self.activity.population(), |steady| steady.totals.population)
    }

    pub(super) fn cells_in_even_states(&self) -> u64 {
        self.steady.as_ref().map_or(self.activity.in_even_states(), |steady| steady.totals.in_even_states)
    }

    /// Lists the bounds of the live cells of each occupied tile.
    pub fn tile_bounds(&mut self) -> Result<impl Iterator<Item = Rect>, Fault> {
        self.catch_up()?;
        Ok(self.activity.occupied().map(|(slot, report)| report.live.rect(self.map.corner(slot))))
    }

    /// Records whether the front copy is of an odd generation.
    pub(super) fn change_parity(&mut self, is_odd: bool) {
        if is_odd != self.is_odd && self.rule.alternates() {
            // The next pass starts with the other rule, so a tile that slept through the last one may change.
            self.activity.forget_depth();
        }
        self.is_odd = is_odd;
    }

    pub(super) fn remove_all_tiles(&mut self) {
        self.store.clear();
        self.map.clear();
        self.activity = Activity::default();
        self.depth_choice = DepthChoice::default();
        self.depth_ceiling = u32::MAX;
        self.unfinished = None;
        self.steady = None;
    }

    pub(super) fn abandon_pass(&mut self) {
        self.unfinished = None;
        self.activity.abandon_pass();
    }

    /// Ends the steady state, if there is one, by fetching the report of each tile.
    pub(super) fn catch_up(&mut self) -> Result<(), Fault> {
        if let Some(steady) = &self.steady {
            for (tile, report) in steady.tiles.iter().zip(self.store.reports()?) {
                self.activity.record_stepped(tile.slot, report);
            }
            self.activity.finish_pass();
            self.steady = None;
        }
        Ok(())
    }
}

/// Returns the most generations in a pass. Cells from beyond a seam may lie mirrored or rotated in a tile's margin,
/// and are stepped as they lie. That is wrong if the rule lacks that symmetry, so the margin then has to be loaded
/// again for every generation. So does that of Larger than Life, which is wide already.
fn max_pass_depth(world: &World, store: &dyn TileStore) -> u32 {
    if world.rule.range_rule().is_none() && world.has_consistent_copies() { store.max_depth() } else { 1 }
}
