//! The stepping pipelines of one world. The one made for its rule is compiled on a thread of its own;
//! until that is ready a general one steps.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use wgpu::{BufferUsages, ComputePipeline};

use super::layout::TILE_BYTES;
use super::program::{Program, ROUND_GROUP, STEP_GROUP};
use super::shape::Shape;
use super::source;
use super::tuning::{Trial, Tuning};
use crate::engine::tiled::logic::Logic;
use crate::gpu::Gpu;
use crate::life::{Rule, World};

/// What a kernel is made from.
struct Recipe {
    shape: Shape,
    dead_edges: bool,
    logic: Arc<Logic>,
    is_general: bool,
}

#[derive(Clone)]
pub struct Kernel {
    pub shape: Shape,
    pub pipeline: ComputePipeline,
}

struct Compiled {
    recipe: Recipe,
    /// `None` if the driver could not compile it.
    kernel: Option<Kernel>,
}

pub struct Kernels {
    gpu: Gpu,
    dead_edges: bool,
    logic: Arc<Logic>,
    trial: Trial,
    /// For rules that have sums, and for those that have gates.
    general: [Option<Kernel>; 2],
    /// For the current rule.
    tuned: Option<Kernel>,
    compiling: Option<JoinHandle<Compiled>>,
}

impl Recipe {
    fn compile(&self, gpu: &Gpu) -> Kernel {
        let source = source::step(self.shape, self.dead_edges, &self.logic, self.is_general);
        let program = Program::new(gpu, source, "main", &[STEP_GROUP, ROUND_GROUP]);
        // Some drivers finish compiling only at the first dispatch, which should not count as stepping.
        let bytes = TILE_BYTES * self.logic.rule.plane_count() as u64;
        let [zeros, cells, totals] =
            &[(); 3].map(|()| gpu.buffer("empty tile", bytes, BufferUsages::STORAGE));
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&program.pipeline);
        pass.set_bind_group(0, &program.bind(gpu, 0, &[zeros, cells, zeros]), &[]);
        pass.set_bind_group(1, &program.bind(gpu, 1, &[zeros, zeros, totals]), &[0]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        // A fault stays with the device, and the next round reports it.
        let _ = gpu.wait(gpu.queue.submit([encoder.finish()]));
        Kernel { shape: self.shape, pipeline: program.pipeline }
    }

    /// A kernel that the driver refuses leaves the device unharmed.
    fn try_compile(self, gpu: &Gpu) -> Compiled {
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|kind| gpu.device.push_error_scope(kind));
        let kernel = self.compile(gpu);
        let faults = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).count();
        Compiled { recipe: self, kernel: (faults == 0).then_some(kernel) }
    }
}

impl Kernels {
    pub fn new(gpu: &Gpu, tuning: &Tuning, world: World) -> Self {
        let trial = Trial::new(tuning, &gpu.adapter);
        let (dead_edges, logic) = (world.topology.has_dead_edges(), Arc::new(Logic::new(world.rule)));
        Self {
            gpu: gpu.clone(),
            dead_edges,
            logic,
            trial,
            general: [None, None],
            tuned: None,
            compiling: None,
        }
    }

    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.logic = Arc::new(Logic::new(rule));
        self.tuned = None;
    }

    /// Waits until there is a kernel for the rule, unless the driver can compile none.
    pub fn wait(&mut self, slots: u64) {
        self.trial.note_size(slots);
        while (self.tuned.is_none() || !self.trial.is_under_way())
            && let Some(recipe) = self.wanted()
        {
            match self.compiling.take() {
                Some(thread) => self.collect(thread),
                None => self.adopt(recipe.try_compile(&self.gpu)),
            }
        }
    }

    /// The fastest that is ready. Also keeps the compiler going, on one kernel at a time.
    pub fn current(&mut self, slots: u64) -> &Kernel {
        self.trial.note_size(slots);
        if let Some(thread) = self.compiling.take_if(|thread| thread.is_finished()) {
            self.collect(thread);
        }
        if self.compiling.is_none()
            && let Some(recipe) = self.wanted()
        {
            let gpu = self.gpu.clone();
            self.compiling = std::thread::Builder::new().spawn(move || recipe.try_compile(&gpu)).ok();
        }
        let general = Recipe { is_general: true, ..self.recipe(Shape::GENERAL) };
        let has_gates = self.logic.form().sum_tables().is_none();
        match &self.tuned {
            Some(kernel) => kernel,
            None => self.general[usize::from(has_gates)].get_or_insert_with(|| general.compile(&self.gpu)),
        }
    }

    /// Of [`Self::current`], unless that is the general kernel.
    pub fn shape(&self) -> Option<Shape> {
        self.tuned.as_ref().map(|kernel| kernel.shape)
    }

    pub fn is_on_trial(&self) -> bool {
        self.logic.rule == Rule::CONWAY && self.trial.is_under_way()
    }

    /// Tells the trial how long a round of full passes took.
    pub fn record(&mut self, shape: Shape, tiles: usize, passes: u32, took: Duration) {
        if self.is_on_trial() {
            self.trial.record(shape, tiles, passes, took);
        }
    }

    /// The kernel to compile next, if any.
    fn wanted(&self) -> Option<Recipe> {
        let shape = self.trial.shape().filter(|shape| self.shape() != Some(*shape))?;
        Some(self.recipe(shape))
    }

    fn recipe(&self, shape: Shape) -> Recipe {
        Recipe { shape, dead_edges: self.dead_edges, logic: Arc::clone(&self.logic), is_general: false }
    }

    fn collect(&mut self, thread: JoinHandle<Compiled>) {
        match thread.join() {
            Ok(compiled) => self.adopt(compiled),
            // wgpu panics in places if the device is lost.
            Err(_) => self.trial.give_up(),
        }
    }

    fn adopt(&mut self, Compiled { recipe, kernel }: Compiled) {
        match kernel {
            Some(kernel) if recipe.logic.rule == self.logic.rule => self.tuned = Some(kernel),
            Some(_) => {}
            None => self.trial.reject(recipe.shape),
        }
    }
}

impl Drop for Kernels {
    /// A thread that is still inside the driver when the process ends can crash it.
    fn drop(&mut self) {
        drop(self.compiling.take().map(JoinHandle::join));
    }
}
