//! Copying a tile and its margin into the scratch buffer, including the cells beyond the world's seams.
//!
//! Line i of the buffer gets the tile's row `i - depth`, starting `64 - depth` cells to the left of the tile. After
//! `depth` generations of drift (see `plane`), line i holds row i, starting at word 1.

use std::ops::Range;

use super::lanes::{BLANK, LINE_WORDS, Lanes, ScratchLine};
use super::rows::{LINES, TileRows, WORDS};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::map::{SeamImport, Slot, TileMap};
use crate::life::world::word_from;
use crate::life::world::{CellPos, Orientation, low_bits};

/// Fills the `wanted` lines, and returns a range that contains all of them that are not empty.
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
    let mut first = wanted.end;
    let mut end = wanted.start;
    let mut done = wanted.start;
    while done < wanted.end {
        // This row is counted from the top of the three tiles above.
        let row = LINES + done - depth;
        let near = tile.near[row / LINES];
        let run_of = |side: usize| front[near[side] as usize].plane(plane).run_from(row % LINES);
        let (left, has_left) = run_of(0);
        let (own, has_own) = run_of(1);
        let (right, has_right) = run_of(2);
        let count = (wanted.end - done).min(left.len()).min(own.len()).min(right.len());
        let run = &mut lines[done..done + count];
        if has_left || has_own || has_right {
            for (line, ((left, own), right)) in run.iter_mut().zip(left.iter().zip(own).zip(right)) {
                V::splice(line, left[WORDS - 1], own, right[0], depth as u32);
            }
            first = first.min(done);
            end = done + count;
        } else {
            run.fill(BLANK);
        }
        done += count;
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
            first = first.min(landing.rows().start);
            end = end.max(landing.rows().end);
        }
    }
    first.min(end)..end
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
        let start = to_source.spot(CellPos { col: left, row: landing.top.into() });
        for (down, line) in (0..).zip(&mut lines[landing.rows()]) {
            let words = source.line(if flips_rows { start.row - down } else { start.row + down } as usize);
            line.0[word] |= mask
                & match (transposed, flips_cols) {
                    (false, false) => word_from(words, start.col),
                    (false, true) => word_from(words, start.col - 63).reverse_bits(),
                    (true, _) => (mask.trailing_zeros()..=mask.ilog2()).fold(0, |cells, bit| {
                        let from = to_source
                            .spot(CellPos { col: left + i64::from(bit), row: i64::from(landing.top) + down });
                        cells | (word_from(source.line(from.row as usize), from.col) & 1) << bit
                    }),
                };
        }
    }
}
