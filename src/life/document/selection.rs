//! Reading a rectangle of any size. The time and memory depend on the live cells, or on the nodes of a
//! HashLife tree, and not on the area.
//!
//! A *block* is an aligned square of 64 x 64 cells. A *strip* is a horizontal band of the world, the unit in
//! which an engine hands out its cells.

use super::progress::{Cancelled, OnProgress};
use super::stored_cells::CopyError;
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{Block, CellPos, Cells, Content, Rect, Rule};
use crate::shared::memory;
use crate::shared::text::Message;

/// A rectangle of up to this many blocks is read from a tree as plain cells, because cropping a tree takes
/// time proportional to all its nodes.
const MAX_FLAT_BLOCKS_OF_TREE: u64 = 4096;

/// Returns the cells in `rect`, moved to start at (0, 0). Fails once they take more than `limit` bytes.
pub fn read(
    engine: &mut Engine,
    rect: Rect,
    limit: u64,
    progress: &mut OnProgress,
) -> Result<Content, CopyError> {
    let (rows, cols) = rect.block_ranges();
    let blocks = rows.end.abs_diff(rows.start).saturating_mul(cols.end.abs_diff(cols.start));
    let is_small = blocks.saturating_mul(size_of::<Block>() as u64) <= limit;
    if let Some(tree) = engine.tree().filter(|_| !is_small || blocks > MAX_FLAT_BLOCKS_OF_TREE) {
        let part = Content::of_tree(tree, engine.world().topology, rect).map_err(Fault::from)?;
        return if part.memory() > limit { Err(CopyError::TooLarge(part.memory())) } else { Ok(part) };
    }
    if is_small {
        return Ok(engine.read(rect)?.into());
    }
    let mut cells = Cells::new(rect.size);
    for_each_part(engine, rect, progress, |part| {
        memory::check(cells.memory(), part.memory()).map_err(Fault::from)?;
        cells.overlay(&part, 0, 0);
        if cells.memory() > limit { Err(CopyError::TooLarge(cells.memory())) } else { Ok(()) }
    })?;
    Ok(cells.into())
}

/// Does the same as [`read`] without showing progress.
pub fn read_cells(engine: &mut Engine, rect: Rect, limit: u64) -> Result<Content, Message> {
    Ok(read(engine, rect, limit.min(memory::room()), &mut |_| Ok(()))?)
}

/// Advances `content` by one generation in isolation, as if its corner were at `corner`. Returns the result, and the
/// rectangle of `content` grown to contain it.
pub fn advanced(content: &Content, corner: CellPos, rule: &Rule) -> Result<(Content, Rect), Message> {
    let cols = i64::from(!rule.is_unchanged_by_move(corner.col, corner.row));
    let mut rect = content.rect().moved(cols, 0);
    let mut engine = Engine::scratch_for_pattern(rule, rect.union(content.rect()).size)?;
    engine.paste_content(content, cols, 0, PasteMode::Or)?;
    engine.advance(1)?;
    if let Some(live) = engine.bounds()?.filter(|_| !rule.fills_empty_space()) {
        rect = rect.union(live);
    }
    // `u64::MAX` puts no limit on the bytes that the result may take.
    Ok((read(&mut engine, rect, u64::MAX, &mut |_| Ok(()))?, rect.moved(-cols, 0)))
}

/// Visits the cells in `rect` one part at a time. Each part has the size and the coordinates of the entire
/// rectangle, but holds only some of its live cells.
pub fn for_each_part<E>(
    engine: &mut Engine,
    rect: Rect,
    progress: &mut OnProgress,
    mut visit: impl FnMut(Cells) -> Result<(), E>,
) -> Result<(), E>
where
    E: From<Fault> + From<Cancelled>,
{
    // The rectangle may reach over joined edges. Each piece is its overlap with one copy of the world.
    let pieces: Vec<_> = engine.world().topology.pieces_once(rect).collect();
    let population = engine.occupied().to_f64();
    let mut cells_done = 0;
    engine.strips(|strip| {
        progress((cells_done as f64 / population) as f32)?;
        cells_done += strip.population();
        // A part that is not aligned to blocks may take more memory than its strip.
        memory::check_with_reserve(0, 2 * strip.memory()).map_err(Fault::from)?;
        let mut part = Cells::new(rect.size);
        for piece in &pieces {
            let to_part = piece.to_copy.moved(-rect.col, -rect.row);
            for (plane, cells) in strip.planes().enumerate() {
                for (at, block) in cells.blocks_under(piece.rect) {
                    let mask = at.mask(piece.rect);
                    let inside = std::array::from_fn(|row| block[row] & mask[row]);
                    part.plane_mut(plane).overlay_transformed(&inside, at.top_left(), to_part);
                }
            }
        }
        if part.is_empty() { Ok(()) } else { visit(part) }
    })
}
