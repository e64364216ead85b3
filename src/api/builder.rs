//! Making a [`Simulation`] with the options of `lifefield run`.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::choices::{Algorithm, BackendChoice};
use super::error::{CallersReader, Error};
use super::rule::{Rule, users_finder};
use super::saves::Saves;
use super::simulation::Simulation;
use super::world::{Edges, Size, checked_density};
use crate::life::document::{Backends, StartOptions};
use crate::life::pattern::ReadOptions;
use crate::life::store::{self, Opened, ReadProgress};
use crate::life::world::{RuleText, Soup, Xy};
use crate::shared::text::{Language, Message, msg};

/// Collects the options for a new [`Simulation`]. Each stands for a world option of `lifefield run`, and takes
/// precedence over what a file says.
///
/// ```
/// use lifefield::{BackendChoice, Simulation};
///
/// let mut life = Simulation::builder().backend(BackendChoice::Cpu).open("r-pentomino")?;
/// let settled = life.settle(None)?.expect("the R-pentomino settles");
/// assert_eq!((settled.generation.to_u64(), life.population()), (Some(1103), 116));
/// # Ok::<(), lifefield::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulationBuilder {
    start: StartOptions,
    /// The density and the seed of the soup. The density is checked when the world is made.
    soup: Option<(f64, u64)>,
    rules_dirs: Vec<PathBuf>,
    backend: BackendChoice,
    algorithm: Algorithm,
    threads: Option<NonZeroUsize>,
    memory_limit: Option<u64>,
}

impl SimulationBuilder {
    /// Sets the size of the world, which is a torus unless [`Self::edges`] says otherwise. On the plane it is the size
    /// of the soup.
    pub fn size(mut self, size: Size) -> Self {
        self.start.overrides.size = Some(size.inner());
        self
    }

    /// Sets what lies beyond the edges.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.start.overrides.edges = Some(edges.inner());
        self
    }

    /// Sets the rule. A file's states are converted if they mean something else under it, so that `B3/S23` keeps only the
    /// live cells of a LifeHistory pattern.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.start.overrides.rule = Some(RuleText { rule: rule.inner(), topology: None });
        self
    }

    /// Sets the rule from text that may end in Golly's suffix for a world, such as `B3/S23:K40*,30`. The text may be the
    /// path of a rule file, or a name, which is also looked for in the folders that [`Self::rules_dir`] has added so far.
    pub fn rule_text(mut self, text: &str) -> Result<Self, Error> {
        self.start.overrides.rule =
            Some(users_finder(self.rules_dirs.clone()).find_typed(text).map_err(Error)?);
        Ok(self)
    }

    /// Adds a folder in which rule files are looked for. The folders are searched in the order in which they were added,
    /// after the pattern's own and before the user's data folder.
    pub fn rules_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rules_dirs.push(folder.into());
        self
    }

    /// Fills the world at random first. `density` runs from 0 to 1, and a seed always gives the same cells.
    pub fn soup(mut self, density: f64, seed: u64) -> Self {
        self.soup = Some((density, seed));
        self
    }

    /// Puts the bottom left corner of the pattern at `x` and `y`, as [`Simulation::state_at`] counts them.
    pub fn at(mut self, x: i64, y: i64) -> Self {
        self.start.overrides.at = Some(Xy { x, y });
        self
    }

    /// Chooses the GPU or the CPU.
    pub fn backend(mut self, backend: BackendChoice) -> Self {
        self.backend = backend;
        self
    }

    /// Chooses the algorithm. With [`Algorithm::HashLife`], a world that it cannot run is refused, and a world with no
    /// file and no size is the plane.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self.start.needs_hashlife = algorithm == Algorithm::HashLife;
        self
    }

    /// Sets the number of CPU threads. The default is all cores.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Limits the bytes that the cells and HashLife's results may take. Unlike `--memory`, it does not limit the rest
    /// of the process.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Makes a world with no pattern in it. Without further options, that is an empty torus of 1024x1024 cells.
    pub fn build(self) -> Result<Simulation, Error> {
        if self.start.overrides.at.is_some() {
            return Err(Error(msg!("position-needs-pattern")));
        }
        let start = self.start_options()?;
        let backends = self.backends()?;
        let opened = start.new_without_pattern(&backends, &mut |_| Ok(())).map_err(Error)?;
        Ok(Simulation::of(opened, &backends, self.start.soup_size()))
    }

    /// Opens a pattern file or a snapshot. If there is no such file, `path` may be an apgcode or the name of a pattern
    /// in the built-in library, such as `acorn`.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Simulation, Error> {
        let opened =
            store::open(path.as_ref(), self.read_options(), Language::English, &ReadProgress::default());
        self.place(opened)
    }

    /// Reads a pattern file or a snapshot from `file`. Its format is recognised by its content.
    pub fn read(self, file: impl Read + Send + 'static) -> Result<Simulation, Error> {
        let opened = store::read(CallersReader(file), "pattern", self.read_options());
        self.place(opened)
    }

    /// Opens the save of this name.
    pub fn load(self, saves: &Saves, name: &str) -> Result<Simulation, Error> {
        self.place(saves.0.load(name).map(Opened::Snapshot))
    }

    fn place(self, file: Result<Opened, Message>) -> Result<Simulation, Error> {
        let file = file.map_err(Error)?;
        let start = self.start_options()?;
        let backends = self.backends()?;
        let opened = start.place(file, &backends, &mut |_| Ok(())).map_err(Error)?;
        Ok(Simulation::of(opened, &backends, self.start.soup_size()))
    }

    fn read_options(&self) -> ReadOptions {
        ReadOptions {
            rule: self.start.overriding_rule(),
            finder: users_finder(self.rules_dirs.clone()),
            entry: None,
        }
    }

    fn start_options(&self) -> Result<StartOptions, Error> {
        let mut start = self.start.clone();
        if let Some((density, seed)) = self.soup {
            start.soup = Some(Soup { density: checked_density(density)?, seed });
        }
        Ok(start)
    }

    fn backends(&self) -> Result<Backends, Error> {
        let threads = self.threads.map(NonZeroUsize::get);
        // A library caller has neither a window's GPU to share nor a data folder.
        let backends = Backends::new(self.backend.inner(), threads, None, None).map_err(Error)?;
        Ok(backends.with_memory_limit(self.memory_limit).with_algorithm(self.algorithm.inner()))
    }
}

/// These are the short forms of the builder.
impl Simulation {
    /// Returns a builder, which takes the world options of `lifefield run`.
    pub fn builder() -> SimulationBuilder {
        SimulationBuilder::default()
    }

    /// Makes an empty world, which takes memory only as cells come alive. Fails if the chosen back end is missing.
    /// With [`Edges::Plane`], `size` is only the size of a [soup](Self::fill_with_soup).
    pub fn new(size: Size, edges: Edges, rule: Rule, backend: BackendChoice) -> Result<Self, Error> {
        Self::builder().size(size).edges(edges).rule(rule).backend(backend).build()
    }

    /// Reads the world of a pattern file or a snapshot, as `lifefield run` would open it.
    pub fn read(file: impl Read + Send + 'static, backend: BackendChoice) -> Result<Self, Error> {
        Self::builder().backend(backend).read(file)
    }
}
