//! Drawing into any texture.

pub mod sprites;
