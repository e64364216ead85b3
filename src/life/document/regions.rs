//! The regions that one click chooses: the cells that a flood fill changes, and the object that is picked up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::edit::Edit;
use super::flood::{Flood, LONGEST_STEP};
use super::progress::OnProgress;
use super::settling::wide_object_near;
use super::snapshot_cells::{cells_for_mechanism_search, object_near};
use crate::life::analysis::{Classification, Identification, check_pointing};
use crate::life::engine::{Engine, Fault, PasteMode};
use crate::life::world::{CellPos, Cells, Rect, StateMap, Topology};
use crate::shared::text::{Message, msg};

/// The most blocks of 64 x 64 cells in which a flood fill may change cells.
const MOST_BLOCKS_FILLED: u64 = 1 << 14;
/// The most such blocks that an object may occupy.
const MOST_BLOCKS_PICKED_UP: u64 = 1 << 10;

/// Returns the edit that gives the state `to` to `cell`, and to all cells of its state that are connected to it by
/// their sides. It stays within the `selection` if that has the cell. Otherwise it stays within the world, and along an
/// endless side within the pattern's bounds.
pub fn flood_fill(
    engine: &mut Engine,
    cell: CellPos,
    to: u8,
    selection: Option<Rect>,
    progress: &mut OnProgress,
) -> Result<Edit, Message> {
    let world = engine.world().clone();
    let from = engine.read(cell.rect())?.state(CellPos::ORIGIN);
    if from == to {
        return Err(msg!("build-flood-same", state = to));
    }
    let outside = || msg!("build-flood-outside");
    let (start, within, topology) = match selection.filter(|rect| rect.contains(cell)) {
        // A selection is in one piece even where it lies across a seam.
        Some(rect) => (cell, rect, Topology::PLANE),
        None => {
            let start = world.topology.fold(cell).ok_or_else(outside)?;
            let bounds =
                if world.topology.size().is_some() { Some(start.rect()) } else { engine.bounds()? };
            let within = bounds.map(|bounds| world.topology.across_finite_sides(bounds));
            (start, within.filter(|rect| rect.contains(start)).ok_or_else(outside)?, world.topology)
        }
    };
    let mut steps = vec![[1, 0], [-1, 0], [0, 1], [0, -1]];
    if world.rule.is_hexagonal() {
        steps.extend([[1, 1], [-1, -1]]);
    }
    let passable = StateMap::from_fn(|state| u8::from(state == from));
    let flood =
        Flood { starts: vec![start], within, topology, steps, passable, most_blocks: MOST_BLOCKS_FILLED };
    let too_large = || msg!("build-flood-too-large", blocks = MOST_BLOCKS_FILLED);
    let region = flood.run(engine, progress)?.ok_or_else(too_large)?;
    let bounds = region.bounds().ok_or_else(outside)?;
    let cells = Arc::new(region.cropped(bounds).in_state(to).into());
    let mode = if to == 0 { PasteMode::Erase } else { PasteMode::Or };
    Ok(Edit::Paste { cells, col: bounds.col, row: bounds.row, mode })
}

/// Returns the object that has the nearest live cell within `reach` of `spot`, and its rectangle, which is in the same
/// copy of the world as `spot`. That is one object of the census if the cell belongs to any, or else a gun or the like
/// that is recognised within `patience`. Otherwise it is all the live cells that are linked to the cell by gaps of at
/// most one cell. Dead marks are left behind.
pub fn object_to_pick_up(
    engine: &mut Engine,
    spot: CellPos,
    reach: i64,
    patience: Duration,
    progress: &mut OnProgress,
) -> Result<(Cells, Rect), Message> {
    let rule = engine.world().rule.clone();
    let nothing = || msg!("explore-nothing-here");
    let alive = StateMap::from_fn(|state| rule.counts_as_alive(state).into());
    if rule.range_rule().is_some() && check_pointing(&rule).is_ok() {
        let found = wide_object_near(engine, spot, reach, patience)?.ok_or_else(nothing)?;
        return Ok((found.cells, found.place.rect));
    }
    let start = nearest_cell(engine, spot, reach, &alive)?.ok_or_else(nothing)?;
    // Where empty space comes alive, the census may give the holes in it.
    let known = if rule.fills_empty_space() { None } else { recognised_at(engine, start, patience)? };
    let starts = match known {
        Some(Identification { place, cells, classification: Classification::Object(_) }) => {
            return Ok((engine.read(place.rect)?.within(&cells), place.rect));
        }
        // The outline of a gun may cut through the glider that is leaving it, so the linked cells are added.
        Some(Identification { place, cells, .. }) => {
            cells.positions().map(|cell| cell.moved(place.rect.col, place.rect.row)).collect()
        }
        None => vec![start],
    };
    let offsets = -LONGEST_STEP..=LONGEST_STEP;
    let flood = Flood {
        starts,
        within: engine.world().topology.extent_around(start),
        topology: Topology::PLANE,
        steps: offsets.clone().flat_map(|rows| offsets.clone().map(move |cols| [cols, rows])).collect(),
        passable: alive,
        most_blocks: MOST_BLOCKS_PICKED_UP,
    };
    let group = flood.run(engine, progress)?.ok_or_else(|| msg!("build-object-too-large"))?;
    let rect = group.bounds().ok_or_else(nothing)?;
    Ok((engine.read(rect)?.within(&group.cropped(rect)), rect))
}

/// Returns the object of the census or the mechanism that the live `cell` belongs to.
fn recognised_at(
    engine: &mut Engine,
    cell: CellPos,
    patience: Duration,
) -> Result<Option<Identification>, Fault> {
    let Some(seen) = object_near(engine, cell, 0)? else { return Ok(None) };
    if matches!(seen.classification, Classification::Object(_)) {
        return Ok(Some(seen));
    }
    let deadline = Instant::now() + patience;
    let around = cells_for_mechanism_search(engine, cell)?;
    Ok(around.and_then(|around| around.look_closer(&seen, &|| Instant::now() < deadline)))
}

/// Returns the nearest cell within `reach` of `spot` whose state `wanted` maps to 1.
fn nearest_cell(
    engine: &mut Engine,
    spot: CellPos,
    reach: i64,
    wanted: &StateMap,
) -> Result<Option<CellPos>, Fault> {
    let world = engine.world().topology.extent_around(spot);
    let Some(area) = spot.rect().grown(reach).intersection(world) else { return Ok(None) };
    let cells = engine.read(area)?.mapped(wanted);
    let positions = cells.positions().map(|cell| cell.moved(area.col, area.row));
    Ok(positions.min_by_key(|cell| (cell.col - spot.col).pow(2) + (cell.row - spot.row).pow(2)))
}
