//! Running a script in the user's Python, as a child process. Its standard output carries the requests, and its
//! standard input the replies.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::host::{Host, HostKind};
use super::modules::{self, LAUNCHER, STOP_FILE};
use super::session::{Ending, Session};
use super::stopper::Stopper;
use crate::shared::platform;
use crate::shared::text::{Message, in_file, msg};

/// The environment variable that names the interpreter.
const VARIABLE: &str = "LIFEFIELD_PYTHON";
/// The time that a stopped script has to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(1);
/// How often the child is looked after.
const POLL: Duration = Duration::from_millis(10);
/// The most bytes of the child's standard error that wait to be shown. Older ones are dropped.
const MOST_ERROR_BYTES: usize = 1 << 16;
const PIPE_BUFFER_BYTES: usize = 1 << 16;

/// Runs `script` to its end, and brings every tab up to date.
#[cfg(feature = "window")]
pub fn run(script: &Path, host: &mut dyn Host, environment: &super::environment::Environment) -> Ending {
    run_in(&mut Session::new(host, environment), script, &[])
}

/// Runs `script` to its end, with `arguments` after its name in `sys.argv`.
pub fn run_in(session: &mut Session, script: &Path, arguments: &[OsString]) -> Ending {
    let ending = serve_child(session, script, arguments).unwrap_or_else(Ending::Failed);
    match (session.show_all(), ending) {
        (Ok(()), ending) | (Err(_), ending @ Ending::Failed(_)) => ending,
        (Err(cause), Ending::Traceback(text)) => {
            Ending::Traceback(text + &cause.text(session.environment().language))
        }
        (Err(cause), _) => Ending::Failed(cause),
    }
}

fn serve_child(session: &mut Session, script: &Path, arguments: &[OsString]) -> Result<Ending, Message> {
    let script = std::path::absolute(script)?;
    check_script(&script).map_err(|cause| in_file(&script.display().to_string(), cause))?;
    session.look_for_rules_beside(&script);
    let stopper = session.environment().stopper.clone();
    let folder = modules::unpack()?;
    let arguments = [&[folder.path().join(LAUNCHER).into(), script.into()], arguments].concat();
    let mut python = match Python::find(&arguments, folder.path(), &stopper) {
        Err(_) if stopper.is_stopped() => return Ok(Ending::Stopped),
        found => found?,
    };
    if session.host().kind() != HostKind::Window {
        python.errors.pass_on();
    }
    let errors = python.errors.clone();
    let print_errors =
        |host: &mut dyn Host| errors.take().inspect(|text| host.print(text)).map(drop).unwrap_or_default();
    let ending = session.serve(&mut python.requests, &mut python.replies, print_errors);
    if ending.is_err() {
        stopper.stop();
    }
    let status = python.wait()?;
    match ending? {
        Some(ending) => {
            print_errors(session.host());
            Ok(ending)
        }
        None if stopper.is_stopped() => Ok(Ending::Stopped),
        None => Err(msg!("script-crashed", status = status.to_string(), output = errors.last_lines())),
    }
}

fn check_script(path: &Path) -> Result<(), Message> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) {
        return Err(msg!("script-only-python"));
    }
    // Reading a byte also refuses a folder.
    std::fs::File::open(path)?.read(&mut [0]).map(drop).map_err(Message::from)
}

/// A child process.
struct Python {
    requests: BufReader<ChildStdout>,
    replies: BufWriter<ChildStdin>,
    errors: ErrorOutput,
    error_reader: JoinHandle<()>,
    /// The thread that owns the child, and ends when that does.
    watcher: JoinHandle<io::Result<ExitStatus>>,
}

impl Python {
    /// Starts the first interpreter that can run the launcher. Windows and macOS have stand-ins for Python that only
    /// offer to install it, and `python` may be Python 2, so each must prove itself by sending a request.
    fn find(arguments: &[OsString], folder: &Path, stopper: &Stopper) -> Result<Self, Message> {
        if let Some(program) = std::env::var_os(VARIABLE).filter(|program| !program.is_empty()) {
            return Self::start(Command::new(&program).args(arguments), folder, stopper).map_err(|cause| {
                msg!(
                    "script-python-unusable",
                    variable = VARIABLE,
                    program = Path::new(&program),
                    cause = cause
                )
            });
        }
        let start = |program| Self::start(Command::new(program).args(arguments), folder, stopper).ok();
        let found = platform::PYTHON_PROGRAMS.iter().find_map(start);
        found.ok_or_else(|| msg!("script-no-python", command = platform::INSTALL_PYTHON, variable = VARIABLE))
    }

    fn start(command: &mut Command, folder: &Path, stopper: &Stopper) -> Result<Self, Message> {
        platform::keep_in_background(command);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(input), Some(output), Some(error_pipe)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let errors = ErrorOutput::default();
        let collector = errors.clone();
        let stop_file = folder.join(STOP_FILE);
        let stopper = stopper.clone();
        let mut python = Self {
            requests: BufReader::with_capacity(PIPE_BUFFER_BYTES, output),
            replies: BufWriter::with_capacity(PIPE_BUFFER_BYTES, input),
            errors: errors.clone(),
            error_reader: std::thread::Builder::new().spawn(move || collector.collect(error_pipe))?,
            watcher: std::thread::Builder::new().spawn(move || watch(child, &stopper, &stop_file))?,
        };
        // A wrapper, or Python's own start, may print something first.
        while python.requests.fill_buf()?.first().is_some_and(|byte| *byte != b'{') {
            python.requests.skip_until(b'\n')?;
        }
        if python.requests.buffer().is_empty() {
            return Err(msg!(
                "script-crashed",
                status = python.wait()?.to_string(),
                output = errors.last_lines()
            ));
        }
        Ok(python)
    }

    /// Closes the pipes, and waits for the child to end.
    fn wait(self) -> io::Result<ExitStatus> {
        let Self { requests, replies, error_reader, watcher, .. } = self;
        drop((requests, replies));
        let status = watcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // A process that the script has started may keep its standard error open, so the reader may never end.
        let deadline = Instant::now() + 10 * POLL;
        while !error_reader.is_finished() && Instant::now() < deadline {
            std::thread::sleep(POLL / 10);
        }
        status
    }
}

/// Waits for the child to end. After a stop it tells the child, and kills it if that does not help.
fn watch(mut child: Child, stopper: &Stopper, stop_file: &Path) -> io::Result<ExitStatus> {
    let mut stopped_at = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        match stopped_at {
            None if stopper.is_stopped() => {
                stopped_at = Some(Instant::now());
                // If the file cannot be written, the kill still comes.
                std::fs::write(stop_file, "").unwrap_or_default();
            }
            Some(time) if time.elapsed() > GRACE => {
                stopper.note_killed();
                platform::kill_with_descendants(&mut child)?;
                return child.wait();
            }
            _ => {}
        }
        std::thread::sleep(POLL);
    }
}

/// What the child writes to its standard error.
#[derive(Clone, Default)]
struct ErrorOutput(Arc<Mutex<WaitingOutput>>);

#[derive(Default)]
struct WaitingOutput {
    bytes: VecDeque<u8>,
    /// Whether it goes straight to this program's standard error.
    is_passed_on: bool,
}

impl ErrorOutput {
    fn lock(&self) -> MutexGuard<'_, WaitingOutput> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn collect(&self, mut pipe: ChildStderr) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            let mut waiting = self.lock();
            waiting.bytes.extend(&buffer[..length]);
            let excess = waiting.bytes.len().saturating_sub(MOST_ERROR_BYTES);
            waiting.bytes.drain(..excess);
            waiting.write_if_passed_on();
        }
    }

    fn pass_on(&self) {
        let mut waiting = self.lock();
        waiting.is_passed_on = true;
        waiting.write_if_passed_on();
    }

    fn take(&self) -> Option<String> {
        let bytes = Vec::from(std::mem::take(&mut self.lock().bytes));
        (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Takes the end of the output as one line, for an error message.
    fn last_lines(&self) -> String {
        let text = self.take().unwrap_or_default();
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        lines[lines.len().saturating_sub(3)..].join(" ")
    }
}

impl WaitingOutput {
    fn write_if_passed_on(&mut self) {
        if self.is_passed_on {
            // A closed standard error is no reason to stop the script.
            io::stderr().write_all(self.bytes.make_contiguous()).unwrap_or_default();
            self.bytes.clear();
        }
    }
}
