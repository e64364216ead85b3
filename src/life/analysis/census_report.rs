//! A census as `run --census` and scripts report it. Users rely on the JSON fields, so they must not change.

use serde::Serialize;

use super::census::Census;
use super::object::Place;
use crate::life::world::Xy;

#[derive(Serialize)]
pub struct CensusReport {
    pub census: Vec<CensusRow>,
    pub active_cells: u64,
    pub unidentified_cells: u64,
    #[serde(skip)]
    pub object_count: u64,
}

#[derive(Serialize)]
pub struct CensusRow {
    /// This is `None` in the one row that counts the active and unidentified groups of cells.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub count: u64,
    /// A live cell of one object of this kind.
    pub at: Position,
}

#[derive(Serialize)]
pub struct Position {
    pub x: i64,
    pub y: i64,
}

impl CensusReport {
    pub fn of(census: Census) -> Self {
        let object_count = census.object_count();
        let Census { world, entries, active, unidentified, .. } = census;
        let position = |place: &Place| {
            let Xy { x, y } = world.topology.to_xy(place.cell);
            Position { x, y }
        };
        let objects = entries.iter().map(|entry| CensusRow {
            apgcode: Some(entry.object.apgcode.clone()),
            name: entry.object.name,
            count: entry.count,
            at: position(&entry.places[0]),
        });
        let count = active.groups + unidentified.groups;
        let rest = unidentified.places.first().or(active.places.first());
        let rest = rest.map(|place| CensusRow { apgcode: None, name: None, count, at: position(place) });
        let mut rows: Vec<_> = objects.chain(rest).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.count));
        Self {
            census: rows,
            active_cells: active.cells,
            unidentified_cells: unidentified.cells,
            object_count,
        }
    }
}
