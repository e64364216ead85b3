//! Quick queries about single objects or cells. Each has its own reply channel, so that the screen can abandon a query
//! that no longer matters, and can tell when no answer is coming.
//!
//! The *screen* is the user interface. A *trajectory* predicts where an object that was seen earlier is now.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::life::analysis::{Classification, Identification, Object, WideObject, check_pointing};
use crate::life::document::settling::wide_object_near;
use crate::life::document::snapshot_cells::object_near;
use crate::life::document::trajectory::Trajectory;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{CellPos, Count, Rect};

pub enum Inspection {
    /// Asks for the nearest object within `reach` cells of `spot`. The reply includes the current generation.
    /// Under Larger than Life, the search for a period ends after `patience`.
    Identify { spot: CellPos, reach: i64, patience: Duration, reply: Sender<Option<(Identification, Count)>> },
    /// Asks for the first of `trajectories` on which `object` is still present.
    Find { object: Arc<Object>, trajectories: Vec<Trajectory>, reply: Sender<Option<FoundObject>> },
    /// Asks whether `object` is still on the `trajectory` on which it was identified.
    FindWide { object: Arc<WideObject>, trajectory: Trajectory, reply: Sender<Option<FoundObject>> },
    /// Asks for the state of a cell.
    State { cell: CellPos, reply: Sender<u8> },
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
                let rule = &engine.world().rule;
                let identification = if rule.range_rule().is_some() && check_pointing(rule).is_ok() {
                    wide_object_near(engine, spot, reach, patience)?
                } else {
                    object_near(engine, spot, reach)?
                };
                let answer = identification.map(|found| (found, engine.generation().clone()));
                Ok(reply.send(answer).is_ok())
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
