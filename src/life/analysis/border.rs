//! Objects that reach over a seam, or over the border of a chunk.
//!
//! Each chunk accounts for its own cells. An object that has cells in several, or in one on both sides of a seam,
//! counts only if every survey of those cells has found the same object. Otherwise they are not identified, so
//! a census always adds up to the population.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::object::{Object, Place};
use super::recognizer::Part;
use crate::life::world::{Rect, Spot, Topology};

/// By the object's cells in the world, as rows and columns in reading order.
#[derive(Default)]
pub struct BorderObjects(BTreeMap<Vec<[i64; 2]>, Claim>);

/// What the surveys have said of one set of cells.
pub struct Claim {
    /// Of the survey that saw the earliest of the cells: the object, the number of its chunk and the place.
    pub object: Arc<Object>,
    pub chunk: usize,
    pub place: Place,
    /// How many of the cells were found to belong to it.
    pub cells: u64,
}

pub enum Verdict {
    Object,
    /// The census is of a selection, and the object's first cell lies outside it.
    Outside,
    Unidentified,
}

impl BorderObjects {
    /// Adds those cells of `part` that lie in `chunk`, which has this `number`.
    pub fn add(&mut self, part: &Part, origin: Spot, chunk: Rect, number: usize, topology: Topology) {
        let own: Vec<Spot> = part.spots(origin).filter(|spot| chunk.contains(*spot)).collect();
        let Some(first) = own.first() else { return };
        let place = Place { cell: *first, ..part.place(origin) };
        let claim = Claim { object: part.object.clone(), chunk: number, place, cells: own.len() as u64 };
        self.insert(part.folded_cells(origin, topology), claim);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(cells, claim)| self.insert(cells, claim));
    }

    fn insert(&mut self, cells: Vec<[i64; 2]>, mut claim: Claim) {
        if let Some(other) = self.0.remove(&cells) {
            let sum = claim.cells + other.cells;
            claim = std::cmp::min_by_key(claim, other, |claim| (claim.place.cell.row, claim.place.cell.col));
            claim.cells = sum;
        }
        self.0.insert(cells, claim);
    }

    /// `areas` are the parts of the world that were surveyed.
    pub fn verdicts(self, areas: &[Rect]) -> impl Iterator<Item = (Claim, Verdict)> {
        let is_surveyed =
            move |[row, col]: [i64; 2]| areas.iter().any(|area| area.contains(Spot { col, row }));
        self.0.into_iter().map(move |(cells, claim)| {
            // A cell that shows twice in one object is listed twice here, but claimed only once. So an object
            // that includes its own image is not identified.
            let is_agreed = cells.iter().filter(|cell| is_surveyed(**cell)).count() as u64 == claim.cells;
            let verdict = match (is_agreed, is_surveyed(cells[0])) {
                (true, true) => Verdict::Object,
                (true, false) => Verdict::Outside,
                (false, _) => Verdict::Unidentified,
            };
            (claim, verdict)
        })
    }
}
