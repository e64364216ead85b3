//! Copies cells out of an engine, for a census or to identify the object at a position. The marks of History and Super
//! are left behind.
//!
//! A *strip* is a horizontal band of the world, the unit in which an engine hands out its cells. Beyond a
//! joined edge lies another *copy* of the world.

use super::progress::OnProgress;
use crate::life::analysis::{
    Census, Identification, MOST_CELLS, SEARCH_RADIUS, SMALL_POPULATION, SnapshotCells, check_rule,
};
use crate::life::engine::{Engine, Fault};
use crate::life::world::{BLOCK_SIDE, BlockPos, CellPos, Cells, Family, Rect, Rule, StateMap, Topology};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::{Message, bytes, msg};

/// If a rectangle covers more copies of the world than this, the world is so narrow that all of it is read
/// instead.
const MAX_COPIES: u128 = 16;
/// The largest area that is copied for [`isolated`] from a world with many cells.
const LARGEST_ISOLATED_AREA: u128 = 2048 * 2048;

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

/// Takes a census of the whole world. See [`SnapshotCells::census`] for `should_continue`.
pub fn census_of_world(
    engine: &mut Engine,
    should_continue: &(dyn Fn(f32) -> bool + Sync),
) -> Result<Option<Census>, Message> {
    take(engine, None, &mut |_| Ok(()))?.census(should_continue).map_err(out_of_memory_message)
}

/// Returns the message for a census that has run out of memory.
pub fn out_of_memory_message(shortage: Shortage) -> Message {
    msg!("census-needs-more", available = shortage.what_is_available())
}

/// Identifies what the nearest live cell within `reach` of `pos` belongs to. Finds nothing under a rule that
/// fails [`check_rule`].
pub fn object_near(engine: &mut Engine, pos: CellPos, reach: i64) -> Result<Option<Identification>, Fault> {
    if check_rule(&engine.world().rule).is_err() {
        return Ok(None);
    }
    let reach = reach.clamp(0, BLOCK_SIDE - 1);
    Ok(copy_around(engine, pos.rect().grown(reach))?.object_near(pos, reach))
}

/// Copies the cells in which to look for a gun or a puffer at `pos`: all those of a plane with few, or else those
/// nearby. Returns `None` under a rule for which there is no such search.
pub fn cells_for_mechanism_search(engine: &mut Engine, pos: CellPos) -> Result<Option<SnapshotCells>, Fault> {
    if !runs_alone(&engine.world().rule) {
        Ok(None)
    } else if engine.world().topology == Topology::PLANE && engine.occupied() <= SMALL_POPULATION {
        copy_world(engine, |_| Ok(())).map(Some)
    } else {
        copy_around(engine, pos.rect().grown(SEARCH_RADIUS)).map(Some)
    }
}

/// Copies the cells of `rect` onto an empty plane. Returns `None` if they may be too many to identify, or cannot run
/// there.
pub fn isolated(engine: &mut Engine, rect: Rect) -> Result<Option<SnapshotCells>, Fault> {
    let is_small = rect.size.area() <= LARGEST_ISOLATED_AREA || engine.occupied() <= MOST_CELLS;
    if !is_small || !runs_alone(&engine.world().rule) {
        return Ok(None);
    }
    let mut cells = Cells::over(Topology::PLANE.extent());
    cells.overlay(&engine.read_without_marks(rect)?, rect.col, rect.row);
    let mut snapshot = SnapshotCells::on_plane(&engine.world().rule, Cells::over(cells.rect()));
    add_cells(&mut snapshot, &cells, BlockPos { row: 0, col: 0 });
    snapshot.population = snapshot.cells.population().into();
    Ok(Some(snapshot))
}

/// Whether a few cells can be run on an empty plane, and their objects be counted.
fn runs_alone(rule: &Rule) -> bool {
    check_rule(rule).is_ok() && !rule.fills_empty_space()
}

fn copy_world(
    engine: &mut Engine,
    mut progress: impl FnMut(f32) -> Result<(), Fault>,
) -> Result<SnapshotCells, Fault> {
    let mut snapshot = empty_snapshot(engine, engine.world().topology.extent());
    let population = snapshot.population.to_f64().max(1.0);
    let mut copied = 0;
    engine.strips_without_marks(|strip| {
        copied += strip.population_under(&snapshot.world.rule);
        let fraction = copied.max(1) as f64 / population;
        let held = snapshot.cells.memory() + snapshot.fixed.memory();
        memory::check(held, strip.memory()).map_err(|shortage| {
            // Estimate the total, assuming that the remaining cells need as much memory each.
            let rest = (held + strip.memory()) as f64 * (1.0 / fraction - 1.0);
            Shortage { needed: shortage.needed.saturating_add(rest as u64), ..shortage }
        })?;
        add_cells(&mut snapshot, strip, BlockPos { row: 0, col: 0 });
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
        add_cells(&mut snapshot, &engine.read_without_marks(part)?, BlockPos::holding(part.top_left()));
    }
    Ok(snapshot)
}

/// Adds `cells`, which have no marks, with their block (0, 0) at `origin`.
fn add_cells(snapshot: &mut SnapshotCells, cells: &Cells, origin: BlockPos) {
    let copy = |from: &Cells, to: &mut Cells| {
        for (plane, from) in from.planes().enumerate() {
            for (at, block) in from.blocks() {
                let at = BlockPos { row: origin.row + at.row, col: origin.col + at.col };
                to.plane_mut(plane).adopt_block(at, Box::new(*block));
            }
        }
    };
    if snapshot.world.rule.family() == Family::Ordinary || cells.highest_state() <= 1 {
        return copy(cells, &mut snapshot.cells);
    }
    copy(&cells.mapped(&StateMap::limiting_to(2)), &mut snapshot.cells);
    copy(&cells.mapped(&StateMap::from_fn(|state| if state == 1 { 0 } else { state })), &mut snapshot.fixed);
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
        fixed: Cells::over(world.topology.extent()),
        threads: engine.backend().threads(),
    }
}
