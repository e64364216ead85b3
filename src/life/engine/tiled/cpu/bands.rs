//! Sets of *bands*, which are eight rows of a tile that start at a multiple of eight.

use std::ops::Range;

pub const BAND_LINES: usize = 8;

/// A bit for each of a tile's 64 bands.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bands(pub u64);

impl Bands {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    /// Returns the bands that overlap `rows`.
    #[inline(always)]
    pub fn around(rows: Range<usize>) -> Self {
        if rows.is_empty() {
            return Self::NONE;
        }
        Self((u64::MAX << (rows.start / BAND_LINES)) & (u64::MAX >> (63 - (rows.end - 1) / BAND_LINES)))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn has_row(self, row: usize) -> bool {
        self.0 >> (row / BAND_LINES) & 1 == 1
    }

    /// Returns the rows from the first band to the last.
    #[inline(always)]
    pub fn span(self) -> Range<usize> {
        let Some(last) = self.0.checked_ilog2() else { return 0..0 };
        self.0.trailing_zeros() as usize * BAND_LINES..(last as usize + 1) * BAND_LINES
    }

    /// Lists the rows of each band, from the top down.
    #[inline(always)]
    pub fn each(self) -> impl Iterator<Item = Range<usize>> {
        set_bits(self.0).map(|band| band * BAND_LINES..(band + 1) * BAND_LINES)
    }
}

/// Rounds `rows` outwards to whole bands.
#[inline(always)]
pub fn whole_bands(rows: Range<usize>) -> Range<usize> {
    rows.start / BAND_LINES * BAND_LINES..rows.end.next_multiple_of(BAND_LINES)
}

/// Lists the positions of the set bits, from the lowest up.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
