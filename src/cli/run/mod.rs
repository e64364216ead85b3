//! `lifefield run`: advances a world without a window.

mod console;
mod interrupt;
mod output;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use console::Console;
use output::Outputs;
use report::Report;

use super::progress::ProgressBar;
use super::world::WorldOptions;
use super::{Failure, Shared, warn};
use crate::document::{Backends, Budget, Cancelled, Document, Halt};
use crate::engine::Engine;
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
/// Between looks at signals and the progress bar.
const BATCH: Duration = Duration::from_millis(400);

pub fn run(options: &Options, shared: &Shared) -> Result<(), Failure> {
    let (start, saves, data_dir) = (options.world.start()?, shared.saves(), shared.data_dir());
    let mut outputs = Outputs::check(&options.out, options.save.as_deref())?;
    let backends = Backends::new(options.world.backend(), options.world.threads(), None, Some(&data_dir))?;
    let mut loading = ProgressBar::new("Loading");
    let mut document =
        Document::open(&start, backends, saves.clone(), Budget::for_recovery(), &mut |share| {
            loading.show(share.into(), String::new);
            Ok(())
        })?;
    drop(loading);
    document.take_warnings().iter().for_each(warn);
    outputs.check_size(document.engine().world().size)?;

    let first = document.engine().generation();
    let last = first.checked_add(options.generations).ok_or_else(|| {
        Failure::usage(format!("generations are counted up to {}; this world is at {first}", u64::MAX))
    })?;
    let mut console = None;
    if options.show || outputs.animates() {
        let area = area_of_interest(document.engine(), options.generations)?;
        outputs.begin_animations(area, options.delay.unwrap_or(DEFAULT_DELAY_MS), first..=last)?;
        console = options.show.then(|| Console::new(area, options.delay));
    }

    interrupt::listen(!outputs.is_empty());
    if outputs.keeps_world() {
        document.keep_autosaving();
    }
    let stop = advance(&mut document, last, &mut outputs, console)?;
    if let Some(cause) = stop.clone().filter(|_| outputs.is_empty()) {
        return Err(cause.into());
    }
    outputs.finish(&mut document, &saves)?;
    document.discard_autosave();

    let text = document.settled(Instant::now(), |document| {
        let (time, engine) = (document.stepping_time(), document.engine());
        let report = Report::of(engine, engine.generation() - first, time);
        Ok(if options.json { report.json(engine.checksum()?) } else { report.sentence() })
    })?;
    let printed = writeln!(io::stdout(), "{text}");
    let generation = document.engine().generation();
    if generation < last && !document.engine().is_extinct() {
        let reached = msg!("run-interrupted", generation = generation.to_string(), last = last.to_string());
        let reached = if outputs.is_empty() { reached } else { msg!("run-output-kept", stop = reached) };
        return Err(Failure::Failed(stop.into_iter().chain([reached]).collect()));
    }
    Ok(printed?)
}

/// Runs to `last`, extinction or a signal, stopping for each frame that someone wants. If it cannot go on
/// but the world can still be written, it returns the cause.
fn advance(
    document: &mut Document,
    last: u64,
    outputs: &mut Outputs,
    mut console: Option<Console>,
) -> Result<Option<Message>, Failure> {
    let first = document.engine().generation();
    let mut progress = ProgressBar::new("Running");
    let give_way = &mut |_| if interrupt::requested() { Err(Cancelled) } else { Ok(()) };
    loop {
        let is_over = |engine: &Engine, target| {
            engine.generation() >= target || engine.is_extinct() || interrupt::requested()
        };
        let is_last = is_over(document.engine(), last);
        let next_frame =
            document.settled(Instant::now(), |document| outputs.animate(document.engine(), is_last))?;
        let mut target = next_frame.min(last);
        if let Some(console) = &mut console {
            match console.show(document.engine(), is_last) {
                Ok(()) => target = target.min(document.engine().generation().saturating_add(1)),
                // A terminal that has hung up fails the frame, perhaps before its signal has come.
                Err(Failure::Failed(mut causes)) => return Ok(causes.pop()),
                Err(_) if interrupt::requested() => return Ok(None),
                Err(closed_pipe) => return Err(closed_pipe),
            }
        }
        if is_last {
            return Ok(None);
        }
        while !is_over(document.engine(), target) {
            let outcome = document.advance_towards(target, BATCH, give_way);
            document.take_warnings().iter().for_each(warn);
            match outcome {
                Ok(()) => {}
                Err(Halt::Stopped(cause)) => return Ok(Some(cause)),
                Err(Halt::WorldLost(cause)) => return Err(cause.into()),
            }
            let (reached, population) = (document.engine().generation(), document.engine().population());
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
