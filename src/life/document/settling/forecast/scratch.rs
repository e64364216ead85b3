//! An empty world like the real one, in which a few cells at a time are stepped, within a limit on the work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::axis::{Axes, axes_of};
use super::shape::{Cell, list};
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{Cells, Count, World, planes_of};
use crate::shared::memory::{self, Shortage};

/// Work is counted in cells. Stepping a small shape once costs about as much as handling this many.
pub const WORK_OF_A_STEP: u64 = 256;
/// The memory is checked after so much work.
const CHECK_INTERVAL: u64 = 1 << 14;

/// Why work in a scratch world has ended early.
pub enum Stop {
    /// The work allowed is used up, or nobody waits for the result any more.
    OutOfWork,
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Shortage> for Stop {
    fn from(shortage: Shortage) -> Self {
        Self::Fault(shortage.into())
    }
}

pub struct Scratch {
    pub engine: Engine,
    pub axes: Axes,
    pub work_left: u64,
    work_done: u64,
    /// The real world's generation in which every object has phase 0. Rules with B0 depend on its parity.
    generation: Count,
    is_cancelled: Arc<AtomicBool>,
}

impl Scratch {
    pub fn new(world: World, generation: Count, is_cancelled: Arc<AtomicBool>) -> Result<Self, Fault> {
        let engine = Engine::on_one_core(world)?;
        Ok(Self {
            engine,
            axes: axes_of(world.topology),
            work_left: 0,
            work_done: 0,
            generation,
            is_cancelled,
        })
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Stop> {
        if work > self.work_left || self.is_cancelled.load(Ordering::Relaxed) {
            return Err(Stop::OutOfWork);
        }
        self.work_left -= work;
        let is_check_due = self.work_done % CHECK_INTERVAL + work >= CHECK_INTERVAL;
        self.work_done += work;
        if is_check_due {
            // Each cell that is handled may be kept.
            let [held, more] = [self.work_done, work].map(|cells| cells * size_of::<Cell>() as u64);
            memory::check_with_reserve(held, more)?;
        }
        Ok(())
    }

    /// Replaces the cells. They are in `phase`, of which only the parity matters.
    pub fn load(&mut self, cells: impl Iterator<Item = Cell>, phase: u64) -> Result<(), Fault> {
        let mut pattern = Cells::over(self.engine.world().topology.extent());
        for cell in cells {
            planes_of(cell.state).for_each(|plane| pattern.plane_mut(plane).add_run(cell.spot(), 1));
        }
        self.engine.clear();
        self.engine.set_generation(&self.generation + phase);
        self.engine.paste(&pattern, 0, 0, PasteMode::Or)
    }

    pub fn population(&self) -> u64 {
        self.engine.population().saturating_u64()
    }

    /// One generation, which is paid for.
    pub fn step(&mut self) -> Result<(), Stop> {
        self.spend(WORK_OF_A_STEP + self.population() / 4)?;
        self.engine.advance(1)?;
        Ok(())
    }

    pub fn cells(&mut self) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        self.engine.strips(|strip| {
            cells.extend(list(strip));
            Ok::<_, Fault>(())
        })?;
        Ok(cells)
    }
}
