//! The gallery in the window: choosing a scene, playing it, and the tour that plays them all.

mod browser;
mod caption;
mod director;
mod tour;

pub use browser::{GalleryBrowser, ScenePreviews};
pub use director::ScenePlayer;
pub use tour::Tour;
