//! Where each system has ffmpeg, how to get it there, and running it out of sight.

use std::process::Command;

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
