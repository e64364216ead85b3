//! How many generations are due at a speed, and the rate really reached.

use std::time::{Duration, Instant};

use super::speed::Speed;
use crate::life::world::Count;

/// Faster rates run several generations at a time.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);
/// The least time from the start of one step to that of the next.
const FRAME: Duration = Duration::from_micros(16_667);
/// A machine that cannot keep up is not chased for more than this.
const MAX_BACKLOG_SECONDS: f64 = 0.5;
const MEASURING_TIME: Duration = Duration::from_millis(700);

/// Each a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub generations: f64,
    pub cell_updates: f64,
}

/// A step of 2^n generations, which may take HashLife many batches.
pub struct LongStep {
    pub from: Count,
    pub to: Count,
    pub since: Instant,
}

struct RateMeasurement {
    since: Instant,
    generations: f64,
    /// The engine's total at the start.
    cell_updates: u64,
}

/// Exists while the world runs.
pub struct RunClock {
    speed: Speed,
    /// Generations that were due at `checked`.
    owed: f64,
    checked: Instant,
    /// The fewest generations that are due at a time.
    portion: u64,
    /// Of a speed that has no rate.
    rests_until: Instant,
    /// The one under way.
    pub step: Option<LongStep>,
    measurement: Option<RateMeasurement>,
    pub rates: Rates,
}

impl RunClock {
    /// The first generation is due at once.
    pub fn start(speed: Speed, now: Instant) -> Self {
        let rates = Rates::default();
        Self {
            speed,
            owed: 1.0,
            checked: now,
            portion: 1,
            rests_until: now,
            step: None,
            measurement: None,
            rates,
        }
    }

    pub fn at_speed(self, speed: Speed) -> Self {
        Self { owed: self.owed.min(1.0), rates: self.rates, ..Self::start(speed, Instant::now()) }
    }

    /// `None` is as many as there is time for. A tree gets the same power of two each time, since HashLife
    /// forgets much when the length of its leaps changes.
    pub fn due(&mut self, now: Instant, is_tree: bool) -> Option<u64> {
        let Some(rate) = self.speed.rate() else { return (now < self.rests_until).then_some(0) };
        let since = now - std::mem::replace(&mut self.checked, now);
        self.owed = (self.owed + since.as_secs_f64() * rate).min(1.0 + rate * MAX_BACKLOG_SECONDS);
        self.portion = if is_tree { 1 << ((rate * FRAME.as_secs_f64()) as u64).max(1).ilog2() } else { 1 };
        Some(match self.owed as u64 {
            owed if owed < self.portion => 0,
            _ if is_tree => self.portion,
            owed => owed,
        })
    }

    /// Nothing more is due in the frame that began at `start`.
    pub fn rest_after(&mut self, start: Instant) {
        self.rests_until = start + FRAME;
    }

    /// `cell_updates` is the engine's running total.
    pub fn count(&mut self, generations: f64, cell_updates: u64, now: Instant) {
        self.owed = (self.owed - generations).max(0.0);
        // In a huge world generations come in bursts, so a measurement runs from one to another.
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

    /// When there is next something to do.
    pub fn next_due(&self) -> Instant {
        match self.speed.rate() {
            Some(rate) if self.owed < self.portion as f64 => {
                self.checked
                    + Duration::from_secs_f64((self.portion as f64 - self.owed) / rate).max(SHORTEST_WAIT)
            }
            Some(_) => self.checked,
            None => self.rests_until,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_speed_keeps_its_rate() {
        let speeds = (0..).map(|notches| Speed::from_share(0.0).stepped(notches));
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
