//! Running the program under test in a temporary folder, with no display.
//!
//! A *line* is the program's arguments in one string, which is split at spaces.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BACKENDS: [&str; 2] = ["cpu", "gpu"];

/// A temporary working folder for the program. The program's data folder is its subfolder `data`.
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

    /// Copies the contents of a folder of `tests/fixtures` into the sandbox's folder `to`.
    pub fn copy_fixtures(&self, folder: &str, to: &str) {
        copy_folder(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder),
            &self.path(to),
        );
    }

    /// Builds a command without running it. Arguments that contain spaces can be added to the result.
    pub fn command(&self, line: &str) -> Command {
        self.set_up(Command::new(env!("CARGO_BIN_EXE_lifefield")), line)
    }

    /// Builds a command that runs under a limit, given as options of the shell's `ulimit`. SIGXFSZ is ignored,
    /// so that `-f` makes writes fail as they would on a full disk.
    pub fn limited(&self, limit: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!(r#"trap '' XFSZ; ulimit {limit}; exec "$0" "$@""#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_lifefield")]);
        self.set_up(shell, line)
    }

    /// Runs a command, and returns its output and its peak resident memory in bytes. GNU time measures the peak,
    /// because the one that Linux reports for a child of this process is never below this process's own.
    #[cfg(target_os = "linux")]
    pub fn measured(&self, line: &str) -> (Output, u64) {
        let mut time = Command::new("time");
        time.args(["--quiet", "--format=%M", "--output=peak", env!("CARGO_BIN_EXE_lifefield")]);
        let output = self.set_up(time, line).output().expect("GNU time is installed");
        (output, self.read("peak").trim().parse::<u64>().unwrap() << 10)
    }

    fn set_up(&self, mut command: Command, line: &str) -> Command {
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("LIFEFIELD_DATA_DIR", self.path("data"))
            .env("LC_ALL", "C.UTF-8")
            .env_remove("LANGUAGE");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
        #[cfg(unix)]
        restore_default_signals(&mut command);
        command
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub fn succeeds(&self, line: &str) -> String {
        succeeded(self.command(line).output().unwrap())
    }

    /// Runs a command that must succeed with `--json`, and returns what it printed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeeds(&format!("{line} --json"))).unwrap()
    }

    /// Runs a command that must exit with `status`, and returns its standard error.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32) -> String {
        failed(self.command(line).output().unwrap(), status)
    }
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Checks that a command succeeded, and returns its standard output.
#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that a command exited with `status` and did not panic, and returns its standard error.
#[track_caller]
pub fn failed(output: Output, status: i32) -> String {
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{errors}");
    assert!(!errors.contains("panicked"), "{errors}");
    errors
}

/// Sends signals to a child process, in order. `names` are as for `kill`, with spaces between them.
#[cfg(unix)]
pub fn signal(child: u32, names: &str) {
    let script = format!("for name in {names}; do kill -s $name {child}; done");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// A shell or `nohup` that starts the tests in the background makes them ignore some signals, and the program
/// would inherit that.
#[cfg(unix)]
fn restore_default_signals(command: &mut Command) {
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
