//! The short log that a panic leaves in the data folder, for a bug report.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::shared::text::{Language, Message, msg, printable};

/// The log holds at most this many panics. The first is the cause, and later ones mostly follow from it.
const MOST_PANICS: usize = 3;
const MOST_BACKTRACE_LINES: usize = 40;
/// Lines of the log are cut to this many characters.
const LONGEST_LINE: usize = 300;

/// The description of the adapter that was opened last.
static ADAPTER: Mutex<String> = Mutex::new(String::new());

thread_local! {
    /// Whether this thread is inside [`catch_driver_panic`], where a panic is not logged.
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

pub fn path(data_dir: &Path) -> PathBuf {
    data_dir.join("crash.log")
}

/// Installs a panic hook that replaces the log of an earlier run and prints the log's path.
pub fn install_panic_hook(data_dir: PathBuf, language: Language) {
    let usual_hook = std::panic::take_hook();
    let reports = Mutex::new(Vec::new());
    std::panic::set_hook(Box::new(move |panic| {
        if EXPECTS_PANIC.get() {
            return;
        }
        usual_hook(panic);
        let mut reports = reports.lock().unwrap_or_else(PoisonError::into_inner);
        if reports.len() < MOST_PANICS {
            reports.push(report(panic));
            let log = format!("{}\n{}", heading(), reports.join("\n"));
            let written =
                std::fs::create_dir_all(&data_dir).and_then(|()| std::fs::write(path(&data_dir), log));
            let notice = match written {
                Ok(()) => notice(&data_dir),
                Err(cause) => {
                    msg!("window-not-written", path = path(&data_dir).as_path(), cause = Message::from(cause))
                }
            };
            // Unlike `eprintln!`, this does not panic when the terminal has gone.
            let _ = writeln!(io::stderr(), "{}", notice.text(language));
        }
    }));
}

/// Returns the message that tells the user where the log is.
pub fn notice(data_dir: &Path) -> Message {
    msg!("crash-logged", path = path(data_dir).as_path())
}

/// Records which graphics adapter a log is to name.
pub fn set_adapter(description: String) {
    *ADAPTER.lock().unwrap_or_else(PoisonError::into_inner) = description;
}

/// Calls `work`, and returns `None` if it panics. The panic is neither printed nor logged. This is meant for calls
/// into drivers that may be broken.
pub fn catch_driver_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    let before = EXPECTS_PANIC.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    EXPECTS_PANIC.set(before);
    outcome.ok()
}

/// The operating system and the processor's architecture.
pub fn system() -> String {
    let name = sysinfo::System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.to_owned());
    format!("{name}, {}", std::env::consts::ARCH)
}

fn heading() -> String {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    lines(
        [
            &format!("Lifefield {} on {}", env!("CARGO_PKG_VERSION"), system()),
            &format!("Adapter: {}", ADAPTER.lock().unwrap_or_else(PoisonError::into_inner)),
            &format!("Arguments: {}", arguments.join(" ")),
        ]
        .map(String::as_str),
    )
}

/// Describes one panic: its time, thread, message and backtrace.
fn report(panic: &PanicHookInfo<'_>) -> String {
    let thread = std::thread::current();
    let time = jiff::Timestamp::now();
    let summary = format!("{time:.0}, thread {}: {panic}", thread.name().unwrap_or("without a name"));
    let backtrace = Backtrace::force_capture().to_string();
    // The frames above the panic are those of this hook.
    let after_hook = backtrace.split_once("__rust_end_short_backtrace").map_or(&*backtrace, |(_, rest)| rest);
    let calls = after_hook.lines().skip(1).filter(|line| !line.trim_start().starts_with("at /rustc/"));
    lines(summary.lines().take(10).chain(calls.take(MOST_BACKTRACE_LINES)))
}

/// Joins lines, each escaped and cut to [`LONGEST_LINE`].
fn lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines
        .into_iter()
        .map(|line| printable(line).chars().take(LONGEST_LINE).collect::<String>() + "\n")
        .collect()
}
