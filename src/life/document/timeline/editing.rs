//! Edits, undo and redo on a [`Timeline`].
//!
//! An *undo step* is a run of edits that are undone together. A *checkpoint* is a copy of the cells from
//! which later generations can be recomputed. A *seek* is a move to another generation, which may take many
//! slices of work.

use std::ops::Range;
use std::time::Instant;

use super::state::Timeline;
use crate::life::document::edit::Edit;
use crate::life::document::history::{HistoryEntry, HistoryPosition};
use crate::life::document::progress::OnProgress;
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::Message;

impl Timeline {
    /// Applies and records an edit as part of the undo step `step`. A refused edit changes nothing.
    ///
    /// With `at_rest`, which says that the world is paused, the edit's inverse is recorded too, so that
    /// undoing it needs no checkpoint.
    pub fn edit(&mut self, step: u64, edit: Edit, at_rest: bool) -> Result<(), Message> {
        self.bring_back_cells()?;
        let started = Instant::now();
        let limit = self.largest_copy();
        let inverse = if at_rest { edit.inverse(&mut self.engine, limit)? } else { None };
        // The edit is recorded first, so that recovery repeats it if the device fails while it is applied.
        let future = self.history.record(HistoryEntry { inverse, ..self.entry(step, Some(edit.clone())) });
        if let Err(cause) = self.apply(&edit) {
            if self.device_fault().is_none() {
                self.history.retract(future);
            }
            return Err(cause);
        }
        self.history.trim();
        self.checkpointer.work += started.elapsed();
        Ok(())
    }

    /// Calls the current generation `generation`, as the undo step `step`. The timeline starts again from here, because
    /// its generations must be in order. So the history has a new branch, although the document's stays the same.
    pub fn renumber(
        &mut self,
        step: u64,
        generation: Count,
        progress: &mut OnProgress,
    ) -> Result<(), Message> {
        self.bring_back_cells()?;
        self.end_epoch(step, None)?;
        self.engine.renumber(generation);
        self.begin_epoch(None, progress)
    }

    /// Lets `change` do anything to the engine, as a part of the undo step `step`, which must be the last one. The
    /// step's earlier entries are dropped, and the timeline starts again from the result.
    pub fn collapse_step(&mut self, step: u64, change: impl FnOnce(&mut Engine)) -> Result<(), Message> {
        self.history.collapse(step);
        change(&mut self.engine);
        self.begin_epoch(None, &mut |_| Ok(()))
    }

    /// Goes on in `later`, which is what running the current engine would lead to.
    pub fn skip_ahead(&mut self, later: Engine) -> Result<(), Message> {
        self.engine = later;
        self.begin_epoch(None, &mut |_| Ok(()))
    }

    /// If the engine is an empty placeholder, this restores the real cells.
    fn bring_back_cells(&mut self) -> Result<(), Message> {
        let in_new_engine = false;
        if self.lacks_cells { self.restore(in_new_engine) } else { Ok(()) }
    }

    pub fn can_undo(&self) -> bool {
        self.history.last_step().is_some_and(|step| {
            self.inverse_of(step.clone()).is_some()
                || self.history.checkpoint_before(&self.position_before(&step)).is_some()
        })
    }

    pub fn can_redo(&self) -> bool {
        let reachable =
            |to| self.history.leads_to(&self.now(), &to) || self.history.checkpoint_before(&to).is_some();
        self.history.after_next_step().is_some_and(reachable)
    }

    /// Returns to the generation and the cells just before the last undo step. This may start a seek.
    pub fn undo(&mut self) -> Result<(), Message> {
        let Some(step) = self.history.last_step() else { return Ok(()) };
        self.history.entries[step.end - 1].undone_at = Some(self.engine.generation().clone());
        let Some(inverse) = self.inverse_of(step.clone()) else {
            let truncates_timeline = true;
            return self.begin_seek(self.position_before(&step), truncates_timeline);
        };
        self.history.applied = step.start;
        self.history.furthest = self.now();
        inverse.iter().try_for_each(|edit| self.replay(|timeline| timeline.apply(edit)))
    }

    pub fn redo(&mut self) -> Result<(), Message> {
        let truncates_timeline = true;
        self.history.after_next_step().map_or(Ok(()), |to| self.begin_seek(to, truncates_timeline))
    }

    fn position_before(&self, step: &Range<usize>) -> HistoryPosition {
        HistoryPosition {
            applied: step.start,
            generation: self.history.entries[step.start].generation.clone(),
        }
    }

    /// Returns the edits that undo the entries `step`, in order, if every entry has an inverse that is valid
    /// in the current generation.
    fn inverse_of(&self, step: Range<usize>) -> Option<Vec<Edit>> {
        if self.lacks_cells {
            return None;
        }
        let entries = self.history.entries[step].iter().rev();
        entries
            .map(|entry| entry.inverse.clone().filter(|_| entry.generation == *self.engine.generation()))
            .collect()
    }
}
