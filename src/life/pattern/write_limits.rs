//! Checks that refuse to write a pattern file which the readers would reject or misread.
//!
//! A *block* is 64 x 64 cells, and each of its rows is a 64-bit word with bit 0 at the left.

use std::io::{self, Write};

use super::grid::SWING_GRID_SIDE;
use super::limits::{MAX_BLOCKS, MAX_BYTES, MAX_DENSE_SIDE, MAX_MEMORY, fits_dense_side};
use crate::life::world::tree::Tree;
use crate::life::world::{Block, BlockPos, Cells, EMPTY_BLOCK, Rule, Size, StripProducer, StripVisitor};
use crate::shared::text::{Message, bytes, msg};

/// Checks the unpacked length in bytes of a file, or of the pixels of an image.
pub fn check_length(length: u64) -> Result<(), Message> {
    if length > MAX_BYTES { Err(msg!("export-too-long", limit = bytes(MAX_BYTES))) } else { Ok(()) }
}

fn check_sides(size: Size) -> Result<(), Message> {
    if fits_dense_side(size) { Ok(()) } else { Err(msg!("export-too-wide", limit = MAX_DENSE_SIDE)) }
}

/// Checks the size of a file that has a character for each cell.
pub fn check_rows(size: Size) -> Result<(), Message> {
    check_sides(size)?;
    check_length(((size.width + 1) * size.height) as u64)
}

/// Like [`check_rows`], but also refuses a single row of 10,000 cells, which would be read as the
/// 100 x 100 save of the original Swing program.
pub fn check_grid(size: Size) -> Result<(), Message> {
    if (size.width as usize, size.height) == (SWING_GRID_SIDE * SWING_GRID_SIDE, 1) {
        return Err(msg!("export-swing-row"));
    }
    check_rows(size)
}

/// Checks the size of a PNG that has a bit for each cell. Each of its rows starts with one extra byte.
pub fn check_image(size: Size) -> Result<(), Message> {
    check_sides(size)?;
    check_length(((size.width as u64).div_ceil(8) + 1) * size.height as u64)
}

/// Checks that `tree` is small enough to expand into blocks, and that its bounding box passes `check_size`.
pub fn check_tree(tree: &Tree, check_size: impl Fn(Size) -> Result<(), Message>) -> Result<(), Message> {
    if tree.block_count() > MAX_BLOCKS {
        return Err(msg!("export-tree-too-large", limit = bytes(MAX_MEMORY)));
    }
    tree.bounds().map_or(Ok(()), |live| check_size(live.size))
}

/// Returns a lower bound on the bytes that the body of `cells` takes in RLE. For a soup it is nearly exact.
pub fn min_rle_length(cells: &Cells) -> u64 {
    let mut length = 0;
    let mut rows = 0;
    let mut previous = None::<(BlockPos, &Block)>;
    for (at, block) in cells.blocks() {
        if previous.is_none_or(|(before, _)| before.row != at.row) {
            rows += block.len() as u64;
        }
        let left_block =
            previous.replace((at, block)).filter(|(left, _)| (left.row, left.col + 1) == (at.row, at.col));
        for (word, left) in block.iter().zip(left_block.map_or(&EMPTY_BLOCK, |(_, left)| left)) {
            // Each run that ends has a letter, and a digit unless it is one cell long. `ends` marks the cells that
            // differ from their left neighbour, and `after_ends` the cells just right of those.
            let ends = word ^ (word << 1 | left >> 63);
            let after_ends = ends << 1 | (left ^ left << 1) >> 63;
            length += u64::from(ends.count_ones() + (ends & !after_ends).count_ones());
        }
    }
    // The dead run that starts a row may be cropped away.
    length.saturating_sub(2 * rows)
}

/// Wraps `source` so that a pass over it fails once it has given more blocks than the readers accept.
pub fn with_block_limit(
    rule: &Rule,
    source: &mut StripProducer,
) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
    move |visit| {
        let mut blocks = 0;
        source(&mut |strip| {
            blocks += strip.block_count() * rule.plane_count() as u64;
            if blocks > MAX_BLOCKS {
                return Err(msg!("export-too-many-cells", limit = bytes(MAX_MEMORY)));
            }
            visit(strip)
        })
    }
}

/// Fails at the first write past the limit on length. It covers the formats whose length is not known in
/// advance.
pub struct LengthLimitedWriter<W> {
    out: W,
    written: u64,
}

impl<W> LengthLimitedWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, written: 0 }
    }
}

impl<W: Write> Write for LengthLimitedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_length(self.written + bytes.len() as u64)?;
        self.out.write(bytes).inspect(|count| self.written += *count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::pattern::rle_text;
    use crate::life::world::reference::soup_cells;

    #[test]
    fn a_file_may_reach_the_limit_but_not_pass_it() {
        let mut out = LengthLimitedWriter { out: io::sink(), written: MAX_BYTES - 2 };
        out.write_all(b"ab").unwrap();
        assert!(Message::from(out.write_all(b"c").unwrap_err()).to_string().contains(".lifefield"));
    }

    #[test]
    fn the_estimate_of_rle_is_close_and_never_too_high() {
        for density in [0.05, 0.35, 0.5, 0.95] {
            let cells = soup_cells(Size::new(1000, 200).unwrap(), density, 1);
            let least = min_rle_length(&cells);
            let length = rle_text(&cells, &Rule::CONWAY).replace('\n', "").len() as u64;
            assert!(least <= length && (density != 0.35 || least > length * 98 / 100), "{least} of {length}");
        }
    }
}
