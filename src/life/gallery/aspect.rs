//! The proportions of the gallery's worlds and pictures.

use crate::life::world::Size;

/// The aspect ratio (width over height) of tori and previews, which is about that of a screen.
pub const ASPECT: f64 = 1.6;

/// Returns the size that is `width` wide and has the ratio [`ASPECT`].
pub fn screen_shaped(width: i64) -> Size {
    Size { width, height: (width as f64 / ASPECT).ceil() as i64 }
}
