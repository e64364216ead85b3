//! One stroke of the brush, from the press of a button until the picture of the world shows all of it.
//!
//! A stroke is a list of *marks*. Each is a straight sweep of the brush, or one *stamp*, which is a copy of a
//! pattern. Marks go in batches to the worker, the thread that holds the world, and are previewed until the
//! picture of the world shows them. While the button is held, a batch is sent only once the previous one
//! shows, so that a slow world never builds up a queue.

use std::sync::Arc;

use glam::DVec2;

use super::brush::Brush;
use super::stroke_preview::StrokePreview;
use crate::life::document::{Command, Status};
use crate::life::paint::{Mark, Paint, Stamp};
use crate::life::render::Copies;
use crate::life::screen::tools::{BrushMode, StrokeShape};
use crate::life::world::{CellPos, Rect};

/// The greatest `cost` of a stroke, in cells. Undoing a stroke takes two bits per cell, which must fit in the
/// history.
const LARGEST_COST: f64 = (1 << 30) as f64;

pub struct Stroke {
    paint: Paint,
    preview: StrokePreview,
    /// The undo step of all the stroke's batches.
    undo_step: u64,
    shape: StrokeShape,
    stamp: Option<Arc<Stamp>>,
    /// Whether nothing is sent to the worker until the button is released.
    waits_for_release: bool,
    is_released: bool,
    /// The cell at which the button was pressed.
    anchor: CellPos,
    /// The cell at which the pointer was last seen.
    pointer: CellPos,
    /// The cell from which the next mark continues.
    mark_end: CellPos,
    /// A longer move than this, in cells, paints nothing: the camera must have jumped while the button was
    /// held.
    longest_move: f64,
    /// The marks that the picture does not show yet. The first `marks_sent` of them are with the worker.
    marks: Vec<Mark>,
    marks_sent: usize,
    /// The number of the last batch that was sent, or 0. It shows once [`Status::parts_painted`] has reached
    /// this.
    last_batch: u64,
    /// The memory that the stroke's marks take, which [`Paint::cost`] estimates as a number of cells. It is 0 until
    /// the first mark.
    cost: f64,
}

impl Stroke {
    pub fn begin(
        brush: &mut Brush,
        shape: StrokeShape,
        paint: Paint,
        cell: CellPos,
        undo_step: u64,
        copies: Copies,
        status: &Status,
    ) -> Self {
        let camera = copies.camera;
        let stamp = (brush.mode == BrushMode::Stamp && paint.state > 0).then(|| brush.analysed_stamp());
        let mut stroke = Self {
            preview: StrokePreview::new(camera.zoom),
            paint,
            undo_step,
            shape,
            stamp,
            waits_for_release: shape != StrokeShape::Free || brush.waits_for_release && status.running,
            is_released: false,
            anchor: cell,
            pointer: cell,
            mark_end: cell,
            longest_move: 2.0 * camera.viewport.size.length() / camera.zoom,
            marks: Vec::new(),
            marks_sent: 0,
            last_batch: 0,
            cost: 0.0,
        };
        stroke.start_at_anchor();
        stroke
    }

    /// Returns the state that the stroke paints, which is 0 if it erases.
    pub fn state(&self) -> u8 {
        self.paint.state
    }

    /// See [`StrokePreview::textures`].
    pub fn preview_textures(&self) -> impl Iterator<Item = (Rect, egui::TextureId)> {
        self.preview.textures()
    }

    /// Puts the first mark at the anchor. A stamp waits instead, to see which way the drag goes.
    fn start_at_anchor(&mut self) {
        self.mark_end = self.anchor;
        self.cost = 0.0;
        if self.stamp.is_none() {
            self.add(Mark::Sweep { from: self.anchor, to: self.anchor });
        }
    }

    pub fn move_to(&mut self, cell: CellPos) {
        let from = if self.shape == StrokeShape::Free { self.pointer } else { self.anchor };
        if std::mem::replace(&mut self.pointer, cell) == cell {
            return;
        }
        if Rect::spanning(from, cell).size.as_vector().length() > self.longest_move {
            self.mark_end = cell;
            return;
        }
        // A line or a rectangle is drawn anew after every move.
        if self.shape != StrokeShape::Free {
            self.marks.clear();
            self.preview.is_stale = true;
            self.start_at_anchor();
        }
        match self.shape {
            StrokeShape::Free | StrokeShape::Line => self.draw_to(cell),
            StrokeShape::Rectangle => {
                for corner in [CellPos { row: from.row, ..cell }, cell, CellPos { col: from.col, ..cell }] {
                    self.draw_to(corner);
                }
                self.draw_to(from);
                // The last stamp would land on the first.
                if self.stamp.is_some() && self.marks.len() > 2 {
                    self.marks.pop();
                }
            }
        }
    }

    fn draw_to(&mut self, to: CellPos) {
        let from = self.mark_end;
        let Some(stamp) = self.stamp.clone() else {
            self.mark_end = to;
            return self.add(Mark::Sweep { from, to });
        };
        for mark in stamp.row(from, to) {
            if let Mark::Stamp { ref cells, middle } = mark {
                // `Stamp::row` leaves out the stamp at `from`, so the first row must add it.
                if self.cost == 0.0 {
                    self.add(Mark::Stamp { cells: Arc::clone(cells), middle: from });
                }
                self.mark_end = middle;
            }
            self.add(mark);
        }
    }

    fn add(&mut self, mark: Mark) {
        self.cost += self.paint.cost(&mark);
        if !self.is_too_large() {
            self.marks.push(mark);
            self.preview.is_stale = true;
        }
    }

    /// Returns whether some marks have been left out.
    pub fn is_too_large(&self) -> bool {
        self.cost > LARGEST_COST
    }

    /// Ends the stroke. If the drag was too short for a row of stamps, it places one at the anchor.
    pub fn release(&mut self) {
        if let Some(stamp) = self.stamp.clone()
            && self.cost == 0.0
        {
            let direction = DVec2::new(
                (self.pointer.col - self.anchor.col) as f64,
                (self.pointer.row - self.anchor.row) as f64,
            );
            self.add(Mark::Stamp { cells: Arc::clone(stamp.aimed(direction)), middle: self.anchor });
        }
        self.is_released = true;
    }

    /// Drops the marks that have not been sent. Returns whether none had been.
    pub fn abandon(&mut self) -> bool {
        self.marks.truncate(self.marks_sent);
        self.is_released = true;
        self.preview.is_stale = true;
        self.last_batch == 0
    }

    pub fn is_finished(&self) -> bool {
        self.is_released && self.marks.is_empty()
    }

    /// Returns the next batch of marks, if one is due. The two counts are over all strokes: the batches that
    /// the worker has painted, and those that were sent to it.
    pub fn next_batch(&mut self, batches_painted: u64, batches_sent: &mut u64) -> Option<Command> {
        if self.marks_sent > 0 && batches_painted >= self.last_batch {
            self.marks.drain(..std::mem::take(&mut self.marks_sent));
            self.preview.is_stale = true;
        }
        let is_due = self.is_released || !self.waits_for_release && self.marks_sent == 0;
        if !is_due || self.marks_sent >= self.marks.len() {
            return None;
        }
        *batches_sent += 1;
        let marks = self.marks[self.marks_sent..].to_vec();
        self.marks_sent = self.marks.len();
        self.last_batch = *batches_sent;
        Some(Command::Paint { step: self.undo_step, paint: self.paint.clone(), marks })
    }

    pub fn refresh_preview(&mut self, egui: &egui::Context) {
        self.preview.refresh(egui, &self.paint, &self.marks);
    }
}
