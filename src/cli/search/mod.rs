//! `lifefield search`: runs a soup search without a window, or merges the hauls of several.

mod hauls;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use report::Report;

use super::failure::translated;
use super::progress::ProgressBar;
use super::world::{backend_parser, parse_root, parse_symmetry};
use super::{Failure, GeneralOptions, interrupt, warn};
use crate::life::engine::{BackendChoice, Fallback, Processor, Simd};
use crate::life::rule_files::RuleFinder;
use crate::life::soup_search::{
    CardUse, Haul, Root, Search, SearchEvent, SearchPlan, SearchRule, SearchSymmetry, SoupRange,
};
use crate::life::world::Count;
use crate::shared::text::{Language, Message};

/// The haul is written this often, so that a search that is killed loses little.
const TIME_BETWEEN_WRITES: Duration = Duration::from_secs(20);
/// Ctrl+C is noticed within this time.
const POLL_TIME: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Examples:
  lifefield search                                      Search Life until Ctrl+C
  lifefield search --rule B36/S23 --symmetry D8_1 --soups 1e6
  lifefield search --out life.haul                      Keep the results, and continue them next time
  lifefield search --merge a.haul b.haul --out all.haul
  lifefield --soup-id k_lifefieldA9                     Watch one of the soups";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// Any rule of range 1 with two states, or a Generations rule [default: the haul's, else B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// One of apgsearch's 20, such as C1, C2_4, D4_+1, D8_1 or 1x256 [default: the haul's, else C1]
    #[arg(long, value_parser = parse_symmetry)]
    symmetry: Option<SearchSymmetry>,
    /// The text before the index in each soup's id [default: the haul's, else a random one]
    #[arg(long, value_name = "TEXT", value_parser = parse_root)]
    root: Option<Root>,
    /// The index of the first soup [default: the haul's, else 0]
    #[arg(long, value_name = "I", value_parser = parse_count)]
    first: Option<u64>,
    /// How many soups, with those that the haul already has, such as 5000 or 1e7 [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: Option<u64>,
    /// Write the results in Catagolue's format; a haul that is already there is continued
    #[arg(long, value_name = "HAUL")]
    out: Option<PathBuf>,
    /// Print a line for each soup: its id, then apgcode:count for each kind
    #[arg(long)]
    each: bool,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// Search nothing, but add these hauls up
    #[arg(long, value_name = "HAUL", num_args = 1.., conflicts_with_all = ["rule", "symmetry", "root", "first", "soups", "each"])]
    merge: Vec<PathBuf>,
    /// auto takes the CPU and any hardware GPU together; gpu leaves the CPU only the soups that the GPU cannot decide [default: auto]
    #[arg(long, value_parser = backend_parser())]
    backend: Option<BackendChoice>,
    /// CPU threads [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn parse_count(text: &str) -> Result<u64, String> {
    let count: Count = text.parse().map_err(|cause: Message| cause.to_string())?;
    count.to_u64().ok_or_else(|| "write a number below 2^64".to_owned())
}

pub fn search(options: &Options, general: &GeneralOptions) -> Result<(), Failure> {
    if !options.merge.is_empty() {
        let haul = hauls::merge(&options.merge, options.out.as_deref())?;
        return Report::of_merge(&haul).print(options.json);
    }
    let wishes = hauls::Wishes {
        rule: options.rule.as_deref().map(find_rule).transpose()?,
        symmetry: options.symmetry,
        root: options.root.clone(),
        first: options.first,
    };
    let mut haul = hauls::open(options.out.as_deref(), wishes)?;
    let plan = plan_for(&haul, options, general)?;
    // A file that cannot be written should be known before the work, not after it.
    hauls::write(&haul, options.out.as_deref())?;
    let has_output = true;
    interrupt::listen(has_output);

    let started = Instant::now();
    let earlier_soups = haul.tally.soups;
    let mut search = Search::start(plan)?;
    let outcome = collect(&mut search, &mut haul, options);
    let report = Report::of_search(&haul, haul.tally.soups - earlier_soups, started.elapsed(), search.work());
    let written = hauls::write(&haul, options.out.as_deref());
    search.finish();
    // The report comes even after a failure, since it may be all that is left of the work.
    let printed = match &outcome {
        Err(Failure::ClosedPipe) => Ok(()),
        _ if options.each && !options.json => Ok(()),
        _ => report.print(options.json),
    };
    report.undecided().iter().for_each(warn);
    written?;
    outcome.and(printed)
}

fn find_rule(text: &str) -> Result<SearchRule, Failure> {
    let refusal = |cause: Message| Failure::usage(format!("--rule: {}", translated(&cause)));
    let found = RuleFinder::of_program().find_typed(text).map_err(refusal)?;
    if found.topology.is_some_and(|topology| topology.suffix().is_some()) {
        return Err(Failure::usage(
            "--rule: soups are searched on the plane, so leave out the world after the colon",
        ));
    }
    SearchRule::new(&found.rule).map_err(refusal)
}

/// Plans the soups that follow those of `haul`.
fn plan_for(haul: &Haul, options: &Options, general: &GeneralOptions) -> Result<SearchPlan, Failure> {
    let SoupRange { root, indices: done } = haul.ranges[0].clone();
    let end = options.soups.map_or(Some(u64::MAX), |soups| done.start.checked_add(soups));
    let end = end.ok_or_else(|| Failure::usage("--first and --soups must add up to less than 2^64"))?;
    let choice = options.backend.unwrap_or_default();
    let mut processors =
        Fallback::new(choice, options.threads.map(usize::from), None, Some(&general.data_dir()))?;
    processors.take_notices().iter().for_each(warn);
    let gpu = if let Processor::Gpu(card) = processors.processor() { Some(card.gpu) } else { None };
    Ok(SearchPlan {
        rule: haul.rule,
        symmetry: haul.symmetry,
        soups: SoupRange { root, indices: done.end..end.max(done.end) },
        threads: processors.cpu().threads(),
        simd: Simd::best(),
        card: CardUse::new(choice, gpu),
        lists_each: options.each,
    })
}

/// Adds the results to `haul` until the search ends or is interrupted.
fn collect(search: &mut Search, haul: &mut Haul, options: &Options) -> Result<(), Failure> {
    let mut bar = if options.soups.is_some() {
        ProgressBar::new("Searching")
    } else {
        ProgressBar::open_ended("Searching")
    };
    let started = Instant::now();
    let earlier_soups = haul.tally.soups;
    let mut written_at = started;
    while !interrupt::requested() {
        match search.next(POLL_TIME)? {
            SearchEvent::Soups { tally, lines } => {
                haul.extend(tally);
                if !lines.is_empty() {
                    bar.clear();
                    io::stdout().write_all((lines.join("\n") + "\n").as_bytes())?;
                }
            }
            SearchEvent::CardFailed(cause) => {
                bar.clear();
                warn(&cause);
            }
            SearchEvent::Waiting => {}
            SearchEvent::Explosive(cause) => return Err(cause.into()),
            SearchEvent::Finished => break,
        }
        if written_at.elapsed() >= TIME_BETWEEN_WRITES {
            hauls::write(haul, options.out.as_deref())?;
            written_at = Instant::now();
        }
        let new_soups = haul.tally.soups - earlier_soups;
        let share = options
            .soups
            .map_or(0.0, |soups| new_soups as f64 / soups.saturating_sub(earlier_soups).max(1) as f64);
        bar.show(share, || {
            let [soups, kinds, rate] = [
                haul.tally.soups,
                haul.tally.kinds.len() as u64,
                (new_soups as f64 / started.elapsed().as_secs_f64()) as u64,
            ]
            .map(|number| Language::English.grouped(number));
            format!("{soups} soups, {kinds} kinds, {rate} soups a second")
        });
    }
    Ok(())
}
