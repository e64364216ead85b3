//! The end of a pass over one tile: comparing the scratch buffer with the tile's old cells, and storing the result.
//!
//! Line i of the buffer then holds the tile's row i, starting at word 1. Only the *bands* of eight rows that may have
//! changed are touched. The [glossary](crate::life::engine::tiled) defines pass, plane, patch and report.

use std::ops::Range;

use super::bands::Bands;
use super::lanes::{BLANK, LINE_WORDS, Lanes, ScratchLine};
use super::plane::{Plane, kill_outside, range_intersection, range_union};
use super::rows::{TILING, TileRows, Words};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::store::{PATCH_SIDE, TileReport, count_patches, patch_rows};

/// The cells of a line that belong to the tile itself.
const TILE_CELLS: ScratchLine = ScratchLine([0, !0, !0, !0, !0, !0, !0, !0]);

/// Where a result differs from the old cells.
#[derive(Clone, Copy, Default)]
struct Changes {
    area: Area,
    bands: Bands,
}

/// Returns the report on a tile whose `stepped` bands have their results in `planes`, and writes it to `target` if it has
/// changed. `inside` is the part of the tile that is inside the world.
#[inline(always)]
pub fn finish_tile<V: Lanes>(
    planes: &mut [Plane],
    before: &TileRows,
    stepped: Bands,
    inside: Area,
    target: &mut TileRows,
) -> TileReport {
    let results = stepped.span();
    if inside != TILING.area() {
        // The world ends inside this tile, so the cells beyond it are cleared. The tile starts at cell 64.
        for buffer in planes.iter_mut() {
            kill_outside::<V>(&mut buffer[results.clone()], inside.moved(64, -(results.start as i32)));
        }
    }
    let mut changes = Changes::default();
    for (plane, buffer) in planes.iter().enumerate() {
        find_changes::<V>(buffer, before.plane(plane), stepped, inside.right, &mut changes);
    }
    if changes.area.is_empty() {
        return before.report_with(changes.area);
    }
    for (plane, buffer) in planes.iter_mut().enumerate() {
        store_result::<V>(buffer, before.plane(plane), changes, inside.right, target.plane_mut(plane));
    }
    target.report_with(changes.area)
}

/// Adds to `changes` the cells of the `stepped` bands in which `buffer` differs from `before`. The tile is `width`
/// cells wide.
#[inline(always)]
fn find_changes<V: Lanes>(
    buffer: &[ScratchLine],
    before: &TileRows,
    stepped: Bands,
    width: i32,
    changes: &mut Changes,
) {
    let mut bands = Bands::NONE;
    let mut columns = BLANK;
    let mut rows = 0..0;
    let mut is_full_width = false;
    for band in stepped.each() {
        // Once the width is known, one changed row is enough to know of a band.
        if !is_full_width || difference::<V>(buffer, before, band.start).is_empty::<V>() {
            let mut in_band = BLANK;
            for row in band.clone() {
                in_band = in_band.or::<V>(&difference::<V>(buffer, before, row));
            }
            if in_band.is_empty::<V>() {
                continue;
            }
            columns = columns.or::<V>(&in_band);
            is_full_width = has_both_ends(columns, width);
        }
        bands = bands.union(Bands::around(band.clone()));
        rows = range_union(rows, band);
    }
    if bands == Bands::NONE {
        return;
    }
    while difference::<V>(buffer, before, rows.start).is_empty::<V>() {
        rows.start += 1;
    }
    while difference::<V>(buffer, before, rows.end - 1).is_empty::<V>() {
        rows.end -= 1;
    }
    changes.area = changes.area.union(Area::around(tile_words(&columns), rows));
    changes.bands = changes.bands.union(bands);
}

#[inline(always)]
fn difference<V: Lanes>(buffer: &[ScratchLine], before: &TileRows, row: usize) -> ScratchLine {
    buffer[row].and::<V>(&TILE_CELLS).xor::<V>(&V::line_of(before.line(row)))
}

/// Makes `target` a copy of one plane of `before`, with the changed bands taken from `buffer`. `target` must be empty,
/// or else equal `before` outside the `changed_bands` of both.
#[inline(always)]
fn store_result<V: Lanes>(
    buffer: &mut [ScratchLine],
    before: &TileRows,
    changes: Changes,
    width: i32,
    target: &mut TileRows,
) {
    // In settled ash the outermost cells seldom change, and finding them again would read many rows.
    let live = if before.report.live.holds(changes.area.grown(1)) {
        before.report.live
    } else {
        live_bounds::<V>(buffer, before, changes, width)
    };
    let rows = live.rows();
    copy_rows(buffer, before, changes.bands, rows.clone(), target);
    target.changed_bands = changes.bands;
    target.patches.clear();
    for rows in patch_rows(rows) {
        let first_row = rows.start / PATCH_SIDE * PATCH_SIDE;
        let bands = Bands::around(first_row..first_row + PATCH_SIDE);
        if bands.intersection(changes.bands) == Bands::NONE {
            target.patches.push(before.patch_row(rows.start / PATCH_SIDE).copied().unwrap_or_default());
            continue;
        }
        for band in bands.without(changes.bands).each() {
            for row in band {
                buffer[row] = V::line_of(before.line(row));
            }
        }
        let counts = count_patches::<LINE_WORDS>(bytemuck::cast_slice(&buffer[rows]));
        target.patches.push(std::array::from_fn(|index| counts[1..].as_flattened()[index] as u16));
    }
    let population = target.patches.as_flattened().iter().map(|count| u32::from(*count)).sum();
    target.report = TileReport { population, live, ..TileReport::default() };
}

/// Gives `target` the result's `rows`, of which the `changed` bands are in `buffer`. It copies only what is missing.
#[inline(always)]
fn copy_rows(
    buffer: &[ScratchLine],
    before: &TileRows,
    changed: Bands,
    rows: Range<usize>,
    target: &mut TileRows,
) {
    let stored = Bands::around(rows.clone());
    if stored.without(changed) == Bands::NONE {
        target.lines.clear();
        target.lines.reserve_exact(rows.len());
        target.lines.extend(buffer[rows].iter().map(tile_words));
        return;
    }
    let outdated =
        if target.rows() == rows { before.changed_bands.union(target.changed_bands) } else { Bands::ALL };
    target.lines.truncate(rows.len());
    target.lines.reserve_exact(rows.len() - target.lines.len());
    target.lines.resize(rows.len(), Words::default());
    for band in outdated.intersection(stored).without(changed).each() {
        for row in range_intersection(band, rows.clone()) {
            target.lines[row - rows.start] = *before.line(row);
        }
    }
    for band in changed.intersection(stored).each() {
        for row in range_intersection(band, rows.clone()) {
            target.lines[row - rows.start] = *tile_words(&buffer[row]);
        }
    }
}

/// Returns the bounds of the live cells after the pass.
#[inline(always)]
fn live_bounds<V: Lanes>(buffer: &[ScratchLine], before: &TileRows, changes: Changes, width: i32) -> Area {
    let mut rows = range_union(before.rows(), changes.area.rows());
    while !rows.is_empty() && new_line::<V>(buffer, before, changes, rows.start).is_empty::<V>() {
        rows.start += 1;
    }
    if rows.is_empty() {
        return Area::EMPTY;
    }
    while new_line::<V>(buffer, before, changes, rows.end - 1).is_empty::<V>() {
        rows.end -= 1;
    }
    let old = before.report.live;
    if old.left < changes.area.left && changes.area.right < old.right {
        return Area { top: rows.start as i32, bottom: rows.end as i32, ..old };
    }
    let mut columns = BLANK;
    for part in patch_rows(rows.clone()) {
        for row in part {
            columns = columns.or::<V>(&new_line::<V>(buffer, before, changes, row));
        }
        if has_both_ends(columns, width) {
            break;
        }
    }
    Area::around(tile_words(&columns), rows)
}

#[inline(always)]
fn new_line<V: Lanes>(
    buffer: &[ScratchLine],
    before: &TileRows,
    changes: Changes,
    row: usize,
) -> ScratchLine {
    if changes.bands.has_row(row) { buffer[row].and::<V>(&TILE_CELLS) } else { V::line_of(before.line(row)) }
}

/// Whether the first and the last column of the tile are set. In a busy tile that takes only a few rows.
#[inline(always)]
fn has_both_ends(columns: ScratchLine, width: i32) -> bool {
    let words = tile_words(&columns);
    let last = width as usize - 1;
    (words[0] & (words[last / 64] >> (last % 64)) & 1) == 1
}

#[inline(always)]
fn tile_words(line: &ScratchLine) -> &Words {
    let [_, words @ ..] = &line.0;
    words
}
