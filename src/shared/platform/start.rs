//! Process setup that must happen before any other thread exists. A library cannot guarantee that, so this is a
//! module of `main.rs`.

pub fn prepare_process() {
    #[cfg(target_os = "linux")]
    disable_mesa_device_select();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    limit_malloc_arenas();
}

/// Disables Mesa's device-ordering layer outside a desktop session, where it prints errors about Wayland. Lifefield
/// ranks the adapters itself.
#[cfg(target_os = "linux")]
fn disable_mesa_device_select() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|folder| folder.is_empty()) {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// Limits glibc to one arena under `ulimit -v`. Otherwise it reserves 64 MiB of address space for each thread that
/// allocates, which could at any moment take room that the memory budget has already granted to a world.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn limit_malloc_arenas() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call, and no other thread exists yet.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
