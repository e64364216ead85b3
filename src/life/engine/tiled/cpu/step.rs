//! One pass over one tile: it is copied into the scratch buffer, advanced by `depth` generations, and copied out.
//! Only its *dirty* rows, which the pass can change, are computed, and of those only the ones near live cells. If
//! little of them is changing, `sparse` steps only that.
//!
//! A *row* belongs to the tile, and a *line* to the buffer. The buffer's contents *drift* one line up and one cell
//! to the right in each generation, so that line i holds row i at the end, starting at word 1 (see `gather`). A
//! *dead edge* is an edge of the world beyond which all cells stay dead. The [glossary](crate::life::engine::tiled)
//! defines the other terms.

use std::ops::Range;

use super::bands::{Bands, whole_bands};
use super::gates::STRIP;
use super::gather::gather;
use super::glider::move_lone_glider;
use super::interleave::{MIN_DEPTH, deinterleave, interleave};
use super::kernel::{EnvelopeStep, GenerationFn, Kernel};
use super::lanes::{BLANK, EXTRA_LINES, Lanes, ScratchLine};
use super::plane::{Layout, Plane, invert, kill_outside, range_intersection, range_union};
use super::prefetch::Prefetcher;
use super::result::finish_tile;
use super::rows::{TILING, TileRows};
use super::scratch::ScratchBuffers;
use super::slanted;
use super::sparse::{self, SparseBuffers, SparsePass};
use super::tile_pass::{Stepped, TilePass};
use super::working_form::{to_stored_form, to_working_form};
use crate::life::engine::tiled::logic::LogicForm;
use crate::life::engine::tiled::store::AwakeTile;

impl TilePass<'_> {
    /// Returns the rows to compute.
    #[inline(always)]
    fn rows(&self) -> Range<usize> {
        whole_bands(self.tile.dirty.rows())
    }

    /// Whether the scratch buffer holds the complement of the cells, after this many generations of the pass.
    fn is_inverted_after(&self, generations: usize) -> bool {
        self.logic.is_inverted(self.is_odd, generations)
    }

    /// Whether a dead edge runs through the tile or its margin.
    fn has_dead_edge(&self) -> bool {
        let loaded = TILING.area().grown(TILING.margin);
        self.map.topology.has_dead_edges() && !self.map.tile(self.tile.slot).world.holds(loaded)
    }
}

/// Steps one tile. The result is written to `target` only if the report has a change. `target` must be empty, or else
/// be the tile's previous front copy or a discarded result, since only the rows that differ are written.
#[inline(always)]
pub fn step<V: Lanes>(
    pass: &TilePass<'_>,
    scratch: &mut ScratchBuffers,
    target: &mut TileRows,
    code: GenerationFn,
) -> Stepped {
    let TilePass { map, front, tile: AwakeTile { slot, .. }, logic, compiled, depth, .. } = *pass;
    let ScratchBuffers { planes, kernel, sparse, .. } = scratch;
    let prefetcher = Prefetcher::new(map, front, target, pass.tile, pass.next, depth);
    let mut kernel =
        Kernel { logic, compiled, buffers: kernel, prefetcher, code, envelope_step: EnvelopeStep::Update };
    let before = &front[slot as usize];
    let rows = pass.rows();
    let inside = map.inside(slot);
    let loaded = rows.start..rows.end + EXTRA_LINES * depth;
    // `rest` is the lines still to be stepped. Under a B0 rule even empty lines change.
    let mut rest = if logic.rule.has_b0() { loaded.clone() } else { 0..0 };
    for (plane, lines) in planes.iter_mut().enumerate() {
        rest = range_union(rest, gather::<V>(map, front, slot, plane, depth, loaded.clone(), lines));
    }
    if pass.is_inverted_after(0) {
        invert(&mut planes[0][loaded]);
    }
    let mut stepped = Bands::NONE;
    let mut cell_updates = 0;
    while !rest.is_empty() {
        let part = if logic.rule.has_b0() {
            std::mem::take(&mut rest)
        } else {
            take_isolated_lines::<V>(&planes[0], &mut rest, depth)
        };
        to_working_form(logic, planes, part.clone());
        let (bands, updates) = run_fastest::<V>(pass, &mut kernel, planes, sparse, part);
        stepped = stepped.union(bands);
        cell_updates += updates;
    }
    stepped = stepped.intersection(Bands::around(inside.rows()));
    // The lines between the stepped bands are never read, so it does no harm to treat them alike.
    let results = stepped.span();
    to_stored_form(logic, planes, results.clone());
    if pass.is_inverted_after(depth) {
        invert(&mut planes[0][results.clone()]);
    }
    (finish_tile::<V>(planes, before, stepped, inside, target), cell_updates)
}

/// Removes from `rest` and returns its lines up to the first gap that nothing can cross during the pass, such as
/// that between two distant gliders.
#[inline(always)]
fn take_isolated_lines<V: Lanes>(
    buffer: &[ScratchLine],
    rest: &mut Range<usize>,
    depth: usize,
) -> Range<usize> {
    let least_gap = EXTRA_LINES * depth + STRIP;
    let start = rest.start;
    let mut probe = start + least_gap;
    while probe < rest.end {
        let mut next = probe;
        while next < rest.end && buffer[next].is_empty::<V>() {
            next += 1;
        }
        let mut end = next.min(probe + 1);
        while end > start && buffer[end - 1].is_empty::<V>() {
            end -= 1;
        }
        if next >= end + least_gap {
            rest.start = next;
            return start..end;
        }
        probe = next + least_gap;
    }
    std::mem::take(rest)
}

/// Does what [`run`] does, in the fastest way that suits the rule and the cells. Returns the bands that hold a result,
/// and the cell updates. The rows of the other bands have not changed, whatever is in their lines.
#[inline(always)]
fn run_fastest<V: Lanes>(
    pass: &TilePass<'_>,
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
    sparse: &mut SparseBuffers,
    mut live: Range<usize>,
) -> (Bands, u64) {
    let rows = pass.rows();
    if !pass.logic.rule.has_b0() {
        live = without_empty_ends::<V>(planes, live);
    }
    let has_shortcuts = pass.depth >= MIN_DEPTH && !pass.has_dead_edge();
    let is_conway = matches!(pass.logic.form(), LogicForm::Conway);
    let old_rows = live.start.saturating_sub(pass.depth)..live.end.saturating_sub(pass.depth);
    let old_and_new =
        |new_rows| Bands::around(range_intersection(range_union(old_rows.clone(), new_rows), rows.clone()));
    if has_shortcuts
        && is_conway
        && let Some(lines) = move_lone_glider(&mut planes[0], live.clone(), pass.depth)
    {
        return (old_and_new(lines), 0);
    }
    if has_shortcuts && pass.depth == sparse::DEPTH {
        let width = pass.map.inside(pass.tile.slot).right as usize;
        let sparse_pass = SparsePass { rows: rows.clone(), width, live: live.clone() };
        if let Some(outcome) = sparse_pass.try_to_run::<V>(kernel, planes, sparse) {
            return outcome;
        }
    }
    let is_interleaved = !V::HAS_FUNNEL_SHIFTS && has_shortcuts && pass.logic.has_conway_circuit();
    if is_interleaved {
        for plane in planes.iter_mut() {
            interleave::<V>(&mut plane[live.clone()]);
        }
    }
    let layout = if is_interleaved { Layout::Interleaved } else { Layout::Plain };
    let (live, cell_updates) = if has_shortcuts && slanted::is_worthwhile(planes.len(), live.len()) {
        let results = slanted::run(kernel, planes, live, rows.clone(), pass.depth, layout);
        let cell_updates = results.len() * pass.depth * pass.map.inside(pass.tile.slot).right as usize;
        (results, cell_updates as u64)
    } else {
        run::<V>(pass, kernel, planes, live, layout)
    };
    if is_interleaved {
        for plane in planes.iter_mut() {
            deinterleave::<V>(&mut plane[live.clone()]);
        }
    }
    (old_and_new(live), cell_updates)
}

/// Steps the lines `live` through the whole pass. All other lines within their reach must be empty. Returns the
/// rows that hold the result, and the cell updates that were computed in dirty rows.
#[inline(always)]
fn run<V: Lanes>(
    pass: &TilePass<'_>,
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
    mut live: Range<usize>,
    layout: Layout,
) -> (Range<usize>, u64) {
    let width = pass.map.inside(pass.tile.slot).right as u64;
    let rows = pass.rows();
    let depth = pass.depth;
    let world = pass.map.tile(pass.tile.slot).world;
    let has_dead_edge = pass.has_dead_edge();
    let mut cell_updates = 0;
    for generations_left in (0..depth).rev() {
        if !pass.logic.rule.has_b0() {
            live = without_empty_ends::<V>(planes, live);
        }
        // Growth and drift each take the pattern up by one line.
        let reached = live.start.saturating_sub(EXTRA_LINES).max(rows.start)
            ..live.end.min(rows.end + EXTRA_LINES * generations_left);
        if live.is_empty() || reached.is_empty() {
            return (0..0, cell_updates);
        }
        live = reached;
        kernel.generation(planes, live.clone(), layout);
        cell_updates += live.len().min(rows.len()) as u64 * width;
        if has_dead_edge {
            // Convert the world's extent to the coordinates of `lines`, allowing for the drift that is still to
            // come.
            let world =
                world.moved(64 - generations_left as i32, generations_left as i32 - live.start as i32);
            // The cells beyond a dead edge must equal the background, which is alive while the cells are inverted.
            let is_inverted = pass.is_inverted_after(depth - generations_left);
            for plane in planes.iter_mut() {
                let lines = &mut plane[live.clone()];
                if is_inverted {
                    invert(lines);
                }
                kill_outside::<V>(lines, world);
                if is_inverted {
                    invert(lines);
                }
            }
        }
    }
    (live, cell_updates)
}

#[inline(always)]
fn is_empty<V: Lanes>(planes: &[Plane], line: usize) -> bool {
    let mut any = BLANK;
    for plane in planes {
        any = any.or::<V>(&plane[line]);
    }
    any.is_empty::<V>()
}

#[inline(always)]
fn without_empty_ends<V: Lanes>(planes: &[Plane], mut lines: Range<usize>) -> Range<usize> {
    while lines.start < lines.end && is_empty::<V>(planes, lines.start) {
        lines.start += 1;
    }
    while lines.start < lines.end && is_empty::<V>(planes, lines.end - 1) {
        lines.end -= 1;
    }
    lines
}
