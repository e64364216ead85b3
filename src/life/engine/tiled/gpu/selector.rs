//! Selecting the *kernel*, the shader that steps tiles, for a world on a graphics card. A kernel comes in several
//! *shapes*, which give the same cells at different speeds, and a *trial* times them (see `tuning`). The selected
//! kernel has the shape that the trial asks for. Until that is compiled, any other kernel for the same rule is used.

use std::sync::Arc;
use std::time::Duration;

use super::calls::RoundPrograms;
use super::card::{Card, WorldGuard};
use super::kernel::{Kernel, KernelSpec};
use super::program::program_fault;
use super::proof::wrong_cells;
use super::sample::PicturePrograms;
use super::soup::SoupMaker;
use super::tiles::{GpuOptions, GpuTiles, ProgramSource, TimedRound};
use super::tuning::{ShapeTrial, Tuning};
use crate::life::engine::allowance::Allowance;
use crate::life::engine::fault::Fault;
use crate::life::engine::tiled::kernel_shape::{KernelChoice, KernelShape};
use crate::life::engine::tiled::logic::Logic;
use crate::life::world::{Rule, World};
use crate::shared::text::Message;

pub struct KernelSelector {
    card: Card,
    dead_edges: bool,
    logic: Arc<Logic>,
    trial: ShapeTrial,
    /// The kernel in use. It is `None` until one is available for the current rule.
    current: Option<Kernel>,
    /// The reason why the last shape to be rejected failed.
    rejection: Option<Message>,
}

impl KernelSelector {
    pub fn new(card: &Card, world: &World) -> Self {
        Self {
            card: card.clone(),
            dead_edges: world.topology.has_dead_edges(),
            logic: Arc::new(Logic::new(world.rule.clone())),
            trial: ShapeTrial::new(&card.tuning, &card.gpu.adapter),
            current: None,
            rejection: None,
        }
    }

    /// Whether the card can step, draw and fill the world with soup without compiling. If not, each call starts the
    /// next compilation that is needed.
    pub fn are_ready(&mut self) -> Result<bool, Fault> {
        // The 0 asks for the kernel of a world that has no tiles yet.
        Ok(self.card.has_common_programs()? && self.best_compiled(0)?.is_some())
    }

    /// Returns the best kernel that is already compiled, for a world with room for `slots` tiles. If a better one
    /// is wanted, it is compiled in the background.
    fn best_compiled(&mut self, slots: u64) -> Result<Option<Kernel>, Fault> {
        self.trial.note_size(slots);
        while let Some(spec) = self.wanted_spec() {
            let Some(outcome) = self.card.kernel_if_compiled(&spec) else {
                if self.current.is_none() {
                    self.current = self.card.programs.cached_substitute(&spec);
                }
                return Ok(self.current.clone());
            };
            self.adopt_or_reject(spec.shape, outcome);
        }
        self.current_or_failure().map(Some)
    }

    /// Waits for the best kernel. During a trial, any kernel will do.
    fn wait_for_best(&mut self, slots: u64) -> Result<Kernel, Fault> {
        self.trial.note_size(slots);
        while (self.current.is_none() || !self.trial.is_under_way())
            && let Some(spec) = self.wanted_spec()
        {
            self.adopt_or_reject(spec.shape, self.card.kernel(&spec));
        }
        self.current_or_failure()
    }

    fn shape(&self) -> Option<KernelShape> {
        self.current.as_ref().map(|kernel| kernel.shape)
    }

    /// Shapes are timed only under Conway's rule.
    fn is_on_trial(&self) -> bool {
        self.logic.rule == Rule::CONWAY && self.trial.is_under_way()
    }

    /// Returns the kernel to change to, or `None` if the current one should stay.
    fn wanted_spec(&self) -> Option<KernelSpec> {
        let shape = self.trial.shape()?;
        if self.shape() == Some(shape) {
            return None;
        }
        Some(KernelSpec { shape, dead_edges: self.dead_edges, logic: Arc::clone(&self.logic) })
    }

    fn adopt_or_reject(&mut self, shape: KernelShape, outcome: Result<Kernel, Message>) {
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
            let gpu = &self.card.gpu;
            program_fault(gpu, self.rejection.clone().unwrap_or_else(|| wrong_cells(gpu)))
        })
    }
}

/// The programs of a world on a card.
pub struct CardPrograms {
    kernels: KernelSelector,
    _guard: WorldGuard,
}

/// Creates the store for a world on `card`. This call, and any later one on the store, waits for a program that it
/// needs and that the card has not compiled yet.
pub fn tiles_on_card(
    card: &Card,
    world: &World,
    allowance: Allowance,
) -> Result<GpuTiles<CardPrograms>, Fault> {
    let programs = CardPrograms { _guard: card.register_world(), kernels: KernelSelector::new(card, world) };
    let options = GpuOptions {
        is_dry_run: matches!(card.tuning, Tuning::DryRun { .. }),
        downloads_pictures: card.is_apart_from_window,
    };
    GpuTiles::new(&card.gpu, programs, allowance, options)
}

impl ProgramSource for CardPrograms {
    fn logic(&self) -> &Logic {
        &self.kernels.logic
    }

    fn set_rule(&mut self, rule: Rule) {
        self.kernels.logic = Arc::new(Logic::new(rule));
        self.kernels.current = None;
    }

    fn kernel(&mut self, slots: u64) -> Result<Kernel, Fault> {
        match self.kernels.best_compiled(slots)? {
            Some(kernel) => Ok(kernel),
            None => self.kernels.wait_for_best(slots),
        }
    }

    fn best_kernel(&mut self, slots: u64) -> Result<Kernel, Fault> {
        self.kernels.wait_for_best(slots)
    }

    fn choice(&self) -> Option<KernelChoice> {
        // Larger than Life has no choice of shapes.
        let shape = self.kernels.shape().filter(|_| self.logic().range().is_none())?.fitted(self.logic());
        Some(KernelChoice { shape, is_on_trial: self.kernels.is_on_trial() })
    }

    fn record(&mut self, round: TimedRound, took: Duration) {
        if self.kernels.is_on_trial() {
            self.kernels.trial.record(round.shape, round.tiles, round.passes, took);
        }
    }

    fn rounds(&self) -> Result<RoundPrograms, Fault> {
        self.kernels.card.programs.rounds()
    }

    fn pictures(&self) -> Result<PicturePrograms, Fault> {
        self.kernels.card.programs.pictures()
    }

    fn soup_maker(&self) -> Option<SoupMaker> {
        self.kernels.card.programs.soup_maker()
    }
}
