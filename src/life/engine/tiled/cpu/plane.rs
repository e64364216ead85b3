//! The scratch buffer in which one *plane* of a tile, with one bit for each cell, is stepped.
//!
//! Each *line* of the buffer has a row of the tile with its margins: 512 cells, with the leftmost in bit 0 of word
//! 0. The next state of a cell is stored in the place of its top right neighbour, so the whole pattern *drifts* one
//! line up and one cell to the right in each generation. That allows stepping in place, with shifts in one direction
//! only.

use std::ops::Range;

use super::gates::STRIP;
use super::lanes::{BLANK, EXTRA_LINES, LINE_WORDS, Lanes, ScratchLine};
use super::rows::{LINES, TILING};
use crate::life::engine::tiled::area::Area;

/// Room for a tile and for the margins above and below it. Lines are stepped up to `STRIP` at a time, so there is
/// also room for the last of those runs, and the lines that it reads, to pass the end.
pub const PLANE_LINES: usize = LINES + 2 * TILING.margin as usize + STRIP + EXTRA_LINES;

/// About 36 KiB.
pub type Plane = [ScratchLine; PLANE_LINES];

/// How the cells lie in the lines that are stepped.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The cells of a line are in order.
    Plain,
    /// See `interleave`.
    Interleaved,
    /// Each word comes from another place, so its cells are no neighbours of those in the next word. See `sparse`.
    SeparateWords,
}

/// Returns the smallest range of lines that contains both.
#[inline(always)]
pub fn range_union(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

/// Returns the lines that are in both ranges. If there are none, the result is still fit for slicing.
#[inline(always)]
pub fn range_intersection(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    let end = one.end.min(other.end);
    one.start.max(other.start).min(end)..end
}

#[inline(always)]
pub fn invert(lines: &mut [ScratchLine]) {
    lines.iter_mut().flat_map(|line| &mut line.0).for_each(|word| *word = !*word);
}

/// In *packed* lines, one column of words runs down word 0 of all `lines`, then down word 1, and so on. This repeats the
/// start of each next part below the last line, where a generation reads it.
#[inline(always)]
pub fn wrap_packed_column(plane: &mut Plane, lines: Range<usize>) {
    let words: &mut [u64] = bytemuck::cast_slice_mut(plane);
    let next_words = lines.start * LINE_WORDS + 1;
    words.copy_within(next_words..next_words + EXTRA_LINES * LINE_WORDS, lines.end * LINE_WORDS);
}

/// Clears the cells of `lines` outside `world`.
#[inline(always)]
pub fn kill_outside<V: Lanes>(lines: &mut [ScratchLine], world: Area) {
    let clamp = |row: i32| row.clamp(0, lines.len() as i32) as usize;
    let top = clamp(world.top);
    let bottom = clamp(world.bottom);
    lines[..top].fill(BLANK);
    lines[bottom..].fill(BLANK);
    if world.left > 0 || world.right < LINE_WORDS as i32 * 64 {
        keep_columns::<V>(lines, world.left..world.right);
    }
}

#[inline(always)]
fn keep_columns<V: Lanes>(lines: &mut [ScratchLine], kept: Range<i32>) {
    let mask = ScratchLine::mask(kept);
    for line in lines {
        *line = line.and::<V>(&mask);
    }
}
