//! Draws a world from an engine's samples, in two stages whose cost depends only on the number of pixels.
//!
//! A *sample* is an image of an area, in *texels* that each give the density of a square of cells. A [`ColouredSample`]
//! colours each new sample once, by density and by what its texels held before. Ages and trails exist only in that
//! picture, and only for the visible area. The [`LifeRenderer`] then draws the latest picture under each frame's
//! camera, so the view moves smoothly however slowly samples arrive. Where copies of the world are shown beyond its
//! joined edges, the sample already includes them.

mod activity;
mod colouring;
mod icon_atlas;
mod picture;
mod program;
mod renderer;
#[cfg(test)]
mod tests;
mod view;

pub use colouring::{Colouring, Colours, PALETTE_SIZE, is_flashed_on, strobes};
pub use picture::ColouredSample;
pub use renderer::LifeRenderer;
