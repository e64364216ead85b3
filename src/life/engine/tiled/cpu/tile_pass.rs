//! What a thread needs for one pass over one tile, and what it returns.

use super::compiled::CompiledCircuit;
use super::rows::TileRows;
use crate::life::engine::tiled::logic::Logic;
use crate::life::engine::tiled::map::TileMap;
use crate::life::engine::tiled::store::{AwakeTile, TileReport};

pub struct TilePass<'a> {
    pub map: &'a TileMap,
    /// The front copies of all tiles, indexed by slot.
    pub front: &'a [TileRows],
    pub tile: AwakeTile,
    /// The tile that this thread will probably step next.
    pub next: Option<AwakeTile>,
    pub logic: &'a Logic,
    pub compiled: Option<&'a CompiledCircuit>,
    /// The generations in the pass, from 1 to the width of the margin.
    pub depth: usize,
    /// Whether the pass starts from an odd generation.
    pub is_odd: bool,
}

/// The tile's report, and the number of cell updates that were really computed.
pub type Stepped = (TileReport, u64);
