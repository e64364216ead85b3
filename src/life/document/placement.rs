//! Putting a pattern down in a world, and remembering which undo steps did so.
//!
//! A pattern that has *just been placed* can be lifted off again. That uncovers the cells that it was put on, and takes
//! nothing else along, whatever shares its rectangle.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::edit::Edit;
use super::timeline::Timeline;
use crate::life::engine::PasteMode;
use crate::life::world::{CellPos, Content, Rect, Rule};

/// A pattern, with where and how it goes into the world.
#[derive(Clone)]
pub struct Placement {
    /// The edit that takes the pattern away from where it has been.
    pub removal: Option<Arc<Edit>>,
    /// The rule that the world adopts from the pattern.
    pub rule: Option<Rule>,
    /// The cells, which start at (0, 0).
    pub cells: Arc<Content>,
    pub corner: CellPos,
    pub mode: PasteMode,
}

impl Placement {
    pub fn rect(&self) -> Rect {
        Rect::new(self.corner, self.cells.size())
    }

    pub(super) fn paste(&self) -> Edit {
        let CellPos { col, row } = self.corner;
        Edit::Paste { cells: Arc::clone(&self.cells), col, row, mode: self.mode }
    }

    pub(super) fn edits(&self) -> Vec<Edit> {
        let removal = self.removal.as_deref().cloned();
        [removal, self.rule.clone().map(Edit::Rule), Some(self.paste())].into_iter().flatten().collect()
    }

    /// Tells whether both placements do the same to the world before their pastes.
    pub(super) fn prepares_like(&self, other: &Self) -> bool {
        self.rule == other.rule
            && self.removal.as_ref().map(Arc::as_ptr) == other.removal.as_ref().map(Arc::as_ptr)
    }
}

/// Cells are compared by identity, so that a large paste can be checked for changes in every frame.
impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        let is_same_paste = Arc::ptr_eq(&self.cells, &other.cells) && self.mode == other.mode;
        is_same_paste && self.corner == other.corner && self.prepares_like(other)
    }
}

/// The numbers of the undo steps that ended by putting a pattern down.
#[derive(Default)]
pub struct PlacingSteps(FxHashSet<u64>);

impl PlacingSteps {
    pub fn add(&mut self, step: u64) {
        self.0.insert(step);
    }

    /// Returns the pattern that has just been placed, if the world is as it was right afterwards. It may have run and
    /// come back in between. The placement's removal lifts the pattern off.
    pub fn just_placed(&self, timeline: &Timeline) -> Option<Placement> {
        let entry = timeline.history.entries[..timeline.history.applied].last()?;
        let Some(Edit::Paste { ref cells, col, row, mode }) = entry.edit else { return None };
        let is_current = entry.generation == *timeline.engine.generation() && !timeline.lacks_cells;
        if !is_current || !self.0.contains(&entry.step) {
            return None;
        }
        let removal = Some(Arc::new(entry.inverse.clone()?));
        Some(Placement { removal, rule: None, cells: Arc::clone(cells), corner: CellPos { col, row }, mode })
    }
}
