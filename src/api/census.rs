//! The result of counting a world's objects.

use crate::life::analysis;
use crate::life::world::Xy;

/// The still lifes, oscillators and ships of a world, as `lifefield run --census` lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// There is an entry for each kind of object, with the commonest first.
    pub objects: Vec<ObjectCount>,
    /// The number of live cells that are still changing, and so belong to no object.
    pub active_cells: u64,
    /// The number of live cells that may have settled, but form a group that is too large to identify or that
    /// depends on an edge of the world or a wall.
    pub unidentified_cells: u64,
}

/// One kind of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// The object's code on Catagolue, such as `xs4_33`.
    pub apgcode: String,
    /// The object's common name, such as `Block`, if it has one.
    pub name: Option<&'static str>,
    /// The object's period, which is 1 for a still life.
    pub period: u32,
    /// How many of these objects the world has.
    pub count: u64,
    /// The x and y of a live cell of one of them.
    pub at: (i64, i64),
}

impl Census {
    pub(super) fn of(census: &analysis::Census) -> Self {
        let objects = census.entries.iter().map(|entry| {
            let Xy { x, y } = census.world.topology.to_xy(entry.places[0].cell);
            ObjectCount {
                apgcode: entry.object.apgcode.clone(),
                name: entry.object.name,
                period: entry.object.period,
                count: entry.count,
                at: (x, y),
            }
        });
        Self {
            objects: objects.collect(),
            active_cells: census.active.cells,
            unidentified_cells: census.unidentified.cells,
        }
    }
}
