//! Choosing the CPU's SIMD instruction set at run time, and calling the stepping functions that were compiled for
//! it.

use super::block::step_block;
use super::compiled::CompiledCircuit;
use super::kernel::{GenerationFn, Kernel, generation};
use super::lanes::Portable;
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

/// An instruction set that this CPU has, with the functions that were compiled for it.
#[derive(Clone, Copy)]
pub struct Simd {
    name: &'static str,
    step: unsafe fn(&TilePass<'_>, &mut ScratchBuffers, &mut TileRows) -> Stepped,
    step_range:
        unsafe fn(&TilePass<'_>, &RangeLogic, &mut [Plane], &mut RangeBuffers, &mut TileRows) -> Stepped,
    step_block: unsafe fn(&Block, &Logic, usize) -> Leaf,
    step_small_tiles: unsafe fn(&mut SmallTilePass<'_>, &mut Kernel<'_>, &mut [Plane]),
    summarize_small_tile: unsafe fn(&[SmallTile]) -> SmallTileSummary,
    generation: unsafe fn() -> GenerationFn,
    compile: unsafe fn(&Logic) -> Option<CompiledCircuit>,
}

impl Simd {
    const PORTABLE: Self = Self {
        name: "portable",
        step: |pass, scratch, target| step::<Portable>(pass, scratch, target, generation::<Portable>),
        step_range: step_range::<Portable>,
        step_block: step_block::<Portable>,
        step_small_tiles: step_small_tiles::<Portable>,
        summarize_small_tile: SmallTileSummary::of,
        generation: || generation::<Portable>,
        compile: |_| None,
    };

    /// Lists the instruction sets of this CPU, fastest first.
    pub fn available() -> Vec<Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx512().then_some(Self {
                name: "AVX-512",
                step: super::x86::step_avx512,
                step_range: super::x86::step_range_avx512,
                step_block: super::x86::step_block_avx512,
                step_small_tiles: super::x86::step_small_tiles_avx512,
                summarize_small_tile: super::x86::summarize_small_tile_avx512,
                generation: super::x86::generation_avx512,
                compile: super::x86::compile_avx512,
            }),
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx2().then_some(Self {
                name: "AVX2",
                step: super::x86::step_avx2,
                step_range: super::x86::step_range_avx2,
                step_block: super::x86::step_block_avx2,
                step_small_tiles: super::x86::step_small_tiles_avx2,
                summarize_small_tile: super::x86::summarize_small_tile_avx2,
                generation: super::x86::generation_avx2,
                compile: super::x86::compile_avx2,
            }),
            Some(Self::PORTABLE),
        ];
        sets.into_iter().flatten().collect()
    }

    pub fn best() -> Self {
        Self::available()[0]
    }

    /// Replaces the compiler of circuits, so that a test can plant a fault in the code.
    ///
    /// # Safety
    /// `compile` must be safe to call on a CPU that has this instruction set.
    #[cfg(all(test, target_arch = "x86_64"))]
    pub(super) unsafe fn with_compiler(self, compile: unsafe fn(&Logic) -> Option<CompiledCircuit>) -> Self {
        Self { compile, ..self }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Returns the middle of `block` after at most 16 generations of a birth/survival rule. `is_odd` is the parity of the block's own
    /// generation.
    #[inline]
    pub(super) fn step_block(self, block: &Block, logic: &Logic, is_odd: bool, generations: usize) -> Leaf {
        // Under some B0 rules the circuit works on the complement of the stored cells in every other generation.
        let complement;
        let block = if logic.is_inverted(is_odd, 0) {
            complement = block.map(|row| !row);
            &complement
        } else {
            block
        };
        // SAFETY: as in `step`.
        let middle = unsafe { (self.step_block)(block, logic, generations) };
        if logic.is_inverted(is_odd, generations) { Leaf(middle.0.map(|row| !row)) } else { middle }
    }

    pub(super) fn step_small_tiles(
        self,
        pass: &mut SmallTilePass<'_>,
        kernel: &mut Kernel<'_>,
        planes: &mut [Plane],
    ) {
        // SAFETY: as in `step`.
        unsafe { (self.step_small_tiles)(pass, kernel, planes) }
    }

    pub(super) fn summarize_small_tile(self, planes: &[SmallTile]) -> SmallTileSummary {
        // SAFETY: as in `step`.
        unsafe { (self.summarize_small_tile)(planes) }
    }

    /// Returns the function that steps lines of a scratch buffer.
    pub(super) fn generation(self) -> GenerationFn {
        // SAFETY: as in `step`.
        unsafe { (self.generation)() }
    }

    /// Returns machine code for the rule's circuit, or `None` if the rule has to be stepped without it.
    pub(super) fn compile(self, logic: &Logic) -> Option<CompiledCircuit> {
        // SAFETY: as in `step`.
        unsafe { (self.compile)(logic) }
    }

    pub(super) fn step(
        self,
        pass: &TilePass<'_>,
        scratch: &mut ScratchBuffers,
        target: &mut TileRows,
    ) -> Stepped {
        if let Some(logic) = pass.logic.range() {
            // SAFETY: as below.
            return unsafe {
                (self.step_range)(pass, logic, &mut scratch.planes, &mut scratch.range, target)
            };
        }
        // SAFETY: only `available` makes a `Simd`, and only after detecting the instructions that its functions
        // use.
        unsafe { (self.step)(pass, scratch, target) }
    }
}
