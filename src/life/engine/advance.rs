//! Advancing towards a goal within a time budget.
//!
//! A *round* is one call of [`super::stepper::Stepper::round`], which may compute many generations or none. The
//! *stand-in* is the CPU, which steps the world while the GPU's shaders for that, its *kernels*, compile.

use std::time::{Duration, Instant};

use super::auto_select::policy;
use super::fault::Fault;
use super::stand_in::COMPILER_POLL;
use super::state::{Engine, PendingChange};
use super::stepper::{Algorithm, RoundLimit};
use crate::life::world::Count;

/// The most generations in one call of [`Engine::advance_freely`] if HashLife can run the world, which is about what
/// tiles can do in a frame at best. Without a limit, HashLife would take a glider to the end of the plane in one frame.
const LONGEST_FREE_RUN: u64 = 1 << 17;
/// The GPU can take over from its stand-in only between rounds, so those are kept short.
const LONGEST_ROUND_OF_STAND_IN: Duration = Duration::from_millis(50);

/// A bounded world is watched for repeats while its goal is at least this many generations away.
const LEAST_GENERATIONS_TO_WATCH: u64 = 4096;
/// Hashing the cells for that watch takes at most one part in this many of the time.
const WATCH_TIME_DIVISOR: u32 = 32;

impl Engine {
    /// Waits for shaders to compile, so that the next generations run at full speed. If the back end has a
    /// stand-in, it returns at once.
    pub fn prepare(&mut self) -> Result<(), Fault> {
        if self.backend.stand_in.is_some() {
            return Ok(());
        }
        self.steppers.active_mut().prepare()
    }

    /// Returns the generations that passed, which are fewer than asked only if the world became [extinct](Self::is_extinct).
    pub fn advance(&mut self, generations: u64) -> Result<u64, Fault> {
        let first = self.generation.clone();
        self.advance_to(&(&first + generations))?;
        Ok(self.generation.saturating_sub(&first).saturating_u64())
    }

    /// Advances to the generation `goal`, however long that takes, or until the world is extinct.
    pub fn advance_to(&mut self, goal: &Count) -> Result<(), Fault> {
        self.prepare()?;
        self.advance_towards(goal, Duration::MAX)
    }

    /// Stops at the generation `goal`, when the world is extinct, or soon after `budget` has passed. That may be before
    /// one generation is complete, but every call makes progress unless it is waiting for the GPU's kernels.
    pub fn advance_towards(&mut self, goal: &Count, budget: Duration) -> Result<(), Fault> {
        self.run(goal, true, budget)
    }

    /// Does the same as [`Self::advance_towards`] one generation at a time, which is many times slower.
    /// `on_population` is called with the population of each generation.
    pub fn advance_one_by_one(
        &mut self,
        goal: &Count,
        budget: Duration,
        mut on_population: impl FnMut(Count) + Send,
    ) -> Result<(), Fault> {
        let started = Instant::now();
        self.steppers.processor().clone().in_parallel(|| {
            if self.pending_change.is_some() {
                // A fault came between the last generation and its pastes, so it has not been counted.
                self.finish_scheduled_changes()?;
                on_population(self.population());
            }
            while !self.is_extinct() && self.generation < *goal {
                let next = &self.generation + 1;
                self.run(&next, true, budget.saturating_sub(started.elapsed()))?;
                if self.generation == next {
                    on_population(self.population());
                }
                if started.elapsed() >= budget {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Advances as many generations as there is time for. If HashLife can run the world, it stops at
    /// [`LONGEST_FREE_RUN`].
    pub fn advance_freely(&mut self, budget: Duration) -> Result<(), Fault> {
        let most = if Algorithm::HashLife.supports(&self.world) { LONGEST_FREE_RUN } else { u64::MAX };
        self.run(&(&self.generation + most), false, budget)
    }

    /// Runs up to the generation `end`, and stops on the way for each change that the schedule makes.
    fn run(&mut self, end: &Count, is_goal: bool, budget: Duration) -> Result<(), Fault> {
        if self.schedule.changes.is_empty() {
            return self.run_rounds(end, is_goal, budget);
        }
        let started = Instant::now();
        self.steppers.processor().clone().in_parallel(|| {
            self.finish_scheduled_changes()?;
            while !self.is_extinct() && self.generation < *end {
                let change = self.next_scheduled_change().filter(|change| change <= end);
                let stop = change.as_ref().unwrap_or(end);
                if self.steppers.active().is_extinct() {
                    // An empty world only waits for its next paste.
                    self.reach_generation(stop.clone());
                } else {
                    self.run_rounds(
                        stop,
                        is_goal || change.is_some(),
                        budget.saturating_sub(started.elapsed()),
                    )?;
                }
                if change.as_ref() == Some(&self.generation) {
                    self.pending_change = Some(PendingChange::GliderRemoval);
                    self.finish_scheduled_changes()?;
                }
                if started.elapsed() >= budget - budget / 8 {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Runs rounds up to the generation `end`. `is_goal` is false if `end` is only a limit; see [`RoundLimit`].
    fn run_rounds(&mut self, end: &Count, is_goal: bool, budget: Duration) -> Result<(), Fault> {
        let started = Instant::now();
        // The loop runs inside the thread pool, so that short rounds need not each wait for its threads to wake.
        self.steppers.processor().clone().in_parallel(|| {
            while !self.steppers.active().is_extinct() && self.generation < *end {
                let generations = end.saturating_sub(&self.generation);
                match self.period.as_ref().filter(|period| is_goal && generations >= **period) {
                    // Whole periods change no cell, so they need not be computed.
                    Some(period) => {
                        self.reach_generation(&self.generation + &generations.rounded_down_to(period))
                    }
                    None => {
                        let limit = RoundLimit { generations, is_goal };
                        let passed = self.round_or_wait(&limit, budget.saturating_sub(started.elapsed()))?;
                        self.reach_generation(&self.generation + &passed);
                        if !passed.is_zero() && self.period.is_none() {
                            self.period = self.find_period(&limit);
                        }
                    }
                }
                // The last eighth of the budget is too short to be worth a round's overhead.
                if started.elapsed() >= budget - budget / 8 {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Returns a multiple of the world's period, if the stepper knows one or the world is seen to repeat.
    fn find_period(&mut self, limit: &RoundLimit) -> Option<Count> {
        let known = self.steppers.active().repeats_after();
        let is_far = limit.is_goal && limit.generations >= LEAST_GENERATIONS_TO_WATCH;
        if known.is_some() || !is_far || self.world.topology.size().is_none() {
            return known;
        }
        let mut repeats = std::mem::take(&mut self.repeats);
        let generation = self.generation.clone();
        let repeat =
            repeats.observe(&generation, &self.population(), WATCH_TIME_DIVISOR, || self.hash_of_state());
        self.repeats = repeats;
        // Without memory for a hash the run only goes on as before, and the next round reports a failed device.
        repeat.unwrap_or(None).map(|repeat| repeat.generations.into())
    }

    /// Runs a round, or sleeps a little if nothing can be stepped until the GPU is ready.
    fn round_or_wait(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        self.poll_compiler()?;
        let time = if self.awaits_kernels() { time.min(LONGEST_ROUND_OF_STAND_IN) } else { time };
        let passed = self.unless_waiting_for_gpu(|engine| engine.round(limit, time))?;
        if passed.is_none() {
            std::thread::sleep(time.min(COMPILER_POLL));
        }
        Ok(passed.unwrap_or(Count::ZERO))
    }

    fn round(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        let algorithm_before = self.algorithm();
        let updates_before = self.steppers.active().cell_updates();
        let needs_no_trial = self.world.topology.size().is_some()
            && policy::has_nothing_to_gain(algorithm_before, limit)
            && self.auto_select.is_at_rest();
        let passed = if self.fixed_algorithm().is_some() || needs_no_trial {
            self.steppers.active_mut().round(limit, time)?
        } else {
            self.auto_select.round(&mut self.steppers, limit, time)?
        };
        if self.algorithm() == algorithm_before {
            let updates = self.steppers.active().cell_updates().wrapping_sub(updates_before);
            self.cell_updates = self.cell_updates.wrapping_add(updates);
        }
        Ok(passed)
    }
}
