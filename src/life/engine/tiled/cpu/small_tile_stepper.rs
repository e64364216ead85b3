//! A rule's logic and a thread's buffers, with which [small tiles](super::small_tiles) are stepped.

use std::sync::Arc;

use super::compiled::CompiledCircuit;
use super::kernel::{EnvelopeStep, Kernel};
use super::prefetch::Prefetcher;
use super::scratch::ScratchBuffers;
use super::simd::Simd;
use super::small_tiles::{SmallTile, SmallTilePass, SmallTileSummary};
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::RuleTable;

/// Clones share the rule's logic, and each has its own buffers.
pub struct SmallTileStepper {
    simd: Simd,
    logic: Arc<(Logic, Option<CompiledCircuit>)>,
    scratch: ScratchBuffers,
}

impl Clone for SmallTileStepper {
    fn clone(&self) -> Self {
        Self { simd: self.simd, logic: Arc::clone(&self.logic), scratch: ScratchBuffers::default() }
    }
}

impl SmallTileStepper {
    /// The rule must be an ordinary one that leaves empty space empty, at least in even generations.
    pub fn new(rule: RuleTable, simd: Simd) -> Self {
        let logic = Logic::new(rule);
        let compiled = simd.compile(&logic);
        Self { simd, logic: Arc::new((logic, compiled)), scratch: ScratchBuffers::default() }
    }

    pub fn plane_count(&self) -> usize {
        self.logic.0.rule.plane_count()
    }

    pub fn summary(&self, planes: &[SmallTile]) -> SmallTileSummary {
        self.simd.summarize_small_tile(planes)
    }

    /// Half 0 must hold an even generation.
    pub fn step(&mut self, pass: &mut SmallTilePass<'_>) {
        let (logic, compiled) = &*self.logic;
        let (planes, buffers) = self.scratch.for_blocks(logic, compiled.as_ref());
        let mut kernel = Kernel {
            logic,
            compiled: compiled.as_ref(),
            buffers,
            prefetcher: Prefetcher::default(),
            code: self.simd.generation(),
            envelope_step: EnvelopeStep::Update,
        };
        self.simd.step_small_tiles(pass, &mut kernel, planes);
    }
}
