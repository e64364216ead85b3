//! Where the cells of a scratch buffer have changed, to the nearest square of 8 x 8 cells, and the choice of ribbons
//! that cover the surroundings of those changes.
//!
//! Such a square is one *byte* of each line of a *band*, which is eight lines. A *ribbon* is six bytes of some
//! consecutive bands.

use std::ops::Range;

use crate::life::engine::tiled::cpu::bands::{BAND_LINES, set_bits};
use crate::life::engine::tiled::cpu::lanes::ScratchLine;
use crate::life::engine::tiled::cpu::plane::PLANE_LINES;

/// With a margin of one byte on each side, a line of a ribbon is one word.
pub const RIBBON_BYTES: usize = 6;
pub const LINE_BYTES: usize = size_of::<ScratchLine>();
/// A ribbon's word may pass the end of a line by less than this.
const PADDED_BYTES: usize = LINE_BYTES + 8;
const BAND_GROUPS: usize = PLANE_LINES / BAND_LINES / 8;

/// A bit for each band of a buffer. Those of the margin come first, so they are not numbered like those of the tile.
pub type BufferBands = u128;

pub struct Ribbon {
    /// The first of its bytes, without the margin. It is at least 1.
    pub byte: usize,
    pub bands: Range<usize>,
}

pub struct ChangeMap {
    /// Bit `band % 8` of `groups[band / 8][byte]` is set if that square has changed. In this layout the changes in a
    /// word of cells are added with one operation.
    groups: [[u8; PADDED_BYTES]; BAND_GROUPS],
}

impl Default for ChangeMap {
    fn default() -> Self {
        Self { groups: [[0; PADDED_BYTES]; BAND_GROUPS] }
    }
}

impl ChangeMap {
    /// Adds the changed cells of a whole band, given as the bitwise OR of its lines.
    #[inline(always)]
    pub fn add_line(&mut self, band: usize, changed: &ScratchLine) {
        for (index, word) in changed.0.into_iter().enumerate() {
            self.add_word(band, 8 * index, word);
        }
    }

    /// Does the same as [`Self::add_line`] for the eight bytes from `byte` on.
    #[inline(always)]
    pub fn add_word(&mut self, band: usize, byte: usize, changed: u64) {
        let squares = &mut self.groups[band / 8][byte..byte + 8];
        let marked = bytemuck::pod_read_unaligned::<u64>(squares) | nonzero_bytes(changed) << (band % 8);
        squares.copy_from_slice(&marked.to_le_bytes());
    }

    /// Returns the bands that have a change.
    #[inline(always)]
    pub fn bands(&self) -> BufferBands {
        let mut bands = [0; size_of::<BufferBands>()];
        for (bands, group) in bands.iter_mut().zip(&self.groups) {
            *bands = group[..LINE_BYTES].iter().fold(0, |all, byte| all | byte);
        }
        BufferBands::from_le_bytes(bands)
    }

    /// Replaces `ribbons` with ones that cover every square next to a change, within the given `bands` and `cells`
    /// of a line. The map is empty afterwards.
    #[inline(always)]
    pub fn take_ribbons(&mut self, bands: Range<usize>, cells: Range<usize>, ribbons: &mut Vec<Ribbon>) {
        ribbons.clear();
        let wanted_bands: BufferBands = (1 << bands.end) - (1 << bands.start);
        // For each byte, the bands that are still to be covered.
        let mut uncovered: [BufferBands; PADDED_BYTES] = [0; PADDED_BYTES];
        let changed_bytes = self.changed_bytes();
        for byte in set_bits(changed_bytes) {
            let mut bits = [0; size_of::<BufferBands>()];
            bits.iter_mut().zip(&self.groups).for_each(|(bits, group)| *bits = group[byte]);
            let changed = BufferBands::from_le_bytes(bits);
            let near = (changed | changed << 1 | changed >> 1) & wanted_bands;
            uncovered[byte.max(1) - 1] |= near;
            uncovered[byte] |= near;
            uncovered[byte + 1] |= near;
        }
        *self = Self::default();
        let wanted_bytes =
            (u64::MAX << (cells.start / 8)) & (u64::MAX >> (LINE_BYTES - cells.end.div_ceil(8)));
        // Each ribbon starts at the leftmost square that is not covered yet, so that a small spot needs only one.
        for byte in set_bits((changed_bytes | changed_bytes << 1 | changed_bytes >> 1) & wanted_bytes) {
            let columns = &mut uncovered[byte..byte + RIBBON_BYTES];
            let mut must_cover = columns[0];
            if must_cover == 0 {
                continue;
            }
            let mut rest = columns.iter().fold(0, |all, bands| all | bands);
            // A gap of one band is filled, because the margins of two ribbons would cost more.
            rest |= (rest << 1) & (rest >> 1);
            let mut covered = 0;
            while must_cover != 0 {
                let start = rest.trailing_zeros() as usize;
                let end = start + (rest >> start).trailing_ones() as usize;
                let run: BufferBands = (1 << end) - (1 << start);
                if run & must_cover != 0 {
                    ribbons.push(Ribbon { byte, bands: start..end });
                    covered |= run;
                }
                rest &= !run;
                must_cover &= !run;
            }
            columns.iter_mut().for_each(|bands| *bands &= !covered);
        }
    }

    /// Returns a bit for each byte of a line, which is set if any band has a change there.
    #[inline(always)]
    fn changed_bytes(&self) -> u64 {
        let mut bytes = 0;
        for first in (0..LINE_BYTES).step_by(16) {
            let squares =
                |group: &[u8; PADDED_BYTES]| bytemuck::pod_read_unaligned(&group[first..first + 16]);
            let any =
                self.groups.iter().map(squares).fold(wide::u8x16::ZERO, |all, next: wide::u8x16| all | next);
            let is_unchanged: wide::i8x16 = bytemuck::cast(any.cmp_eq(wide::u8x16::ZERO));
            bytes |= u64::from(!is_unchanged.move_mask() as u16) << first;
        }
        bytes
    }
}

/// Returns a word in which each byte is 1 if that byte of `word` is not zero, and otherwise 0.
#[inline(always)]
pub fn nonzero_bytes(word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    // The sum carries into the top bit of each byte in which any lower bit is set.
    ((((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS) >> 7
}
