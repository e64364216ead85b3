//! Stepping a world, on the GPU or the CPU.
//!
//! [`Engine`] is the whole interface: advance towards a goal within a time, edit, sample a view, give
//! totals and list the occupied blocks. It counts the generations, and leaves the cells to an
//! algorithm. Every call costs by what lives, never by the size of the world.

mod backend;
mod edit;
mod fault;
mod memory;
mod sample;
mod survey;
#[cfg(test)]
mod tests;
mod tiled;

use std::time::{Duration, Instant};

pub use backend::{Backend, BackendChoice, Processor};
pub use edit::{Fill, PasteMode};
pub use fault::Fault;
pub use memory::available_memory;
pub use sample::{Sample, SampleArea};
use tiled::Tiled;
pub use tiled::{Cpu, KernelChoice, Shape, Simd, Tuning};

use crate::life::{Cells, Count, Rect, Rule, World};

pub struct Engine {
    world: World,
    backend: Backend,
    generation: Count,
    tiles: Tiled,
}

impl Engine {
    /// An empty world at generation 0, which takes next to no memory at any size.
    pub fn new(world: World, backend: &Backend) -> Result<Self, Fault> {
        world.check().map_err(Fault::Refused)?;
        let tiles = Tiled::new(world, &backend.processor, backend.memory_limit)?;
        Ok(Self { world, backend: backend.clone(), generation: Count::ZERO, tiles })
    }

    /// The same world at the same generation, on another back end.
    pub fn copy_to(&mut self, backend: &Backend) -> Result<Self, Fault> {
        let mut copy = Self::new(self.world, backend)?;
        self.strips(|strip| copy.paste(strip, 0, 0, PasteMode::Or))?;
        copy.generation = self.generation.clone();
        copy.tiles.edge_watch = self.tiles.edge_watch;
        Ok(copy)
    }

    pub fn world(&self) -> World {
        self.world
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// The name that options and JSON have for the algorithm at work.
    pub fn algorithm(&self) -> &'static str {
        "tiles"
    }

    pub fn generation(&self) -> &Count {
        &self.generation
    }

    pub fn set_generation(&mut self, generation: Count) {
        self.generation = generation;
    }

    /// Takes effect at once; the GPU runs a general kernel until the rule's own is compiled.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Fault> {
        let world = World { rule, ..self.world };
        world.check().map_err(Fault::Refused)?;
        self.tiles.set_rule(rule)?;
        self.world = world;
        Ok(())
    }

    pub fn population(&self) -> Count {
        self.tiles.population().into()
    }

    /// Whether nothing lives and nothing can be born.
    pub fn is_extinct(&self) -> bool {
        self.tiles.is_extinct()
    }

    /// Waits for shaders to compile, so that the next generations run at full speed.
    pub fn prepare(&mut self) -> Result<(), Fault> {
        self.tiles.prepare()
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Fault> {
        let first = self.generation.clone();
        self.prepare()?;
        self.advance_towards(&(&first + generations), Duration::MAX)?;
        Ok(self.generation.saturating_sub(&first).saturating_u64())
    }

    /// Stops at the generation `goal`, where the last cell dies, or soon after `budget`: perhaps before
    /// one generation is complete, though every call makes progress.
    pub fn advance_towards(&mut self, goal: &Count, budget: Duration) -> Result<(), Fault> {
        self.run(Some(goal), budget)
    }

    /// As many generations as there is time for.
    pub fn advance_freely(&mut self, budget: Duration) -> Result<(), Fault> {
        self.run(None, budget)
    }

    fn run(&mut self, goal: Option<&Count>, budget: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        // From inside the thread pool, short passes do not each wait for threads to wake.
        self.backend.processor.clone().in_parallel(|| {
            while !self.is_extinct() && goal.is_none_or(|goal| self.generation < *goal) {
                let left = goal.map(|goal| goal.saturating_sub(&self.generation));
                match (self.tiles.repeats_after(), &left) {
                    (Some(period), Some(left)) if *left >= period => {
                        self.generation = &self.generation + &left.saturating_sub(&(left % period).into());
                    }
                    _ => {
                        let wanted = left.map_or(u64::MAX, |left| left.saturating_u64());
                        self.generation +=
                            self.tiles.round(wanted, budget.saturating_sub(started.elapsed()))?;
                    }
                }
                // The last eighth is too short to be worth a round's overhead.
                if started.elapsed() >= budget - budget / 8 {
                    break;
                }
            }
            Ok(())
        })
    }

    /// From now on, notes whether a live cell gets to an edge of the world.
    pub fn watch_edges(&mut self) {
        self.tiles.edge_watch.start();
    }

    pub fn has_reached_an_edge(&self) -> bool {
        self.tiles.has_reached_an_edge()
    }

    /// The cells that show in `rect`, moved to start at (0, 0).
    pub fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        self.tiles.read(rect)
    }

    /// One pass of a [`crate::life::Source`]. At most two strips are in memory at a time.
    pub fn strips<E: From<Fault>>(&mut self, visit: impl FnMut(&Cells) -> Result<(), E>) -> Result<(), E> {
        self.tiles.strips(visit)
    }

    /// Adds `cells`, moved by so many columns and rows. They go through seams, and over dead edges.
    pub fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.tiles.paste(cells, cols, rows, mode)
    }

    pub fn fill(&mut self, rect: Rect, fill: Fill) -> Result<(), Fault> {
        self.fill_with_progress(rect, fill, |_| Ok(()))
    }

    /// `progress` is told the share done, from 0 to 1, and leaves the fill unfinished by failing.
    pub fn fill_with_progress<E: From<Fault>>(
        &mut self,
        rect: Rect,
        fill: Fill,
        progress: impl FnMut(f32) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tiles.fill(rect, fill, progress)
    }

    /// Kills every cell, and gives the memory back. The generation stays.
    pub fn clear(&mut self) {
        self.tiles.clear();
    }

    /// Costs by the texel and by the occupied tiles in view.
    pub fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.tiles.sample(area)
    }

    /// The smallest rectangle inside the world that holds every live cell.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        Ok(self.tiles.live_rects()?.reduce(Rect::union))
    }

    /// Like [`Self::bounds`], but across a plain seam where that is smaller. In a crowded world, gaps
    /// narrower than a tile go unseen.
    pub fn bounds_across_seams(&mut self) -> Result<Option<Rect>, Fault> {
        survey::bounds_across_seams(&mut self.tiles, self.world.topology)
    }

    /// Equal for equal cells in worlds of one size. Users compare checksums across releases.
    pub fn checksum(&mut self) -> Result<u64, Fault> {
        survey::checksum(&mut self.tiles, self.world.topology)
    }

    /// The share of the tiles in use that the last pass stepped, from 0 to 1.
    pub fn awake_share(&self) -> f64 {
        self.tiles.awake_share()
    }

    /// Cell updates really computed so far: sleeping tiles and margins do not count. Wraps at 2^64.
    pub fn cell_updates(&self) -> u64 {
        self.tiles.cell_updates()
    }

    /// The GPU's kernel for the rule, once it is compiled.
    pub fn kernel(&self) -> Option<KernelChoice> {
        self.tiles.kernel()
    }

    /// The bytes that the cells take now.
    pub fn cell_memory(&self) -> u64 {
        self.tiles.memory()
    }
}
