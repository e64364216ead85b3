//! Drawing into any texture.

mod camera;
mod copies;
pub mod life;
mod pipeline;
pub mod sprites;
mod target;
mod world_point;

pub use camera::{Camera, Viewport};
pub use copies::Copies;
pub use pipeline::{bind, filled_buffer, pipeline};
pub use target::{begin_pass, read_picture, target_texture, texture};
pub use world_point::WorldPoint;
