//! Stepping a tile whose bit planes are too large for the L1 cache together.
//!
//! The scratch buffer is cut into *chunks* of lines that do fit, and each chunk goes through all generations before the
//! next one starts. A result needs its own line and the two below it, and replaces the first (see `plane`). So if a
//! chunk ends a little higher in each generation, it finds all that it needs, and leaves all that the next chunk needs.
//! No line is computed twice.

use std::ops::Range;

use super::gates::STRIP;
use super::kernel::{EnvelopeStep, Kernel};
use super::lanes::{EXTRA_LINES, ScratchLine};
use super::plane::{Layout, Plane, range_intersection};

/// The bytes of all planes of a chunk. The smallest L1 caches have 32 KiB.
const CHUNK_BYTES: usize = 24 << 10;
/// A chunk moves up by this many lines in each generation. The kernels step whole strips, so they then stop exactly at
/// its end.
const SLANT: usize = STRIP;

fn chunk_lines(plane_count: usize) -> usize {
    (CHUNK_BYTES / size_of::<ScratchLine>() / plane_count).next_multiple_of(STRIP)
}

#[inline(always)]
pub fn is_worthwhile(plane_count: usize, line_count: usize) -> bool {
    plane_count > 1 && line_count > 2 * chunk_lines(plane_count)
}

/// Steps the lines `live` by `depth` generations. All other lines within their reach must be empty. Only the `rows`,
/// which are whole strips, are wanted at the end. Returns those of them that hold the result.
pub fn run(
    kernel: &mut Kernel<'_>,
    planes: &mut [Plane],
    live: Range<usize>,
    rows: Range<usize>,
    depth: usize,
    layout: Layout,
) -> Range<usize> {
    // These are the lines that generation number `index` can change, and on which the result depends.
    let needed = |index: usize| {
        let top = live.start.saturating_sub(EXTRA_LINES * (index + 1)) / STRIP * STRIP;
        range_intersection(top..live.end, rows.start..rows.end + EXTRA_LINES * (depth - 1 - index))
    };
    let height = chunk_lines(planes.len());
    kernel.prefetcher.spread_over(depth * live.len() / height);
    for top in (0..live.end + SLANT * depth).step_by(height) {
        for index in 0..depth {
            let chunk = top.saturating_sub(SLANT * index)..(top + height).saturating_sub(SLANT * index);
            let lines = range_intersection(chunk, needed(index));
            kernel.envelope_step = match index % 2 {
                1 => EnvelopeStep::CatchUp,
                _ if index + 1 < depth => EnvelopeStep::Skip,
                _ => EnvelopeStep::Update,
            };
            if !lines.is_empty() {
                kernel.generation(planes, lines, layout);
            }
        }
    }
    kernel.envelope_step = EnvelopeStep::Update;
    needed(depth - 1)
}
