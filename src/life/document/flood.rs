//! Finding the cells that are connected to one cell, for a flood fill and for picking up an object.
//!
//! The flood spreads a *block* of 64 x 64 cells at a time, and reads the world only where it arrives. So its cost
//! follows the region that it finds.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::progress::OnProgress;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{
    BLOCK_SIDE, Block, BlockPos, CellPos, Cells, EMPTY_BLOCK, Rect, Size, StateMap, Topology, block_bounds,
};
use crate::shared::text::Message;

/// The world is read in squares of this many blocks a side, because each reading may wait for the GPU.
const BLOCKS_READ_ACROSS: i64 = 8;
/// The longest of [`Flood::steps`], along either axis.
pub const LONGEST_STEP: i64 = 2;

pub struct Flood {
    /// The cells from which the flood spreads.
    pub starts: Vec<CellPos>,
    /// The flood stays in this rectangle, which must be no larger than the world.
    pub within: Rect,
    /// The flood crosses the seams of this topology, where edges are joined. If there are any, `within` must reach from
    /// edge to edge across them.
    pub topology: Topology,
    /// The columns and rows from a cell to each of its neighbours. They must include the four nearest.
    pub steps: Vec<[i64; 2]>,
    /// It maps the states through which the flood passes to 1, and all others to 0.
    pub passable: StateMap,
    pub most_blocks: u64,
}

impl Flood {
    /// Returns the cells that the flood reaches, in state 1, or `None` if they take more than the most blocks.
    pub fn run(&self, engine: &mut Engine, progress: &mut OnProgress) -> Result<Option<Cells>, Message> {
        let mut reached = Cells::over(self.within);
        let mut squares = FxHashMap::default();
        let mut start = Cells::over(self.within);
        self.starts.iter().for_each(|cell| start.add_run(*cell, 1));
        let mut arrivals: BTreeMap<_, _> = start.into_blocks().collect();
        while let Some((at, arrived)) = arrivals.pop_first() {
            let passable = self.passable_cells(at, engine, &mut squares)?;
            let done = reached.block(at);
            let open: Block = std::array::from_fn(|row| passable[row] & !done[row]);
            let flooded = self.spread(std::array::from_fn(|row| arrived[row] & open[row]), &open);
            let Some(bounds) = block_bounds(&flooded, at.top_left()) else { continue };
            reached.add_block(at, &flooded);
            if reached.block_count() > self.most_blocks {
                return Ok(None);
            }
            progress(reached.block_count() as f32 / self.most_blocks as f32)?;
            for (at, block) in self.neighbours(&flooded, at, bounds).into_blocks() {
                let waiting = arrivals.entry(at).or_insert_with(|| Box::new(EMPTY_BLOCK));
                waiting.iter_mut().zip(*block).for_each(|(waiting, word)| *waiting |= word);
            }
        }
        Ok(Some(reached))
    }

    /// Returns a mask of the passable cells of a block. `squares` keeps what has been read of the world.
    fn passable_cells(
        &self,
        at: BlockPos,
        engine: &mut Engine,
        squares: &mut FxHashMap<BlockPos, Cells>,
    ) -> Result<Block, Fault> {
        let round_down = |index: i64| index - index.rem_euclid(BLOCKS_READ_ACROSS);
        let first = BlockPos { row: round_down(at.row), col: round_down(at.col) };
        let square = match squares.entry(first) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let side = BLOCKS_READ_ACROSS * BLOCK_SIDE;
                let rect = Rect::new(first.top_left(), Size { width: side, height: side });
                let mut square = Cells::over(rect);
                if let Some(part) = rect.intersection(self.within) {
                    square.overlay(&engine.read(part)?, part.col, part.row);
                }
                entry.insert(square)
            }
        };
        let mut planes = square.planes_in(at);
        self.passable.apply(&mut planes);
        let inside = at.mask(self.within);
        Ok(std::array::from_fn(|row| planes[0][row] & inside[row]))
    }

    /// Returns the cells of `open` that are connected to `flooded` without leaving their block.
    fn spread(&self, mut flooded: Block, open: &Block) -> Block {
        if flooded != EMPTY_BLOCK && *open == [u64::MAX; BLOCK_SIDE as usize] {
            return *open;
        }
        let mut before = EMPTY_BLOCK;
        while flooded != before {
            before = flooded;
            for &[cols, rows] in &self.steps {
                for row in rows.max(0)..BLOCK_SIDE + rows.min(0) {
                    let from = flooded[(row - rows) as usize];
                    let moved = if cols < 0 { from >> -cols } else { from << cols };
                    flooded[row as usize] |= moved & open[row as usize];
                }
            }
        }
        flooded
    }

    /// Returns the neighbours of the `cells` of the block `at`, which lie within `bounds`.
    fn neighbours(&self, cells: &Block, at: BlockPos, bounds: Rect) -> Cells {
        let around = bounds.grown(LONGEST_STEP);
        let mut unfolded = Cells::over(around);
        let corner = at.top_left();
        for [cols, rows] in &self.steps {
            unfolded.overlay_block(cells, corner.col + cols, corner.row + rows);
        }
        // Each copy of the world under these cells is laid on the world itself. That cuts off the parts in other copies.
        let mut folded = Cells::over(self.within);
        for piece in self.topology.pieces(around) {
            for (at, block) in unfolded.blocks() {
                folded.overlay_transformed(block, at.top_left(), piece.to_copy.inverse());
            }
        }
        folded
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::engine::PasteMode;
    use crate::life::world::World;
    use crate::life::world::reference::{any_topology, neighbour, rule, seeded, state_soup};

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn a_flood_reaches_what_a_search_by_single_cells_does(
            topology in any_topology(3i64..90, 3i64..90), seed: u64,
        ) {
            let extent = topology.extent();
            let cells = state_soup(extent.size, 3, seed);
            let mut engine = Engine::scratch(&World { topology, rule: rule("/2/3") }).unwrap();
            engine.paste(&cells, 0, 0, PasteMode::Or).unwrap();
            let steps = vec![[1, 0], [-1, 0], [0, 1], [0, -1]];
            let mut expected = Cells::over(extent);
            let mut waiting = vec![extent.bottom_right()];
            while let Some(pos) = waiting.pop() {
                if cells.state(pos) != 1 && !expected.get(pos) {
                    expected.add_run(pos, 1);
                    waiting.extend(steps.iter().filter_map(|[cols, rows]| neighbour(topology, pos.moved(*cols, *rows))));
                }
            }
            let passable = StateMap::from_fn(|state| u8::from(state != 1));
            let flood = Flood { starts: vec![extent.bottom_right()], within: extent, topology, steps, passable, most_blocks: 4 };
            prop_assert_eq!(flood.run(&mut engine, &mut |_| Ok(())), Ok(Some(expected)));
        }
    }
}
