//! Quick looks at single objects. Each answers on a channel of its own, so that the screen can drop a
//! question that no longer matters, and can tell when no answer is coming.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use crate::life::analysis::{Object, Sighting, Verdict};
use crate::life::document::snapshot_cells::object_near;
use crate::life::document::trajectory::Trajectory;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{Count, Rect, Spot};

pub enum Inspection {
    /// What lives within `reach` cells of `spot`, and the generation in which it does.
    Identify { spot: Spot, reach: i64, reply: Sender<Option<(Sighting, Count)>> },
    /// The first of `trajectories` that still has `object` on it.
    Find { object: Arc<Object>, trajectories: Vec<Trajectory>, reply: Sender<Option<Found>> },
}

pub struct Found {
    /// Of the course.
    pub index: usize,
    pub rect: Rect,
    pub generation: Count,
}

impl Inspection {
    /// Sends the answer. Returns whether the screen was still waiting for it.
    pub(super) fn answer(self, engine: &mut Engine) -> Result<bool, Fault> {
        match self {
            Self::Identify { spot, reach, reply } => {
                let sighting = object_near(engine, spot, reach)?;
                Ok(reply.send(sighting.map(|sighting| (sighting, engine.generation().clone()))).is_ok())
            }
            Self::Find { object, trajectories, reply } => {
                Ok(reply.send(find(engine, &object, &trajectories)?).is_ok())
            }
        }
    }
}

fn find(engine: &mut Engine, object: &Object, trajectories: &[Trajectory]) -> Result<Option<Found>, Fault> {
    let generation = engine.generation().clone();
    let topology = engine.world().topology;
    for (index, trajectory) in trajectories.iter().enumerate() {
        let Some(expected) = trajectory.place_at(&generation) else { continue };
        let Some(rect) = trajectory.rect_at(&generation, topology) else { continue };
        let is_the_one = |Sighting { place, verdict, .. }: Sighting| {
            matches!(verdict, Verdict::Object(seen) if *seen == *object)
                && place.rect.intersection(expected.rect).is_some()
        };
        // In another phase, the cell that was noted may be dead and nearer to a neighbour.
        let second_try = (object.period > 1).then(|| expected.rect.middle_cell());
        let reach = rect.size.width.max(rect.size.height) / 2 + 1;
        for spot in std::iter::once(expected.cell).chain(second_try) {
            if object_near(engine, spot, reach)?.is_some_and(is_the_one) {
                return Ok(Some(Found { index, rect, generation }));
            }
        }
    }
    Ok(None)
}
