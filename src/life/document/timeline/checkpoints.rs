//! When a checkpoint is worth its cost, and whether it goes to memory or to disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Timeline;
use crate::life::document::history::Checkpoint;
use crate::life::document::progress::OnProgress;
use crate::life::document::stored_cells::{CellCopy, CopyError, StoredCells};
use crate::shared::memory;
use crate::shared::text::Message;

/// Checkpoints lie at least this much computing apart.
const MIN_SPACING: Duration = Duration::from_millis(40);
/// Stands in for the speed of writing one to disk until that has been timed.
const GUESSED_BYTES_PER_SECOND: f64 = 250e6;
/// The most that undo and the timeline may take, in bytes.
const TIMELINE_MEMORY: u64 = 512 << 20;
const TIMELINE_DISK: u64 = 8 << 30;
/// The least computing between checkpoints that serve only recovery.
const RECOVERY_SPACING: Duration = Duration::from_secs(60);
const RECOVERY_WORK_PER_COST: u32 = 30;

/// The room for undo and the timeline.
#[derive(Clone)]
pub struct Budget {
    pub memory_bytes: u64,
    /// For checkpoints that are too large for the memory.
    pub disk_bytes: u64,
    pub folder: PathBuf,
    pub keeps_timeline: bool,
}

impl Budget {
    pub fn for_timeline(folder: &Path) -> Self {
        let memory_bytes = TIMELINE_MEMORY.min(memory::available() / 4);
        Self { memory_bytes, disk_bytes: TIMELINE_DISK, folder: folder.to_owned(), keeps_timeline: true }
    }

    /// For a run that never goes back: no copy of the cells is held in memory.
    pub fn for_recovery() -> Self {
        Self { memory_bytes: 0, disk_bytes: 0, folder: std::env::temp_dir(), keeps_timeline: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Nothing else leads to these cells.
    BranchOpens,
    /// The user is waiting for another world, and is unlikely to return to this one.
    BranchCloses,
    /// The user is going back, and may cancel or close on the way.
    Leaving,
    /// The world stands still meanwhile.
    Running,
    /// Nothing is held up, or a step back from here is likely.
    Convenient,
}

#[derive(Default)]
pub struct Schedule {
    /// The computing since the last checkpoint, which a step back would repeat.
    pub work: Duration,
    cost: Duration,
    goes_to_disk: bool,
    /// Holds off the next attempt after one was given up.
    not_before: Option<Instant>,
}

impl Schedule {
    fn is_due(&self, occasion: Occasion) -> bool {
        let work_per_cost = match (occasion, self.goes_to_disk) {
            (Occasion::BranchOpens, _) => return true,
            (Occasion::BranchCloses | Occasion::Leaving, true) => return false,
            (Occasion::BranchCloses, false) => 0,
            (Occasion::Convenient | Occasion::Leaving, _) => 2,
            (Occasion::Running, false) => 25,
            (Occasion::Running, true) => 100,
        };
        self.work > MIN_SPACING.max(self.cost * work_per_cost)
            && self.not_before.is_none_or(|time| time <= Instant::now())
    }
}

impl Timeline {
    /// `progress` gives the checkpoint up by failing.
    pub fn checkpoint_if_due(
        &mut self,
        occasion: Occasion,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        if !self.budget.keeps_timeline || !self.schedule.is_due(occasion) {
            return Ok(());
        }
        let (started, limit) = (Instant::now(), self.largest_copy());
        let mut attempt = CellCopy::of(&mut self.engine, limit, progress).map(StoredCells::Memory);
        if let Err(CopyError::TooLarge(bytes)) = attempt {
            if !std::mem::replace(&mut self.schedule.goes_to_disk, true) {
                self.schedule.cost = Duration::from_secs_f64(bytes as f64 / GUESSED_BYTES_PER_SECOND);
            }
            if !self.schedule.is_due(occasion) {
                return Ok(());
            }
            attempt = self.copy_to_disk(bytes, progress);
        }
        let cost = started.elapsed();
        match attempt {
            Ok(cells) => {
                self.schedule =
                    Schedule { cost, goes_to_disk: cells.disk_bytes().is_some(), ..Default::default() };
                self.keep(cells);
            }
            Err(CopyError::TooLarge(_)) => self.schedule.work = Duration::ZERO,
            Err(CopyError::Cancelled) => self.schedule.not_before = Some(Instant::now() + cost * 25),
            Err(CopyError::Failed(cause)) => return Err(cause),
        }
        Ok(())
    }

    /// Where there is no timeline: one checkpoint on disk, and only of cells that a device could lose.
    pub fn checkpoint_for_recovery(&mut self, at_once: bool, progress: &mut OnProgress) {
        let is_due = at_once
            || self.schedule.work >= RECOVERY_SPACING.max(self.schedule.cost * RECOVERY_WORK_PER_COST);
        if !is_due || self.budget.keeps_timeline || self.engine.backend().gpu().is_none() {
            return;
        }
        let started = Instant::now();
        // Without room for a new checkpoint, the old one still serves.
        if let Ok(cells) = StoredCells::on_disk(&mut self.engine, &self.budget.folder, progress) {
            self.history.forget_checkpoints();
            self.keep(cells);
        }
        self.schedule = Schedule { cost: started.elapsed(), ..Default::default() };
    }

    pub(super) fn keep(&mut self, cells: StoredCells) {
        let (at, world, about) = (self.now(), self.engine.world(), Arc::clone(&self.about));
        self.history.add_checkpoint(Checkpoint { at, world, about, branch: self.branch, cells });
    }

    /// Leaves three quarters of the disk's free space to saves and to other programs.
    fn copy_to_disk(&mut self, bytes: u64, progress: &mut OnProgress) -> Result<StoredCells, CopyError> {
        let Budget { disk_bytes, folder, .. } = &self.budget;
        let free = std::fs::create_dir_all(folder).and_then(|()| fs4::available_space(folder));
        let room = free.map_or(0, |free| (free + self.history.disk_bytes()) / 4).min(*disk_bytes);
        // The new one is written while the one before is still needed.
        if bytes > room / 2 {
            return Err(CopyError::TooLarge(bytes));
        }
        self.history.trim_files(room - bytes);
        match StoredCells::on_disk(&mut self.engine, folder, progress) {
            Err(CopyError::Failed(_)) => Err(CopyError::TooLarge(bytes)),
            outcome => outcome,
        }
    }
}
