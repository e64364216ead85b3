//! Timing whole commands, with their loading and their peak memory.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use super::{Facts, Trial};
use crate::text::Message;

pub struct Outcome {
    pub seconds: f64,
    /// Where the system tells.
    peak_bytes: Option<u64>,
}

pub fn run(command: &mut Command) -> io::Result<Outcome> {
    let started = Instant::now();
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    match wait(child)? {
        (true, peak_bytes) => Ok(Outcome { seconds: started.elapsed().as_secs_f64(), peak_bytes }),
        (false, _) => Err(io::Error::other(format!("{} failed", command.get_program().display()))),
    }
}

/// Generations a second. A first run finds the peak memory, and brings the files into the cache.
pub fn trial(
    hardware: String,
    program: PathBuf,
    arguments: Vec<OsString>,
    generations: u64,
) -> Result<Trial, Message> {
    let once = move || run(Command::new(&program).args(&arguments));
    let facts = Facts::new(hardware, "generations/s")
        .with("generations", generations)
        .with("peak_bytes", once()?.peak_bytes);
    Ok(facts.sampled_by(move || Ok(generations as f64 / once()?.seconds)).with_fewer_samples())
}

/// Whether it succeeded, and its peak memory.
#[cfg(target_os = "linux")]
fn wait(child: Child) -> io::Result<(bool, Option<u64>)> {
    let mut status = 0;
    // SAFETY: zeros are a valid `rusage`, and both pointers are to locals that outlive the call.
    let (waited, usage) = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        (libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage), usage)
    };
    if waited < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok((status == 0, Some(usage.ru_maxrss as u64 * 1024)))
    }
}

#[cfg(not(target_os = "linux"))]
fn wait(mut child: Child) -> io::Result<(bool, Option<u64>)> {
    Ok((child.wait()?.success(), None))
}
