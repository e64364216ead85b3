//! A memo table for recursions that create nodes. It also checks the memory budget as it grows.

use std::hash::Hash;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Nodes};
use crate::shared::memory::{self, Shortage};

/// The memory budget is checked after this many insertions.
const CHECK_INTERVAL: usize = 1024;

/// Once the budget is exceeded, every lookup returns the empty node. That ends the recursion at once with a wrong
/// result, so the caller must call [`Self::check`] afterwards. A deadline ends it in the same way.
pub struct Memo<K> {
    results: FxHashMap<K, Id>,
    shortage: Option<Shortage>,
    deadline: Option<Instant>,
    is_late: bool,
}

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self { results: FxHashMap::default(), shortage: None, deadline: None, is_late: false }
    }
}

impl<K: Hash + Eq> Memo<K> {
    pub fn get(&self, key: &K) -> Option<Id> {
        if self.has_stopped() { Some(EMPTY) } else { self.results.get(key).copied() }
    }

    pub fn insert(&mut self, key: K, id: Id) {
        if self.has_stopped() {
            return;
        }
        self.results.insert(key, id);
        let count = self.results.len();
        if count.is_multiple_of(CHECK_INTERVAL) {
            // A full map is about to be copied into one of twice the size.
            let is_full = count + CHECK_INTERVAL > self.results.capacity();
            let new_map = if is_full { 2 * self.results.capacity() * size_of::<(K, Id)>() } else { 0 };
            self.shortage = memory::check(Nodes::bytes_for(LEAF_LEVEL, count as u64), new_map as u64).err();
            self.is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
    }

    fn has_stopped(&self) -> bool {
        self.shortage.is_some() || self.is_late
    }

    /// Lets a recursion run until `deadline`. The results so far are right, so one that was ended can start again.
    pub fn run_until(&mut self, deadline: Instant) {
        self.deadline = Some(deadline);
        self.is_late = false;
    }

    /// Whether the deadline has ended the recursion, which makes its result wrong.
    pub fn is_late(&self) -> bool {
        self.is_late
    }

    pub fn count(&self) -> usize {
        self.results.len()
    }

    /// Fails if the budget was exceeded, which makes the results wrong.
    pub fn check(&self) -> Result<(), Shortage> {
        self.shortage.map_or(Ok(()), Err)
    }
}
