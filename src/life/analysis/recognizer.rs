//! Finds which objects a shape is made of, and caches the answer.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::object::{Object, Place};
use super::object_rule::ObjectRule;
use super::shape::BitShape;
use super::shape_cycle::ShapeCycle;
use super::split::split;
use crate::life::world::{CellPos, Symmetry, Topology};

/// The most shapes in the cache, which then takes a few megabytes. A full cache is emptied, and soon has the common
/// shapes again.
const MAX_SHAPES: usize = 1 << 15;

/// One of the objects that a shape is made of. Its position is relative to the corner of that shape, which
/// the methods take as `origin`.
#[derive(Clone)]
pub struct Part {
    pub object: Arc<Object>,
    pub shape: BitShape,
    place: Place,
}

impl Part {
    pub fn place(&self, origin: CellPos) -> Place {
        let CellPos { col, row } = origin;
        Place { rect: self.place.rect.moved(col, row), cell: self.place.cell.moved(col, row), ..self.place }
    }

    /// Returns its cells in reading order.
    pub fn positions(&self, origin: CellPos) -> impl Iterator<Item = CellPos> {
        self.shape.positions().map(move |pos| pos.moved(origin.col, origin.row))
    }

    /// Returns its cells mapped from beyond any joined edge into the world, as sorted `[row, column]` pairs.
    /// If the object includes its own copy beyond such an edge, some cells occur twice.
    pub fn folded_cells(&self, origin: CellPos, topology: Topology) -> Vec<[i64; 2]> {
        let folded = self.positions(origin).filter_map(|pos| topology.fold(pos));
        let mut cells: Vec<_> = folded.map(|pos| [pos.row, pos.col]).collect();
        cells.sort_unstable();
        cells
    }

    fn moved(&self, origin: CellPos) -> Self {
        let shape = self.shape.clone().moved(origin.col, origin.row);
        Self { object: self.object.clone(), shape, place: self.place(origin) }
    }
}

pub struct Recognizer<'a> {
    pub rule: &'a ObjectRule,
    symmetries: Vec<Symmetry>,
    /// For the [`key`] of each shape that is known to repeat, its period and its objects.
    known: FxHashMap<Vec<u128>, (u32, Arc<[Part]>)>,
}

impl<'a> Recognizer<'a> {
    pub fn new(rule: &'a ObjectRule) -> Self {
        Self { rule, symmetries: rule.symmetries(), known: FxHashMap::default() }
    }

    /// Returns the objects that `shape` is made of, if it repeats alone within `longest_period` generations.
    pub fn parts(&mut self, shape: &BitShape, longest_period: u32) -> Option<Arc<[Part]>> {
        let key = key(shape);
        if let Some((period, parts)) = self.known.get(&*key) {
            return (*period <= longest_period).then(|| parts.clone());
        }
        let shape = BitShape { corner: CellPos::ORIGIN, ..shape.clone() };
        let cycle = ShapeCycle::of(&shape, self.rule, longest_period)?;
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
                parts.extend(self.parts(&piece, cycle.period())?.iter().map(|part| part.moved(piece.corner)));
            }
        }
        if self.known.len() == MAX_SHAPES {
            self.known.clear();
        }
        let parts = Arc::<[Part]>::from(parts);
        self.known.insert(key.into_owned(), (cycle.period(), parts.clone()));
        Some(parts)
    }
}

/// Returns words that are equal only for equal shapes, wherever they lie.
fn key(shape: &BitShape) -> Cow<'_, [u128]> {
    if shape.ages.is_empty() {
        return Cow::Borrowed(&shape.rows);
    }
    // The height tells where each part ends. The 0 sets it apart from a shape without ages, whose last row has cells.
    let ages = shape.ages.iter().flatten();
    shape.rows.iter().chain(ages).copied().chain([shape.rows.len() as u128, 0]).collect()
}
