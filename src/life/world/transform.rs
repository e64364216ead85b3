//! Moving, rotating and mirroring, both of coordinates and of cells, which are transformed a block at a time.

use super::{BLOCK_SIDE, Block, CellPos, Cells, Rect, Size};

/// One of the eight ways to rotate and mirror a square. Columns and rows are exchanged first, and then flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub transposed: bool,
    pub flips_cols: bool,
    pub flips_rows: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { transposed: false, flips_cols: false, flips_rows: false };

    /// Returns the size that a rectangle has after the orientation is applied.
    pub fn size(self, size: Size) -> Size {
        if self.transposed { Size { width: size.height, height: size.width } } else { size }
    }

    /// Applies the orientation to an offset of `cols` and `rows`.
    pub fn step(self, cols: i64, rows: i64) -> [i64; 2] {
        let (cols, rows) = if self.transposed { (rows, cols) } else { (cols, rows) };
        [if self.flips_cols { -cols } else { cols }, if self.flips_rows { -rows } else { rows }]
    }

    pub fn inverse(self) -> Self {
        if self.transposed {
            Self { flips_cols: self.flips_rows, flips_rows: self.flips_cols, ..self }
        } else {
            self
        }
    }

    /// Rotates or mirrors the cells of a block within their 64 x 64 square.
    pub fn block(self, mut block: Block) -> Block {
        if self.transposed {
            block = transpose(block);
        }
        if self.flips_cols {
            block = block.map(u64::reverse_bits);
        }
        if self.flips_rows {
            block.reverse();
        }
        block
    }
}

/// An orientation about the cell (0, 0), followed by a move that takes that cell to `origin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub orientation: Orientation,
    pub origin: CellPos,
}

impl Transform {
    pub const IDENTITY: Self = Self::moving(0, 0);

    pub const fn moving(cols: i64, rows: i64) -> Self {
        Self { orientation: Orientation::UPRIGHT, origin: CellPos { col: cols, row: rows } }
    }

    /// Returns the transform that orients `rect` and puts the top left of the result at `corner`.
    pub fn placing(rect: Rect, orientation: Orientation, corner: CellPos) -> Self {
        let turned = Self { orientation, origin: CellPos::ORIGIN }.rect(rect);
        Self { orientation, origin: corner.moved(-turned.col, -turned.row) }
    }

    /// Returns the position to which the transform takes a cell.
    pub fn position(self, pos: CellPos) -> CellPos {
        let [cols, rows] = self.orientation.step(pos.col, pos.row);
        self.origin.moved(cols, rows)
    }

    /// Returns the rectangle to which the transform takes `rect`.
    pub fn rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.position(rect.top_left()), self.position(rect.bottom_right()))
    }

    pub fn inverse(self) -> Self {
        let orientation = self.orientation.inverse();
        let [col, row] = orientation.step(-self.origin.col, -self.origin.row);
        Self { orientation, origin: CellPos { col, row } }
    }

    /// Returns this transform followed by a move.
    pub fn moved(self, cols: i64, rows: i64) -> Self {
        Self { origin: self.origin.moved(cols, rows), ..self }
    }

    /// Returns this transform followed by `next`.
    pub fn then(self, next: Self) -> Self {
        // The signs of a diagonal step after both orientations tell which axes end up flipped.
        let [cols, rows] = self.orientation.step(1, 1);
        let [cols, rows] = next.orientation.step(cols, rows);
        let transposed = self.orientation.transposed != next.orientation.transposed;
        let orientation = Orientation { transposed, flips_cols: cols < 0, flips_rows: rows < 0 };
        Self { orientation, origin: next.position(self.origin) }
    }

    /// Returns the same transform for input coordinates that are counted from `corner`.
    pub fn counted_from(self, corner: CellPos) -> Self {
        Self { origin: self.position(corner), ..self }
    }
}

impl Cells {
    pub fn flipped_left_right(&self) -> Self {
        self.oriented(Orientation { flips_cols: true, ..Orientation::UPRIGHT })
    }

    pub fn flipped_top_bottom(&self) -> Self {
        self.oriented(Orientation { flips_rows: true, ..Orientation::UPRIGHT })
    }

    pub fn rotated_clockwise(&self) -> Self {
        self.oriented(Orientation { transposed: true, flips_cols: true, flips_rows: false })
    }

    #[cfg(test)]
    pub fn rotated_anticlockwise(&self) -> Self {
        self.oriented(Orientation { transposed: true, flips_cols: false, flips_rows: true })
    }

    /// Returns a rotated or mirrored copy, which starts at (0, 0).
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let mut turned = Self::new(orientation.size(self.size()));
        let transform = Transform::placing(self.rect(), orientation, CellPos::ORIGIN);
        // Each `plane` holds one bit of every cell's state.
        for (plane, cells) in self.planes().enumerate() {
            let turned = turned.plane_mut(plane);
            cells
                .blocks()
                .for_each(|(at, block)| turned.overlay_transformed(block, at.top_left(), transform));
        }
        turned
    }

    /// Applies `transform` to a block whose top left is `corner`, and adds the result.
    pub fn overlay_transformed(&mut self, block: &Block, corner: CellPos, transform: Transform) {
        let destination = transform.rect(Rect::new(corner, BLOCK_SIZE));
        self.overlay_block(&transform.orientation.block(*block), destination.col, destination.row);
    }

    /// Returns the 64 x 64 cells at `corner` of a transformed view. `to_self` maps the view's coordinates to these
    /// cells'.
    pub fn square_through(&self, corner: CellPos, to_self: Transform) -> Block {
        let source = to_self.rect(Rect::new(corner, BLOCK_SIZE));
        to_self.orientation.inverse().block(self.square(source.top_left()))
    }
}

const BLOCK_SIZE: Size = Size { width: BLOCK_SIDE, height: BLOCK_SIDE };

/// Transposes a block by swapping the off-diagonal quarters of ever smaller squares.
fn transpose(mut block: Block) -> Block {
    for half in [32, 16, 8, 4, 2, 1] {
        // This mask has the low `half` bits of every group of 2 * `half` bits.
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

    use super::*;
    use crate::life::world::reference::{any_cells, cells_from, positions, seeded};

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn turns_move_each_cell(cells in any_cells(150)) {
            let Size { width, height } = cells.size();
            let turned = cells_from(Size { width: height, height: width }, |pos| {
                cells.get(CellPos { col: pos.row, row: height - 1 - pos.col })
            });
            prop_assert_eq!(&cells.rotated_clockwise(), &turned);
            prop_assert_eq!(turned.rotated_anticlockwise(), cells);
        }

        #[test]
        fn a_square_is_seen_through_any_transform(
            cells in any_cells(150), transposed: bool, flips_cols: bool, flips_rows: bool,
            col in -90i64..90, row in -90i64..90,
        ) {
            let orientation = Orientation { transposed, flips_cols, flips_rows };
            let transform = Transform { orientation, origin: CellPos { col, row } };
            let square = cells.square_through(CellPos { col: -20, row: -9 }, transform);
            for pos in positions(BLOCK_SIZE) {
                let source = transform.position(pos.moved(-20, -9));
                prop_assert_eq!(square[pos.row as usize] >> pos.col & 1 == 1, cells.get(source));
                prop_assert_eq!(transform.inverse().position(source), pos.moved(-20, -9));
            }
        }
    }
}
