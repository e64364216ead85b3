//! The record that undo, the timeline and recovery from a lost device all read.
//!
//! Life is deterministic, so the record is only a log of edits and some checkpoints. Any [`HistoryPosition`] is
//! reached by restoring a checkpoint before it, then stepping and applying the logged edits in turn.
//! A reset or a load begins a new *chapter*, which only its own checkpoints lead into.

use std::ops::Range;
use std::sync::Arc;

use super::edit::Edit;
use super::stored_cells::StoredCells;
use crate::life::pattern::About;
use crate::life::world::{Count, World};

const MAX_CHECKPOINTS: usize = 200;
const MAX_ENTRIES: usize = 20_000;
/// The step of the loaded edits of the first world, which has no world before it for undo to return to.
pub const PERMANENT_STEP: u64 = u64::MAX;

/// A state of the world: so many entries of the log applied, and run up to a generation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HistoryPosition {
    pub applied: usize,
    pub generation: Count,
}

pub struct HistoryEntry {
    /// The generation just before it.
    pub generation: Count,
    /// Neighbours with the same number are undone together.
    pub step: u64,
    /// `None` begins a chapter.
    pub edit: Option<Edit>,
    /// A short cut for undoing the edit while the generation is still the same.
    pub inverse: Option<Edit>,
    /// Where the world stood when this was undone, for redo to return to.
    pub undone_at: Option<Count>,
}

impl HistoryEntry {
    fn memory(&self) -> u64 {
        size_of::<Self>() as u64 + self.edit.iter().chain(&self.inverse).map(Edit::memory).sum::<u64>()
    }
}

pub struct Checkpoint {
    pub at: HistoryPosition,
    pub world: World,
    pub about: Arc<About>,
    pub branch: u64,
    pub cells: StoredCells,
}

impl Checkpoint {
    fn is_on_disk(&self) -> bool {
        self.cells.disk_bytes().is_some()
    }
}

/// What lay ahead until an entry was recorded.
pub struct DiscardedFuture {
    entries: Vec<HistoryEntry>,
    checkpoints: Vec<Checkpoint>,
    furthest: HistoryPosition,
}

pub struct History {
    pub entries: Vec<HistoryEntry>,
    pub applied: usize,
    /// The end of the timeline. Entries past it have been undone.
    pub furthest: HistoryPosition,
    /// In order of their moments.
    checkpoints: Vec<Checkpoint>,
    /// In bytes of memory.
    budget: u64,
    /// Whether the oldest entries have been dropped.
    has_forgotten: bool,
}

impl History {
    pub fn new(generation: Count, budget: u64) -> Self {
        let furthest = HistoryPosition { applied: 0, generation };
        Self {
            entries: Vec::new(),
            applied: 0,
            furthest,
            checkpoints: Vec::new(),
            budget,
            has_forgotten: false,
        }
    }

    /// Logs an entry, in place of everything that lay ahead.
    pub fn record(&mut self, entry: HistoryEntry) -> DiscardedFuture {
        let now = HistoryPosition { applied: self.applied, generation: entry.generation.clone() };
        let entries = self.entries.split_off(self.applied);
        let checkpoints =
            self.checkpoints.split_off(self.checkpoints.partition_point(|other| other.at <= now));
        self.entries.push(entry);
        self.applied += 1;
        let furthest =
            std::mem::replace(&mut self.furthest, HistoryPosition { applied: self.applied, ..now });
        DiscardedFuture { entries, checkpoints, furthest }
    }

    /// Gives the chapter that has just begun the past of its save: a first checkpoint and the edits since.
    /// They are part of `step`, so that undo takes back the load as a whole.
    pub fn add_past(&mut self, step: u64, start: Checkpoint, edits: Vec<(Count, Edit)>) {
        let entry = |(generation, edit)| HistoryEntry {
            generation,
            step,
            edit: Some(edit),
            inverse: None,
            undone_at: None,
        };
        self.entries.extend(edits.into_iter().map(entry));
        self.applied = self.entries.len();
        self.add_checkpoint(start);
    }

    /// Takes back the [`Self::record`] that has just given `future`.
    pub fn retract(&mut self, future: DiscardedFuture) {
        self.entries.pop();
        self.applied -= 1;
        self.entries.extend(future.entries);
        self.checkpoints.extend(future.checkpoints);
        self.furthest = future.furthest;
    }

    /// Drops the chapter before one that has just begun, if it has no edits. The new one takes over its
    /// number, which is returned.
    pub fn forget_branch_before(&mut self) -> Option<u64> {
        let [.., HistoryEntry { edit: None, .. }, HistoryEntry { edit: None, .. }] = self.entries[..] else {
            return None;
        };
        let before = self.applied - 1;
        let number = self.checkpoints.iter().find(|checkpoint| checkpoint.at.applied == before)?.branch;
        self.checkpoints.retain(|checkpoint| checkpoint.at.applied != before);
        for checkpoint in self.checkpoints.iter_mut().filter(|checkpoint| checkpoint.at.applied > before) {
            checkpoint.at.applied = before;
            checkpoint.branch = number;
        }
        self.entries.pop();
        self.applied = before;
        self.furthest.applied = before;
        Some(number)
    }

    pub fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        if let Err(place) = self.checkpoints.binary_search_by(|other| other.at.cmp(&checkpoint.at)) {
            self.checkpoints.insert(place, checkpoint);
        }
        while (self.checkpoints.len() > MAX_CHECKPOINTS || self.memory() > self.budget)
            && self.thin_checkpoints(false)
        {}
    }

    pub fn memory(&self) -> u64 {
        let checkpoints = self.checkpoints.iter().map(|checkpoint| checkpoint.cells.memory());
        self.entries.iter().map(HistoryEntry::memory).chain(checkpoints).sum()
    }

    pub fn forget_checkpoints(&mut self) {
        self.checkpoints.clear();
    }

    /// Forgets the generations after this one, which is not before the last edit that is applied.
    pub fn end_timeline_at(&mut self, generation: &Count) {
        let end = HistoryPosition { applied: self.applied, generation: generation.clone() };
        self.checkpoints.retain(|checkpoint| checkpoint.at.applied != end.applied || checkpoint.at <= end);
        self.furthest = end.min(self.furthest.clone());
    }

    pub fn disk_bytes(&self) -> u64 {
        self.checkpoints.iter().filter_map(|checkpoint| checkpoint.cells.disk_bytes()).sum()
    }

    /// Drops checkpoints on disk until they take at most `bytes`: those that can be recomputed, then the oldest.
    pub fn trim_files(&mut self, bytes: u64) {
        while self.disk_bytes() > bytes {
            if !self.thin_checkpoints(true) {
                self.checkpoints.extract_if(.., |checkpoint| checkpoint.is_on_disk()).next();
            }
        }
    }

    /// Forgets what is needed least until the budget holds. Moments from before the call become invalid.
    pub fn trim(&mut self) {
        while self.applied > MAX_ENTRIES || self.memory() > self.budget {
            if self.applied <= MAX_ENTRIES && self.thin_checkpoints(false) {
                continue;
            }
            let forgotten = self.applied.div_ceil(4);
            self.entries.drain(..forgotten);
            self.checkpoints.retain(|checkpoint| forgotten > 0 && checkpoint.at.applied >= forgotten);
            self.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.at.applied -= forgotten);
            self.has_forgotten |= forgotten > 0;
            self.applied -= forgotten;
            self.furthest.applied -= forgotten;
            if forgotten == 0 {
                return;
            }
        }
    }

    /// Drops one checkpoint, on disk or else in memory, that can be recomputed from the one before, so that
    /// those left lie ever further apart towards the past. Returns whether there was one.
    fn thin_checkpoints(&mut self, on_disk: bool) -> bool {
        let redundancy = |index: &usize| {
            let before = &self.checkpoints[index - 1].at.generation;
            let at = &self.checkpoints[*index].at.generation;
            let end = &self.furthest.generation;
            let distance_from_end = at.max(end).saturating_sub(at.min(end)).to_f64();
            distance_from_end / (at.saturating_sub(before).to_f64() + 1.0)
        };
        let spare = (1..self.checkpoints.len())
            .filter(|index| self.checkpoints[*index].is_on_disk() == on_disk)
            .filter(|index| self.leads_to(&self.checkpoints[index - 1].at, &self.checkpoints[*index].at))
            .max_by(|first, second| redundancy(first).total_cmp(&redundancy(second)));
        let Some(index) = spare else { return false };
        self.checkpoints.remove(index);
        true
    }

    /// Whether stepping and applying entries gets from one moment to the other.
    pub fn leads_to(&self, from: &HistoryPosition, to: &HistoryPosition) -> bool {
        self.entries.get(from.applied..to.applied).is_some_and(|between| {
            between.iter().all(|entry| entry.edit.is_some())
                && from.generation <= *between.first().map_or(&to.generation, |entry| &entry.generation)
        })
    }

    pub fn checkpoint_before(&self, position: &HistoryPosition) -> Option<&Checkpoint> {
        self.checkpoints_before(position).next_back()
    }

    /// All that lead to `position`, the earliest first.
    pub fn checkpoints_before(
        &self,
        position: &HistoryPosition,
    ) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter().filter(|checkpoint| self.leads_to(&checkpoint.at, position))
    }

    /// How many entries had been applied when the chapter of `position` began, unless that is forgotten.
    pub fn branch_start(&self, position: &HistoryPosition) -> Option<usize> {
        let opening = self.entries[..position.applied].iter().rposition(|entry| entry.edit.is_none());
        opening.map(|index| index + 1).or((!self.has_forgotten).then_some(0))
    }

    /// Whether a chapter begins within these entries.
    pub fn opens_branch(&self, entries: Range<usize>) -> bool {
        self.entries[entries].iter().any(|entry| entry.edit.is_none())
    }

    /// The first generation of the timeline, if any can be returned to.
    pub fn earliest(&self) -> Option<&Count> {
        let mut positions = self.checkpoints.iter().map(|checkpoint| &checkpoint.at);
        positions.find(|at| self.leads_to(at, &self.furthest)).map(|at| &at.generation)
    }

    /// The moment on the timeline that shows `generation` with all of its edits.
    pub fn position_at(&self, generation: Count) -> HistoryPosition {
        let timeline = &self.entries[..self.furthest.applied];
        let last = timeline.iter().rposition(|entry| entry.edit.is_none() || entry.generation <= generation);
        HistoryPosition { applied: last.map_or(0, |index| index + 1), generation }
    }

    /// The entries that undo would take back.
    pub fn last_step(&self) -> Option<Range<usize>> {
        let done =
            self.entries[..self.applied].chunk_by(|first, second| first.step == second.step).next_back()?;
        (done[0].step != PERMANENT_STEP).then(|| self.applied - done.len()..self.applied)
    }

    /// Where redo leads.
    pub fn after_next_step(&self) -> Option<HistoryPosition> {
        let step = self.entries[self.applied..].chunk_by(|first, second| first.step == second.step).next()?;
        let last = step.last()?;
        Some(HistoryPosition {
            applied: self.applied + step.len(),
            generation: last.undone_at.as_ref().unwrap_or(&last.generation).clone(),
        })
    }
}
