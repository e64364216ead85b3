//! A pass that steps only the parts of a tile that are changing, such as the last active spots in the ash of a soup.
//!
//! The *probe* steps every line for two generations, and notes which cells then differ. The rest of the pass is done
//! in *stages*. If no cell within d cells of a place has changed over a span of generations that divides d, that place
//! will be the same after d more. So each stage steps only the surroundings of what the last one changed. It cuts
//! them out as ribbons (see `ribbons`), packs those into full lines, steps the lines and writes the results back.
//!
//! All this happens in a copy of the scratch buffer, so a tile that turns out too busy can still be stepped as a
//! whole. Nothing is kept from one pass to the next. `plane` defines *line* and *drift*. The copy drifts in the probe,
//! but not in the stages. A *band* is eight lines of the copy that start at a multiple of eight.

mod change_map;
mod ribbons;

use std::ops::Range;

use change_map::{ChangeMap, Ribbon, nonzero_bytes};

use super::bands::{BAND_LINES, Bands};
use super::kernel::Kernel;
use super::lanes::{BLANK, EXTRA_LINES, LINE_WORDS, Lanes, ScratchLine};
use super::plane::{Layout, PLANE_LINES, Plane, range_intersection};

const PROBE: usize = 2;
/// The generations of each stage. Each is a multiple of the one before, and fits the margin of a ribbon.
const STAGES: [usize; 4] = [4, 8, 8, 8];
const ALL_STAGES: usize = STAGES[0] + STAGES[1] + STAGES[2] + STAGES[3];
/// The generations in a pass.
pub const DEPTH: usize = PROBE + ALL_STAGES;
/// A line of the scratch buffer goes this many lines further down in the copy, so that after the probe the tile's
/// first row starts a band.
const COPY_OFFSET: usize = ALL_STAGES.next_multiple_of(BAND_LINES) - ALL_STAGES;
/// The line and the cell of the copy at which the tile starts after the probe.
const FIRST_LINE: usize = ALL_STAGES + COPY_OFFSET;
const FIRST_CELL: usize = 64 - ALL_STAGES;
/// The stages read at most this many lines beyond the live ones: those that can come alive, the rest of their
/// band, and a ribbon's margin.
const BLANK_LINES: usize = ALL_STAGES + 2 * BAND_LINES + EXTRA_LINES * PROBE;

/// Fewer lines are stepped as a whole in less time than it takes to set up the stages.
const MIN_LINES: usize = 40;
/// With this many lines, a sample of them is probed first, so that a busy tile loses almost nothing.
const MIN_LINES_TO_SAMPLE: usize = 128;
const SAMPLE_LINES: usize = 24;
/// If more of the sample's width than this is near a change, the rest is not probed. In soups, the stages then
/// turn out too large so often that probing loses more than it gains.
const BUSY_PERCENT: usize = 32;
/// A packed line costs nearly twice as much as a plain one, so the stages pay only up to this many of them for each
/// hundred plain lines.
const PACKED_PERCENT: usize = 55;

#[derive(Default)]
pub struct SparseBuffers {
    /// For each plane of bits, the copy of the scratch buffer and the lines into which the ribbons are packed.
    copy: Vec<Plane>,
    packed: Vec<Plane>,
    ribbons: Vec<Ribbon>,
}

impl SparseBuffers {
    pub fn fit(&mut self, plane_count: usize) {
        self.copy.resize_with(plane_count, || [BLANK; PLANE_LINES]);
        self.packed.resize_with(plane_count, || [BLANK; PLANE_LINES]);
    }
}

pub struct SparsePass {
    /// The rows of the tile whose result is wanted. They are whole bands.
    pub rows: Range<usize>,
    /// The cells in a row of the tile that are inside the world.
    pub width: usize,
    /// The lines of the scratch buffer to step. All other lines within their reach must be empty.
    pub live: Range<usize>,
}

impl SparsePass {
    /// Steps `planes` by [`DEPTH`] generations. Returns the bands that may have changed, which alone get a result,
    /// and the cell updates. If stepping whole lines would be faster, it returns `None` and leaves `planes` alone.
    #[inline(always)]
    pub fn try_to_run<V: Lanes>(
        &self,
        kernel: &mut Kernel<'_>,
        planes: &mut [Plane],
        SparseBuffers { copy, packed, ribbons }: &mut SparseBuffers,
    ) -> Option<(Bands, u64)> {
        let line_count = self.live.len();
        if line_count < MIN_LINES {
            return None;
        }
        if line_count >= MIN_LINES_TO_SAMPLE && self.looks_busy::<V>(kernel, planes, copy) {
            return None;
        }
        let mut changes = self.probe::<V>(kernel, planes, copy);
        let mut cell_updates = PROBE * line_count.min(self.rows.len()) * self.width;
        let mut generations_left = ALL_STAGES;
        let mut changed_bands = changes.bands();
        for generations in STAGES {
            generations_left -= generations;
            let cells = self.needed_cells(generations_left);
            let lines = self.needed_lines(generations_left);
            changes.take_ribbons(lines.start / BAND_LINES..lines.end / BAND_LINES, cells.clone(), ribbons);
            let packed_lines = ribbons::packed_lines(ribbons, generations);
            // Once a stage is done, going on is cheaper than starting again, for as long as the lines fit.
            let most_lines = if generations == STAGES[0] {
                line_count * PACKED_PERCENT / 100
            } else {
                ribbons::MOST_LINES
            };
            if packed_lines > most_lines {
                return None;
            }
            if ribbons.is_empty() {
                break;
            }
            cell_updates += ribbons::step(ribbons, generations, cells, kernel, copy, packed, &mut changes);
            changed_bands |= changes.bands();
        }
        let bands = Bands((changed_bands >> (FIRST_LINE / BAND_LINES)) as u64);
        let bands = bands.intersection(Bands::around(self.rows.clone()));
        for (lines, copy) in planes.iter_mut().zip(copy) {
            for band in bands.each() {
                for row in band {
                    lines[row] = moved_right::<V>(copy, FIRST_LINE + row, ALL_STAGES as u32);
                }
            }
        }
        Some((bands, cell_updates as u64))
    }

    /// Returns the lines of the copy on which the result depends, with this many generations to go.
    #[inline(always)]
    fn needed_lines(&self, generations_left: usize) -> Range<usize> {
        FIRST_LINE + self.rows.start - generations_left..FIRST_LINE + self.rows.end + generations_left
    }

    /// Does the same as [`Self::needed_lines`] for the cells of a line.
    #[inline(always)]
    fn needed_cells(&self, generations_left: usize) -> Range<usize> {
        FIRST_CELL - generations_left..FIRST_CELL + self.width + generations_left
    }

    #[inline(always)]
    fn mask_of_needed_cells(&self, generations_left: usize) -> ScratchLine {
        let cells = self.needed_cells(generations_left);
        ScratchLine::mask(cells.start as i32..cells.end as i32)
    }

    /// Probes a few lines in the middle, and tells whether much of their width is near a change.
    #[inline(always)]
    fn looks_busy<V: Lanes>(&self, kernel: &mut Kernel<'_>, planes: &[Plane], copy: &mut [Plane]) -> bool {
        let first = self.live.start.midpoint(self.live.end);
        let sample = first..first + SAMPLE_LINES + EXTRA_LINES * PROBE;
        step_copy(kernel, planes, copy, sample.clone(), sample.start + COPY_OFFSET);
        let lines = first + COPY_OFFSET..first + COPY_OFFSET + SAMPLE_LINES;
        let changed = differences::<V>(planes, copy, lines, &self.mask_of_needed_cells(0));
        let mut near_change = 0;
        for word in changed.0.map(nonzero_bytes) {
            near_change += (word | word << 8 | word >> 8).count_ones() as usize;
        }
        near_change * 8 * 100 > self.width * BUSY_PERCENT
    }

    /// Makes the copy, steps it by [`PROBE`] generations, and returns where that has changed it.
    #[inline(always)]
    fn probe<V: Lanes>(&self, kernel: &mut Kernel<'_>, planes: &[Plane], copy: &mut [Plane]) -> ChangeMap {
        let start = self.live.start + COPY_OFFSET;
        let end = self.live.end + COPY_OFFSET;
        for lines in copy.iter_mut() {
            lines[start.saturating_sub(BLANK_LINES)..start].fill(BLANK);
            lines[end..PLANE_LINES.min(end + BLANK_LINES)].fill(BLANK);
        }
        let reached = range_intersection(start - EXTRA_LINES * PROBE..end, self.needed_lines(ALL_STAGES));
        step_copy(kernel, planes, copy, self.live.clone(), reached.start);
        let mask = self.mask_of_needed_cells(ALL_STAGES);
        let mut changes = ChangeMap::default();
        for band in reached.start / BAND_LINES..reached.end.div_ceil(BAND_LINES) {
            let lines = range_intersection(band * BAND_LINES..(band + 1) * BAND_LINES, reached.clone());
            changes.add_line(band, &differences::<V>(planes, copy, lines, &mask));
        }
        changes
    }
}

/// Copies `lines` of the scratch buffer, and steps the copy by [`PROBE`] generations from its line `first` to the
/// last one copied.
#[inline(always)]
fn step_copy(
    kernel: &mut Kernel<'_>,
    planes: &[Plane],
    copy: &mut [Plane],
    lines: Range<usize>,
    first: usize,
) {
    let end = lines.end + COPY_OFFSET;
    for (original, copy) in planes.iter().zip(&mut *copy) {
        copy[lines.start + COPY_OFFSET..end].copy_from_slice(&original[lines.clone()]);
    }
    for _ in 0..PROBE {
        kernel.generation(copy, first..end, Layout::Plain);
    }
}

/// Returns the cells of `mask` in which the probe has changed any of these `lines` of the copy.
#[inline(always)]
fn differences<V: Lanes>(
    planes: &[Plane],
    copy: &[Plane],
    lines: Range<usize>,
    mask: &ScratchLine,
) -> ScratchLine {
    let mut changed = BLANK;
    for (original, copy) in planes.iter().zip(copy) {
        for line in lines.clone() {
            let before = moved_right::<V>(original, line + PROBE - COPY_OFFSET, PROBE as u32);
            changed = changed.or::<V>(&before.xor::<V>(&copy[line]));
        }
    }
    changed.and::<V>(mask)
}

/// Returns a line with its cells moved right by `cells`, from 1 to 63. The end of the line before it fills the gap.
#[inline(always)]
fn moved_right<V: Lanes>(lines: &Plane, line: usize, cells: u32) -> ScratchLine {
    let words: &[u64] = &bytemuck::cast_slice(&lines[line - 1..=line])[LINE_WORDS - 1..];
    let mut moved = BLANK;
    for word in (0..LINE_WORDS).step_by(V::WORDS) {
        let from_left = V::load(&words[word..]).shifted_down(64 - cells);
        V::load(&words[word + 1..]).shifted_up(cells).or(from_left).store(&mut moved, word);
    }
    moved
}
