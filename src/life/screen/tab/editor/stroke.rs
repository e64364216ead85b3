//! One stroke, from the press of a button until the picture of the world has all of it.
//!
//! Its marks are *wet* until then, and are drawn over the picture. They go to the worker a part at a time, each
//! once the one before shows, so that a slow world is never left a queue to work off.

use std::sync::Arc;

use glam::DVec2;

use super::brush::Brush;
use super::stroke_preview::StrokePreview;
use crate::life::document::{Command, Status};
use crate::life::paint::{Mark, Paint, Stamp};
use crate::life::render::Copies;
use crate::life::screen::tools::{BrushMode, StrokeShape};
use crate::life::world::{Rect, Spot};

/// In cells. Twice that many bits must fit in the history, for the stroke to be undone.
const LARGEST_COST: f64 = (1 << 30) as f64;

pub struct Stroke {
    paint: Paint,
    preview: StrokePreview,
    step: u64,
    shape: StrokeShape,
    stamp: Option<Arc<Stamp>>,
    /// Whether nothing goes to the worker before the end.
    waits_for_release: bool,
    is_released: bool,
    anchor: Spot,
    /// Where the pointer was last seen, and where the next mark goes on from.
    pointer: Spot,
    last: Spot,
    /// In cells. The camera may leap away while the button is held.
    longest_move: f64,
    /// Those that are wet, of which the first `sent` are with the worker.
    marks: Vec<Mark>,
    sent: usize,
    /// The [`Status::batches_painted`] at which they will be dry.
    last_batch: u64,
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
            waits_for_release: shape != StrokeShape::Free || brush.waits_for_release && status.running,
            is_released: false,
            anchor: cell,
            pointer: cell,
            last: cell,
            longest_move: 2.0 * camera.viewport.size.length() / camera.zoom,
            marks: Vec::new(),
            sent: 0,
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
        self.cost > LARGEST_COST
    }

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

    /// Drops what has not been sent. Returns whether that was all of it.
    pub fn abandon(&mut self) -> bool {
        self.marks.truncate(self.sent);
        (self.is_released, self.preview.is_stale) = (true, true);
        self.last_batch == 0
    }

    pub fn is_finished(&self) -> bool {
        self.is_released && self.marks.is_empty()
    }

    /// The next part, if it is due. `batches_sent` counts those of all strokes.
    pub fn next_batch(&mut self, batches_painted: u64, batches_sent: &mut u64) -> Option<Command> {
        if self.sent > 0 && batches_painted >= self.last_batch {
            self.marks.drain(..std::mem::take(&mut self.sent));
            self.preview.is_stale = true;
        }
        let is_due = self.is_released || !self.waits_for_release && self.sent == 0;
        if !is_due || self.sent >= self.marks.len() {
            return None;
        }
        *batches_sent += 1;
        let marks = self.marks[self.sent..].to_vec();
        self.sent = self.marks.len();
        self.last_batch = *batches_sent;
        Some(Command::Paint { step: self.step, paint: self.paint.clone(), marks })
    }

    pub fn refresh_preview(&mut self, egui: &egui::Context) {
        self.preview.refresh(egui, &self.paint, &self.marks);
    }
}
