//! The steppers that can run one world, and handing the cells from one to another.
//!
//! The *active* stepper has the world. The others are empty, except that one may have a copy for a *trial*, in
//! which `auto_select` times it.

use super::backend::Backend;
use super::edit_modes::PasteMode;
use super::fault::Fault;
use super::hashlife::HashLife;
use super::stepper::{Algorithm, Stepper};
use super::tiled::{Processor, Tiled};
use crate::life::world::World;

impl Algorithm {
    /// Tells whether the algorithm can run the rule and the topology of `world`.
    pub fn supports(self, world: &World) -> bool {
        match self {
            Self::Tiles => Tiled::supports(world),
            Self::HashLife => HashLife::supports(world),
        }
    }

    fn new_stepper(self, world: &World, backend: &Backend) -> Result<Box<dyn Stepper>, Fault> {
        Ok(match self {
            Self::Tiles => Box::new(Tiled::new(world, &backend.processor, backend.memory_limit)?),
            Self::HashLife => Box::new(HashLife::new(world, backend)),
        })
    }

    /// Lists the algorithms that can run `world`. Every kind of rule must have an algorithm that runs it in
    /// every topology, so the list is never empty.
    pub(super) fn all_for(world: &World) -> Vec<Self> {
        Self::ALL.into_iter().filter(|algorithm| algorithm.supports(world)).collect()
    }
}

pub struct StepperList {
    /// The active stepper comes first.
    steppers: Vec<Box<dyn Stepper>>,
    /// Where the steppers that can use a GPU keep their cells now.
    processor: Processor,
}

impl StepperList {
    /// Makes an empty stepper for each algorithm that supports `world`. The first is active, unless `backend` pins
    /// another. Those that can use a GPU start on its stand-in, if it has one.
    pub fn new(world: &World, backend: &Backend) -> Result<Self, Fault> {
        let while_compiling = backend.while_compiling();
        let mut steppers = Vec::new();
        for algorithm in Algorithm::all_for(world) {
            let backend = if algorithm.can_use_gpu() { &while_compiling } else { backend };
            steppers.push(algorithm.new_stepper(world, backend)?);
        }
        // This stable sort moves the pinned stepper, whose key is false, to the front.
        steppers.sort_by_key(|stepper| Some(stepper.algorithm()) != backend.algorithm);
        Ok(Self { steppers, processor: while_compiling.processor })
    }

    pub fn active(&self) -> &dyn Stepper {
        &*self.steppers[0]
    }

    pub fn active_mut(&mut self) -> &mut dyn Stepper {
        &mut *self.steppers[0]
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn Stepper> {
        self.steppers.iter().map(|stepper| &**stepper)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Stepper>> {
        self.steppers.iter_mut()
    }

    /// Lists the algorithms in the list, starting with the active one.
    pub fn algorithms(&self) -> impl Iterator<Item = Algorithm> + Clone {
        self.steppers.iter().map(|stepper| stepper.algorithm())
    }

    /// Lists the algorithms that could take over from the active one.
    pub fn idle_algorithms(&self) -> impl Iterator<Item = Algorithm> + Clone {
        self.algorithms().skip(1)
    }

    /// Returns the stepper of one of [`Self::algorithms`].
    pub fn get_mut(&mut self, algorithm: Algorithm) -> &mut dyn Stepper {
        let index = self.index_of(algorithm);
        &mut *self.steppers[index]
    }

    fn index_of(&self, algorithm: Algorithm) -> usize {
        self.algorithms().position(|listed| listed == algorithm).expect("the algorithm supports the world")
    }

    /// Copies the active stepper's first strip from `row` down into the stepper of `to`. Returns the row where
    /// the next strip starts, or `None` once the copy is complete. Start with `i64::MIN`.
    pub fn copy_strip(&mut self, to: Algorithm, row: i64) -> Result<Option<i64>, Fault> {
        let index = self.index_of(to);
        let (before, from_target) = self.steppers.split_at_mut(index);
        copy_strip(&mut *before[0], &mut *from_target[0], row)
    }

    /// Makes the stepper of `algorithm` the active one. It must have a complete copy of the cells.
    pub fn activate(&mut self, algorithm: Algorithm) {
        let index = self.index_of(algorithm);
        self.steppers.swap(0, index);
        self.clear_idle();
    }

    /// Empties every stepper but the active one.
    pub fn clear_idle(&mut self) {
        for stepper in &mut self.steppers[1..] {
            stepper.clear();
            stepper.trim_while_idle();
        }
    }

    /// Copies all cells into the empty stepper of `to` and makes that active. If it fails, nothing has changed.
    pub fn hand_over(&mut self, to: Algorithm) -> Result<(), Fault> {
        let mut row = i64::MIN;
        while let Some(next_row) = self.copy_strip(to, row).inspect_err(|_| self.clear_idle())? {
            row = next_row;
        }
        self.activate(to);
        Ok(())
    }

    pub fn processor(&self) -> &Processor {
        &self.processor
    }

    /// Returns the bytes of the steppers that [`Self::move_to`] would move.
    pub fn bytes_to_move(&self) -> u64 {
        self.iter().filter(|stepper| stepper.algorithm().can_use_gpu()).map(Stepper::memory).sum()
    }

    /// Moves the steppers that can use a GPU to the processor of `backend`. If it fails, nothing has moved.
    pub fn move_to(&mut self, world: &World, backend: &Backend) -> Result<(), Fault> {
        let mut moved = Vec::new();
        for (index, old) in self.steppers.iter_mut().enumerate() {
            if old.algorithm().can_use_gpu() {
                let mut new = old.algorithm().new_stepper(world, backend)?;
                let mut row = i64::MIN;
                while let Some(next_row) = copy_strip(&mut **old, &mut *new, row)? {
                    row = next_row;
                }
                moved.push((index, new));
            }
        }
        for (index, new) in moved {
            self.steppers[index] = new;
        }
        self.processor = backend.processor.clone();
        Ok(())
    }
}

fn copy_strip(from: &mut dyn Stepper, to: &mut dyn Stepper, row: i64) -> Result<Option<i64>, Fault> {
    to.set_parity(from.is_odd());
    let Some((strip, next_row)) = from.strip_from(row)? else { return Ok(None) };
    to.paste(&strip, 0, 0, PasteMode::Or)?;
    Ok(Some(next_row))
}
