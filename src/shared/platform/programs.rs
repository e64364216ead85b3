//! Where each system has ffmpeg and Python, how to get them there, and running them out of sight.

use std::io;
use std::process::{Child, Command};

/// The names under which ffmpeg is looked for. An app that Finder starts has no package manager on its `PATH`.
pub const FFMPEG_PROGRAMS: &[&str] = if cfg!(target_os = "macos") {
    &["ffmpeg", "/opt/homebrew/bin/ffmpeg", "/usr/local/bin/ffmpeg", "/opt/local/bin/ffmpeg"]
} else {
    &["ffmpeg"]
};

pub const INSTALL_FFMPEG: &str = if cfg!(windows) {
    "winget install Gyan.FFmpeg"
} else if cfg!(target_os = "macos") {
    "brew install ffmpeg"
} else {
    "sudo apt install ffmpeg"
};

/// The names under which Python is looked for, in order.
pub const PYTHON_PROGRAMS: &[&str] = if cfg!(windows) {
    &["python", "py", "python3"]
} else if cfg!(target_os = "macos") {
    &["python3", "/opt/homebrew/bin/python3", "/usr/local/bin/python3", "python"]
} else {
    &["python3", "python"]
};

pub const INSTALL_PYTHON: &str = if cfg!(windows) {
    "winget install Python.Python.3.13"
} else if cfg!(target_os = "macos") {
    "brew install python"
} else {
    "sudo apt install python3"
};

/// Keeps a program from opening a console window, and from receiving the Ctrl+C that is meant for Lifefield.
pub fn keep_in_background(command: &mut Command) {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
}

/// Kills a child that was [kept in the background](keep_in_background), and has not been waited for. On Unix its own
/// children go with it, since those that it has forked would keep its pipes open.
pub fn kill_with_descendants(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: the call takes no memory. The child leads a group of its own, whose number cannot be reused before the
    // wait.
    unsafe {
        libc::killpg(child.id() as libc::pid_t, libc::SIGKILL)
    };
    child.kill()
}
