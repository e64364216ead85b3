//! The gallery in the window: choosing a scene, playing it, and the tour that plays them all.

mod browser;
mod caption;
mod director;
mod tour;

pub use browser::{GalleryBrowser, Previews};
pub use director::Director;
pub use tour::Tour;
