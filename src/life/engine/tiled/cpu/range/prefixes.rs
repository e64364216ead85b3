//! Adding up the runs of a sum as differences of *prefixes*, which are the numbers of a row's cells left of each column;
//! see `logic/range.rs`. The loops over a row are plain, and the compiler turns them into vector instructions.

use std::num::Wrapping;
use std::ops::{Add, Mul, Range, RangeInclusive, Sub};

use bytemuck::{Pod, cast, cast_slice_mut};
use num_traits::AsPrimitive;
use wide::{i8x16, u16x8};

use super::window::Window;
use crate::life::engine::tiled::cpu::lanes::ScratchLine;
use crate::life::engine::tiled::cpu::rows::{WORDS, Words};
use crate::life::engine::tiled::logic::{RangeLogic, Run, Sum};

const WIDTH: usize = 64 * WORDS;

/// For each value of a byte of cells: the prefix of each of its cells, and then eight times the number of all.
static BYTE_PREFIXES: [[[u16; 8]; 2]; 256] = {
    let mut table = [[[0; 8]; 2]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let byte = index / 8;
        let bit = index % 8;
        table[byte][0][bit] = (byte % (1 << bit)).count_ones() as u16;
        table[byte][1][bit] = byte.count_ones() as u16;
        index += 1;
    }
    table
};

/// The prefixes of the rows that a sum and its change look at. Each new row takes the place of the oldest.
#[derive(Default)]
pub struct PrefixRows {
    prefixes: Vec<u16>,
    /// The tile's column for which the first prefix of a row is, the prefixes in each layer of a row, and the rows.
    first_col: i32,
    length: usize,
    layer_count: usize,
    row_count: usize,
}

impl PrefixRows {
    fn fit(&mut self, logic: &RangeLogic) {
        let margin = logic.reach_across.next_multiple_of(8);
        self.first_col = -(margin as i32);
        // A run's end is exclusive, and so it may lie one column beyond the reach.
        self.length = WIDTH + 2 * margin + 16;
        self.layer_count = logic.layers.len();
        self.row_count = (2 * logic.reach_down + 2).next_power_of_two();
        self.prefixes.resize(self.prefixes.len().max(self.length * self.layer_count * self.row_count), 0);
    }

    #[inline(always)]
    fn start(&self, layer: usize, row: i32) -> usize {
        ((row as usize & (self.row_count - 1)) * self.layer_count + layer) * self.length
    }

    #[inline(always)]
    fn add_row(&mut self, window: &Window, row: i32) {
        for layer in 0..self.layer_count {
            let bytes: &[u8] = bytemuck::cast_slice(window.row(layer, row));
            let bytes = &bytes[(self.first_col - window.area.left) as usize / 8..];
            let start = self.start(layer, row);
            let mut before = u16x8::ZERO;
            let pairs = self.prefixes[start..start + self.length].as_chunks_mut::<16>().0;
            // Taking two bytes at a time halves the chain of additions that wait for each other.
            for (prefixes, pair) in pairs.iter_mut().zip(bytes.as_chunks::<2>().0) {
                let [within_first, first] = BYTE_PREFIXES[usize::from(pair[0])].map(u16x8::new);
                let [within_second, second] = BYTE_PREFIXES[usize::from(pair[1])].map(u16x8::new);
                *prefixes = cast([before + within_first, before + (first + within_second)]);
                before += first + second;
            }
        }
    }

    /// Returns the prefixes for the tile's cells, moved right by `col`.
    #[inline(always)]
    fn at(&self, layer: usize, row: i32, col: i32) -> &[u16] {
        &self.prefixes[self.start(layer, row) + (col - self.first_col) as usize..][..WIDTH]
    }
}

/// See [`super::bit_sliced::find_outcomes`].
#[inline(always)]
pub fn find_outcomes(
    logic: &RangeLogic,
    sum: &Sum,
    is_odd: bool,
    window: &Window,
    rows: Range<usize>,
    prefixes: &mut PrefixRows,
    outcomes: &mut [ScratchLine],
) {
    if logic.greatest_sum <= u16::MAX.into() {
        slide::<u16>(logic, sum, is_odd, window, rows, prefixes, outcomes);
    } else {
        slide::<u32>(logic, sum, is_odd, window, rows, prefixes, outcomes);
    }
}

/// `T` is the unsigned type of the sums. They may wrap round while runs are added, but end up within it.
#[inline(always)]
fn slide<T>(
    logic: &RangeLogic,
    sum: &Sum,
    is_odd: bool,
    window: &Window,
    rows: Range<usize>,
    prefixes: &mut PrefixRows,
    outcomes: &mut [ScratchLine],
) where
    T: Pod + Ord + From<u16>,
    u32: AsPrimitive<T>,
    Wrapping<T>: Add<Output = Wrapping<T>> + Sub<Output = Wrapping<T>> + Mul<Output = Wrapping<T>>,
{
    let reach = logic.reach_down as i32;
    let top = rows.start as i32;
    prefixes.fit(logic);
    for row in top - reach..top + reach {
        prefixes.add_row(window, row);
    }
    let empty = [Wrapping(logic.empty_sum.as_()); WIDTH];
    let mut sums = empty;
    for row in top..rows.end as i32 {
        prefixes.add_row(window, row + reach);
        let slides = row > top && sum.slides();
        if !slides {
            sums = empty;
        }
        for &Run { layer, row: down, start, end, weight } in if slides { &sum.change } else { &sum.whole } {
            let starts = prefixes.at(layer, row + down, start);
            let ends = prefixes.at(layer, row + down, end);
            let weight = Wrapping((weight as u32).as_());
            for col in 0..WIDTH {
                sums[col] = sums[col] + weight * Wrapping(T::from(ends[col].wrapping_sub(starts[col])));
            }
        }
        let [births, survivals] = logic.conditions(is_odd);
        let born = cells_within(&sums, births);
        let survive = cells_within(&sums, survivals);
        let alive = &window.words[window.place(0, row, 0).0..][..WORDS];
        for word in 0..WORDS {
            outcomes[row as usize].0[word + 1] = alive[word] & survive[word] | !alive[word] & born[word];
        }
    }
}

/// Returns the cells whose sum is in one of the `intervals`.
#[inline(always)]
fn cells_within<T>(sums: &[Wrapping<T>; WIDTH], intervals: &[RangeInclusive<u32>]) -> Words
where
    T: Pod + Ord,
    u32: AsPrimitive<T>,
    Wrapping<T>: Sub<Output = Wrapping<T>>,
{
    let mut flags = [0i8; WIDTH];
    for interval in intervals {
        let first = Wrapping(interval.start().as_());
        let length = Wrapping((interval.end() - interval.start()).as_());
        for col in 0..WIDTH {
            flags[col] |= -i8::from(sums[col] - first <= length);
        }
    }
    let mut words = [0; WORDS];
    for (cells, flags) in cast_slice_mut::<u64, u16>(&mut words).iter_mut().zip(flags.as_chunks::<16>().0) {
        *cells = cast::<_, i8x16>(*flags).move_mask() as u16;
    }
    words
}
