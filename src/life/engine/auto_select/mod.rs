//! Finding out which stepper is the fastest for the pattern as it is now.
//!
//! Nothing predicts that well, so it is measured. The active stepper runs for an *interval*. Then another stepper,
//! the *challenger*, gets a copy of the cells and runs a short *trial*. The two take turns during the trial, so that
//! the world goes on. A challenger that wins clearly gets a fresh copy and becomes the active stepper. Intervals
//! double in length, up to a limit, because HashLife may need a long time to find what repeats.
//!
//! This file takes the measurements and moves the cells. The decisions are in [`policy`].
//! All steppers share the budget of memory, so the challenger gets only what the active stepper leaves.

pub mod policy;
mod randomness;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use policy::{
    AfterInterval, Horizon, IntervalMeasurements, Throughput, TrialMeasurements, TrialOutcome, TrialPlan,
};
use randomness::looks_random;

use super::fault::Fault;
use super::stepper::{Algorithm, RoundLimit};
use super::stepper_list::StepperList;
use crate::life::world::tree::MOST_FLAT_BLOCKS;
use crate::life::world::{Count, Topology};

#[derive(Clone, Copy)]
enum Stage {
    /// Nothing has been stepped since the cells were changed.
    Fresh,
    Interval,
    /// The cells are being copied, a strip in each round, while the active stepper waits.
    Copying(CopyJob),
    Trial(Trial),
}

#[derive(Clone, Copy)]
struct CopyJob {
    to: Algorithm,
    /// The row from which the next strip is read. `i64::MIN` stands for the top of the world.
    next_row: i64,
    /// Whether the stepper that gets the copy becomes active. Otherwise it runs a trial.
    is_hand_over: bool,
}

#[derive(Clone, Copy)]
struct Trial {
    challenger: Algorithm,
    /// The challenger's work in the whole trial so far, and in the second half of it.
    whole: Throughput,
    second_half: Throughput,
    /// The time that the active stepper has had since the trial began.
    active_time: Duration,
}

impl Trial {
    fn is_challengers_turn(&self) -> bool {
        self.whole.time <= self.active_time
    }
}

pub struct AutoSelect {
    /// A world on tiles that has more occupied blocks than this stays there.
    most_blocks_to_try: u64,
    stage: Stage,
    plan: TrialPlan,
    /// The active stepper's work since the current interval began.
    throughput: Throughput,
    /// The cell updates that this work has taken.
    cell_updates: u64,
    /// The generations that were left when that work began.
    generations_at_start: Option<f64>,
    /// The number of trials so far, by which the idle steppers take turns as the challenger.
    trials: usize,
}

impl AutoSelect {
    pub fn new(topology: Topology) -> Self {
        // A huge torus must remain fit for a census, a checksum and every file, which need its cells listed.
        Self::trying_up_to(if topology.size().is_some() { MOST_FLAT_BLOCKS / 2 } else { u64::MAX })
    }

    fn trying_up_to(most_blocks_to_try: u64) -> Self {
        Self {
            most_blocks_to_try,
            stage: Stage::Fresh,
            plan: TrialPlan::default(),
            throughput: Throughput::default(),
            cell_updates: 0,
            generations_at_start: None,
            trials: 0,
        }
    }

    /// Forgets all measurements and drops any copy, because the cells or the rule are about to change.
    pub fn reset(&mut self, steppers: &mut StepperList) {
        if let Stage::Copying(_) | Stage::Trial(_) = self.stage {
            steppers.clear_idle();
        }
        *self = Self::trying_up_to(self.most_blocks_to_try);
    }

    /// Whether no copy or trial is under way, so that the active stepper may be run directly.
    pub fn is_at_rest(&self) -> bool {
        matches!(self.stage, Stage::Fresh | Stage::Interval)
    }

    /// Runs a round of the active stepper, or does some work for a trial. Returns the generations that passed in
    /// the world.
    pub fn round(
        &mut self,
        steppers: &mut StepperList,
        limit: &RoundLimit,
        time: Duration,
    ) -> Result<Count, Fault> {
        let time = time.min(self.plan.interval / 4);
        match self.stage {
            Stage::Fresh => self.begin(steppers, limit)?,
            Stage::Interval if self.plan.is_interval_over(self.throughput) => {
                self.end_interval(steppers, limit)?;
            }
            Stage::Copying(job) => self.copy_strip(steppers, job),
            Stage::Trial(trial) if trial.is_challengers_turn() => {
                self.run_challenger(steppers, trial, limit, time / 4);
            }
            Stage::Interval | Stage::Trial(_) => {}
        }
        match self.stage {
            Stage::Copying(_) => Ok(Count::ZERO),
            Stage::Trial(trial) if trial.is_challengers_turn() => Ok(Count::ZERO),
            _ => self.run_active(steppers, limit, time),
        }
    }

    fn run_active(
        &mut self,
        steppers: &mut StepperList,
        limit: &RoundLimit,
        time: Duration,
    ) -> Result<Count, Fault> {
        let started = Instant::now();
        let updates_before = steppers.active().cell_updates();
        let passed = match steppers.active_mut().round(limit, time) {
            Err(Fault::MemoryFull(_)) if self.free_memory(steppers) => return Ok(Count::ZERO),
            outcome => outcome?,
        };
        let elapsed = started.elapsed();
        self.throughput.add(passed.to_f64(), elapsed);
        self.cell_updates =
            self.cell_updates.saturating_add(steppers.active().cell_updates().wrapping_sub(updates_before));
        self.generations_at_start.get_or_insert_with(|| limit.generations.to_f64());
        if let Stage::Trial(trial) = &mut self.stage {
            trial.active_time += elapsed;
        }
        Ok(passed)
    }

    /// Helps an active stepper that has run out of memory. Returns whether it is worth trying again.
    fn free_memory(&mut self, steppers: &mut StepperList) -> bool {
        if let Stage::Trial(_) = self.stage {
            self.abandon_trial(steppers);
            return true;
        }
        // Brute force needs less memory than a tree does for cells that do not repeat.
        let brute_force = steppers.idle_algorithms().find(|algorithm| !algorithm.is_memoizing());
        match brute_force {
            Some(algorithm) if steppers.active().algorithm().is_memoizing() => {
                steppers.active_mut().free_caches();
                self.begin_interval();
                steppers.hand_over(algorithm).is_ok()
            }
            _ => false,
        }
    }

    /// Begins the first interval, or hands a small pattern with a far goal straight to HashLife.
    fn begin(&mut self, steppers: &mut StepperList, limit: &RoundLimit) -> Result<(), Fault> {
        self.begin_interval();
        let Some(memoizing) = steppers.idle_algorithms().find(|algorithm| algorithm.is_memoizing()) else {
            return Ok(());
        };
        let blocks = steppers.active_mut().block_count()?;
        if looks_random(steppers.active_mut(), blocks)? {
            self.plan = TrialPlan::for_random_pattern(blocks);
        } else if policy::is_far_goal(limit) && policy::is_small_pattern(blocks, limit) {
            self.begin_copy(memoizing, true);
        }
        Ok(())
    }

    fn begin_interval(&mut self) {
        self.stage = Stage::Interval;
        self.throughput = Throughput::default();
        self.cell_updates = 0;
        self.generations_at_start = None;
    }

    fn horizon(&self, limit: &RoundLimit) -> Horizon {
        if !limit.is_goal {
            return Horizon::Watching;
        }
        let expected = self.generations_at_start.unwrap_or_default() - self.throughput.generations;
        // The comparison allows for the rounding of huge counts.
        if limit.generations.to_f64() <= expected * (1.0 + 1e-9) {
            Horizon::FixedGoal
        } else {
            Horizon::MovingGoal
        }
    }

    fn end_interval(&mut self, steppers: &mut StepperList, limit: &RoundLimit) -> Result<(), Fault> {
        let active = steppers.active().algorithm();
        // Counting the blocks of a large tree takes a while.
        let needs_blocks = !self.plan.cannot_lose(active, self.throughput);
        let blocks = if needs_blocks { steppers.active_mut().block_count()? } else { 0 };
        let is_chaotic = !active.is_memoizing()
            && policy::is_busy(self.cell_updates as f64 / self.throughput.generations.max(1.0), blocks)
            && looks_random(steppers.active_mut(), blocks)?;
        let (plan, decision) = self.plan.after_interval(IntervalMeasurements {
            active,
            throughput: self.throughput,
            generations_left: limit.generations.to_f64(),
            horizon: self.horizon(limit),
            blocks,
            is_chaotic,
        });
        self.plan = plan;
        match (decision, steppers.idle_algorithms().cycle().nth(self.trials)) {
            (AfterInterval::StartTrial, Some(challenger))
                if blocks <= self.most_blocks_to_try || active.is_memoizing() =>
            {
                self.trials += 1;
                self.begin_copy(challenger, false);
            }
            _ => self.begin_interval(),
        }
        Ok(())
    }

    /// With `is_hand_over`, the stepper of `to` becomes active once it has the copy. Otherwise it runs a trial.
    fn begin_copy(&mut self, to: Algorithm, is_hand_over: bool) {
        self.stage = Stage::Copying(CopyJob { to, next_row: i64::MIN, is_hand_over });
    }

    fn copy_strip(&mut self, steppers: &mut StepperList, job: CopyJob) {
        match steppers.copy_strip(job.to, job.next_row) {
            Ok(Some(next_row)) => self.stage = Stage::Copying(CopyJob { next_row, ..job }),
            Ok(None) if job.is_hand_over => {
                steppers.activate(job.to);
                self.begin_interval();
            }
            Ok(None) => {
                self.stage = Stage::Trial(Trial {
                    challenger: job.to,
                    whole: Throughput::default(),
                    second_half: Throughput::default(),
                    active_time: Duration::ZERO,
                });
            }
            Err(_) => self.abandon_trial(steppers),
        }
    }

    fn run_challenger(
        &mut self,
        steppers: &mut StepperList,
        mut trial: Trial,
        limit: &RoundLimit,
        time: Duration,
    ) {
        let challenger = steppers.get_mut(trial.challenger);
        let started = Instant::now();
        let passed = match challenger.round(limit, time) {
            Ok(passed) if !challenger.is_extinct() => passed.to_f64(),
            _ => return self.abandon_trial(steppers),
        };
        let elapsed = started.elapsed();
        trial.whole.add(passed, elapsed);
        if trial.whole.time >= self.plan.trial_length(trial.challenger) / 2 {
            trial.second_half.add(passed, elapsed);
        }
        let (plan, outcome) = self.plan.after_trial_round(TrialMeasurements {
            challenger: trial.challenger,
            active_rate: self.throughput.rate(),
            whole: trial.whole,
            second_half: trial.second_half,
        });
        self.plan = plan;
        match outcome {
            TrialOutcome::Undecided => self.stage = Stage::Trial(trial),
            TrialOutcome::ChallengerLost => self.abandon_trial(steppers),
            TrialOutcome::ChallengerWon => {
                // The trial's copy is at another generation than the world, so the winner needs a fresh one.
                challenger.clear();
                self.begin_copy(trial.challenger, true);
            }
        }
    }

    /// Ends a trial without a change. A challenger that fails in any way has lost, and the world is unharmed.
    fn abandon_trial(&mut self, steppers: &mut StepperList) {
        steppers.clear_idle();
        self.begin_interval();
    }
}
