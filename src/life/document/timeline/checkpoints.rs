//! Deciding when a checkpoint is worth its cost, and whether it goes to memory or to disk.
//!
//! A *checkpoint* is a copy of the cells from which later generations can be recomputed. A *branch* lasts
//! from one new world, load or reset to the next.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::life::document::history::History;
use crate::life::document::progress::OnProgress;
use crate::life::document::stored_cells::{CellCopy, CopyError, StoredCells};
use crate::life::engine::Engine;
use crate::shared::memory;
use crate::shared::text::Message;

/// The least computing time between two checkpoints.
const MIN_SPACING: Duration = Duration::from_millis(40);
/// The assumed speed of writing a checkpoint to disk, until one has been timed.
const GUESSED_BYTES_PER_SECOND: f64 = 250e6;
/// The most memory and disk space that the history may take, in bytes.
const TIMELINE_MEMORY: u64 = 512 << 20;
const TIMELINE_DISK: u64 = 8 << 30;
/// The least computing time between checkpoints that are taken only for recovery.
const RECOVERY_SPACING: Duration = Duration::from_secs(60);
/// The computing time between those checkpoints is also at least this many times their cost.
const RECOVERY_WORK_PER_COST: u32 = 30;
/// After a cancelled attempt, the next one waits this many times as long as that attempt took.
const PAUSE_PER_CANCELLED_COST: u32 = 25;

/// The space that a document's history may use.
#[derive(Clone)]
pub struct HistoryBudget {
    pub memory_bytes: u64,
    /// The disk space in `folder` for checkpoints that are too large for the memory.
    pub disk_bytes: u64,
    pub folder: PathBuf,
    /// Whether checkpoints are kept for undo and seeking, rather than only for recovery.
    pub keeps_timeline: bool,
}

impl HistoryBudget {
    pub fn for_timeline(folder: &Path) -> Self {
        let memory_bytes = TIMELINE_MEMORY.min(memory::available() / 4);
        Self { memory_bytes, disk_bytes: TIMELINE_DISK, folder: folder.to_owned(), keeps_timeline: true }
    }

    /// Returns the budget for a run that never goes back, which holds no copy of the cells in memory.
    pub fn for_recovery() -> Self {
        Self { memory_bytes: 0, disk_bytes: 0, folder: std::env::temp_dir(), keeps_timeline: false }
    }

    /// Returns the most bytes that one copy of the cells may take in memory, so that three copies fit.
    pub(super) fn largest_copy(&self) -> u64 {
        self.memory_bytes / 3
    }
}

/// Why a checkpoint is being considered, which determines how much it may cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// A new world has arrived, to which no other checkpoint leads, or the topology has just changed.
    BranchOpens,
    /// The user is waiting for another world, and is unlikely to return to this one.
    BranchCloses,
    /// The user is seeking backwards, and may cancel or close the window on the way.
    SeekingBack,
    /// The world is running, and has to wait for the checkpoint.
    Running,
    /// Nothing is waiting for the checkpoint, or a step back from here is likely.
    Convenient,
}

/// Decides when to take a checkpoint, and copies the cells for it.
pub struct Checkpointer {
    budget: HistoryBudget,
    /// The computing time since the last checkpoint, which a step back would have to repeat.
    pub work: Duration,
    /// The measured or estimated time that one checkpoint takes.
    cost: Duration,
    goes_to_disk: bool,
    /// The earliest time for the next attempt, after one was cancelled.
    not_before: Option<Instant>,
}

impl Checkpointer {
    pub fn new(budget: HistoryBudget) -> Self {
        Self { budget, work: Duration::ZERO, cost: Duration::ZERO, goes_to_disk: false, not_before: None }
    }

    pub fn budget(&self) -> &HistoryBudget {
        &self.budget
    }

    /// Forgets all that has been measured.
    pub fn reset(&mut self) {
        self.work = Duration::ZERO;
        self.cost = Duration::ZERO;
        self.goes_to_disk = false;
        self.not_before = None;
    }

    fn is_due(&self, occasion: Occasion) -> bool {
        // A checkpoint is due once the computing since the last one has taken this many times its cost.
        let work_per_cost = match (occasion, self.goes_to_disk) {
            (Occasion::BranchOpens, _) => return true,
            (Occasion::BranchCloses | Occasion::SeekingBack, true) => return false,
            (Occasion::BranchCloses, false) => 0,
            (Occasion::Convenient | Occasion::SeekingBack, _) => 2,
            (Occasion::Running, false) => 25,
            (Occasion::Running, true) => 100,
        };
        self.work > MIN_SPACING.max(self.cost * work_per_cost)
            && self.not_before.is_none_or(|time| time <= Instant::now())
    }

    /// Copies the cells if a checkpoint is due and there is room for it. Older checkpoints on disk may be
    /// dropped from `history` to make that room.
    pub fn copy_if_due(
        &mut self,
        engine: &mut Engine,
        history: &mut History,
        occasion: Occasion,
        progress: &mut OnProgress,
    ) -> Result<Option<StoredCells>, Message> {
        if !self.budget.keeps_timeline || !self.is_due(occasion) {
            return Ok(None);
        }
        let started = Instant::now();
        let mut attempt = CellCopy::of(engine, self.budget.largest_copy(), progress).map(StoredCells::Memory);
        if let Err(CopyError::TooLarge(bytes)) = attempt {
            if !self.goes_to_disk {
                self.goes_to_disk = true;
                self.cost = Duration::from_secs_f64(bytes as f64 / GUESSED_BYTES_PER_SECOND);
            }
            // A checkpoint on disk costs more, so it may not be due yet.
            if !self.is_due(occasion) {
                return Ok(None);
            }
            attempt = self.copy_to_disk(engine, history, bytes, progress);
        }
        let cost = started.elapsed();
        match attempt {
            Ok(cells) => {
                self.reset();
                self.cost = cost;
                self.goes_to_disk = cells.disk_bytes().is_some();
                return Ok(Some(cells));
            }
            Err(CopyError::TooLarge(_)) => self.work = Duration::ZERO,
            Err(CopyError::Cancelled) => {
                self.not_before = Some(Instant::now() + cost * PAUSE_PER_CANCELLED_COST)
            }
            Err(CopyError::Failed(cause)) => return Err(cause),
        }
        Ok(None)
    }

    /// For a run that keeps no timeline, copies the cells to disk if that is due. Only cells on a graphics
    /// device are copied, since no others can be lost.
    pub fn copy_for_recovery(
        &mut self,
        engine: &mut Engine,
        at_once: bool,
        progress: &mut OnProgress,
    ) -> Option<StoredCells> {
        let is_due = at_once || self.work >= RECOVERY_SPACING.max(self.cost * RECOVERY_WORK_PER_COST);
        if !is_due || self.budget.keeps_timeline || engine.backend().gpu().is_none() {
            return None;
        }
        let started = Instant::now();
        let cells = StoredCells::on_disk(engine, &self.budget.folder, progress).ok();
        self.reset();
        self.cost = started.elapsed();
        cells
    }

    /// Writes a checkpoint of about `bytes` to disk. It leaves three quarters of the free space to saves and
    /// to other programs.
    fn copy_to_disk(
        &self,
        engine: &mut Engine,
        history: &mut History,
        bytes: u64,
        progress: &mut OnProgress,
    ) -> Result<StoredCells, CopyError> {
        let HistoryBudget { disk_bytes, folder, .. } = &self.budget;
        let free = std::fs::create_dir_all(folder).and_then(|()| fs4::available_space(folder));
        let room = free.map_or(0, |free| (free + history.disk_bytes()) / 4).min(*disk_bytes);
        // Two checkpoints must fit, because the previous one is still needed while the new one is written.
        if bytes > room / 2 {
            return Err(CopyError::TooLarge(bytes));
        }
        history.trim_files(room - bytes);
        match StoredCells::on_disk(engine, folder, progress) {
            // A failed write counts as a lack of room, so the checkpoint is skipped without an error.
            Err(CopyError::Failed(_)) => Err(CopyError::TooLarge(bytes)),
            outcome => outcome,
        }
    }
}
