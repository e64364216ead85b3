//! Fetching a world's cells for a writer, a strip at a time, so that a huge world is never copied whole.

use std::io::{self, Write};

use crate::life::{BLOCK_SIDE, Cells, Rect, Size};
use crate::text::Message;

/// Gives the cells of a rectangle of the world, which must not change between calls. It is asked for
/// strips from the top down, in one or two passes; it can show progress, and cancel by failing.
pub type Source<'a> = dyn FnMut(Rect) -> Result<Cells, Message> + 'a;

/// The height of a strip: 4 MiB of cells in a world 65,536 wide.
pub const STRIP_ROWS: u32 = 512;

/// The smallest rectangle that holds every live cell of `area`.
pub fn bounds(area: Rect, source: &mut Source) -> Result<Option<Rect>, Message> {
    area.strips(STRIP_ROWS).try_fold(None, |found, strip| Ok(enclosing(found, &source(strip)?, strip)))
}

/// `found`, grown to hold the live `cells` of `strip`, which lies below it.
pub fn enclosing(found: Option<Rect>, cells: &Cells, strip: Rect) -> Option<Rect> {
    let Some(lower) = cells.bounds().map(|live| live.moved(strip.col, strip.row)) else { return found };
    let upper = found.unwrap_or(lower);
    let col = upper.col.min(lower.col);
    let (width, height) = (upper.right().max(lower.right()) - col, lower.bottom() - upper.row);
    Some(Rect { col, row: upper.row, size: Size { width: width as u32, height: height as u32 } })
}

/// Calls `visit` with the words of each row of `area`. Dead words at a row's end may be left out.
pub(super) fn for_each_row(
    area: Rect,
    source: &mut Source,
    mut visit: impl FnMut(&[u64]) -> io::Result<()>,
) -> io::Result<()> {
    let mut words = Vec::new();
    for strip in area.strips(STRIP_ROWS) {
        let cells = source(strip)?;
        for row in 0..strip.size.height {
            words.clear();
            for (at, block) in cells.blocks_in_rows(row / BLOCK_SIDE..row / BLOCK_SIDE + 1) {
                words.resize(at.col as usize, 0);
                words.push(block[(row % BLOCK_SIDE) as usize]);
            }
            visit(&words)?;
        }
    }
    Ok(())
}

/// Writes `area` a row a line and a character a cell.
pub(super) fn write_rows(
    area: Rect,
    dead_and_alive: [u8; 2],
    source: &mut Source,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    for_each_row(area, source, |words| {
        line.clear();
        for word in words {
            line.extend((0..64).map(|bit| dead_and_alive[(word >> bit & 1) as usize]));
        }
        line.resize(area.size.width as usize, dead_and_alive[0]);
        line.push(b'\n');
        out.write_all(&line)
    })
}
