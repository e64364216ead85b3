//! Converting *lines*, which are rows of 512 cells, to and from the *interleaved* layout, in which cell x is bit x /
//! 8 of word x % 8.
//!
//! The left neighbours of a word's cells are then simply the previous word. That saves the shifts, which take a
//! quarter of the time on a CPU that cannot shift bits in from a second register (a funnel shift).

use bytemuck::cast;
use wide::u8x16;

use super::lanes::{LINE_WORDS, Lanes, ScratchLine};

/// In a pass of fewer generations, converting the lines costs more than it saves.
pub const MIN_DEPTH: usize = 16;

#[inline(always)]
pub fn interleave<V: Lanes>(lines: &mut [ScratchLine]) {
    for line in lines {
        *line = transpose_bytes(transpose_bits::<V>(*line));
    }
}

#[inline(always)]
pub fn deinterleave<V: Lanes>(lines: &mut [ScratchLine]) {
    for line in lines {
        *line = transpose_bits::<V>(transpose_bytes(*line));
    }
}

/// In each word, bit j of byte i becomes bit i of byte j.
#[inline(always)]
fn transpose_bits<V: Lanes>(mut line: ScratchLine) -> ScratchLine {
    for word in (0..LINE_WORDS).step_by(V::WORDS) {
        let mut bits = V::load(&line.0[word..]);
        // Each step swaps the bits in `mask` with those `distance` above: single bits, then 2 x 2 and 4 x 4 squares.
        for (distance, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
            let difference = bits.xor(bits.shifted_down(distance)).and(V::load(&[mask; LINE_WORDS]));
            bits = bits.xor(difference).xor(difference.shifted_up(distance));
        }
        bits.store(&mut line, word);
    }
    line
}

/// Byte j of word i becomes byte i of word j, by three perfect shuffles.
#[inline(always)]
fn transpose_bytes(line: ScratchLine) -> ScratchLine {
    let mut quarters: [u8x16; 4] = cast(line);
    for _ in 0..3 {
        let [a, b, c, d] = quarters;
        quarters = [
            u8x16::unpack_low(a, c),
            u8x16::unpack_high(a, c),
            u8x16::unpack_low(b, d),
            u8x16::unpack_high(b, d),
        ];
    }
    cast(quarters)
}
