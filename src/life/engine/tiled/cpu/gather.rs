//! Copying a tile and its margin into the scratch buffer, including the *imports*: cells from beyond the world's
//! joined edges. A *line* is a row of the buffer, and `depth` is the number of generations in the pass.
//!
//! Line i gets the tile's row `i - depth`, starting `64 - depth` cells to the left of the tile. Each generation
//! moves the buffer's contents one line up and one cell to the right (see `plane`), so after the pass line i holds
//! row i, starting at word 1.
//!
//! The [glossary](crate::life::engine::tiled) defines margin, pass, plane and slot.

use std::ops::Range;

use super::lanes::{BLANK, LINE_WORDS, Lanes, ScratchLine};
use super::rows::{LINES, TileRows, WORDS};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::map::{SeamImport, Slot, TileMap};
use crate::life::world::word_from;
use crate::life::world::{CellPos, Orientation, low_bits};

/// Fills the `wanted` lines from one plane of the tile in `slot` and of its neighbours. `front` has the current
/// cells of all tiles. Returns a range that contains all filled lines that are not empty.
#[inline(always)]
pub fn gather<V: Lanes>(
    map: &TileMap,
    front: &[TileRows],
    slot: Slot,
    plane: usize,
    depth: usize,
    wanted: Range<usize>,
    lines: &mut [ScratchLine],
) -> Range<usize> {
    let tile = map.tile(slot);
    let mut first_live = wanted.end;
    let mut end = wanted.start;
    let mut next_line = wanted.start;
    // Each turn copies a run of lines in which each of the three tiles side by side is all stored or all empty.
    while next_line < wanted.end {
        // This row is counted from the top of the three tiles above.
        let row = LINES + next_line - depth;
        let near = tile.near[row / LINES];
        let run_of = |side: usize| front[near[side] as usize].plane(plane).run_from(row % LINES);
        let (left, has_left) = run_of(0);
        let (own, has_own) = run_of(1);
        let (right, has_right) = run_of(2);
        let count = (wanted.end - next_line).min(left.len()).min(own.len()).min(right.len());
        let run = &mut lines[next_line..next_line + count];
        if has_left || has_own || has_right {
            for (line, ((left, own), right)) in run.iter_mut().zip(left.iter().zip(own).zip(right)) {
                V::splice(line, left[WORDS - 1], own, right[0], depth as u32);
            }
            first_live = first_live.min(next_line);
            end = next_line + count;
        } else {
            run.fill(BLANK);
        }
        next_line += count;
    }
    let depth = depth as i32;
    let buffer =
        Area { left: 0, top: wanted.start as i32, right: LINE_WORDS as i32 * 64, bottom: wanted.end as i32 };
    for import in &tile.imports {
        let source = front[map.find(import.from) as usize].plane(plane);
        if let Some(landing) =
            live_part(import, source).map(|part| part.moved(64 - depth, depth).intersection(buffer))
            && !landing.is_empty()
        {
            add_import(
                import,
                source,
                landing,
                CellPos { col: (depth - 64).into(), row: (-depth).into() },
                lines,
            );
            first_live = first_live.min(landing.rows().start);
            end = end.max(landing.rows().end);
        }
    }
    first_live.min(end)..end
}

/// Returns the part of an import's area that may receive live cells, or `None` if the source is empty.
fn live_part(import: &SeamImport, source: &TileRows) -> Option<Area> {
    let live = Some(source.report.live).filter(|live| !live.is_empty())?;
    let landing = Area::of(import.to_source.inverse().rect(live.rect(CellPos::ORIGIN)), CellPos::ORIGIN);
    Some(landing.intersection(import.area))
}

/// Adds imported cells to the area `landing` of the scratch buffer. `corner` is the buffer's top left, relative to
/// the tile.
#[inline(always)]
fn add_import(
    import: &SeamImport,
    source: &TileRows,
    landing: Area,
    corner: CellPos,
    lines: &mut [ScratchLine],
) {
    let to_source = import.to_source.counted_from(corner);
    let Orientation { transposed, flips_cols, flips_rows } = to_source.orientation;
    for word in landing.left as usize / 64..(landing.right as usize).div_ceil(64) {
        let left = 64 * word as i64;
        let mask = low_bits(i64::from(landing.right) - left) & !low_bits(i64::from(landing.left) - left);
        let start = to_source.position(CellPos { col: left, row: landing.top.into() });
        for (down, line) in (0..).zip(&mut lines[landing.rows()]) {
            let source_row = if flips_rows { start.row - down } else { start.row + down };
            let words = source.line(source_row as usize);
            line.0[word] |= mask
                & match (transposed, flips_cols) {
                    (false, false) => word_from(words, start.col),
                    (false, true) => word_from(words, start.col - 63).reverse_bits(),
                    // A row of the buffer is a column of the source, so it is fetched a cell at a time.
                    (true, _) => (mask.trailing_zeros()..=mask.ilog2()).fold(0, |cells, bit| {
                        let from = to_source.position(CellPos {
                            col: left + i64::from(bit),
                            row: i64::from(landing.top) + down,
                        });
                        cells | (word_from(source.line(from.row as usize), from.col) & 1) << bit
                    }),
                };
        }
    }
}
