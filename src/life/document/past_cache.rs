//! Choosing the *past* that a save stores, which is the starting pattern and the edits since, and caching it
//! so that it is not packed again for every save. See [`super::past`].
//!
//! A *checkpoint* is a copy of the cells from which later generations can be recomputed.

use super::edit::Edit;
use super::history::{History, HistoryPosition};
use super::past::pack_from;
use super::stored_cells::StoredCells;
use super::timeline::Timeline;
use crate::life::engine::{Engine, Fill};
use crate::life::store::snapshot::past::{PackedPast, Past, PastStart};
use crate::life::world::Count;

#[derive(Default)]
pub struct PastCache {
    /// The past that the document was opened with, until [`Self::pin`] takes it.
    opened_with: Past,
    cached: Option<CachedPast>,
}

struct CachedPast {
    past: Past,
    /// The [`Timeline::revision`] for which it was packed, or `None` if it is valid for every revision.
    revision: Option<u64>,
    /// The generation of the starting pattern, if [`PastCache::pin`] took that from the engine. A save made in that
    /// generation stores no past, which would only repeat the save's own cells.
    start_generation: Option<Count>,
    /// Whether it reaches back to the earliest known generation.
    is_complete: bool,
}

impl PastCache {
    pub fn opened_with(past: Past) -> Self {
        Self { opened_with: past, cached: None }
    }

    /// Fixes the past of a document that will not be edited any more. Its saves store the past that it was
    /// opened with or, if there was none, the current cells as their starting pattern.
    pub fn pin(&mut self, engine: &mut Engine) {
        let (past, start_generation) = match std::mem::take(&mut self.opened_with) {
            kept @ Past::Kept(_) => (kept, None),
            Past::Unknown | Past::NotRun => {
                let start = PastStart {
                    world: engine.world().clone(),
                    generation: engine.generation().clone(),
                    soup: None,
                    anchor: engine.schedule().anchor.clone(),
                };
                let packed = PackedPast::pack(&start, Some(&mut engine.cell_source()), &[]);
                (packed.map_or(Past::Unknown, Past::Kept), Some(start.generation))
            }
        };
        let is_complete = past != Past::Unknown;
        self.cached = Some(CachedPast { past, revision: None, start_generation, is_complete });
    }

    /// Returns the past to store in a save of the current state.
    pub fn current(&mut self, timeline: &Timeline) -> Past {
        let now = timeline.now();
        let is_valid =
            |cached: &CachedPast| cached.revision.is_none_or(|packed_in| packed_in == timeline.revision);
        if !self.cached.as_ref().is_some_and(is_valid) {
            self.cached = pack_history(&timeline.history, &now, timeline.revision);
        }
        match &self.cached {
            Some(cached) if cached.start_generation != Some(now.generation) => cached.past.clone(),
            _ => Past::NotRun,
        }
    }

    /// Whether a save of the current state lacks the starting pattern.
    pub fn lacks_start(&mut self, timeline: &Timeline) -> bool {
        self.current(timeline) != Past::NotRun
            && self.cached.as_ref().is_some_and(|cached| !cached.is_complete)
    }
}

/// Packs the past that leads to `now`. Returns `None` if the current cells are the starting pattern and there
/// is no soup's seed to preserve.
fn pack_history(history: &History, now: &HistoryPosition, revision: u64) -> Option<CachedPast> {
    let cached = |past, is_complete| {
        Some(CachedPast { past, revision: Some(revision), start_generation: None, is_complete })
    };
    let checkpoints: Vec<_> = history.checkpoints_before(now).collect();
    let unknown = || cached(Past::Unknown, false);
    let Some(first) = checkpoints.first() else {
        return if now.generation.is_zero() { None } else { unknown() };
    };
    let entries = &history.entries[first.at.applied..now.applied];
    let has_soup = matches!(first.cells, StoredCells::Recipe(Some(_)))
        || entries.iter().any(|entry| matches!(entry.edit, Some(Edit::Fill { fill: Fill::Soup(_), .. })));
    let has_run = first.at.generation != now.generation;
    if !has_run && !has_soup {
        return None;
    }
    // If the first checkpoint and all the edits are too large, a later checkpoint with fewer edits may fit.
    let with_first_edits = checkpoints.iter().rfind(|later| later.at.generation == first.at.generation);
    let with_all_edits = checkpoints.iter().find(|later| later.at.applied == now.applied);
    let mut candidates: Vec<_> =
        [Some(first), with_first_edits, with_all_edits].into_iter().flatten().collect();
    candidates.dedup_by_key(|checkpoint| checkpoint.at.clone());
    for checkpoint in candidates {
        if let Some(past) = pack_from(checkpoint, history, now) {
            let is_complete = checkpoint.at.generation == first.at.generation;
            return cached(Past::Kept(past), is_complete);
        }
    }
    if has_run { unknown() } else { None }
}
