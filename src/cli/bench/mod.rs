//! `lifefield bench`: this machine's speed, and the ratios that matter, all within one run.

mod cases;
mod census;
mod check;
mod golly;
mod hashlife;
mod legion;
mod life;
mod measurement;
mod process;

use std::io::{self, Write};

pub use measurement::rate_text;
use measurement::{CaseInfo, CaseResult, PreparedCase, Ratio};
use serde::Serialize;

use super::{Failure, GeneralOptions, warn};
use crate::shared::text::{Message, msg};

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

/// Something to time.
struct BenchCase {
    name: String,
    /// The cases that it is compared with.
    baselines: Vec<String>,
    prepare: Box<dyn Fn() -> Result<PreparedCase, Message>>,
}

impl BenchCase {
    fn new(
        name: String,
        baselines: &[&str],
        prepare: impl Fn() -> Result<PreparedCase, Message> + 'static,
    ) -> Self {
        let baselines = baselines.iter().map(|name| (*name).to_owned()).collect();
        Self { name, baselines, prepare: Box::new(prepare) }
    }

    /// A baseline that cannot run beside it, as for lack of memory, gives no ratio.
    fn measure(&self, cases: &[BenchCase]) -> Result<CaseResult, Message> {
        let prepared = (self.prepare)()?;
        let baselines =
            cases.iter().filter(|case| self.baselines.contains(&case.name) && case.name != self.name);
        prepared
            .measure(baselines.filter_map(|case| Some((case.name.clone(), (case.prepare)().ok()?))).collect())
    }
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
            "no case has that in its name; try cpu, gpu, plane, leap, census, golly or legion",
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
        writeln!(
            io::stdout(),
            "{}",
            serde_json::json!({ "version": env!("CARGO_PKG_VERSION"), "cases": rows })
        )?;
    }
    Ok(())
}

fn print(row: &NamedResult, previous: Option<&NamedResult>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if previous.is_none_or(|previous| previous.result.info.hardware != row.result.info.hardware) {
        writeln!(out, "{}{}", if previous.is_some() { "\n" } else { "" }, row.result.info.hardware)?;
    }
    let ratios: String =
        row.result.ratios.iter().map(|Ratio { to, ratio }| format!("  {ratio:.2}x {to}")).collect();
    writeln!(out, "  {:<38} {}{ratios}", row.name, row.result)
}
