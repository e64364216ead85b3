//! Drawing into any texture.

mod camera;
pub mod life;
pub mod sprites;
mod target;

pub use camera::{Camera, Viewport};
pub use target::{begin_pass, read_picture, target_texture};
