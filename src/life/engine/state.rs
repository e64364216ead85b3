//! The [`Engine`]'s fields, its accessors, and the freeing of its caches.

use super::auto_select::{AutoSelect, policy};
use super::backend::Backend;
use super::pending_gpu::PendingGpu;
use super::repeats::RepeatDetector;
use super::stepper::{Algorithm, KernelReport, Stepper};
use super::stepper_list::StepperList;
use crate::life::world::{Count, Schedule, World};
use crate::shared::memory;

/// A world's cells and generation, with the means to advance, edit and read them.
pub struct Engine {
    pub(super) world: World,
    /// The world that the steppers run. Its rule is [narrowed](crate::life::world::Rule::narrowed_for) to the states that
    /// have been put into the world, so that History without marks takes two bits for each cell instead of four.
    pub(super) stepped: World,
    pub(super) backend: Backend,
    pub(super) generation: Count,
    pub(super) steppers: StepperList,
    pub(super) auto_select: AutoSelect,
    pub(super) repeats: RepeatDetector,
    /// A number of generations after which every cell will be as it is now, if one has been found since the last edit.
    pub(super) period: Option<Count>,
    /// This is `Some` while the back end's GPU cannot step the world yet.
    pub(super) pending_gpu: Option<PendingGpu>,
    pub(super) cell_updates: u64,
    pub(super) schedule: Schedule,
    /// The first of the schedule's changes for this generation that has not been made, if any remain.
    pub(super) pending_change: Option<PendingChange>,
}

/// A part of a generation's scheduled changes. Each number is an index into the pastes that are due.
#[derive(Clone, Copy)]
pub(super) enum PendingChange {
    GliderRemoval,
    UnderLiveCells(usize),
    UnderDeadCells(usize),
}

impl Engine {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    /// Returns [`Self::backend`] with the processor in use now, which may be the CPU while the GPU's shaders compile.
    pub fn backend_in_use(&self) -> Backend {
        Backend { processor: self.steppers.processor().clone(), ..self.backend.clone() }
    }

    /// Returns the algorithm that has the cells now.
    pub fn algorithm(&self) -> Algorithm {
        self.steppers.active().algorithm()
    }

    /// Returns the algorithm that the world must use, or `None` if the engine chooses by measuring.
    pub(super) fn fixed_algorithm(&self) -> Option<Algorithm> {
        policy::fixed_algorithm(self.steppers.algorithms(), self.backend.algorithm)
    }

    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// Under a B0 rule that alternates, this also decides which of its two rules comes next.
    pub fn set_generation(&mut self, generation: Count) {
        self.forget_period();
        self.pending_change = None;
        self.reach_generation(generation);
    }

    /// Calls the current generation `generation`. The pastes and labels of the schedule keep their times.
    pub fn renumber(&mut self, generation: Count) {
        let anchor = &mut self.schedule.anchor;
        anchor.time = anchor.time_of(&self.generation);
        anchor.generation = generation.clone();
        self.set_generation(generation);
    }

    /// Records that the cells have been advanced to `generation`.
    pub(super) fn reach_generation(&mut self, generation: Count) {
        self.steppers.active_mut().set_parity(generation.is_odd());
        self.generation = generation;
    }

    /// Returns the number of cells that [count as alive](crate::life::world::Rule::counts_as_alive).
    pub fn population(&self) -> Count {
        let occupied = self.occupied();
        if !self.world.rule.family().keeps_history() {
            return occupied;
        }
        occupied.saturating_sub(&self.steppers.active().in_even_states())
    }

    /// Returns the number of cells that are not in state 0.
    pub fn occupied(&self) -> Count {
        self.steppers.active().occupied()
    }

    /// Returns a state that no cell exceeds, now or in any later generation, unless the world is edited.
    pub fn highest_possible_state(&self) -> u8 {
        (self.stepped.rule.states() - 1) as u8
    }

    /// Tells whether a step of 2^n generations may cost far less than its single generations.
    pub fn can_leap(&self) -> bool {
        self.algorithm().is_memoizing() || self.period.is_some()
    }

    /// Tells whether every cell is in state 0, and nothing can be born or is yet to be pasted.
    pub fn is_extinct(&self) -> bool {
        self.steppers.active().is_extinct() && !self.awaits_paste()
    }

    /// Returns the share of the tiles in use that the last pass stepped, from 0 to 1. Without tiles it is 0.
    pub fn awake_fraction(&self) -> f64 {
        self.steppers.active().awake_fraction()
    }

    /// Returns the cell updates that were really computed so far. The margins that are stepped with each tile, the
    /// tiles that are skipped as unchanging, and the results that HashLife remembered do not count. The number wraps at
    /// 2^64.
    pub fn cell_updates(&self) -> u64 {
        self.cell_updates
    }

    /// Describes the GPU's kernel for the rule, once it has been compiled.
    pub fn kernel(&self) -> Option<KernelReport> {
        self.steppers.iter().find_map(Stepper::kernel)
    }

    /// Returns the bytes that the cells take now, including the results that HashLife remembers.
    pub fn cell_memory(&self) -> u64 {
        self.steppers.active().memory()
    }

    /// Frees the caches if there is no room for another copy of the cells. Call it before work that needs much
    /// memory.
    pub fn make_room(&mut self) {
        if memory::room() < self.cell_memory() {
            self.free_caches();
        }
    }

    /// Tells whether the cells are in the memory of a graphics card.
    pub fn is_on_card(&self) -> bool {
        self.algorithm().can_use_gpu() && self.backend_in_use().gpu().is_some()
    }

    /// Frees everything that serves only speed.
    pub fn free_caches(&mut self) {
        self.forget_measurements();
        for stepper in self.steppers.iter_mut() {
            stepper.free_caches();
        }
    }

    /// Call this before every change of the cells or the rule. Another algorithm may be being timed on a copy of the
    /// cells, and that copy would be out of date, as would a known period.
    pub(super) fn forget_measurements(&mut self) {
        self.auto_select.reset(&mut self.steppers);
        self.forget_period();
    }

    fn forget_period(&mut self) {
        self.repeats = RepeatDetector::default();
        self.period = None;
    }
}
