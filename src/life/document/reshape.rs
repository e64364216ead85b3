//! Moving a pattern into a world of another size or kind.

use super::backends::Backends;
use super::progress::OnProgress;
use super::selection::for_each_part;
use crate::life::engine::{Engine, PasteMode};
use crate::life::world::{CellPos, Content, Rect, Schedule, Topology};
use crate::shared::text::Message;

/// Returns a new engine with as much of the pattern as fits. A pattern that lay across a seam, where two
/// edges of the world are joined, is put together in one piece.
pub fn reshaped(
    old: &mut Engine,
    topology: Topology,
    backends: &Backends,
    progress: &mut OnProgress,
) -> Result<Engine, Message> {
    let mut new = backends.engine(&old.world().with_topology(topology))?;
    new.set_generation(old.generation().clone());
    let Some(bounds) = old.bounds_across_seams()? else {
        let [from, to] = [old.world().topology, topology].map(|topology| topology.extent().middle_cell());
        new.set_schedule(moved_schedule(old, from, to));
        return Ok(new);
    };
    let kept = bounds.centred(bounds.size.min(topology.extent().size));
    let wanted = destination(kept, old.world().topology, topology);
    let Rect { col, row, .. } = new.world().landing_place(kept.top_left(), wanted);
    new.set_schedule(moved_schedule(old, kept.top_left(), CellPos { col, row }));
    if let Some(tree) = old.tree() {
        let part = Content::of_tree(tree, old.world().topology, kept)?;
        backends.retry_with_fallback(&mut new, |new| new.paste_content(&part, col, row, PasteMode::Or))?;
        return Ok(new);
    }
    for_each_part(old, kept, progress, |part| {
        backends
            .retry_with_fallback(&mut new, |new| new.paste(&part, col, row, PasteMode::Or))
            .map_err(Message::from)
    })?;
    Ok(new)
}

/// Returns the schedule of `engine`, whose labels and pastes move with the cells.
fn moved_schedule(engine: &Engine, from: CellPos, to: CellPos) -> Schedule {
    let schedule = engine.schedule();
    Schedule { anchor: schedule.anchor.moved(to.col - from.col, to.row - from.row), ..schedule.clone() }
}

/// Returns where `pos` ends up when the pattern within `bounds` is moved to the topology `to`. A position that
/// would be outside the new world becomes the nearest cell inside it.
pub fn moved_pos(pos: CellPos, bounds: Rect, from: Topology, to: Topology) -> CellPos {
    let kept = bounds.centred(bounds.size.min(to.extent().size));
    let landed = destination(kept, from, to);
    // The pattern may lie across a seam, so take the copy of the position that is nearest to it.
    let copy = from.pieces(kept.centred(from.extent().size)).find(|piece| piece.rect.contains(pos));
    let beside_pattern = copy.map_or(pos, |piece| piece.to_copy.position(pos));
    let moved = beside_pattern.moved(landed.col - kept.col, landed.row - kept.row);
    let first = to.extent().top_left();
    let last = to.extent().bottom_right();
    CellPos { col: moved.col.clamp(first.col, last.col), row: moved.row.clamp(first.row, last.row) }
}

/// Returns where the pattern goes. From one finite world to another it keeps its offset from the middle, if
/// it fits there. Otherwise it is centred.
fn destination(pattern: Rect, from: Topology, to: Topology) -> Rect {
    let before = from.extent().middle_cell();
    let after = to.extent().middle_cell();
    let unmoved = pattern.moved(after.col - before.col, after.row - before.row);
    let stays = from.size().is_some() && to.size().is_some() && to.extent().holds(unmoved);
    if stays { unmoved } else { to.extent().centred(pattern.size) }
}
