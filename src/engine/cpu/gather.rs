//! Copying a tile and its margin onto the workbench, with whatever lies beyond the world's edges.

use super::grid::{Grid, LINES, TILE, WORDS};
use super::lanes::{LINE_WORDS, Lanes, Line};
use crate::life::{Edges, Rect};

/// Fills `lines` with the rows from `depth` above `tile`, and the cells from `64 - depth` left of it:
/// after `depth` generations of drift the tile is at line 0, word 1.
#[inline(always)]
pub fn gather<V: Lanes>(grid: &Grid, tile: Rect, depth: u32, lines: &mut [Line]) {
    let (world, torus) = (grid.tiling.world, grid.tiling.edges == Edges::Torus);
    let col = tile.col as u32 / TILE.width;
    let first_cell = tile.col - 64 + i64::from(depth);
    let mut done = 0;
    while done < lines.len() {
        let row = tile.row - i64::from(depth) + done as i64;
        if !torus && !(0..world.height.into()).contains(&row) {
            lines[done] = Line([0; LINE_WORDS]);
            done += 1;
            continue;
        }
        // As many rows as come from one row of tiles.
        let row = row.rem_euclid(world.height.into()) as u32;
        let (tile_row, first) = (row / TILE.height, row as usize % LINES);
        let count = (lines.len() - done).min(LINES - first).min((world.height - row) as usize);
        let run = &mut lines[done..done + count];
        let source = |col: u32| &grid.at(tile_row, col).lines[first..first + count];
        let sources = source(col.wrapping_sub(1)).iter().zip(source(col)).zip(source(col + 1));
        for (line, ((left, own), right)) in run.iter_mut().zip(sources) {
            V::splice(line, left[WORDS - 1], own, right[0], depth);
        }
        if torus && col == 0 {
            let word = |index: u32| (source(index / WORDS as u32), index as usize % WORDS);
            let ends = [word(world.width.saturating_sub(64) / 64), word((world.width - 1) / 64)];
            for (index, line) in run.iter_mut().enumerate() {
                let [before, last] = [ends[0].0[index][ends[0].1], ends[1].0[index][ends[1].1]];
                line.0[0] |= last_cells(before, last, world.width) >> depth;
            }
        }
        let seam = (i64::from(world.width) - first_cell) as usize;
        if torus && seam < LINE_WORDS * 64 {
            for (line, start) in run.iter_mut().zip(source(0)) {
                let cells = u128::from(first_cells(start[0], world.width)) << (seam % 64);
                line.0[seam / 64] |= cells as u64;
                if let Some(next) = line.0.get_mut(seam / 64 + 1) {
                    *next |= (cells >> 64) as u64;
                }
            }
        }
        done += count;
    }
}

/// The 64 cells after the seam, from a row's first word. A narrower world repeats.
#[inline(always)]
fn first_cells(mut word: u64, mut width: u32) -> u64 {
    while width < 64 {
        word |= word << width;
        width *= 2;
    }
    word
}

/// The 64 cells before the seam, from the last two words of a row.
#[inline(always)]
fn last_cells(before: u64, last: u64, mut width: u32) -> u64 {
    let spare = width.wrapping_neg() % 64;
    let mut cells = last << spare;
    if width > 64 {
        cells |= before.unbounded_shr(64 - spare);
    }
    while width < 64 {
        cells |= cells >> width;
        width *= 2;
    }
    cells
}
