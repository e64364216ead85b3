//! Running the program in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BACKENDS: [&str; 2] = ["cpu", "gpu"];

/// The working folder, with the data folder inside it as `data`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split at spaces; add other arguments to the result.
    pub fn command(&self, line: &str) -> Command {
        self.inside(Command::new(env!("CARGO_BIN_EXE_lifefield")), line)
    }

    /// [`Self::command`] under a limit, given as options of the shell's `ulimit`. With the signal for a
    /// file that is too large ignored, `-f` makes writes fail as on a full disk.
    pub fn limited(&self, limit: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!(r#"trap '' XFSZ; ulimit {limit}; exec "$0" "$@""#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_lifefield")]);
        self.inside(shell, line)
    }

    /// The output of a command, and its peak resident memory in bytes. GNU time measures that, since the peak
    /// that Linux reports for a child of this process is never below this process's own.
    #[cfg(target_os = "linux")]
    pub fn measured(&self, line: &str) -> (Output, u64) {
        let mut time = Command::new("time");
        time.args(["--quiet", "--format=%M", "--output=peak", env!("CARGO_BIN_EXE_lifefield")]);
        let output = self.inside(time, line).output().expect("GNU time is installed");
        (output, self.read("peak").trim().parse::<u64>().unwrap() << 10)
    }

    fn inside(&self, mut command: Command, line: &str) -> Command {
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("LIFEFIELD_DATA_DIR", self.path("data"))
            .env("LC_ALL", "C.UTF-8")
            .env_remove("LANGUAGE");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
        #[cfg(unix)]
        hear_signals(&mut command);
        command
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn succeeds(&self, line: &str) -> String {
        succeeded(self.command(line).output().unwrap())
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeeds(&format!("{line} --json"))).unwrap()
    }

    /// Standard error of a command that must end with `status`.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32) -> String {
        failed(self.command(line).output().unwrap(), status)
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn failed(output: Output, status: i32) -> String {
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{errors}");
    assert!(!errors.contains("panicked"), "{errors}");
    errors
}

/// Sends signals to a child, named as for `kill` and split at spaces.
#[cfg(unix)]
pub fn signal(child: u32, names: &str) {
    let script = format!("for name in {names}; do kill -s $name {child}; done");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Tests that a shell or `nohup` started in the background inherit signals that are switched off.
#[cfg(unix)]
fn hear_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    // SAFETY: `signal` may be called between fork and exec, and the closure does nothing else.
    unsafe {
        command.pre_exec(|| {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
}
