//! The size that is proposed for a bounded world.

use crate::life::world::{MAX_SIDE, Rect, Size};

/// The shortest side that is proposed, in cells.
const SHORTEST_SIDE: i64 = 1024;

/// Returns a square whose side is at least twice the longer side of `bounds`, the bounds of the live cells. The side
/// is rounded up to a power of two, and then kept between [`SHORTEST_SIDE`] and [`MAX_SIDE`].
pub fn size_with_margin(bounds: Option<Rect>) -> Size {
    let longest = bounds.map_or(0, |live| live.size.width.max(live.size.height).min(MAX_SIDE));
    let side = ((2 * longest as u64).next_power_of_two() as i64).clamp(SHORTEST_SIDE, MAX_SIDE);
    Size { width: side, height: side }
}
