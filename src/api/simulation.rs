//! The public face of the engines.

use std::io::Read;

use super::error::CallersReader;
use super::{Edges, Error, Rule, Size};
use crate::document::{Backends, Start};
use crate::engine::{self, Engine, Fill};
use crate::life::{self, Density, Rect, Soup, World, Xy};
use crate::store;

const ONE_CELL: life::Size = life::Size { width: 1, height: 1 };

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
pub struct Simulation(Engine);

impl Simulation {
    /// An empty world. Fails if it would not fit in memory, or if the chosen back end is missing.
    pub fn new(size: Size, edges: Edges, rule: Rule, backend: BackendChoice) -> Result<Self, Error> {
        let world = World { size: size.inner(), edges: edges.inner(), rule: rule.0 };
        backend.open()?.engine(world).map(Self).map_err(Error)
    }

    /// The world of a pattern file or snapshot, as `lifefield run` would open it.
    pub fn read(file: impl Read + Send + 'static, backend: BackendChoice) -> Result<Self, Error> {
        let opened = store::read(CallersReader(file), "pattern", None).map_err(Error)?;
        let started = Start::default().place(opened, &backend.open()?, &mut |_| Ok(())).map_err(Error)?;
        Ok(Self(started.engine))
    }

    /// Replaces every cell by the soup of `--soup` and `--seed`. `density` runs from 0 to 1.
    pub fn fill_with_soup(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        let soup = Soup { density: Density::new(density), seed };
        self.0.fill(self.0.world().size.rect(), Fill::Soup(soup)).map_err(Error)
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        self.0.advance(generations).map_err(Error)
    }

    /// Whether a cell lives. Cells outside the world do not.
    pub fn is_alive(&mut self, x: u32, y: u32) -> Result<bool, Error> {
        self.cell(x, y).map_or(Ok(false), |cell| Ok(!self.0.read(cell).map_err(Error)?.is_empty()))
    }

    /// Brings a cell to life or kills it. Cells outside the world are left alone.
    pub fn set(&mut self, x: u32, y: u32, alive: bool) -> Result<(), Error> {
        let density = Density::new(alive.into());
        self.cell(x, y)
            .map_or(Ok(()), |cell| self.0.fill(cell, Fill::Soup(Soup { density, seed: 0 })))
            .map_err(Error)
    }

    /// The world's width and height.
    pub fn size(&self) -> Size {
        Size::of(self.0.world().size)
    }

    /// Generations since the start, or since that of the file.
    pub fn generation(&self) -> u64 {
        self.0.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.0.population()
    }

    fn cell(&self, x: u32, y: u32) -> Option<Rect> {
        Xy { x, y }.to_spot(self.0.world().size).map(|spot| Rect::new(spot, ONE_CELL))
    }
}
