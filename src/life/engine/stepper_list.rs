//! The two algorithms side by side, of which one holds the world, and handing it from one to the other.

use super::algorithm::Algorithm;
use super::backend::Backend;
use super::edit::PasteMode;
use super::fault::Fault;
use super::hashlife::HashLife;
use super::stepper::Stepper;
use super::tiled::Tiled;
use crate::life::world::World;

pub struct Algorithms {
    pub tiles: Tiled,
    pub hashlife: HashLife,
    /// The other is empty, or has a copy for a race.
    pub holder: Algorithm,
}

impl Algorithms {
    pub fn new(world: World, backend: &Backend, holder: Algorithm) -> Result<Self, Fault> {
        let for_tiles = backend.while_compiling();
        let tiles = Tiled::new(world, &for_tiles.processor, for_tiles.memory_limit)?;
        Ok(Self {
            tiles,
            hashlife: HashLife::new(backend.processor.simd(), world.rule, backend.memory_limit),
            holder,
        })
    }

    pub fn holding(&self) -> &dyn Stepper {
        if self.holder == Algorithm::Tiles { &self.tiles } else { &self.hashlife }
    }

    /// The one that holds the world, and the other.
    pub fn both(&mut self) -> [&mut dyn Stepper; 2] {
        match self.holder {
            Algorithm::Tiles => [&mut self.tiles, &mut self.hashlife],
            Algorithm::HashLife => [&mut self.hashlife, &mut self.tiles],
        }
    }

    pub fn holding_mut(&mut self) -> &mut dyn Stepper {
        let [holding, _] = self.both();
        holding
    }

    /// Gives the other algorithm the strip from `row`, and returns where the next one starts.
    pub fn copy_strip(&mut self, row: i64) -> Result<Option<i64>, Fault> {
        let [holding, other] = self.both();
        other.set_parity(holding.is_odd());
        let Some((strip, next)) = holding.strip_from(row)? else { return Ok(None) };
        other.paste(&strip, 0, 0, PasteMode::Or)?;
        Ok(Some(next))
    }

    /// The other algorithm has a whole copy, and holds the world from now on.
    pub fn swap(&mut self) {
        self.holder = if self.holder == Algorithm::Tiles { Algorithm::HashLife } else { Algorithm::Tiles };
        self.drop_copy();
    }

    pub fn drop_copy(&mut self) {
        self.both()[1].clear();
        if self.holder == Algorithm::Tiles {
            self.hashlife.rest();
        }
    }

    /// All at once, or not at all. There is no copy yet.
    pub fn hand_over(&mut self) -> Result<(), Fault> {
        let mut row = i64::MIN;
        while let Some(next) = self.copy_strip(row).inspect_err(|_| self.drop_copy())? {
            row = next;
        }
        self.swap();
        Ok(())
    }
}
