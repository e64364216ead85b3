//! Turns the strips of blocks that a [`StripProducer`] gives into the rows of cells that the writers need. Only a
//! strip at a time is in memory.
//!
//! A *block* is 64 x 64 cells, and a *strip* is some complete rows of blocks. A *line* of a block is one of its
//! rows, and is stored as a 64-bit *word* with bit 0 at the left.

use std::io::{self, Write};
use std::ops::Range;

use crate::life::world::{
    BLOCK_SIDE, Block, BlockPos, CellPos, Cells, Rect, Size, StripProducer, StripVisitor, Topology,
};
use crate::shared::memory;
use crate::shared::text::Message;

/// Returns the bounding box of the live cells. `check` is called with each strip and the box so far, and can
/// end the search by failing.
pub fn live_bounds(
    source: &mut StripProducer,
    mut check: impl FnMut(&Cells, Rect) -> Result<(), Message>,
) -> Result<Option<Rect>, Message> {
    let mut live = None;
    source(&mut |strip| {
        live = strip.bounds().into_iter().chain(live).reduce(Rect::union);
        live.map_or(Ok(()), |live| check(strip, live))
    })?;
    Ok(live)
}

/// Returns the area of the whole world, where an endless side extends only as far as the live cells. Fails as
/// soon as `check` rejects the size so far.
pub fn whole_area(
    topology: Topology,
    source: &mut StripProducer,
    check: impl Fn(Size) -> Result<(), Message>,
) -> Result<Rect, Message> {
    let around = |live: Rect| {
        let (col, width) = topology.width().map_or((live.col, live.size.width), |width| (0, width));
        let (row, height) = topology.height().map_or((live.row, live.size.height), |height| (0, height));
        Rect { col, row, size: Size { width, height } }
    };
    let live = match topology.size() {
        Some(_) => None,
        None => live_bounds(source, |_, live| check(around(live).size))?,
    };
    let area = around(live.unwrap_or(CellPos::ORIGIN.rect()));
    check(area.size).map(|()| area)
}

/// Wraps `source` so that `area`, which must hold all its live cells, starts at (0, 0).
pub fn cropped(
    area: Rect,
    source: &mut StripProducer,
) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
    move |visit| {
        if area.top_left() == CellPos::ORIGIN {
            return source(visit);
        }
        let mut moved = Cells::new(area.size);
        source(&mut |strip| {
            // A move that is not a multiple of the block size spreads one row of blocks over two.
            memory::check_with_reserve(0, 2 * strip.memory())?;
            moved.overlay(strip, -area.col, -area.row);
            // The last row of blocks is held back, since the next strip may add to it. `Cells::source` passes the other
            // rows to `visit` as one strip.
            moved.take_all_but_last_row().source()(visit)
        })?;
        moved.source()(visit)
    }
}

/// Calls `visit` for each row that has live cells, with the row's number and its non-zero words. Each word is
/// paired with its column of blocks.
pub fn for_each_live_row(
    source: &mut StripProducer,
    mut visit: impl FnMut(i64, &[(i64, u64)]) -> io::Result<()>,
) -> io::Result<()> {
    let mut words = Vec::new();
    Ok(source(&mut |strip| {
        let blocks: Vec<_> = strip.blocks().collect();
        for blocks in blocks.chunk_by(|(one, _), (next, _)| one.row == next.row) {
            let BlockPos { row, .. } = blocks[0].0;
            for line in 0..BLOCK_SIDE {
                let all = blocks.iter().map(|(at, block)| (at.col, block[line as usize]));
                words.clear();
                words.extend(all.filter(|(_, word)| *word != 0));
                if !words.is_empty() {
                    visit(row * BLOCK_SIDE + line, &words)?;
                }
            }
        }
        Ok(())
    })?)
}

/// Calls `visit` for each row that has live cells, with the row's number and its runs. A run is a range of
/// columns and the state, other than dead, that they share.
pub fn for_each_run(
    source: &mut StripProducer,
    mut visit: impl FnMut(i64, &[(Range<i64>, u8)]) -> io::Result<()>,
) -> io::Result<()> {
    let mut runs = Vec::<(Range<i64>, u8)>::new();
    Ok(source(&mut |strip| {
        let planes: Vec<_> = strip.planes().collect();
        let positions: Vec<_> = strip.blocks().map(|(at, _)| at).collect();
        for positions in positions.chunk_by(|one, next| one.row == next.row) {
            let blocks: Vec<_> =
                positions.iter().flat_map(|at| planes.iter().map(|plane| plane.block(*at))).collect();
            // At worst each cell of a line is a run.
            memory::check_with_reserve(
                0,
                (positions.len() * BLOCK_SIDE as usize * size_of::<(Range<i64>, u8)>()) as u64,
            )?;
            for line in 0..BLOCK_SIDE as usize {
                runs.clear();
                for (at, planes) in positions.iter().zip(blocks.chunks(planes.len())) {
                    add_runs(at.top_left().col, planes, line, &mut runs);
                }
                if !runs.is_empty() {
                    visit(positions[0].top_left().row + line as i64, &runs)?;
                }
            }
        }
        Ok(())
    })?)
}

/// Appends the runs in one line of a block. `left` is the block's first column, and `planes` are its bit
/// planes.
fn add_runs(left: i64, planes: &[&Block], line: usize, runs: &mut Vec<(Range<i64>, u8)>) {
    let mut live = planes[0][line];
    while live != 0 {
        let bit = live.trailing_zeros();
        live &= live - 1;
        // Plane 0 has the cells that are not dead. The other planes are the bits of the state less one.
        let age = planes[1..].iter().rfold(0, |age, plane| age << 1 | (plane[line] >> bit & 1) as u8);
        let col = left + i64::from(bit);
        let state = age.saturating_add(1);
        match runs.last_mut() {
            Some((cols, last)) if (cols.end, *last) == (col, state) => cols.end += 1,
            _ => runs.push((col..col + 1, state)),
        }
    }
}

/// Calls `visit` with the words of each row from 0 up to `height`, starting at column 0. Trailing zero words
/// are left out.
pub fn for_each_row(
    height: i64,
    source: &mut StripProducer,
    mut visit: impl FnMut(&[u64]) -> io::Result<()>,
) -> io::Result<()> {
    let mut words = Vec::new();
    let mut next_row = 0;
    for_each_live_row(source, |row, live_words| {
        (next_row..row).try_for_each(|_| visit(&[]))?;
        next_row = row + 1;
        words.clear();
        for &(col, word) in live_words {
            words.resize(col as usize, 0);
            words.push(word);
        }
        visit(&words)
    })?;
    (next_row..height).try_for_each(|_| visit(&[]))
}

/// Writes `area` with a line for each row and a character for each cell.
pub fn write_rows(
    area: Rect,
    dead_and_alive: [u8; 2],
    source: &mut StripProducer,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for_each_row(area.size.height, &mut cropped(area, source), |words| {
        text.clear();
        for word in words {
            text.extend((0..64).map(|bit| dead_and_alive[(word >> bit & 1) as usize]));
        }
        text.resize(area.size.width as usize, dead_and_alive[0]);
        text.push(b'\n');
        out.write_all(&text)
    })
}
