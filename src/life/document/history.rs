//! The record on which undo, seeking and recovery from a lost device are all based.
//!
//! Life is deterministic, so the record is only a log of edits and some checkpoints, which are copies of the
//! cells. Any [`HistoryPosition`] is reached by restoring an earlier checkpoint, then stepping and applying
//! the logged edits in order.
//!
//! A reset or a load begins a new *branch*, whose positions can be reached only from its own checkpoints. The
//! *timeline* is the range of generations from [`History::earliest`] to [`History::furthest`]. To *seek* is to move
//! to a generation within it or beyond its end.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::edit::Edit;
use super::stored_cells::StoredCells;
use crate::life::world::{Count, Rule, Schedule, World};

const MAX_CHECKPOINTS: usize = 200;
/// How many checkpoints [`History::free_memory`] leaves, unless more are needed to reach every position.
const CHECKPOINTS_AT_REST: usize = 3;
const MAX_ENTRIES: usize = 20_000;
/// The two values for the `on_disk` argument of [`History::thin_checkpoints`].
const IN_MEMORY: bool = false;
const ON_DISK: bool = true;
/// The undo step of the edits that were loaded with a document's first world. It cannot be undone, because
/// there is no earlier world to return to.
pub const PERMANENT_STEP: u64 = u64::MAX;

/// Identifies a state of the world: the first `applied` entries of the log have been applied, and the world
/// has run up to `generation`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HistoryPosition {
    pub applied: usize,
    pub generation: Count,
}

/// One change in the log.
pub struct HistoryEntry {
    /// The world's generation just before the entry was applied.
    pub generation: Count,
    /// The undo step. Consecutive entries with the same number are undone together.
    pub step: u64,
    /// `None` marks the start of a new branch.
    pub edit: Option<Edit>,
    /// An edit that undoes this one without a checkpoint. It is valid only while the world is at
    /// `generation`.
    pub inverse: Option<Edit>,
    /// The world's generation when this entry was undone, to which redo returns.
    pub undone_at: Option<Count>,
}

impl HistoryEntry {
    pub fn memory(&self) -> u64 {
        size_of::<Self>() as u64 + self.edit.iter().chain(&self.inverse).map(Edit::memory).sum::<u64>()
    }
}

/// The complete state of the world at one position.
pub struct Checkpoint {
    pub at: HistoryPosition,
    pub world: World,
    pub schedule: Schedule,
    pub branch: u64,
    pub cells: StoredCells,
}

impl Checkpoint {
    fn is_on_disk(&self) -> bool {
        self.cells.disk_bytes().is_some()
    }
}

/// The entries and checkpoints after the current position, which recording a new entry has displaced.
pub struct DiscardedFuture {
    entries: Vec<HistoryEntry>,
    checkpoints: Vec<Checkpoint>,
    furthest: HistoryPosition,
}

/// Identifies the edits that have been applied, whatever the generation. Undo and redo lead back to an equal mark, and
/// other edits never do.
#[derive(Clone, Copy, PartialEq)]
pub struct EditMark {
    count: usize,
    last_step: Option<u64>,
}

pub struct History {
    pub entries: Vec<HistoryEntry>,
    /// The number of entries that have been applied to the engine.
    pub applied: usize,
    /// The end of the timeline. The entries after it have been undone.
    pub furthest: HistoryPosition,
    /// Sorted by position.
    checkpoints: Vec<Checkpoint>,
    /// The memory limit, in bytes.
    budget: u64,
    /// How many of the oldest entries have been dropped.
    forgotten: usize,
}

impl History {
    pub fn new(generation: Count, budget: u64) -> Self {
        let furthest = HistoryPosition { applied: 0, generation };
        Self { entries: Vec::new(), applied: 0, furthest, checkpoints: Vec::new(), budget, forgotten: 0 }
    }

    /// Logs an entry at the current position, and removes and returns everything after that position.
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

    /// Adds a save's stored history to the branch that has just begun: its first checkpoint and the edits
    /// since. The edits belong to `step`, so that one undo takes back the entire load.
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

    /// Reverts the call of [`Self::record`] that has just returned `future`.
    pub fn retract(&mut self, future: DiscardedFuture) {
        self.entries.pop();
        self.applied -= 1;
        self.entries.extend(future.entries);
        self.checkpoints.extend(future.checkpoints);
        self.furthest = future.furthest;
    }

    /// Drops the branch before the one that has just begun, provided that it has no edits and its own start is an
    /// entry of the log. The new branch takes over the dropped one's number, which is returned.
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

    /// Returns the last applied entries, as far as they belong to `step`.
    pub fn entries_of(&self, step: u64) -> &[HistoryEntry] {
        let applied = &self.entries[..self.applied];
        &applied[applied.iter().rposition(|entry| entry.step != step).map_or(0, |before| before + 1)..]
    }

    /// Replaces the [entries of](Self::entries_of) `step` by the start of a branch, and drops all that lies after that.
    pub fn collapse(&mut self, step: u64) {
        let first = self.applied - self.entries_of(step).len();
        let generation =
            self.entries.get(first).map_or(&self.furthest.generation, |entry| &entry.generation).clone();
        self.applied = first;
        self.record(HistoryEntry { generation, step, edit: None, inverse: None, undone_at: None });
    }

    pub fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        if let Err(index) = self.checkpoints.binary_search_by(|other| other.at.cmp(&checkpoint.at)) {
            self.checkpoints.insert(index, checkpoint);
        }
        while (self.checkpoints.len() > MAX_CHECKPOINTS || self.memory() > self.budget)
            && self.thin_checkpoints(IN_MEMORY)
        {}
    }

    pub fn memory(&self) -> u64 {
        let checkpoints = self.checkpoints.iter().map(|checkpoint| checkpoint.cells.memory());
        self.entries.iter().map(HistoryEntry::memory).chain(checkpoints).sum::<u64>() + self.memory_of_rules()
    }

    /// Returns the bytes of the rule files that the history keeps in memory, however often it holds each. The engine
    /// needs one of them anyway, and forgetting would not free that one, so the largest does not count.
    fn memory_of_rules(&self) -> u64 {
        let edits = self.entries.iter().flat_map(|entry| entry.edit.iter().chain(&entry.inverse));
        let of_edits = edits.filter_map(|edit| if let Edit::Rule(rule) = edit { Some(rule) } else { None });
        let rules = of_edits.chain(self.checkpoints.iter().map(|checkpoint| &checkpoint.world.rule));
        let sizes: FxHashMap<_, _> =
            rules.filter_map(Rule::file).map(|file| (std::ptr::from_ref(file), file.memory())).collect();
        sizes.values().sum::<u64>() - sizes.values().max().unwrap_or(&0)
    }

    pub fn edit_mark(&self) -> EditMark {
        let is_change = |entry: &HistoryEntry| !entry.edit.as_ref().is_some_and(Edit::is_nothing);
        let last = self.entries[..self.applied].iter().rposition(is_change);
        EditMark {
            count: self.forgotten + last.map_or(0, |index| index + 1),
            last_step: last.map(|index| self.entries[index].step),
        }
    }

    /// Frees memory without shortening the history. Checkpoints that can be recomputed are dropped, down to a few, and
    /// those of the rest that take more than `largest_kept` bytes move to files in `folder`.
    pub fn free_memory(&mut self, largest_kept: u64, folder: &Path) {
        while self.checkpoints.len() > CHECKPOINTS_AT_REST && self.thin_checkpoints(IN_MEMORY) {}
        for Checkpoint { cells, world, .. } in &mut self.checkpoints {
            if cells.memory() > largest_kept {
                cells.move_to_disk(world, folder);
            }
        }
    }

    pub fn forget_checkpoints(&mut self) {
        self.checkpoints.clear();
    }

    /// Forgets the generations after `generation`, which must not be before the last applied edit.
    pub fn end_timeline_at(&mut self, generation: &Count) {
        let end = HistoryPosition { applied: self.applied, generation: generation.clone() };
        self.checkpoints.retain(|checkpoint| checkpoint.at.applied != end.applied || checkpoint.at <= end);
        self.furthest = end.min(self.furthest.clone());
    }

    pub fn disk_bytes(&self) -> u64 {
        self.checkpoints.iter().filter_map(|checkpoint| checkpoint.cells.disk_bytes()).sum()
    }

    /// Drops checkpoints on disk until they take at most `bytes`: first those that can be recomputed, then
    /// the oldest.
    pub fn trim_files(&mut self, bytes: u64) {
        while self.disk_bytes() > bytes {
            if !self.thin_checkpoints(ON_DISK) {
                // This removes only the first checkpoint that is on disk.
                self.checkpoints.extract_if(.., |checkpoint| checkpoint.is_on_disk()).next();
            }
        }
    }

    /// Drops checkpoints that can be recomputed, and then the oldest entries, until the history is within its
    /// limits. Dropping entries renumbers the rest, so positions from before the call become invalid.
    pub fn trim(&mut self) {
        while self.applied > MAX_ENTRIES || self.memory() > self.budget {
            if self.applied <= MAX_ENTRIES && self.thin_checkpoints(IN_MEMORY) {
                continue;
            }
            // Drop the oldest quarter of the applied entries. If there are none, drop all checkpoints.
            let forgotten = self.applied.div_ceil(4);
            self.entries.drain(..forgotten);
            self.checkpoints.retain(|checkpoint| forgotten > 0 && checkpoint.at.applied >= forgotten);
            self.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.at.applied -= forgotten);
            self.forgotten += forgotten;
            self.applied -= forgotten;
            self.furthest.applied -= forgotten;
            if forgotten == 0 {
                return;
            }
        }
    }

    /// Drops one checkpoint that can be recomputed from the previous one, from those on disk or from those in
    /// memory as `on_disk` says. The choice leaves the gaps growing with the distance from the end of the
    /// timeline. Returns whether a checkpoint was dropped.
    fn thin_checkpoints(&mut self, on_disk: bool) -> bool {
        // A checkpoint is the more redundant the further it is from the end, and the nearer to the previous
        // one.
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

    /// Whether `to` can be reached from `from` by stepping and applying entries.
    pub fn leads_to(&self, from: &HistoryPosition, to: &HistoryPosition) -> bool {
        self.entries.get(from.applied..to.applied).is_some_and(|between| {
            let is_one_branch = between.iter().all(|entry| entry.edit.is_some());
            let first_stop = between.first().map_or(&to.generation, |entry| &entry.generation);
            is_one_branch && from.generation <= *first_stop
        })
    }

    /// Returns the latest checkpoint from which `position` can be reached.
    pub fn checkpoint_before(&self, position: &HistoryPosition) -> Option<&Checkpoint> {
        self.checkpoints_before(position).next_back()
    }

    /// Returns all checkpoints from which `position` can be reached, the earliest first.
    pub fn checkpoints_before(
        &self,
        position: &HistoryPosition,
    ) -> impl DoubleEndedIterator<Item = &Checkpoint> {
        self.checkpoints.iter().filter(|checkpoint| self.leads_to(&checkpoint.at, position))
    }

    /// Returns how many entries had been applied when the branch of `position` began, or `None` if its start
    /// has been dropped.
    pub fn branch_start(&self, position: &HistoryPosition) -> Option<usize> {
        let opening = self.entries[..position.applied].iter().rposition(|entry| entry.edit.is_none());
        opening.map(|index| index + 1).or((self.forgotten == 0).then_some(0))
    }

    /// Whether a branch begins within these entries.
    pub fn opens_branch(&self, entries: Range<usize>) -> bool {
        self.entries[entries].iter().any(|entry| entry.edit.is_none())
    }

    /// Returns the first generation of the timeline, or `None` if no checkpoint leads to the timeline's end.
    pub fn earliest(&self) -> Option<&Count> {
        let mut positions = self.checkpoints.iter().map(|checkpoint| &checkpoint.at);
        positions.find(|at| self.leads_to(at, &self.furthest)).map(|at| &at.generation)
    }

    /// Returns the position on the timeline at `generation`, after all the edits made in that generation.
    pub fn position_at(&self, generation: Count) -> HistoryPosition {
        let timeline = &self.entries[..self.furthest.applied];
        let last = timeline.iter().rposition(|entry| entry.edit.is_none() || entry.generation <= generation);
        HistoryPosition { applied: last.map_or(0, |index| index + 1), generation }
    }

    /// Returns the generation of the last edit on the timeline, if there has been one since the branch began.
    pub fn last_edit(&self) -> Option<&Count> {
        let last = self.entries[..self.furthest.applied].last()?;
        last.edit.as_ref().map(|_| &last.generation)
    }

    /// Returns the indices of the entries that undo would take back.
    pub fn last_step(&self) -> Option<Range<usize>> {
        let done =
            self.entries[..self.applied].chunk_by(|first, second| first.step == second.step).next_back()?;
        (done[0].step != PERMANENT_STEP).then(|| self.applied - done.len()..self.applied)
    }

    /// Returns the position that redo would go to.
    pub fn after_next_step(&self) -> Option<HistoryPosition> {
        let step = self.entries[self.applied..].chunk_by(|first, second| first.step == second.step).next()?;
        let last = step.last()?;
        Some(HistoryPosition {
            applied: self.applied + step.len(),
            generation: last.undone_at.as_ref().unwrap_or(&last.generation).clone(),
        })
    }
}
