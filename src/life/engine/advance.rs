//! Advancing towards a goal within a time.

use std::time::{Duration, Instant};

use super::stepper::Aim;
use super::{Algorithm, COMPILER_POLL, Engine, Fault, pinned};
use crate::life::world::{Count, Topology};

/// About what tiles can do in a frame at best. HashLife would otherwise take a glider to the end of the plane in one.
const LONGEST_FREE_RUN: u64 = 1 << 17;
/// The card takes over only between rounds.
const LONGEST_ROUND_OF_STAND_IN: Duration = Duration::from_millis(50);

impl Engine {
    /// Waits for shaders to compile, so that the next generations run at full speed. With a stand-in, it
    /// returns at once.
    pub fn prepare(&mut self) -> Result<(), Fault> {
        let waits = self.algorithm() == Algorithm::Tiles && self.backend.stand_in.is_none();
        if waits { self.algorithms.tiles.prepare() } else { Ok(()) }
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Fault> {
        let first = self.generation.clone();
        self.prepare()?;
        self.advance_towards(&(&first + generations), Duration::MAX)?;
        Ok(self.generation.saturating_sub(&first).saturating_u64())
    }

    /// Stops at the generation `goal`, where the last cell dies, or soon after `budget`: perhaps before
    /// one generation is complete, though every call makes progress unless it waits for a card's kernel.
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
        self.algorithms.tiles.processor().clone().in_parallel(|| {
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
        self.algorithms.tiles.processor().clone().in_parallel(|| {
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
        self.follow_compiler()?;
        let time = if self.awaits_kernels() { time.min(LONGEST_ROUND_OF_STAND_IN) } else { time };
        let passed = self.unless_waiting_for_card(|engine| engine.round_of_holder(aim, time))?;
        if passed.is_none() {
            std::thread::sleep(time.min(COMPILER_POLL));
        }
        Ok(passed.unwrap_or(Count::ZERO))
    }

    fn round_of_holder(&mut self, aim: &Aim, time: Duration) -> Result<Count, Fault> {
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
