//! Pictures of the CPU's tiles. A *texel* is a pixel of the picture, 2^level cells wide. A close view counts cells,
//! and a distant one adds up the stored populations of *patches*, which are squares of 32 x 32 cells. Only
//! *marks*, which are the states from 3 up, and mean colours are read from the cells at any distance; see [`PictureKind`].

use rayon::prelude::*;

use super::rows::{TileRows, WORDS, Words};
use crate::life::engine::sample::{SampleArea, layer_count, mean_age, shade};
use crate::life::engine::tiled::store::{
    Counted, PATCH_LEVEL, PATCH_SIDE, VisibleTile, VisibleTiles, count_patches,
};
use crate::life::world::{
    CellPos, ColourSum, ColourWeights, MOST_PLANES, PictureKind, Rule, Salience, for_each_occupied_state,
    low_bits, state_with,
};

/// A thread works on this many lines of the picture at a time, so that they stay in its cache.
const BAND_LINES: usize = 32;

/// A number for each square in a row of squares across a tile.
type SquareRow = [u16; WORDS * 64];

/// Returns the [layers](crate::life::engine::sample) of the picture.
pub fn sample(
    [front, results]: [&[TileRows]; 2],
    rule: &Rule,
    area: SampleArea,
    tiles: &VisibleTiles<'_>,
) -> Vec<u8> {
    let kind = tiles.counted.picture_kind(rule, area.level);
    let weights = ColourWeights::of(rule);
    let planes = rule.plane_count();
    let mut texels = vec![0; area.texel_count() * layer_count(kind)];
    let band_size = area.width as usize * BAND_LINES;
    let mut layers: Vec<_> =
        texels.chunks_mut(area.texel_count()).map(|layer| layer.chunks_mut(band_size)).collect();
    let bands: Vec<Vec<_>> = std::iter::from_fn(|| layers.iter_mut().map(Iterator::next).collect()).collect();
    bands.into_par_iter().enumerate().for_each(|(index, mut layers)| {
        let height = (layers[0].len() / area.width as usize) as u32;
        let area = SampleArea { row: area.row + (index * BAND_LINES) as i64, height, ..area };
        let counted = tiles.counted;
        let tiles = (tiles.list)(area);
        if tiles.is_empty() {
            return;
        }
        let read = |readings: &[Reading]| {
            let mut band = TexelNumbers { area, numbers: vec![0; area.texel_count()] };
            for tile in &tiles {
                let copies = [front, results].map(|copy| &copy[tile.slot as usize]);
                readings.iter().for_each(|reading| band.add_tile(copies, tile, *reading));
            }
            band.numbers
        };
        let counts = match counted {
            Counted::Live => read(&[Reading::Plane(0)]),
            Counted::Changes => read(&[Reading::Changes { planes }]),
        };
        layers[0].iter_mut().zip(&counts).for_each(|(texel, count)| *texel = shade(*count, area.level));
        match kind {
            PictureKind::Density => {}
            PictureKind::MeanAge { last_age } => {
                let sums = read(&(1..planes).map(Reading::Plane).collect::<Vec<_>>());
                for ((age, sum), count) in layers[1].iter_mut().zip(sums).zip(counts) {
                    *age = mean_age(sum as f32, count as f32, last_age);
                }
            }
            PictureKind::SalientState { keeps_history } => {
                let evens = read(&[Reading::Plane(1)]);
                let marks = read(&[Reading::Marks { kind, planes }]);
                let numbers = || counts.iter().copied().zip(evens.iter().copied());
                for (alive, (count, even)) in layers[1].iter_mut().zip(numbers()) {
                    *alive = shade(if keeps_history { count - even } else { count }, area.level);
                }
                for ((state, (count, even)), mark) in layers[2].iter_mut().zip(numbers()).zip(marks) {
                    *state = state_with(kind.salience_of_cells(count > even, even > 0, mark as Salience));
                }
            }
            PictureKind::MeanColour => {
                let mut band = TexelNumbers { area, numbers: vec![ColourSum::default(); area.texel_count()] };
                tiles
                    .iter()
                    .for_each(|tile| band.add_colours(&front[tile.slot as usize], tile, planes, &weights));
                for (index, sum) in
                    band.numbers.into_iter().enumerate().filter(|(index, _)| counts[*index] > 0)
                {
                    layers[1..]
                        .iter_mut()
                        .zip(sum.mean())
                        .for_each(|(layer, channel)| layer[index] = channel);
                }
            }
        }
    });
    texels
}

/// What is read from each square of a tile's cells.
#[derive(Clone, Copy)]
enum Reading {
    /// The population of a plane. For a plane of ages it is multiplied by the value of the plane's digit.
    Plane(usize),
    /// The number of cells that differ from the tile's result.
    Changes { planes: usize },
    /// The salience of the marks, of which a texel takes the greatest and not the sum.
    Marks { kind: PictureKind, planes: usize },
}

/// What has been read so far for each texel.
struct TexelNumbers<T> {
    area: SampleArea,
    numbers: Vec<T>,
}

impl TexelNumbers<u32> {
    fn add_tile(&mut self, copies: [&TileRows; 2], tile: &VisibleTile, reading: Reading) {
        match self.area.level {
            0 => self.add_tile_at::<0>(copies, tile, reading),
            1 => self.add_tile_at::<1>(copies, tile, reading),
            2 => self.add_tile_at::<2>(copies, tile, reading),
            3 => self.add_tile_at::<3>(copies, tile, reading),
            4 => self.add_tile_at::<4>(copies, tile, reading),
            _ => self.add_tile_at::<PATCH_LEVEL>(copies, tile, reading),
        }
    }

    /// Reads a tile in squares of 2^`LEVEL` cells across.
    fn add_tile_at<const LEVEL: u32>(
        &mut self,
        [rows, result]: [&TileRows; 2],
        tile: &VisibleTile,
        reading: Reading,
    ) {
        match reading {
            Reading::Plane(plane) => self.add_squares(
                LEVEL,
                tile,
                |row, counts| count_squares::<LEVEL>(rows.plane(plane), row, counts),
                |sum, count| sum + (u32::from(count) << plane.saturating_sub(1)),
            ),
            Reading::Changes { planes } => self.add_squares(
                LEVEL,
                tile,
                |row, counts| count_changes::<LEVEL>([rows, result], planes, row, counts),
                |sum, count| sum + u32::from(count),
            ),
            Reading::Marks { kind, planes } => self.add_squares(
                LEVEL,
                tile,
                |row, saliences| find_marks::<LEVEL>(rows, kind, planes, row, saliences),
                |greatest, salience| greatest.max(salience.into()),
            ),
        }
    }
}

impl TexelNumbers<ColourSum> {
    fn add_colours(&mut self, rows: &TileRows, tile: &VisibleTile, planes: usize, weights: &ColourWeights) {
        let level = self.area.level.min(PATCH_LEVEL);
        let read_row = |row: usize, sums: &mut [ColourSum; WORDS * 64]| {
            sums[..(WORDS * 64) >> level].fill(ColourSum::default());
            let mut words = [[0; WORDS]; MOST_PLANES];
            for line in row << level..(row + 1) << level {
                (0..planes).for_each(|plane| words[plane] = *rows.plane(plane).line(line));
                for_each_occupied_state(&words[..planes], &mut |state, cells| {
                    let colour = weights.of_state(state);
                    for_each_square(cells, level, |square, count| sums[square] += colour.times(count as f32));
                });
            }
            true
        };
        self.add_squares(level, tile, read_row, |mut sum, more| {
            sum += more;
            sum
        });
    }
}

impl<T: Copy> TexelNumbers<T> {
    /// Reads a tile in squares of 2^`level` cells across. It is inlined, so that a constant level is folded in.
    ///
    /// `read_row` fills in a row of squares, or returns false if they are all 0. `merge` combines the number of a texel
    /// with that of a square.
    #[inline(always)]
    fn add_squares<S: Copy + Default>(
        &mut self,
        level: u32,
        tile: &VisibleTile,
        read_row: impl Fn(usize, &mut [S; WORDS * 64]) -> bool,
        merge: impl Fn(T, S) -> T,
    ) {
        let side = 1i64 << level;
        let area = self.area;
        let squares = |start: i32, end: i32| (start >> level) as usize..((end - 1) >> level) as usize + 1;
        let cols = squares(tile.area.left, tile.area.right);
        let across = tile.to_view.orientation.step(side, 0);
        let mut line = [S::default(); WORDS * 64];
        for row in squares(tile.area.top, tile.area.bottom) {
            if !read_row(row, &mut line) {
                continue;
            }
            let first =
                CellPos { col: cols.start as i64 * side + side / 2, row: row as i64 * side + side / 2 };
            let mut middle = tile.to_view.position(first);
            for number in &line[cols.clone()] {
                let (x, y) = ((middle.col >> area.level) as u64, (middle.row >> area.level) as u64);
                if x < area.width.into() && y < area.height.into() {
                    let texel = &mut self.numbers[y as usize * area.width as usize + x as usize];
                    *texel = merge(*texel, *number);
                }
                middle = middle.moved(across[0], across[1]);
            }
        }
    }
}

/// Fills `saliences` with the salience of the marks in each of one row of squares. Returns false instead if the row
/// is known to have none.
fn find_marks<const LEVEL: u32>(
    rows: &TileRows,
    kind: PictureKind,
    planes: usize,
    row: usize,
    saliences: &mut SquareRow,
) -> bool {
    let lines = row << LEVEL..(row + 1) << LEVEL;
    let mut rows_with_marks = (2..planes).map(|plane| rows.plane(plane).rows());
    if !rows_with_marks.any(|held| held.start < lines.end && lines.start < held.end) {
        return false;
    }
    saliences[..(WORDS * 64) >> LEVEL].fill(0);
    let mut words = [[0; WORDS]; MOST_PLANES];
    for line in lines {
        (1..planes).for_each(|plane| words[plane] = *rows.plane(plane).line(line));
        kind.for_each_mark(&words[..planes], |salience, cells| {
            for_each_square(cells, LEVEL, |square, _| saliences[square] = salience.max(saliences[square]));
        });
    }
    true
}

/// Calls `visit` with the index of each square of 2^`level` columns in which a line has `cells`, and with their number.
#[inline(always)]
fn for_each_square(cells: &Words, level: u32, mut visit: impl FnMut(usize, u32)) {
    for (index, mut word) in cells.iter().copied().enumerate() {
        while word != 0 {
            let square = word.trailing_zeros() as usize >> level;
            let mask = low_bits(1 << level) << (square << level);
            visit(((64 * index) >> level) + square, (word & mask).count_ones());
            word &= !mask;
        }
    }
}

/// Fills `counts` with the populations of one row of squares. Returns false instead if the row is known to be
/// empty.
fn count_squares<const LEVEL: u32>(rows: &TileRows, row: usize, counts: &mut SquareRow) -> bool {
    if LEVEL == PATCH_LEVEL {
        return rows.patch_row(row).map(|patches| counts[..patches.len()].copy_from_slice(patches)).is_some();
    }
    count_lines::<LEVEL>((row << LEVEL..(row + 1) << LEVEL).map(|row| *rows.line(row)), counts)
}

/// Like [`count_squares`], but counts the cells in which two copies of a tile differ.
fn count_changes<const LEVEL: u32>(
    [one, other]: [&TileRows; 2],
    planes: usize,
    row: usize,
    counts: &mut SquareRow,
) -> bool {
    let lines = (row << LEVEL..(row + 1) << LEVEL).map(|row| {
        (0..planes).fold([0; WORDS], |changed: Words, plane| {
            let one = one.plane(plane).line(row);
            let other = other.plane(plane).line(row);
            std::array::from_fn(|word| changed[word] | (one[word] ^ other[word]))
        })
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
fn count_lines<const LEVEL: u32>(lines: impl Iterator<Item = Words>, counts: &mut SquareRow) -> bool {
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
