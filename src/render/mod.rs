//! Drawing into any texture.

mod camera;
pub mod life;
mod pipeline;
pub mod sprites;
mod target;

pub use camera::{Camera, Viewport};
pub use pipeline::{bind, filled_buffer, pipeline};
pub use target::{begin_pass, read_picture, target_texture, texture};
