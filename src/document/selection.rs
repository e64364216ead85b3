//! Reading a rectangle of any size, in time and memory that follow the live cells.

use super::frozen::{self, NotFrozen};
use super::progress::{Cancelled, OnProgress};
use crate::engine::{Engine, Fault};
use crate::life::{Block, Cells, Rect};

/// The cells that show in `rect`, moved to start at (0, 0). Gives up once they take more than `limit` bytes.
pub fn read(
    engine: &mut Engine,
    rect: Rect,
    limit: u64,
    progress: &mut OnProgress,
) -> Result<Cells, NotFrozen> {
    let (rows, cols) = rect.block_ranges();
    let blocks = rows.end.abs_diff(rows.start).saturating_mul(cols.end.abs_diff(cols.start));
    if blocks.saturating_mul(size_of::<Block>() as u64) <= limit {
        return Ok(engine.read(rect)?);
    }
    let mut cells = Cells::new(rect.size);
    for_each_part(engine, rect, progress, |part| {
        cells.overlay(&part, 0, 0);
        if cells.memory() > limit { Err(NotFrozen::TooLarge(cells.memory())) } else { Ok(()) }
    })?;
    Ok(cells)
}

/// Visits what [`read`] gives, a part at a time. Each part has the whole rectangle's size.
pub fn for_each_part<E>(
    engine: &mut Engine,
    rect: Rect,
    progress: &mut OnProgress,
    mut visit: impl FnMut(Cells) -> Result<(), E>,
) -> Result<(), E>
where
    E: From<Fault> + From<Cancelled>,
{
    let pieces: Vec<_> = engine.world().topology.pieces_once(rect).collect();
    frozen::strips(engine, progress, |strip| {
        let mut part = Cells::new(rect.size);
        for piece in &pieces {
            let to_part = piece.to_copy.moved(-rect.col, -rect.row);
            for (at, block) in strip.blocks_under(piece.rect) {
                let mask = at.mask(piece.rect);
                let inside = std::array::from_fn(|line| block[line] & mask[line]);
                part.overlay_transformed(&inside, at.top_left(), to_part);
            }
        }
        if part.is_empty() { Ok(()) } else { visit(part) }
    })
}
