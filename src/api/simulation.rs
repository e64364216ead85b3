//! The public face of the engines.

use std::io::Read;

use super::error::CallersReader;
use super::{Edges, Error, Rule, Size};
use crate::life::document::{Backends, SoupPatch, StartOptions};
use crate::life::engine::{self, Engine, Fault, Fill};
use crate::life::store;
use crate::life::world::{self, Density, MAX_SIDE, Rect, Soup, Topology, World};

/// Where generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU.
    #[default]
    Auto,
    /// Any graphics adapter, a software one too. Fails if there is none.
    Gpu,
    /// The CPU, with no graphics driver at all.
    Cpu,
}

impl BackendChoice {
    fn open(self) -> Result<Backends, Error> {
        let choice = match self {
            Self::Auto => engine::BackendChoice::Auto,
            Self::Gpu => engine::BackendChoice::Gpu,
            Self::Cpu => engine::BackendChoice::Cpu,
        };
        Backends::new(choice, None, None, None).map_err(Error)
    }
}

/// A world of Life, and the engine that advances it. Coordinates count from the bottom left.
///
/// A file may bring a world with an endless side. All of it is advanced and counted, and its size and its
/// coordinates are those of the 2^31 cells in the middle.
pub struct Simulation {
    engine: Engine,
    backends: Backends,
    notices: Vec<String>,
}

impl Simulation {
    /// An empty world, which takes memory only as cells come alive. Fails if the chosen back end is missing.
    pub fn new(size: Size, edges: Edges, rule: Rule, backend: BackendChoice) -> Result<Self, Error> {
        let topology = Topology::new(edges.inner(), size.inner()).map_err(Error)?;
        let backends = backend.open()?;
        let engine = backends.engine(&World { topology, rule: rule.0.into() }).map_err(error)?;
        Ok(Self::of(engine, &backends))
    }

    /// The world of a pattern file or snapshot, as `lifefield run` would open it.
    pub fn read(file: impl Read + Send + 'static, backend: BackendChoice) -> Result<Self, Error> {
        let opened = store::read(CallersReader(file), "pattern", None).map_err(Error)?;
        let backends = backend.open()?;
        let started = StartOptions::default().place(opened, &backends, &mut |_| Ok(())).map_err(Error)?;
        let notices = started.notices.iter().map(ToString::to_string).collect();
        Ok(Self { notices, ..Self::of(started.engine, &backends) })
    }

    /// What `lifefield run` would say, in English, about the way the file was read: that it held a second
    /// pattern, for instance.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    fn of(engine: Engine, backends: &Backends) -> Self {
        Self { backends: backends.for_opening(engine.world().topology), engine, notices: Vec::new() }
    }

    /// Replaces every cell by the soup of `--soup` and `--seed`. `density` runs from 0 to 1.
    /// Along an endless side the soup takes the 1,024 cells in the middle.
    /// Fails, and changes nothing, if it would not fit in memory.
    pub fn fill_with_soup(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        let soup = Soup { density: Density::new(density), seed };
        let patch = SoupPatch { soup, size: StartOptions::default().soup_size() };
        patch.fill(&mut self.engine, &self.backends, &mut |_| Ok(())).map_err(error)
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    /// If the cells outgrow the memory, it fails with the world whole at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        let first = self.engine.generation().clone();
        let advance = |engine: &mut Engine| engine.advance(generations - engine.generation().since(&first));
        self.backends.retry_with_fallback(&mut self.engine, advance).map_err(error)?;
        Ok(self.engine.generation().since(&first))
    }

    /// Whether a cell lives. Cells outside the world do not.
    pub fn is_alive(&mut self, x: u32, y: u32) -> Result<bool, Error> {
        self.cell(x, y).map_or(Ok(false), |cell| Ok(!self.engine.read(cell).map_err(error)?.is_empty()))
    }

    /// Brings a cell to life or kills it. Cells outside the world are left alone.
    pub fn set(&mut self, x: u32, y: u32, alive: bool) -> Result<(), Error> {
        let density = Density::new(alive.into());
        self.cell(x, y).map_or(Ok(()), |cell| self.fill(cell, Soup { density, seed: 0 }))
    }

    /// The world's width and height.
    pub fn size(&self) -> Size {
        Size::of(self.reach().size)
    }

    /// Generations since the start, or since that of the file. Past `u64::MAX` it stays there.
    pub fn generation(&self) -> u64 {
        self.engine.generation().saturating_u64()
    }

    /// The number of live cells, or `u64::MAX` if they are more.
    pub fn population(&self) -> u64 {
        self.engine.population().saturating_u64()
    }

    fn fill(&mut self, rect: Rect, soup: Soup) -> Result<(), Error> {
        self.backends
            .retry_with_fallback(&mut self.engine, |engine| engine.fill(rect, Fill::Soup(soup)))
            .map_err(error)
    }

    /// The cells that have coordinates here.
    fn reach(&self) -> Rect {
        let extent = self.engine.world().topology.extent();
        extent.centred(extent.size.min(world::Size { width: MAX_SIDE, height: MAX_SIDE }))
    }

    fn cell(&self, x: u32, y: u32) -> Option<Rect> {
        let reach = self.reach();
        let spot = reach.top_left().moved(x.into(), reach.size.height - 1 - i64::from(y));
        reach.contains(spot).then(|| spot.rect())
    }
}

fn error(fault: Fault) -> Error {
    Error(fault.into())
}
