//! Asks the operating system about its memory. All amounts are in bytes.

use sysinfo::System;

/// Returns how much more the process could allocate now, within any container limit and `ulimit`. Systems commit
/// memory lazily, so a process that waited for an allocation to fail would be killed first.
pub fn free() -> u64 {
    free_in_machine().min(free_under_ulimit().unwrap_or(u64::MAX))
}

fn free_in_machine() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let contained = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // What macOS calls available includes the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    match system.available_memory() {
        // The platform does not report its available memory.
        0 => u64::MAX,
        available => available.min(unused).min(contained.unwrap_or(u64::MAX)),
    }
}

/// Returns the room left under `ulimit -v` and `ulimit -d`, which only Linux enforces.
fn free_under_ulimit() -> Option<u64> {
    cfg_select! {
        target_os = "linux" => {
            let free = |(resource, field)| {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: `limit` outlives the call.
                if unsafe { libc::getrlimit(resource, &mut limit) } != 0 || limit.rlim_cur == libc::RLIM_INFINITY {
                    return None;
                }
                Some(limit.rlim_cur.saturating_sub(own_status(field)?))
            };
            [(libc::RLIMIT_AS, "VmSize:"), (libc::RLIMIT_DATA, "VmData:")].into_iter().filter_map(free).min()
        }
        _ => { None }
    }
}

/// Returns the resident memory of the process, on the platforms where [`return_freed_pages`] can lower it.
pub fn resident() -> Option<u64> {
    cfg_select! {
        all(target_os = "linux", target_env = "gnu") => { own_status("VmRSS:") }
        _ => { None }
    }
}

/// Gives freed pages back to the system. glibc keeps those in the middle of its heaps unless it is asked to.
pub fn return_freed_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no memory of ours, and may be made at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks for huge pages behind a large buffer that is read at random, where finding a page otherwise takes as long as
/// reading from it. Most Linux systems give them only on request, and the others have no such request.
pub fn prefer_huge_pages<T>(start: *const T, count: usize) {
    const LEAST_BYTES: usize = 4 << 20;
    let bytes = count * size_of::<T>();
    if bytes < LEAST_BYTES {
        return;
    }
    cfg_select! {
        target_os = "linux" => {
            // SAFETY: neither call touches memory, and the advice changes no contents.
            unsafe {
                // The range has to start at a page.
                let offset = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
                libc::madvise(start.wrapping_byte_sub(offset).cast_mut().cast(), offset + bytes, libc::MADV_HUGEPAGE);
            }
        }
        _ => { _ = start; }
    }
}

/// Returns a field of `/proc/self/status`, converted to bytes.
#[cfg(target_os = "linux")]
fn own_status(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
