//! One pass over one tile: it is copied into the scratch buffer, advanced by `depth` generations, and copied out.
//! Only its *dirty* rows, which the pass can change, are computed, and of those only the ones near live cells.
//!
//! A *row* belongs to the tile, and a *line* to the buffer. The buffer's contents *drift* one line up and one cell
//! to the right in each generation, so that line i holds row i at the end, starting at word 1 (see `gather`). A
//! *dead edge* is an edge of the world beyond which all cells stay dead. The [glossary](crate::life::engine::tiled)
//! defines the other terms.

use std::ops::Range;

use super::adders::{AdderCircuit, AnyRule, Carry, Conway, generation};
use super::compiled::CompiledCircuit;
use super::gates::{STRIP, Strip};
use super::gather::gather;
use super::glider::move_lone_glider;
use super::interleave::{MIN_DEPTH, deinterleave, interleave};
use super::lanes::{BLANK, EXTRA_LINES, LINE_WORDS, Lanes, ScratchLine};
use super::plane::Plane;
use super::rows::{LINES, TILING, TileRows, WORDS, Words};
use super::scratch::ScratchBuffers;
use super::states::{self, toggle_dying};
use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::logic::{self, Logic, LogicForm};
use crate::life::engine::tiled::map::TileMap;
use crate::life::engine::tiled::store::{AwakeTile, TileReport, count_patches, patch_rows};
use crate::life::world::low_bits;

pub struct TilePass<'a> {
    pub map: &'a TileMap,
    /// The front copies of all tiles, indexed by slot.
    pub front: &'a [TileRows],
    pub tile: AwakeTile,
    pub logic: &'a Logic,
    pub compiled: Option<&'a CompiledCircuit>,
    /// The generations in the pass, from 1 to the width of the margin.
    pub depth: usize,
    /// Whether the pass starts from an odd generation.
    pub is_odd: bool,
}

impl TilePass<'_> {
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

/// The tile's report, and the number of cell updates that were really computed.
pub type Stepped = (TileReport, u64);

/// Steps one tile. The result is written to `target` only if the report has a change.
#[inline(always)]
pub fn step<V: Lanes>(pass: &TilePass<'_>, scratch: &mut ScratchBuffers, target: &mut TileRows) -> Stepped {
    let TilePass { map, front, tile: AwakeTile { slot, dirty }, logic, depth, .. } = *pass;
    let before = &front[slot as usize];
    let rows = dirty.rows();
    let width = map.inside(slot).right;
    let loaded = rows.start..rows.end + EXTRA_LINES * depth;
    // `rest` is the lines still to be stepped. Under a B0 rule even empty lines change.
    let mut rest = if logic.rule.has_b0() { loaded.clone() } else { 0..0 };
    for (plane, lines) in scratch.planes.iter_mut().enumerate() {
        rest = range_union(rest, gather::<V>(map, front, slot, plane, depth, loaded.clone(), lines));
    }
    if pass.is_inverted_after(0) {
        invert(&mut scratch.planes[0][loaded]);
    }
    let mut live = 0..0;
    let mut lines_stepped = 0;
    while !rest.is_empty() {
        let part = if logic.rule.has_b0() {
            std::mem::take(&mut rest)
        } else {
            take_isolated_lines(&scratch.planes[0], &mut rest, depth)
        };
        let (result_rows, line_count) = run_fastest::<V>(pass, scratch, part, target);
        live = range_union(live, result_rows);
        lines_stepped += line_count;
    }
    if pass.is_inverted_after(depth) {
        invert(&mut scratch.planes[0][live.clone()]);
    }
    let cell_updates = lines_stepped as u64 * width as u64;
    let stored_rows = range_union(live.clone(), before.rows());
    let mut changed = Area::EMPTY;
    for (plane, buffer) in scratch.planes.iter_mut().enumerate() {
        if width < TILING.width {
            // The world ends inside this tile, so the cells to the right of it are cleared. The tile starts at cell 64.
            keep_columns::<V>(&mut buffer[live.clone()], 0..64 + width);
        }
        let before = before.plane(plane);
        changed =
            changed.union(bounds(range_intersection(stored_rows.clone(), rows.clone()), width, |row| {
                let new = tile_words(&buffer[row]);
                let old = before.line(row);
                std::array::from_fn(|word| new[word] ^ old[word])
            }));
    }
    if changed.is_empty() {
        return (TileReport { changed, ..before.report }, cell_updates);
    }
    for (plane, buffer) in scratch.planes.iter_mut().enumerate() {
        // The rows above and below the dirty ones keep their old cells.
        for row in (stored_rows.start..rows.start.min(stored_rows.end))
            .chain(rows.end.max(stored_rows.start)..stored_rows.end)
        {
            buffer[row].0[1..].copy_from_slice(before.plane(plane).line(row));
        }
        store_result(
            buffer,
            bounds(stored_rows.clone(), width, |row| *tile_words(&buffer[row])),
            target.plane_mut(plane),
        );
    }
    (TileReport { changed, ..target.report }, cell_updates)
}

/// Removes from `rest` and returns its lines up to the first gap that nothing can cross during the pass, such as
/// that between two distant gliders.
#[inline(always)]
fn take_isolated_lines(buffer: &[ScratchLine], rest: &mut Range<usize>, depth: usize) -> Range<usize> {
    let least_gap = EXTRA_LINES * depth + STRIP;
    let start = rest.start;
    let mut probe = start + least_gap;
    while probe < rest.end {
        let next = (probe..rest.end).find(|line| !is_empty(&buffer[*line])).unwrap_or(rest.end);
        let end = (start..next.min(probe + 1))
            .rfind(|line| !is_empty(&buffer[*line]))
            .map_or(start, |last| last + 1);
        if next >= end + least_gap {
            rest.start = next;
            return start..end;
        }
        probe = next + least_gap;
    }
    std::mem::take(rest)
}

/// Calls [`run`] with the fastest kernel that suits the rule and the pass.
#[inline(always)]
fn run_fastest<V: Lanes>(
    pass: &TilePass<'_>,
    ScratchBuffers { planes, carries, signals, spill }: &mut ScratchBuffers,
    live: Range<usize>,
    target: &TileRows,
) -> (Range<usize>, usize) {
    if let LogicForm::Gates(circuit) = pass.logic.form() {
        toggle_dying(planes, live.clone());
        let kernel = ByGates {
            circuit,
            last_age: pass.logic.rule.last_age(),
            signals,
            compiled: pass.compiled,
            spill,
        };
        let (live, lines_stepped) = run::<V>(pass, planes, live, target, kernel);
        toggle_dying(planes, live.clone());
        return (live, lines_stepped);
    }
    let planes = &mut planes[..1];
    if let LogicForm::Sums(tables) = pass.logic.form() {
        return run::<V>(pass, planes, live, target, BySums::<_, false>(AnyRule::new(*tables), carries));
    }
    let live = without_empty_ends(planes, live);
    if pass.depth >= MIN_DEPTH
        && !pass.has_dead_edge()
        && let Some(lines) = move_lone_glider(&mut planes[0], live.clone(), pass.depth)
    {
        let rows = range_intersection(lines, pass.tile.dirty.rows());
        return (rows.start..rows.end.max(rows.start), 0);
    }
    if V::HAS_FUNNEL_SHIFTS || pass.depth < MIN_DEPTH || pass.has_dead_edge() {
        return run::<V>(pass, planes, live, target, BySums::<_, false>(Conway, carries));
    }
    interleave::<V>(&mut planes[0][live.clone()]);
    let (live, lines_stepped) = run::<V>(pass, planes, live, target, BySums::<_, true>(Conway, carries));
    deinterleave::<V>(&mut planes[0][live.clone()]);
    (live, lines_stepped)
}

/// A way to compute one generation.
trait GenerationKernel<V> {
    fn generation(&mut self, planes: &mut [Plane], lines: Range<usize>);
}

/// Steps a birth/survival rule with the circuit `C`; see `adders`.
struct BySums<'a, C, const INTERLEAVED: bool>(C, &'a mut [Carry]);

impl<V: Lanes, C: AdderCircuit<V>, const INTERLEAVED: bool> GenerationKernel<V>
    for BySums<'_, C, INTERLEAVED>
{
    #[inline(always)]
    fn generation(&mut self, planes: &mut [Plane], lines: Range<usize>) {
        generation::<V, INTERLEAVED>(&mut planes[0][lines.start..], self.1, lines.len(), self.0);
    }
}

/// Steps a rule with its own circuit, by compiled code if there is any.
struct ByGates<'a> {
    circuit: &'a logic::Circuit,
    last_age: u32,
    signals: &'a mut [Strip],
    compiled: Option<&'a CompiledCircuit>,
    spill: &'a mut [Strip],
}

impl<V: Lanes> GenerationKernel<V> for ByGates<'_> {
    #[inline(always)]
    fn generation(&mut self, planes: &mut [Plane], lines: Range<usize>) {
        // Compiled code cannot start at line 0, so that line is interpreted.
        let first_compiled = self.compiled.map_or(lines.end, |_| lines.start.max(1)).min(lines.end);
        states::generation::<V>(
            planes,
            lines.start..first_compiled,
            self.circuit,
            self.last_age,
            self.signals,
        );
        if let Some(compiled) = self.compiled {
            compiled.generation(planes, first_compiled..lines.end, self.spill);
        }
    }
}

/// Steps the lines `live` through the whole pass. All other lines within their reach must be empty. Returns the
/// rows that hold the result, and the number of dirty rows computed, summed over all generations.
#[inline(always)]
fn run<V: Lanes>(
    pass: &TilePass<'_>,
    planes: &mut [Plane],
    mut live: Range<usize>,
    target: &TileRows,
    mut kernel: impl GenerationKernel<V>,
) -> (Range<usize>, usize) {
    let rows = pass.tile.dirty.rows();
    let depth = pass.depth;
    let world = pass.map.tile(pass.tile.slot).world;
    let has_dead_edge = pass.has_dead_edge();
    // Memory is prefetched only if the pass starts with more lines than half the rows of a tile.
    let mut prefetches = (live.len() > LINES / 2).then(|| memory_to_prefetch(pass, target));
    let mut lines_stepped = 0;
    for generations_left in (0..depth).rev() {
        for chunks in prefetches.iter_mut().flatten() {
            chunks.next().unwrap_or_default().iter().step_by(LINE_WORDS).for_each(V::prefetch);
        }
        if !pass.logic.rule.has_b0() {
            live = without_empty_ends(planes, live);
        }
        // Growth and drift each take the pattern up by one line.
        let reached = live.start.saturating_sub(EXTRA_LINES).max(rows.start)
            ..live.end.min(rows.end + EXTRA_LINES * generations_left);
        if live.is_empty() || reached.is_empty() {
            return (0..0, lines_stepped);
        }
        live = reached;
        kernel.generation(planes, live.clone());
        lines_stepped += live.len().min(rows.len());
        if has_dead_edge {
            // Convert the world's extent to the coordinates of `lines`, allowing for the drift that is still to
            // come.
            let world =
                world.moved(64 - generations_left as i32, generations_left as i32 - live.start as i32);
            let lines = &mut planes[0][live.clone()];
            // The cells beyond a dead edge must equal the background, which is alive while the cells are inverted.
            let is_inverted = pass.is_inverted_after(depth - generations_left);
            if is_inverted {
                invert(lines);
            }
            kill_outside::<V>(lines, world);
            if is_inverted {
                invert(lines);
            }
        }
    }
    (live, lines_stepped)
}

/// Returns the memory that this tile will write and that the next tile will read, cut into a chunk for each
/// generation. It is prefetched while the scratch buffer is stepped, when the memory bus would otherwise be idle.
#[inline(always)]
fn memory_to_prefetch<'a>(pass: &TilePass<'a>, target: &'a TileRows) -> [std::slice::Chunks<'a, u64>; 4] {
    // The next tile is usually the right neighbour. What it newly reads is in the three tiles to its right.
    let next = pass.map.tile(pass.map.tile(pass.tile.slot).near[1][2]);
    let [above, level, below] = next.near.map(|slots| &pass.front[slots[2] as usize].lines[..]);
    let top_margin = &above[above.len().saturating_sub(pass.depth)..];
    let bottom_margin = &below[..below.len().min(pass.depth)];
    [&target.lines[..], level, top_margin, bottom_margin].map(|lines| {
        lines.as_flattened().chunks((lines.len() * WORDS / pass.depth + 1).next_multiple_of(LINE_WORDS))
    })
}

#[inline(always)]
fn is_empty(line: &ScratchLine) -> bool {
    line.0.iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
fn without_empty_ends(planes: &[Plane], mut lines: Range<usize>) -> Range<usize> {
    while lines.start < lines.end && planes.iter().all(|plane| is_empty(&plane[lines.start])) {
        lines.start += 1;
    }
    while lines.start < lines.end && planes.iter().all(|plane| is_empty(&plane[lines.end - 1])) {
        lines.end -= 1;
    }
    lines
}

#[inline(always)]
fn invert(lines: &mut [ScratchLine]) {
    lines.iter_mut().flat_map(|line| &mut line.0).for_each(|word| *word = !*word);
}

/// Clears the cells of `lines` outside `world`.
#[inline(always)]
fn kill_outside<V: Lanes>(lines: &mut [ScratchLine], world: Area) {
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
    let below = |col: i32, word: usize| low_bits(i64::from(col) - 64 * word as i64);
    let mask = ScratchLine(std::array::from_fn(|word| below(kept.end, word) & !below(kept.start, word)));
    for line in lines {
        for word in (0..LINE_WORDS).step_by(V::WORDS) {
            V::load(&line.0[word..]).and(V::load(&mask.0[word..])).store(line, word);
        }
    }
}

/// Returns the words of a line that belong to the tile itself, at the end of a pass.
#[inline(always)]
fn tile_words(line: &ScratchLine) -> &Words {
    let [_, words @ ..] = &line.0;
    words
}

/// Returns the bounds of the set bits in some rows of a tile that is `width` cells wide.
#[inline(always)]
fn bounds(mut rows: Range<usize>, width: i32, line: impl Fn(usize) -> Words) -> Area {
    let is_empty = |row: usize| line(row).iter().fold(0, |any, word| any | word) == 0;
    while rows.start < rows.end && is_empty(rows.start) {
        rows.start += 1;
    }
    if rows.is_empty() {
        return Area::EMPTY;
    }
    while is_empty(rows.end - 1) {
        rows.end -= 1;
    }
    let mut columns = [0; WORDS];
    let last = width as usize - 1;
    for first in rows.clone().step_by(16) {
        for row in first..rows.end.min(first + 16) {
            columns.iter_mut().zip(line(row)).for_each(|(all, word)| *all |= word);
        }
        // Once both the first and the last column are set, the width is known. In a busy tile that takes only a few
        // rows.
        if columns[0] & columns[last / 64] >> (last % 64) & 1 == 1 {
            break;
        }
    }
    Area::around(&columns, rows)
}

/// Copies the rows of `live` into `target`, and counts their cells.
#[inline(always)]
fn store_result(buffer: &[ScratchLine], live: Area, target: &mut TileRows) {
    target.lines.clear();
    target.lines.reserve_exact(live.rows().len());
    target.lines.extend(buffer[live.rows()].iter().map(tile_words));
    target.patches.clear();
    let mut population = 0;
    for rows in patch_rows(live.rows()) {
        let counts = count_patches::<LINE_WORDS>(bytemuck::cast_slice(&buffer[rows]));
        let counts = counts[1..].as_flattened();
        target.patches.push(std::array::from_fn(|index| counts[index] as u16));
        population += counts.iter().sum::<u32>();
    }
    target.report = TileReport { population, live, changed: Area::EMPTY };
}

#[inline(always)]
fn range_union(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

#[inline(always)]
fn range_intersection(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}
