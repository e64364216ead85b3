//! The memory in which a thread steps one tile. It is reused without clearing, since what an earlier tile left in
//! it does not affect the result.

use super::compiled::CompiledCircuit;
use super::kernel::KernelBuffers;
use super::lanes::BLANK;
use super::plane::{PLANE_LINES, Plane};
use super::range::RangeBuffers;
use super::sparse::SparseBuffers;
use crate::life::engine::tiled::logic::Logic;

#[derive(Default)]
pub struct ScratchBuffers {
    /// The cells being stepped, with one buffer for each plane of bits.
    pub planes: Vec<Plane>,
    pub kernel: KernelBuffers,
    pub sparse: SparseBuffers,
    pub range: RangeBuffers,
}

impl ScratchBuffers {
    /// Resizes the buffers for a rule.
    pub fn fit(&mut self, logic: &Logic, compiled: Option<&CompiledCircuit>) {
        self.planes.resize_with(logic.rule.plane_count(), || [BLANK; PLANE_LINES]);
        self.kernel.fit(logic, compiled);
        self.sparse.fit(logic.rule.plane_count());
    }

    /// Returns the buffers in which HashLife steps blocks. Its rules take turns, so the planes never shrink.
    pub fn for_blocks(
        &mut self,
        logic: &Logic,
        compiled: Option<&CompiledCircuit>,
    ) -> (&mut [Plane], &mut KernelBuffers) {
        let plane_count = logic.rule.plane_count();
        self.planes.resize_with(plane_count.max(self.planes.len()), || [BLANK; PLANE_LINES]);
        self.kernel.fit(logic, compiled);
        (&mut self.planes[..plane_count], &mut self.kernel)
    }
}
