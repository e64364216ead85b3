//! Brush strokes as values, and the cells that they cover.
//!
//! A stroke is a list of [`Mark`]s made with one [`Paint`]. The marks may lie beyond a world's joined edges, and are
//! wrapped into the world only when they are pasted. The same code computes its cells for the world and, at a coarser
//! scale, for the screen. So the screen can show a stroke of any size at once.

mod mirror;
mod stamp;
mod stroke;
mod sweep;
#[cfg(test)]
mod tests;

pub use mirror::Mirror;
pub use stamp::Stamp;
pub use stroke::{Mark, Paint};
pub use sweep::brush_square;
