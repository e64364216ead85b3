//! Shares out the soups of a search among its threads and its card.
//!
//! Each takes a *block* of the next indices when it needs work. The card *hands over* the soups that it cannot decide,
//! and the CPU's threads take those first.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Some soups of one block, for a thread of the CPU.
pub struct Job {
    pub block: Range<u64>,
    pub indices: Vec<u64>,
}

pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    is_stopped: AtomicBool,
}

struct State {
    /// The indices that nobody has taken yet.
    fresh: Range<u64>,
    handed_over: VecDeque<Job>,
    card: CardRole,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CardRole {
    /// There is no card, or it has finished or failed.
    None,
    /// The card and the CPU both take fresh soups.
    Alongside,
    /// The CPU leaves the fresh soups to the card.
    First,
}

impl Queue {
    pub fn new(indices: Range<u64>, card: CardRole) -> Self {
        let state = State { fresh: indices, handed_over: VecDeque::new(), card };
        Self { state: Mutex::new(state), changed: Condvar::new(), is_stopped: AtomicBool::new(false) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until `is_ready` or the search is stopped.
    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(self.state(), |state| !is_ready(state) && !self.is_stopped());
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stop(&self) {
        let _state = self.state();
        self.is_stopped.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Returns up to `most` soups for the CPU, if there are any now.
    pub fn take_job(&self, most: u64) -> Option<Job> {
        let mut state = self.state();
        if let Some(job) = state.handed_over.front_mut() {
            let count = job.indices.len().min(most as usize);
            let taken = Job { block: job.block.clone(), indices: job.indices.drain(..count).collect() };
            state.handed_over.pop_front_if(|job| job.indices.is_empty());
            self.changed.notify_all();
            return Some(taken);
        }
        let block = state.has_fresh_for_cpu().then(|| state.take_fresh(most))?;
        Some(Job { indices: block.clone().collect(), block })
    }

    /// Waits until the CPU has work. Returns false if it will never have any again.
    pub fn wait_for_job(&self) -> bool {
        let has_job = |state: &State| !state.handed_over.is_empty() || state.has_fresh_for_cpu();
        has_job(&self.wait_until(|state| has_job(state) || state.card == CardRole::None))
    }

    /// Returns up to `most` soups for the card. It waits while the CPU is more than a block behind, so that the soups
    /// that are handed over do not pile up.
    pub fn take_block(&self, most: u64) -> Option<Range<u64>> {
        let block = self.wait_until(|state| state.handed_over.len() <= 1).take_fresh(most);
        (!block.is_empty() && !self.is_stopped()).then_some(block)
    }

    pub fn hand_over(&self, job: Job) {
        if !job.indices.is_empty() {
            self.state().handed_over.push_back(job);
            self.changed.notify_all();
        }
    }

    /// Leaves the remaining soups to the CPU.
    pub fn retire_card(&self) {
        self.state().card = CardRole::None;
        self.changed.notify_all();
    }
}

impl State {
    fn has_fresh_for_cpu(&self) -> bool {
        !self.fresh.is_empty() && self.card != CardRole::First
    }

    fn take_fresh(&mut self, most: u64) -> Range<u64> {
        let start = self.fresh.start;
        self.fresh.start = self.fresh.end.min(start.saturating_add(most));
        start..self.fresh.start
    }
}
