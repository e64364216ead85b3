//! The options that every command takes.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::life::rule_files::RuleFinder;
use crate::life::store::{Saves, StoreChoice};
use crate::shared::files;
use crate::shared::text::Language;

#[derive(clap::Args)]
#[command(next_help_heading = "General options")]
pub struct GeneralOptions {
    /// Folder for saves, records and settings [default: LIFEFIELD_DATA_DIR, else the platform's]
    #[arg(long, global = true, value_name = "FOLDER")]
    data_dir: Option<PathBuf>,
    /// A further folder of rule files, searched before the data folder's and Golly's; may be repeated
    #[arg(long, global = true, value_name = "FOLDER", value_parser = PathBufValueParser::new().try_map(existing_folder))]
    rules_dir: Vec<PathBuf>,
    /// Where named saves go; auto takes the database, or a file if that fails
    #[arg(
        long,
        global = true,
        value_parser = store_parser(),
        default_value = "auto",
        value_name = "auto|sqlite|files",
        hide_possible_values = true
    )]
    pub store: StoreChoice,
    /// Language of the window, errors and warnings [default: the system's; the window keeps its last one]
    #[arg(long, global = true, value_name = "en|de|zh", value_parser = parse_language)]
    pub lang: Option<Language>,
}

impl GeneralOptions {
    pub fn data_dir(&self) -> PathBuf {
        files::data_dir(self.data_dir.clone())
    }

    pub fn rule_finder(&self) -> RuleFinder {
        RuleFinder::new(&self.data_dir(), self.rules_dir.clone())
    }

    pub fn saves(&self) -> Saves {
        Saves::new(self.data_dir(), self.store)
    }

    /// Returns the language of the terminal's messages.
    pub fn language(&self) -> Language {
        self.lang.or_else(Language::of_system).unwrap_or_default()
    }
}

fn existing_folder(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.is_dir() { Ok(path) } else { Err("there is no such folder") }
}

fn store_parser() -> impl TypedValueParser<Value = StoreChoice> {
    let values = [
        PossibleValue::new("auto").help("The database, or a file if that fails"),
        PossibleValue::new("sqlite").help("The SQLite database in the data folder"),
        PossibleValue::new("files").help("A file in the data folder"),
    ];
    PossibleValuesParser::new(values).map(|name| match name.as_str() {
        "sqlite" => StoreChoice::Sqlite,
        "files" => StoreChoice::Files,
        _ => StoreChoice::Auto,
    })
}

fn parse_language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("use en, de or zh")
}
