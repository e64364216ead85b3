//! Timing a command from start to exit, and finding its peak memory use.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::measurement::{CaseInfo, PreparedCase};
use crate::shared::text::Message;

const MEMORY_SAMPLE_INTERVAL: Duration = Duration::from_millis(1);

/// Runs a command, and returns how many seconds it took.
pub fn seconds(command: &mut Command) -> io::Result<f64> {
    let started = Instant::now();
    let child = spawn(command)?;
    finish(command, child)?;
    Ok(started.elapsed().as_secs_f64())
}

/// Prepares a case that times a command which computes `generations`. The command runs once beforehand, to
/// find its peak memory and to bring its files into the cache.
pub fn prepare(
    hardware: String,
    program: PathBuf,
    arguments: Vec<OsString>,
    generations: u64,
) -> Result<PreparedCase, Message> {
    let mut command = Command::new(program);
    command.args(arguments);
    let info = CaseInfo::new(hardware, "generations/s")
        .with("generations", generations)
        .with("peak_bytes", peak_bytes(&mut command)?);
    Ok(info.sampled_by(move || Ok(generations as f64 / seconds(&mut command)?)).with_fewer_samples())
}

/// Runs a command and polls its resident memory, because the peak that Linux reports for a child is never
/// below its parent's. Returns `None` if the command ended before the first poll.
fn peak_bytes(command: &mut Command) -> io::Result<Option<u64>> {
    let mut system = System::new().map_err(io::Error::other)?;
    let mut child = spawn(command)?;
    let id = Pid::from_u32(child.id());
    let mut peak = None;
    let memory = ProcessRefreshKind::nothing().with_memory();
    loop {
        // Sleeping first gives the child time to call exec. Until then it shares this process's memory.
        std::thread::sleep(MEMORY_SAMPLE_INTERVAL);
        if child.try_wait()?.is_some() {
            return finish(command, child).map(|()| peak);
        }
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, memory);
        peak = peak.max(system.process(id).map(|process| process.memory()));
    }
}

fn spawn(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

fn finish(command: &Command, mut child: Child) -> io::Result<()> {
    if child.wait()?.success() {
        Ok(())
    } else {
        Err(io::Error::other(format!("{} failed", command.get_program().display())))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_commands_peak_leaves_out_the_memory_of_the_benchmark() {
        let held = std::hint::black_box(vec![1u8; 128 << 20]);
        let peak = peak_bytes(Command::new("sleep").arg("2")).unwrap().unwrap();
        assert!(0 < peak && peak < held.len() as u64 / 4, "{peak}");
    }
}
