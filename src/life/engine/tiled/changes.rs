//! Pictures of the cells that are about to change. The visible tiles go through one extra pass, whose results are
//! compared with the world and then discarded.
//!
//! The [glossary](super) defines pass, slot, front copy, report and texel.

use rustc_hash::FxHashMap;

use super::area::Area;
use super::map::Slot;
use super::sample::{FAR_LEVEL, shade_from_afar, visible_parts, visible_tiles};
use super::scheduler::{HostThreads, Scheduler};
use super::store::{AwakeTile, Counted, Round, TileReport, VisibleTiles};
use crate::life::engine::fault::Fault;
use crate::life::engine::sample::{ACTIVITY_SPAN, Sample, SampleArea, Texels};
use crate::life::world::CellPos;

/// From far away only the bounds of a tile's changes are known. One cell in this many is assumed to change within
/// them.
const CELLS_PER_CHANGE: u32 = 32;

impl<P: HostThreads> Scheduler<P> {
    /// Draws the cells in `area` that differ after [`ACTIVITY_SPAN`] generations, or after one under Larger than Life.
    pub(super) fn picture_of_changes(&mut self, area: SampleArea) -> Result<Sample, Fault> {
        let shown = area.without_excess_copies(self.map.topology);
        let changes = self.run_preview_pass(shown)?;
        let map = &self.map;
        let changed = |slot| changes.get(&slot).copied().unwrap_or(Area::EMPTY);
        if area.level >= FAR_LEVEL {
            let as_if_live = |slot| {
                let live = changed(slot);
                let cells = if live.is_empty() { 0 } else { live.rect(CellPos::ORIGIN).size.area() as u32 };
                TileReport {
                    population: cells.div_ceil(CELLS_PER_CHANGE),
                    live,
                    changed: live,
                    ..TileReport::default()
                }
            };
            return Ok(Sample { area, texels: Texels::InMemory(shade_from_afar(map, &as_if_live, shown)) });
        }
        let list = |part| visible_tiles(map, &changed, part);
        let tiles =
            VisibleTiles { list: &list, version: None, counted: Counted::Changes, is_for_host: false };
        Ok(Sample { area, texels: self.store.sample(shown, &tiles)? })
    }

    /// Runs a pass over the tiles in `area`, and returns where each result differs from its front copy. The results
    /// stay in the store.
    fn run_preview_pass(&mut self, area: SampleArea) -> Result<FxHashMap<Slot, Area>, Fault> {
        self.catch_up()?;
        // This pass would overwrite the results of an unfinished one.
        self.abandon_pass();
        let map = &self.map;
        let mut slots: Vec<_> =
            visible_parts(map, &|slot| map.inside(slot), area).map(|(slot, ..)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        let mut changes = FxHashMap::default();
        let (_, max_tiles) = self.store.round_limits();
        for slots in slots.chunks(max_tiles) {
            let tiles: Vec<_> =
                slots.iter().map(|&slot| AwakeTile { slot, dirty: map.inside(slot) }).collect();
            self.store.start(&Round {
                map,
                tiles: &tiles,
                depth: if self.rule.range_rule().is_some() { 1 } else { ACTIVITY_SPAN },
                is_odd: self.is_odd,
                passes: 0..1,
                stop_when_empty: false,
                is_paired: false,
                tiles_per_submission: self.throughput.tiles_per_submission(self.store.max_depth()),
            })?;
            for (&slot, report) in slots.iter().zip(self.store.reports()?) {
                self.activity.record_discarded(slot, report);
                changes.insert(slot, report.changed);
            }
            self.store.totals()?;
        }
        Ok(changes)
    }
}
