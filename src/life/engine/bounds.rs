//! The bounding box of the live cells. On a torus it may lie across a *seam*, where two edges are joined.

use std::ops::Range;

use super::fault::Fault;
use super::state::Engine;
use crate::life::world::{Rect, Seam, Size};

/// If the stepper lists more rectangles of live cells than this, no cells are read to find the gaps inside them.
const MOST_TILES_READ: usize = 256;

impl Engine {
    /// Returns the smallest rectangle inside the world that holds every live cell.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Fault> {
        self.steppers.active_mut().bounds()
    }

    /// Does the same as [`Self::bounds`], but the rectangle may cross a seam that has no twist or shift, if that makes
    /// it smaller. In a crowded world, gaps narrower than a tile or a part of a tree are not noticed.
    pub fn bounds_across_seams(&mut self) -> Result<Option<Rect>, Fault> {
        let topology = self.world.topology;
        let wrapping_side = |seam, side: Option<i64>| side.filter(|_| topology.wraps_plainly(seam));
        let width = wrapping_side(Seam::LeftRight, topology.width());
        let height = wrapping_side(Seam::TopBottom, topology.height());
        if width.is_none() && height.is_none() {
            return self.bounds();
        }
        let live_rects = self.steppers.active_mut().live_rects()?;
        let (mut cols, mut rows): (Vec<_>, Vec<_>) =
            live_rects.into_iter().map(|live| (live.col..live.right(), live.row..live.bottom())).unzip();
        if cols.len() <= MOST_TILES_READ {
            cols.clear();
            rows.clear();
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

/// Lists the runs of set bits as ranges of coordinates, where bit 0 stands for `first`.
fn runs(first: i64, mut bits: u64) -> impl Iterator<Item = Range<i64>> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= u64::MAX.unbounded_shl(end);
        Some(first + i64::from(start)..first + i64::from(end))
    })
}

/// Returns the shortest range that covers all of `used`. If the axis wraps after `around` cells, the range may pass its
/// end, so as to leave out the widest gap.
fn span(mut used: Vec<Range<i64>>, around: Option<i64>) -> Option<Range<i64>> {
    used.sort_unstable_by_key(|run| run.start);
    let mut shortest = used.first()?.start..used.iter().map(|run| run.end).max()?;
    let Some(around) = around else { return Some(shortest) };
    let mut reached = used[0].end;
    for run in used {
        if run.start > reached && reached + around - run.start < shortest.end - shortest.start {
            shortest = run.start..reached + around;
        }
        reached = reached.max(run.end);
    }
    Some(shortest)
}
