//! `lifefield run`: advances a world without a window.

mod console;
mod interrupt;
mod output;
mod report;
mod stepper;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use console::Console;
use output::Outputs;
use report::Report;
use stepper::Stepper;

use super::progress::Progress;
use super::world::WorldOptions;
use super::{Failure, Shared, warn};
use crate::engine::{Backend, Engine};
use crate::life::{Rect, Size};
use crate::text::{Language, Message, msg};

const EXAMPLES: &str = "\
Examples:
  lifefield run glider --size 40x40 --generations 160 --show
  lifefield run gun.rle --generations 1000 --out later.rle --out run.gif
  lifefield run --size 16384x16384 --soup 0.35 --seed 1 --generations 1000 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// How many to advance; 0 converts. Stops when the last cell dies, unless the rule has B0
    #[arg(long, value_name = "N")]
    generations: u64,
    /// Print each generation; on a terminal, animate in place
    #[arg(long)]
    show: bool,
    /// Time between the frames of --show and of a .gif [default: 50; for --show, 0 unless on a terminal]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Write the result as .rle, .rle.gz, .cells, .txt, .png or .lifefield, or the run as .gif; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Keep the result as a named save
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
}

const DEFAULT_DELAY_MS: u64 = 50;
/// Between looks at Ctrl+C and the progress bar.
const BATCH: Duration = Duration::from_millis(400);

pub fn run(options: &Options, shared: &Shared) -> Result<(), Failure> {
    let (start, saves, data_dir) = (options.world.start()?, shared.saves(), shared.data_dir());
    let mut outputs = Outputs::check(&options.out, options.save.as_deref())?;
    let backend = Backend::choose(options.world.backend(), options.world.threads(), None, Some(&data_dir))?;
    let mut loading = Progress::new("Loading");
    let started = start.open(&backend, &saves, &mut |share| {
        loading.show(share.into(), String::new);
        Ok(())
    })?;
    drop(loading);
    started.notices.iter().for_each(warn);
    outputs.check_size(started.engine.world().size)?;

    let first = started.engine.generation();
    let last = first.checked_add(options.generations).ok_or_else(|| {
        Failure::usage(format!("generations are counted up to {}; this world is at {first}", u64::MAX))
    })?;
    let mut stepper = Stepper::new(started.engine, start, &options.world, shared);
    let mut console = None;
    if options.show || outputs.animates() {
        let area = area_of_interest(&mut stepper.engine, options.generations)?;
        outputs.begin_animations(area, options.delay.unwrap_or(DEFAULT_DELAY_MS), first..=last)?;
        console = options.show.then(|| Console::new(area, options.delay));
    }

    interrupt::listen();
    advance(&mut stepper, last, &mut outputs, console)?;
    let engine = &mut stepper.engine;
    outputs.finish(engine, started.about, started.view, &saves)?;
    let report = Report::of(engine, engine.generation() - first, stepper.time);
    let text = if options.json { report.json(engine.checksum()?) } else { report.sentence() };
    writeln!(io::stdout(), "{text}")?;
    if engine.generation() < last && !engine.is_extinct() {
        let stop =
            msg!("run-interrupted", generation = engine.generation().to_string(), last = last.to_string());
        return Err(if outputs.is_empty() { stop } else { msg!("run-output-kept", stop = stop) }.into());
    }
    Ok(())
}

/// Runs to `last`, extinction or Ctrl+C, stopping for each frame that someone wants.
fn advance(
    stepper: &mut Stepper<'_>,
    last: u64,
    outputs: &mut Outputs,
    mut console: Option<Console>,
) -> Result<(), Failure> {
    let first = stepper.engine.generation();
    let mut progress = Progress::new("Running");
    loop {
        let (generation, engine) = (stepper.engine.generation(), &mut stepper.engine);
        let is_over = generation == last || engine.is_extinct() || interrupt::requested();
        let mut target = outputs.animate(engine, is_over)?.min(last);
        if let Some(console) = &mut console {
            console.show(engine, is_over)?;
            target = target.min(generation.saturating_add(1));
        }
        if is_over {
            return Ok(());
        }
        while stepper.engine.generation() < target && !stepper.engine.is_extinct() && !interrupt::requested()
        {
            stepper.advance_towards(target, BATCH)?;
            let (reached, population) = (stepper.engine.generation(), stepper.engine.population());
            if console.is_none() {
                progress.show(reached.saturating_sub(first) as f64 / (last - first) as f64, || {
                    let [reached, population] =
                        [reached, population].map(|count| Language::English.grouped(count));
                    format!("generation {reached}, population {population}")
                });
            }
        }
    }
}

/// What an animation shows: a small world whole, else the pattern and some room to grow into.
fn area_of_interest(engine: &mut Engine, generations: u64) -> Result<Rect, Message> {
    let world = engine.world().size;
    if world.width.max(world.height) <= 256 {
        return Ok(world.rect());
    }
    let live = engine.bounds()?.unwrap_or(Size { width: 1, height: 1 }.rect());
    // A glider's speed.
    let margin = (generations / 4 + 4).min(128) as u32;
    let grow = |start: i64, length: u32, side: u32| match length + 2 * margin {
        grown if grown < side => (start - i64::from(margin), grown),
        _ => (0, side),
    };
    let ((col, width), (row, height)) =
        (grow(live.col, live.size.width, world.width), grow(live.row, live.size.height, world.height));
    Ok(Rect { col, row, size: Size { width, height } })
}
