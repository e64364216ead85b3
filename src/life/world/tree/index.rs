//! The index of a table of nodes, which finds an entry's id by the hash of its content.
//!
//! It has open addressing with linear probing, is at most half full, and has 2^n slots. A slot is 0 if it is free.
//! Otherwise it has an id in its low n bits and a *tag* from the hash above them, so that a wrong entry is seldom read.
//! A slot is filled once and then never changes, so threads need no lock. An entry is written before its slot.

use std::convert::Infallible;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::entry::{Id, TableEntry, prefetch};
use crate::shared::platform::memory::prefer_huge_pages;

#[derive(Default)]
pub struct Index {
    slots: Box<[AtomicU32]>,
}

impl Index {
    pub fn with_capacity(entries: usize) -> Self {
        let slots = Box::new_zeroed_slice((2 * entries).next_power_of_two());
        prefer_huge_pages(slots.as_ptr(), slots.len());
        // SAFETY: zero bytes are a valid `AtomicU32`. The system supplies zeroed pages only as they are touched, so
        // even a huge index is allocated at once.
        Self { slots: unsafe { slots.assume_init() } }
    }

    /// Returns the number of ids that it can hold.
    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    /// Returns the first slot to probe for `hash`.
    #[inline(always)]
    fn home_slot(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// Returns the bits of `hash` that a slot stores above the id.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 8) as u32 & !(self.mask() as u32)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(self.home_slot(hash)));
    }

    /// Guesses the id to prefetch: the one in the first two slots whose tag matches, or else 0. XOR with the tag leaves
    /// a bare id for a match and a larger number otherwise, so `min` picks it without an unpredictable branch.
    #[inline(always)]
    pub fn likely_id(&self, hash: u64) -> Id {
        let home_slot = self.home_slot(hash);
        let id = |slot: usize| self.slots[slot & self.mask()].load(Relaxed) ^ self.tag(hash);
        let lowest = id(home_slot).min(id(home_slot + 1));
        if lowest as usize <= self.mask() { lowest } else { 0 }
    }

    /// Returns the id under `hash` for which `is_wanted` holds. If there is none, it inserts the id from `new_id`,
    /// unless another thread is quicker with an equal entry. `is_alone` says that there is no other thread, which
    /// saves an atomic instruction.
    #[inline(always)]
    pub fn find_or_insert<E>(
        &self,
        hash: u64,
        is_alone: bool,
        is_wanted: impl Fn(Id) -> bool,
        mut new_id: impl FnMut() -> Result<Id, E>,
    ) -> Result<Id, E> {
        let tag = self.tag(hash);
        let mut position = self.home_slot(hash);
        loop {
            let slot = &self.slots[position];
            let mut held = slot.load(Acquire);
            if held == 0 {
                let id = new_id()?;
                if is_alone {
                    slot.store(tag | id, Release);
                    return Ok(id);
                }
                match slot.compare_exchange(0, tag | id, Release, Acquire) {
                    Ok(_) => return Ok(id),
                    Err(other) => held = other,
                }
            }
            // If the tags differ, high bits remain.
            let id = held ^ tag;
            if id as usize <= self.mask() && is_wanted(id) {
                return Ok(id);
            }
            position = (position + 1) & self.mask();
        }
    }

    /// Inserts distinct `entries`, whose ids count from `first`. Empty ones are left out.
    pub fn insert_all<T: TableEntry>(&self, first: Id, entries: &[T], is_alone: bool) {
        // The entries go in batches, whose slots are prefetched.
        const BATCH: usize = 32;
        for (first, entries) in (first..).step_by(BATCH).zip(entries.chunks(BATCH)) {
            let mut hashes = [0; BATCH];
            for (hash, entry) in hashes.iter_mut().zip(entries) {
                *hash = T::hash_of(entry.key());
                self.prefetch(*hash);
            }
            for ((id, hash), entry) in (first..).zip(hashes).zip(entries) {
                if entry.key() != T::EMPTY.key() {
                    let Ok(_) = self.find_or_insert::<Infallible>(hash, is_alone, |_| false, || Ok(id));
                }
            }
        }
    }
}
