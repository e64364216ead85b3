//! Identifies the object at one position under Larger than Life, whose bugs are too wide for the census.
//!
//! The cells there are run alone on the plane, as those of a forecast are. Positions are in the *unfolded* world: the
//! plane tiled with the copies of the world that lie beyond its joined edges.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::orbit::{Behaviour, Orbit};
use super::scratch::{Interruption, ScratchWorld};
use super::sparse_shape::{PlacedShape, list_cells};
use crate::life::analysis::{Classification, Identification, Motion, Place, WideObject};
use crate::life::engine::{Engine, Fault};
use crate::life::world::{CellPos, Cells, Rect, Size, Topology, World};

/// Cells are taken together if they lie within so many times the reach of the rule. These gaps are tried in turn.
const GAPS: [i64; 3] = [1, GAP_OF_GROUP, 4];
/// Cells that are further apart have no neighbour in common. If no gap gives an object, this one's result counts.
const GAP_OF_GROUP: i64 = 2;
/// An object may be this many cells wide and high, or this many times the reach of the rule if that is more.
const LONGEST_SIDE: i64 = 512;
const LONGEST_SIDE_IN_REACHES: i64 = 8;
const MOST_CELLS: u64 = 1 << 21;
const LONGEST_PERIOD: u64 = 1 << 20;

/// Identifies what the nearest live cell within `reach` of `pos` belongs to, taking about `patience` at most. The reach
/// is at least that of the rule, since a bug is often hollow. The rule must not fill empty space.
pub fn wide_object_near(
    engine: &mut Engine,
    pos: CellPos,
    reach: i64,
    patience: Duration,
) -> Result<Option<Identification>, Fault> {
    let deadline = Instant::now() + patience;
    let World { topology, rule } = engine.world().clone();
    let area = pos.rect().grown(reach.max(rule.reach()));
    let area = if topology.has_seams() { area.centred(area.size.min(topology.extent().size)) } else { area };
    let near = engine.read(area)?;
    let squared_distance = |cell: &CellPos| (cell.col - pos.col).pow(2) + (cell.row - pos.row).pow(2);
    let positions = list_cells(&near).map(|cell| cell.pos().moved(area.col, area.row));
    let Some(cell) = positions.min_by_key(squared_distance) else { return Ok(None) };

    let mut group = None;
    let mut last: Option<Identification> = None;
    for gap in GAPS {
        let Some(rect) = cluster_around(engine, cell, gap * rule.reach())? else { break };
        if last.as_ref().is_none_or(|last| last.place.rect != rect) {
            let cells = engine.read(rect)?;
            let (classification, shift) = classify(engine, &cells, rect, deadline)?;
            last = Some(Identification { place: Place { rect, cell, shift }, cells, classification });
        }
        if last.as_ref().is_some_and(|last| last.classification.motion().is_some()) {
            return Ok(last);
        }
        if gap == GAP_OF_GROUP {
            group.clone_from(&last);
        }
    }
    Ok(group.or_else(|| {
        let bounds = near.bounds()?;
        let place = Place { rect: bounds.moved(area.col, area.row), cell, shift: [0; 2] };
        Some(Identification {
            place,
            cells: near.cropped(bounds),
            classification: Classification::Unidentified,
        })
    }))
}

/// Returns the smallest rectangle around `cell` that has no other live cell within `gap`, or `None` if that is too
/// large for an object or reaches around the world.
fn cluster_around(engine: &mut Engine, cell: CellPos, gap: i64) -> Result<Option<Rect>, Fault> {
    let World { topology, rule } = engine.world().clone();
    let side = LONGEST_SIDE.max(LONGEST_SIDE_IN_REACHES * rule.reach());
    let mut rect = cell.rect();
    while (Size { width: side, height: side }).holds(rect.size) && is_clear_of_own_images(rect, gap, topology)
    {
        let area = rect.grown(gap);
        let cells = engine.read(area)?;
        match cells.bounds().map(|bounds| bounds.moved(area.col, area.row)) {
            _ if cells.population() > MOST_CELLS => break,
            Some(bounds) if bounds != rect => rect = bounds,
            bounds => return Ok(bounds),
        }
    }
    Ok(None)
}

/// Whether at least `gap` cells lie between `rect` and its images beyond any joined edges.
fn is_clear_of_own_images(rect: Rect, gap: i64, topology: Topology) -> bool {
    let needed = Size { width: rect.size.width + gap, height: rect.size.height + gap };
    !topology.has_seams() || topology.extent().size.holds(needed)
}

/// Runs `cells`, which the world has in `rect`. Returns what they are, and how far they move in a period.
fn classify(
    engine: &Engine,
    cells: &Cells,
    rect: Rect,
    deadline: Instant,
) -> Result<(Classification, [i64; 2]), Fault> {
    let World { topology, rule } = engine.world();
    let plane = engine.world().with_topology(Topology::PLANE);
    let mut scratch = ScratchWorld::new(&plane, cells, engine.generation().clone(), Arc::default())?;
    scratch.work_left = u64::MAX;
    scratch.deadline = Some(deadline);
    // The corner is that of the cells in the world itself, since triangles depend on it.
    let corner = topology.fold(rect.top_left()).unwrap_or(rect.top_left());
    let [col, row] = scratch.correction_of_move([corner.col, corner.row]);
    let shape = PlacedShape::new(list_cells(cells).collect(), scratch.axes).shape;
    let start = PlacedShape { shape, corner: CellPos { col, row } };
    let processor = scratch.engine.backend().processor.clone();
    let behaviour = processor.in_parallel(|| Behaviour::of(&start, &mut scratch, LONGEST_PERIOD, 0));

    let is_inside = |rect: Rect| topology.has_seams() || topology.extent().holds(rect);
    let gap = GAP_OF_GROUP * rule.reach();
    let classification = match behaviour {
        Err(Interruption::Fault(fault)) => return Err(fault),
        Ok(Behaviour::Repeats(Orbit { phases, shift, .. }))
            if phases.iter().all(|phase| {
                is_inside(phase.rect.moved(rect.col, rect.row))
                    && is_clear_of_own_images(phase.rect, gap, *topology)
            }) =>
        {
            let motion = Motion::new(phases.len() as u32, shift, &rule.neighbourhood().symmetries());
            return Ok((Classification::Wide(Arc::new(WideObject { motion, phases })), shift));
        }
        Ok(Behaviour::Changes)
            if is_inside(rect.grown(rule.reach())) && is_clear_of_own_images(rect, gap, *topology) =>
        {
            Classification::Active
        }
        _ => Classification::Unidentified,
    };
    Ok((classification, [0; 2]))
}
