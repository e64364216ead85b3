//! Identifies the object at one position, as when the user points at it.
//!
//! A *group* is a set of live cells that are linked by being within two cells of each other. The *unfolded*
//! world is the plane tiled with copies of the world, which meet at its joined edges, the *seams*.

use std::cmp::Reverse;
use std::sync::Arc;

use super::classify::{Leftover, SearchBudget};
use super::mechanism::{FoundMechanism, Mechanism, MechanismKind, mechanism_at};
use super::motion::Motion;
use super::object::{Object, Place, WideObject};
use super::recognizer::{Part, Recognizer};
use super::shape::{is_small, set_bits};
use super::shape_cycle::ShapeCycle;
use super::snapshot_cells::SnapshotCells;
use crate::life::world::{CellPos, Cells, planes_of};

/// How many rows of cells may be stepped without result in search of a long period: at most 60 ms of work.
const ROW_BUDGET: u64 = 2_000_000;
/// The longest period that is looked for when all cells are taken as one object.
const LONGEST_PERIOD_OF_WHOLE: u32 = 4096;
/// In a selection, so many of the largest groups that belong to no object are tried as parts of a mechanism.
const MOST_GROUPS_TRIED: usize = 3;

/// The object or group that was found at a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Identification {
    pub place: Place,
    /// Its cells in the current phase, with their corner at (0, 0). For a group that is too large for an
    /// object, only the cells near that position.
    pub cells: Cells,
    pub classification: Classification,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Classification {
    Object(Arc<Object>),
    Wide(Arc<WideObject>),
    Mechanism(Arc<Mechanism>),
    /// The cells are still changing.
    Active,
    /// The cells may have settled, but are too large for an object or depend on an edge or a wall.
    Unidentified,
}

impl Classification {
    /// Returns `None` unless the cells are an object.
    pub fn motion(&self) -> Option<Motion> {
        match self {
            Self::Object(object) => Some(object.motion()),
            Self::Wide(object) => Some(object.motion),
            Self::Mechanism(mechanism) => Some(mechanism.motion),
            Self::Active | Self::Unidentified => None,
        }
    }
}

impl SnapshotCells {
    /// Looks for more than [`Self::object_near`] has `seen`: a gun, puffer or rake that it is a part of, or a period for
    /// cells that it found none for. This may take seconds.
    pub fn look_closer(
        &self,
        seen: &Identification,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Option<Identification> {
        let FoundMechanism { mechanism, place, cells } =
            mechanism_at(self, seen.place.cell, should_continue)?;
        let tells_more = mechanism.kind() != MechanismKind::Closed || seen.classification.motion().is_none();
        tells_more.then_some(Identification {
            place,
            cells,
            classification: Classification::Mechanism(mechanism),
        })
    }

    /// Identifies the most notable thing among all the cells: a mechanism, or else the largest group that belongs to no
    /// object, or else the object with the longest period and the most cells.
    pub fn most_notable(&self, should_continue: &(dyn Fn() -> bool + Sync)) -> Option<Identification> {
        let census = self.census(&|_| should_continue()).ok()??;
        let mut places = [census.active.places, census.unidentified.places].concat();
        places.sort_by_key(|place| Reverse(place.rect.size.area()));
        places.truncate(MOST_GROUPS_TRIED);
        // A rake may consist of ships that would fly on alone, so the objects are looked at closer too.
        let entries = census.entries.iter();
        let entry = entries.max_by_key(|entry| (entry.object.period, entry.object.cells().population()));
        places.extend(entry.map(|entry| entry.places[0]));
        let seen: Vec<_> = places.iter().filter_map(|place| self.object_near(place.cell, 0)).collect();
        seen.iter().find_map(|seen| self.look_closer(seen, should_continue)).or(seen.first().cloned())
    }

    /// Describes all the cells as one object, even if they would run the same separately. Returns `None` if they do not
    /// repeat, or are too large for an object.
    pub fn as_one_object(&self) -> Option<Object> {
        let bounds = self.cells.bounds().filter(|bounds| is_small(*bounds))?;
        let rule = self.rule();
        let cycle = ShapeCycle::of(&self.grid_around(bounds).shape(bounds), &rule, LONGEST_PERIOD_OF_WHOLE)?;
        Some(Object::of(&cycle, &rule, &rule.symmetries()))
    }

    /// Identifies what the nearest live cell within `reach` of `pos` belongs to, by the same method as a census. The
    /// result is in the same unfolded coordinates as `pos`. `reach` must be less than 64.
    pub fn object_near(&self, pos: CellPos, reach: i64) -> Option<Identification> {
        let area = pos.rect().grown(reach);
        let grid = self.grid_around(area);
        let topology = self.world.topology;
        let squared_distance = |cell: &CellPos| (cell.col - pos.col).pow(2) + (cell.row - pos.row).pow(2);
        let cell = grid.shape(area).positions().min_by_key(squared_distance)?;
        let budget = SearchBudget { rows: ROW_BUDGET, should_continue: &|| true };
        let classified = self.classify(grid, area, &mut Recognizer::new(&self.rule()), budget);

        let has_cell =
            |(part, origin): &(&Part, CellPos)| part.shape.contains(cell.moved(-origin.col, -origin.row));
        let (place, positions, classification): (_, Vec<_>, _) = match classified.objects().find(has_cell) {
            Some((part, origin)) => {
                // A cell that occurs twice means that the object touches its own copy beyond a seam.
                let meets_own_image =
                    part.folded_cells(origin, topology).windows(2).any(|two| two[0] == two[1]);
                let classification = if meets_own_image {
                    Classification::Unidentified
                } else {
                    Classification::Object(part.object.clone())
                };
                (part.place(origin), part.positions(origin).collect(), classification)
            }
            None => {
                let (group, leftover) =
                    classified.leftovers().find(|(group, _)| *group == classified.groups.at(cell))?;
                let rect = classified.groups.rect(group);
                let words = classified.groups.words(group, rect);
                let positions =
                    words.flat_map(|(start, word)| set_bits(word.into()).map(move |col| start.moved(col, 0)));
                let classification = if leftover == Leftover::Active {
                    Classification::Active
                } else {
                    Classification::Unidentified
                };
                (Place { rect, cell, shift: [0; 2] }, positions.collect(), classification)
            }
        };
        let mut cells = Cells::new(place.rect.size);
        for pos in positions {
            for plane in planes_of(1 + classified.groups.grid.age(pos)) {
                cells.plane_mut(plane).add_run(pos.moved(-place.rect.col, -place.rect.row), 1);
            }
        }
        Some(Identification { place, cells, classification })
    }
}
