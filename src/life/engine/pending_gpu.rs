//! What is known about a GPU whose *kernels*, the shaders that step cells, are still being compiled. Meanwhile the
//! CPU may step the world as its *stand-in*. `stand_in.rs` acts on this.

use std::time::Instant;

use super::backend::Backend;
use super::fault::Fault;
use super::tiled::KernelSelector;
use crate::life::world::World;

/// A GPU that cannot step the world yet.
pub struct PendingGpu {
    pub kernels: KernelSelector,
    /// When the compile began.
    pub since: Instant,
    /// The world is too large for the stand-in, so nothing is stepped until the GPU is ready.
    pub must_wait: bool,
    /// Why the cells could not move to the GPU. The move is not tried again.
    pub refusal: Option<Fault>,
    /// The compile or the move has failed, so there is nothing left to wait for.
    pub has_failed: bool,
}

impl PendingGpu {
    /// Returns `None` unless the back end is a GPU with a stand-in.
    pub fn new(world: &World, backend: &Backend) -> Option<Self> {
        backend.stand_in.as_ref()?;
        let kernels = KernelSelector::new(backend.card()?, world);
        Some(Self { kernels, since: Instant::now(), must_wait: false, refusal: None, has_failed: false })
    }
}
