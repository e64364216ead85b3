//! The speeds on offer, how many generations are due at one, and the rate really reached.

use std::time::{Duration, Instant};

/// Generations a second.
const RATES: [f64; 15] =
    [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 3e3, 1e4, f64::INFINITY];
/// Faster rates run several generations at a time.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);
/// A machine that cannot keep up is not chased for more than this.
const LONGEST_DEBT_SECONDS: f64 = 0.5;
const MEASURING_TIME: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Speed {
    pub const DEFAULT: Self = Self(5);
    const LAST: usize = RATES.len() - 1;

    /// Generations a second; `None` is as fast as the machine goes.
    pub fn rate(self) -> Option<f64> {
        Some(RATES[self.0]).filter(|rate| rate.is_finite())
    }

    pub fn stepped(self, notches: isize) -> Self {
        Self(self.0.saturating_add_signed(notches).min(Self::LAST))
    }

    /// The place on a slider, from 0 to 1.
    pub fn share(self) -> f64 {
        self.0 as f64 / Self::LAST as f64
    }

    pub fn from_share(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * Self::LAST as f64).round() as usize)
    }
}

/// Each a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    pub generations: f64,
    pub cell_updates: f64,
}

/// Exists while the world runs.
pub struct Clock {
    speed: Speed,
    /// Generations that were due at `checked`.
    owed: f64,
    checked: Instant,
    /// The time, generations run and cell updates at the start of the present measurement.
    measuring: Option<(Instant, u64, u64)>,
    generations_run: u64,
    pub rates: Rates,
}

impl Clock {
    /// The first generation is due at once.
    pub fn start(speed: Speed, now: Instant) -> Self {
        Self { speed, owed: 1.0, checked: now, measuring: None, generations_run: 0, rates: Rates::default() }
    }

    pub fn at_speed(self, speed: Speed) -> Self {
        Self { speed, owed: self.owed.min(1.0), checked: Instant::now(), measuring: None, ..self }
    }

    /// `None` is as many as there is time for.
    pub fn due(&mut self, now: Instant) -> Option<u64> {
        let rate = self.speed.rate()?;
        let since = now - std::mem::replace(&mut self.checked, now);
        self.owed = (self.owed + since.as_secs_f64() * rate).min(1.0 + rate * LONGEST_DEBT_SECONDS);
        Some(self.owed as u64)
    }

    /// `cell_updates` is the engine's running total.
    pub fn count(&mut self, generations: u64, cell_updates: u64, now: Instant) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.generations_run = self.generations_run.wrapping_add(generations);
        if self.measuring.is_none() && generations == 0 {
            return;
        }
        let reading = (now, self.generations_run, cell_updates);
        let (since, generations_then, updates_then) = *self.measuring.get_or_insert(reading);
        // In a huge world generations come in bursts, so a measurement runs from one to another.
        if generations > 0 && now - since >= MEASURING_TIME {
            let per_second = |count: u64| count as f64 / (now - since).as_secs_f64();
            self.rates = Rates {
                generations: per_second(self.generations_run.wrapping_sub(generations_then)),
                cell_updates: per_second(cell_updates.saturating_sub(updates_then)),
            };
            self.measuring = Some(reading);
        }
    }

    /// When there is next something to do.
    pub fn next_due(&self) -> Instant {
        match self.speed.rate() {
            Some(rate) if self.owed < 1.0 => {
                self.checked + Duration::from_secs_f64((1.0 - self.owed) / rate).max(SHORTEST_WAIT)
            }
            _ => self.checked,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_speed_keeps_its_rate() {
        for (index, rate) in RATES.into_iter().enumerate().take(Speed::LAST) {
            let start = Instant::now();
            let mut clock = Clock::start(Speed(index), start);
            while clock.next_due() < start + Duration::from_secs(100) {
                let now = clock.next_due();
                let due = clock.due(now).unwrap();
                clock.count(due, 0, now);
            }
            assert!((clock.generations_run as f64 / 100.0 / rate - 1.0).abs() < 0.03, "{rate}");
        }
        assert_eq!(Speed::DEFAULT.rate(), Some(20.0));
    }
}
