//! The command line: its grammar, and the commands that run without a window.

mod battle;
mod bench;
mod census_table;
mod failure;
mod general;
mod info;
mod interrupt;
#[cfg(feature = "window")]
mod launch;
mod progress;
mod run;
mod saves;
mod script;
mod search;
mod window;
mod world;
mod writing;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::{Failure, warn};
use general::GeneralOptions;

use crate::shared::gpu::CompilerThread;
use crate::shared::{crash_log, platform};

const EXAMPLES: &str = "\
Examples:
  lifefield                                       Open the window
  lifefield gun.rle --paused                      Open a pattern file
  lifefield --size 65536x65536 --soup 0.35        Explore four billion cells
  lifefield --tour --fullscreen                   Play the gallery unattended
  lifefield run acorn --generations 5206 --json   Run without a window
  lifefield search --soups 1e6                    Count what a million soups leave
  lifefield script oscar.py gun.rle               Run a Python script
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
    general: GeneralOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a world without a window
    Run(run::Options),
    /// Run random soups, and count the objects that they leave
    Search(search::Options),
    /// Run a Python script without a window
    Script(script::Options),
    /// Answer the requests of the Python package on standard input
    #[command(hide = true)]
    Serve(world::WorldOptions),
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

/// Runs the `lifefield` program on this process's arguments.
pub fn command_line() -> ExitCode {
    CompilerThread::stop_waiting_on_drop();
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

fn carry_out(Arguments { command, window, general }: Arguments) -> Result<(), Failure> {
    let language = general.language();
    failure::set_language(language);
    crash_log::install_panic_hook(general.data_dir(), language);
    general.rule_finder().set_for_program();
    let Some(command) = command else { return window::open(window, &general) };
    if window.is_given() {
        return Err(Failure::usage(
            "a file and its options go after the command, as in: lifefield run FILE --size 40x40",
        ));
    }
    match command {
        Command::Run(options) => run::run(&options, &general),
        Command::Search(options) => search::search(&options, &general),
        Command::Script(options) => script::script(&options, &general),
        Command::Serve(options) => script::serve(&options, &general),
        Command::Battle(options) => battle::battle(options, &general),
        Command::Saves(options) => saves::saves(&options, &general),
        Command::Bench(options) => bench::bench(&options, &general),
        Command::Info => info::info(&general),
        Command::Completions { shell } => {
            // The script goes to a buffer first, because the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lifefield", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}
