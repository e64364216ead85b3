//! An empty world with the rule and topology of the real one, in which a few cells at a time are stepped
//! within a budget of work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::axis::{Axes, axes_of};
use super::sparse_shape::{Cell, list_cells};
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{Cells, Count, World, planes_of};
use crate::shared::memory::{self, Shortage};

/// Work is measured in cells handled. Stepping a small shape once costs about as much as this many cells.
pub const WORK_PER_STEP: u64 = 256;
/// On top of that, a step costs one unit of work for this many live cells.
const CELLS_STEPPED_PER_WORK: u64 = 4;
/// Free memory is checked each time this much work has been done.
const CHECK_INTERVAL: u64 = 1 << 14;

/// Why work in a scratch world has ended early.
pub enum Interruption {
    /// The budget is used up, or the attempt was cancelled.
    OutOfWork,
    Fault(Fault),
}

impl From<Fault> for Interruption {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Shortage> for Interruption {
    fn from(shortage: Shortage) -> Self {
        Self::Fault(shortage.into())
    }
}

pub struct ScratchWorld {
    pub engine: Engine,
    pub axes: Axes,
    pub work_left: u64,
    work_done: u64,
    /// The generation of the real world in which every object has phase 0. Rules with B0 depend on its
    /// parity.
    generation: Count,
    is_cancelled: Arc<AtomicBool>,
}

impl ScratchWorld {
    /// Makes a world for parts of `cells`, which have no marks. Unless they include walls, History and Super are
    /// replaced by their rule of two states.
    pub fn new(
        world: &World,
        cells: &Cells,
        generation: Count,
        is_cancelled: Arc<AtomicBool>,
    ) -> Result<Self, Fault> {
        let mut world = world.clone();
        if world.rule.family().keeps_history() && cells.highest_state() <= 1 {
            world.rule = world.rule.two_state_base();
        }
        let engine = Engine::scratch(&world)?;
        Ok(Self {
            engine,
            axes: axes_of(world.topology),
            work_left: 0,
            work_done: 0,
            generation,
            is_cancelled,
        })
    }

    /// Takes `work` from the budget. Fails if too little is left, memory is short or the attempt was
    /// cancelled.
    pub fn spend(&mut self, work: u64) -> Result<(), Interruption> {
        if work > self.work_left || self.is_cancelled.load(Ordering::Relaxed) {
            return Err(Interruption::OutOfWork);
        }
        self.work_left -= work;
        let is_check_due = self.work_done % CHECK_INTERVAL + work >= CHECK_INTERVAL;
        self.work_done += work;
        if is_check_due {
            // In the worst case, every cell that is handled stays in memory.
            let held = self.work_done * size_of::<Cell>() as u64;
            let more = work * size_of::<Cell>() as u64;
            memory::check_with_reserve(held, more)?;
        }
        Ok(())
    }

    /// Replaces the world's cells with `cells`, which are in `phase`. Only the parity of the phase matters.
    pub fn load(&mut self, cells: impl Iterator<Item = Cell>, phase: u64) -> Result<(), Fault> {
        let mut pattern = Cells::over(self.engine.world().topology.extent());
        for cell in cells {
            for plane in planes_of(cell.state) {
                pattern.plane_mut(plane).add_run(cell.pos(), 1);
            }
        }
        self.engine.clear();
        self.engine.set_generation(&self.generation + phase);
        self.engine.paste(&pattern, 0, 0, PasteMode::Or)
    }

    pub fn cell_count(&self) -> u64 {
        self.engine.occupied().saturating_u64()
    }

    /// Advances one generation and takes its cost from the budget.
    pub fn step(&mut self) -> Result<(), Interruption> {
        self.spend(WORK_PER_STEP + self.cell_count() / CELLS_STEPPED_PER_WORK)?;
        self.engine.advance(1)?;
        if self.engine.world().rule.family().keeps_history() {
            // This removes the envelope, which would count as cells and widen the bounds. The parity of the phase
            // never matters under these rules.
            self.spend(self.cell_count())?;
            let cells = self.cells()?;
            self.load(cells.into_iter(), 0)?;
        }
        Ok(())
    }

    pub fn cells(&mut self) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        self.engine.strips_without_marks(|strip| {
            cells.extend(list_cells(strip));
            Ok::<_, Fault>(())
        })?;
        Ok(cells)
    }
}
