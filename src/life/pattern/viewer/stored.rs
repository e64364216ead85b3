//! A [`Script`] apart from any pattern file: in a snapshot, or beside the cells on the clipboard.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use super::blocks::take_commands;
use super::layout::Layout;
use super::read::read;
use super::script::Script;
use crate::life::world::{Anchor, Count, Rect};
use crate::shared::text::escape_controls;

impl Script {
    /// Returns the commands in the script's own coordinates and time, which count from its anchor.
    pub fn stored_lines(&self) -> Vec<String> {
        self.lines(Layout::default())
    }

    /// Undoes [`Self::stored_lines`].
    pub fn from_stored_lines(lines: &[String], anchor: Anchor) -> Self {
        let mut lines = lines.iter().map(|line| escape_controls(line)).collect();
        // The notices were given when the commands were first read.
        let (mut script, _) = read(&take_commands(&mut lines), Layout::default());
        script.schedule.anchor = anchor;
        script
    }

    /// Returns RLE comments with the annotations for a copy of the cells in `rect`: those that begin there in
    /// `generation`, or with `takes_all` every one. `live` is the part of `rect` that the RLE spells out, counted from
    /// the corner of `rect`.
    pub fn comments_for_copy(&self, rect: Rect, live: Rect, generation: &Count, takes_all: bool) -> String {
        let origin = self.anchor().origin;
        let shift = I64Vec2::new(origin.col.saturating_sub(rect.col), origin.row.saturating_sub(rect.row));
        let is_inside = |point: DVec2| {
            let cell = (point + shift.as_dvec2()).round();
            cell.cmpge(DVec2::ZERO).all() && cell.cmplt(rect.size.as_vector()).all()
        };
        let mut annotations = Arc::unwrap_or_clone(self.counted_from(generation).annotations);
        annotations.retain(|annotation| takes_all || is_inside(annotation.points[0]));
        let copy = Self { annotations: Arc::new(annotations), ..Self::default() };
        copy.lines(Layout {
            shift: shift.saturating_sub(I64Vec2::new(live.col, live.row)),
            ..Layout::default()
        })
        .iter()
        .flat_map(|line| ["#C ", line, "\n"])
        .collect()
    }
}
