//! A hash table that stores each distinct node of one level once.
//!
//! Entries lie in the order in which they were created, so that entries used together share cache lines, and an id is a
//! position in that order. An *index* finds entries by content. HashLife spends nearly all its time on cache misses in
//! these two arrays, so lookups are made in batches whose misses overlap.

use crate::shared::memory;

pub type Id = u32;
/// The id of the node with no live cell, at every level.
pub const EMPTY: Id = 0;

/// Entries are prefetched only if the index has this many slots. A smaller table stays in the cache anyway.
const LEAST_SLOTS_TO_PREFETCH: usize = 1 << 14;

pub trait TableEntry: Copy {
    const EMPTY: Self;

    /// Returns a hash whose high bits are the best mixed.
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

pub struct Table<T> {
    pub entries: Vec<T>,
    /// An open-addressing index with linear probing, at most half full, of length 2^n. A slot is 0 if it is free.
    /// Otherwise it has an id in its low n bits and a *tag* from the hash above them, so that a wrong entry is
    /// seldom read.
    index: Vec<u32>,
    /// A buffer that [`Self::find_all`] reuses.
    hashes: Vec<u64>,
}

impl<T: TableEntry> Default for Table<T> {
    fn default() -> Self {
        Self { entries: vec![T::EMPTY], index: Vec::new(), hashes: Vec::new() }
    }
}

impl<T: TableEntry> Table<T> {
    /// The most bytes that an entry takes, with four slots of the index, as when the index has just grown. The unused
    /// capacity of `entries` is not included.
    pub const ENTRY_BYTES: u64 = size_of::<T>() as u64 + 4 * size_of::<u32>() as u64;

    /// Returns the id of `entry`, which is added if it is new.
    pub fn find(&mut self, entry: T) -> Id {
        self.reserve(1);
        self.probe(&entry, entry.hash())
    }

    /// Does [`Self::find`] for each of `wanted`, and replaces the contents of `ids` with the results.
    pub fn find_all(&mut self, wanted: &[T], ids: &mut Vec<Id>) {
        self.reserve(wanted.len());
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes
            .extend(wanted.iter().map(T::hash).inspect(|hash| prefetch(&self.index, self.home_slot(*hash))));
        if self.index.len() >= LEAST_SLOTS_TO_PREFETCH {
            hashes.iter().for_each(|hash| prefetch(&self.entries, self.likely_id(*hash)));
        }
        ids.clear();
        ids.extend(wanted.iter().zip(&hashes).map(|(entry, hash)| self.probe(entry, *hash)));
        self.hashes = hashes;
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        prefetch(&self.entries, id as usize);
    }

    /// Frees the index, so that `entries` may be rearranged. The next lookup rebuilds it.
    pub fn drop_index(&mut self) {
        self.index = Vec::new();
    }

    /// Returns the first slot to probe for `hash`.
    #[inline(always)]
    fn home_slot(&self, hash: u64) -> usize {
        (hash >> (64 - self.index.len().trailing_zeros())) as usize
    }

    /// Returns the bits of `hash` that a slot stores above the id.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 8) as u32 & !(self.index.len() - 1) as u32
    }

    /// Guesses the id to prefetch: the one in the first two slots whose tag matches, or else 0. XOR with the tag leaves
    /// a bare id for a match and a larger number otherwise, so `min` picks it without an unpredictable branch.
    #[inline(always)]
    fn likely_id(&self, hash: u64) -> usize {
        let home_slot = self.home_slot(hash);
        let mask = self.index.len() - 1;
        let id = |slot: usize| (self.index[slot & mask] ^ self.tag(hash)) as usize;
        Some(id(home_slot).min(id(home_slot + 1))).filter(|id| *id <= mask).unwrap_or(0)
    }

    /// Looks `entry` up, and adds it if it is new. There must be room for it.
    #[inline(always)]
    fn probe(&mut self, entry: &T, hash: u64) -> Id {
        let mut slot = self.home_slot(hash);
        let tag = self.tag(hash);
        let mask = self.index.len() - 1;
        while self.index[slot] != 0 {
            // If the tags differ, high bits remain, and the id lies past the end of `entries`.
            let id = self.index[slot] ^ tag;
            if self.entries.get(id as usize).is_some_and(|held| held.is_same(entry)) {
                return id;
            }
            slot = (slot + 1) & mask;
        }
        if entry.is_same(&T::EMPTY) {
            return EMPTY;
        }
        let id = self.entries.len() as Id;
        self.entries.push(*entry);
        self.index[slot] = tag | id;
        id
    }

    /// Makes room for `more` entries, in `entries` and in the index.
    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.entries.len() + more > self.entries.capacity() {
            self.grow(more);
        }
        if 2 * (self.entries.len() + more) > self.index.len() {
            self.make_index((2 * (self.entries.len() + more)).next_power_of_two());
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
    }

    #[cold]
    fn make_index(&mut self, slots: usize) {
        self.drop_index();
        self.index.resize(slots, 0);
        // Entry 0 is the empty node, which is not indexed. The others go in batches, whose slots are prefetched.
        for (first, entries) in (1..).step_by(32).zip(self.entries[1..].chunks(32)) {
            let mut hashes = [0; 32];
            for (hash, entry) in hashes.iter_mut().zip(entries) {
                *hash = entry.hash();
                prefetch(&self.index, self.home_slot(*hash));
            }
            for (id, hash) in (first..).zip(&hashes[..entries.len()]) {
                let mut slot = self.home_slot(*hash);
                while self.index[slot] != 0 {
                    slot = (slot + 1) & (slots - 1);
                }
                self.index[slot] = self.tag(*hash) | id;
            }
        }
    }
}

/// Mixes two words into one, for [`TableEntry::hash`]. Each `salt` gives a different function.
#[inline(always)]
pub fn mixed([low, high]: [u64; 2], salt: u64) -> u64 {
    let [first, second] =
        [0x9e37_79b9_7f4a_7c15u64, 0xbf58_476d_1ce4_e5b9].map(|odd| odd.wrapping_mul(2 * salt + 1));
    let product = u128::from(low ^ first) * u128::from(high ^ second);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
}

/// Asks the processor to load an item into the cache.
#[inline(always)]
fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which accepts any address and changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}
