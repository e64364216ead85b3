//! Timing Python scripts. Each sample is a run of `lifefield script`, in which the script times itself, so that
//! Python's start does not count.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::case::BenchCase;
use super::measurement::{CaseInfo, PreparedCase};
use crate::shared::text::Message;

const SCRIPT: &str = include_str!("../../../python/benchmarks/rates.py");
/// The name of each case in the script, its unit, and the case that it is compared with.
const CASES: [(&str, &str, &str); 7] = [
    ("trials", "trials/s", ""),
    ("setcell", "calls/s", ""),
    ("getcell", "calls/s", "script/setcell"),
    ("array-in", "cells/s", ""),
    ("array-out", "cells/s", "script/array-in"),
    ("array-in/wireworld", "cells/s", "script/array-in"),
    ("array-out/wireworld", "cells/s", "script/array-out"),
];

/// The work is divided by the square of `shrink`.
pub fn cases(hardware: &str, shrink: u32) -> Vec<BenchCase> {
    let case = |(name, unit, baseline): (&'static str, &'static str, &str)| {
        let hardware = hardware.to_owned();
        BenchCase::new(format!("script/{name}"), &[baseline], move || {
            prepare(CaseInfo::new(hardware.clone(), unit), name, shrink)
        })
    };
    CASES.map(case).into()
}

fn prepare(info: CaseInfo, name: &'static str, shrink: u32) -> Result<PreparedCase, Message> {
    let mut file = tempfile::Builder::new().suffix(".py").tempfile()?;
    file.write_all(SCRIPT.as_bytes())?;
    let script = file.into_temp_path();
    Ok(info.sampled_by(move || {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("script").arg(&script).args(["--backend", "cpu", "--", name, &shrink.to_string()]);
        let output = command.stdin(Stdio::null()).output()?;
        // The last line of a failure says that Python or NumPy is missing.
        let errors = String::from_utf8_lossy(&output.stderr);
        let failure = |_| io::Error::other(errors.lines().last().unwrap_or_default().to_owned()).into();
        String::from_utf8_lossy(&output.stdout).trim().parse().map_err(failure)
    }))
}
