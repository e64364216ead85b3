//! The order in which processors are tried: each adapter through each graphics interface, and then the CPU.
//!
//! A *kernel* is a shader that steps cells, and a *card* is a GPU together with its compiled kernels.

use std::path::{Path, PathBuf};

use super::tiled::{Card, Cpu, Processor, Simd, Tuning};
use crate::shared::gpu::{self, AdapterCandidate, Gpu};
use crate::shared::text::{Message, msg};

/// Where generations are computed. Every choice gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU.
    #[default]
    Auto,
    /// Any graphics adapter, a software one too. Fails if there is none.
    Gpu,
    /// The CPU, with no graphics driver at all.
    Cpu,
}

/// Keeps track of the best processor that has not failed yet.
pub struct Fallback {
    choice: BackendChoice,
    /// Whether work waits for the GPU's kernels instead of starting on the CPU. Only a headless command with
    /// `--backend gpu` waits, because its results and its times must then come from the GPU.
    pub waits_for_kernels: bool,
    cpu: Cpu,
    card: Option<Card>,
    /// The device that the window draws with, if there is a window.
    window: Option<Gpu>,
    data_dir: Option<PathBuf>,
    /// The descriptions of the adapters that have failed.
    failed: Vec<String>,
    notices: Vec<Message>,
}

impl Fallback {
    /// Under [`BackendChoice::Gpu`] this fails if there is no usable GPU. The fastest kernel of each GPU is
    /// remembered in `data_dir`.
    pub fn new(
        choice: BackendChoice,
        threads: Option<usize>,
        window: Option<&Gpu>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Message> {
        let mut fallback = Self {
            choice,
            waits_for_kernels: choice == BackendChoice::Gpu && window.is_none(),
            cpu: Cpu::new(threads, Simd::best())?,
            card: None,
            window: window.cloned(),
            data_dir: data_dir.map(Path::to_owned),
            failed: Vec::new(),
            notices: Vec::new(),
        };
        fallback.start(window)?;
        Ok(fallback)
    }

    /// Starts again from `gpu`, which replaces a device that failed. With `None`, only the CPU is left.
    pub fn restarted(&self, gpu: Option<&Gpu>) -> Result<Self, Message> {
        let mut fallback = Self {
            choice: self.choice,
            waits_for_kernels: self.waits_for_kernels,
            cpu: self.cpu.clone(),
            card: None,
            window: self.window.as_ref().map(|old| gpu.unwrap_or(old).clone()),
            data_dir: self.data_dir.clone(),
            failed: Vec::new(),
            notices: Vec::new(),
        };
        if gpu.is_some() {
            fallback.start(gpu)?;
        }
        Ok(fallback)
    }

    /// Uses `gpu` as if it were hardware, which `auto` would take. There is no stand-in.
    #[cfg(test)]
    pub fn on(gpu: &Gpu, choice: BackendChoice) -> Self {
        let card = Some(Card::new(gpu.clone(), Tuning::by_trial(None)));
        Self {
            choice,
            card,
            waits_for_kernels: true,
            ..Self::new(BackendChoice::Cpu, Some(1), None, None).unwrap()
        }
    }

    #[cfg(test)]
    pub fn count_as_failed(&mut self, adapters: impl Iterator<Item = wgpu::Adapter>) {
        self.failed.extend(adapters.map(|adapter| gpu::describe(&adapter)));
    }

    pub fn processor(&self) -> Processor {
        self.card.clone().map_or_else(|| Processor::Cpu(self.cpu.clone()), Processor::Gpu)
    }

    pub fn cpu(&self) -> Cpu {
        self.cpu.clone()
    }

    pub fn window(&self) -> Option<&Gpu> {
        self.window.as_ref()
    }

    /// Returns the changes of processor that the user has not been told about yet.
    pub fn take_notices(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.notices)
    }

    /// Moves to the next adapter, or else to the CPU. It does nothing if `failed` is no longer in use.
    pub fn fall_back_from(&mut self, failed: &Gpu, cause: Message) {
        if self.card.as_ref().is_some_and(|card| card.gpu.is_same_device(failed)) {
            self.card = self.card_after(failed);
            self.announce(cause);
        }
    }

    /// Moves to the next adapter, if there is one, and returns whether there was.
    pub fn try_next_adapter(&mut self, cause: Message) -> bool {
        let Some(current) = self.card.clone() else { return false };
        let Some(card) = self.card_after(&current.gpu) else { return false };
        self.card = Some(card);
        self.announce(cause);
        true
    }

    /// Uses the device `first` if the choice allows it and it can run the kernels, and tries the next adapter if it
    /// cannot. Without `first`, it looks for the best adapter.
    fn start(&mut self, first: Option<&Gpu>) -> Result<(), Message> {
        let requires_gpu = self.choice == BackendChoice::Gpu;
        let mut first_failure = None;
        self.card = match first {
            _ if self.choice == BackendChoice::Cpu => None,
            Some(gpu) if !requires_gpu && !gpu.is_hardware() => None,
            Some(gpu) => match self.usable(self.device_for_kernels(gpu)) {
                Ok(card) => Some(card),
                Err(cause) => {
                    first_failure = Some(cause);
                    self.card_after(gpu)
                }
            },
            None => self.next_card(requires_gpu, &mut first_failure),
        };
        if requires_gpu && self.card.is_none() {
            return Err(first_failure.unwrap_or_else(|| msg!("gpu-no-adapter")));
        }
        if let Some(cause) = first_failure {
            self.announce(cause);
        }
        Ok(())
    }

    /// A window cannot draw during a compile on a device that [serves one thread](Gpu::is_single_threaded). The
    /// kernels then get the same adapter through a context of their own.
    fn device_for_kernels(&self, first: &Gpu) -> Gpu {
        if self.window.is_none() || !first.is_single_threaded() {
            return first.clone();
        }
        let description = gpu::describe(&first.adapter);
        let same_adapter =
            gpu::adapter_candidates(None).find(|offer| gpu::describe(&offer.adapter) == description);
        let open = |offer: AdapterCandidate| gpu::attempt(&first.adapter, || Gpu::open(offer.adapter)).ok();
        same_adapter.and_then(open).unwrap_or_else(|| first.clone())
    }

    /// Marks `failed` and returns the next GPU. A software adapter is slower than the CPU, so it is tried only after
    /// another software adapter.
    fn card_after(&mut self, failed: &Gpu) -> Option<Card> {
        self.failed.push(gpu::describe(&failed.adapter));
        self.next_card(!failed.is_hardware(), &mut None)
    }

    /// Returns the best adapter that has not failed. The same GPU through another interface counts as another adapter.
    fn next_card(&mut self, may_be_software: bool, first_failure: &mut Option<Message>) -> Option<Card> {
        for AdapterCandidate { adapter, .. } in gpu::adapter_candidates(None) {
            let description = gpu::describe(&adapter);
            if self.failed.contains(&description) || !(may_be_software || gpu::is_hardware(&adapter)) {
                continue;
            }
            match gpu::attempt(&adapter, || self.usable(Gpu::open(adapter.clone())?)) {
                Ok(card) => return Some(card),
                Err(cause) => {
                    self.failed.push(description);
                    first_failure.get_or_insert(cause);
                }
            }
        }
        None
    }

    fn usable(&self, gpu: Gpu) -> Result<Card, Message> {
        let mut card = Card::new(gpu, Tuning::by_trial(self.data_dir.as_deref()));
        card.is_apart_from_window =
            self.window.as_ref().is_some_and(|window| !window.is_same_device(&card.gpu));
        if self.waits_for_kernels { card.check_limits_and_compiler() } else { card.check_limits() }?;
        Ok(card)
    }

    fn announce(&mut self, cause: Message) {
        // A compiler's error message suits a terminal, but would cover the world in a window.
        let details = if self.window.is_some() { msg!("gpu-see-check") } else { cause };
        self.notices.push(match &self.card {
            Some(card) => msg!("gpu-gave-way", adapter = gpu::label(&card.gpu.adapter), details = details),
            None => msg!("gpu-gave-way-to-cpu", details = details),
        });
    }
}
