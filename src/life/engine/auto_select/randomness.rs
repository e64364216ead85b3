//! Telling a soup from a pattern that HashLife could gain on, by a small sample of its cells.

use rustc_hash::FxHashSet;

use crate::life::engine::fault::Fault;
use crate::life::engine::stepper::Stepper;
use crate::life::world::{BLOCK_SIDE, Cells, Size};

const SAMPLE_SIZE: Size = Size { width: 16 * BLOCK_SIDE, height: 8 * BLOCK_SIDE };
/// A pattern of fewer 64x64 blocks is so quick to try that it needs no judging.
const LEAST_BLOCKS: u64 = 64;

/// Whether the middle of the pattern has live cells everywhere, and nothing that repeats. `blocks` is the number of its
/// occupied blocks.
pub fn looks_random(stepper: &mut dyn Stepper, blocks: u64) -> Result<bool, Fault> {
    if blocks < LEAST_BLOCKS {
        return Ok(false);
    }
    let Some(live) = stepper.bounds()? else { return Ok(false) };
    match stepper.read(live.centred(SAMPLE_SIZE.min(live.size))) {
        Err(Fault::MemoryFull(_)) => Ok(false),
        sample => Ok(has_distinct_blocks_all_over(&sample?)),
    }
}

fn has_distinct_blocks_all_over(sample: &Cells) -> bool {
    // Plane 1 is compared too, because under History a soup soon fills plane 0.
    let marks = sample.planes().nth(1).unwrap_or(sample);
    let distinct: FxHashSet<_> = sample.blocks().map(|(at, block)| (block, marks.block(at))).collect();
    let (rows, cols) = sample.rect().block_ranges();
    10 * distinct.len() as i64 >= 9 * (rows.end - rows.start) * (cols.end - cols.start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::reference::soup_cells;

    #[test]
    fn a_soup_looks_random_unless_it_is_repeated_or_has_wide_gaps() {
        let tiled = |side: i64, stride: usize| {
            let mut sample = Cells::new(SAMPLE_SIZE);
            for row in (0..SAMPLE_SIZE.height).step_by(stride) {
                for col in (0..SAMPLE_SIZE.width).step_by(stride) {
                    sample.overlay(&soup_cells(Size { width: side, height: side }, 0.05, 1), col, row);
                }
            }
            has_distinct_blocks_all_over(&sample)
        };
        assert_eq!([tiled(1024, 1024), tiled(96, 96), tiled(100, 301)], [true, false, false]);
    }
}
