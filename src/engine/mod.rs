//! Stepping a world, on the GPU or the CPU.
//!
//! A world is cut into tiles and kept twice: a *pass* reads the front copy, and writes the back
//! copy several generations later. The two back ends only store and step tiles ([`tiles::TileStore`]).
//! All the rest is here once: which tiles are awake, how work is sized by time, edits and surveys.

mod activity;
mod advance;
mod backend;
mod cpu;
mod edit;
mod gpu;
mod memory;
mod pace;
mod sample;
mod survey;
#[cfg(test)]
mod tests;
mod tile_set;
mod tiles;
mod tiling;

use activity::Activity;
use advance::Pass;
pub use backend::{Backend, BackendChoice};
pub use cpu::{Cpu, Simd};
pub use edit::{Fill, PasteMode};
pub use gpu::{Shape, Tuning};
pub use memory::available_memory;
use pace::Pace;
pub use sample::{Sample, View};
use tiles::TileStore;
use tiling::Tiling;

use crate::life::{Rule, World};
use crate::text::Message;

pub struct Engine {
    world: World,
    backend: Backend,
    tiling: Tiling,
    store: Box<dyn TileStore>,
    activity: Activity,
    /// A pass that ran out of time, to be resumed.
    unfinished: Option<Pass>,
    /// Lowered while closing in on the generation in which the last cell dies.
    depth_ceiling: u32,
    pace: Pace,
    generation: u64,
    cell_updates: u64,
}

impl Engine {
    /// An empty world at generation 0. Fails, before allocating, if it could not be filled.
    pub fn new(world: World, backend: &Backend) -> Result<Self, Message> {
        let store = backend.store(world)?;
        let tiling = store.tiling();
        Ok(Self {
            world,
            backend: backend.clone(),
            tiling,
            store,
            activity: Activity::new(tiling),
            unfinished: None,
            depth_ceiling: u32::MAX,
            pace: Pace::default(),
            generation: 0,
            cell_updates: 0,
        })
    }

    pub fn world(&self) -> World {
        self.world
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Takes effect at once; the GPU runs a general kernel until the rule's own is compiled.
    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.world.rule {
            self.abandon_pass();
            self.world.rule = rule;
            self.store.set_rule(rule);
            self.activity.forget_depth();
            self.depth_ceiling = u32::MAX;
        }
    }

    pub fn population(&self) -> u64 {
        self.activity.population()
    }

    /// Whether nothing lives and nothing can be born.
    pub fn is_extinct(&self) -> bool {
        self.population() == 0 && !self.world.rule.has_b0()
    }

    /// The share of the tiles that the last pass stepped, from 0 to 1.
    pub fn awake_share(&self) -> f64 {
        self.activity.awake_share()
    }

    /// Cell updates really computed so far: sleeping tiles and margins do not count. Wraps at 2^64.
    pub fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    /// The most that the cells of this world can occupy, in bytes.
    pub fn cell_memory(&self) -> u64 {
        self.store.memory()
    }
}
