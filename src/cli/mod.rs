//! The command line: its grammar, and the commands that run without a window.

mod battle;
mod bench;
mod failure;
mod info;
mod progress;
mod run;
mod saves;
mod window;
mod world;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::{Failure, warn};

use crate::app::{self, Launch, Opening};
use crate::life::store::{Saves, StoreChoice};
use crate::shared::gpu::CompilerThread;
use crate::shared::text::Language;
use crate::shared::{crash_log, files, platform};

const EXAMPLES: &str = "\
Examples:
  lifefield                                       Open the window
  lifefield gun.rle --paused                      Open a pattern file
  lifefield --size 65536x65536 --soup 0.35        Explore four billion cells
  lifefield --tour --fullscreen                   Play the gallery unattended
  lifefield run acorn --generations 5206 --json   Run without a window
  lifefield battle --demo --fullscreen            Play battles unattended";

/// Explore very large Game of Life worlds, and watch the Calabash Brothers fight.
#[derive(Parser)]
#[command(name = "lifefield", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Options,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a world without a window
    Run(run::Options),
    /// Watch the Calabash Brothers fight the monsters
    Battle(battle::Options),
    /// List, delete, rename or export named saves
    Saves(saves::Options),
    /// Measure this machine's speed
    Bench(bench::Options),
    /// Show what a bug report needs: system, adapters, limits, audio and data folder
    Info,
    /// Print a script of completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "General options")]
struct Shared {
    /// Folder for saves, records and settings [default: LIFEFIELD_DATA_DIR, else the platform's]
    #[arg(long, global = true, value_name = "FOLDER")]
    data_dir: Option<PathBuf>,
    /// Where named saves go; auto takes the database, or a file if that fails
    #[arg(
        long,
        global = true,
        value_enum,
        default_value_t,
        value_name = "auto|sqlite|files",
        hide_possible_values = true
    )]
    store: StoreChoice,
    /// Language of the window, errors and warnings [default: the system's; the window keeps its last one]
    #[arg(long, global = true, value_name = "en|de|zh", value_parser = language)]
    lang: Option<Language>,
}

impl Shared {
    fn data_dir(&self) -> PathBuf {
        files::data_dir(self.data_dir.clone())
    }

    fn saves(&self) -> Saves {
        Saves::new(self.data_dir(), self.store)
    }

    fn open_window(&self, opening: Opening, fullscreen: bool) -> Result<(), Failure> {
        let (data_dir, store, language) = (self.data_dir(), self.store, self.lang);
        let launch = Launch { opening, data_dir, store, language, fullscreen };
        if !platform::leave_own_console() {
            return Ok(app::run(launch)?);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| app::run(launch)));
        Ok(outcome
            .unwrap_or_else(|_| Err(crash_log::notice(&self.data_dir())))
            .inspect_err(failure::show_in_box)?)
    }
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("use en, de or zh")
}

/// Runs the `lifefield` program on this process's arguments.
pub fn command_line() -> ExitCode {
    CompilerThread::let_all_outlive_their_owners();
    let outcome = Arguments::try_parse().map_err(Failure::Grammar).and_then(carry_out);
    let status = outcome.map_or_else(Failure::report, |()| 0);
    if CompilerThread::is_any_running() {
        // A compile may take many seconds more, and the driver's exit handlers could crash under it.
        // As at any exit, output that cannot be flushed is dropped.
        let _ = std::io::stdout().flush();
        platform::exit_at_once(status);
    }
    ExitCode::from(status)
}

fn carry_out(Arguments { command, window, shared }: Arguments) -> Result<(), Failure> {
    let language = shared.lang.or_else(Language::of_system).unwrap_or_default();
    failure::word_in(language);
    crash_log::keep_in(shared.data_dir(), language);
    let Some(command) = command else { return window::open(window, &shared) };
    if window.is_given() {
        return Err(Failure::usage(
            "a file and its options go after the command, as in: lifefield run FILE --size 40x40",
        ));
    }
    match command {
        Command::Run(options) => run::run(&options, &shared),
        Command::Battle(options) => battle::battle(options, &shared),
        Command::Saves(options) => saves::saves(&options, &shared),
        Command::Bench(options) => bench::bench(&options, &shared),
        Command::Info => info::info(&shared),
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lifefield", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}
