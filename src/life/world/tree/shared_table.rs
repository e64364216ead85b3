//! A table of nodes while several threads find and add its entries.
//!
//! Nothing moves meanwhile, so the table cannot grow. A thread that finds it full has to stop, and let it be grown.
//! Each thread sets a run of ids aside, writes a new entry at the next of them, and then publishes that id in the
//! index. If another thread was quicker with an equal entry, the id is used again.
//!
//! HashLife spends nearly all its time on cache misses in the entries and in the index, so lookups are made in
//! batches whose misses overlap.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::entry::{EMPTY, Id, TableEntry, prefetch};
use super::index::Index;

/// Entries are prefetched only if the table has room for this many. A smaller one stays in the cache anyway.
const LEAST_ENTRIES_TO_PREFETCH: usize = 1 << 13;
const CACHE_LINE: usize = 64;
/// A thread sets aside one part in this many of the table's ids at a time, but no more than [`LONGEST_RUN`].
const RUN_DIVISOR: usize = 128;
const LONGEST_RUN: usize = 128;

/// A table has no room for another entry.
#[derive(Clone, Copy, Debug)]
pub struct TableFull;

/// What one thread keeps for one table. It stays valid until the table's entries are rearranged.
#[derive(Default)]
pub struct TableCursor {
    /// The ids that this thread has set aside and not used yet.
    spare: Range<Id>,
    /// A buffer for the hashes of a batch.
    hashes: Vec<u64>,
}

/// This has a cache line of its own, so that writing it does not slow down the readers of its neighbours.
#[repr(align(128))]
struct IdCounter(AtomicUsize);

pub struct SharedTable<'a, T> {
    /// The start of the buffer of `owner`, through which all entries are read and written.
    entries: *mut T,
    index: &'a Index,
    /// The number of entries that there is room for.
    limit: usize,
    is_alone: bool,
    /// The first id that no thread has set aside. All entries before it are initialised.
    next_id: IdCounter,
    owner: &'a mut Vec<T>,
    indexed: &'a mut usize,
}

// SAFETY: a thread writes only the entries that it has set aside, and does so before it publishes their ids.
unsafe impl<T: TableEntry> Sync for SharedTable<'_, T> {}

impl<'a, T: TableEntry> SharedTable<'a, T> {
    /// `index` must hold all of `entries`. `indexed` gets their new number at the end.
    ///
    /// # Safety
    /// Every id that is passed to this table must have been in use in it before, or have come from
    /// [`Self::find_all`]. If it came through another thread, that must have been with release and acquire ordering.
    /// Every cursor must be new or have been used only with this table, since its entries were last rearranged. With
    /// `is_alone`, only one thread may use the table.
    pub unsafe fn new(
        entries: &'a mut Vec<T>,
        index: &'a Index,
        indexed: &'a mut usize,
        is_alone: bool,
    ) -> Self {
        Self {
            entries: entries.as_mut_ptr(),
            index,
            limit: entries.capacity().min(index.capacity()),
            is_alone,
            next_id: IdCounter(AtomicUsize::new(entries.len())),
            owner: entries,
            indexed,
        }
    }

    /// Returns the address of an entry. All of it but its key may be accessed only atomically.
    #[inline(always)]
    pub(super) fn address(&self, id: Id) -> *mut T {
        debug_assert!((id as usize) < self.next_id.0.load(Relaxed));
        self.entries.wrapping_add(id as usize)
    }

    #[inline(always)]
    pub fn key(&self, id: Id) -> &T::Key {
        // SAFETY: the id is published, as the caller of `new` has promised, so its key is written and stays as it is.
        // An entry starts with its key.
        unsafe { &*self.address(id).cast() }
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        let start = self.entries.wrapping_add(id as usize).cast::<u8>();
        (0..size_of::<T>()).step_by(CACHE_LINE).for_each(|offset| prefetch(start.wrapping_add(offset)));
        // Entries are not aligned, so the end may lie in one more line.
        prefetch(start.wrapping_add(size_of::<T>() - 1));
    }

    /// Replaces `ids` with the id of the entry for each of `keys`, and adds the entries that are new. The bytes of the
    /// ids that it sets aside are added to `bytes`.
    #[inline(always)]
    pub fn find_all(
        &self,
        keys: &[T::Key],
        ids: &mut Vec<Id>,
        cursor: &mut TableCursor,
        bytes: &AtomicU64,
    ) -> Result<(), TableFull> {
        let TableCursor { spare, hashes } = cursor;
        hashes.clear();
        hashes.extend(keys.iter().map(T::hash_of).inspect(|hash| self.index.prefetch(*hash)));
        if self.limit >= LEAST_ENTRIES_TO_PREFETCH {
            hashes.iter().for_each(|hash| self.prefetch(self.index.likely_id(*hash)));
        }
        ids.clear();
        ids.resize(keys.len(), EMPTY);
        for ((id, key), hash) in ids.iter_mut().zip(keys).zip(&*hashes) {
            // The empty node is not in the index.
            if key == T::EMPTY.key() {
                continue;
            }
            let mut has_written = false;
            let write_entry = || {
                if spare.start == spare.end {
                    *spare = self.set_aside(bytes).ok_or(TableFull)?;
                }
                // SAFETY: this thread has set the id aside, and has not published it.
                unsafe { self.address(spare.start).write(T::new(*key)) };
                has_written = true;
                Ok(spare.start)
            };
            *id = self.index.find_or_insert(*hash, self.is_alone, |id| self.key(id) == key, write_entry)?;
            if has_written && *id == spare.start {
                spare.start += 1;
            } else if has_written {
                // SAFETY: as above. Another thread was quicker, so the entry becomes a gap again.
                unsafe { self.address(spare.start).write(T::EMPTY) };
            }
        }
        Ok(())
    }

    /// Takes a run of unused ids, and makes their entries gaps.
    #[cold]
    fn set_aside(&self, bytes: &AtomicU64) -> Option<Range<Id>> {
        let run_from =
            |start: usize| start..self.limit.min(start + (start / RUN_DIVISOR).clamp(1, LONGEST_RUN));
        let advance = |start| (start < self.limit).then(|| run_from(start).end);
        let run = run_from(self.next_id.0.fetch_update(Relaxed, Relaxed, advance).ok()?);
        for id in run.clone() {
            // SAFETY: the id is within the buffer's capacity, and no other thread has it.
            unsafe { self.entries.add(id).write(T::EMPTY) };
        }
        bytes.fetch_add(run.len() as u64 * T::BYTES, Relaxed);
        Some(run.start as Id..run.end as Id)
    }
}

impl<T> Drop for SharedTable<'_, T> {
    fn drop(&mut self) {
        let length = *self.next_id.0.get_mut();
        // SAFETY: `set_aside` has initialised every entry up to there, within the capacity.
        unsafe { self.owner.set_len(length) };
        *self.indexed = length;
    }
}
