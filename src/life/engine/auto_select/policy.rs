//! The decisions of the automatic choice, as pure functions of measurements. Nothing here reads a clock or touches
//! a stepper. The [parent module](super) explains *interval*, *trial* and *challenger*.
//!
//! A world is *chaotic* while its cells look random and brute force finds much of them changing, as in a young soup.
//! *Brute force* is the tile algorithm, which computes several generations in each *pass*. The *memoizing* algorithm
//! is HashLife, which remembers results and advances in *leaps* of a power of two of generations.

use std::time::Duration;

use crate::life::engine::stepper::{Algorithm, RoundLimit};

const FIRST_INTERVAL: Duration = Duration::from_millis(8);
/// Intervals stop doubling at this length, unless the goal is further off or a copy of the cells needs longer ones.
const LONGEST_INTERVAL: Duration = Duration::from_secs(20);
/// An interval in which no generation has passed ends after this time at the latest.
const LONGEST_WAIT_FOR_A_GENERATION: Duration = Duration::from_secs(1);
/// A challenger's time is at most one part in this many of half the interval that follows its trial.
const TRIAL_SHARE: u32 = 6;
/// A brute-force stepper reaches its full rate at once, so its trial needs no more time than this.
const LONGEST_BRUTE_FORCE_TRIAL: Duration = Duration::from_millis(100);
/// Copying the cells for a trial may take one part in this many of an interval.
const COPY_SHARE: u32 = 16;
/// While brute force is active, a copy also counts as cheap if the rest of the run takes this many times as long.
const LONG_RUN_IN_COPIES: f64 = 1000.0;
/// A memoizing stepper seldom gains on a chaotic world, so its trials there get this many times less of the time.
const CHAOS_HANDICAP: u32 = 16;
/// Brute force counts as busy if it computes at least this many cells of the average block in each generation.
const BUSY_CELLS_PER_BLOCK: f64 = 1024.0;
/// A memoizing stepper needs about this many times as long as the copy before it gains anything.
const WARM_UP_IN_COPIES: f64 = 32.0;
/// A trial takes at most one part in this many of the time that is left until a fixed goal.
const REST_OF_RUN_SHARE: f64 = 16.0;
const COPY_TIME_PER_BLOCK: Duration = Duration::from_micros(1);
/// Brute force is assumed to reach no more generations a second than this, even for one glider.
const FASTEST_BRUTE_FORCE: f64 = 1e7;
/// Brute force reports generations a whole pass at a time, so a trial may have missed up to this many.
const MOST_GENERATIONS_IN_A_PASS: f64 = 32.0;
/// A goal counts as far from this many generations on.
const FAR_GOAL: u64 = 4096;
/// A pattern counts as small up to this many blocks, and up to the second number if the goal is far enough.
const SMALL_PATTERN_BLOCKS: [u64; 2] = [2000, 100_000];
const GENERATIONS_FOR_A_BLOCK: u64 = 1024;
/// A memoizing stepper is slow at first, so on the way to a fixed goal it keeps the world until it has had one part in
/// this many of the time that brute force would need to get there.
const PATIENCE: f64 = 10.0;
/// See [`has_nothing_to_gain`].
const LEAST_GENERATIONS_FOR_TRIALS: u64 = 256;

/// Returns the algorithm that a world must use, or `None` if the fastest is to be found by measuring. `pinned` is
/// the user's choice, which counts only if it is among the algorithms that support the world.
pub fn fixed_algorithm(
    supported: impl IntoIterator<Item = Algorithm>,
    pinned: Option<Algorithm>,
) -> Option<Algorithm> {
    let mut count = 0;
    let mut last = None;
    for algorithm in supported {
        if Some(algorithm) == pinned {
            return pinned;
        }
        count += 1;
        last = Some(algorithm);
    }
    last.filter(|_| count == 1)
}

/// Tells whether a run is so long that a [small pattern](is_small_pattern) goes to a memoizing algorithm at once,
/// without a trial.
pub fn is_far_goal(limit: &RoundLimit) -> bool {
    limit.is_goal && limit.generations >= FAR_GOAL
}

/// `blocks` is the number of occupied 64x64 blocks.
pub fn is_small_pattern(blocks: u64, limit: &RoundLimit) -> bool {
    let [least, most] = SMALL_PATTERN_BLOCKS;
    blocks <= (limit.generations.saturating_u64() / GENERATIONS_FOR_A_BLOCK).clamp(least, most)
}

/// Tells whether a bounded world is asked for so few generations that no other algorithm is worth a trial. It then stays
/// with brute force at the window's lower speeds.
pub fn has_nothing_to_gain(active: Algorithm, limit: &RoundLimit) -> bool {
    limit.generations < LEAST_GENERATIONS_FOR_TRIALS && !active.is_memoizing()
}

/// Tells whether brute force is computing much of the world, given its cell updates for each generation.
pub fn is_busy(cell_updates_per_generation: f64, blocks: u64) -> bool {
    cell_updates_per_generation >= BUSY_CELLS_PER_BLOCK * blocks as f64
}

fn copy_time(blocks: u64) -> Duration {
    COPY_TIME_PER_BLOCK * u32::try_from(blocks).unwrap_or(u32::MAX)
}

/// The generations that a stepper has computed, and the time that it took for them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Throughput {
    pub generations: f64,
    pub time: Duration,
}

impl Throughput {
    pub fn add(&mut self, generations: f64, time: Duration) {
        self.generations += generations;
        self.time += time;
    }

    /// Returns the generations a second.
    pub fn rate(self) -> f64 {
        self.generations / self.time.as_secs_f64().max(1e-9)
    }
}

/// What is known at the end of an interval.
#[derive(Clone, Copy)]
pub struct IntervalMeasurements {
    pub active: Algorithm,
    pub throughput: Throughput,
    /// The generations from here to the end of the run.
    pub generations_left: f64,
    pub horizon: Horizon,
    /// The occupied 64x64 blocks. They need not be counted if the active stepper [cannot lose](TrialPlan::cannot_lose).
    pub blocks: u64,
    pub is_chaotic: bool,
}

/// What the end of the run is.
#[derive(Clone, Copy, PartialEq)]
pub enum Horizon {
    /// A generation that has been the goal throughout the interval.
    FixedGoal,
    /// A goal that keeps moving on, as at a set speed in the window.
    MovingGoal,
    /// Only a limit for one frame, while the user watches the generations pass.
    Watching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterInterval {
    Continue,
    StartTrial,
}

/// What is known after each round of a trial.
#[derive(Clone, Copy)]
pub struct TrialMeasurements {
    pub challenger: Algorithm,
    /// The generations a second of the active stepper.
    pub active_rate: f64,
    /// The challenger's work in the whole trial so far.
    pub whole: Throughput,
    /// The challenger's work in the second half of the trial, when it has warmed up.
    pub second_half: Throughput,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrialOutcome {
    Undecided,
    ChallengerWon,
    ChallengerLost,
}

/// What the decisions so far have learnt. Each decision returns the plan for the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrialPlan {
    /// The length of the current interval. During a trial, it is that of the interval that will follow.
    pub interval: Duration,
    /// The time that a copy would have taken at the end of the last interval of brute force.
    last_copy_time: Option<Duration>,
    /// The generations a second that brute force might reach: twice its rate in the trial that it last lost, doubled
    /// for each interval since. A trial that it cannot win would waste time, and memory for the copy.
    brute_force_ceiling: f64,
    /// A further limit on the next trial of a memoizing stepper.
    longest_trial: Duration,
    /// The time that a memoizing stepper has been active for.
    memoizing_time: Duration,
    /// The generations a second that brute force needs at least, to take the world from it; see [`PATIENCE`].
    rate_to_end_patience: f64,
}

impl Default for TrialPlan {
    fn default() -> Self {
        Self {
            interval: FIRST_INTERVAL,
            last_copy_time: None,
            brute_force_ceiling: FASTEST_BRUTE_FORCE,
            longest_trial: Duration::MAX,
            memoizing_time: Duration::ZERO,
            rate_to_end_patience: 0.0,
        }
    }
}

impl TrialPlan {
    /// Returns the plan for a pattern that looks random. No trial would pay before its first interval ends, and
    /// short intervals would only interrupt brute force.
    pub fn for_random_pattern(blocks: u64) -> Self {
        Self { interval: FIRST_INTERVAL.max(copy_time(blocks) * COPY_SHARE), ..Self::default() }
    }

    /// A stepper that is still in its first leap or pass has no rate yet, so its interval is extended.
    pub fn is_interval_over(self, throughput: Throughput) -> bool {
        let has_rate = throughput.generations > 0.0 || throughput.time >= LONGEST_WAIT_FOR_A_GENERATION;
        throughput.time >= self.interval && has_rate
    }

    /// Tells whether the active stepper is already faster than brute force could be.
    pub fn cannot_lose(self, active: Algorithm, throughput: Throughput) -> bool {
        active.is_memoizing() && throughput.rate() > self.brute_force_ceiling
    }

    /// Decides whether a trial is worth the copy of the cells that it needs, and how long the next interval is.
    pub fn after_interval(self, measured: IntervalMeasurements) -> (Self, AfterInterval) {
        let cannot_lose = self.cannot_lose(measured.active, measured.throughput);
        let copy_time = copy_time(if cannot_lose { 0 } else { measured.blocks });
        let interval_for_copy = copy_time * COPY_SHARE;
        let seconds_left = measured.generations_left / measured.throughput.rate();

        let mut next = self;
        next.brute_force_ceiling = (self.brute_force_ceiling * 2.0).min(FASTEST_BRUTE_FORCE);
        let mut is_copy_worthwhile = interval_for_copy <= self.interval;
        next.rate_to_end_patience = 0.0;
        if measured.active.is_memoizing() {
            next.memoizing_time = self.memoizing_time.saturating_add(measured.throughput.time);
            if measured.horizon == Horizon::FixedGoal {
                next.rate_to_end_patience =
                    measured.generations_left / (PATIENCE * next.memoizing_time.as_secs_f64());
                is_copy_worthwhile &= next.rate_to_end_patience <= self.brute_force_ceiling;
            }
        } else {
            next.last_copy_time = Some(copy_time);
            // The copy's cost is small beside the remaining run.
            let is_long_run =
                seconds_left.is_finite() && seconds_left > copy_time.as_secs_f64() * LONG_RUN_IN_COPIES;
            // A pattern such as a gun grows as fast as the intervals do, so waiting would not make its copy cheap.
            let keeps_growing = self.last_copy_time.is_some_and(|last| copy_time >= last * 3 / 2);
            is_copy_worthwhile |= is_long_run || (keeps_growing && copy_time <= self.interval);
            next.longest_trial = Duration::MAX;
            if measured.is_chaotic {
                is_copy_worthwhile = measured.horizon == Horizon::FixedGoal
                    && interval_for_copy * CHAOS_HANDICAP <= self.interval;
                next.longest_trial = self.interval / TRIAL_SHARE / CHAOS_HANDICAP;
            }
            if measured.horizon == Horizon::FixedGoal {
                is_copy_worthwhile &= seconds_left >= copy_time.as_secs_f64() * WARM_UP_IN_COPIES;
                let share = Duration::try_from_secs_f64(seconds_left / REST_OF_RUN_SHARE);
                next.longest_trial = next.longest_trial.min(share.unwrap_or(Duration::MAX));
            }
        }

        let may_double = self.interval < LONGEST_INTERVAL
            || self.interval.as_secs_f64() < seconds_left
            || self.interval < interval_for_copy;
        if may_double {
            next.interval = self.interval.saturating_mul(2);
        }
        if cannot_lose || !is_copy_worthwhile {
            return (next, AfterInterval::Continue);
        }
        next.interval = next.interval.max(interval_for_copy);
        (next, AfterInterval::StartTrial)
    }

    /// Returns the time that `challenger` gets for its trial.
    pub fn trial_length(self, challenger: Algorithm) -> Duration {
        // `interval` is already that of the next interval, which is usually twice as long as the last.
        let share_of_last_interval = self.interval / 2 / TRIAL_SHARE;
        if challenger.is_memoizing() {
            share_of_last_interval.min(self.longest_trial)
        } else {
            (share_of_last_interval / 2).min(LONGEST_BRUTE_FORCE_TRIAL)
        }
    }

    /// Decides whether the challenger has won, has lost, or goes on.
    pub fn after_trial_round(self, measured: TrialMeasurements) -> (Self, TrialOutcome) {
        let TrialMeasurements { challenger, active_rate, whole, second_half } = measured;
        // Brute force must win by more, because a memoizing stepper that loses the world also loses its results.
        let margin = if challenger.is_memoizing() { 1.2 } else { 1.5 };
        let rate_to_beat = (active_rate * margin).max(self.rate_to_end_patience);
        let length = self.trial_length(challenger);
        let is_over = whole.time >= length;
        let is_far_ahead = whole.generations > rate_to_beat * length.as_secs_f64();

        let mut next = self;
        if is_far_ahead || (is_over && second_half.rate() > rate_to_beat) {
            next.brute_force_ceiling = FASTEST_BRUTE_FORCE;
            return (next, TrialOutcome::ChallengerWon);
        }
        if !is_over {
            return (next, TrialOutcome::Undecided);
        }
        if !challenger.is_memoizing() {
            let generations = second_half.generations + MOST_GENERATIONS_IN_A_PASS;
            let best_rate = Throughput { generations, ..second_half }.rate();
            next.brute_force_ceiling = (2.0 * best_rate).min(FASTEST_BRUTE_FORCE);
        }
        (next, TrialOutcome::ChallengerLost)
    }
}
