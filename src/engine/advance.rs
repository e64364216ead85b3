//! Advancing towards a goal within a time.

use std::time::{Duration, Instant};

use super::stepper::Aim;
use super::{Algorithm, Engine, Fault, pinned};
use crate::life::{Count, Topology};

/// About what tiles can do in a frame at best. HashLife would otherwise take a glider to the end of the plane in one.
const LONGEST_FREE_RUN: u64 = 1 << 17;

impl Engine {
    /// Waits for shaders to compile, so that the next generations run at full speed.
    pub fn prepare(&mut self) -> Result<(), Fault> {
        if self.algorithm() == Algorithm::Tiles { self.algorithms.tiles.prepare() } else { Ok(()) }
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
        self.run(goal, true, budget)
    }

    /// The same one generation at a time, which is many times slower. `count` gets each one's population.
    pub fn advance_singly(
        &mut self,
        goal: &Count,
        budget: Duration,
        mut count: impl FnMut(Count) + Send,
    ) -> Result<(), Fault> {
        let started = Instant::now();
        self.backend.processor.clone().in_parallel(|| {
            while !self.is_extinct() && self.generation < *goal {
                let next = &self.generation + 1;
                self.run(&next, true, budget.saturating_sub(started.elapsed()))?;
                if self.generation == next {
                    count(self.population());
                }
                if started.elapsed() >= budget {
                    break;
                }
            }
            Ok(())
        })
    }

    /// As many generations as there is time for; on the plane, up to [`LONGEST_FREE_RUN`].
    pub fn advance_freely(&mut self, budget: Duration) -> Result<(), Fault> {
        let most = if self.world.topology == Topology::PLANE { LONGEST_FREE_RUN } else { u64::MAX };
        self.run(&(&self.generation + most), false, budget)
    }

    fn run(&mut self, end: &Count, is_goal: bool, budget: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        // From inside the thread pool, short passes do not each wait for threads to wake.
        self.backend.processor.clone().in_parallel(|| {
            while !self.is_extinct() && self.generation < *end {
                let most = end.saturating_sub(&self.generation);
                let passed = match self.algorithms.holding().repeats_after() {
                    Some(period) if is_goal && most >= period => most.rounded_down_to(&period),
                    _ => self.round(&Aim { most, is_goal }, budget.saturating_sub(started.elapsed()))?,
                };
                self.set_generation(&self.generation + &passed);
                // The last eighth is too short to be worth a round's overhead.
                if started.elapsed() >= budget - budget / 8 {
                    break;
                }
            }
            Ok(())
        })
    }

    fn round(&mut self, aim: &Aim, time: Duration) -> Result<Count, Fault> {
        let (holder, updates) = (self.algorithm(), self.algorithms.holding().cell_updates());
        let passed = match pinned(self.world, &self.backend) {
            Some(_) => self.algorithms.holding_mut().round(aim, time)?,
            None => self.contest.round(&mut self.algorithms, aim, time)?,
        };
        if self.algorithm() == holder {
            let more = self.algorithms.holding().cell_updates().wrapping_sub(updates);
            self.cell_updates = self.cell_updates.wrapping_add(more);
        }
        Ok(passed)
    }
}
