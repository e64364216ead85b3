//! Drawing a world into any texture: the camera, and the colouring of cells.

mod camera;
pub mod cells;
mod copies;
mod world_point;

pub use camera::{Camera, Viewport};
pub use copies::Copies;
pub use world_point::WorldPoint;
