//! Bitwise logic on as many words as a register holds, and the portable way to do it.
//! Portable SIMD crates have neither three-input logic nor funnel shifts, which give the speed here.

use bytemuck::{Pod, Zeroable};

use crate::life::engine::tiled::tiling::RULE_RANGE;

pub const LINE_WORDS: usize = 8;
/// Computing some lines of the next generation takes this many more lines of the current one.
pub const EXTRA_LINES: usize = 2 * RULE_RANGE;

/// A row of the workbench.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ScratchLine(pub [u64; LINE_WORDS]);

pub const BLANK: ScratchLine = ScratchLine([0; LINE_WORDS]);

/// Every method must be inlined, to be compiled with the caller's instruction set.
pub trait Lanes: Pod {
    const WORDS: usize = size_of::<Self>() / size_of::<u64>();
    /// Whether [`Self::moved_right`] takes so few instructions that weaving would gain nothing.
    const HAS_FUNNEL_SHIFTS: bool = false;

    /// Every bit set, or none.
    fn all(set: bool) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Both shift each word by itself, towards its high or its low bits.
    fn shifted_up(self, bits: u32) -> Self;
    fn shifted_down(self, bits: u32) -> Self;

    /// Moved up by one word, and by two, taking in the two words `before`.
    fn after(self, before: [u64; 2]) -> [Self; 2];

    /// Fills `line` from nine words, leaving out their first `skip` cells, from 1 to 63.
    fn splice(line: &mut ScratchLine, first: u64, middle: &[u64; LINE_WORDS - 1], last: u64, skip: u32);

    /// A hint to bring `_data` into the L2 cache.
    #[inline(always)]
    fn prefetch(_data: &u64) {}

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    #[inline(always)]
    fn store(self, line: &mut ScratchLine, word: usize) {
        line.0[word..word + Self::WORDS].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    /// Each word moved one cell to the right, and two, taking in the last cells of the word `before` it.
    #[inline(always)]
    fn moved_right(self, before: Self) -> [Self; 2] {
        [self.shifted_up(1).or(before.shifted_down(63)), self.shifted_up(2).or(before.shifted_down(62))]
    }

    /// A full adder: the ones and the twos of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        let odd = b.xor(c);
        [odd.xor(a), odd.and(a).or(b.and(c))]
    }

    /// `set` where `self` is, else `clear`.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        set.xor(clear).and(self).xor(clear)
    }

    /// Bit `4a + 2b + c` of `TABLE`, for each cell. Here as a sum of products, which folds to a few operations.
    #[inline(always)]
    fn look_up<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // The choices are constants so that they are gone before the optimiser sees hundreds of copies.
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

    /// The three bits of the sum of two numbers of two bits.
    #[inline(always)]
    fn add_pair([upper, lower]: [[Self; 2]; 2]) -> [Self; 3] {
        let [twos, fours] = Self::add(upper[0].and(lower[0]), upper[1], lower[1]);
        [upper[0].xor(lower[0]), twos, fours]
    }

    /// Conway's rule, from the sums of three rows of three cells, and the cell itself, which is in one of the
    /// `pair`. Ten gates, and four that both rows of the pair share; found by search.
    #[inline(always)]
    fn conway([upper, lower]: [[Self; 2]; 2], third: [Self; 2], cell: Self) -> Self {
        let ones_differ = upper[0].xor(lower[0]);
        let twos_differ = upper[1].xor(lower[1]);
        let both_twos = upper[1].and(lower[1]);
        let tilt = upper[0].xor(twos_differ);
        let odd = ones_differ.xor(third[0]);
        let mixed = ones_differ.or(upper[0].xor(third[0]));
        // The nine make 1, 2, 5, 6 or 9.
        let wrong_remainder = twos_differ.xor(third[1]).xor(mixed);
        let right_range = mixed.or(tilt).xor(both_twos);
        odd.or(cell).and(right_range).and(wrong_remainder.xor(Self::all(true)))
    }
}

/// 128 bits: NEON on Arm, SSE2 on x86, and plain words elsewhere.
pub type Portable = wide::u64x2;

impl Lanes for Portable {
    #[inline(always)]
    fn all(set: bool) -> Self {
        const ONES: Portable = Portable::new([u64::MAX; 2]);
        if set { ONES } else { Self::ZERO }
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
}
