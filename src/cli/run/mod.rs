//! `lifefield run`: advances a world without a window.

pub mod backends;
mod batch;
mod census;
mod console;
mod film_options;
mod films;
mod output;
mod populations;
mod report;
mod until_stable;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use batch::{LONG_BATCH, SHORT_BATCH, cancel_on_signal, progress_detail};
use console::Console;
use film_options::FilmOptions;
use films::Films;
pub use output::Outputs;
pub use report::Report;
use until_stable::Outcome;

use super::interrupt;
use super::progress::ProgressBar;
use super::world::WorldOptions;
use super::writing::WritingOptions;
use super::{Failure, GeneralOptions, warn};
use crate::life::analysis::check_rule;
use crate::life::document::{Document, HistoryBudget, RunError, SettlingSearch};
use crate::life::engine::Engine;
use crate::life::film;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

const EXAMPLES: &str = "\
Examples:
  lifefield run glider --size 40x40 --generations 160 --show
  lifefield run rabbits --generations 2e4
  lifefield run acorn --generations 2^40 --out far.mc
  lifefield run --size 4096x4096 --soup 0.35 --generations 1e4 --census
  lifefield run acorn --until-stable --out acorn.csv
  lifefield run acorn --rule LifeHistory --generations 5206 --out envelope.rle
  lifefield run gun.rle --generations 1000 --out later.rle --out run.gif
  lifefield run lwss --loop --out lwss.gif
  lifefield run acorn --generations 5206 --step 4 --fps 60 --film-size 1080p --out acorn.mp4
  lifefield run --size 16384x16384 --soup 0.35 --seed 1 --generations 1000 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// How many to advance, such as 5000, 2^40 or 1e12; 0 converts. Stops when the world is empty
    #[arg(long, value_name = "N", required_unless_present_any = ["until_stable", "loops", "scene"])]
    generations: Option<Count>,
    /// Stop at the first generation from which the world repeats or, if it is endless, holds only finished objects and escaping ships; --generations is then the limit
    #[arg(long)]
    until_stable: bool,
    /// Print each generation; on a terminal, animate in place
    #[arg(long)]
    show: bool,
    /// Time between the frames of --show and of a film [default: 50; for --show, 0 unless on a terminal]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Write the result as .rle, .rle.gz, .mc, .mc.gz, .cells, .lif, .txt, .png or .lifefield, or the run as .gif,
    /// .mp4, .webm or .csv (every generation's population); - prints RLE, and the report goes to standard error; may be
    /// repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    #[command(flatten)]
    writing: WritingOptions,
    /// Keep the result as a named save
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Count the still lifes, oscillators and ships at the end
    #[arg(long)]
    census: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    film: FilmOptions,
    #[command(flatten)]
    world: WorldOptions,
}

pub fn run(options: &Options, general: &GeneralOptions) -> Result<(), Failure> {
    backends::limit_memory(&options.world);
    let saves = general.saves();
    let start = options.world.start(&saves)?;
    let data_dir = general.data_dir();
    let mut outputs = Outputs::check(&options.out, options.save.as_deref(), options.writing.resolved())?;
    if options.show && outputs.prints() {
        return Err(Failure::usage("--show and --out - cannot share standard output"));
    }
    let generations = most_generations(options, &outputs)?;
    let mut films = films_of(options, &outputs, general)?;
    let (backends, _driver_reservation) = backends::within_memory(&options.world, &data_dir)?;
    let _drawing_reservation =
        outputs.animates().then(|| backends::reserve_for_drawing(&options.world, &backends));
    if let Some(scene) = options.film.scene {
        interrupt::listen(!outputs.is_empty());
        return Ok(films.make_of_scene(scene, options.world.seed(), &backends)?);
    }
    let budget = if options.until_stable {
        HistoryBudget::for_timeline(&data_dir)
    } else {
        HistoryBudget::for_recovery()
    };
    let mut loading = ProgressBar::new("Loading");
    let mut document = Document::open(&start, backends, saves.clone(), budget, &mut |fraction| {
        loading.show(fraction.into(), String::new);
        Ok(())
    })?;
    drop(loading);
    document.take_warnings().iter().for_each(warn);
    let world = document.engine().world().clone();
    outputs.check_world(&world)?;
    if options.census {
        check_rule(&world.rule)?;
    }

    let first = document.engine().generation().clone();
    let limit = &first + &generations;
    let has_output = options.json || !outputs.is_empty();
    interrupt::listen(has_output);
    if outputs.keeps_world() {
        document.keep_autosaving();
    }
    outputs.begin_populations(&mut document);
    let start_copy = if options.until_stable { None } else { document.copy_for_generation_of_death()? };
    let settling = if options.until_stable {
        Some(until_stable::search(&mut document, &limit, &mut outputs)?)
    } else {
        None
    };
    let last = if options.until_stable { document.goal() } else { limit };
    let is_search_stopped = settling.as_ref().is_some_and(Outcome::is_stopped);

    let mut console = None;
    if options.show || films.need_frames_of_run() {
        // With --until-stable, the last generation is known only now, so the run is repeated for its frames.
        if options.until_stable && !is_search_stopped {
            document.with_intact_world(Instant::now(), Document::rewind)?;
        }
        if options.show {
            let live = document.engine().bounds_across_seams().map_err(Message::from)?;
            let area = film::area_for_run(world.topology, live, &last.saturating_sub(&first));
            console = Some(Console::new(area, options.delay)?);
        }
        if films.need_frames_of_run() {
            match films.begin(&mut document, &last) {
                // The search may have taken long, so its result still goes to the other outputs.
                Err(cause) if options.until_stable => films.give_up(cause),
                begun => begun?,
            }
        }
    }

    let stop_cause = advance(&mut document, &last, &mut outputs, &mut films, console)?
        .or_else(|| settling.as_ref()?.cause_of_stop());
    let reached = document.goal();
    document.engine().make_room();
    let interruption = if is_search_stopped {
        msg!("run-search-interrupted", generation = reached.to_string())
    } else {
        msg!("run-interrupted", generation = reached.to_string(), last = last.to_string())
    };
    if let Some(cause) = stop_cause.clone().filter(|_| !has_output) {
        return Err(Failure::Failed(vec![cause, interruption]));
    }
    // This may open the pattern's file again, so it comes before any output can overwrite that.
    let extinct_at = match &settling {
        Some(outcome) => Ok(outcome.generation_of_death(document.engine())),
        None => document.generation_of_death(start_copy),
    };
    let extinct_at = extinct_at.inspect_err(warn).unwrap_or_default();
    let is_cut_short = is_search_stopped || (reached < last && !document.engine().is_extinct());
    let keeps_output = outputs.keeps_world() || outputs.lists_populations() || films.would_keep_unfinished();
    let mut failures = outputs.finish(&mut document, &saves);
    failures.extend(films.finish(&mut document, is_cut_short));
    if !failures.is_empty() {
        // The world is autosaved, so that a failed output does not lose what was computed.
        let is_kept = outputs.keeps_world() && reached > first && document.close(Instant::now()).is_ok();
        let kept = is_kept.then(|| msg!("run-kept-as-autosave", generation = reached.to_string()));
        return Err(Failure::Failed(stop_cause.into_iter().chain(failures).chain(kept).collect()));
    }
    document.discard_autosave();

    let mut report = document.with_intact_world(Instant::now(), |document| {
        let time = document.stepping_time();
        let engine = document.engine();
        Ok(Report::of(engine, &first, extinct_at.clone(), time)
            .with_settling(settling.as_ref(), engine.world()))
    })?;
    let mut census_failure = None;
    // After a signal the user wants the program to end, so the census is skipped.
    if !interrupt::requested() {
        let add_objects =
            |document: &mut Document| report.add_objects(document.engine(), options.census, options.json);
        census_failure = document.with_intact_world(Instant::now(), add_objects).err();
    }
    let text = document.with_intact_world(Instant::now(), |document| {
        Ok(if options.json { report.json(document.engine())? } else { report.sentence() })
    })?;
    let printed =
        if outputs.prints() { writeln!(io::stderr(), "{text}") } else { writeln!(io::stdout(), "{text}") };
    if is_cut_short {
        let end = if keeps_output { msg!("run-output-kept", stop = interruption) } else { interruption };
        return Err(Failure::Failed(stop_cause.into_iter().chain([end]).chain(census_failure).collect()));
    }
    match census_failure {
        Some(cause) => Err(cause.into()),
        None => Ok(printed?),
    }
}

/// Checks that the film options go with the outputs.
fn films_of<'a>(
    options: &'a Options,
    outputs: &Outputs,
    general: &GeneralOptions,
) -> Result<Films<'a>, Failure> {
    if options.film.is_any_given() && !outputs.animates() {
        return Err(Failure::usage("the film options need --out with a .gif, .mp4 or .webm file"));
    }
    if options.film.scene.is_some() && outputs.films().len() < options.out.len() {
        return Err(Failure::usage("--scene writes only .gif, .mp4 and .webm files"));
    }
    let films = outputs.films().iter().map(|path| options.film.output(path, options.delay, general));
    Ok(Films::new(&options.film, films.collect(), backends::has_room_for_driver(&options.world)))
}

/// Returns the most generations that the run may advance.
fn most_generations(options: &Options, outputs: &Outputs) -> Result<Count, Failure> {
    let most = outputs.lists_populations().then_some(populations::MAX_GENERATIONS);
    match (&options.generations, most) {
        (Some(asked), Some(most)) if *asked > most => {
            Err(Failure::usage(msg!("run-csv-too-long", limit = most)))
        }
        (Some(asked), _) => Ok(asked.clone()),
        (None, _) if !options.until_stable => Ok(Count::ZERO),
        (None, _) => Ok(most.unwrap_or(SettlingSearch::MAX_GENERATIONS).into()),
    }
}

/// Runs until the generation `last`, extinction, a signal or a failed output, and pauses for each frame of
/// `--show` or of a film. If the run cannot continue but the world can still be written, the cause is returned as
/// `Ok(Some(_))`.
fn advance(
    document: &mut Document,
    last: &Count,
    outputs: &mut Outputs,
    films: &mut Films,
    mut console: Option<Console>,
) -> Result<Option<Message>, Failure> {
    let first = document.engine().generation().clone();
    let mut progress = ProgressBar::new("Running");
    loop {
        let is_over = |engine: &Engine, target: &Count| {
            engine.generation() >= target || engine.is_extinct() || interrupt::requested()
        };
        let is_last = is_over(document.engine(), last);
        let next_frame = films.add_frames(document, is_last);
        // The other outputs are still wanted after a film has failed.
        if films.have_failed() && !outputs.keeps_world() && !outputs.lists_populations() {
            return Ok(None);
        }
        let mut target = next_frame.filter(|frame| frame < last).unwrap_or_else(|| last.clone());
        if let Some(shown_on) = &mut console {
            match shown_on.show(document.engine(), is_last) {
                Ok(()) => target = target.min(document.engine().generation() + 1),
                // Writing to a terminal that has hung up fails, perhaps before its signal has arrived.
                Err(Failure::Failed(mut causes)) => return Ok(causes.pop()),
                Err(_) if interrupt::requested() => return Ok(None),
                // The reader of the pipe has left, but the files are still wanted.
                Err(Failure::ClosedPipe) if !outputs.is_empty() => console = None,
                Err(closed_pipe) => return Err(closed_pipe),
            }
        }
        if is_last {
            return Ok(None);
        }
        while !is_over(document.engine(), &target) {
            let batch = if document.engine().tree().is_some() { SHORT_BATCH } else { LONG_BATCH };
            let outcome = document.advance_towards(&target, batch, &mut cancel_on_signal);
            document.take_warnings().iter().for_each(warn);
            outputs.add_populations(document);
            match outcome {
                Ok(()) if outputs.has_failed() => return Ok(None),
                Ok(()) => {}
                Err(RunError::Stopped(cause)) => return Ok(Some(cause)),
                Err(RunError::WorldLost(cause)) => return Err(cause.into()),
            }
            let engine = &*document.engine();
            if console.is_none() {
                let so_far = |generation: &Count| generation.saturating_sub(&first).to_f64();
                progress.show(so_far(engine.generation()) / so_far(last), || progress_detail(engine));
            }
        }
    }
}
