//! Pictures of the world. This file finds the visible tiles for the back end to draw. From very far away it draws
//! the picture itself, from each tile's report and its most salient state or mean colour.
//!
//! A *texel* is a pixel of the picture. Beyond the joined edges of a world such as a torus, its *seams*, a picture
//! may show repeated *copies* of the world.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::map::{Slot, TileMap};
use super::scheduler::{HostThreads, Scheduler};
use super::store::{Counted, PATCH_SIDE, TileReport, VisibleTile, VisibleTiles};
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{Sample, SampleArea, Texels, colour_layers, mean_age};
use crate::life::world::{CellPos, ColourSum, PictureKind, Rect, Size, Transform, state_with};

/// The zoom level from which a texel, of 2^level cells across, is at least as large as a tile.
pub const FAR_LEVEL: u32 = 9;
/// The most tiles along each side of a picture that has one texel for each tile.
const TILES_PER_SIDE: usize = 256;

impl<P: HostThreads> Scheduler<P> {
    pub(super) fn picture(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let shown = area.without_excess_copies(self.map.topology);
        if area.level >= FAR_LEVEL {
            return Ok(Sample { area, texels: Texels::InMemory(self.layers_from_afar(shown)?) });
        }
        let map = &self.map;
        let activity = &self.activity;
        let is_steady = self.steady.is_some();
        // In the steady state (see `steady`) the tiles' reports are out of date, so whole tiles are drawn.
        let live = |slot| if is_steady { map.inside(slot) } else { activity.report(slot).live };
        let list = |part| visible_tiles(map, &live, part);
        let version = is_steady.then_some(map.version);
        let tiles = VisibleTiles { list: &list, version, counted: Counted::Live, is_for_host: false };
        Ok(Sample { area, texels: self.store.sample(shown, &tiles)? })
    }

    /// Draws every layer as if each tile's cells were spread evenly over their bounds.
    fn layers_from_afar(&mut self, area: SampleArea) -> Result<Vec<u8>, Fault> {
        self.catch_up()?;
        let kind = PictureKind::of(&self.rule, area.level);
        // A tile's report says too little about its colours, or about any state from 3 up.
        let tile_texels = match kind {
            PictureKind::MeanColour => self.texels_of_tiles(area, |_| true)?,
            PictureKind::SalientState { .. } => {
                self.texels_of_tiles(area, |report| report.ages.sum > report.ages.in_even_states)?
            }
            _ => FxHashMap::default(),
        };
        let map = &self.map;
        let report_of = &|slot| self.activity.report(slot);
        let counts = spread_counts(map, report_of, area, |report| report.population);
        let mut layers = shades_of(&counts, area.level);
        if let PictureKind::MeanAge { last_age } = kind {
            let sums = spread_counts(map, report_of, area, |report| report.ages.sum);
            layers.extend(sums.into_iter().zip(counts).map(|(sum, count)| mean_age(sum, count, last_age)));
        } else if let PictureKind::SalientState { keeps_history } = kind {
            let dead = |report: &TileReport| if keeps_history { report.ages.in_even_states } else { 0 };
            let alive = spread_counts(map, report_of, area, |report| report.population - dead(report));
            layers.extend(shades_of(&alive, area.level));
            let mut saliences = vec![0; area.texel_count()];
            for_each_overlap(map, report_of, area, |texel, slot, report, _| {
                let even = report.ages.in_even_states;
                let of_marks = tile_texels.get(&slot).map_or(0, |[_, state, _]| kind.salience(*state));
                let salience = kind.salience_of_cells(report.population > even, even > 0, of_marks);
                saliences[texel] = salience.max(saliences[texel]);
            });
            layers.extend(saliences.into_iter().map(state_with));
        } else if kind == PictureKind::MeanColour {
            let mut sums = vec![ColourSum::default(); area.texel_count()];
            for_each_overlap(map, report_of, area, |texel, slot, report, share| {
                sums[texel] += ColourSum::of(tile_texels[&slot]).times(report.population as f32 * share);
            });
            layers.extend(colour_layers(&sums.into_iter().map(ColourSum::mean).collect::<Vec<_>>()));
        }
        Ok(layers)
    }

    /// Returns the bytes from layer 1 up of a texel that covers just one tile, for each visible tile that `is_wanted`. The
    /// store is asked for a picture in which these tiles lie side by side, each in a texel of its own.
    fn texels_of_tiles(
        &mut self,
        area: SampleArea,
        is_wanted: impl Fn(&TileReport) -> bool,
    ) -> Result<FxHashMap<Slot, [u8; 3]>, Fault> {
        let activity = &self.activity;
        let if_wanted = |slot| {
            let report = activity.report(slot);
            if is_wanted(&report) { report.live } else { Area::EMPTY }
        };
        let mut slots: Vec<_> = visible_parts(&self.map, &if_wanted, area).map(|(slot, ..)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        let mut texels = FxHashMap::default();
        for slots in slots.chunks(TILES_PER_SIDE * TILES_PER_SIDE) {
            let list = |part: SampleArea| {
                let lines = slots.chunks(TILES_PER_SIDE).skip(part.row as usize);
                let mut tiles = Vec::new();
                for (row, line) in (0..i64::from(part.height)).zip(lines) {
                    tiles.extend((0..).zip(line).map(|(col, &slot): (i64, _)| VisibleTile {
                        slot,
                        area: activity.report(slot).live,
                        to_view: Transform::moving(col << FAR_LEVEL, row << FAR_LEVEL),
                    }));
                }
                tiles
            };
            let width = TILES_PER_SIDE as u32;
            let height = slots.len().div_ceil(TILES_PER_SIDE) as u32;
            let sheet = SampleArea { level: FAR_LEVEL, col: 0, row: 0, width, height, repeats: false };
            let tiles =
                VisibleTiles { list: &list, version: None, counted: Counted::Live, is_for_host: true };
            let Texels::InMemory(layers) = self.store.sample(sheet, &tiles)? else {
                unreachable!("the picture was asked for in memory")
            };
            for (index, slot) in slots.iter().enumerate() {
                let byte =
                    |layer: usize| layers.get(layer * sheet.texel_count() + index).copied().unwrap_or(0);
                texels.insert(*slot, [1, 2, 3].map(byte));
            }
        }
        Ok(texels)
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
    shades_of(&spread_counts(map, report_of, area, |report| report.population), area.level)
}

/// Spreads one number from each tile's report evenly over the bounds of its live cells, and sums it for each texel.
fn spread_counts(
    map: &TileMap,
    report_of: &impl Fn(Slot) -> TileReport,
    area: SampleArea,
    count_in: impl Fn(&TileReport) -> u32,
) -> Vec<f32> {
    let mut counts = vec![0f32; area.texel_count()];
    for_each_overlap(map, report_of, area, |texel, _, report, share| {
        counts[texel] += count_in(report) as f32 * share;
    });
    counts
}

/// Calls `visit` wherever the bounds of a tile's live cells overlap a texel. It gets the texel's index, the tile's slot
/// and report, and the share of those bounds that lies in the texel.
fn for_each_overlap(
    map: &TileMap,
    report_of: &impl Fn(Slot) -> TileReport,
    area: SampleArea,
    mut visit: impl FnMut(usize, Slot, &TileReport, f32),
) {
    let level = area.level;
    let side = 1i64 << area.level;
    for (slot, part, to_copy) in visible_parts(map, &|slot| report_of(slot).live, area) {
        let report = report_of(slot);
        let share_per_cell = 1.0 / report.live.rect(CellPos::ORIGIN).size.area() as f32;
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
                    let index = y as usize * area.width as usize + x as usize;
                    visit(index, slot, &report, share_per_cell * shared.size.area() as f32);
                }
            }
        }
    }
}

fn shades_of(counts: &[f32], level: u32) -> Vec<u8> {
    let per_cell = 255.0 / 4f64.powi(level as i32);
    // Adding almost one rounds up, and is faster than calling `ceil` for each texel.
    let shade = |count: &f32| ((f64::from(*count) * per_cell + 0.999) as u8).max(u8::from(*count > 0.0));
    counts.iter().map(shade).collect()
}
