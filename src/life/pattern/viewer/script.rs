//! All that a pattern's commands say. It is cheap to clone.

use std::sync::Arc;

use super::annotation::Annotation;
use super::presentation::Presentation;
use crate::life::world::{Anchor, Count, Schedule};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The schedule's anchor is that of the whole script. In a [`Pattern`](crate::life::pattern::Pattern) it counts from
    /// the top left corner of the cells.
    pub schedule: Schedule,
    pub annotations: Arc<Vec<Arc<Annotation>>>,
    pub presentation: Arc<Presentation>,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.annotations.is_empty() && !self.changes_cells() && *self.presentation == Presentation::default()
    }

    pub fn changes_cells(&self) -> bool {
        !self.schedule.changes.is_empty()
    }

    pub fn anchor(&self) -> &Anchor {
        &self.schedule.anchor
    }

    /// Moves everything by columns and rows.
    pub fn move_by(&mut self, cols: i64, rows: i64) {
        if !self.is_empty() {
            self.schedule.anchor = self.anchor().moved(cols, rows);
        }
    }

    /// Returns the script for cells that are in `generation`, with its time counted from there. It lacks what is over
    /// by then, such as the pastes that have been made.
    pub fn counted_from(&self, generation: &Count) -> Self {
        let time = self.anchor().time_of(generation);
        let track = self.presentation.track_velocity();
        let annotations =
            self.annotations.iter().filter_map(|annotation| annotation.counted_from(time, track));
        Self {
            schedule: Schedule {
                anchor: Anchor { origin: self.anchor().origin, generation: generation.clone(), time: 0 },
                changes: Arc::new(self.schedule.changes.remaining_after(time)),
            },
            annotations: Arc::new(annotations.map(Arc::new).collect()),
            presentation: Arc::new(self.presentation.counted_from(time)),
        }
    }
}
