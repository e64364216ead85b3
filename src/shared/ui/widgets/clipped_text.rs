//! Text that is cut to fit the space that it has.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Ui};

/// Lays out `text` in at most `rows` rows of `width` points, with an ellipsis if it is longer.
pub fn clipped_text(
    ui: &Ui,
    text: String,
    size: f32,
    colour: Color32,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple(text, FontId::proportional(size), colour, width);
    job.wrap = TextWrapping { max_rows: rows, break_anywhere: rows == 1, ..job.wrap };
    ui.painter().layout_job(job)
}
