//! Finds the objects' common period in a world with joined edges. There the cells repeat only once every
//! ship has travelled a whole *lap* around the world, which may take much longer than the ships' own periods.

use std::time::Duration;

use crate::life::analysis::{Census, ObjectKind};
use crate::life::document::trajectory::Trajectory;
use crate::life::engine::{Engine, Fault};
use crate::life::world::{Cells, Count, Family, Topology};

/// How long the world runs between two calls of `should_continue`.
const SLICE: Duration = Duration::from_millis(100);

/// Whether the `object_period` that a search has found may count whole laps of a ship around the world, so
/// that [`shorter_object_period`] is worth a census.
pub fn may_count_laps(topology: Topology, object_period: u64) -> bool {
    topology.has_seams() && object_period > 1
}

/// Returns the common period of the objects in a census of a settled world, if there are ships among them and it is
/// shorter than `world_period`, the period of the cells.
///
/// A census mistakes a glider that is reflected back and forth for a ship, although it is part of an oscillator. So a
/// copy of the world is run, and each ship whose place the census lists must be on its straight path after 1, 2, 4, …
/// common periods. `should_continue` cancels this by returning false.
pub fn shorter_object_period(
    engine: &mut Engine,
    census: &Census,
    world_period: u64,
    should_continue: impl Fn() -> bool,
) -> Result<Option<u64>, Fault> {
    let Some(period) = census.object_period().filter(|period| *period < world_period) else {
        return Ok(None);
    };
    // A census leaves out Investigator's states from 2 up, some of which blink or cause births.
    if engine.world().rule.family() == Family::Investigator && engine.highest_possible_state() > 1 {
        return Ok(None);
    }
    let mut ships = Vec::new();
    for entry in census.entries.iter().filter(|entry| entry.object.kind() == ObjectKind::Ship) {
        for place in &entry.places {
            let trajectory = Trajectory {
                place: *place,
                period: entry.object.period,
                generation: census.generation.clone(),
            };
            ships.push((trajectory, engine.read_without_marks(place.rect)?));
        }
    }
    if ships.is_empty() {
        return Ok(None);
    }

    let mut copy = engine.copy_to(&engine.backend().clone())?;
    let times = std::iter::successors(Some(period), |time| time.checked_mul(2));
    for time in times.take_while(|time| *time < world_period) {
        let goal: Count = &census.generation + time;
        while *copy.generation() < goal {
            if !should_continue() {
                return Ok(None);
            }
            copy.advance_towards(&goal, SLICE)?;
        }
        for (trajectory, cells) in &ships {
            if !is_on_trajectory(&mut copy, trajectory, cells)? {
                return Ok(None);
            }
        }
    }
    Ok(Some(period))
}

fn is_on_trajectory(engine: &mut Engine, trajectory: &Trajectory, cells: &Cells) -> Result<bool, Fault> {
    let Some(place) = trajectory.place_at(engine.generation()) else { return Ok(false) };
    Ok(engine.read_without_marks(place.rect)? == *cells)
}
