//! All that is done differently on Linux, Windows and macOS. Other modules do not ask which they are on.

#[cfg_attr(windows, path = "journal_windows.rs")]
mod journal;
#[cfg(target_os = "linux")]
mod linux;
pub mod memory;
mod signals;
#[cfg_attr(windows, path = "speaker_windows.rs")]
pub mod speaker;
#[cfg(windows)]
mod windows;

use std::io;
use std::time::Duration;

pub use journal::{DistantJournal, folders_for_journals};
pub use signals::{on_ctrl_c, on_termination};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::window::{Icon, WindowAttributes};

/// Whether shortcuts take Cmd where they would take Ctrl.
pub const HAS_COMMAND_KEY: bool = cfg!(target_os = "macos");
/// Whether a file dialog lets the user choose among its filters. That of macOS applies all at once, and takes
/// `*` for an extension.
pub const OFFERS_FILE_FILTERS: bool = !cfg!(target_os = "macos");
/// Whether a full card is paged out, which is far slower than the CPU, where others refuse more memory.
pub const PAGES_GPU_MEMORY: bool = cfg!(windows);

/// `on_display_loss` is for where the process cannot outlive its display, and ends when that has returned.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Xlib ends the process"))]
pub fn event_loop<T>(on_display_loss: fn()) -> Result<EventLoop<T>, EventLoopError> {
    let mut builder = EventLoop::with_user_event();
    // The menu's Cmd+Q would end the program even if the world could not be saved.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build()?;
    #[cfg(target_os = "linux")]
    if winit::platform::x11::EventLoopExtX11::is_x11(&event_loop) {
        linux::when_x_server_goes(on_display_loss);
    }
    Ok(event_loop)
}

/// Those by which the desktop knows the program.
pub fn window_attributes(icon: Option<Icon>) -> WindowAttributes {
    let attributes = WindowAttributes::default().with_window_icon(icon.clone());
    cfg_select! {
        // Desktops find the desktop entry by this name, on X11 too.
        target_os = "linux" => {
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "lifefield", "lifefield")
        }
        windows => { winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon) }
        _ => { attributes }
    }
}

/// Whether the desktop has a dialog for choosing files. The answer may take a while.
pub fn has_file_dialog() -> bool {
    cfg_select! {
        target_os = "linux" => { linux::has_file_portal() || linux::has_zenity() }
        _ => { true }
    }
}

/// Closes a console that Windows opened for this program alone. Returns whether nobody will see standard error.
pub fn leave_own_console() -> bool {
    cfg_select! {
        windows => { windows::leave_own_console() }
        _ => { false }
    }
}

/// Ends the process without running the exit handlers of its libraries, which other threads may still be using.
pub fn exit_at_once(status: u8) -> ! {
    cfg_select! {
        windows => { windows::exit_at_once(status) }
        // SAFETY: the call takes no memory, and may be made at any time.
        _ => { unsafe { libc::_exit(status.into()) } }
    }
}

/// Renames or removes a file by `change`. Windows refuses while a virus scanner or an indexer has it open,
/// so there it is tried for about a second.
pub fn when_file_is_free(mut change: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for pause_ms in [10, 20, 40, 80, 160, 320, 640] {
        match change() {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(Duration::from_millis(pause_ms))
            }
            outcome => return outcome,
        }
    }
    change()
}
