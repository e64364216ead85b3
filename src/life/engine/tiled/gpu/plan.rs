//! A *plan* is the set of tables that tell the shaders which tiles to step, and where their neighbours are. A busy
//! world steps the same tiles in round after round, so a plan is reused for as long as it is valid.
//!
//! Each tile to step is a *task*. Tiles are stored in *pages* of buffers (see `pool`), and a kernel can read only
//! the neighbours in the same page. Other surrounding cells, including those beyond a *seam* (a pair of joined
//! edges), are first copied by *imports* into a buffer area called the tile's *overlay*.
//!
//! A *slot* is a tile's index in the storage. A *plane* has one bit for each cell, and rules with dying states need
//! several. Offsets are in *quads* of four 32-bit words. The [glossary](crate::life::engine::tiled) defines *round*
//! and *margin*.

use std::collections::BTreeMap;
use std::ops::Range;

use wgpu::Buffer;

use super::layout::{Import, Neighbours, OVERLAY_QUADS, TILING, TileTask};
use super::pool::Pool;
use super::program::{MAX_WORKGROUPS, storage_of};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::map::{NO_TILE, Slot, TileMap};
use crate::life::world::{CellPos, Transform};
use crate::shared::gpu::Gpu;

pub struct Plan {
    slots: Vec<Slot>,
    map_version: u64,
    pool_version: u64,
    /// A [`TileTask`] for each slot.
    pub tasks: Buffer,
    pub pages: Vec<PagePlan>,
    /// The number of cells in these tiles that are inside the world.
    pub cells: u64,
}

/// The tiles of one page.
pub struct PagePlan {
    pub page: usize,
    pub tasks: Range<usize>,
    /// The number of these tiles that have imports, each of which needs an overlay (see `import.wgsl`).
    pub overlays: u32,
    pub imports: Vec<ImportList>,
}

/// Imports that come from one page, and are few enough for one dispatch.
pub struct ImportList {
    pub from_page: usize,
    pub buffer: Buffer,
    pub count: u32,
}

impl Plan {
    pub fn is_valid_for(&self, map: &TileMap, pool: &Pool, slots: impl Iterator<Item = Slot>) -> bool {
        self.map_version == map.version
            && self.pool_version == pool.version
            && self.slots.iter().copied().eq(slots)
    }

    /// Returns the slot of each task.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// `slots` must be in ascending order, and not empty.
    pub fn new(gpu: &Gpu, map: &TileMap, pool: &Pool, slots: Vec<Slot>) -> Self {
        let mut tasks = Vec::with_capacity(slots.len());
        let mut pages = Vec::new();
        for slots in slots.chunk_by(|one, next| pool.page(*one) == pool.page(*next)) {
            let mut planner =
                Planner { map, pool, page: pool.page(slots[0]), overlays: 0, imports: BTreeMap::new() };
            let first = tasks.len();
            tasks.extend(slots.iter().map(|slot| planner.add_task(*slot)));
            let imports = planner.imports.iter().flat_map(|(from_page, imports)| {
                imports.chunks(MAX_WORKGROUPS).map(|imports| ImportList {
                    from_page: *from_page,
                    buffer: storage_of(gpu, "imports", imports),
                    count: imports.len() as u32,
                })
            });
            let Planner { page, overlays, .. } = planner;
            pages.push(PagePlan { page, tasks: first..tasks.len(), overlays, imports: imports.collect() });
        }
        let cells = slots.iter().map(|slot| map.inside(*slot).rect(CellPos::ORIGIN).size.area() as u64).sum();
        Self {
            slots,
            map_version: map.version,
            pool_version: pool.version,
            tasks: storage_of(gpu, "tasks", &tasks),
            pages,
            cells,
        }
    }
}

struct Planner<'a> {
    map: &'a TileMap,
    pool: &'a Pool,
    page: usize,
    overlays: u32,
    /// The imports, grouped by the page that they come from.
    imports: BTreeMap<usize, Vec<Import>>,
}

impl Planner<'_> {
    /// Returns the task for a tile, and adds the imports that it needs.
    fn add_task(&mut self, slot: Slot) -> TileTask {
        let tile = self.map.tile(slot);
        let tile_with_margin = TILING.area().grown(TILING.margin);
        // The offsets in the page of the 3 x 3 tiles around this one. Offset 0 is the page's empty tile.
        let mut starts = [[0; 3]; 3];
        let mut overlay = 0;
        for (down, (near, starts)) in (-1..).zip(tile.near.into_iter().zip(&mut starts)) {
            for (right, (near, start)) in (-1..).zip(near.into_iter().zip(starts)) {
                if self.pool.page(near) == self.page {
                    *start = self.pool.start(near, 0);
                } else {
                    let cols = right * TILING.width;
                    let rows = down * TILING.height;
                    // A neighbour in another page is imported, but only its part inside the world. Cells outside come
                    // from the seam imports below, and two imports must not overlap.
                    let area = TILING
                        .area()
                        .moved(cols, rows)
                        .intersection(tile_with_margin)
                        .intersection(tile.world);
                    self.add_import(
                        near,
                        area,
                        Transform::moving((-cols).into(), (-rows).into()),
                        &mut overlay,
                    );
                }
            }
        }
        for import in &tile.imports {
            self.add_import(self.map.find(import.from), import.area, import.to_source, &mut overlay);
        }
        let [above, level, below] = starts.map(|[left, middle, right]| Neighbours { left, middle, right });
        TileTask {
            above,
            level,
            below,
            overlay,
            is_at_edge: (!tile.world.holds(tile_with_margin)).into(),
            world: tile.world,
        }
    }

    /// Adds an import for each plane. `overlay` is the offset of the tile's overlay, or 0 if it has none yet, in
    /// which case this assigns one.
    fn add_import(&mut self, from: Slot, area: Area, to_source: Transform, overlay: &mut u32) {
        if from == NO_TILE {
            return;
        }
        if *overlay == 0 {
            self.overlays += 1;
            *overlay = self.overlays * self.pool.planes * OVERLAY_QUADS;
        }
        let [col_step, row_step] = to_source.orientation.step(1, 1).map(|step| step as i32);
        let import = |plane| Import {
            source: self.pool.start(from, plane),
            overlay: *overlay + plane * OVERLAY_QUADS,
            area,
            col: to_source.origin.col as i32,
            row: to_source.origin.row as i32,
            col_step,
            row_step,
            transposed: to_source.orientation.transposed.into(),
        };
        self.imports.entry(self.pool.page(from)).or_default().extend((0..self.pool.planes).map(import));
    }
}
