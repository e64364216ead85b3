//! Finding the number of threads that solves nodes fastest, by measuring.
//!
//! A pattern with little to do at any one moment only gets slower with more threads, and so does any pattern while
//! other programs need the cores. The work is timed in *slices*. Now and then one slice is a *trial* of twice or half
//! as many threads, which stay if they beat the slice before.

use std::time::Duration;

/// The work is timed in slices of about this length.
pub const TIMED_SLICE: Duration = Duration::from_millis(20);
/// The slices between two trials. Their number doubles with each trial that is lost.
const SHORTEST_WAIT: u32 = 1;
const LONGEST_WAIT: u32 = 32;
/// More threads must be this many times as fast as fewer, since they also take the cores from other work.
const LEAST_GAIN: f64 = 1.05;

pub struct ThreadChoice {
    most: usize,
    chosen: usize,
    /// The threads on trial, and the rate of the slice before it.
    trial: Option<(usize, f64)>,
    tries_more_next: bool,
    wait: u32,
    slices_since_trial: u32,
    /// The work in the current slice so far, and its time.
    work: u64,
    time: Duration,
}

impl ThreadChoice {
    /// Starts with `first` threads.
    pub fn new(first: usize, most: usize) -> Self {
        Self {
            most,
            chosen: first,
            trial: None,
            tries_more_next: true,
            wait: SHORTEST_WAIT,
            slices_since_trial: 0,
            work: 0,
            time: Duration::ZERO,
        }
    }

    pub fn threads(&self) -> usize {
        self.trial.map_or(self.chosen, |(threads, _)| threads)
    }

    /// Returns the most threads there are.
    pub fn most(&self) -> usize {
        self.most
    }

    /// Notes that [`Self::threads`] did `work` in `time`.
    pub fn record(&mut self, work: u64, time: Duration) {
        self.work += work;
        self.time += time;
        // An attempt that is given a whole slice is a little shorter, since its preparation is not timed.
        if self.time < TIMED_SLICE * 3 / 4 || self.most == 1 {
            return;
        }
        let rate = std::mem::take(&mut self.work) as f64 / std::mem::take(&mut self.time).as_secs_f64();
        if let Some((threads, rate_before)) = self.trial.take() {
            return self.end_trial(threads, rate / rate_before);
        }
        self.slices_since_trial += 1;
        if self.slices_since_trial >= self.wait {
            let tries_more = self.chosen == 1 || (self.tries_more_next && self.chosen < self.most);
            let threads = if tries_more { self.most.min(2 * self.chosen) } else { self.chosen.div_ceil(2) };
            self.trial = Some((threads, rate));
        }
    }

    fn end_trial(&mut self, threads: usize, gain: f64) {
        let were_more = threads > self.chosen;
        let has_won = gain > if were_more { LEAST_GAIN } else { 1.0 / LEAST_GAIN };
        if has_won {
            self.chosen = threads;
        }
        self.tries_more_next = were_more == has_won;
        self.wait = if has_won { SHORTEST_WAIT } else { LONGEST_WAIT.min(2 * self.wait) };
        self.slices_since_trial = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the share of the best possible work that gets done in 500 slices, if `rate` gives the rate of each
    /// number of threads.
    fn efficiency(choice: &mut ThreadChoice, rate: impl Fn(usize) -> u64) -> f64 {
        let mut done = 0;
        for _ in 0..500 {
            let work = rate(choice.threads());
            choice.record(work, TIMED_SLICE);
            done += work;
        }
        done as f64 / (500 * (1..=choice.most()).map(rate).max().unwrap()) as f64
    }

    #[test]
    fn the_threads_follow_what_the_pattern_can_use() {
        let mut choice = ThreadChoice::new(1, 16);
        assert!(efficiency(&mut choice, |threads| 100 * threads as u64) > 0.95);
        assert!(efficiency(&mut choice, |threads| 1000 - 40 * threads as u64) > 0.9);
        assert!(efficiency(&mut choice, |threads| 1000 - 50 * threads.abs_diff(4) as u64) > 0.95);
        assert_eq!(choice.chosen, 4);
    }
}
