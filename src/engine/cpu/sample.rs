//! Pictures of the CPU's tiles: from the cells when near, and from the patch counts when far.

use std::ops::Range;

use rayon::prelude::*;

use super::grid::{Grid, LINES, TILE, Tile, WORDS};
use crate::engine::sample::{Sample, Texels, View};
use crate::engine::tiles::PATCH_LEVEL;

pub fn sample(grid: &Grid, view: View) -> Sample {
    let world = grid.tiling.world;
    let mut texels = vec![0; view.width as usize * view.height as usize];
    texels.par_chunks_mut(view.width as usize).enumerate().for_each(|(line, mut rest)| {
        for cols in view.col_ranges(world).into_iter().filter(|cols| !cols.is_empty()) {
            let shades = rest.split_off_mut(..cols.len()).unwrap_or_default();
            let shade = match view.level {
                0 => shade_cells::<0>,
                1 => shade_cells::<1>,
                2 => shade_cells::<2>,
                3 => shade_cells::<3>,
                4 => shade_cells::<4>,
                _ => shade_patches,
            };
            shade(grid, view, view.row_at(line, world), cols, shades);
        }
    });
    Sample { view, texels: Texels::InMemory(texels) }
}

/// The tiles with live cells under some texels of a row of tiles, each with its first cell's column.
fn tiles_under<'a>(
    grid: &'a Grid,
    tile_row: u32,
    cols: &Range<u32>,
    level: u32,
) -> impl Iterator<Item = (u32, &'a Tile)> {
    let end = (cols.end << level).div_ceil(TILE.width);
    ((cols.start << level) / TILE.width..end)
        .filter_map(move |col| Some((col * TILE.width, grid.occupied(tile_row, col)?)))
}

fn shade_cells<const LEVEL: u32>(grid: &Grid, view: View, row: u32, cols: Range<u32>, shades: &mut [u8]) {
    let (side, view) = (1usize << LEVEL, View { level: LEVEL, ..view });
    // The low `bits` of every `2 * bits`.
    let low_halves = |bits: usize| u64::MAX / ((1 << bits) + 1);
    let top = row << LEVEL;
    for (left, tile) in tiles_under(grid, top / TILE.height, &cols, LEVEL) {
        // Counts side by side within a word, the even texels apart from the odd to leave room.
        let mut sums = [[0; WORDS]; 2];
        for line in &tile.lines[top as usize % LINES..][..side] {
            for (index, mut word) in line.iter().copied().enumerate() {
                for bits in (0..LEVEL).map(|level| 1 << level) {
                    word = (word & low_halves(bits)) + (word >> bits & low_halves(bits));
                }
                sums[0][index] += word & low_halves(side);
                sums[1][index] += word >> side & low_halves(side);
            }
        }
        let mut all = [0; TILE.width as usize];
        for (index, texels) in all.chunks_exact_mut(64 / side).take(WORDS).enumerate() {
            for (pair, texels) in texels.chunks_exact_mut(2).enumerate() {
                let count = |sum: u64| sum >> (2 * side * pair) & ((1 << (2 * side)) - 1);
                (texels[0], texels[1]) =
                    (view.shade(count(sums[0][index])), view.shade(count(sums[1][index])));
            }
        }
        let first = left >> LEVEL;
        let seen = first.max(cols.start)..(first + (TILE.width >> LEVEL)).min(cols.end);
        shades[(seen.start - cols.start) as usize..][..seen.len()]
            .copy_from_slice(&all[(seen.start - first) as usize..][..seen.len()]);
    }
}

fn shade_patches(grid: &Grid, view: View, row: u32, cols: Range<u32>, shades: &mut [u8]) {
    let (top, side) = (row << view.level, 1u32 << view.level);
    let mut counts = vec![0u64; cols.len()];
    for tile_row in top / TILE.height..(top + side).div_ceil(TILE.height) {
        for (left, tile) in tiles_under(grid, tile_row, &cols, view.level) {
            let mut columns = [0u16; WORDS * 2];
            let first = (top % TILE.height) >> PATCH_LEVEL;
            for patches in tile.patches[first as usize..].iter().take((side >> PATCH_LEVEL) as usize) {
                columns.iter_mut().zip(patches).for_each(|(column, count)| *column += count);
            }
            for (index, column) in (0..).zip(columns) {
                let texel = (left + (index << PATCH_LEVEL)) >> view.level;
                if let Some(count) = counts.get_mut(texel.wrapping_sub(cols.start) as usize) {
                    *count += u64::from(column);
                }
            }
        }
    }
    shades.iter_mut().zip(counts).for_each(|(shade, count)| *shade = view.shade(count));
}
