//! A copy of a document's world that another thread can run, while the document goes its own way.

use std::sync::Arc;

use super::backends::Backends;
use super::state::Document;
use super::timeline::Timeline;
use crate::life::engine::{Backend, Engine, Fault};
use crate::life::pattern::About;
use crate::shared::gpu::Gpu;

pub struct WorldCopy {
    pub engine: Engine,
    pub about: Arc<About>,
    pub backends: Backends,
}

impl Document {
    /// Returns the world's name, comments and labels.
    pub fn about(&self) -> Arc<About> {
        Arc::clone(self.branch().about.current())
    }

    pub(super) fn copy_for_another_thread(&mut self) -> Result<WorldCopy, Fault> {
        let backends = self.timeline.backends.clone();
        let preferred = backends.preferred();
        let backend =
            if preferred.gpu().is_some_and(Gpu::is_single_threaded) { backends.cpu() } else { preferred };
        Ok(WorldCopy { engine: self.copy_engine(&backend)?, about: self.about(), backends })
    }

    /// Copies the engine to `backend`, or to the CPU if that is a card with no room for it.
    pub(super) fn copy_engine(&mut self, backend: &Backend) -> Result<Engine, Fault> {
        let Timeline { engine, backends, .. } = &mut self.timeline;
        backends.sharing.retry_with_more_memory(|| match engine.copy_to(backend) {
            Err(Fault::GpuFull { .. }) => engine.copy_to(&backends.cpu()),
            copy => copy,
        })
    }
}
