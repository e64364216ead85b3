//! The world options, which the window and `run` share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Failure;
use crate::document::{Origin, Start};
use crate::engine::BackendChoice;
use crate::life::{Density, Edges, RuleText, Size, Soup, Xy};
use crate::pattern::Overrides;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "World options")]
pub struct WorldOptions {
    /// A pattern file or snapshot, a name from the library, or - for standard input
    #[arg(help_heading = "Arguments")]
    file: Option<PathBuf>,
    /// From 1x1 to 262144x262144 [default: the file's own, else the pattern with a margin, else 1024x1024]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What lies beyond the edges [default: the file's own, else torus]
    #[arg(long, value_parser = PossibleValuesParser::new(["torus", "dead"]).try_map(|text| text.parse::<Edges>()))]
    edges: Option<Edges>,
    /// Such as B3/S23 or HighLife; overrides the file's
    #[arg(long)]
    rule: Option<RuleText>,
    /// Fill at random, with this share of live cells from 0 to 1
    #[arg(long, value_name = "DENSITY", allow_negative_numbers = true)]
    soup: Option<Density>,
    /// Which soup; a seed always gives the same cells [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where the pattern's bottom-left corner goes, from the world's bottom left [default: centred]
    #[arg(long, value_name = "X,Y", value_parser = place, allow_hyphen_values = true)]
    at: Option<Xy>,
    /// Start from a named save
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    load: Option<String>,
    /// auto takes a hardware GPU, else the CPU; gpu takes a software adapter too [default: auto]
    #[arg(long, value_parser = PossibleValuesParser::new(["auto", "gpu", "cpu"]).map(backend))]
    backend: Option<BackendChoice>,
    /// CPU threads [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl WorldOptions {
    pub fn backend(&self) -> BackendChoice {
        self.backend.unwrap_or_default()
    }

    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn start(&self) -> Result<Start, Failure> {
        let origin = match (&self.file, &self.load) {
            (Some(path), _) if path.as_os_str() == "-" => Origin::StandardInput,
            (Some(path), _) => Origin::File(path.clone()),
            (None, Some(name)) => Origin::Save(name.clone()),
            (None, None) if self.at.is_some() => return Err(Failure::usage("--at needs a pattern to place")),
            (None, None) => Origin::Nothing,
        };
        let overrides = Overrides { size: self.size, edges: self.edges, rule: self.rule, at: self.at };
        let soup = self.soup.map(|density| Soup { density, seed: self.seed.unwrap_or_default() });
        Ok(Start { origin, overrides, soup, ..Default::default() })
    }
}

fn backend(name: String) -> BackendChoice {
    match name.as_str() {
        "gpu" => BackendChoice::Gpu,
        "cpu" => BackendChoice::Cpu,
        _ => BackendChoice::Auto,
    }
}

fn place(text: &str) -> Result<Xy, &'static str> {
    let parsed = text
        .split_once(',')
        .and_then(|(x, y)| Some(Xy { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
    parsed.ok_or("write two whole numbers counted from the bottom left, such as 10,25")
}
