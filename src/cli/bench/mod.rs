//! `lifefield bench`: this machine's speed, and the ratios that matter, all within one run.

mod cases;
mod golly;
mod legion;
mod life;
mod measurement;

use std::io::{self, Write};

use measurement::Measurement;
pub use measurement::rate_text;
use serde::Serialize;

use super::{Failure, Shared, warn};
use crate::text::{Message, msg};

const EXAMPLES: &str = "\
Examples:
  lifefield bench                    Everything; a few minutes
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
}

/// Something to time.
struct Case {
    name: String,
    /// The case that it is best compared with.
    baselines: Vec<String>,
    measure: Box<dyn FnOnce() -> Result<Measurement, Message>>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    measurement: Measurement,
    /// This median over those of other cases.
    ratios: Vec<Ratio>,
}

#[derive(Serialize)]
struct Ratio {
    to: String,
    ratio: f64,
}

pub fn bench(options: &Options, shared: &Shared) -> Result<(), Failure> {
    let mut cases = cases::all(options.quick, &shared.data_dir())?;
    cases.retain(|case| options.only.is_empty() || options.only.iter().any(|text| case.name.contains(text)));
    if cases.is_empty() {
        return Err(Failure::usage("no case has that in its name; try cpu, gpu, acorn, golly or legion"));
    }
    let mut rows = Vec::<Row>::new();
    for case in cases {
        let measurement = match (case.measure)() {
            Ok(measurement) => measurement,
            Err(cause) => {
                warn(&msg!("bench-left-out", case = case.name, cause = cause));
                continue;
            }
        };
        let baselines = rows.iter().filter(|row| case.baselines.contains(&row.name));
        let ratios = baselines
            .map(|row| Ratio { to: row.name.clone(), ratio: measurement.median / row.measurement.median });
        let row = Row { name: case.name, ratios: ratios.collect(), measurement };
        if !options.json {
            print(&row, rows.last())?;
        }
        rows.push(row);
    }
    if options.json {
        writeln!(
            io::stdout(),
            "{}",
            serde_json::json!({ "version": env!("CARGO_PKG_VERSION"), "cases": rows })
        )?;
    }
    Ok(())
}

fn print(row: &Row, previous: Option<&Row>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if previous.is_none_or(|previous| previous.measurement.hardware != row.measurement.hardware) {
        writeln!(out, "{}{}", if previous.is_some() { "\n" } else { "" }, row.measurement.hardware)?;
    }
    let ratios: String = row.ratios.iter().map(|Ratio { to, ratio }| format!("  {ratio:.2}x {to}")).collect();
    writeln!(out, "  {:<34} {}{ratios}", row.name, row.measurement)
}
