//! Copies cells out of an engine, for a census or to identify the object at a position.
//!
//! A *strip* is a horizontal band of the world, the unit in which an engine hands out its cells. Beyond a
//! joined edge lies another *copy* of the world.

use super::progress::OnProgress;
use crate::life::analysis::{Identification, SnapshotCells};
use crate::life::engine::{Engine, Fault};
use crate::life::world::{BLOCK_SIDE, BlockPos, CellPos, Cells, Rect, Rule};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::{Message, bytes, msg};

/// If a rectangle covers more copies of the world than this, the world is so narrow that all of it is read
/// instead.
const MAX_COPIES: u128 = 16;

/// Fails if there is no census under `rule`, because it has more than two states.
pub fn check_rule(rule: &Rule) -> Result<(), Message> {
    if rule.states() > 2 { Err(msg!("census-two-states", states = rule.states())) } else { Ok(()) }
}

/// Copies the cells in and around `rect`, or those of the whole world if it is `None`.
pub fn take(
    engine: &mut Engine,
    rect: Option<Rect>,
    progress: &mut OnProgress,
) -> Result<SnapshotCells, Message> {
    check_rule(&engine.world().rule)?;
    engine.make_room();
    let snapshot = match rect {
        Some(rect) => copy_around(engine, rect),
        None => copy_world(engine, |fraction| {
            progress(fraction).map_err(|cancelled| Fault::Refused(cancelled.into()))
        }),
    };
    snapshot.map_err(|fault| match fault {
        Fault::MemoryFull(shortage) if shortage.is_far_past_limit() => {
            msg!("census-no-room", needed = bytes(shortage.needed), available = shortage.what_is_available())
        }
        Fault::MemoryFull(shortage) => out_of_memory_message(shortage),
        fault => fault.into(),
    })
}

/// Returns the message for a census that has run out of memory.
pub fn out_of_memory_message(shortage: Shortage) -> Message {
    msg!("census-needs-more", available = shortage.what_is_available())
}

/// Identifies what the nearest live cell within `reach` of `pos` belongs to. Finds nothing under a rule with more
/// than two states.
pub fn object_near(engine: &mut Engine, pos: CellPos, reach: i64) -> Result<Option<Identification>, Fault> {
    if engine.world().rule.states() > 2 {
        return Ok(None);
    }
    let reach = reach.clamp(0, BLOCK_SIDE - 1);
    Ok(copy_around(engine, pos.rect().grown(reach))?.object_near(pos, reach))
}

fn copy_world(
    engine: &mut Engine,
    mut progress: impl FnMut(f32) -> Result<(), Fault>,
) -> Result<SnapshotCells, Fault> {
    let mut snapshot = empty_snapshot(engine, engine.world().topology.extent());
    let population = snapshot.population.to_f64();
    let mut copied = 0;
    engine.strips(|strip| {
        copied += strip.population();
        let fraction = copied as f64 / population;
        memory::check(snapshot.cells.memory(), strip.memory()).map_err(|shortage| {
            // Estimate the total, assuming that the remaining cells need as much memory each.
            let rest = (snapshot.cells.memory() + strip.memory()) as f64 * (1.0 / fraction - 1.0);
            Shortage { needed: shortage.needed.saturating_add(rest as u64), ..shortage }
        })?;
        for (at, block) in strip.blocks() {
            snapshot.cells.adopt_block(at, Box::new(*block));
        }
        progress(fraction as f32)
    })?;
    Ok(snapshot)
}

fn copy_around(engine: &mut Engine, rect: Rect) -> Result<SnapshotCells, Fault> {
    let topology = engine.world().topology;
    let mut snapshot = empty_snapshot(engine, rect);
    let wanted = rect.grown(SnapshotCells::MARGIN + BLOCK_SIDE);
    if topology.copies_under(wanted) > MAX_COPIES {
        return Ok(SnapshotCells { areas: snapshot.areas, ..copy_world(engine, |_| Ok(()))? });
    }
    for piece in topology.pieces(wanted) {
        let Some(part) = piece.rect.whole_blocks().intersection(topology.extent()) else { continue };
        let first = BlockPos::holding(part.top_left());
        for (at, block) in engine.read(part)?.into_blocks() {
            snapshot.cells.adopt_block(BlockPos { row: first.row + at.row, col: first.col + at.col }, block);
        }
    }
    Ok(snapshot)
}

/// Returns a snapshot that examines `rect`, but has no cells yet.
fn empty_snapshot(engine: &Engine, rect: Rect) -> SnapshotCells {
    let world = engine.world();
    SnapshotCells {
        world: world.clone(),
        generation: engine.generation().clone(),
        population: engine.population(),
        areas: world.topology.pieces_once(rect).map(|piece| piece.rect).collect(),
        cells: Cells::over(world.topology.extent()),
        threads: engine.backend().threads(),
    }
}
