//! `lifefield script`, which runs a Python script without a window, and `lifefield serve`, which the Python package
//! starts when it is imported from anywhere else.

mod terminal;

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use terminal::{Output, Terminal};

use super::run::{Outputs, Report, backends};
use super::world::WorldOptions;
use super::writing::WritingOptions;
use super::{Failure, GeneralOptions, warn};
use crate::life::document::{Document, OpenedWorld};
use crate::life::scripting::{self, Ending, Environment, Session, Stopper};
use crate::life::world::Count;
use crate::shared::memory::Reservation;
use crate::shared::platform;
use crate::shared::text::msg;

const EXAMPLES: &str = "\
Examples:
  lifefield script oscar.py pentadecathlon
  lifefield script build.py --out gun.rle
  echo 10000 | lifefield script goto.py acorn --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// A Python file that imports golly or lifefield; its questions are answered from standard input
    script: PathBuf,
    /// Write the world at the end, as run does; - prints RLE, and the script's output goes to standard error; may be
    /// repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    #[command(flatten)]
    writing: WritingOptions,
    /// Keep the world at the end as a named save
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print the world at the end as run's JSON object; the script's output goes to standard error
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldOptions,
    /// What the script finds in sys.argv
    #[arg(last = true, help_heading = "Arguments")]
    arguments: Vec<OsString>,
}

pub fn script(options: &Options, general: &GeneralOptions) -> Result<(), Failure> {
    let mut outputs = Outputs::check(&options.out, options.save.as_deref(), options.writing.resolved())?;
    if outputs.animates() || outputs.lists_populations() {
        return Err(Failure::usage(msg!("script-no-films")));
    }
    let (environment, first_world, _driver_reservation) = prepare(&options.world, general)?;
    let first_generation = first_world.engine.generation().clone();
    let [on_ctrl_c, on_termination] = [(); 2].map(|()| environment.stopper.clone());
    platform::on_ctrl_c(move || on_ctrl_c.stop());
    platform::on_termination(move || on_termination.stop());

    let output = if options.json || outputs.prints() { Output::Stderr } else { Output::Stdout };
    let mut terminal = Terminal::new(output, environment.stopper.clone());
    terminal.outlasts_reader = !outputs.is_empty();
    let started = Instant::now();
    let mut session = Session::new(&mut terminal, &environment);
    session.set_current_world(first_world);
    let ending = scripting::run_in(&mut session, &options.script, &options.arguments);
    let last_world = session.take_current_world()?;
    match ending {
        Ending::Stopped if terminal.has_lost_its_reader() => return Err(Failure::ClosedPipe),
        Ending::Finished | Ending::Stopped => {}
        Ending::Exited(status) => return Err(Failure::Status(u8::try_from(status).unwrap_or(1))),
        Ending::Traceback(text) => return Err(Failure::Traceback(text)),
        Ending::Failed(cause) => return Err(cause.into()),
    }
    let mut document = Document::of_opened(last_world, environment.backends, environment.saves.clone())?;
    write_outputs(&mut document, &mut outputs, general)?;
    if options.json {
        print_json(&mut document, &first_generation, started.elapsed(), &outputs)?;
    }
    match ending {
        Ending::Stopped if outputs.is_empty() => Err(msg!("script-interrupted").into()),
        Ending::Stopped => Err(msg!("run-output-kept", stop = msg!("script-interrupted")).into()),
        _ => Ok(()),
    }
}

/// Answers requests on standard input until that ends.
pub fn serve(options: &WorldOptions, general: &GeneralOptions) -> Result<(), Failure> {
    let (environment, first_world, _driver_reservation) = prepare(options, general)?;
    let stopper = environment.stopper.clone();
    platform::on_each_ctrl_c(move || stopper.stop());
    let mut terminal = Terminal::new(Output::Pipe, environment.stopper.clone());
    let mut session = Session::new(&mut terminal, &environment);
    session.set_current_world(first_world);
    let mut requests = BufReader::with_capacity(1 << 16, io::stdin().lock());
    session.serve(&mut requests, &mut BufWriter::new(io::stdout().lock()), |_| {})?;
    Ok(())
}

/// Also returns the world of the options, and the memory that is reserved for the GPU's driver.
fn prepare(
    options: &WorldOptions,
    general: &GeneralOptions,
) -> Result<(Environment, OpenedWorld, Reservation), Failure> {
    backends::limit_memory(options);
    let saves = general.saves();
    let start = options.start(&saves)?.on_plane_by_default();
    let (backends, reservation) = backends::within_memory(options, &general.data_dir())?;
    let world = start.open(&backends, &saves, &mut |_| Ok(()))?;
    world.notices.iter().for_each(warn);
    Ok((
        Environment { backends, saves, language: general.language(), stopper: Stopper::default() },
        world,
        reservation,
    ))
}

fn write_outputs(
    document: &mut Document,
    outputs: &mut Outputs,
    general: &GeneralOptions,
) -> Result<(), Failure> {
    let mut failures = outputs.finish(document, &general.saves());
    if failures.is_empty() {
        return Ok(());
    }
    // The world is autosaved, so that a failed output does not lose what the script made.
    document.keep_autosaving();
    if document.close(Instant::now()).is_ok() {
        failures.push(msg!("run-kept-as-autosave", generation = document.goal().to_string()));
    }
    Err(Failure::Failed(failures))
}

fn print_json(
    document: &mut Document,
    first: &Count,
    time: Duration,
    outputs: &Outputs,
) -> Result<(), Failure> {
    let text = document.with_intact_world(Instant::now(), |document| {
        let engine = document.engine();
        Ok(Report::of(engine, first, None, time).json(engine)?)
    })?;
    Ok(if outputs.prints() { writeln!(io::stderr(), "{text}") } else { writeln!(io::stdout(), "{text}") }?)
}
