//! The stepping pipelines of one world. The one made for its rule is compiled on a thread of its own;
//! until that is ready a general one steps. None is used before it has given the right cells.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::recipe::{Kernel, Recipe};
use super::shape::Shape;
use super::tuning::Trial;
use crate::engine::tiled::logic::Logic;
use crate::life::Rule;

/// Makes a kernel, unless the driver refuses it or gets it wrong.
pub type Compiler = Arc<dyn Fn(&Recipe) -> Option<Kernel> + Send + Sync>;

struct Compiled {
    recipe: Recipe,
    kernel: Option<Kernel>,
}

pub struct Kernels {
    compiler: Compiler,
    dead_edges: bool,
    logic: Arc<Logic>,
    trial: Trial,
    /// For rules that have sums, and for those that have gates.
    general: [Option<Kernel>; 2],
    /// For the current rule.
    tuned: Option<Kernel>,
    compiling: Option<JoinHandle<Compiled>>,
}

impl Kernels {
    pub fn new(compiler: Compiler, trial: Trial, logic: Arc<Logic>, dead_edges: bool) -> Self {
        Self { compiler, dead_edges, logic, trial, general: [None, None], tuned: None, compiling: None }
    }

    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.logic = Arc::new(Logic::new(rule));
        self.tuned = None;
    }

    /// Waits until there is a kernel for the rule, unless none is right.
    pub fn wait(&mut self, slots: u64) {
        self.trial.note_size(slots);
        while (self.tuned.is_none() || !self.trial.is_under_way())
            && let Some(recipe) = self.wanted()
        {
            match self.compiling.take() {
                Some(thread) => self.collect(thread),
                None => self.adopt(Compiled { kernel: (self.compiler)(&recipe), recipe }),
            }
        }
    }

    /// The fastest that is ready, unless none is right. Also keeps the compiler going, on one kernel at a time.
    pub fn current(&mut self, slots: u64) -> Option<Kernel> {
        self.trial.note_size(slots);
        if let Some(thread) = self.compiling.take_if(|thread| thread.is_finished()) {
            self.collect(thread);
        }
        if self.compiling.is_none()
            && let Some(recipe) = self.wanted()
        {
            let compiler = Arc::clone(&self.compiler);
            let compile = move || Compiled { kernel: compiler(&recipe), recipe };
            self.compiling = std::thread::Builder::new().spawn(compile).ok();
        }
        self.tuned.clone().or_else(|| self.general()).or_else(|| {
            self.wait(slots);
            self.tuned.clone()
        })
    }

    fn general(&mut self) -> Option<Kernel> {
        let recipe = Recipe { is_general: true, ..self.recipe(Shape::GENERAL) };
        let kernel = &mut self.general[usize::from(self.logic.form().sum_tables().is_none())];
        *kernel = kernel.take().or_else(|| (self.compiler)(&recipe));
        kernel.clone()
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
