//! Which stepping kernel a world uses: the shape that the trial wants, or another until that is compiled.

use std::sync::Arc;
use std::time::Duration;

use super::card::Card;
use super::kernel::{Kernel, KernelSpec};
use super::tuning::ShapeTrial;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::kernel_shape::Shape;
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::{Rule, World};
use crate::shared::gpu;
use crate::shared::text::{Message, msg};

pub struct Kernels {
    card: Card,
    dead_edges: bool,
    logic: Arc<Logic>,
    trial: ShapeTrial,
    /// For the current rule.
    current: Option<Kernel>,
    /// Why the last shape to be rejected was no good.
    rejection: Option<Message>,
}

impl Kernels {
    pub fn new(card: &Card, world: World) -> Self {
        Self {
            card: card.clone(),
            dead_edges: world.topology.has_dead_edges(),
            logic: Arc::new(Logic::new(world.rule)),
            trial: ShapeTrial::new(&card.tuning, &card.gpu.adapter),
            current: None,
            rejection: None,
        }
    }

    pub(super) fn logic(&self) -> &Logic {
        &self.logic
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.logic = Arc::new(Logic::new(rule));
        self.current = None;
    }

    /// Whether the card can step, draw and seed the world without compiling. Until then, each call keeps the
    /// compiler going.
    pub fn are_ready(&mut self) -> Result<bool, Fault> {
        Ok(self.card.has_common_programs()? && self.ready(0)?.is_some())
    }

    /// The best that is compiled, for a world with so many slots. A better one is compiled in the background.
    pub(super) fn ready(&mut self, slots: u64) -> Result<Option<Kernel>, Fault> {
        self.trial.note_size(slots);
        while let Some(spec) = self.wanted() {
            let Some(outcome) = self.card.kernel_if_compiled(&spec) else {
                if self.current.is_none() {
                    self.current = self.card.programs.cached_substitute(&spec);
                }
                return Ok(self.current.clone());
            };
            self.adopt(spec.shape, outcome);
        }
        self.current_or_failure().map(Some)
    }

    /// Waits for the best one, or for any while a trial is under way.
    pub(super) fn wait(&mut self, slots: u64) -> Result<Kernel, Fault> {
        self.trial.note_size(slots);
        while (self.current.is_none() || !self.trial.is_under_way())
            && let Some(spec) = self.wanted()
        {
            self.adopt(spec.shape, self.card.kernel(&spec));
        }
        self.current_or_failure()
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        self.current.as_ref().map(|kernel| kernel.shape)
    }

    pub(super) fn is_on_trial(&self) -> bool {
        self.logic.rule == Rule::CONWAY && self.trial.is_under_way()
    }

    /// Tells the trial how long a round of full passes took.
    pub(super) fn record(&mut self, shape: Shape, tiles: usize, passes: u32, took: Duration) {
        if self.is_on_trial() {
            self.trial.record(shape, tiles, passes, took);
        }
    }

    /// The kernel to change to, if any.
    fn wanted(&self) -> Option<KernelSpec> {
        let shape = self.trial.shape().filter(|shape| self.shape() != Some(*shape))?;
        Some(KernelSpec { shape, dead_edges: self.dead_edges, logic: Arc::clone(&self.logic) })
    }

    fn adopt(&mut self, shape: Shape, outcome: Result<Kernel, Message>) {
        match outcome {
            Ok(kernel) => self.current = Some(kernel),
            Err(cause) => {
                self.trial.reject(shape);
                self.rejection = Some(cause);
            }
        }
    }

    fn current_or_failure(&self) -> Result<Kernel, Fault> {
        self.current.clone().ok_or_else(|| {
            let all_wrong = || msg!("gpu-no-right-kernel", adapter = gpu::label(&self.card.gpu.adapter));
            self.card.programs.failure(self.rejection.clone().unwrap_or_else(all_wrong))
        })
    }
}
