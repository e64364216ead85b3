//! Editing cells. Memory is reserved first, so an edit that does not fit changes nothing.
//!
//! A rectangle that crosses a seam is edited as several *pieces*, each inside the world. The [glossary](super)
//! defines seam, slot, plane, report and front copy.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::area::Area;
use super::depth_choice::DepthChoice;
use super::map::NO_TILE;
use super::read::BATCH;
use super::scheduler::{HostThreads, Scheduler};
use super::store::{AgeCounts, SoupPart, TileCells, TileReport};
use super::tiling::{TileAt, Tiling};
use crate::life::engine::edit_modes::{Fill, PasteMode};
use crate::life::engine::fault::Fault;
use crate::life::world::{
    BLOCK_SIDE, Block, CellPos, Cells, EMPTY_BLOCK, Piece, Rect, Soup, block_bounds, square_mask,
};

/// The tiles filled between two reports of progress. A GPU fills this many with soup in a few milliseconds.
const FILL_BATCH: usize = 4096;

impl<P: HostThreads> Scheduler<P> {
    /// Pastes `cells`, moved right by `cols` and down by `rows`.
    pub(super) fn paste_cells(
        &mut self,
        cells: &Cells,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        let rect = cells.rect().moved(cols, rows);
        if self.map.topology.is_past_limit(rect) {
            return Err(Fault::PastLimit);
        }
        self.catch_up()?;
        let mut pieces = Vec::new();
        for piece in self.map.topology.pieces_once(rect) {
            let piece = Piece { to_copy: piece.to_copy.moved(-cols, -rows), ..piece };
            pieces.push((piece.to_copy, self.tiles_under_paste(cells, piece, mode)));
        }
        let tiles = || pieces.iter().flat_map(|(_, tiles)| tiles);
        let new_tiles = tiles().filter(|(at, _)| self.map.find(*at) == NO_TILE).count();
        let new_rows: usize = tiles().map(|(at, area)| self.added_rows(*at, *area)).sum();
        self.map.check_room_for_imports(new_tiles as u64)?;
        self.store.reserve(self.map.slot_count(new_tiles as u64), new_rows as u64)?;
        let how = mode.combine(self.rule.family());
        for (to_cells, tiles) in pieces {
            self.edit_tiles(&tiles, |corner, planes| {
                let mut pasted = cells.planes().map(|plane| plane.square_through(corner, to_cells));
                let occupied = [planes[0], pasted.next().unwrap_or(EMPTY_BLOCK)];
                let even = [planes.get(1).copied(), pasted.next()].map(|plane| plane.unwrap_or(EMPTY_BLOCK));
                let pasted =
                    [occupied[1], even[1]].into_iter().chain(pasted).chain(std::iter::repeat(EMPTY_BLOCK));
                for (old, new) in planes.iter_mut().zip(pasted) {
                    let at = |[old, new]: &[Block; 2], line: usize| [old[line], new[line]];
                    *old = std::array::from_fn(|line| match mode {
                        PasteMode::Copy => new[line],
                        _ => how.apply([old[line], new[line]], at(&occupied, line), at(&even, line)),
                    });
                }
            })?;
        }
        Ok(())
    }

    /// Returns the parts of tiles that one piece of a paste can change. `piece.to_copy` maps the world's
    /// coordinates to those of `cells`.
    fn tiles_under_paste(&self, cells: &Cells, piece: Piece, mode: PasteMode) -> Vec<(TileAt, Area)> {
        let tiling = self.map.tiling;
        let to_world = piece.to_copy.inverse();
        let mut tiles = BTreeMap::<TileAt, Area>::new();
        if mode == PasteMode::Copy {
            tiles.extend(self.live_parts_under(piece.rect));
        }
        let blocks = cells.blocks_under(piece.to_copy.rect(piece.rect));
        let bounds = blocks.filter_map(|(at, block)| block_bounds(block, at.top_left()));
        for landing in bounds.filter_map(|live| to_world.rect(live).intersection(piece.rect)) {
            for at in tiling.under(landing) {
                let area = tiles.entry(at).or_default();
                *area = area.union(tiling.part(at, landing));
            }
        }
        let has_effect =
            |at| mode != PasteMode::Erase || self.activity.report(self.map.find(at)).population > 0;
        tiles.into_iter().filter(|(at, _)| has_effect(*at)).collect()
    }

    fn live_parts_under(&self, rect: Rect) -> Vec<(TileAt, Area)> {
        let tiles = self.occupied_under(rect).into_iter();
        tiles.map(|slot| (self.map.tile(slot).at, self.live_part(slot, rect))).collect()
    }

    /// Returns how many more rows the tile has to store once `area` has live cells.
    fn added_rows(&self, at: TileAt, area: Area) -> usize {
        let live = self.activity.report(self.map.find(at)).live;
        live.union(area).rows().len() - live.rows().len()
    }

    /// `progress` is called with the finished fraction of each piece, and may cancel the fill by failing.
    pub fn fill_rect<E: From<Fault>>(
        &mut self,
        rect: Rect,
        fill: Fill,
        mut progress: impl FnMut(f32) -> Result<(), E>,
    ) -> Result<(), E> {
        let topology = self.map.topology;
        let tiling = self.map.tiling;
        let map = fill.state_map(self.rule.family());
        let keeps_empty_space = fill.soup().is_none() && map.of(0) == 0;
        let pieces: Vec<_> = topology.pieces_once(rect).collect();
        if keeps_empty_space && map.kills_all() && pieces.iter().any(|piece| piece.rect == topology.extent())
        {
            self.remove_all_tiles();
            return Ok(());
        }
        self.catch_up()?;
        if !keeps_empty_space {
            if topology.is_past_limit(rect) {
                return Err(Fault::PastLimit.into());
            }
            let filled = Rect { size: rect.size.min(topology.extent().size), ..rect };
            self.reserve_all_under(filled)?;
            let tiles = tiling.span(filled).area() as usize;
            if matches!(fill, Fill::Soup(_)) && 2 * tiles > self.map.count() {
                self.depth_choice = DepthChoice::for_soup(tiles);
            }
        }
        for Piece { rect: part, to_copy } in pieces {
            let tiles = if keeps_empty_space {
                self.live_parts_under(part)
            } else {
                tiling.under(part).map(|at| (at, tiling.part(at, part))).collect()
            };
            // Beyond a seam the soup is only moved, not rotated or mirrored, since random cells look the same
            // either way.
            let in_copy = to_copy.rect(part);
            let cols = in_copy.col - rect.col - part.col;
            let rows = in_copy.row - rect.row - part.row;
            for (index, batch) in tiles.chunks(FILL_BATCH).enumerate() {
                progress((index * FILL_BATCH) as f32 / tiles.len() as f32)?;
                match fill.soup() {
                    Some(soup) => self.fill_with_soup(batch, soup, CellPos { col: cols, row: rows })?,
                    None => self.edit_tiles(batch, |_, planes| map.apply(planes))?,
                }
            }
        }
        Ok(())
    }

    /// Fills the given areas of tiles. `origin` is the position in the soup of the world's cell (0, 0).
    fn fill_with_soup(&mut self, tiles: &[(TileAt, Area)], soup: Soup, origin: CellPos) -> Result<(), Fault> {
        let tiling = self.map.tiling;
        let part = |(at, area): &(TileAt, Area)| SoupPart {
            slot: self.map.get_or_create(*at),
            area: *area,
            corner: tiling.corner(*at).moved(origin.col, origin.row),
        };
        let mut parts: Vec<_> = tiles.iter().map(part).collect();
        parts.sort_unstable_by_key(|part| part.slot);
        let states = self.rule.soup_states();
        // A back end can make only soups of two states by itself.
        let made = if states == 2 { self.store.make_soup(&self.map, soup, &parts)? } else { None };
        let Some(reports) = made else {
            return self.edit_tiles(tiles, |corner, planes| {
                soup.fill_square(corner.moved(origin.col, origin.row), states, planes)
            });
        };
        for (part, report) in parts.iter().zip(reports) {
            self.activity.record_edit(part.slot, TileReport { changed: part.area, ..report });
        }
        // The edit ends any search for the generation in which the last cell dies.
        self.depth_ceiling = u32::MAX;
        Ok(())
    }

    /// Reserves memory to fill `rect` and then to step it. The amount is calculated, without creating any tile.
    pub(super) fn reserve_all_under(&mut self, rect: Rect) -> Result<(), Fault> {
        let mut new_tiles = 0u128;
        let mut rows = 0u128;
        for piece in self.map.topology.pieces_once(rect) {
            let span = self.map.tiling.span(piece.rect);
            let mut held_tiles = 0;
            let mut held_rows = 0;
            for slot in self.map.under(piece.rect) {
                held_tiles += 1;
                held_rows += self.activity.report(slot).live.rows().len() as u128;
            }
            new_tiles += span.area() - held_tiles;
            // Each row is needed twice: in the front copy, and in the result of a pass.
            rows += 2 * (span.width as u128 * piece.rect.size.height as u128).saturating_sub(held_rows);
        }
        let new_tiles = u64::try_from(new_tiles).unwrap_or(u64::MAX);
        let rows = u64::try_from(rows).unwrap_or(u64::MAX);
        self.map.check_room_for_imports(new_tiles)?;
        self.store.reserve(self.map.slot_count(new_tiles), rows)
    }

    /// Calls `edit` with the top left and the planes of each square of 64 x 64 cells under the given areas. Only
    /// its changes inside the areas are kept.
    fn edit_tiles(
        &mut self,
        tiles: &[(TileAt, Area)],
        edit: impl Fn(CellPos, &mut [Block]) + Sync,
    ) -> Result<(), Fault> {
        tiles.chunks(BATCH).try_for_each(|batch| self.edit_batch(batch, &edit))
    }

    fn edit_batch(
        &mut self,
        tiles: &[(TileAt, Area)],
        edit: impl Fn(CellPos, &mut [Block]) + Sync,
    ) -> Result<(), Fault> {
        let tiling = self.map.tiling;
        let slots: Vec<_> = tiles.iter().map(|(at, _)| self.map.get_or_create(*at)).collect();
        let is_occupied = |slot: &_| self.activity.report(*slot).population > 0;
        let occupied: Vec<_> = slots.iter().copied().filter(is_occupied).collect();
        let mut contents = vec![vec![TileCells::default(); self.rule.plane_count()]; slots.len()];
        for plane in 0..self.rule.plane_count() {
            let held = contents.iter_mut().zip(&slots).filter(|(_, slot)| is_occupied(slot));
            for ((planes, _), cells) in held.zip(self.store.read(&occupied, plane)?) {
                planes[plane] = cells;
            }
        }
        let change = |(planes, (at, area)): (&mut Vec<TileCells>, &(TileAt, Area))| {
            let corner = tiling.corner(*at);
            edit_squares(planes, tiling, *area, |at, planes| edit(corner.moved(at.col, at.row), planes));
            planes.iter_mut().map(|cells| TileReport { changed: *area, ..cells.trim(tiling) }).collect()
        };
        let reports: Vec<Vec<_>> = self
            .processor
            .install(|| contents.par_iter_mut().zip(tiles).with_min_len(4).map(change).collect());
        for (slot, reports) in slots.iter().zip(&reports) {
            let ages = AgeCounts::of(reports[1..].iter().map(|report| report.population));
            self.activity.record_edit(*slot, TileReport { ages, ..reports[0] });
        }
        // The edit ends any search for the generation in which the last cell dies.
        self.depth_ceiling = u32::MAX;
        (0..self.rule.plane_count()).try_for_each(|plane| {
            let tiles = slots.iter().zip(&mut contents).zip(&reports);
            let written = tiles
                .map(|((slot, planes), reports)| (*slot, std::mem::take(&mut planes[plane]), reports[plane]));
            self.store.write(written.collect(), plane)
        })
    }
}

/// Applies `edit` to each square of 64 x 64 cells under `area` of one tile, and keeps the changes inside `area`. The
/// positions that `edit` gets are relative to the tile.
fn edit_squares(planes: &mut [TileCells], tiling: Tiling, area: Area, edit: impl Fn(CellPos, &mut [Block])) {
    planes.iter_mut().for_each(|cells| cells.extend_rows(tiling, area.rows()));
    let rect = area.rect(CellPos::ORIGIN);
    let words_per_row = tiling.words_per_line();
    let mut squares = Vec::new();
    for top in area.rows().step_by(BLOCK_SIDE as usize) {
        let (_, words) = rect.block_ranges();
        for word in words {
            let corner = CellPos { col: word * BLOCK_SIDE, row: top as i64 };
            squares.clear();
            squares.extend(planes.iter().map(|cells| cells.square(tiling, corner)));
            edit(corner, &mut squares);
            for (cells, square) in planes.iter_mut().zip(&squares) {
                let column = cells.words[(top - cells.top) * words_per_row + word as usize..]
                    .iter_mut()
                    .step_by(words_per_row);
                for ((old, new), inside) in column.zip(square).zip(square_mask(corner, rect)) {
                    *old = *old & !inside | new & inside;
                }
            }
        }
    }
}

impl TileCells {
    /// Adds empty rows until all of `wanted` are stored.
    fn extend_rows(&mut self, tiling: Tiling, wanted: Range<usize>) {
        let words_per_row = tiling.words_per_line();
        let held = if self.words.is_empty() { wanted.clone() } else { self.rows(tiling) };
        let rows = held.start.min(wanted.start)..held.end.max(wanted.end);
        let mut words = vec![0; rows.len() * words_per_row];
        words[(held.start - rows.start) * words_per_row..][..self.words.len()].copy_from_slice(&self.words);
        *self = Self { top: rows.start, words };
    }

    /// Removes the empty rows at both ends, and returns the population and the bounds of the rest.
    fn trim(&mut self, tiling: Tiling) -> TileReport {
        let words_per_row = tiling.words_per_line();
        let has_cells = |word: &u64| *word != 0;
        let Some((first, last)) =
            self.words.iter().position(has_cells).zip(self.words.iter().rposition(has_cells))
        else {
            *self = Self::default();
            return TileReport::default();
        };
        self.words.truncate((last / words_per_row + 1) * words_per_row);
        self.words.drain(..first / words_per_row * words_per_row);
        self.top += first / words_per_row;
        let mut columns = vec![0; words_per_row];
        for line in self.words.chunks_exact(words_per_row) {
            columns.iter_mut().zip(line).for_each(|(all, word)| *all |= word);
        }
        let population = self.words.iter().map(|word| word.count_ones()).sum();
        TileReport { population, live: Area::around(&columns, self.rows(tiling)), ..TileReport::default() }
    }
}
