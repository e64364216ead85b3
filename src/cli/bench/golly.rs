//! Timing Golly's command-line program `bgolly` on the same cells as Lifefield, as a baseline.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::NamedTempFile;

use super::life::SOUP;
use super::measurement::{CaseInfo, PreparedCase};
use super::process;
use crate::life::pattern::{self, Format, WorldMetadata};
use crate::life::world::{CellSource, Cells, Count, Family, Rule, Size, Topology, World};
use crate::shared::text::Message;

const HARDWARE: &str = "bgolly, one thread";
/// The folders in which packages install Golly's patterns and rules.
const FOLDERS: [&str; 2] = ["/usr/share/golly", "/usr/local/share/golly"];

pub fn is_installed() -> bool {
    Command::new("bgolly").output().is_ok()
}

/// Whether `bgolly` is installed and can run `rule`. It has History, Super and Investigator from version 4 on.
pub fn can_run(rule: &Rule) -> bool {
    let prepared = prepare_file(
        &SOUP.cells(Size { width: 8, height: 8 }),
        &World { topology: Topology::PLANE, rule: rule.clone() },
    );
    prepared.is_ok_and(|file| step(file.path(), rule, 0).is_ok())
}

/// Returns the name of Golly's fastest algorithm for a soup under `rule`.
fn algorithm_for(rule: &Rule) -> &'static str {
    match rule.family() {
        Family::Ordinary if rule.range_rule().is_some() => "Larger than Life",
        Family::Ordinary if rule.has_dying_states() => "Generations",
        Family::Ordinary => "QuickLife",
        _ => "Super",
    }
}

fn installed(path: &str) -> Option<PathBuf> {
    FOLDERS.into_iter().map(|folder| Path::new(folder).join(path)).find(|path| path.exists())
}

/// Looks for one of the patterns that come with Golly.
pub fn pattern_path(name: &str) -> Option<PathBuf> {
    installed(&format!("Patterns/{name}"))
}

pub fn soup(side: i64, rule: &Rule, generations: u64) -> Result<PreparedCase, Message> {
    dense_cells(&SOUP.cells(Size { width: side, height: side }), rule, generations)
}

/// Times cells that fill their rectangle, in cell updates a second.
pub fn dense_cells(cells: &Cells, rule: &Rule, generations: u64) -> Result<PreparedCase, Message> {
    let size = cells.size();
    let info = CaseInfo::new(HARDWARE.to_owned(), "cell updates/s")
        .with("width", size.width)
        .with("height", size.height);
    // Golly is fastest on the plane, but with births from fewer than three neighbours a soup would spread there at the
    // speed of light. A class is a set of arrangements of `count` live neighbours that are alike but for rotation and
    // reflection.
    let spreads = rule.table().is_none_or(|table| {
        table.neighbourhood().classes().iter().any(|class| class.count < 3 && table.lives(false, class))
    });
    let world =
        World { topology: if spreads { Topology::torus(size) } else { Topology::PLANE }, rule: rule.clone() };
    prepare_stepping(info, cells, &world, generations, size.area() as f64)
}

pub fn pattern(cells: &Cells, generations: u64) -> Result<PreparedCase, Message> {
    let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
    prepare_stepping(CaseInfo::new(HARDWARE.to_owned(), "generations/s"), cells, &world, generations, 1.0)
}

/// Times [`step`]. The time to start and to load the file is subtracted. The rate is in generations a second, multiplied
/// by `units_per_generation`.
fn prepare_stepping(
    info: CaseInfo,
    cells: &Cells,
    world: &World,
    generations: u64,
    units_per_generation: f64,
) -> Result<PreparedCase, Message> {
    let file = prepare_file(cells, world)?;
    let rule = world.rule.clone();
    let seconds = move |generations| step(file.path(), &rule, generations);
    let units = units_per_generation * generations as f64;
    Ok(info.sampled_by(move || Ok(units / (seconds(generations)? - seconds(0)?).max(1e-6))))
}

/// Writes `cells`, in the middle of `world`, to a temporary file.
fn prepare_file(cells: &Cells, world: &World) -> Result<NamedTempFile, Message> {
    let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    let extent = world.topology.extent();
    let destination = extent.centred(cells.size());
    let mut placed = Cells::over(extent);
    placed.overlay(cells, destination.col, destination.row);
    let metadata = WorldMetadata { world: world.clone(), generation: Count::ZERO, about: Default::default() };
    pattern::write(Format::Rle, &metadata, &mut CellSource::new(placed.source()), &mut file)?;
    Ok(file)
}

/// Returns the seconds that Golly takes to step a file.
fn step(file: &Path, rule: &Rule, generations: u64) -> std::io::Result<f64> {
    // `-q -q` silences the output, and `-m` gives the last generation.
    let options = ["-a", algorithm_for(rule), "-q", "-q", "-m", &generations.to_string()];
    process::seconds(Command::new("bgolly").args(options).arg(file))
}

/// Whether `bgolly` is installed and its `algorithm` can load `file`.
pub fn can_leap(file: &Path, algorithm: &str) -> bool {
    process::seconds(Command::new("bgolly").args(leap_arguments(file, algorithm, 1))).is_ok()
}

/// Times one of Golly's algorithms of the HashLife kind in a single step of `generations`, with 8,000 MB of memory.
pub fn hashlife(file: &Path, algorithm: &str, generations: u64) -> Result<PreparedCase, Message> {
    let arguments = leap_arguments(file, algorithm, generations);
    process::prepare(HARDWARE.to_owned(), "bgolly".into(), arguments, generations)
}

fn leap_arguments(file: &Path, algorithm: &str, generations: u64) -> Vec<OsString> {
    let options = format!("-a {algorithm} -M 8000 -q -q -m {generations} -i {generations}");
    // Golly appends a rule's name to this path, so it has to end in a slash.
    let rules = installed("Rules/").into_iter().flat_map(|folder| ["-s".into(), folder.into()]);
    options.split(' ').map(OsString::from).chain(rules).chain([file.into()]).collect()
}
