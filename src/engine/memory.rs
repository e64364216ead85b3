//! Refusing a world before it exhausts memory. Both the system and software adapters hand out memory
//! lazily, so waiting for an allocation to fail would end with the process killed.

use sysinfo::System;

use crate::life::Size;
use crate::text::{Message, bytes, msg};

/// Bytes that could be used now, within this process's container if it has one.
pub fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let contained = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory() {
        // The platform does not say.
        0 => u64::MAX,
        available => available.min(contained.unwrap_or(u64::MAX)),
    }
}

pub(super) fn ensure_room(world: Size, needed: u64) -> Result<(), Message> {
    if needed < 16 << 20 {
        return Ok(());
    }
    // Filling and saving hold several copies of a strip of 512 rows, and threads need stacks.
    let needed = needed + (12 << 20) + 384 * u64::from(world.width);
    // Reserving without touching costs nothing, and finds a cap on the address space.
    let can_reserve = |bytes: u64| {
        let mut probe = Vec::<u8>::new();
        let granted = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
        std::hint::black_box(&probe);
        granted
    };
    let mut available = available_memory().min(needed);
    while available > 0 && !can_reserve(available) {
        available = available / 8 * 7;
    }
    if available == needed {
        return Ok(());
    }
    Err(msg!(
        "world-too-large",
        width = world.width,
        height = world.height,
        needed = bytes(needed),
        available = bytes(available)
    ))
}
