//! The CPU as a processor: a pool of threads, and the instruction set that they use.

use std::sync::Arc;

use super::simd::Simd;
use crate::life::engine::tiled::scheduler::HostThreads;
use crate::shared::text::{Message, msg};

/// Clones share the threads.
#[derive(Clone)]
pub struct Cpu {
    pool: Arc<rayon::ThreadPool>,
    simd: Simd,
}

impl Cpu {
    /// If `threads` is `None`, there is one thread for each core.
    pub fn new(threads: Option<usize>, simd: Simd) -> Result<Self, Message> {
        let count = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .map_err(|cause| msg!("threads-unavailable", count = count, cause = cause.to_string()))?;
        Ok(Self { pool: Arc::new(pool), simd })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn name(&self) -> String {
        let brand = sysinfo::System::new().ok().and_then(|mut system| {
            system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
            Some(system.cpus().first()?.brand().trim().to_owned()).filter(|brand| !brand.is_empty())
        });
        format!("{} ({})", brand.as_deref().unwrap_or(std::env::consts::ARCH), self.simd.name())
    }

    pub(in crate::life::engine::tiled) fn simd(&self) -> Simd {
        self.simd
    }

    pub(in crate::life::engine::tiled) fn pool(&self) -> &rayon::ThreadPool {
        &self.pool
    }
}

impl HostThreads for Cpu {
    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }
}
