//! Finding the number of threads that solves nodes fastest, by measuring.
//!
//! A pattern with little to do at any one moment only gets slower with more threads, and so does any pattern while
//! other programs need the cores. The work is timed in *slices*. Now and then one slice is a *trial* of twice or half
//! as many threads, which stay if they beat the slice before. The rates of short slices vary, so the threads are also
//! halved whenever they get in each other's way.

use std::time::Duration;

/// The work is timed in slices of about this length.
pub const TIMED_SLICE: Duration = Duration::from_millis(20);
/// The slices between two trials. Their number doubles with each trial that is lost.
const SHORTEST_WAIT: u32 = 1;
const LONGEST_WAIT: u32 = 32;
/// A trial wins if it is this many times as fast. Fewer threads need more of a lead, because a slice that happens to be
/// easy would otherwise cost half the speed, while too many threads are usually noticed by their repeats.
const LEAST_GAIN_OF_MORE: f64 = 1.05;
const LEAST_GAIN_OF_FEWER: f64 = 1.15;
/// There are too many threads if they repeat more than one in this many of the nodes.
const REPEAT_DIVISOR: u64 = 7;

#[derive(Clone, Copy, Default)]
pub struct Work {
    /// The nodes that a thread has claimed, and those that another has solved as well for lack of anything else.
    pub claimed: u64,
    pub repeated: u64,
}

pub struct ThreadChoice {
    most: usize,
    chosen: usize,
    /// The threads on trial, and the rate of the slice before it.
    trial: Option<(usize, f64)>,
    tries_more_next: bool,
    wait: u32,
    slices_since_trial: u32,
    /// The work in the current slice so far, and its time.
    work: Work,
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
            work: Work::default(),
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
    pub fn record(&mut self, work: Work, time: Duration) {
        // The attempt counts as a node, so that leaps that are wholly cached have a rate too.
        self.work.claimed += work.claimed + 1;
        self.work.repeated += work.repeated;
        self.time += time;
        // An attempt that is given a whole slice is a little shorter, since its preparation is not timed.
        if self.time < TIMED_SLICE * 3 / 4 || self.most == 1 {
            return;
        }
        let Work { claimed, repeated } = std::mem::take(&mut self.work);
        let rate = claimed as f64 / std::mem::take(&mut self.time).as_secs_f64();
        if repeated * REPEAT_DIVISOR > claimed {
            let is_trial_of_more = self.threads() > self.chosen;
            self.trial = None;
            return if is_trial_of_more { self.wait_longer() } else { self.choose(self.chosen.div_ceil(2)) };
        }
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
        let has_won = gain > if were_more { LEAST_GAIN_OF_MORE } else { LEAST_GAIN_OF_FEWER };
        self.tries_more_next = were_more == has_won;
        if has_won { self.choose(threads) } else { self.wait_longer() }
    }

    fn choose(&mut self, threads: usize) {
        self.chosen = threads;
        self.wait = SHORTEST_WAIT;
        self.slices_since_trial = 0;
    }

    fn wait_longer(&mut self) {
        self.wait = LONGEST_WAIT.min(2 * self.wait);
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
            choice.record(Work { claimed: work, repeated: 0 }, TIMED_SLICE);
            done += work;
        }
        done as f64 / (500 * (1..=choice.most()).map(rate).max().unwrap()) as f64
    }

    #[test]
    fn the_threads_follow_what_the_pattern_can_use() {
        let mut choice = ThreadChoice::new(1, 16);
        assert!(efficiency(&mut choice, |threads| 100 * threads as u64) > 0.95);
        assert!(efficiency(&mut choice, |threads| 1000 / (1 + u64::from(threads.ilog2()))) > 0.9);
        assert!(efficiency(&mut choice, |threads| 1000 / (2 + threads.abs_diff(4) as u64)) > 0.95);
        assert_eq!(choice.chosen, 4);
    }

    #[test]
    fn threads_that_repeat_each_others_work_are_halved_at_once() {
        let mut choice = ThreadChoice::new(8, 8);
        for expected in [4, 2, 1] {
            choice.record(Work { claimed: 1000, repeated: 200 }, TIMED_SLICE);
            assert_eq!(choice.threads(), expected);
        }
    }
}
