//! Drawing into any texture.

pub mod sprites;
mod target;

pub use target::{begin_pass, read_picture, target_texture};
