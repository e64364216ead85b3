//! A global allocator that counts the bytes in use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// The approximate overhead that the system's allocator adds to each allocation.
const OVERHEAD_BYTES: isize = 16;
/// A thread adds to the shared count only in steps of this size, so that threads do not wait for each other.
const STEP_BYTES: isize = 32 << 10;

static USED: AtomicIsize = AtomicIsize::new(0);

/// What one thread has allocated, less what it has freed, since it last added to [`USED`].
struct Uncounted(Cell<isize>);

thread_local! {
    static UNCOUNTED: Uncounted = const { Uncounted(Cell::new(0)) };
}

impl Drop for Uncounted {
    fn drop(&mut self) {
        USED.fetch_add(self.0.get(), Relaxed);
    }
}

#[inline]
fn count(change: isize) {
    let keep_if_small = |uncounted: &Uncounted| {
        let sum = uncounted.0.get() + change;
        let due = if sum.abs() < STEP_BYTES { 0 } else { sum };
        uncounted.0.set(sum - due);
        due
    };
    // A thread that is ending no longer has its own count.
    let due = UNCOUNTED.try_with(keep_if_small).unwrap_or(change);
    if due != 0 {
        USED.fetch_add(due, Relaxed);
    }
}

/// Returns the bytes of all allocations and of every [`Reservation`].
pub fn used() -> u64 {
    USED.load(Relaxed).max(0) as u64
}

/// The system's allocator, with a count of the bytes in use.
///
/// A program that calls [`command_line`](crate::command_line) makes this its `#[global_allocator]`. Without it,
/// `--memory` limits each part of the work, but not their sum.
pub struct CountingAllocator;

// SAFETY: every call goes to `System` unchanged, and counting neither allocates through `self` nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        counted(unsafe { System.alloc(layout) }, layout.size() as isize + OVERHEAD_BYTES)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize + OVERHEAD_BYTES)
    }

    #[inline]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and `old` came from `System`.
        counted(unsafe { System.realloc(old, layout, size) }, size as isize - layout.size() as isize)
    }

    #[inline]
    unsafe fn dealloc(&self, old: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD_BYTES);
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(old, layout) }
    }
}

#[inline]
fn counted(allocation: *mut u8, change: isize) -> *mut u8 {
    if !allocation.is_null() {
        count(change);
    }
    allocation
}

/// Counts memory that the allocator does not see, such as a graphics driver's, until it is dropped.
#[derive(Default)]
pub struct Reservation {
    bytes: isize,
}

impl Reservation {
    pub fn of(bytes: u64) -> Self {
        let bytes = bytes as isize;
        USED.fetch_add(bytes, Relaxed);
        Self { bytes }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        USED.fetch_sub(self.bytes, Relaxed);
    }
}
