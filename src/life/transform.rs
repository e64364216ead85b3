//! Turning and mirroring cells, a block at a time.

use super::{BLOCK_SIDE, Block, BlockAt, Cells, Size};

impl Cells {
    pub fn flipped_left_right(&self) -> Self {
        let mut flipped = Self::new(self.size());
        for (at, block) in self.blocks() {
            let corner = at.top_left();
            let col = i64::from(self.size().width) - i64::from(corner.col + BLOCK_SIDE);
            flipped.overlay_block(&block.map(u64::reverse_bits), col, corner.row.into());
        }
        flipped
    }

    pub fn flipped_top_bottom(&self) -> Self {
        let mut flipped = Self::new(self.size());
        for (at, block) in self.blocks() {
            let (corner, mut block) = (at.top_left(), *block);
            block.reverse();
            let row = i64::from(self.size().height) - i64::from(corner.row + BLOCK_SIDE);
            flipped.overlay_block(&block, corner.col.into(), row);
        }
        flipped
    }

    pub fn rotated_clockwise(&self) -> Self {
        self.transposed().flipped_left_right()
    }

    pub fn rotated_anticlockwise(&self) -> Self {
        self.transposed().flipped_top_bottom()
    }

    fn transposed(&self) -> Self {
        let mut transposed = Self::new(Size { width: self.size().height, height: self.size().width });
        for (at, block) in self.blocks() {
            transposed.add_block(BlockAt { row: at.col, col: at.row }, &transpose(*block));
        }
        transposed
    }
}

/// Swaps the off-diagonal quarters of ever smaller squares.
fn transpose(mut block: Block) -> Block {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for row in (0..block.len()).filter(|row| row & half == 0) {
            let difference = (block[row] >> half ^ block[row + half]) & left_halves;
            block[row] ^= difference << half;
            block[row + half] ^= difference;
        }
    }
    block
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::life::reference::{any_cells, cells_from, seeded};
    use crate::life::{Size, Spot};

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn turns_move_each_cell(cells in any_cells(150)) {
            let Size { width, height } = cells.size();
            let turned = cells_from(Size { width: height, height: width }, |spot| {
                cells.get(Spot { col: spot.row, row: height - 1 - spot.col })
            });
            prop_assert_eq!(&cells.rotated_clockwise(), &turned);
            prop_assert_eq!(turned.rotated_anticlockwise(), cells);
        }
    }
}
