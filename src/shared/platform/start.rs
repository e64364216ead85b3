//! What has to be done before any other thread exists. Only the program can know that, so this is a
//! module of `main.rs`, and not of the library.

pub fn prepare_process() {
    #[cfg(target_os = "linux")]
    quieten_mesa();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    spare_address_space();
}

/// Outside a desktop session, Mesa's device-ordering layer prints errors about Wayland.
/// Lifefield ranks the adapters itself, so the layer can go.
#[cfg(target_os = "linux")]
fn quieten_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|folder| folder.is_empty()) {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// glibc reserves 64 MiB of addresses for each thread that allocates. Under `ulimit -v` that would take,
/// at any moment, room that a world has already been promised.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn spare_address_space() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` outlives the call, and no other thread exists yet.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
