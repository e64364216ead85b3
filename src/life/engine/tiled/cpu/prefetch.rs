//! Fetching memory into the cache while the scratch buffer is stepped, when the memory bus would otherwise be idle.
//!
//! The *dirty* rows of a tile are those that a pass computes. The [glossary](crate::life::engine::tiled) defines the
//! other terms.

use std::ops::Range;

use super::bands::BAND_LINES;
use super::lanes::{LINE_WORDS, Lanes};
use super::plane::range_intersection;
use super::rows::{LINES, TileRows};
use crate::life::engine::tiled::map::TileMap;
use crate::life::engine::tiled::store::AwakeTile;

/// Only the first planes are fetched. A rule with more has so much logic that it does not wait for memory.
const PLANES: usize = 2;

/// What the current tile will write, and what the next tile will read. A part is fetched in each generation.
#[derive(Default)]
pub struct Prefetcher<'a> {
    /// The runs of words that are still to be fetched.
    runs: [&'a [u64]; 10 * PLANES],
    run_count: usize,
    calls_left: usize,
}

impl<'a> Prefetcher<'a> {
    /// `target` is where the result of `tile` will go. The pass has `depth` generations.
    #[inline(always)]
    pub fn new(
        map: &TileMap,
        front: &'a [TileRows],
        target: &'a TileRows,
        tile: AwakeTile,
        next: Option<AwakeTile>,
        depth: usize,
    ) -> Self {
        let mut prefetcher = Self { calls_left: depth, ..Self::default() };
        if let Some(next) = next {
            // These rows are counted from the top of the tiles above.
            let read = LINES + next.dirty.rows().start - depth..LINES + next.dirty.rows().end + depth;
            let is_next_door =
                map.tile(next.slot).near[1][0] == tile.slot && tile.dirty.rows().len() > LINES * 3 / 4;
            for (index, slots) in map.tile(next.slot).near.iter().enumerate() {
                let rows = read.start.saturating_sub(index * LINES)..read.end.saturating_sub(index * LINES);
                // After a busy tile, its right neighbour newly reads only the tiles to its own right.
                for slot in &slots[if is_next_door { 2 } else { 0 }..] {
                    prefetcher.add(&front[*slot as usize], rows.clone());
                }
            }
        }
        // Only the bands that change are written, and those of the last pass are a guess at them.
        if target.changed_bands.0.count_ones() as usize * BAND_LINES > tile.dirty.rows().len() / 2 {
            prefetcher.add(target, tile.dirty.rows());
        }
        prefetcher
    }

    #[inline(always)]
    fn add(&mut self, tile: &'a TileRows, rows: Range<usize>) {
        for plane in (0..PLANES).map(|plane| tile.plane(plane)) {
            let rows = range_intersection(rows.clone(), plane.rows());
            if !rows.is_empty() {
                let top = plane.rows().start;
                self.runs[self.run_count] = plane.lines[rows.start - top..rows.end - top].as_flattened();
                self.run_count += 1;
            }
        }
    }

    /// Divides what is left among this many calls of [`Self::fetch_some`], instead of one for each generation.
    pub fn spread_over(&mut self, calls: usize) {
        self.calls_left = calls;
    }

    /// Fetches a part of every run, which stalls less than fetching as much from one of them.
    #[inline(always)]
    pub fn fetch_some<V: Lanes>(&mut self) {
        if self.calls_left == 0 {
            return;
        }
        for run in &mut self.runs[..self.run_count] {
            let words = (run.len() / self.calls_left).next_multiple_of(LINE_WORDS);
            let (now, later) = run.split_at(words.min(run.len()));
            for word in now.iter().step_by(LINE_WORDS) {
                V::prefetch(word);
            }
            *run = later;
        }
        self.calls_left -= 1;
    }
}
