//! Drawing a world into any texture, for the window and for films: the camera, the colouring of cells, and the labels
//! and captions that go over them.

#[cfg(feature = "window")]
pub mod annotations;
mod camera;
#[cfg(feature = "window")]
pub mod captions;
pub mod cells;
mod copies;
#[cfg(feature = "window")]
pub mod geometry;
#[cfg(feature = "window")]
mod projection;
mod scene_camera;
pub mod theme_colours;
mod world_point;

pub use camera::{Camera, Viewport};
pub use copies::Copies;
#[cfg(feature = "window")]
pub use projection::Projection;
pub use scene_camera::SceneCamera;
pub use world_point::WorldPoint;
