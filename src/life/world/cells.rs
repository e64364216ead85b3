//! A sparse rectangle of cells, which takes memory and time only where there are live cells.
//!
//! Cells are stored in *blocks* of 64 x 64: one `u64` per row from the top down, with bit 0 at the left. Blocks are
//! aligned to the cell (0, 0). Empty blocks are never stored, and bits outside the rectangle are always zero.
//!
//! With more than two states, "live" here means any state but 0. Operations on the whole rectangle keep each cell's
//! state, while operations on a block concern one *bit plane*: one bit of every cell's state (see `states.rs`).

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::{CellPos, Rect, Size};

pub const BLOCK_SIDE: i64 = 64;
pub type Block = [u64; BLOCK_SIDE as usize];
pub const EMPTY_BLOCK: Block = [0; BLOCK_SIDE as usize];

/// The position of a block, in blocks from the cell (0, 0). Positions sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockPos {
    pub row: i64,
    pub col: i64,
}

impl BlockPos {
    pub fn holding(pos: CellPos) -> Self {
        Self { row: pos.row.div_euclid(BLOCK_SIDE), col: pos.col.div_euclid(BLOCK_SIDE) }
    }

    pub fn top_left(self) -> CellPos {
        CellPos { col: self.col * BLOCK_SIDE, row: self.row * BLOCK_SIDE }
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.top_left(), Size { width: BLOCK_SIDE, height: BLOCK_SIDE })
    }

    /// Returns a mask of the cells of this block that lie in `rect`.
    pub fn mask(self, rect: Rect) -> Block {
        square_mask(self.top_left(), rect)
    }
}

/// Returns a mask of the cells that lie in `rect`, for the 64 x 64 square whose top left is `corner`.
pub fn square_mask(corner: CellPos, rect: Rect) -> Block {
    let local = rect.moved(-corner.col, -corner.row);
    let mut mask = EMPTY_BLOCK;
    mask[local.row.clamp(0, BLOCK_SIDE) as usize..local.bottom().clamp(0, BLOCK_SIDE) as usize]
        .fill(low_bits(local.right()) & !low_bits(local.col));
    mask
}

/// Returns the smallest rectangle around the live cells of a block whose top left is `corner`.
pub fn block_bounds(block: &Block, corner: CellPos) -> Option<Rect> {
    let lives = |word: &u64| *word != 0;
    let top = block.iter().position(lives)?;
    let bottom = block.iter().rposition(lives)?;
    let columns = block.iter().fold(0, |all, word| all | word);
    Some(Rect::spanning(
        corner.moved(columns.trailing_zeros().into(), top as i64),
        corner.moved(columns.ilog2().into(), bottom as i64),
    ))
}

/// Returns a word with its lowest `count` bits set. `count` is clamped to the range 0 to 64.
pub fn low_bits(count: i64) -> u64 {
    u64::MAX.unbounded_shr((BLOCK_SIDE - count.clamp(0, BLOCK_SIDE)) as u32)
}

/// Returns the 64 cells of `line` that start at `col`. Cells beyond the ends of the line are dead.
#[inline(always)]
pub fn word_from(line: &[u64], col: i64) -> u64 {
    let word = |index: i64| line.get(index as usize).copied().unwrap_or(0);
    let index = col >> 6;
    let skip = (col & 63) as u32;
    word(index) >> skip | word(index + 1).unbounded_shl(64 - skip)
}

#[derive(Clone, Debug, Eq)]
pub struct Cells {
    rect: Rect,
    blocks: BTreeMap<BlockPos, Box<Block>>,
    /// The bit planes from 1 up, which hold the states from 2 up. `blocks` is plane 0. Their own `age_planes` are
    /// empty.
    pub(super) age_planes: Vec<Self>,
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        // An empty plane equals a missing one.
        let occupied = |(_, plane): &(usize, &Self)| !plane.is_empty();
        let [ours, theirs] = [self, other].map(|cells| {
            cells.planes().enumerate().filter(occupied).map(|(index, plane)| (index, &plane.blocks))
        });
        self.rect == other.rect && ours.eq(theirs)
    }
}

impl Cells {
    /// The bytes that one plane of a block takes, including its entry in the map.
    pub const BLOCK_BYTES: u64 = size_of::<Block>() as u64 + 64;

    /// Creates an empty rectangle that starts at (0, 0), as for a pattern.
    pub fn new(size: Size) -> Self {
        Self::over(size.rect())
    }

    /// Creates an empty rectangle with the coordinates of `rect`, as for a part of a world.
    pub fn over(rect: Rect) -> Self {
        Self { rect, blocks: BTreeMap::new(), age_planes: Vec::new() }
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn size(&self) -> Size {
        self.rect.size
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.blocks().flat_map(|(_, block)| block).map(|word| u64::from(word.count_ones())).sum()
    }

    /// Returns how many blocks have a live cell.
    pub fn block_count(&self) -> u64 {
        self.blocks.len() as u64
    }

    /// Returns the approximate bytes held.
    pub fn memory(&self) -> u64 {
        self.planes().map(Self::block_count).sum::<u64>() * Self::BLOCK_BYTES
    }

    /// Iterates over the blocks that have a live cell, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockPos, &Block)> {
        self.blocks.iter().map(|(at, block)| (*at, &**block))
    }

    /// Iterates over the live cells, a block at a time.
    pub fn positions(&self) -> impl Iterator<Item = CellPos> {
        self.blocks().flat_map(|(at, block)| {
            (0..).zip(block).flat_map(move |(row, word)| {
                // Each step clears the lowest bit that is set.
                let words = std::iter::successors(Some(*word), |word| Some(word & word.wrapping_sub(1)));
                let cols = words.take_while(|word| *word != 0).map(u64::trailing_zeros);
                cols.map(move |col| at.top_left().moved(col.into(), row))
            })
        })
    }

    /// Like [`Self::blocks`], but only within the given rows of blocks.
    pub fn blocks_in_rows(&self, rows: Range<i64>) -> impl Iterator<Item = (BlockPos, &Block)> {
        let first_of = |row| BlockPos { row, col: i64::MIN };
        self.blocks.range(first_of(rows.start)..first_of(rows.end)).map(|(at, block)| (*at, &**block))
    }

    /// Like [`Self::blocks`], but only those that overlap `rect`.
    pub fn blocks_under(&self, rect: Rect) -> impl Iterator<Item = (BlockPos, &Block)> {
        let (rows, cols) = rect.block_ranges();
        self.blocks_in_rows(rows).filter(move |(at, _)| cols.contains(&at.col))
    }

    pub fn block(&self, at: BlockPos) -> &Block {
        self.blocks.get(&at).map_or(&EMPTY_BLOCK, |block| block)
    }

    /// Returns the 64 x 64 cells whose top left is `corner`, which need not be aligned to a block.
    pub fn square(&self, corner: CellPos) -> Block {
        let at = BlockPos::holding(corner);
        let right = corner.col.rem_euclid(BLOCK_SIDE);
        let down = corner.row.rem_euclid(BLOCK_SIDE) as usize;
        let mut square = EMPTY_BLOCK;
        // The square starts `right` columns and `down` rows into the block `at`. So its upper rows come from that row
        // of blocks, and its lower rows from the next.
        let (upper, lower) = square.split_at_mut(BLOCK_SIDE as usize - down);
        for (below, words, first_line) in [(0, upper, down), (1, lower, 0)] {
            // The square overlaps one column of blocks if it is aligned with them, and otherwise two.
            let block_cols = i64::from(!words.is_empty()) * (1 + i64::from(right > 0));
            for beside in 0..block_cols {
                let block = self.block(BlockPos { row: at.row + below, col: at.col + beside });
                for (target, word) in words.iter_mut().zip(&block[first_line..]) {
                    *target |= if beside == 0 { word >> right } else { word << (BLOCK_SIDE - right) };
                }
            }
        }
        square
    }

    /// Adds the live cells of `block`. Those outside the rectangle are dropped.
    pub fn add_block(&mut self, at: BlockPos, block: &Block) {
        let mut inside = at.mask(self.rect);
        inside.iter_mut().zip(block).for_each(|(inside, word)| *inside &= word);
        if inside != EMPTY_BLOCK {
            self.adopt_block(at, Box::new(inside));
        }
    }

    /// Like [`Self::add_block`], for a block that is known to have live cells, all inside the rectangle.
    pub fn adopt_block(&mut self, at: BlockPos, block: Box<Block>) {
        match self.blocks.entry(at) {
            Entry::Vacant(entry) => drop(entry.insert(block)),
            Entry::Occupied(entry) => {
                entry.into_mut().iter_mut().zip(*block).for_each(|(old, new)| *old |= new)
            }
        }
    }

    /// Whether the cell at `pos` is live.
    pub fn get(&self, pos: CellPos) -> bool {
        let word = self.block(BlockPos::holding(pos))[pos.row.rem_euclid(BLOCK_SIDE) as usize];
        word >> pos.col.rem_euclid(BLOCK_SIDE) & 1 == 1
    }

    /// Adds a run of `length` live cells from `start` to the right. Those outside the rectangle are dropped.
    pub fn add_run(&mut self, start: CellPos, length: i64) {
        let Some(run) = Rect::new(start, Size { width: length, height: 1 }).intersection(self.rect) else {
            return;
        };
        let (rows, cols) = run.block_ranges();
        for at in cols.map(|col| BlockPos { row: rows.start, col }) {
            let corner = at.top_left();
            let block = self.blocks.entry(at).or_insert_with(|| Box::new(EMPTY_BLOCK));
            block[(run.row - corner.row) as usize] |=
                low_bits(run.right() - corner.col) & !low_bits(run.col - corner.col);
        }
    }

    /// Adds the live cells of `source`, moved by `cols` and `rows`, and drops those that fall outside. No cell may
    /// land on a live cell in a different state.
    pub fn overlay(&mut self, source: &Self, cols: i64, rows: i64) {
        let Some(overlap) = self.rect.moved(-cols, -rows).intersection(source.rect) else { return };
        for (plane, source) in source.planes().enumerate() {
            for (at, block) in source.blocks_under(overlap) {
                let corner = at.top_left();
                self.plane_mut(plane).overlay_block(block, corner.col + cols, corner.row + rows);
            }
        }
    }

    /// Adds a block with its top left at (`col`, `row`), where it overlaps up to four aligned blocks.
    pub fn overlay_block(&mut self, block: &Block, col: i64, row: i64) {
        let at = BlockPos::holding(CellPos { col, row });
        let right = col.rem_euclid(BLOCK_SIDE);
        let down = row.rem_euclid(BLOCK_SIDE) as usize;
        // The block starts `right` columns and `down` rows into the aligned block `at`. So its upper rows land in that
        // row of blocks, and its lower rows in the next.
        let (upper, lower) = block.split_at(block.len() - down);
        for (below, words, first_line) in [(0, upper, down), (1, lower, 0)] {
            let block_cols = i64::from(!words.is_empty()) * (1 + i64::from(right > 0));
            for beside in 0..block_cols {
                let mut moved = EMPTY_BLOCK;
                for (target, word) in moved[first_line..].iter_mut().zip(words) {
                    *target = if beside == 0 { word << right } else { word >> (BLOCK_SIDE - right) };
                }
                self.add_block(BlockPos { row: at.row + below, col: at.col + beside }, &moved);
            }
        }
    }

    /// Returns the part within `rect`, moved so that it starts at (0, 0).
    pub fn cropped(&self, rect: Rect) -> Self {
        let mut part = Self::new(rect.size);
        part.overlay(self, -rect.col, -rect.row);
        part
    }

    /// Like [`Self::cropped`], but frees each block once it is copied. `check` is called as the result grows, and
    /// can abort the work by failing.
    pub fn into_cropped<E>(self, rect: Rect, check: impl Fn(&Self) -> Result<(), E>) -> Result<Self, E> {
        let mut part = Self::new(rect.size);
        for (plane, cells) in self.into_planes().enumerate() {
            for (at, block) in cells.into_blocks() {
                let corner = at.top_left();
                part.plane_mut(plane).overlay_block(&block, corner.col - rect.col, corner.row - rect.row);
                check(&part)?;
            }
        }
        Ok(part)
    }

    /// Like [`Self::blocks`], but hands over each block, so that it can be freed after use.
    pub fn into_blocks(self) -> impl Iterator<Item = (BlockPos, Box<Block>)> {
        self.blocks.into_iter()
    }

    /// Removes and returns every row of blocks above the lowest row that has a live cell.
    pub fn take_all_but_last_row(&mut self) -> Self {
        let row = self.blocks.last_key_value().map_or(0, |(at, _)| at.row);
        self.take_rows_above(row)
    }

    fn take_rows_above(&mut self, row: i64) -> Self {
        let rest = self.blocks.split_off(&BlockPos { row, col: i64::MIN });
        let age_planes = self.age_planes.iter_mut().map(|plane| plane.take_rows_above(row)).collect();
        Self { rect: self.rect, blocks: std::mem::replace(&mut self.blocks, rest), age_planes }
    }

    /// Returns the smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        self.blocks().filter_map(|(at, block)| block_bounds(block, at.top_left())).reduce(Rect::union)
    }
}

impl Rect {
    /// Returns the rectangle expanded to the edges of the blocks that it overlaps.
    pub fn whole_blocks(self) -> Self {
        let [first, last] = [self.top_left(), self.bottom_right()].map(|pos| BlockPos::holding(pos).rect());
        first.union(last)
    }

    /// Returns the rows and the columns of the blocks that the rectangle overlaps.
    pub fn block_ranges(self) -> (Range<i64>, Range<i64>) {
        let first = BlockPos::holding(self.top_left());
        let last = BlockPos::holding(self.bottom_right());
        (first.row..last.row + 1, first.col..last.col + 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::world::reference::{any_cells, cells_from, positions, seeded};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn cropping_moves_each_cell(cells in any_cells(150), col in -80i64..150, row in -80i64..150) {
            let size = Size { width: 100, height: 70 };
            let expected = cells_from(size, |pos| cells.get(pos.moved(col, row)));
            prop_assert_eq!(cells.cropped(Rect { col, row, size }), expected);
        }

        #[test]
        fn cells_go_far_out_and_come_back(cells in any_cells(150), col in -1i64 << 60..0, row in -99i64..99) {
            let rect = cells.rect().moved(col, row);
            let mut far = Cells::over(rect);
            far.overlay(&cells, col, row);
            prop_assert_eq!(far.bounds(), cells.bounds().map(|live| live.moved(col, row)));
            prop_assert_eq!(far.cropped(rect), cells);
        }

        #[test]
        fn bounds_touch_live_cells(cells in any_cells(150)) {
            let live: Vec<_> = positions(cells.size()).filter(|pos| cells.get(*pos)).collect();
            let left = live.iter().map(|pos| pos.col).min();
            let bottom = live.iter().map(|pos| pos.row + 1).max();
            prop_assert_eq!(cells.bounds().map(|rect| (rect.col, rect.bottom())), left.zip(bottom));
            let kept = cells.bounds().map_or(0, |rect| cells.cropped(rect).population());
            prop_assert_eq!(kept, live.len() as u64);
        }
    }
}
