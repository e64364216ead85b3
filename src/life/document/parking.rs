//! Giving a resting document's memory back, and taking it again.
//!
//! A world is *parked* while its cells are stored outside its engine, which is then an empty stand-in on the CPU.
//! Nothing may read or change a parked world before [`Document::unpark`].

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use super::memory_sharing::{Holdings, Release};
use super::progress::OnProgress;
use super::state::Document;
use super::stored_cells::{CellCopy, StoredCells};
use crate::life::engine::Engine;
use crate::life::store::snapshot::past::MAX_CELL_BYTES;
use crate::shared::text::Message;

/// A smaller world is not worth parking.
const LEAST_PARKED_BYTES: u64 = 1 << 20;
/// Checkpoints up to this size stay in memory, since a save's starting pattern is taken only from there.
const LARGEST_CHECKPOINT_KEPT: u64 = 2 * MAX_CELL_BYTES;

impl Document {
    pub(super) fn holdings(&self) -> Holdings {
        let engine = &self.timeline.engine;
        let cells = self.parked.as_ref().map_or_else(|| engine.cell_memory(), StoredCells::memory);
        let on_card = if engine.is_on_card() { cells } else { 0 };
        Holdings { cells, on_card, history: self.timeline.history.memory() }
    }

    /// Gives memory back. What cannot be stored elsewhere, or not before `progress` cancels, stays where it is.
    pub(super) fn release(&mut self, release: Release, progress: &mut OnProgress) -> Result<(), Message> {
        let folder = self.saves.data_dir().to_owned();
        self.timeline.engine.free_caches();
        self.timeline.history.free_memory(LARGEST_CHECKPOINT_KEPT, &folder);
        if let Some(cells) = &mut self.parked {
            if release == Release::All {
                cells.move_to_disk(self.timeline.engine.world(), &folder);
            }
            return Ok(());
        }
        let engine = &self.timeline.engine;
        let is_wanted = release == Release::All || release == Release::Card && engine.is_on_card();
        if !is_wanted || engine.cell_memory() < LEAST_PARKED_BYTES {
            return Ok(());
        }
        // A parked world cannot be autosaved, so that comes first.
        self.timeline.finish_seek(Instant::now())?;
        if self.autosave_now(progress).is_err() {
            return Ok(());
        }
        let engine = &mut self.timeline.engine;
        let in_memory =
            if release == Release::Card { CellCopy::of(engine, u64::MAX, progress).ok() } else { None };
        let cells = in_memory
            .map(StoredCells::Memory)
            .or_else(|| StoredCells::on_disk(engine, &folder, progress).ok());
        if cells.is_some() {
            let mut stand_in = Engine::new(engine.world(), &self.timeline.backends.cpu())?;
            stand_in.set_generation(engine.generation().clone());
            stand_in.set_schedule(engine.schedule().clone());
            *engine = stand_in;
            self.parked = cells;
        }
        Ok(())
    }

    /// Puts the cells of a parked world back into an engine. If that fails, the world stays parked.
    pub(super) fn unpark(&mut self) -> Result<(), Message> {
        let Some(cells) = &self.parked else { return Ok(()) };
        let backends = &self.timeline.backends;
        let stand_in = &self.timeline.engine;
        let gpu = backends.preferred().gpu().cloned();
        let restore = || {
            let mut engine = backends.engine(stand_in.world())?;
            cells.restore_into(&mut engine, backends)?;
            engine.set_generation(stand_in.generation().clone());
            engine.set_schedule(stand_in.schedule().clone());
            Ok::<_, Message>(engine)
        };
        let restored = catch_unwind(AssertUnwindSafe(|| backends.sharing.retry_with_more_memory(restore)));
        self.timeline.engine = match (restored, gpu.and_then(|gpu| gpu.check().err())) {
            // wgpu sometimes panics when the device is lost during a call.
            (_, Some(fault)) => return Err(fault.into()),
            (outcome, None) => outcome.unwrap_or_else(|panic| resume_unwind(panic))?,
        };
        self.parked = None;
        Ok(())
    }
}
