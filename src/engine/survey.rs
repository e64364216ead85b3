//! Facts about the whole world, at a cost that follows its occupied area.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use super::fault::Fault;
use super::tiled::Tiled;
use crate::life::{Rect, Seam, Size, Topology};

/// With more occupied tiles than this, no cells are read to find the gaps inside them.
const MOST_TILES_READ: usize = 256;

/// XXH3 of the width and height (u32, or 0 if endless), then of each block with a live cell, row by row:
/// its row and column (u32, or i64 if a side is endless), and its words. All little-endian.
pub fn checksum(tiles: &mut Tiled, topology: Topology) -> Result<u64, Fault> {
    let mut hash = Xxh3::new();
    hash.update(bytemuck::bytes_of(
        &[topology.width(), topology.height()].map(|side| side.unwrap_or(0) as u32),
    ));
    tiles.strips(|strip| {
        for (at, block) in strip.blocks() {
            match topology.size() {
                Some(_) => hash.update(bytemuck::bytes_of(&[at.row as u32, at.col as u32])),
                None => hash.update(bytemuck::bytes_of(&[at.row, at.col])),
            }
            hash.update(bytemuck::cast_slice(block));
        }
        Ok::<_, Fault>(())
    })?;
    Ok(hash.digest())
}

pub fn bounds_across_seams(tiles: &mut Tiled, topology: Topology) -> Result<Option<Rect>, Fault> {
    let around = |seam, side: Option<i64>| side.filter(|_| topology.wraps_plainly(seam));
    let (width, height) =
        (around(Seam::LeftRight, topology.width()), around(Seam::TopBottom, topology.height()));
    let (mut cols, mut rows): (Vec<_>, Vec<_>) =
        tiles.live_rects()?.map(|live| (live.col..live.right(), live.row..live.bottom())).unzip();
    if width.or(height).is_some() && cols.len() <= MOST_TILES_READ {
        (cols, rows) = (Vec::new(), Vec::new());
        tiles.strips(|strip| {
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
