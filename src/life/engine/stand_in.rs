//! Stepping on the CPU while a card's kernels compile, which takes some drivers many seconds.
//!
//! With a [`Backend::stand_in`], a new world has its tiles on the CPU, and they move to the card once that is
//! ready. After a change of rule they move back, but only when the compile has already lasted as long as
//! the moves would take. A move holds the world twice, so one that takes more than a share of the memory
//! stays where it is and waits. Stepping waits within its time budget, so the caller stays responsive.

use std::time::{Duration, Instant};

use super::stepper::Stepper;
use super::tiled::{Kernels, Tiled};
use super::{Algorithm, Backend, Engine, Fault, PasteMode, Processor, pinned};
use crate::life::world::World;
use crate::shared::memory;

/// How often a compile that is under way is looked at.
pub const COMPILER_POLL: Duration = Duration::from_millis(10);
/// The stand-in may take one part in this many of the memory, which leaves the rest for the card's copy.
const MEMORY_SHARE: u64 = 3;
/// Roughly how many bytes of tiles can be moved to the CPU and back in a second.
const MOVED_BYTES_PER_SECOND: f64 = 500e6;

/// A card that cannot step the world yet.
pub struct PendingCard {
    kernels: Kernels,
    since: Instant,
    /// The world is too large for the stand-in, so nothing is stepped until the card is ready.
    must_wait: bool,
    /// Why the tiles could not move to the card. That is not tried again.
    refusal: Option<Fault>,
    /// [`Engine::follow_compiler`] has failed, so there is nothing left to wait for.
    has_failed: bool,
}

impl PendingCard {
    /// `None` unless the back end is a card with a stand-in.
    pub fn new(world: World, backend: &Backend) -> Option<Self> {
        let card = backend.card().filter(|_| backend.stand_in.is_some())?;
        let kernels = Kernels::new(card, world);
        Some(Self { kernels, since: Instant::now(), must_wait: false, refusal: None, has_failed: false })
    }
}

impl Backend {
    /// Where the tiles are while the card is not ready.
    pub(super) fn while_compiling(&self) -> Self {
        let Some(cpu) = self.stand_in.clone().filter(|_| self.card().is_some()) else { return self.clone() };
        let available = memory::available().min(self.memory_limit.unwrap_or(u64::MAX));
        Self { processor: Processor::Cpu(cpu), memory_limit: Some(available / MEMORY_SHARE), ..self.clone() }
    }
}

impl Engine {
    /// Whether [`Self::follow_compiler`] has work ahead. Stepping calls that by itself.
    pub fn awaits_kernels(&self) -> bool {
        self.may_use_tiles() && self.pending_card.as_ref().is_some_and(|pending| !pending.has_failed)
    }

    /// Moves the tiles to the card if that is ready, or off it if that is worthwhile. It waits for a compile
    /// only under OpenGL, and only while a world is on the card.
    pub fn follow_compiler(&mut self) -> Result<(), Fault> {
        let outcome = if self.may_use_tiles() { self.place_tiles() } else { Ok(()) };
        if let Some(pending) = &mut self.pending_card {
            pending.has_failed = outcome.is_err();
        }
        outcome
    }

    /// The same for work that can do without the card. A failure comes again when the world is stepped.
    pub(super) fn follow_compiler_if_possible(&mut self) {
        if self.may_use_tiles() {
            let _ = self.place_tiles();
        }
    }

    /// [`Self::backend`] with the processor that has the tiles now.
    pub fn backend_at_work(&self) -> Backend {
        Backend { processor: self.algorithms.tiles.processor().clone(), ..self.backend.clone() }
    }

    /// Whether the tiles are on a card that has no kernel for them yet.
    fn lacks_kernel(&self) -> bool {
        self.pending_card.is_some() && matches!(self.algorithms.tiles.processor(), Processor::Gpu(_))
    }

    /// Whether no generation can pass until the card is ready.
    pub(super) fn must_wait_for_card(&self) -> bool {
        let is_too_large = self.pending_card.as_ref().is_some_and(|pending| pending.must_wait);
        self.may_use_tiles() && (is_too_large || self.lacks_kernel())
    }

    /// Does `work`, which steps the world. It gives `None` if that has to wait for the card.
    pub(super) fn unless_waiting_for_card<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        if self.must_wait_for_card() {
            return Ok(None);
        }
        let outcome = work(self);
        let is_full = self.algorithm() == Algorithm::Tiles && self.note_full_stand_in(&outcome);
        if is_full { Ok(None) } else { outcome.map(Some) }
    }

    /// Returns whether tiles had `outcome` only because the stand-in is full. The world then waits for the card.
    fn note_full_stand_in<T>(&mut self, outcome: &Result<T, Fault>) -> bool {
        let is_full = matches!(outcome, Err(Fault::MemoryFull(_))) && !self.lacks_kernel();
        let Some(pending) = self.pending_card.as_mut().filter(|_| is_full) else { return false };
        pending.must_wait = true;
        true
    }

    /// Does `work`, which adds cells to the tiles. If the stand-in has no room, it is done again on the card.
    pub(super) fn with_room_for_tiles(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.follow_compiler_if_possible();
        let outcome = work(self);
        if !self.note_full_stand_in(&outcome) {
            return outcome;
        }
        self.wait_for_card(Duration::MAX, || Ok(()))?;
        work(self)
    }

    /// A card makes a soup at once. So it is waited for as long as moving the soup to it would take.
    pub(super) fn wait_before_soup(
        &mut self,
        cells: u128,
        go_on: impl FnMut() -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.lacks_kernel() {
            return Ok(());
        }
        // Tiles have two bits for each cell.
        let bytes = u64::try_from(cells / 4).unwrap_or(u64::MAX);
        self.wait_for_card(time_to_move(bytes), go_on)
    }

    fn wait_for_card(
        &mut self,
        longest: Duration,
        mut go_on: impl FnMut() -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let started = Instant::now();
        self.place_tiles()?;
        while self.pending_card.is_some() && started.elapsed() + COMPILER_POLL < longest {
            go_on()?;
            std::thread::sleep(COMPILER_POLL);
            self.place_tiles()?;
        }
        Ok(())
    }

    fn may_use_tiles(&self) -> bool {
        pinned(self.world, &self.backend) != Some(Algorithm::HashLife)
    }

    fn place_tiles(&mut self) -> Result<(), Fault> {
        let is_on_card = self.lacks_kernel();
        // It is put back unless the card takes over.
        let Some(mut pending) = self.pending_card.take() else { return Ok(()) };
        let is_card_at_work = self.place_tiles_for(&mut pending, is_on_card);
        if is_card_at_work != Ok(true) {
            self.pending_card = Some(pending);
        }
        is_card_at_work.map(drop)
    }

    /// Returns whether the card has both the tiles and a kernel now.
    fn place_tiles_for(&mut self, pending: &mut PendingCard, is_on_card: bool) -> Result<bool, Fault> {
        if let Some(refusal) = &pending.refusal {
            return Err(refusal.clone());
        }
        if pending.kernels.are_ready()? {
            if !is_on_card {
                self.move_tiles(&self.backend.clone())
                    .inspect_err(|fault| pending.refusal = Some(fault.clone()))?;
            }
            return Ok(true);
        }
        let bytes = self.algorithms.tiles.memory();
        if is_on_card && !pending.must_wait && pending.since.elapsed() >= time_to_move(bytes) {
            let stand_in = self.backend.while_compiling();
            pending.must_wait = stand_in.memory_limit.is_some_and(|limit| bytes > limit);
            if !pending.must_wait {
                match self.move_tiles(&stand_in) {
                    Err(Fault::MemoryFull(_)) => pending.must_wait = true,
                    outcome => outcome?,
                }
            }
        }
        Ok(false)
    }

    /// Moves all of them, or none.
    fn move_tiles(&mut self, to: &Backend) -> Result<(), Fault> {
        self.contest.reset(&mut self.algorithms);
        let old = &mut self.algorithms.tiles;
        let mut new = Tiled::new(self.world, &to.processor, to.memory_limit)?;
        new.set_parity(old.is_odd());
        let mut row = i64::MIN;
        while let Some((strip, next_row)) = old.strip_from(row)? {
            new.paste(&strip, 0, 0, PasteMode::Or)?;
            row = next_row;
        }
        *old = new;
        Ok(())
    }
}

fn time_to_move(bytes: u64) -> Duration {
    Duration::from_secs_f64(bytes as f64 / MOVED_BYTES_PER_SECOND)
}
