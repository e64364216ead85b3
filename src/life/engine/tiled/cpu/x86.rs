//! [`Lanes`] for AVX2 and AVX-512, and the functions that are compiled with those instruction sets.
//!
//! The register types are private, and are used only through the `target_feature` functions below, which may be
//! called only on a CPU that has their instructions. That is what makes every intrinsic in this file safe.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::block::step_block;
use super::compiled::{CompiledCircuit, InstructionSet};
use super::kernel::{GenerationFn, Kernel, generation};
use super::lanes::{Lanes, ScratchLine};
use super::plane::Plane;
use super::range::{RangeBuffers, step_range};
use super::rows::TileRows;
use super::scratch::ScratchBuffers;
use super::small_tiles::{SmallTile, SmallTilePass, SmallTileSummary, step_small_tiles};
use super::step::step;
use super::tile_pass::{Stepped, TilePass};
use crate::life::engine::tiled::logic::{Logic, RangeLogic};
use crate::life::world::Block;
use crate::life::world::tree::Leaf;

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
}

#[target_feature(enable = "avx2")]
pub fn step_avx2(pass: &TilePass<'_>, scratch: &mut ScratchBuffers, target: &mut TileRows) -> Stepped {
    step::<Avx2>(pass, scratch, target, generation_avx2())
}

#[target_feature(enable = "avx2")]
pub fn step_range_avx2(
    pass: &TilePass<'_>,
    logic: &RangeLogic,
    planes: &mut [Plane],
    buffers: &mut RangeBuffers,
    target: &mut TileRows,
) -> Stepped {
    step_range::<Avx2>(pass, logic, planes, buffers, target)
}

#[target_feature(enable = "avx2")]
pub fn generation_avx2() -> GenerationFn {
    // A closure is compiled with the instructions of the function around it.
    |kernel, planes, lines, layout| generation::<Avx2>(kernel, planes, lines, layout)
}

#[target_feature(enable = "avx2")]
pub fn step_block_avx2(block: &Block, logic: &Logic, generations: usize) -> Leaf {
    step_block::<Avx2>(block, logic, generations)
}

#[target_feature(enable = "avx2")]
pub fn step_small_tiles_avx2(pass: &mut SmallTilePass<'_>, kernel: &mut Kernel<'_>, planes: &mut [Plane]) {
    step_small_tiles::<Avx2>(pass, kernel, planes);
}

#[target_feature(enable = "avx2")]
pub fn summarize_small_tile_avx2(planes: &[SmallTile]) -> SmallTileSummary {
    SmallTileSummary::of(planes)
}

#[target_feature(enable = "avx2")]
pub fn compile_avx2(logic: &Logic) -> Option<CompiledCircuit> {
    // SAFETY: this function runs only where AVX2 does.
    unsafe { CompiledCircuit::new(logic, InstructionSet::Avx2) }
}

/// Whether the CPU has the parts of AVX-512 that are used here, as Ice Lake and Zen 4 do.
pub fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn step_avx512(pass: &TilePass<'_>, scratch: &mut ScratchBuffers, target: &mut TileRows) -> Stepped {
    step::<Avx512>(pass, scratch, target, generation_avx512())
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn step_range_avx512(
    pass: &TilePass<'_>,
    logic: &RangeLogic,
    planes: &mut [Plane],
    buffers: &mut RangeBuffers,
    target: &mut TileRows,
) -> Stepped {
    step_range::<Avx512>(pass, logic, planes, buffers, target)
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn generation_avx512() -> GenerationFn {
    // A closure is compiled with the instructions of the function around it.
    |kernel, planes, lines, layout| generation::<Avx512>(kernel, planes, lines, layout)
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn step_block_avx512(block: &Block, logic: &Logic, generations: usize) -> Leaf {
    step_block::<Avx512>(block, logic, generations)
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn step_small_tiles_avx512(pass: &mut SmallTilePass<'_>, kernel: &mut Kernel<'_>, planes: &mut [Plane]) {
    step_small_tiles::<Avx512>(pass, kernel, planes);
}

#[target_feature(enable = "avx512vl,avx512vbmi2,avx512vpopcntdq")]
pub fn summarize_small_tile_avx512(planes: &[SmallTile]) -> SmallTileSummary {
    SmallTileSummary::of(planes)
}

#[target_feature(enable = "avx512vl,avx512vbmi2")]
pub fn compile_avx512(logic: &Logic) -> Option<CompiledCircuit> {
    // SAFETY: this function runs only where AVX-512 and its funnel shifts do.
    unsafe { CompiledCircuit::new(logic, InstructionSet::Avx512) }
}

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the instructions exist, as the module's header explains, and touch only registers.
        unsafe { $call }
    };
}

/// Defines the methods that differ between the two instruction sets only in the names of their intrinsics.
macro_rules! shared_methods {
    (all = $splat:ident, up = $up:ident, down = $down:ident, $($method:ident = $intrinsic:ident),*) => {
        #[inline(always)]
        fn all(set: bool) -> Self {
            Self(intrinsic!($splat(-i32::from(set))))
        }
        $(#[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(intrinsic!($intrinsic(self.0, other.0)))
        })*

        #[inline(always)]
        fn shifted_up(self, bits: u32) -> Self {
            Self(intrinsic!($up(self.0, _mm_cvtsi32_si128(bits as i32))))
        }

        #[inline(always)]
        fn shifted_down(self, bits: u32) -> Self {
            Self(intrinsic!($down(self.0, _mm_cvtsi32_si128(bits as i32))))
        }

        #[inline(always)]
        fn prefetch(data: &u64) {
            intrinsic!(_mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(data).cast()));
        }
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    shared_methods!(
        all = _mm256_set1_epi32,
        up = _mm256_sll_epi64,
        down = _mm256_srl_epi64,
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256
    );

    #[inline(always)]
    fn is_zero(self) -> bool {
        intrinsic!(_mm256_testz_si256(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn after(self, before: [u64; 2]) -> [Self; 2] {
        let by_two = intrinsic!(_mm256_set_m128i(_mm256_castsi256_si128(self.0), cast(before)));
        [Self(intrinsic!(_mm256_alignr_epi8::<8>(self.0, by_two))), Self(by_two)]
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        // These instructions zip each half of the registers separately.
        let low = intrinsic!(_mm256_unpacklo_epi32(self.0, other.0));
        let high = intrinsic!(_mm256_unpackhi_epi32(self.0, other.0));
        intrinsic!([
            Self(_mm256_permute2x128_si256::<0x20>(low, high)),
            Self(_mm256_permute2x128_si256::<0x31>(low, high))
        ])
    }

    #[inline(always)]
    fn splice(line: &mut ScratchLine, first: u64, middle: &[u64; 7], last: u64, skip: u32) {
        let [a, b, c, d, e, f, g] = *middle;
        for (word, lower, upper) in [(0, [first, a, b, c], [a, b, c, d]), (4, [d, e, f, g], [e, f, g, last])]
        {
            Self(cast(lower))
                .shifted_down(skip)
                .or(Self(cast(upper)).shifted_up(64 - skip))
                .store(line, word);
        }
    }
}

/// The three-input instruction overwrites one of its operands, and copying a register costs as much as an
/// operation. So each circuit here is arranged to give every gate an input that is not needed again.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

// SAFETY: the type is 64 bytes without padding, and any value of them is valid.
unsafe impl Zeroable for Avx512 {}
// SAFETY: as for `Zeroable`.
unsafe impl Pod for Avx512 {}

impl Lanes for Avx512 {
    const HAS_FUNNEL_SHIFTS: bool = true;

    shared_methods!(
        all = _mm512_set1_epi32,
        up = _mm512_sll_epi64,
        down = _mm512_srl_epi64,
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512
    );

    #[inline(always)]
    fn is_zero(self) -> bool {
        intrinsic!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn line_of(words: &[u64; 7]) -> ScratchLine {
        // SAFETY: the instruction exists, and the mask leaves out the word before `words`.
        cast(Self(unsafe { _mm512_maskz_loadu_epi64(0xfe, words.as_ptr().wrapping_sub(1).cast()) }))
    }

    #[inline(always)]
    fn splice(line: &mut ScratchLine, first: u64, middle: &[u64; 7], last: u64, skip: u32) {
        // SAFETY: the instructions exist, and the mask limits the load to the seven words of `middle`.
        let upper =
            unsafe { _mm512_mask_loadu_epi64(_mm512_set1_epi64(last as i64), 0x7f, middle.as_ptr().cast()) };
        let lower = intrinsic!(_mm512_alignr_epi64::<7>(upper, _mm512_set1_epi64(first as i64)));
        Self(intrinsic!(_mm512_shrdv_epi64(lower, upper, _mm512_set1_epi64(skip.into())))).store(line, 0);
    }

    #[inline(always)]
    fn after(self, before: [u64; 2]) -> [Self; 2] {
        let before = intrinsic!(_mm512_broadcast_i32x4(cast(before)));
        intrinsic!([
            Self(_mm512_alignr_epi64::<7>(self.0, before)),
            Self(_mm512_alignr_epi64::<6>(self.0, before))
        ])
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        // The lanes of `other` are numbered from 16.
        let first: [u32; 16] = [0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23];
        let second: [u32; 16] = [8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31];
        intrinsic!([
            Self(_mm512_permutex2var_epi32(self.0, cast::<_, Self>(first).0, other.0)),
            Self(_mm512_permutex2var_epi32(self.0, cast::<_, Self>(second).0, other.0))
        ])
    }

    #[inline(always)]
    fn load_from_bit(words: &[u64], bit: u32) -> Self {
        let words = &words[..=Self::WORDS];
        Self(intrinsic!(_mm512_shrdv_epi64(
            Self::load(words).0,
            Self::load(&words[1..]).0,
            _mm512_set1_epi32(bit as i32)
        )))
    }

    #[inline(always)]
    fn moved_right(self, before: Self) -> [Self; 2] {
        intrinsic!([
            Self(_mm512_shldi_epi64::<1>(self.0, before.0)),
            Self(_mm512_shldi_epi64::<2>(self.0, before.0))
        ])
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        // 0x96 is the XOR of three inputs. 0xb2 is the carry, computed from `ones` in place of `a`.
        let ones = Self::look_up::<0x96>(a, b, c);
        [ones, Self::look_up::<0xb2>(b, ones, c)]
    }

    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        // 0xca is the truth table of `if self { set } else { clear }`.
        Self::look_up::<0xca>(self, set, clear)
    }

    #[inline(always)]
    fn look_up<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(intrinsic!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }

    /// These four gates were found by exhaustive search. They rely on the cell being one of the six that `pair`
    /// sums. The GPU's circuit has half a gate fewer for each result, but would need one and a half register
    /// copies, and no circuit of its form needs less than one.
    #[inline(always)]
    fn conway(pair: [[Self; 2]; 2], third: [Self; 2], cell: Self) -> Self {
        let pair = Self::add_pair(pair);
        let high = Self::look_up::<0x25>(third[1], pair[2], pair[1]);
        let low = Self::look_up::<0x16>(cell, third[0], pair[0]);
        Self::look_up::<0x1c>(Self::look_up::<0x5e>(low, high, cell), high, pair[2])
    }
}
