//! Bitwise logic on as many words as a register holds, and the portable way to do it.
//! Portable SIMD crates have neither three-input logic nor funnel shifts, which give the speed here.

use bytemuck::{Pod, Zeroable};

pub const LINE_WORDS: usize = 8;

/// A row of the workbench.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u64; LINE_WORDS]);

/// Every method must be inlined, to be compiled with the caller's instruction set.
pub trait Lanes: Pod {
    const WORDS: usize = size_of::<Self>() / size_of::<u64>();

    /// Every bit set, or none.
    fn all(set: bool) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// Each word moved one cell to the right, and two, taking in the last cells of the word `before` it.
    fn moved_right(self, before: Self) -> [Self; 2];

    /// Fills `line` from nine words, leaving out their first `skip` cells, from 1 to 63.
    fn splice(line: &mut Line, first: u64, middle: &[u64; LINE_WORDS - 1], last: u64, skip: u32);

    /// A hint to bring `_data` into the L2 cache.
    #[inline(always)]
    fn prefetch(_data: &u64) {}

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::WORDS]))
    }

    #[inline(always)]
    fn store(self, line: &mut Line, word: usize) {
        line.0[word..word + Self::WORDS].copy_from_slice(bytemuck::cast_slice(&[self]));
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

    /// Conway's rule, from the three bits of the sum of two rows of three cells, the two bits of
    /// the third row's sum, and the cell itself. It lives if the nine make 3, or 4 with itself.
    #[inline(always)]
    fn conway(pair: [Self; 3], third: [Self; 2], cell: Self) -> Self {
        let ones = pair[0].xor(third[0]);
        let [twos, carry] = Self::add(pair[0].and(third[0]), pair[1], third[1]);
        let fours = carry.xor(pair[2]);
        twos.xor(fours).and(ones.xor(fours)).and(ones.or(cell))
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
    fn splice(line: &mut Line, first: u64, middle: &[u64; LINE_WORDS - 1], last: u64, skip: u32) {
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
    fn moved_right(self, before: Self) -> [Self; 2] {
        [(self << 1) | (before >> 63), (self << 2) | (before >> 62)]
    }
}
