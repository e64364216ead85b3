//! Refusing cells before they exhaust memory. Both the system and software adapters hand out memory
//! lazily, so waiting for an allocation to fail would end with the process killed.

use sysinfo::System;

use super::fault::Fault;

/// Cells leave this much, and a thirty-second of what they take, so that the world can still be saved.
const RESERVE_BYTES: u64 = 48 << 20;
/// The system is asked again only after this much growth.
const STEP_BYTES: u64 = 8 << 20;

/// Bytes that could be used now, within this process's container if it has one.
pub fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let contained = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // What macOS calls available includes the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    match system.available_memory() {
        // The platform does not say.
        0 => u64::MAX,
        available => available.min(unused).min(contained.unwrap_or(u64::MAX)),
    }
}

/// How far the cells of one world may grow.
pub struct Allowance {
    /// The user's, in bytes.
    limit: u64,
    /// Bytes that the system was last known to have room for.
    granted: u64,
}

impl Allowance {
    pub fn new(limit: Option<u64>) -> Self {
        Self { limit: limit.unwrap_or(u64::MAX), granted: STEP_BYTES }
    }

    /// Fails if cells of `needed` bytes are more than the user allows.
    pub fn check_limit(&self, needed: u64) -> Result<(), Fault> {
        if needed > self.limit { Err(Fault::MemoryFull { needed, available: self.limit }) } else { Ok(()) }
    }

    /// Fails unless cells that take `held` bytes of the system's memory can grow to take `needed`.
    pub fn claim(&mut self, held: u64, needed: u64) -> Result<(), Fault> {
        self.check_limit(needed)?;
        if needed <= self.granted.max(held) {
            return Ok(());
        }
        let reserve = RESERVE_BYTES + needed / 32;
        let free = free_up_to((needed - held).saturating_add(reserve + STEP_BYTES));
        let available = held.saturating_add(free).saturating_sub(reserve);
        if available < needed {
            return Err(Fault::MemoryFull { needed, available });
        }
        self.granted = available;
        Ok(())
    }
}

fn free_up_to(wanted: u64) -> u64 {
    // Reserving without touching costs nothing, and finds a cap on the address space.
    let can_reserve = |bytes: u64| {
        let mut probe = Vec::<u8>::new();
        let granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
        std::hint::black_box(&probe);
        granted
    };
    let mut free = available_memory().min(wanted);
    while free > 0 && !can_reserve(free) {
        free = free / 8 * 7;
    }
    free
}
