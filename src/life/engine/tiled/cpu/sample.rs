//! Pictures of the CPU's tiles. A *texel* is a pixel of the picture, 2^level cells wide. A close view counts cells,
//! and a distant one adds up the stored populations of *patches*, which are squares of 32 x 32 cells.

use rayon::prelude::*;

use super::rows::{TileRows, WORDS, Words};
use crate::life::engine::sample::SampleArea;
use crate::life::engine::tiled::store::{
    Counted, PATCH_LEVEL, PATCH_SIDE, VisibleTile, VisibleTiles, count_patches,
};
use crate::life::world::{CellPos, RuleTable};

/// A thread works on this many lines of the picture at a time, so that they stay in its cache.
const BAND_LINES: usize = 32;

/// Returns a byte for each texel with the fraction of its cells that are counted, from 0 to 255. Under a Generations
/// rule a second picture follows, with the mean age of each texel's cells.
pub fn sample(
    [front, results]: [&[TileRows]; 2],
    rule: &RuleTable,
    area: SampleArea,
    tiles: &VisibleTiles<'_>,
) -> Vec<u8> {
    let planes = tiles.counted.planes(rule);
    let mut texels = vec![0; area.texel_count() * planes.min(2)];
    let (shades, ages) = texels.split_at_mut(area.texel_count());
    let mut ages = ages.chunks_mut(area.width as usize * BAND_LINES);
    let bands: Vec<_> =
        shades.chunks_mut(area.width as usize * BAND_LINES).map(|shades| (shades, ages.next())).collect();
    bands.into_par_iter().enumerate().for_each(|(index, (shades, ages))| {
        let height = (shades.len() / area.width as usize) as u32;
        let area = SampleArea { row: area.row + (index * BAND_LINES) as i64, height, ..area };
        let counted = tiles.counted;
        let tiles = (tiles.list)(area);
        if tiles.is_empty() {
            return;
        }
        let mut band = TexelCounts { area, counts: vec![0; shades.len()], weight: 1 };
        let add = match area.level {
            0 => TexelCounts::add_tile::<0>,
            1 => TexelCounts::add_tile::<1>,
            2 => TexelCounts::add_tile::<2>,
            3 => TexelCounts::add_tile::<3>,
            4 => TexelCounts::add_tile::<4>,
            _ => TexelCounts::add_tile::<PATCH_LEVEL>,
        };
        for tile in &tiles {
            let rows = &front[tile.slot as usize];
            let result = &results[tile.slot as usize];
            add(&mut band, rows, (counted == Counted::Changes).then_some(result), tile);
        }
        let area_bits = 2 * area.level;
        for (shade, count) in shades.iter_mut().zip(&band.counts) {
            // This divides by the texel's area and rounds up, so that a single cell is visible.
            *shade = ((count * 255 + (1 << area_bits) - 1) >> area_bits).min(255) as u8;
        }
        let Some(ages) = ages else { return };
        let mut sums = TexelCounts { area, counts: vec![0; ages.len()], weight: 1 };
        for plane in 1..planes {
            tiles.iter().for_each(|tile| add(&mut sums, front[tile.slot as usize].plane(plane), None, tile));
            sums.weight *= 2;
        }
        for ((age, sum), count) in ages.iter_mut().zip(sums.counts).zip(band.counts) {
            *age = (sum as f32 * 255.0 / (count.max(1) * rule.last_age()) as f32 + 0.5) as u8;
        }
    });
    texels
}

/// The number of counted cells under each texel.
struct TexelCounts {
    area: SampleArea,
    counts: Vec<u32>,
    /// What each cell adds to its count. For a plane of ages this is the value of the plane's digit.
    weight: u32,
}

impl TexelCounts {
    /// Adds a tile's cells, in squares of 2^`LEVEL` cells across. With a `result`, the cells that differ from it
    /// are counted instead of the live ones.
    fn add_tile<const LEVEL: u32>(&mut self, rows: &TileRows, result: Option<&TileRows>, tile: &VisibleTile) {
        let side = 1i64 << LEVEL;
        let area = self.area;
        let squares = |start: i32, end: i32| (start >> LEVEL) as usize..((end - 1) >> LEVEL) as usize + 1;
        let cols = squares(tile.area.left, tile.area.right);
        let across = tile.to_view.orientation.step(side, 0);
        let mut line = [0; WORDS * 64];
        for row in squares(tile.area.top, tile.area.bottom) {
            let has_cells = match result {
                Some(result) => count_changes::<LEVEL>(rows, result, row, &mut line),
                None => count_squares::<LEVEL>(rows, row, &mut line),
            };
            if !has_cells {
                continue;
            }
            let first =
                CellPos { col: cols.start as i64 * side + side / 2, row: row as i64 * side + side / 2 };
            let mut middle = tile.to_view.position(first);
            for count in &line[cols.clone()] {
                let (x, y) = ((middle.col >> area.level) as u64, (middle.row >> area.level) as u64);
                if x < area.width.into() && y < area.height.into() {
                    self.counts[y as usize * area.width as usize + x as usize] +=
                        u32::from(*count) * self.weight;
                }
                middle = middle.moved(across[0], across[1]);
            }
        }
    }
}

/// Fills `counts` with the populations of one row of squares. Returns false instead if the row is known to be
/// empty.
fn count_squares<const LEVEL: u32>(rows: &TileRows, row: usize, counts: &mut [u16; WORDS * 64]) -> bool {
    if LEVEL == PATCH_LEVEL {
        return rows.patch_row(row).map(|patches| counts[..patches.len()].copy_from_slice(patches)).is_some();
    }
    count_lines::<LEVEL>((row << LEVEL..(row + 1) << LEVEL).map(|row| *rows.line(row)), counts)
}

/// Like [`count_squares`], but counts the cells in which two copies of a tile differ.
fn count_changes<const LEVEL: u32>(
    one: &TileRows,
    other: &TileRows,
    row: usize,
    counts: &mut [u16; WORDS * 64],
) -> bool {
    let lines = (row << LEVEL..(row + 1) << LEVEL).map(|row| {
        let one = one.line(row);
        let other = other.line(row);
        std::array::from_fn(|word| one[word] ^ other[word])
    });
    let lines = lines.filter(|line: &Words| line.iter().fold(0, |any, word| any | word) != 0);
    if LEVEL < PATCH_LEVEL {
        return count_lines::<LEVEL>(lines, counts);
    }
    let mut changed = [[0; WORDS]; PATCH_SIDE];
    let mut length = 0;
    for line in lines {
        changed[length] = line;
        length += 1;
    }
    let patches = count_patches(&changed[..length]);
    counts.iter_mut().zip(patches.as_flattened()).for_each(|(count, patch)| *count = *patch as u16);
    length > 0
}

/// Counts the cells of `lines` in squares that are smaller than patches. Returns false if there are none.
fn count_lines<const LEVEL: u32>(lines: impl Iterator<Item = Words>, counts: &mut [u16; WORDS * 64]) -> bool {
    let side = 1usize << LEVEL;
    // A mask with the lower half of each group of `2 * bits` bits.
    let low_halves = |bits: usize| u64::MAX / ((1 << bits) + 1);
    // Each word holds several counts side by side. The even and the odd squares are in separate words, so that a
    // count has room to grow.
    let mut sums = [[0; WORDS]; 2];
    for line in lines {
        for (index, mut word) in line.into_iter().enumerate() {
            // These are the first steps of a parallel bit count. They leave a count in each `side` bits.
            for bits in (0..LEVEL).map(|level| 1 << level) {
                word = (word & low_halves(bits)) + (word >> bits & low_halves(bits));
            }
            sums[0][index] += word & low_halves(side);
            sums[1][index] += word >> side & low_halves(side);
        }
    }
    if sums == [[0; WORDS]; 2] {
        return false;
    }
    for (index, counts) in counts.chunks_exact_mut(64 / side).take(WORDS).enumerate() {
        for (pair, counts) in counts.chunks_exact_mut(2).enumerate() {
            let count = |sum: u64| (sum >> (2 * side * pair) & u64::MAX >> (64 - 2 * side)) as u16;
            counts[0] = count(sums[0][index]);
            counts[1] = count(sums[1][index]);
        }
    }
    true
}
