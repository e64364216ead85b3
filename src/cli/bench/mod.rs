//! `lifefield bench`: times a list of cases on this machine, and prints each one's rate and its ratios to
//! related cases. With `--check` it verifies the GPU's results instead.

mod case;
mod cases;
mod census;
mod check;
mod golly;
mod hashlife;
mod legion;
mod life;
mod measurement;
mod process;
mod scripts;
mod search;

use std::io::{self, Write};

pub use measurement::rate_text;
use measurement::{CaseResult, Ratio};
use serde::Serialize;

use super::{Failure, GeneralOptions, warn};
use crate::shared::text::msg;

const EXAMPLES: &str = "\
Examples:
  lifefield bench                    Everything; half an hour on two cores
  lifefield bench --check            Confirm each graphics card, through each interface
  lifefield bench --only cpu/16384   The cases with that in their name
  lifefield bench --quick --json     Small worlds, to see that it works";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Run only the cases whose name contains this; may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Use small worlds and short samples; the figures then mean little
    #[arg(long)]
    quick: bool,
    /// Time nothing, but compare each GPU kernel's cells with the CPU's, through each graphics interface
    #[arg(long, conflicts_with_all = ["only", "quick"])]
    check: bool,
}

#[derive(Serialize)]
struct NamedResult {
    name: String,
    #[serde(flatten)]
    result: CaseResult,
}

pub fn bench(options: &Options, general: &GeneralOptions) -> Result<(), Failure> {
    if options.check {
        return check::check(options.json);
    }
    let mut cases = cases::all(options.quick, &general.data_dir())?;
    cases.retain(|case| options.only.is_empty() || options.only.iter().any(|text| case.name.contains(text)));
    if cases.is_empty() {
        return Err(Failure::usage(
            "no case has that in its name; try cpu, gpu, plane, leap, census, search, script, golly or legion",
        ));
    }
    let mut rows = Vec::<NamedResult>::new();
    for case in &cases {
        let result = match case.measure(&cases) {
            Ok(result) => result,
            Err(cause) => {
                warn(&msg!("bench-left-out", case = case.name.as_str(), cause = cause));
                continue;
            }
        };
        let row = NamedResult { name: case.name.clone(), result };
        if !options.json {
            print(&row, rows.last())?;
        }
        rows.push(row);
    }
    if options.json {
        let summary = serde_json::json!({ "version": env!("CARGO_PKG_VERSION"), "cases": rows });
        writeln!(io::stdout(), "{summary}")?;
    }
    Ok(())
}

/// Prints one line, under a new heading if the hardware differs from that of the previous line.
fn print(row: &NamedResult, previous: Option<&NamedResult>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let hardware = &row.result.info.hardware;
    match previous {
        None => writeln!(out, "{hardware}")?,
        Some(previous) if previous.result.info.hardware != *hardware => writeln!(out, "\n{hardware}")?,
        Some(_) => {}
    }
    let ratios: String =
        row.result.ratios.iter().map(|Ratio { to, ratio }| format!("  {ratio:.2}x {to}")).collect();
    writeln!(out, "  {:<38} {}{ratios}", row.name, row.result)
}
