//! A rectangle of cells that costs memory only where something lives.
//!
//! Cells are kept in blocks of 64 x 64: a `u64` a row from the top down, with bit 0 at the left.
//! Empty blocks are never stored, and bits outside the rectangle are always zero.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::{Rect, Size, Spot};

pub const BLOCK_SIDE: u32 = 64;
pub type Block = [u64; BLOCK_SIDE as usize];
pub const EMPTY_BLOCK: Block = [0; BLOCK_SIDE as usize];
const SIDE: i64 = BLOCK_SIDE as i64;

/// The place of a block, in blocks from the top left. Ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockAt {
    pub row: u32,
    pub col: u32,
}

impl BlockAt {
    fn holding(spot: Spot) -> Self {
        Self { row: spot.row / BLOCK_SIDE, col: spot.col / BLOCK_SIDE }
    }

    pub fn top_left(self) -> Spot {
        Spot { col: self.col * BLOCK_SIDE, row: self.row * BLOCK_SIDE }
    }

    /// The cells of this block that lie in `rect`.
    pub fn mask(self, rect: Rect) -> Block {
        let local = rect.moved(-i64::from(self.col) * SIDE, -i64::from(self.row) * SIDE);
        let mut mask = EMPTY_BLOCK;
        mask[local.row.clamp(0, SIDE) as usize..local.bottom().clamp(0, SIDE) as usize]
            .fill(low_bits(local.right()) & !low_bits(local.col));
        mask
    }
}

/// A word with its lowest `count` bits set, for any count.
pub fn low_bits(count: i64) -> u64 {
    u64::MAX.unbounded_shr((SIDE - count.clamp(0, SIDE)) as u32)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    size: Size,
    blocks: BTreeMap<BlockAt, Box<Block>>,
}

impl Cells {
    pub fn new(size: Size) -> Self {
        Self { size, blocks: BTreeMap::new() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.blocks().flat_map(|(_, block)| block).map(|word| u64::from(word.count_ones())).sum()
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        self.blocks.len() as u64 * (size_of::<Block>() as u64 + 40)
    }

    /// The blocks with a live cell, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockAt, &Block)> {
        self.blocks.iter().map(|(at, block)| (*at, &**block))
    }

    /// Those of [`Self::blocks`] in the given rows of blocks.
    pub fn blocks_in_rows(&self, rows: Range<u32>) -> impl Iterator<Item = (BlockAt, &Block)> {
        let first_of = |row| BlockAt { row, col: 0 };
        self.blocks.range(first_of(rows.start)..first_of(rows.end)).map(|(at, block)| (*at, &**block))
    }

    pub fn block(&self, at: BlockAt) -> &Block {
        self.blocks.get(&at).map_or(&EMPTY_BLOCK, |block| block)
    }

    /// Brings the cells of `block` to life. Those outside the rectangle are dropped.
    pub fn add_block(&mut self, at: BlockAt, block: &Block) {
        let mut inside = at.mask(self.size.rect());
        inside.iter_mut().zip(block).for_each(|(inside, word)| *inside &= word);
        if inside == EMPTY_BLOCK {
            return;
        }
        match self.blocks.entry(at) {
            Entry::Vacant(entry) => drop(entry.insert(Box::new(inside))),
            Entry::Occupied(entry) => {
                entry.into_mut().iter_mut().zip(inside).for_each(|(old, new)| *old |= new)
            }
        }
    }

    pub fn get(&self, spot: Spot) -> bool {
        self.block(BlockAt::holding(spot))[(spot.row % BLOCK_SIDE) as usize] >> (spot.col % BLOCK_SIDE) & 1
            == 1
    }

    /// Brings `length` cells to life from `start` rightwards. Those outside the rectangle are dropped.
    pub fn add_run(&mut self, start: Spot, length: u32) {
        let end = start.col.saturating_add(length).min(self.size.width);
        if start.row >= self.size.height || start.col >= end {
            return;
        }
        for col in start.col / BLOCK_SIDE..end.div_ceil(BLOCK_SIDE) {
            let left = i64::from(col) * SIDE;
            let at = BlockAt { row: start.row / BLOCK_SIDE, col };
            self.blocks.entry(at).or_insert_with(|| Box::new(EMPTY_BLOCK))
                [(start.row % BLOCK_SIDE) as usize] |=
                low_bits(i64::from(end) - left) & !low_bits(i64::from(start.col) - left);
        }
    }

    /// Adds the live cells of `source` with its top left at (`col`, `row`), dropping what falls outside.
    pub fn overlay(&mut self, source: &Self, col: i64, row: i64) {
        self.overlay_part(source, source.size.rect(), col, row);
    }

    /// [`Self::overlay`] for the `part` of `source`.
    pub fn overlay_part(&mut self, source: &Self, part: Rect, col: i64, row: i64) {
        let (right, down) = (col - part.col, row - part.row);
        let landing = self.size.rect().moved(-right, -down).intersection(part);
        let Some(seen) = landing.and_then(|part| part.intersection(source.size.rect())) else { return };
        let (rows, cols) = seen.block_ranges();
        for (at, block) in source.blocks_in_rows(rows).filter(|(at, _)| cols.contains(&at.col)) {
            let mut kept = at.mask(seen);
            kept.iter_mut().zip(block).for_each(|(kept, word)| *kept &= word);
            self.overlay_block(&kept, i64::from(at.col) * SIDE + right, i64::from(at.row) * SIDE + down);
        }
    }

    /// [`Self::overlay`] for a single block, which lands on up to four of ours.
    pub fn overlay_block(&mut self, block: &Block, col: i64, row: i64) {
        let (right, down) = (col.rem_euclid(SIDE) as u32, row.rem_euclid(SIDE) as usize);
        let (upper, lower) = block.split_at(block.len() - down);
        for (below, words, first_line) in [(0, upper, down), (1, lower, 0)] {
            for beside in 0..=i64::from(right > 0) {
                let place = (
                    u32::try_from(row.div_euclid(SIDE) + below),
                    u32::try_from(col.div_euclid(SIDE) + beside),
                );
                let ((Ok(row), Ok(col)), false) = (place, words.is_empty()) else { continue };
                let mut moved = EMPTY_BLOCK;
                for (target, word) in moved[first_line..].iter_mut().zip(words) {
                    *target = if beside == 0 { word << right } else { word >> (BLOCK_SIDE - right) };
                }
                self.add_block(BlockAt { row, col }, &moved);
            }
        }
    }

    /// The part within `rect`, as cells of that size.
    pub fn cropped(&self, rect: Rect) -> Self {
        let mut part = Self::new(rect.size);
        part.overlay(self, -rect.col, -rect.row);
        part
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
        for (at, block) in self.blocks() {
            let corner = at.top_left();
            let columns = block.iter().fold(0, |all, word| all | word);
            left = left.min(corner.col + columns.trailing_zeros());
            right = right.max(corner.col + columns.ilog2() + 1);
            top = top.min(corner.row + block.iter().position(|word| *word != 0)? as u32);
            bottom = bottom.max(corner.row + block.iter().rposition(|word| *word != 0)? as u32 + 1);
        }
        (left < right).then(|| {
            Rect::new(Spot { col: left, row: top }, Size { width: right - left, height: bottom - top })
        })
    }
}

impl Rect {
    /// The rows and the columns of blocks under a rectangle that starts inside a world.
    pub fn block_ranges(self) -> (Range<u32>, Range<u32>) {
        let range = |start: i64, end: i64| start as u32 / BLOCK_SIDE..(end as u32).div_ceil(BLOCK_SIDE);
        (range(self.row, self.bottom()), range(self.col, self.right()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::reference::{any_cells, cells_from, seeded, spots};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn cropping_moves_each_cell(cells in any_cells(150), col in -80i64..150, row in -80i64..150) {
            let size = Size { width: 100, height: 70 };
            let expected = cells_from(size, |spot| {
                let (col, row) = (i64::from(spot.col) + col, i64::from(spot.row) + row);
                col >= 0 && row >= 0 && cells.get(Spot { col: col as u32, row: row as u32 })
            });
            prop_assert_eq!(cells.cropped(Rect { col, row, size }), expected);
        }

        #[test]
        fn bounds_touch_live_cells(cells in any_cells(150)) {
            let live: Vec<_> = spots(cells.size()).filter(|spot| cells.get(*spot)).collect();
            let left = live.iter().map(|spot| i64::from(spot.col)).min();
            let bottom = live.iter().map(|spot| i64::from(spot.row) + 1).max();
            prop_assert_eq!(cells.bounds().map(|rect| (rect.col, rect.bottom())), left.zip(bottom));
            let kept = cells.bounds().map_or(0, |rect| cells.cropped(rect).population());
            prop_assert_eq!(kept, live.len() as u64);
        }
    }
}
