//! Bitwise logic on SIMD registers, whose *lanes* are words of 64 cells, and its portable implementation.
//!
//! Portable SIMD crates offer neither three-input logic nor funnel shifts, which shift bits in from a second
//! register. Most of the speed here comes from those two.
//!
//! A *line* is a row of 512 cells in the scratch buffer (see `plane`). The leftmost cell of a word is bit 0, so
//! shifting a word up moves its cells to the right.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::life::world::low_bits;

pub const LINE_WORDS: usize = 8;
/// Computing some lines of the next generation takes this many more lines of the current one.
pub const EXTRA_LINES: usize = 2;

/// A line of the scratch buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ScratchLine(pub [u64; LINE_WORDS]);

impl ScratchLine {
    /// Returns a line in which exactly these cells are set. They may lie beyond its ends.
    #[inline(always)]
    pub fn mask(cells: Range<i32>) -> Self {
        let below = |col: i32, word: usize| low_bits(i64::from(col) - 64 * word as i64);
        Self(std::array::from_fn(|word| below(cells.end, word) & !below(cells.start, word)))
    }

    #[inline(always)]
    pub fn is_empty<V: Lanes>(&self) -> bool {
        let mut any = V::load(&self.0);
        for word in (V::WORDS..LINE_WORDS).step_by(V::WORDS) {
            any = any.or(V::load(&self.0[word..]));
        }
        any.is_zero()
    }

    #[inline(always)]
    pub fn and<V: Lanes>(self, other: &Self) -> Self {
        self.combined(other, V::and)
    }

    #[inline(always)]
    pub fn or<V: Lanes>(self, other: &Self) -> Self {
        self.combined(other, V::or)
    }

    #[inline(always)]
    pub fn xor<V: Lanes>(self, other: &Self) -> Self {
        self.combined(other, V::xor)
    }

    #[inline(always)]
    fn combined<V: Lanes>(mut self, other: &Self, combine: impl Fn(V, V) -> V) -> Self {
        for word in (0..LINE_WORDS).step_by(V::WORDS) {
            combine(V::load(&self.0[word..]), V::load(&other.0[word..])).store(&mut self, word);
        }
        self
    }
}

pub const BLANK: ScratchLine = ScratchLine([0; LINE_WORDS]);

/// A SIMD register. Every method must be inlined, so that it is compiled with the caller's instruction set.
pub trait Lanes: Pod {
    const WORDS: usize = size_of::<Self>() / size_of::<u64>();
    /// Whether [`Self::moved_right`] takes so few instructions that the layout in `interleave` would gain nothing.
    const HAS_FUNNEL_SHIFTS: bool = false;

    /// Returns a register with every bit set, or with none.
    fn all(set: bool) -> Self;
    fn is_zero(self) -> bool;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Shifts each word separately towards its high bits.
    fn shifted_up(self, bits: u32) -> Self;
    /// Shifts each word separately towards its low bits.
    fn shifted_down(self, bits: u32) -> Self;

    /// Returns the register moved up by one lane and by two. The words `before` fill the lowest lanes.
    fn after(self, before: [u64; 2]) -> [Self; 2];

    /// Returns the first 32 bits of this register, the first 32 of `other`, the next 32 of this one, and so on.
    fn zip(self, other: Self) -> [Self; 2];

    /// Fills `line` from nine consecutive words, leaving out their first `skip` cells. `skip` is from 1 to 63.
    fn splice(line: &mut ScratchLine, first: u64, middle: &[u64; LINE_WORDS - 1], last: u64, skip: u32);

    /// Returns a line whose first word is empty, and whose other words are `words`.
    #[inline(always)]
    fn line_of(words: &[u64; LINE_WORDS - 1]) -> ScratchLine {
        let [a, b, c, d, e, f, g] = *words;
        ScratchLine([0, a, b, c, d, e, f, g])
    }

    /// A hint to bring `_data` into the L2 cache.
    #[inline(always)]
    fn prefetch(_data: &u64) {}

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    /// Loads the cells from this `bit` of the first of `words` on. The bit is below 64.
    #[inline(always)]
    fn load_from_bit(words: &[u64], bit: u32) -> Self {
        let words = &words[..=Self::WORDS];
        // The second shift is split, because not every processor can shift by 64.
        Self::load(words).shifted_down(bit).or(Self::load(&words[1..]).shifted_up(1).shifted_up(63 - bit))
    }

    #[inline(always)]
    fn store(self, line: &mut ScratchLine, word: usize) {
        line.0[word..word + Self::WORDS].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    /// Returns each word moved to the right by one cell and by two. The last cells of the same lane of `before`
    /// fill the gap.
    #[inline(always)]
    fn moved_right(self, before: Self) -> [Self; 2] {
        [self.shifted_up(1).or(before.shifted_down(63)), self.shifted_up(2).or(before.shifted_down(62))]
    }

    /// Loads the register that starts at the word `at`. Returns it moved to the right by two cells, by one and by none.
    /// At the start of a line this takes in unrelated cells, which affects only the margin.
    #[inline(always)]
    fn load_with_left_cells(words: &[u64], at: usize) -> [Self; 3] {
        let right = Self::load(&words[at..]);
        let before = if at == 0 { right.after([0; 2])[0] } else { Self::load(&words[at - 1..]) };
        let [middle, left] = right.moved_right(before);
        [left, middle, right]
    }

    /// A full adder: returns the ones and the twos of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        let odd = b.xor(c);
        [odd.xor(a), odd.and(a).or(b.and(c))]
    }

    /// Takes each bit from `set` where `self` has a 1, and from `clear` elsewhere.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        set.xor(clear).and(self).xor(clear)
    }

    /// Returns bit `4a + 2b + c` of `TABLE` for each cell. This default is an XOR of products, which the compiler
    /// reduces to a few operations.
    #[inline(always)]
    fn look_up<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // The conditions are constants, so that they are resolved before the optimiser has to deal with hundreds of
        // copies.
        macro_rules! of_c {
            ($table:expr) => {{
                let varying = if const { ($table ^ $table >> 1) & 1 == 1 } { c } else { Self::all(false) };
                if const { $table & 1 == 1 } { varying.xor(Self::all(true)) } else { varying }
            }};
        }
        macro_rules! of_b_and_c {
            ($table:expr) => {
                of_c!($table).xor(of_c!($table ^ $table >> 2).and(b))
            };
        }
        of_b_and_c!(TABLE).xor(of_b_and_c!(TABLE ^ TABLE >> 4).and(a))
    }

    /// Adds two numbers of two bits each, and returns the three bits of the sum.
    #[inline(always)]
    fn add_pair([upper, lower]: [[Self; 2]; 2]) -> [Self; 3] {
        let [twos, fours] = Self::add(upper[0].and(lower[0]), upper[1], lower[1]);
        [upper[0].xor(lower[0]), twos, fours]
    }

    /// Computes Conway's rule from the sums of three rows of three cells, and from the cell itself, which is in one
    /// of the first two rows. The circuit was found by search. It has ten gates, and four more that the results for
    /// both rows of the pair share.
    #[inline(always)]
    fn conway([upper, lower]: [[Self; 2]; 2], third: [Self; 2], cell: Self) -> Self {
        let ones_differ = upper[0].xor(lower[0]);
        let twos_differ = upper[1].xor(lower[1]);
        let both_twos = upper[1].and(lower[1]);
        let tilt = upper[0].xor(twos_differ);
        let odd = ones_differ.xor(third[0]);
        let mixed = ones_differ.or(upper[0].xor(third[0]));
        // This is set if the sum of the nine cells is 1, 2, 5, 6 or 9.
        let wrong_remainder = twos_differ.xor(third[1]).xor(mixed);
        let right_range = mixed.or(tilt).xor(both_twos);
        odd.or(cell).and(right_range).and(wrong_remainder.xor(Self::all(true)))
    }
}

/// A register of 128 bits: NEON on Arm, SSE2 on x86, and plain words elsewhere.
pub type Portable = wide::u64x2;

impl Lanes for Portable {
    #[inline(always)]
    fn all(set: bool) -> Self {
        const ONES: Portable = Portable::new([u64::MAX; 2]);
        if set { ONES } else { Self::ZERO }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    #[inline(always)]
    fn splice(line: &mut ScratchLine, first: u64, middle: &[u64; LINE_WORDS - 1], last: u64, skip: u32) {
        let mut lower = first;
        for (word, upper) in line.0.iter_mut().zip(middle.iter().chain([&last])) {
            *word = lower >> skip | upper << (64 - skip);
            lower = *upper;
        }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn shifted_up(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shifted_down(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn after(self, before: [u64; 2]) -> [Self; 2] {
        [Self::new([before[1], self.to_array()[0]]), Self::new(before)]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let [ours, theirs]: [[u32; 4]; 2] = bytemuck::cast([self, other]);
        bytemuck::cast([ours[0], theirs[0], ours[1], theirs[1], ours[2], theirs[2], ours[3], theirs[3]])
    }
}
