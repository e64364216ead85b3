//! The bounds of a pattern that may lie across a seam.

use std::ops::Range;

use super::{Engine, Fault};
use crate::life::world::{Rect, Seam, Size};

/// With more occupied tiles than this, no cells are read to find the gaps inside them.
const MOST_TILES_READ: usize = 256;

impl Engine {
    /// Like [`Self::bounds`], but across a plain seam where that is smaller. In a crowded world, gaps
    /// narrower than a tile go unseen.
    pub fn bounds_across_seams(&mut self) -> Result<Option<Rect>, Fault> {
        let topology = self.world.topology;
        let around = |seam, side: Option<i64>| side.filter(|_| topology.wraps_plainly(seam));
        let (width, height) =
            (around(Seam::LeftRight, topology.width()), around(Seam::TopBottom, topology.height()));
        if width.or(height).is_none() {
            return self.bounds();
        }
        let (mut cols, mut rows): (Vec<_>, Vec<_>) = self
            .algorithms
            .tiles
            .live_rects()?
            .map(|live| (live.col..live.right(), live.row..live.bottom()))
            .unzip();
        if cols.len() <= MOST_TILES_READ {
            (cols, rows) = (Vec::new(), Vec::new());
            self.strips(|strip| {
                for (at, block) in strip.blocks() {
                    let used_rows = block.iter().rev().fold(0, |all, word| all << 1 | u64::from(*word != 0));
                    cols.extend(runs(at.top_left().col, block.iter().fold(0, |all, word| all | word)));
                    rows.extend(runs(at.top_left().row, used_rows));
                }
                Ok::<_, Fault>(())
            })?;
        }
        Ok(span(cols, width).zip(span(rows, height)).map(|(cols, rows)| Rect {
            col: cols.start,
            row: rows.start,
            size: Size { width: cols.end - cols.start, height: rows.end - rows.start },
        }))
    }
}

/// The runs of set bits, where bit 0 stands for `first`.
fn runs(first: i64, mut bits: u64) -> impl Iterator<Item = Range<i64>> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some(first + i64::from(start)..first + i64::from(end))
    })
}

/// The shortest range that covers all of `used`, on an axis that may start again after `around` cells.
fn span(mut used: Vec<Range<i64>>, around: Option<i64>) -> Option<Range<i64>> {
    used.sort_unstable_by_key(|run| run.start);
    let mut shortest = used.first()?.start..used.iter().map(|run| run.end).max()?;
    let (Some(around), mut reached) = (around, used[0].end) else { return Some(shortest) };
    for run in used {
        if run.start > reached && reached + around - run.start < shortest.end - shortest.start {
            shortest = run.start..reached + around;
        }
        reached = reached.max(run.end);
    }
    Some(shortest)
}
