//! The hardware that steps tiles: the CPU or a graphics card.

use super::cpu::{Cpu, Simd};
use super::gpu::Card;
use super::scheduler::HostThreads;

#[derive(Clone)]
pub enum Processor {
    Cpu(Cpu),
    Gpu(Card),
}

impl Processor {
    /// Returns the instruction set for work that is always done on the CPU.
    pub(in crate::life::engine) fn simd(&self) -> Simd {
        if let Self::Cpu(cpu) = self { cpu.simd() } else { Simd::best() }
    }

    /// Runs rayon work on the CPU's own pool, which has the threads that the user allowed. With a GPU, the work uses
    /// rayon's global pool.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self {
            Self::Cpu(cpu) => cpu.install(work),
            Self::Gpu(_) => work(),
        }
    }

    /// Runs `aside` on another thread of that pool while this thread runs `work`, and waits for both.
    pub(in crate::life::engine) fn beside<'a, T>(
        &self,
        aside: impl FnOnce() + Send + 'a,
        work: impl FnOnce() -> T,
    ) -> T {
        let both = |scope: &rayon::Scope<'a>| {
            scope.spawn(|_| aside());
            work()
        };
        match self {
            Self::Cpu(cpu) => cpu.pool().in_place_scope(both),
            Self::Gpu(_) => rayon::in_place_scope(both),
        }
    }
}

impl HostThreads for Processor {
    fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.in_parallel(work)
    }
}
