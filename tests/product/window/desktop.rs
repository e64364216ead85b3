//! A private desktop for one test: the X server Xvfb, the window manager openbox, and a temporary folder.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use crate::polling::{poll, wait_until};

/// Windows that are drawn by the CPU slow each other down badly, so only one desktop runs at a time.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// These settings turn off menus, shortcuts and title bars, so that all input goes to the window.
const OPENBOX_SETTINGS: &str = "<openbox_config xmlns='http://openbox.org/3.4/rc'><keyboard/><mouse/>\
    <applications><application class='*'><decor>no</decor></application></applications></openbox_config>";

/// A child process that is ended when this value is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs the tools")),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM comes first, so that the X server removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
            poll(Duration::from_secs(2), || self.0.try_wait().ok()?);
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    display: String,
    // Fields are dropped in order, so the window manager ends before the server.
    window_manager: Option<Process>,
    server: Process,
    folder: TempDir,
    _lock: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        Self::sized(1024, 720)
    }

    pub fn sized(width: u32, height: u32) -> Self {
        let lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{width}x{height}x24");
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen];
        let mut server =
            Process::spawn(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let mut desktop =
            Self { display, window_manager: None, server, folder: TempDir::new().unwrap(), _lock: lock };
        let ready = desktop.path("openbox-ready");
        let mut openbox = desktop.command("openbox");
        std::fs::write(desktop.path("openbox.xml"), OPENBOX_SETTINGS).unwrap();
        openbox
            .args(["--config-file", "openbox.xml", "--startup", "touch openbox-ready"])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        desktop.window_manager = Some(Process::spawn(&mut openbox));
        wait_until("openbox has started", || ready.exists());
        desktop
    }

    /// Ends the X server while its clients are still running.
    pub fn end_server(&self) {
        crate::program::signal(self.server.0.id(), "TERM");
    }

    /// Returns a path in the desktop's temporary folder, which is the working directory of its commands.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("DISPLAY", &self.display).stdin(Stdio::null());
        command.env("LIFEFIELD_DATA_DIR", self.path("data")).env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("HOME", self.folder.path()).env("LC_ALL", "C.UTF-8").env("WINIT_X11_SCALE_FACTOR", "1");
        for name in ["WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "LANGUAGE"] {
            command.env_remove(name);
        }
        command
    }

    /// Builds a command for the program under test, with arguments split at spaces.
    pub fn lifefield(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_lifefield"));
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs xdotool with arguments split at spaces, and returns its standard output.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.command("xdotool").args(arguments.split_whitespace()).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn clipboard(&self) -> String {
        let output = self.command("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Puts `text` on the clipboard, for as long as the returned process lives.
    pub fn offer_clipboard(&self, text: &str) -> Process {
        let mut command = self.command("xclip");
        command.args(["-selection", "clipboard", "-quiet"]).stdin(Stdio::piped());
        let mut owner = Process::spawn(command.stdout(Stdio::null()).stderr(Stdio::null()));
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        wait_until("xclip owns the clipboard", || self.clipboard() == text);
        owner
    }
}
