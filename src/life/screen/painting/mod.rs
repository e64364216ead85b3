//! Painting in the window: the brush's settings, the stroke under way, and paint that is not in the world yet.

mod brush;
mod stroke;
mod stroke_preview;

pub use brush::{Brush, BrushMode, StrokeShape};
pub use stroke::Stroke;

/// Farther out, in points a cell, a flick of the hand would draw billions of cells.
pub const SMALLEST_ZOOM: f64 = 1.0 / 1024.0;
