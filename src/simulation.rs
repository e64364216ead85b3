//! The public face of the engines.

use std::io::Read;

use crate::engine::{Backend, BackendChoice, Engine, Fill};
use crate::life::{Density, Edges, Rect, Rule, Size, Soup, World, Xy};
use crate::start::Start;
use crate::store;
use crate::text::Message;

const ONE_CELL: Size = Size { width: 1, height: 1 };

/// A world of Life, and the engine that advances it. Coordinates count from the bottom left.
pub struct Simulation(Engine);

impl Simulation {
    /// An empty world. Fails if it would not fit in memory, or if the chosen back end is missing.
    pub fn new(size: Size, edges: Edges, rule: Rule, backend: BackendChoice) -> Result<Self, Message> {
        Engine::new(World { size, edges, rule }, &Backend::choose(backend, None, None, None)?).map(Self)
    }

    /// The world of a pattern file or snapshot, as `lifefield run` would open it.
    pub fn read(file: impl Read + Send + 'static, backend: BackendChoice) -> Result<Self, Message> {
        let (opened, backend) =
            (store::read(file, "pattern", None)?, Backend::choose(backend, None, None, None)?);
        Ok(Self(Start::default().place(opened, &backend, &mut |_| Ok(()))?.engine))
    }

    /// Replaces every cell by the soup of `--soup` and `--seed`. `density` runs from 0 to 1.
    pub fn fill_with_soup(&mut self, density: f64, seed: u64) -> Result<(), Message> {
        self.0.fill(self.size().rect(), Fill::Soup(Soup { density: Density::new(density), seed }))
    }

    /// Returns the generations that passed, which are fewer only if the last cell died.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Message> {
        self.0.advance(generations)
    }

    /// Whether a cell lives. Cells outside the world do not.
    pub fn is_alive(&mut self, x: u32, y: u32) -> Result<bool, Message> {
        self.cell(x, y).map_or(Ok(false), |cell| Ok(!self.0.read(cell)?.is_empty()))
    }

    /// Brings a cell to life or kills it. Cells outside the world are left alone.
    pub fn set(&mut self, x: u32, y: u32, alive: bool) -> Result<(), Message> {
        let density = Density::new(alive.into());
        self.cell(x, y).map_or(Ok(()), |cell| self.0.fill(cell, Fill::Soup(Soup { density, seed: 0 })))
    }

    /// The world's width and height.
    pub fn size(&self) -> Size {
        self.0.world().size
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
        Xy { x, y }.to_spot(self.size()).map(|spot| Rect::new(spot, ONE_CELL))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_and_a_soup_make_worlds() {
        let mut diehard = Simulation::read(&b"6bo$2o$bo3b3o!"[..], BackendChoice::Cpu).unwrap();
        assert_eq!((diehard.advance(500), diehard.generation()), (Ok(130), 130));
        diehard.fill_with_soup(1.0, 0).unwrap();
        diehard.set(3, 3, false).unwrap();
        assert_eq!(diehard.population(), diehard.size().area() - 1);
        assert_eq!(diehard.is_alive(u32::MAX, 0), Ok(false));
    }
}
