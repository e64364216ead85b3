//! Matches up objects that reach over a seam, where two edges of the world are joined, or over the border
//! between two chunks, the squares into which a census cuts the world.
//!
//! Each chunk reports only its own cells. An object may have cells in several chunks, or in one chunk on both
//! sides of a seam. It counts only if all those cells were found to belong to the same object. Otherwise the
//! cells count as unidentified, so that a census always adds up to the population.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::object::{Object, Place};
use super::recognizer::Part;
use crate::life::world::{CellPos, Rect, Topology};

/// The candidates, keyed by the object's cells in the world as `[row, column]` in reading order.
#[derive(Default)]
pub struct BorderObjects(BTreeMap<Vec<[i64; 2]>, Candidate>);

/// What the chunks have reported about one set of cells.
///
/// `object`, `chunk` and `place` come from the report that has the first of the cells in reading order.
pub struct Candidate {
    pub object: Arc<Object>,
    /// The index of the chunk.
    pub chunk: usize,
    pub place: Place,
    /// How many of the cells were found to belong to the object.
    pub cell_count: u64,
}

pub enum BorderStatus {
    /// All reports agree on the object.
    Object,
    /// The census is of a selection, and the object's first cell lies outside it.
    Outside,
    /// Some of the cells were not found to belong to the object.
    Unidentified,
}

impl BorderObjects {
    /// Reports those cells of `part` that lie in `chunk`. The position of `part` is relative to `origin`.
    pub fn add(&mut self, part: &Part, origin: CellPos, chunk: Rect, chunk_index: usize, topology: Topology) {
        let own: Vec<CellPos> = part.positions(origin).filter(|pos| chunk.contains(*pos)).collect();
        let Some(first) = own.first() else { return };
        let place = Place { cell: *first, ..part.place(origin) };
        let candidate = Candidate {
            object: part.object.clone(),
            chunk: chunk_index,
            place,
            cell_count: own.len() as u64,
        };
        self.insert(part.folded_cells(origin, topology), candidate);
    }

    pub fn merge(&mut self, other: Self) {
        for (cells, candidate) in other.0 {
            self.insert(cells, candidate);
        }
    }

    /// Adds a report. Two reports of the same `cells` are combined, and their counts are added.
    fn insert(&mut self, cells: Vec<[i64; 2]>, mut candidate: Candidate) {
        if let Some(other) = self.0.remove(&cells) {
            let sum = candidate.cell_count + other.cell_count;
            candidate = std::cmp::min_by_key(candidate, other, |candidate| {
                (candidate.place.cell.row, candidate.place.cell.col)
            });
            candidate.cell_count = sum;
        }
        self.0.insert(cells, candidate);
    }

    /// Decides how each candidate counts. `areas` are the parts of the world that the census covers.
    pub fn resolve(self, areas: &[Rect]) -> impl Iterator<Item = (Candidate, BorderStatus)> {
        let is_surveyed =
            move |[row, col]: [i64; 2]| areas.iter().any(|area| area.contains(CellPos { col, row }));
        self.0.into_iter().map(move |(cells, candidate)| {
            // A cell that appears twice in one object, on both sides of a seam, is listed twice in `cells`
            // but was reported only once. So an object that includes its own image is unidentified.
            let is_agreed =
                cells.iter().filter(|cell| is_surveyed(**cell)).count() as u64 == candidate.cell_count;
            let status = match (is_agreed, is_surveyed(cells[0])) {
                (true, true) => BorderStatus::Object,
                (true, false) => BorderStatus::Outside,
                (false, _) => BorderStatus::Unidentified,
            };
            (candidate, status)
        })
    }
}
