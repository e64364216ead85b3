//! What the tables of nodes need to know about their entries.

pub type Id = u32;
/// The id of the node with no live cell, at every level.
pub const EMPTY: Id = 0;

/// # Safety
/// The bytes of an entry must start with those of its key.
pub unsafe trait TableEntry: Copy + Send + Sync {
    const EMPTY: Self;
    /// The most bytes that an entry takes, with four slots of the index, as when the index has just grown. A table's
    /// unused capacity is not included.
    const BYTES: u64 = size_of::<Self>() as u64 + 4 * size_of::<u32>() as u64;
    /// The part of an entry that never changes, and that identifies it.
    type Key: Copy + PartialEq;

    fn new(key: Self::Key) -> Self;
    fn key(&self) -> &Self::Key;

    /// Returns a hash whose high bits are the best mixed.
    fn hash_of(key: &Self::Key) -> u64;
}

/// Mixes two words into one, for [`TableEntry::hash_of`]. Each `salt` gives a different function.
#[inline(always)]
pub fn mixed([low, high]: [u64; 2], salt: u64) -> u64 {
    let [first, second] =
        [0x9e37_79b9_7f4a_7c15u64, 0xbf58_476d_1ce4_e5b9].map(|odd| odd.wrapping_mul(2 * salt + 1));
    let product = u128::from(low ^ first) * u128::from(high ^ second);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x94d0_49bb_1331_11eb)
}

/// Asks the processor to load the memory at `address` into the cache.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which accepts any address and changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
