//! Telling which objects a shape is made of, and remembering the answer.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cycle::Cycle;
use super::object::{Object, Place};
use super::shape::Shape;
use super::split::split;
use super::step::ObjectRule;
use crate::life::world::{Spot, Symmetry, Topology};

/// A few megabytes. Past it all are forgotten, and the common ones soon learned again.
const MOST_SHAPES: usize = 1 << 15;

/// An object within a shape, placed as if that had its corner at (0, 0).
#[derive(Clone)]
pub struct Part {
    pub object: Arc<Object>,
    pub shape: Shape,
    place: Place,
}

impl Part {
    /// Where it is if its whole has the corner `origin`.
    pub fn place(&self, origin: Spot) -> Place {
        let Spot { col, row } = origin;
        Place { rect: self.place.rect.moved(col, row), cell: self.place.cell.moved(col, row), ..self.place }
    }

    /// Its cells, in reading order, if its whole has the corner `origin`.
    pub fn spots(&self, origin: Spot) -> impl Iterator<Item = Spot> {
        self.shape.spots().map(move |spot| spot.moved(origin.col, origin.row))
    }

    /// The rows and columns in the world of those cells, sorted. Where it meets its own image, some occur twice.
    pub fn folded_cells(&self, origin: Spot, topology: Topology) -> Vec<[i64; 2]> {
        let folded = self.spots(origin).filter_map(|spot| topology.fold(spot));
        let mut cells: Vec<_> = folded.map(|spot| [spot.row, spot.col]).collect();
        cells.sort_unstable();
        cells
    }

    fn moved(&self, origin: Spot) -> Self {
        let shape = self.shape.clone().moved(origin.col, origin.row);
        Self { object: self.object.clone(), shape, place: self.place(origin) }
    }
}

pub struct Recognizer {
    pub rule: ObjectRule,
    symmetries: Vec<Symmetry>,
    /// With the period of the whole.
    known: FxHashMap<Vec<u128>, (u32, Arc<[Part]>)>,
}

impl Recognizer {
    pub fn new(rule: ObjectRule) -> Self {
        Self { rule, symmetries: rule.symmetries(), known: FxHashMap::default() }
    }

    /// What these [`Shape::rows`] are made of, if they repeat by themselves within `longest_period`.
    pub fn parts(&mut self, rows: &[u128], longest_period: u32) -> Option<Arc<[Part]>> {
        if let Some((period, parts)) = self.known.get(rows) {
            return (*period <= longest_period).then(|| parts.clone());
        }
        let shape = Shape { corner: Spot::ORIGIN, rows: rows.to_vec() };
        let cycle = Cycle::of(&shape, self.rule, longest_period)?;
        let pieces = split(&cycle, self.rule);
        let mut parts = Vec::new();
        if pieces.len() == 1 {
            let place = Place { rect: shape.rect(), cell: shape.first(), shift: cycle.shift };
            parts.push(Part {
                object: Arc::new(Object::of(&cycle, self.rule, &self.symmetries)),
                shape,
                place,
            });
        } else {
            for piece in pieces {
                parts.extend(
                    self.parts(&piece.rows, cycle.period())?.iter().map(|part| part.moved(piece.corner)),
                );
            }
        }
        if self.known.len() == MOST_SHAPES {
            self.known.clear();
        }
        let parts = Arc::<[Part]>::from(parts);
        self.known.insert(rows.to_vec(), (cycle.period(), parts.clone()));
        Some(parts)
    }
}
