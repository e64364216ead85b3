//! The `lifefield` program.

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    quieten_mesa();
    lifefield::command_line()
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
