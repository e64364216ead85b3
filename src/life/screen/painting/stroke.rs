//! One stroke, from the press of a button until the picture of the world has all of it.
//!
//! Its marks are *wet* until then, and are drawn over the picture. They go to the worker a part at a time, each
//! once the one before shows, so that a slow world is never left a queue to work off.

use std::sync::Arc;

use glam::DVec2;

use super::brush::{Brush, BrushMode, StrokeShape};
use super::stroke_preview::StrokePreview;
use crate::life::document::{Command, Status};
use crate::life::paint::{Mark, Paint, Stamp};
use crate::life::render::Copies;
use crate::life::world::{Rect, Spot};

/// In cells. Twice that many bits must fit in the history, for the stroke to be undone.
const LARGEST: f64 = (1 << 30) as f64;

pub struct Stroke {
    pub paint: Paint,
    pub preview: StrokePreview,
    step: u64,
    shape: StrokeShape,
    stamp: Option<Arc<Stamp>>,
    /// Whether nothing goes to the worker before the end.
    is_held: bool,
    is_over: bool,
    anchor: Spot,
    /// Where the pointer was last seen, and where the next mark goes on from.
    pointer: Spot,
    last: Spot,
    /// In cells. The camera may leap away while the button is held.
    longest_move: f64,
    /// Those that are wet, of which the first `sent` are with the worker.
    marks: Vec<Mark>,
    sent: usize,
    /// The [`Status::parts_painted`] at which they will be dry.
    shown_at_part: u64,
    /// Of all its marks, as [`Paint::cost`] counts.
    cost: f64,
}

impl Stroke {
    pub fn begin(
        brush: &mut Brush,
        shape: StrokeShape,
        paint: Paint,
        cell: Spot,
        step: u64,
        copies: Copies,
        status: &Status,
    ) -> Self {
        let camera = copies.camera;
        let stamp =
            (brush.mode == BrushMode::Stamp && paint.state > 0).then(|| brush.stamp(status.world.rule));
        let mut stroke = Self {
            preview: StrokePreview::new(camera.zoom),
            paint,
            step,
            shape,
            stamp,
            is_held: shape != StrokeShape::Free || brush.holds && status.running,
            is_over: false,
            anchor: cell,
            pointer: cell,
            last: cell,
            longest_move: 2.0 * camera.viewport.size.length() / camera.zoom,
            marks: Vec::new(),
            sent: 0,
            shown_at_part: 0,
            cost: 0.0,
        };
        stroke.start_at_anchor();
        stroke
    }

    /// A stamp waits to see which way the drag goes.
    fn start_at_anchor(&mut self) {
        (self.last, self.cost) = (self.anchor, 0.0);
        if self.stamp.is_none() {
            self.add(Mark::Sweep { from: self.anchor, to: self.anchor });
        }
    }

    pub fn move_to(&mut self, cell: Spot) {
        let from = if self.shape == StrokeShape::Free { self.pointer } else { self.anchor };
        if std::mem::replace(&mut self.pointer, cell) == cell {
            return;
        }
        if Rect::spanning(from, cell).size.as_vector().length() > self.longest_move {
            self.last = cell;
            return;
        }
        if self.shape != StrokeShape::Free {
            self.marks.clear();
            self.preview.is_stale = true;
            self.start_at_anchor();
        }
        match self.shape {
            StrokeShape::Free | StrokeShape::Line => self.draw_to(cell),
            StrokeShape::Rectangle => {
                for corner in [Spot { row: from.row, ..cell }, cell, Spot { col: from.col, ..cell }] {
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

    fn draw_to(&mut self, to: Spot) {
        let from = self.last;
        let Some(stamp) = self.stamp.clone() else {
            self.last = to;
            return self.add(Mark::Sweep { from, to });
        };
        for mark in stamp.row(from, to) {
            if let Mark::Stamp { ref cells, middle } = mark {
                if self.cost == 0.0 {
                    self.add(Mark::Stamp { cells: Arc::clone(cells), middle: from });
                }
                self.last = middle;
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

    /// Whether some of it has been left out.
    pub fn is_too_large(&self) -> bool {
        self.cost > LARGEST
    }

    pub fn finish(&mut self) {
        if let Some(stamp) = self.stamp.clone().filter(|_| self.cost == 0.0) {
            let way = DVec2::new(
                (self.pointer.col - self.anchor.col) as f64,
                (self.pointer.row - self.anchor.row) as f64,
            );
            self.add(Mark::Stamp { cells: Arc::clone(stamp.aimed(way)), middle: self.anchor });
        }
        self.is_over = true;
    }

    /// Drops what has not been sent. Returns whether that was all of it.
    pub fn abandon(&mut self) -> bool {
        self.marks.truncate(self.sent);
        (self.is_over, self.preview.is_stale) = (true, true);
        self.shown_at_part == 0
    }

    pub fn is_finished(&self) -> bool {
        self.is_over && self.marks.is_empty()
    }

    /// The next part, if it is due. `batches_sent` counts those of all strokes.
    pub fn next_batch(&mut self, parts_painted: u64, batches_sent: &mut u64) -> Option<Command> {
        if self.sent > 0 && parts_painted >= self.shown_at_part {
            self.marks.drain(..std::mem::take(&mut self.sent));
            self.preview.is_stale = true;
        }
        let is_due = self.is_over || !self.is_held && self.sent == 0;
        (is_due && self.sent < self.marks.len()).then(|| {
            *batches_sent += 1;
            let marks = self.marks[self.sent..].to_vec();
            (self.sent, self.shown_at_part) = (self.marks.len(), *batches_sent);
            Command::Paint { step: self.step, paint: self.paint.clone(), marks }
        })
    }

    pub fn refresh_picture(&mut self, egui: &egui::Context) {
        self.preview.refresh(egui, &self.paint, &self.marks);
    }
}
