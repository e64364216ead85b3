//! The gallery's scenes, from `assets/gallery/scenes.toml`, which describes the fields.
//!
//! A scene is a recipe for cells and a script for the camera and the speed. Its world is made when it is
//! opened, as large as the machine can run. Its preview comes from running a small version.

mod aspect;
mod capacity;
mod preview;
mod recipe;
mod scene;
mod script;
#[cfg(test)]
mod tests;

pub use aspect::ASPECT;
pub use capacity::Capacity;
pub use preview::ScenePreview;
pub use scene::{Scene, scenes};
