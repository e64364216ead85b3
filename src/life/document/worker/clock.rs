//! Pacing a running world: how many generations are due at the chosen speed, and what rate is really
//! achieved.
//!
//! A *batch* is the few milliseconds of computing between two checks for requests.

use std::time::{Duration, Instant};

use super::speed::Speed;
use crate::life::world::Count;

/// The shortest sleep between batches. Faster rates compute several generations in each batch.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);
/// The least time from the start of one [`LongStep`] to that of the next.
const FRAME: Duration = Duration::from_micros(16_667);
/// If the computer cannot keep up, generations that are overdue by more than this are dropped.
const MAX_BACKLOG_SECONDS: f64 = 0.5;
/// The shortest time over which [`Rates`] are averaged.
const MEASURING_TIME: Duration = Duration::from_millis(700);
/// Several steps of the user's size are computed at once only up to this many generations, which is what full speed does
/// in a frame with single generations.
const MOST_GENERATIONS_AT_ONCE: u64 = 1 << 17;

/// The measured rates, per second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub generations: f64,
    pub cell_updates: f64,
}

/// A step of 2^n generations, or some steps of the user's size. It may take many batches.
pub struct LongStep {
    pub from: Count,
    pub to: Count,
    pub since: Instant,
}

/// A run in steps of the user's size. Its rate and its backlog count those steps, and not generations.
struct WholeSteps {
    /// The generation from which the steps are counted.
    origin: Count,
    /// How many steps take about a frame.
    per_frame: u64,
}

struct RateMeasurement {
    since: Instant,
    generations: f64,
    /// The engine's running total of cell updates when the measurement began.
    cell_updates: u64,
}

/// The pacing of one run, from starting to pausing.
pub struct RunClock {
    speed: Speed,
    /// The number of generations that were due at the time `checked_at`.
    backlog: f64,
    checked_at: Instant,
    /// The smallest number of generations that is computed at a time.
    min_batch: u64,
    /// For a speed without a fixed rate, the earliest time for the next batch.
    resume_at: Instant,
    /// The long step in progress.
    pub step: Option<LongStep>,
    whole_steps: Option<WholeSteps>,
    measurement: Option<RateMeasurement>,
    pub rates: Rates,
}

impl RunClock {
    /// Starts a run, whose first generation is due at once.
    pub fn start(speed: Speed, now: Instant) -> Self {
        let rates = Rates::default();
        Self {
            speed,
            backlog: 1.0,
            checked_at: now,
            min_batch: 1,
            resume_at: now,
            step: None,
            whole_steps: None,
            measurement: None,
            rates,
        }
    }

    pub fn at_speed(self, speed: Speed) -> Self {
        Self {
            backlog: self.backlog.min(1.0),
            rates: self.rates,
            whole_steps: self.whole_steps,
            ..Self::start(speed, Instant::now())
        }
    }

    /// Returns how many generations are due, or `None` for as many as there is time for. A HashLife tree
    /// always gets the same power of two, because changing the step size invalidates its cached results.
    pub fn due(&mut self, now: Instant, is_tree: bool) -> Option<u64> {
        let Some(rate) = self.speed.rate() else { return (now < self.resume_at).then_some(0) };
        let elapsed = now - std::mem::replace(&mut self.checked_at, now);
        self.backlog = (self.backlog + elapsed.as_secs_f64() * rate).min(1.0 + rate * MAX_BACKLOG_SECONDS);
        let generations_per_frame = ((rate * FRAME.as_secs_f64()) as u64).max(1);
        self.min_batch = if is_tree { 1 << generations_per_frame.ilog2() } else { 1 };
        Some(match self.backlog as u64 {
            backlog if backlog < self.min_batch => 0,
            _ if is_tree => self.min_batch,
            backlog => backlog,
        })
    }

    /// Returns the generation to run to from `from`, if the world is shown only after whole steps of `size` generations.
    /// `due` is the result of [`Self::due`], and `exponent` is that of a speed that runs in powers of two.
    pub fn goal_in_whole_steps(
        &mut self,
        from: &Count,
        size: &Count,
        due: Option<u64>,
        exponent: Option<u32>,
        now: Instant,
    ) -> Count {
        if let Some(step) = &self.step {
            return step.to.clone();
        }
        let whole = self.whole_steps.get_or_insert_with(|| WholeSteps { origin: from.clone(), per_frame: 1 });
        whole.per_frame = whole.per_frame.min(MOST_GENERATIONS_AT_ONCE / size.saturating_u64()).max(1);
        let length = match (due, exponent) {
            (Some(0), _) => return from.clone(),
            (None, Some(exponent)) => Count::power_of_two(exponent).max(size.clone()),
            (due, _) => {
                let steps = whole.per_frame.min(due.unwrap_or(u64::MAX));
                self.backlog = (self.backlog - steps as f64).max(0.0);
                size * steps
            }
        };
        // An edit or a change of speed may have left the world in the middle of a step, which the rounding mends.
        let to = &whole.origin + &(&from.saturating_sub(&whole.origin) + &length).rounded_down_to(size);
        self.step = Some(LongStep { from: from.clone(), to: to.clone(), since: now });
        to
    }

    /// Returns the end of the step of `size` generations that is under way in `generation`, if one is.
    pub fn end_of_whole_step(&self, generation: &Count, size: &Count) -> Option<Count> {
        let origin = &self.whole_steps.as_ref()?.origin;
        let start = origin + &generation.saturating_sub(origin).rounded_down_to(size);
        (start < *generation).then(|| &start + size)
    }

    /// Makes the steps count from the generation in which the world next runs.
    pub fn forget_whole_steps(&mut self) {
        self.step = None;
        self.whole_steps = None;
    }

    /// Waits for the next frame, and fits the number of whole steps in a frame to the time that `step` has taken.
    pub fn end_long_step(&mut self, step: &LongStep) {
        self.wait_for_next_frame(step.since);
        let time = step.since.elapsed();
        match &mut self.whole_steps {
            Some(whole) if time < FRAME / 2 => whole.per_frame *= 2,
            Some(whole) if time > FRAME * 2 => whole.per_frame /= 2,
            _ => {}
        }
    }

    /// Makes nothing more due in the frame that began at `start`.
    pub fn wait_for_next_frame(&mut self, start: Instant) {
        self.resume_at = start + FRAME;
    }

    /// Records that `generations` have been computed. `cell_updates` is the engine's running total.
    pub fn count(&mut self, generations: f64, cell_updates: u64, now: Instant) {
        if self.whole_steps.is_none() {
            self.backlog = (self.backlog - generations).max(0.0);
        }
        // In a huge world, generations finish in bursts, so a measurement runs from one burst to another.
        if generations == 0.0 {
            return;
        }
        if let Some(measurement) = &mut self.measurement {
            measurement.generations += generations;
            let time = now - measurement.since;
            if time < MEASURING_TIME {
                return;
            }
            let updates = cell_updates.saturating_sub(measurement.cell_updates) as f64;
            let seconds = time.as_secs_f64();
            self.rates =
                Rates { generations: measurement.generations / seconds, cell_updates: updates / seconds };
        }
        self.measurement = Some(RateMeasurement { since: now, generations: 0.0, cell_updates });
    }

    /// Returns when generations are next due.
    pub fn next_due(&self) -> Instant {
        match self.speed.rate() {
            _ if self.step.is_some() => self.checked_at,
            Some(rate) if self.backlog < self.min_batch as f64 => {
                let missing = self.min_batch as f64 - self.backlog;
                self.checked_at + Duration::from_secs_f64(missing / rate).max(SHORTEST_WAIT)
            }
            Some(_) => self.checked_at,
            None => self.resume_at,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_speed_keeps_its_rate() {
        let speeds = (0..).map(|notches| Speed::at_slider_position(0.0).stepped(notches));
        for speed in speeds.take_while(|speed| *speed < Speed::FULL) {
            for is_tree in [false, true] {
                let start = Instant::now();
                let rate = speed.rate().unwrap();
                let mut clock = RunClock::start(speed, start);
                let mut generations = 0.0;
                while clock.next_due() < start + Duration::from_secs(100) {
                    let now = clock.next_due();
                    let due = clock.due(now, is_tree).unwrap() as f64;
                    clock.count(due, 0, now);
                    generations += due;
                }
                assert!((generations / 100.0 / rate - 1.0).abs() < 0.03, "{rate}");
                assert!((clock.rates.generations / rate - 1.0).abs() < 0.03, "{rate}");
            }
        }
        assert_eq!(Speed::DEFAULT.rate(), Some(20.0));
    }
}
