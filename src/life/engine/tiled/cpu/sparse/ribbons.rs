//! Stepping ribbons, which are narrow upright pieces of a scratch buffer (see `change_map`), for up to eight
//! generations.
//!
//! With its margins, each line of a ribbon is one word. All ribbons are joined end to end into one column of words,
//! with their top and bottom margins. That column is cut into eight equal parts, which lie side by side as the words
//! of the *packed* lines. So the rule's ordinary code steps them, and every lane of its registers is busy. What
//! crosses from one ribbon into another stays in the margins.
//!
//! `plane` defines *line* and *drift*, and `change_map` defines *band*.

use std::ops::Range;

use super::change_map::{ChangeMap, LINE_BYTES, RIBBON_BYTES, Ribbon};
use crate::life::engine::tiled::cpu::bands::BAND_LINES;
use crate::life::engine::tiled::cpu::kernel::Kernel;
use crate::life::engine::tiled::cpu::lanes::{EXTRA_LINES, LINE_WORDS, ScratchLine};
use crate::life::engine::tiled::cpu::plane::{Layout, PLANE_LINES, Plane, wrap_packed_column};
use crate::life::world::low_bits;

/// The packed lines start here, because compiled code cannot start at line 0.
const FIRST_LINE: usize = 1;
/// The most packed lines that fit in a buffer.
pub const MOST_LINES: usize = (PLANE_LINES - FIRST_LINE - EXTRA_LINES) / BAND_LINES * BAND_LINES;
/// The bytes from a word in the first line of a band to the end of that word in its last line.
const BAND_BYTES: usize = (BAND_LINES - 1) * LINE_BYTES + 8;

/// Returns the number of packed lines for a stage of this many generations, which must be 4 or 8.
#[inline(always)]
pub fn packed_lines(ribbons: &[Ribbon], generations: usize) -> usize {
    let bands: usize = ribbons.iter().map(|ribbon| ribbon.bands.len() + margin_bands(generations)).sum();
    bands.div_ceil(LINE_WORDS) * BAND_LINES
}

/// Returns the height of a ribbon's top and bottom margin together.
#[inline(always)]
fn margin_bands(generations: usize) -> usize {
    EXTRA_LINES * generations / BAND_LINES
}

/// Advances the `ribbons` of `planes`, without drift, and adds what that changes to `changes`. Only the given
/// `cells` of each line are updated. Returns the number of cell updates.
#[inline(always)]
pub fn step(
    ribbons: &[Ribbon],
    generations: usize,
    cells: Range<usize>,
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
    packed: &mut [Plane],
    changes: &mut ChangeMap,
) -> usize {
    let lines = FIRST_LINE..FIRST_LINE + packed_lines(ribbons, generations);
    for (plane, packed) in planes.iter().zip(&mut *packed) {
        pack(ribbons, generations, plane, &mut packed[lines.clone()]);
    }
    for _ in 0..generations {
        for packed in &mut *packed {
            wrap_packed_column(packed, lines.clone());
        }
        kernel.generation(packed, lines.clone(), Layout::SeparateWords);
    }
    for (plane, packed) in planes.iter_mut().zip(packed) {
        unpack(ribbons, generations, cells.clone(), &packed[lines.clone()], plane, changes);
    }
    let bands: usize = ribbons.iter().map(|ribbon| ribbon.bands.len()).sum();
    bands * BAND_LINES * RIBBON_BYTES * 8 * generations
}

/// A place in the column of words, which moves on by a band at a time.
struct ColumnPosition {
    line: usize,
    word: usize,
    line_count: usize,
}

impl ColumnPosition {
    #[inline(always)]
    fn advance(&mut self) {
        let is_at_end = self.line + BAND_LINES == self.line_count;
        self.line = if is_at_end { 0 } else { self.line + BAND_LINES };
        self.word += usize::from(is_at_end);
    }
}

#[inline(always)]
fn pack(ribbons: &[Ribbon], generations: usize, plane: &Plane, packed: &mut [ScratchLine]) {
    let bytes: &[u8] = bytemuck::cast_slice(plane);
    let mut position = ColumnPosition { line: 0, word: 0, line_count: packed.len() };
    for Ribbon { byte, bands } in ribbons {
        for band in bands.start..bands.end + margin_bands(generations) {
            let source = &bytes[(band * BAND_LINES - generations) * LINE_BYTES + byte - 1..][..BAND_BYTES];
            for (index, line) in packed[position.line..][..BAND_LINES].iter_mut().enumerate() {
                line.0[position.word % LINE_WORDS] =
                    bytemuck::pod_read_unaligned(&source[index * LINE_BYTES..][..8]);
            }
            position.advance();
        }
    }
}

/// The drift has moved each ribbon up into the place of its top margin, and right by `generations` cells.
#[inline(always)]
fn unpack(
    ribbons: &[Ribbon],
    generations: usize,
    cells: Range<usize>,
    packed: &[ScratchLine],
    plane: &mut Plane,
    changes: &mut ChangeMap,
) {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(plane);
    let mut position = ColumnPosition { line: 0, word: 0, line_count: packed.len() };
    for Ribbon { byte, bands } in ribbons {
        let below = |cell: usize| low_bits(cell as i64 - 8 * (*byte as i64 - 1));
        let kept = below(cells.end.min(8 * (byte + RIBBON_BYTES))) & !below(cells.start.max(8 * byte));
        for band in bands.clone() {
            let target = &mut bytes[band * BAND_LINES * LINE_BYTES + byte - 1..][..BAND_BYTES];
            let mut changed = 0;
            for (index, line) in packed[position.line..][..BAND_LINES].iter().enumerate() {
                let word = &mut target[index * LINE_BYTES..][..8];
                let old: u64 = bytemuck::pod_read_unaligned(word);
                let difference = (old ^ line.0[position.word % LINE_WORDS] >> generations) & kept;
                word.copy_from_slice(&(old ^ difference).to_le_bytes());
                changed |= difference;
            }
            changes.add_word(band, byte - 1, changed);
            position.advance();
        }
        (0..margin_bands(generations)).for_each(|_| position.advance());
    }
}
