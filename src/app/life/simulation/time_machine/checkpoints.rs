//! When a checkpoint is worth its cost, and whether it goes to memory or to disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::TimeMachine;
use crate::app::life::simulation::edit::copy_of;
use crate::app::life::simulation::history::{Checkpoint, Contents};
use crate::cell_file::CellFile;
use crate::start::Progress;
use crate::text::Message;

/// Checkpoints lie at least this much computing apart.
const LEAST_SPACING: Duration = Duration::from_millis(40);
/// Stands in for the speed of writing one to disk until that has been timed.
const GUESSED_BYTES_PER_SECOND: f64 = 250e6;

/// The room for undo and the timeline.
#[derive(Clone)]
pub struct Budget {
    pub memory_bytes: u64,
    /// For checkpoints that are too large for the memory.
    pub disk_bytes: u64,
    pub folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Nothing else leads to these cells.
    ChapterOpens,
    /// The user is waiting for another world, and is unlikely to return to this one.
    ChapterCloses,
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
            (Occasion::ChapterOpens, _) => return true,
            (Occasion::ChapterCloses, true) => return false,
            (Occasion::ChapterCloses, false) => 0,
            (Occasion::Convenient, _) => 2,
            (Occasion::Running, false) => 25,
            (Occasion::Running, true) => 100,
        };
        self.work > LEAST_SPACING.max(self.cost * work_per_cost)
            && self.not_before.is_none_or(|time| time <= Instant::now())
    }
}

enum Attempt {
    Made(Contents),
    TooLarge { bytes: u64 },
    Interrupted,
}

impl TimeMachine {
    /// `progress` gives the checkpoint up by failing.
    pub fn checkpoint_if_due(&mut self, occasion: Occasion, progress: &mut Progress) -> Result<(), Message> {
        if !self.schedule.is_due(occasion) {
            return Ok(());
        }
        let started = Instant::now();
        let mut attempt = self.copy_to_memory(progress)?;
        let mut goes_to_disk = false;
        if let Attempt::TooLarge { bytes } = attempt {
            if !std::mem::replace(&mut self.schedule.goes_to_disk, true) {
                self.schedule.cost = Duration::from_secs_f64(bytes as f64 / GUESSED_BYTES_PER_SECOND);
            }
            if !self.schedule.is_due(occasion) {
                return Ok(());
            }
            (attempt, goes_to_disk) = (self.copy_to_disk(bytes, progress), true);
        }
        let cost = started.elapsed();
        match attempt {
            Attempt::Made(contents) => {
                self.keep(contents);
                self.schedule = Schedule { cost, goes_to_disk, ..Default::default() };
            }
            Attempt::TooLarge { .. } => self.schedule.work = Duration::ZERO,
            Attempt::Interrupted => self.schedule.not_before = Some(Instant::now() + cost * 25),
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, contents: Contents) {
        let (at, world, about) = (self.now(), self.engine.world(), Arc::clone(&self.about));
        self.history.add_checkpoint(Checkpoint { at, world, about, contents });
    }

    fn copy_to_memory(&mut self, progress: &mut Progress) -> Result<Attempt, Message> {
        let (started, limit, population) = (Instant::now(), self.largest_copy(), self.engine.population());
        let (whole, mut failure) = (self.engine.world().size.rect(), Attempt::Interrupted);
        let copy = copy_of(&mut self.engine, whole, |bytes, copied| {
            let share = copied as f64 / population.max(1) as f64;
            // Once a fair sample is in, its bytes for each live cell tell whether the rest will fit.
            if bytes >= limit / 32 && bytes as f64 > limit as f64 * share {
                failure = Attempt::TooLarge { bytes: (bytes as f64 / share) as u64 };
                return false;
            }
            // A small copy is finished sooner than anyone could notice.
            started.elapsed() < Duration::from_millis(4) || progress(share as f32).is_ok()
        })?;
        Ok(copy.map_or(failure, |pastes| Attempt::Made(Contents::Edits(pastes))))
    }

    /// Leaves three quarters of the disk's free space to saves and to other programs.
    fn copy_to_disk(&mut self, bytes: u64, progress: &mut Progress) -> Attempt {
        let Budget { disk_bytes, folder, .. } = &self.budget;
        let free = std::fs::create_dir_all(folder).and_then(|()| fs4::available_space(folder));
        let room = free.map_or(0, |free| (free + self.history.disk_bytes()) / 4).min(*disk_bytes);
        // The new one is written while the one before is still needed.
        if bytes > room / 2 {
            return Attempt::TooLarge { bytes };
        }
        self.history.trim_files(room - bytes);
        let mut interrupted = false;
        let mut watched = |share| progress(share).inspect_err(|_| interrupted = true);
        match CellFile::write(&mut self.engine, folder, &mut watched) {
            Ok(file) => Attempt::Made(Contents::File(file)),
            Err(_) if interrupted => Attempt::Interrupted,
            Err(_) => Attempt::TooLarge { bytes },
        }
    }
}
