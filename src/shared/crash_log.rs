//! The short log that a panic leaves in the data folder, for a bug report.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::shared::text::{Language, Message, msg, printable};

/// The first panic is the cause, and those that follow from it say less and less.
const MOST_PANICS: usize = 3;
const MOST_BACKTRACE_LINES: usize = 40;
const LONGEST_LINE: usize = 300;

/// The description of the adapter that was opened last.
static ADAPTER: Mutex<String> = Mutex::new(String::new());

thread_local! {
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

pub fn path(data_dir: &Path) -> PathBuf {
    data_dir.join("crash.log")
}

/// From now on, a panic on any thread replaces the log of an earlier run, and says where it is.
pub fn keep_in(data_dir: PathBuf, language: Language) {
    let (usual_hook, reports) = (std::panic::take_hook(), Mutex::new(Vec::new()));
    std::panic::set_hook(Box::new(move |panic| {
        if EXPECTS_PANIC.get() {
            return;
        }
        usual_hook(panic);
        let mut reports = reports.lock().unwrap_or_else(PoisonError::into_inner);
        if reports.len() < MOST_PANICS {
            reports.push(report(panic));
            let log = format!("{}\n{}", heading(), reports.join("\n"));
            let notice = match std::fs::create_dir_all(&data_dir)
                .and_then(|()| std::fs::write(path(&data_dir), log))
            {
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

pub fn notice(data_dir: &Path) -> Message {
    msg!("crash-logged", path = path(data_dir).as_path())
}

pub fn note_adapter(description: String) {
    *ADAPTER.lock().unwrap_or_else(PoisonError::into_inner) = description;
}

/// For calls into drivers that may be broken: a panic in `work` is no crash, and gives `None`.
pub fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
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
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    lines(
        [
            &format!("Lifefield {} on {}", env!("CARGO_PKG_VERSION"), system()),
            &format!("Adapter: {}", ADAPTER.lock().unwrap_or_else(PoisonError::into_inner)),
            &format!("Arguments: {}", arguments.join(" ")),
        ]
        .map(String::as_str),
    )
}

fn report(panic: &PanicHookInfo<'_>) -> String {
    let (thread, time) = (std::thread::current(), jiff::Timestamp::now());
    let what = format!("{time:.0}, thread {}: {panic}", thread.name().unwrap_or("without a name"));
    let backtrace = Backtrace::force_capture().to_string();
    // The frames above the panic are those of this hook.
    let after_hook = backtrace.split_once("__rust_end_short_backtrace").map_or(&*backtrace, |(_, rest)| rest);
    let calls = after_hook.lines().skip(1).filter(|line| !line.trim_start().starts_with("at /rustc/"));
    lines(what.lines().take(10).chain(calls.take(MOST_BACKTRACE_LINES)))
}

fn lines<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines
        .into_iter()
        .map(|line| printable(line).chars().take(LONGEST_LINE).collect::<String>() + "\n")
        .collect()
}
