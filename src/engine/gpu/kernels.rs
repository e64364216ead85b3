//! The stepping pipelines of one world. Those made for its rule are compiled on a thread of their
//! own; until they are ready a general one steps, a generation at a time.

use std::thread::JoinHandle;

use wgpu::ComputePipeline;

use super::layout::{Layouts, compile};
use super::shape::Shape;
use super::source::{self, Reach};
use crate::gpu::Gpu;
use crate::life::{Rule, World};

/// Below this many cells, a kernel for inland tiles saves less than it takes to compile.
const SMALLEST_AREA_WITH_INLAND: u64 = 4096 * 4096;

pub struct Kernels {
    recipe: Recipe,
    general: ComputePipeline,
    /// For the current rule.
    tuned: Option<Tuned>,
    compiling: Option<JoinHandle<Tuned>>,
}

#[derive(Clone)]
struct Recipe {
    gpu: Gpu,
    layouts: Layouts,
    shape: Shape,
    world: World,
    banded: bool,
}

struct Tuned {
    rule: Rule,
    deep: ComputePipeline,
    inland: Option<ComputePipeline>,
    single: ComputePipeline,
}

impl Recipe {
    fn compile(&self, shape: Shape, reach: Reach, rule: Option<Rule>) -> ComputePipeline {
        compile(&self.gpu.device, source::step(shape, reach, rule), [&self.layouts.step, &self.layouts.job])
    }

    fn anywhere(&self) -> Reach {
        Reach::Anywhere { world: self.world, banded: self.banded }
    }

    /// A software adapter runs the branches for bands and for a ragged seam under a mask, taken or not. A card skips
    /// them, and would stand mostly idle through a second, small dispatch.
    fn gains_from_inland(&self) -> bool {
        let has_branches = self.banded || source::is_ragged(self.world);
        has_branches && self.world.size.area() >= SMALLEST_AREA_WITH_INLAND && !self.gpu.is_hardware()
    }

    fn tune(&self) -> Tuned {
        let rule = Some(self.world.rule);
        let [deep, single] =
            [self.shape, Shape::Single].map(|shape| self.compile(shape, self.anywhere(), rule));
        let inland = self.gains_from_inland().then(|| self.compile(self.shape, Reach::Inland, rule));
        // Some drivers finish compiling only at the first dispatch, which should not count as stepping.
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        self.layouts.bind_empty_world(&self.gpu, &mut pass);
        for pipeline in [&deep, &single].into_iter().chain(&inland) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(1, 1, 1);
        }
        drop(pass);
        // A fault stays with the device, and the next round reports it.
        let _ = self.gpu.wait(self.gpu.queue.submit([encoder.finish()]));
        Tuned { rule: self.world.rule, deep, inland, single }
    }

    /// lavapipe compiles on the queue, where it would hold up drawing for a second. Compiling on
    /// another device first leaves the result in the driver's cache.
    fn tune_aside(&self) -> Tuned {
        let (adapter, device) = (&self.gpu.adapter, &self.gpu.device);
        if !self.gpu.is_hardware()
            && adapter.get_info().backend == wgpu::Backend::Vulkan
            && let Ok(gpu) = Gpu::with_limits(adapter.clone(), device.limits())
        {
            Self { layouts: Layouts::new(&gpu.device), gpu, ..*self }.tune();
        }
        self.tune()
    }
}

impl Kernels {
    pub fn new(gpu: &Gpu, layouts: &Layouts, shape: Shape, world: World, banded: bool) -> Self {
        let recipe = Recipe { gpu: gpu.clone(), layouts: layouts.clone(), shape, world, banded };
        Self {
            general: recipe.compile(Shape::Single, recipe.anywhere(), None),
            recipe,
            tuned: None,
            compiling: None,
        }
    }

    pub fn rule(&self) -> Rule {
        self.recipe.world.rule
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.recipe.world.rule = rule;
        self.tuned = None;
    }

    pub fn wait(&mut self) {
        self.collect();
        self.tuned.get_or_insert_with(|| self.recipe.tune());
    }

    /// The deepest pass that can run now. Also keeps the compiler going, on one rule at a time.
    pub fn depth(&mut self, wanted: u32) -> u32 {
        if self.compiling.as_ref().is_some_and(JoinHandle::is_finished) {
            self.collect();
        }
        if self.tuned.is_none() && self.compiling.is_none() {
            let recipe = self.recipe.clone();
            self.compiling = std::thread::Builder::new().spawn(move || recipe.tune_aside()).ok();
        }
        self.tuned.as_ref().and_then(|_| self.recipe.shape.depth(wanted)).unwrap_or(1)
    }

    /// For a depth that [`Self::depth`] gave under this rule.
    pub fn for_depth(&self, depth: u32) -> (Shape, &ComputePipeline) {
        match &self.tuned {
            Some(tuned) if depth > 1 => (self.recipe.shape, &tuned.deep),
            Some(tuned) => (Shape::Single, &tuned.single),
            None => (Shape::Single, &self.general),
        }
    }

    /// A quicker kernel of the same shape for tiles that are inland, if there is one.
    pub fn inland(&self, depth: u32) -> Option<&ComputePipeline> {
        self.tuned.as_ref()?.inland.as_ref().filter(|_| depth > 1)
    }

    fn collect(&mut self) {
        let finished = self.compiling.take().and_then(|thread| thread.join().ok());
        if let Some(tuned) = finished.filter(|tuned| tuned.rule == self.rule()) {
            self.tuned = Some(tuned);
        }
    }
}

impl Drop for Kernels {
    /// A thread that is still inside the driver when the process ends can crash it.
    fn drop(&mut self) {
        self.collect();
    }
}
