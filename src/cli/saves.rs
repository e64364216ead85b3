//! `lifefield saves`: the named saves, without a window.

use std::io::{self, Write};
use std::path::PathBuf;

use super::world::describe;
use super::writing::WritingOptions;
use super::{Failure, GeneralOptions, warn};
use crate::life::document::{Backends, export_start};
use crate::life::engine::BackendChoice;
use crate::life::pattern::WorldMetadata;
use crate::life::store::{FileKind, Save, Store};
use crate::shared::text::{bytes, printable};

const EXAMPLES: &str = "\
Examples:
  lifefield run acorn --generations 5206 --save oak
  lifefield saves list
  lifefield saves export oak oak.rle
  lifefield saves export oak acorn.rle --start
  lifefield --load oak";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a line for each save, the newest first: name, date, store, world and size, between tabs
    List,
    /// Delete a save
    Delete { name: String },
    /// Give a save another name
    Rename { name: String, new_name: String },
    /// Write a save as .rle, .rle.gz, .mc, .mc.gz, .cells, .lif, .txt, .png or .lifefield
    Export {
        name: String,
        file: PathBuf,
        /// Write the pattern from which the save was run
        #[arg(long)]
        start: bool,
        #[command(flatten)]
        writing: WritingOptions,
    },
}

pub fn saves(options: &Options, general: &GeneralOptions) -> Result<(), Failure> {
    let saves = general.saves();
    match &options.action {
        Action::List => {
            let listing = saves.list();
            listing.notices.iter().for_each(warn);
            Ok(listing.saves.iter().try_for_each(|save| writeln!(io::stdout(), "{}", list_line(save)))?)
        }
        Action::Delete { name } => Ok(saves.delete(name)?),
        Action::Rename { name, new_name } => Ok(saves.rename(name, new_name)?),
        Action::Export { name, file, start, writing } => {
            FileKind::of(file).map_err(Failure::usage)?;
            let losses = if *start {
                // This takes all cores, and needs neither a window's GPU nor a data folder.
                let backends = Backends::new(BackendChoice::Cpu, None, None, None)?;
                export_start(&saves, name, file, &writing.resolved(), &backends)?
            } else {
                saves.export(name, file, &writing.resolved())?
            };
            losses.iter().for_each(warn);
            Ok(())
        }
    }
}

/// Returns the line of `saves list` for one save.
fn list_line(save: &Save) -> String {
    let store = if save.store == Store::Sqlite { "sqlite" } else { "files" };
    let content = save.preview.as_ref().map_or_else(ToString::to_string, |preview| {
        let WorldMetadata { world, generation, .. } = &preview.header.metadata;
        let shape = describe(world.topology, "dead");
        let rule = printable(&world.rule.to_string());
        let population = &preview.population;
        format!("{shape}, {rule}, generation {generation}, population {population}")
    });
    format!("{}\t{}\t{store}\t{content}\t{}", printable(&save.name), save.date(), bytes(save.bytes))
}
