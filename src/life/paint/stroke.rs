//! The marks and settings of a stroke, and the cells that they cover. A *stroke* is all that one drag of the brush
//! paints.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sweep;
use crate::life::world::{
    BLOCK_SIDE, BlockPos, CellGrid, CellPos, Cells, Rect, Size, Soup, Topology, Transform,
};

/// A stroke is pasted into the world in square patches with this many blocks a side.
const PATCH_BLOCKS: i64 = 32;
/// A spray takes its noise from a soup, which is defined only for coordinates from 0 up, while a stroke may lie at
/// negative ones. So block coordinates are taken modulo this number, and the noise repeats after that many blocks.
const SPRAY_BLOCKS: i64 = 1 << 20;

/// One element of a stroke.
#[derive(Clone)]
pub enum Mark {
    /// The brush, moved in a straight line. The cells under the brush at `from` are left out, since the
    /// previous mark has them, unless `from` equals `to`.
    Sweep { from: CellPos, to: CellPos },
    /// A pattern, centred on `middle`.
    Stamp { cells: Arc<Cells>, middle: CellPos },
}

/// The settings of the brush during one stroke.
#[derive(Clone)]
pub struct Paint {
    /// The brush's diameter in cells.
    pub diameter: i64,
    /// The state that is painted. State 0 erases. It must be 1 for a stamp that has states of its own.
    pub state: u8,
    /// If this is set, a stroke paints only the cells that are alive in this soup.
    pub spray: Option<Soup>,
    pub grid: CellGrid,
    /// Each transform adds an image of all the marks.
    pub mirrors: Vec<Transform>,
    /// Nothing outside this rectangle is painted.
    pub within: Rect,
}

impl Paint {
    /// Returns the cells that the marks cover. Each cell of the result stands for a square of side 2^`level`.
    pub fn cells(&self, marks: &[Mark], level: u32) -> Cells {
        let coarse = |pos: CellPos| CellPos { col: pos.col >> level, row: pos.row >> level };
        let mut cells = Cells::over(Topology::PLANE.extent());
        for mark in marks {
            match mark {
                Mark::Sweep { from, to } => {
                    let diameter = (self.diameter >> level).max(1);
                    sweep::add(&mut cells, coarse(*from), coarse(*to), diameter, self.grid);
                }
                Mark::Stamp { cells: stamp, middle } => {
                    let rect = middle.rect().centred(stamp.size());
                    if level == 0 {
                        add_layer(&mut cells, stamp, |layer| layer.overlay(stamp, rect.col, rect.row));
                    } else {
                        // At a coarser scale, a stamp is drawn as its filled bounding box.
                        let rect = Rect::spanning(coarse(rect.top_left()), coarse(rect.bottom_right()));
                        for row in rect.row..rect.bottom() {
                            cells.add_run(CellPos { row, ..rect.top_left() }, rect.size.width);
                        }
                    }
                }
            }
        }
        if let Some(soup) = self.spray {
            cells = sprayed(cells, soup);
        }
        let within = Rect::spanning(coarse(self.within.top_left()), coarse(self.within.bottom_right()));
        let mut with_mirrors = Cells::over(within);
        with_mirrors.overlay(&cells, 0, 0);
        for mirror in &self.mirrors {
            add_image(
                &mut with_mirrors,
                &cells,
                cells.rect(),
                Transform { origin: coarse(mirror.origin), ..*mirror },
            );
        }
        with_mirrors
    }

    /// Returns the cells that the marks cover, in patches small enough to be pasted and undone one by one. Cells beyond
    /// a joined edge of the world are wrapped around into it, and those beyond a dead edge are dropped.
    pub fn patches(&self, marks: &[Mark], topology: Topology) -> Vec<Cells> {
        let mut cells = self.cells(marks, 0);
        let world = topology.extent();
        if let Some(bounds) = cells.bounds().filter(|bounds| !world.holds(*bounds)) {
            let unfolded = std::mem::replace(&mut cells, Cells::over(world));
            for piece in topology.pieces(bounds) {
                add_image(&mut cells, &unfolded, piece.to_copy.rect(piece.rect), piece.to_copy.inverse());
            }
        }
        let mut patches = BTreeMap::new();
        // State 0 cannot be stored, so an eraser's cells are in state 1, and the caller pastes them in erase mode.
        let stored_state = self.state.max(1);
        // Each `plane` holds one bit of every cell's state.
        for (plane, cells) in cells.in_state(stored_state).into_planes().enumerate() {
            for (at, block) in cells.into_blocks() {
                let [row, col] = [at.row, at.col].map(|index| index - index.rem_euclid(PATCH_BLOCKS));
                let patch_start = BlockPos { row, col };
                let side = PATCH_BLOCKS * BLOCK_SIDE;
                let square = Rect::new(patch_start.top_left(), Size { width: side, height: side });
                let patch = patches
                    .entry(patch_start)
                    .or_insert_with(|| Cells::over(square.intersection(world).unwrap_or(square)));
                patch.plane_mut(plane).adopt_block(at, block);
            }
        }
        patches.into_values().collect()
    }

    /// Estimates the memory that a mark takes, as a number of cells.
    pub fn cost(&self, mark: &Mark) -> f64 {
        // Cells are stored in whole blocks, so a mark counts as one block wider than it is.
        let area = match mark {
            Mark::Sweep { from, to } => {
                Rect::spanning(*from, *to).size.as_vector().length() * (self.diameter + BLOCK_SIDE) as f64
            }
            Mark::Stamp { cells, .. } => {
                cells.size().as_vector().element_sum() * BLOCK_SIDE as f64 + cells.size().area() as f64
            }
        };
        area * (1 + self.mirrors.len()) as f64
    }
}

/// Keeps only the cells that are also alive in `soup`.
fn sprayed(cells: Cells, soup: Soup) -> Cells {
    let mut kept = Cells::over(cells.rect());
    for (at, block) in cells.into_blocks() {
        let [row, col] = [at.row, at.col].map(|index| index.rem_euclid(SPRAY_BLOCKS));
        let noise = soup.block(BlockPos { row, col });
        kept.add_block(at, &std::array::from_fn(|line| block[line] & noise[line]));
    }
    kept
}

/// Adds the cells of `source` within `part` to `target`, transformed by `transform`.
fn add_image(target: &mut Cells, source: &Cells, part: Rect, transform: Transform) {
    add_layer(target, source, |layer| {
        for (plane, source) in source.planes().enumerate() {
            for (at, block) in source.blocks_under(part) {
                let mask = at.mask(part);
                let inside = std::array::from_fn(|line| block[line] & mask[line]);
                layer.plane_mut(plane).overlay_transformed(&inside, at.top_left(), transform);
            }
        }
    });
}

/// Adds to `target` the cells of `source` that `draw` puts down. A cell that `target` already has keeps its state,
/// since the bits of two states would together make a third.
fn add_layer(target: &mut Cells, source: &Cells, draw: impl FnOnce(&mut Cells)) {
    if source.planes().count() == 1 {
        return draw(target);
    }
    let mut layer = Cells::over(target.rect());
    draw(&mut layer);
    for (at, _) in layer.blocks() {
        let taken = *target.block(at);
        for (plane, cells) in layer.planes().enumerate() {
            let block = cells.block(at);
            target.plane_mut(plane).add_block(at, &std::array::from_fn(|line| block[line] & !taken[line]));
        }
    }
}
