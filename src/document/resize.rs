//! Moving a pattern into a world of another size.

use super::backends::Backends;
use super::progress::OnProgress;
use crate::engine::{Engine, PasteMode};
use crate::life::{Edges, Rect, Size, World};
use crate::pattern::STRIP_ROWS;
use crate::text::Message;

/// A new engine with as much of the pattern as fits. The pattern keeps its place relative to the
/// middle where it can, and is centred otherwise; one that lay across a seam is joined up.
pub fn resized(
    old: &mut Engine,
    size: Size,
    edges: Edges,
    backends: &Backends,
    progress: &mut OnProgress,
) -> Result<Engine, Message> {
    let mut new = backends.engine(World { size, edges, ..old.world() })?;
    new.set_generation(old.generation());
    let Some(bounds) = old.bounds()? else { return Ok(new) };
    let fitting =
        Size { width: bounds.size.width.min(size.width), height: bounds.size.height.min(size.height) };
    let kept = Rect::new(bounds.size.centre(fitting), fitting).moved(bounds.col, bounds.row);
    let before = old.world().size;
    let shift = |new: u32, old: u32| i64::from(new / 2) - i64::from(old / 2);
    let unmoved = kept.moved(shift(size.width, before.width), shift(size.height, before.height));
    let inside = unmoved.intersection(size.rect()) == Some(unmoved);
    let target = if inside { unmoved } else { Rect::new(size.centre(fitting), fitting) };
    for strip in kept.strips(STRIP_ROWS) {
        let down = strip.row - kept.row;
        progress(down as f32 / fitting.height as f32)?;
        new.paste(&old.read(strip)?, target.col, target.row + down, PasteMode::Or)?;
    }
    Ok(new)
}
