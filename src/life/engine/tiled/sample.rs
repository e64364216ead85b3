//! Pictures of the world. This file finds the visible tiles for the back end to draw. From very far away it draws
//! the picture itself, from each tile's population and bounds.
//!
//! A *texel* is a pixel of the picture. Beyond the joined edges of a world such as a torus, its *seams*, a picture
//! may show repeated *copies* of the world.

use super::area::Area;
use super::map::{Slot, TileMap};
use super::scheduler::{HostThreads, Scheduler};
use super::store::{Counted, PATCH_SIDE, TileReport, VisibleTile, VisibleTiles};
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{Sample, SampleArea, Texels};
use crate::life::world::{CellPos, Rect, Size, Transform};

/// The zoom level from which a texel, of 2^level cells across, is at least as large as a tile.
pub const FAR_LEVEL: u32 = 9;

impl<P: HostThreads> Scheduler<P> {
    pub(super) fn picture(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let shown = self.without_excess_copies(area);
        if area.level >= FAR_LEVEL {
            self.catch_up()?;
            return Ok(Sample {
                area,
                texels: Texels::InMemory(shade_from_afar(
                    &self.map,
                    &|slot| self.activity.report(slot),
                    shown,
                )),
            });
        }
        let map = &self.map;
        let activity = &self.activity;
        let is_steady = self.steady.is_some();
        // In the steady state (see `steady`) the tiles' reports are out of date, so whole tiles are drawn.
        let live = |slot| if is_steady { map.inside(slot) } else { activity.report(slot).live };
        let list = |part| visible_tiles(map, &live, part);
        let tiles =
            VisibleTiles { list: &list, version: is_steady.then_some(map.version), counted: Counted::Live };
        Ok(Sample { area, texels: self.store.sample(shown, &tiles)? })
    }

    /// Returns `area` without the world's copies beyond its seams, if there are too many of them to draw.
    pub(super) fn without_excess_copies(&self, area: SampleArea) -> SampleArea {
        let is_crowded = self.map.topology.copies_under(area.cells()) > SampleArea::MAX_COPIES;
        SampleArea { repeats: area.repeats && !is_crowded, ..area }
    }
}

/// Like [`visible_parts`], but with transforms from each tile to the picture.
pub fn visible_tiles(map: &TileMap, live: &impl Fn(Slot) -> Area, area: SampleArea) -> Vec<VisibleTile> {
    let corner = area.cells().top_left();
    let in_view = |(slot, area, to_copy): (Slot, Area, Transform)| VisibleTile {
        slot,
        area,
        to_view: to_copy.counted_from(map.corner(slot)).moved(-corner.col, -corner.row),
    };
    visible_parts(map, live, area).map(in_view).collect()
}

/// Lists each appearance of a tile in a picture: its slot, the part of its `live` area that may be visible, and the
/// transform from the world to the copy in which it appears.
pub fn visible_parts(
    map: &TileMap,
    live: &impl Fn(Slot) -> Area,
    area: SampleArea,
) -> impl Iterator<Item = (Slot, Area, Transform)> {
    // Cells are counted in squares of up to a patch. In a copy these need not line up with the texels, so a square
    // that is mostly outside the picture may still count.
    let view = area.cells().grown((1 << area.level.min(FAR_LEVEL)).min(PATCH_SIDE as i64));
    let view = if area.repeats { Some(view) } else { view.intersection(map.topology.extent()) };
    view.into_iter().flat_map(|view| map.topology.pieces(view)).flat_map(move |piece| {
        map.under(piece.rect).filter_map(move |slot| {
            let part = live(slot).intersection(Area::of(piece.rect, map.corner(slot)));
            (!part.is_empty()).then_some((slot, part, piece.to_copy))
        })
    })
}

/// Shades each texel as if every tile's population were spread evenly over the bounds of its live cells.
pub fn shade_from_afar(map: &TileMap, report_of: &impl Fn(Slot) -> TileReport, area: SampleArea) -> Vec<u8> {
    let mut counts = vec![0f32; area.texel_count()];
    let level = area.level;
    let side = 1i64 << area.level;
    for (slot, part, to_copy) in visible_parts(map, &|slot| report_of(slot).live, area) {
        let report = report_of(slot);
        let density = report.population as f32 / report.live.rect(CellPos::ORIGIN).size.area() as f32;
        let cells = to_copy.rect(part.rect(map.corner(slot)));
        for row in cells.row >> level..=(cells.bottom() - 1) >> level {
            for col in cells.col >> level..=(cells.right() - 1) >> level {
                let (x, y) = (col - area.col, row - area.row);
                let texel =
                    Rect { col: col << level, row: row << level, size: Size { width: side, height: side } };
                if let Some(shared) = cells.intersection(texel)
                    && (0..area.width.into()).contains(&x)
                    && (0..area.height.into()).contains(&y)
                {
                    counts[y as usize * area.width as usize + x as usize] +=
                        density * shared.size.area() as f32;
                }
            }
        }
    }
    let per_cell = 255.0 / (side as f64).powi(2);
    // Adding almost one rounds up, and is faster than calling `ceil` for each texel.
    let shade = |count: f32| ((f64::from(count) * per_cell + 0.999) as u8).max(u8::from(count > 0.0));
    counts.into_iter().map(shade).collect()
}
