//! The world options, which the window and `run` share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Failure;
use super::failure::translated;
use crate::life::document::{StartOptions, WorldOrigin};
use crate::life::engine::{Algorithm, BackendChoice};
use crate::life::pattern::Overrides;
use crate::life::rule_files::RuleFinder;
use crate::life::soup_search::{Root, SearchSoup, SearchSymmetry};
use crate::life::store::{self, Saves};
use crate::life::world::{Density, Edges, RuleTable, RuleText, Size, Soup, Topology, Xy};
use crate::shared::text::Message;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "World options")]
pub struct WorldOptions {
    /// A pattern file or snapshot, a name from the library, an apgcode, or - for standard input
    #[arg(help_heading = "Arguments")]
    file: Option<PathBuf>,
    /// Each side from 1 to 2147483648; on the plane, the size of the soup [default: the file's own; with --edges, the pattern with a margin; with no file, 1024x1024]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What lies beyond the edges [default: the file's own, else plane for a pattern; torus with --size, or with no file]
    #[arg(long, value_parser = PossibleValuesParser::new(Edges::ALL.map(Edges::name)).try_map(|text| text.parse::<Edges>()))]
    edges: Option<Edges>,
    /// Such as B3/S23, HighLife, B3/S2-i34q, 345/2/4, LifeHistory, B36/S23Super, LifeInvestigator, W110, WireWorld, the name or the path of a rule file, or B3/S23:K40*,30 with Golly's suffix for a world; overrides the file's, and B3/S23 on a LifeHistory file keeps only the live cells
    #[arg(long)]
    rule: Option<String>,
    /// Fill at random, with this share of live cells from 0 to 1
    #[arg(long, value_name = "DENSITY", allow_negative_numbers = true)]
    soup: Option<Density>,
    /// Which soup; a seed always gives the same cells [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from the soup of a search that has this id, on the plane
    #[arg(long, value_name = "ID", value_parser = parse_root, conflicts_with_all = ["file", "load", "soup", "seed"])]
    soup_id: Option<Root>,
    /// The symmetry of that soup, such as C1, C2_4 or D8_1 [default: C1]
    #[arg(long, value_parser = parse_symmetry, requires = "soup_id")]
    symmetry: Option<SearchSymmetry>,
    /// Where the pattern's bottom-left corner goes, from the world's bottom left or the plane's origin [default: centred]
    #[arg(long, value_name = "X,Y", value_parser = parse_position, allow_hyphen_values = true)]
    at: Option<Xy>,
    /// Start from a named save
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    load: Option<String>,
    /// auto takes a hardware GPU, else the CPU; gpu takes a software adapter too [default: auto]
    #[arg(long, value_parser = backend_parser())]
    backend: Option<BackendChoice>,
    /// auto changes between the two as the pattern demands; hashlife needs the plane or a torus, and makes the plane the default for a soup too [default: auto]
    #[arg(long, value_parser = ["auto", "tiles", "hashlife"])]
    algorithm: Option<String>,
    /// CPU threads [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// One budget for loading, running and saving, such as 512M or 4G; the process stays within 1.25 times it plus 40M [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
}

impl WorldOptions {
    pub fn backend(&self) -> BackendChoice {
        self.backend.unwrap_or_default()
    }

    /// Returns `None` for `auto`.
    pub fn algorithm(&self) -> Option<Algorithm> {
        Algorithm::ALL.into_iter().find(|algorithm| self.algorithm.as_deref() == Some(algorithm.name()))
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// Returns the limit in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory
    }

    /// Returns the description of the world to start with.
    pub fn start(&self, saves: &Saves) -> Result<StartOptions, Failure> {
        let origin = match (&self.file, &self.load) {
            (Some(path), _) if path.as_os_str() == "-" => WorldOrigin::StandardInput,
            (Some(path), _) => WorldOrigin::File(path.clone()),
            (None, Some(name)) => WorldOrigin::Save(name.clone()),
            (None, None) if let Some(id) = &self.soup_id => WorldOrigin::SearchSoup(SearchSoup {
                id: id.to_string(),
                symmetry: self.symmetry.unwrap_or_default(),
            }),
            (None, None) if self.at.is_some() => return Err(Failure::usage("--at needs a pattern to place")),
            (None, None) => WorldOrigin::Nothing,
        };
        let rule = self.rule.as_deref().map(|text| find_rule(text, &origin, saves)).transpose()?;
        let overrides = Overrides { size: self.size, edges: self.edges, rule, at: self.at };
        let soup = self.soup.map(|density| Soup { density, seed: self.seed() });
        let needs_hashlife = self.algorithm() == Some(Algorithm::HashLife);
        Ok(StartOptions { origin, overrides, soup, needs_hashlife, ..Default::default() })
    }
}

/// Returns the rule that `--rule` stands for. A rule file of that name may come with the world's own file.
fn find_rule(text: &str, origin: &WorldOrigin, saves: &Saves) -> Result<RuleText, Failure> {
    let mut finder = RuleFinder::of_program();
    // A file that cannot be read is reported when the world is opened.
    match origin {
        _ if RuleTable::is_spelled_out(RuleText::split(text).0) => {}
        WorldOrigin::File(path) => finder = store::finder_for(path, finder),
        WorldOrigin::Save(name) => {
            if let Ok(save) = saves.load(name) {
                finder = finder.knowing(&save.header.metadata.world.rule);
            }
        }
        WorldOrigin::Nothing | WorldOrigin::StandardInput | WorldOrigin::SearchSoup(_) => {}
    }
    finder.find_typed(text).map_err(|cause| Failure::usage(format!("--rule: {}", translated(&cause))))
}

pub fn backend_parser() -> impl TypedValueParser<Value = BackendChoice> {
    PossibleValuesParser::new(["auto", "gpu", "cpu"]).map(|name| match name.as_str() {
        "gpu" => BackendChoice::Gpu,
        "cpu" => BackendChoice::Cpu,
        _ => BackendChoice::Auto,
    })
}

pub fn parse_symmetry(text: &str) -> Result<SearchSymmetry, String> {
    text.parse().map_err(|cause: Message| cause.to_string())
}

/// Parses a root, or the id of a soup, which has the same form.
pub fn parse_root(text: &str) -> Result<Root, String> {
    text.parse().map_err(|cause: Message| cause.to_string())
}

pub fn parse_position(text: &str) -> Result<Xy, &'static str> {
    let parsed = text
        .split_once(',')
        .and_then(|(x, y)| Some(Xy { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
    parsed.ok_or("write two whole numbers counted from the bottom left, such as 10,25")
}

/// Parses a number of bytes. K, M, G and T count in powers of 1024, with or without a B or iB.
fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    // A bare 512 is far more likely to lack its M than to mean 512 bytes.
    bytes.ok().filter(|bytes| *bytes >= 1 << 20).ok_or("write an amount of at least 1M, such as 512M or 1.5G")
}

/// Describes a world as `40x30 torus` or `plane`. Golly's suffix is added where the name leaves a twist or a shift
/// open, as in `40x30 klein :K40*,30`. `dead_edges` is the name to use for a world with dead edges.
pub fn describe(topology: Topology, dead_edges: &str) -> String {
    let Some(suffix) = topology.suffix() else { return topology.edges().to_string() };
    let side = |side: Option<i64>| side.map_or("∞".to_owned(), |side| side.to_string());
    let kind = if topology.has_dead_edges() { dead_edges } else { topology.edges().name() };
    let plain = format!("{}x{} {kind}", side(topology.width()), side(topology.height()));
    if suffix.contains(['*', '+', '-']) { format!("{plain} :{suffix}") } else { plain }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_of_memory_are_read() {
        for (text, bytes) in
            [("512M", 512 << 20), (" 1.5 gib", 3 << 29), ("2048KB", 2 << 20), ("1048576", 1 << 20)]
        {
            assert_eq!(parse_memory(text), Ok(bytes), "{text}");
        }
        for text in ["", "M", "512", "-1G", "0G", "1X", "inf", "1GG"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
