//! A hash table that stores each distinct node of one level once.
//!
//! Entries lie in about the order in which they were created, so that entries used together share cache lines, and an
//! id is a position in that order. An *index* finds entries by content; see `index`. Threads add entries through a
//! [`SharedTable`].

use std::convert::Infallible;
use std::time::Instant;

use rayon::prelude::*;

use super::entry::{EMPTY, Id, TableEntry};
use super::index::Index;
use super::shared_table::SharedTable;
use crate::shared::memory;
use crate::shared::platform::memory::prefer_huge_pages;

/// Each thread indexes this many entries between two looks at the clock, which takes about a millisecond.
const ENTRIES_IN_A_SLICE: usize = 1 << 15;
/// One thread indexes a smaller table. Its index fits in a core's cache, and threads would keep taking it from each
/// other.
const LEAST_ENTRIES_FOR_THREADS: usize = 1 << 19;
/// While it is shared, a table of fewer entries grows fourfold, because each growth interrupts the threads.
const SMALL_TABLE: usize = 4096;
/// A table is ready to be shared if it has room for this many entries, and for a sixteenth more than it has.
const LEAST_ROOM: usize = 8;

pub struct Table<T> {
    /// Entry 0 is the empty node. Any later entry that equals it is a gap, whose id a thread has set aside.
    pub entries: Vec<T>,
    index: Index,
    /// The entries from this id on are still to be put into the index.
    indexed: usize,
}

impl<T: TableEntry> Default for Table<T> {
    fn default() -> Self {
        Self { entries: vec![T::EMPTY], index: Index::default(), indexed: 0 }
    }
}

impl<T: TableEntry> Table<T> {
    /// Returns the id of the entry for `key`, which is added if it is new.
    pub fn find(&mut self, key: T::Key) -> Id {
        if key == *T::EMPTY.key() {
            return EMPTY;
        }
        self.reserve(1);
        if self.indexed < self.entries.len() {
            self.add_to_index(self.entries.len(), 1);
        }
        let is_entry = |id: Id| *self.entries[id as usize].key() == key;
        let new_id = self.entries.len() as Id;
        let Ok(id) = self.index.find_or_insert::<Infallible>(T::hash_of(&key), true, is_entry, || Ok(new_id));
        if id == new_id {
            self.entries.push(T::new(key));
            self.indexed += 1;
        }
        id
    }

    /// Makes room for more entries, and brings the index up to date on this many threads. Returns `false` if that is
    /// not done by the `deadline`, and then goes on at the next call.
    pub fn prepare_to_share(&mut self, threads: usize, deadline: Instant) -> bool {
        let length = self.entries.len();
        let least = LEAST_ROOM + length / 16;
        if length + least > self.entries.capacity().min(self.index.capacity()) {
            self.reserve(if length < SMALL_TABLE { 3 * length + 2 * least } else { least });
        }
        while self.indexed < length {
            self.add_to_index(length.min(self.indexed + threads * ENTRIES_IN_A_SLICE), threads);
            if self.indexed < length && Instant::now() >= deadline {
                return false;
            }
        }
        true
    }

    /// Lets several threads find and add entries. [`Self::prepare_to_share`] must have returned `true`.
    ///
    /// # Safety
    /// See [`SharedTable::new`].
    pub unsafe fn share(&mut self, is_alone: bool) -> SharedTable<'_, T> {
        assert_eq!(self.indexed, self.entries.len());
        // SAFETY: the caller makes the same promise.
        unsafe { SharedTable::new(&mut self.entries, &self.index, &mut self.indexed, is_alone) }
    }

    /// Frees the index, so that `entries` may be rearranged. It is rebuilt when it is next needed.
    pub fn drop_index(&mut self) {
        self.index = Index::default();
        self.indexed = 0;
    }

    /// Makes room for `more` entries. If the index has to grow, it is empty afterwards.
    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        let wanted = self.entries.len() + more;
        if wanted > self.entries.capacity() {
            self.grow(more);
        }
        if wanted > self.index.capacity() {
            self.drop_index();
            self.index = Index::with_capacity(wanted);
        }
    }

    /// Unused capacity counts against the memory budget, so when the budget runs low a table grows by an eighth, not
    /// double.
    #[cold]
    fn grow(&mut self, more: usize) {
        let length = self.entries.len();
        // The budget counts as low unless it has room for 16 times the table.
        let may_double = memory::check(0, 16 * (length * size_of::<T>()) as u64).is_ok();
        self.entries.reserve_exact(more.max(if may_double { length } else { length / 8 }));
        prefer_huge_pages(self.entries.as_ptr(), self.entries.capacity());
    }

    /// Indexes the entries up to the id `end`.
    #[cold]
    fn add_to_index(&mut self, end: usize, threads: usize) {
        let first = self.indexed;
        let entries = &self.entries[first..end];
        if threads == 1 || self.entries.len() < LEAST_ENTRIES_FOR_THREADS {
            self.index.insert_all(first as Id, entries, true);
        } else {
            entries.par_chunks(ENTRIES_IN_A_SLICE).enumerate().for_each(|(slice, entries)| {
                self.index.insert_all((first + slice * ENTRIES_IN_A_SLICE) as Id, entries, false);
            });
        }
        self.indexed = end;
    }
}
