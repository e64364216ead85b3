//! Quick queries about single objects or cells. Each has its own reply channel, so that the screen can abandon a query
//! that no longer matters, and can tell when no answer is coming.
//!
//! The *screen* is the user interface. A *trajectory* predicts where an object that was seen earlier is now.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::life::analysis::{
    Classification, Identification, Mechanism, Object, SnapshotCells, WideObject, check_pointing,
};
use crate::life::document::settling::wide_object_near;
use crate::life::document::snapshot_cells::{cells_for_mechanism_search, isolated, object_near};
use crate::life::document::trajectory::Trajectory;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{CellPos, Count, Rect};

pub enum Inspection {
    /// Asks for the nearest object within `reach` cells of `spot`. The reply includes the current generation.
    /// Under Larger than Life, the search for a period ends after `patience`.
    Identify { spot: CellPos, reach: i64, patience: Duration, reply: Sender<Option<(Identification, Count)>> },
    /// Asks the same about a `spot` and its reach, and for the cells that a closer look needs. If nothing is there, or the
    /// spot is in the `selection`, those are the selected cells.
    Pick {
        spot: Option<(CellPos, i64)>,
        selection: Option<Rect>,
        patience: Duration,
        reply: Sender<(Sighting, Count)>,
    },
    /// Asks for the first of `trajectories` on which `object` is still present.
    Find { object: Arc<Object>, trajectories: Vec<Trajectory>, reply: Sender<Option<FoundObject>> },
    /// Asks whether `object` is still on the `trajectory` on which it was identified.
    FindWide { object: Arc<WideObject>, trajectory: Trajectory, reply: Sender<Option<FoundObject>> },
    /// Asks the same about a gun, a puffer or the like.
    FindMechanism { mechanism: Arc<Mechanism>, trajectory: Trajectory, reply: Sender<Option<FoundObject>> },
    /// Asks for the state of a cell.
    State { cell: CellPos, reply: Sender<u8> },
}

/// The answer to [`Inspection::Pick`].
pub enum Sighting {
    Nothing,
    /// What is at the spot, and the cells around it if the rule allows a closer look.
    Pointed(Identification, Option<SnapshotCells>),
    /// The selected cells, alone on the plane.
    Selected(SnapshotCells),
}

pub struct FoundObject {
    /// The index of the trajectory.
    pub index: usize,
    pub rect: Rect,
    pub generation: Count,
}

impl Inspection {
    /// Sends the answer. Returns whether the screen was still waiting for it.
    pub(super) fn answer(self, engine: &mut Engine) -> Result<bool, Fault> {
        match self {
            Self::Identify { spot, reach, patience, reply } => {
                let identification = identify(engine, spot, reach, patience)?;
                let answer = identification.map(|found| (found, engine.generation().clone()));
                Ok(reply.send(answer).is_ok())
            }
            Self::Pick { spot, selection, patience, reply } => {
                let sighting = pick(engine, spot, selection, patience)?;
                Ok(reply.send((sighting, engine.generation().clone())).is_ok())
            }
            Self::FindMechanism { mechanism, trajectory, reply } => {
                Ok(reply.send(find_mechanism(engine, &mechanism, &trajectory)?).is_ok())
            }
            Self::Find { object, trajectories, reply } => {
                let answer = find(engine, &object, &trajectories)?;
                Ok(reply.send(answer).is_ok())
            }
            Self::FindWide { object, trajectory, reply } => {
                Ok(reply.send(find_wide(engine, &object, &trajectory)?).is_ok())
            }
            Self::State { cell, reply } => Ok(reply.send(state_of(engine, cell)?).is_ok()),
        }
    }
}

pub(super) fn state_of(engine: &mut Engine, cell: CellPos) -> Result<u8, Fault> {
    Ok(engine.read(cell.rect())?.state(CellPos::ORIGIN))
}

fn identify(
    engine: &mut Engine,
    spot: CellPos,
    reach: i64,
    patience: Duration,
) -> Result<Option<Identification>, Fault> {
    let rule = &engine.world().rule;
    if rule.range_rule().is_some() && check_pointing(rule).is_ok() {
        wide_object_near(engine, spot, reach, patience)
    } else {
        object_near(engine, spot, reach)
    }
}

fn pick(
    engine: &mut Engine,
    spot: Option<(CellPos, i64)>,
    selection: Option<Rect>,
    patience: Duration,
) -> Result<Sighting, Fault> {
    let pointed = match spot {
        Some((spot, reach)) => identify(engine, spot, reach, patience)?,
        None => None,
    };
    // After a drag, the pointer rests on a corner of the selection.
    let is_pointing_elsewhere = |rect: &Rect| {
        pointed.is_some() && spot.is_some_and(|(spot, reach)| !rect.grown(reach).contains(spot))
    };
    if let Some(rect) = selection.filter(|rect| !is_pointing_elsewhere(rect))
        && let Some(cells) = isolated(engine, rect)?.filter(|selected| !selected.cells.is_empty())
    {
        return Ok(Sighting::Selected(cells));
    }
    let Some(seen) = pointed else { return Ok(Sighting::Nothing) };
    let around = cells_for_mechanism_search(engine, seen.place.cell)?;
    Ok(Sighting::Pointed(seen, around))
}

fn find_mechanism(
    engine: &mut Engine,
    mechanism: &Mechanism,
    trajectory: &Trajectory,
) -> Result<Option<FoundObject>, Fault> {
    let generation = engine.generation().clone();
    let Some(rect) = trajectory.rect_at(&generation, engine.world().topology) else { return Ok(None) };
    let Some((corner, phase)) = trajectory.corner_and_phase_at(&generation) else { return Ok(None) };
    let cells = engine.read_without_marks(mechanism.area_of(phase).moved(corner.col, corner.row))?;
    // While it is starting up, there is nothing to compare it with.
    let is_starting = generation.since(&trajectory.generation) < mechanism.settles_within.into();
    let is_there = if is_starting { !cells.is_empty() } else { mechanism.is_among(&cells, phase) };
    Ok(is_there.then_some(FoundObject { index: 0, rect, generation }))
}

fn find(
    engine: &mut Engine,
    object: &Object,
    trajectories: &[Trajectory],
) -> Result<Option<FoundObject>, Fault> {
    let generation = engine.generation().clone();
    let topology = engine.world().topology;
    for (index, trajectory) in trajectories.iter().enumerate() {
        let Some(expected) = trajectory.place_at(&generation) else { continue };
        let Some(rect) = trajectory.rect_at(&generation, topology) else { continue };
        let is_match = |Identification { place, classification, .. }: Identification| {
            matches!(classification, Classification::Object(seen) if *seen == *object)
                && place.rect.intersection(expected.rect).is_some()
        };
        // In another phase the recorded cell may be dead, and nearer to a neighbouring object, so the middle
        // is tried too.
        let second_try = (object.period > 1).then(|| expected.rect.middle_cell());
        let reach = rect.size.width.max(rect.size.height) / 2 + 1;
        for spot in std::iter::once(expected.cell).chain(second_try) {
            if object_near(engine, spot, reach)?.is_some_and(is_match) {
                return Ok(Some(FoundObject { index, rect, generation }));
            }
        }
    }
    Ok(None)
}

/// Running a wide object again would take too long, so only the outline of its current phase is compared.
fn find_wide(
    engine: &mut Engine,
    object: &WideObject,
    trajectory: &Trajectory,
) -> Result<Option<FoundObject>, Fault> {
    let generation = engine.generation().clone();
    let Some(rect) = trajectory.rect_at(&generation, engine.world().topology) else { return Ok(None) };
    let Some((corner, phase)) = trajectory.corner_and_phase_at(&generation) else { return Ok(None) };
    let outline = object.phases[phase as usize];
    let cells = engine.read(outline.rect.moved(corner.col, corner.row))?;
    let is_there = cells.population() == outline.population && cells.bounds() == Some(cells.rect());
    Ok(is_there.then_some(FoundObject { index: 0, rect, generation }))
}
