//! Stepping a world: by tiles on the GPU or the CPU, or by HashLife.
//!
//! [`Engine`] is the whole interface: advance towards a goal within a time, edit, sample a view, give
//! totals and list the occupied blocks. It counts the generations, and leaves the cells to one of two
//! algorithms, which it may exchange at any time. Every call costs by what lives, never by the size of the world.

mod advance;
mod algorithm;
mod allowance;
mod auto_select;
mod backend;
mod bounds;
mod checksum;
mod edit;
mod fallback;
mod fault;
mod hashlife;
mod sample;
mod scratch;
mod stand_in;
mod stepper;
mod stepper_list;
#[cfg(test)]
pub mod tests;
mod tiled;

pub use algorithm::Algorithm;
use auto_select::Contest;
pub use backend::{Backend, BackendChoice, Processor};
use checksum::Checksum;
pub use edit::{Fill, PasteMode};
pub use fallback::Fallback;
pub use fault::Fault;
pub use sample::{Sample, SampleArea};
pub use stand_in::COMPILER_POLL;
use stand_in::PendingCard;
use stepper_list::Algorithms;
#[cfg(test)]
pub use tiled::sample_of_kernels;
pub use tiled::{Card, Cpu, KernelCheck, KernelChoice, Simd, Tuning, check_kernels};

use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, Rect, Rule, STRIPS_AT_ONCE, Supply, World};
use crate::shared::memory;

pub struct Engine {
    world: World,
    backend: Backend,
    generation: Count,
    algorithms: Algorithms,
    contest: Contest,
    pending_card: Option<PendingCard>,
    cell_updates: u64,
}

impl Engine {
    /// An empty world at generation 0, which takes next to no memory at any size.
    pub fn new(world: World, backend: &Backend) -> Result<Self, Fault> {
        world.check().map_err(Fault::Refused)?;
        let holder = pinned(world, backend).unwrap_or(Algorithm::Tiles);
        let mut engine = Self {
            world,
            backend: backend.clone(),
            generation: Count::ZERO,
            algorithms: Algorithms::new(world, backend, holder)?,
            contest: Contest::default(),
            pending_card: PendingCard::new(world, backend),
            cell_updates: 0,
        };
        engine.follow_compiler_if_possible();
        Ok(engine)
    }

    /// The same world at the same generation, on another back end.
    pub fn copy_to(&mut self, backend: &Backend) -> Result<Self, Fault> {
        self.copy_under(self.world.rule, backend)
    }

    fn copy_under(&mut self, rule: Rule, backend: &Backend) -> Result<Self, Fault> {
        let mut copy = Self::new(World { rule, ..self.world }, backend)?;
        match self.tree() {
            Some(tree) => copy.paste_tree(tree, self.world.topology.extent(), 0, 0, PasteMode::Or)?,
            None => self.strips(|strip| copy.paste(strip, 0, 0, PasteMode::Or))?,
        }
        copy.set_generation(self.generation.clone());
        Ok(copy)
    }

    pub fn world(&self) -> World {
        self.world
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// The one at work.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithms.holder
    }

    /// Changes [`Backend::algorithm`], unless the cells cannot be handed over.
    pub fn pin_algorithm(&mut self, algorithm: Option<Algorithm>) -> Result<(), Fault> {
        let backend = Backend { algorithm, ..self.backend.clone() };
        self.contest.reset(&mut self.algorithms);
        if pinned(self.world, &backend).is_some_and(|pinned| pinned != self.algorithm()) {
            match self.algorithm() {
                Algorithm::Tiles => self.algorithms.hand_over()?,
                Algorithm::HashLife => self.with_room_for_tiles(|engine| engine.algorithms.hand_over())?,
            }
        }
        self.backend = backend;
        Ok(())
    }

    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// Under a rule that [alternates](Rule::alternates), this also decides which of its two rules comes next.
    pub fn set_generation(&mut self, generation: Count) {
        self.algorithms.holding_mut().set_parity(generation.is_odd());
        self.generation = generation;
    }

    /// Cells in states that the rule lacks die. With other states the world is copied, and stays as it was
    /// if that fails.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Fault> {
        let world = World { rule, ..self.world };
        world.check().map_err(Fault::Refused)?;
        if rule.states() != self.world.rule.states() {
            *self = Self { cell_updates: self.cell_updates, ..self.copy_under(rule, &self.backend.clone())? };
        } else if world != self.world {
            self.contest.reset(&mut self.algorithms);
            self.algorithms.tiles.set_rule(rule)?;
            self.algorithms.hashlife.set_rule(rule);
            self.world = world;
            self.pending_card = PendingCard::new(world, &self.backend);
            self.follow_compiler_if_possible();
        }
        Ok(())
    }

    pub fn population(&self) -> Count {
        self.algorithms.holding().population()
    }

    /// Whether nothing lives and nothing can be born.
    pub fn is_extinct(&self) -> bool {
        self.algorithms.holding().is_extinct()
    }

    /// The cells that show in `rect`, moved to start at (0, 0). A tree may be too large for that.
    pub fn read(&mut self, rect: Rect) -> Result<Cells, Fault> {
        self.algorithms.holding_mut().read(rect)
    }

    /// One pass of a [`crate::life::world::Source`], which a tree may be too large for. Each strip is read while
    /// the one before it is visited, if there is room for both.
    pub fn strips<E: From<Fault>>(
        &mut self,
        mut visit: impl FnMut(&Cells) -> Result<(), E>,
    ) -> Result<(), E> {
        let holding = self.algorithms.holding_mut();
        let mut next = holding.strip_from(i64::MIN);
        while let Some((strip, row)) = next? {
            let mut ahead = None;
            if memory::check_with_reserve(0, (STRIPS_AT_ONCE - 1) * strip.memory()).is_ok() {
                self.backend.processor.beside(|| ahead = Some(holding.strip_from(row)), || visit(&strip))?;
            } else {
                visit(&strip)?;
            }
            drop(strip);
            next = match ahead {
                None | Some(Err(Fault::MemoryFull(_))) => holding.strip_from(row),
                Some(ahead) => ahead,
            };
        }
        Ok(())
    }

    /// The whole world, while HashLife has it. A clone of it costs by the pattern's distinct squares.
    pub fn tree(&self) -> Option<&Tree> {
        (self.algorithm() == Algorithm::HashLife).then(|| self.algorithms.hashlife.tree())
    }

    /// The whole world, for a writer or a picture.
    pub fn supply(&mut self) -> Supply<'_> {
        match self.algorithm() {
            Algorithm::HashLife => self.algorithms.hashlife.tree().supply(),
            Algorithm::Tiles => Supply::new(|visit| self.strips(visit)),
        }
    }

    /// Costs by the texel, and by the occupied tiles or the distinct nodes in view.
    pub fn sample(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        self.algorithms.holding_mut().sample(area)
    }

    /// The same for the cells that differ [`sample::ACTIVITY_SPAN`] generations on, which it computes for all
    /// that is in view. Births are missed where they would need a new tile, and nothing shows while the world
    /// waits for a card's kernel.
    pub fn sample_activity(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let sample =
            self.unless_waiting_for_card(|engine| engine.algorithms.holding_mut().sample_activity(area))?;
        let blank = || Sample { area, texels: sample::Texels::InMemory(vec![0; area.texel_count()]) };
        Ok(sample.unwrap_or_else(blank))
    }

    /// The smallest rectangle inside the world that holds every live cell.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        self.algorithms.holding_mut().bounds()
    }

    /// Equal for equal cells in worlds of one size, by either algorithm.
    pub fn checksum(&mut self) -> Result<u64, Fault> {
        let mut checksum = Checksum::new(self.world.topology);
        let add = |strip: &Cells| {
            checksum.add_strip(strip);
            Ok::<_, Fault>(())
        };
        match self.tree() {
            Some(tree) => checksum.set_tree(tree),
            None => self.strips(add)?,
        }
        Ok(checksum.finish())
    }

    /// The share of the tiles in use that the last pass stepped, from 0 to 1.
    pub fn awake_share(&self) -> f64 {
        self.algorithms.tiles.awake_share()
    }

    /// Cell updates really computed so far: margins, sleeping tiles and what HashLife remembers do not
    /// count. Wraps at 2^64.
    pub fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    /// The GPU's kernel for the rule, once it is compiled.
    pub fn kernel(&self) -> Option<KernelChoice> {
        self.algorithms.tiles.kernel()
    }

    /// Before work that needs much memory, and only if that is short: frees all that serves only speed.
    pub fn make_room(&mut self) {
        if memory::room() < self.cell_memory() {
            self.contest.reset(&mut self.algorithms);
            self.algorithms.tiles.drop_results();
            self.algorithms.hashlife.forget();
        }
    }

    /// The bytes that the cells take now, with all that HashLife remembers.
    pub fn cell_memory(&self) -> u64 {
        self.algorithms.holding().memory()
    }
}

/// The algorithm that a world must have, unless the engine is to choose.
fn pinned(world: World, backend: &Backend) -> Option<Algorithm> {
    if world.suits_hashlife() { backend.algorithm } else { Some(Algorithm::Tiles) }
}
