//! Everything that differs between Linux, Windows and macOS: the desktop, sound, signals, the console, memory and
//! SQLite's journal. Apart from tests, no other module checks the platform.

#[cfg(feature = "window")]
mod desktop;
#[cfg_attr(windows, path = "journal_windows.rs")]
mod journal;
#[cfg(all(feature = "window", target_os = "linux"))]
mod linux;
#[cfg(all(feature = "window", target_os = "macos"))]
mod macos;
pub mod memory;
mod programs;
mod signals;
#[cfg(feature = "window")]
#[cfg_attr(windows, path = "speaker_windows.rs")]
pub mod speaker;
#[cfg(windows)]
mod windows;

use std::io;
use std::time::Duration;

#[cfg(feature = "window")]
pub use desktop::{
    HAS_COMMAND_KEY, OFFERS_FILE_FILTERS, event_loop, has_file_dialog, on_file_from_desktop, show_folder,
    window_attributes,
};
pub use journal::{RelocatedJournal, folders_for_journals};
pub use programs::{
    FFMPEG_PROGRAMS, INSTALL_FFMPEG, INSTALL_PYTHON, PYTHON_PROGRAMS, keep_in_background,
    kill_with_descendants,
};
pub use signals::{on_ctrl_c, on_each_ctrl_c, on_termination};

/// Whether the system pages out video memory when the card is full, which is far slower than using the CPU. Other
/// systems refuse the allocation instead.
pub const PAGES_GPU_MEMORY: bool = cfg!(windows);

/// Closes a console that Windows opened only for this program. Returns true if standard error then leads nowhere.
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

/// Runs `change`, which renames or removes a file. Windows refuses that while a virus scanner or an indexer has the
/// file open, so there it is retried for about a second.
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
