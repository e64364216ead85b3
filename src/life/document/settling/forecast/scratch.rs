//! An empty world with the rule and topology of the real one, in which a few cells at a time are stepped
//! within a budget of work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::axis::{Axes, Axis, axes_of};
use super::sparse_shape::{Cell, list_cells};
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{Cells, Count, Rule, World, planes_of};
use crate::shared::memory::{self, Shortage};

/// Work is measured in cells handled. Stepping a small shape once costs about as much as this many cells.
pub const WORK_PER_STEP: u64 = 256;
/// On top of that, a step costs one unit of work for this many live cells.
const CELLS_STEPPED_PER_WORK: u64 = 4;
/// Free memory is checked each time this much work has been done.
const CHECK_INTERVAL: u64 = 1 << 14;

/// Why work in a scratch world has ended early.
pub enum Interruption {
    /// The budget or the time is used up, or the attempt was cancelled.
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
    /// Work also ends at this time, if there is one.
    pub deadline: Option<Instant>,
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
            deadline: None,
            work_done: 0,
            generation,
            is_cancelled,
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.engine.world().rule
    }

    /// Returns what to add to a move by so many columns and rows for the moved cells to run the same. Among triangles,
    /// that may be one cell along an endless axis.
    pub fn correction_of_move(&self, [cols, rows]: [i64; 2]) -> [i64; 2] {
        let cells = i64::from(!self.rule().is_unchanged_by_move(cols, rows));
        if self.axes[0] == Axis::Endless { [cells, 0] } else { [0, cells] }
    }

    /// Takes `work` from the budget. Fails if too little is left, memory is short or the attempt was
    /// cancelled.
    pub fn spend(&mut self, work: u64) -> Result<(), Interruption> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if work > self.work_left || is_late || self.is_cancelled.load(Ordering::Relaxed) {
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
