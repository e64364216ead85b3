//! Reading Life 1.05, which has blocks of `.` and `*` that each follow a `#P x y`, and writing Life 1.06,
//! which has a line `x y` for each live cell. `cell_list` reads Life 1.06.
//!
//! *Golly's coordinates* count from the middle of the world, with y downwards.

use std::io::{self, Write};

use super::boundary::{skip_second_pattern, starts_pattern};
use super::draft::Draft;
use super::legend::Legend;
use super::limits::MAX_BLOCKS;
use super::lines::Lines;
use super::metadata::WorldMetadata;
use super::rows::{cropped, for_each_live_row, live_bounds};
use super::tokens::{coordinates, not_coordinates};
use super::write_limits::{check_length, with_block_limit};
use crate::life::world::{BLOCK_SIDE, Rect, StripProducer};
use crate::shared::text::{Message, msg};

/// The length in bytes of the shortest line that names a cell.
const SHORTEST_PAIR: u64 = "0 0\n".len() as u64;

/// Returns the text after `#P`, if `line` starts a block.
pub fn block_mark(line: &str) -> Option<&str> {
    line.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic)).map(str::trim)
}

/// Calls `read_line` for each line from the current one up to the end, or up to the header of another pattern. The
/// current line is skipped if it starts with `#`, as the format's own header does. Afterwards the draft's origin is set
/// to (0, 0).
pub fn for_each_line(
    lines: &mut Lines,
    draft: &mut Draft,
    mut read_line: impl FnMut(&str, &mut Draft) -> Result<(), Message>,
) -> Result<(), Message> {
    if !lines.text().starts_with('#') {
        read_line(lines.text(), draft)?;
    }
    while lines.advance()? {
        let line = lines.text();
        let has_cells = !draft.cells.is_empty();
        draft.is_past_heading = has_cells;
        if has_cells && (starts_pattern(line) || line.starts_with("!Name")) {
            skip_second_pattern(lines, draft)?;
        } else if has_cells && line.starts_with("#B ") {
            // Xlife's named parts all start at the origin, and are placed only by an `#I`.
            return Err(msg!("pattern-xlife-parts"));
        } else {
            read_line(line, draft)?;
        }
    }
    // Life 1.05 and lists of coordinates both use Golly's coordinates.
    draft.origin = Some([0, 0]);
    Ok(())
}

pub fn read_blocks(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let [mut left, mut y] = draft.origin.unwrap_or_default();
    for_each_line(lines, draft, |line, draft| {
        match block_mark(line) {
            Some("") => {}
            Some(text) => [left, y] = coordinates(text).ok_or_else(|| not_coordinates(text))??,
            // `#N` means the "normal" rules. Setting them here keeps a comment from naming another rule.
            None if line == "#N" && !draft.has_rule() => draft.set_rule("B3/S23")?,
            None if draft.take_comment_line(line)? => {}
            None => {
                // This format has no counts, so every run is one cell long.
                Legend::Usual.read_row(line, "Life 1.05", |col, _| draft.add_cell(left + col as i64, y))?;
                y += 1;
            }
        }
        Ok(())
    })
}

/// Writes Life 1.06 in Golly's coordinates. The format has no comments, and other programs accept none.
pub fn write_pairs(
    metadata: &WorldMetadata,
    source: &mut StripProducer,
    out: &mut dyn Write,
) -> io::Result<()> {
    let origin = metadata.world.topology.extent().middle_cell();
    let mut population = 0;
    let mut blocks = 0;
    let live = live_bounds(source, |strip, _| {
        population += strip.population();
        blocks += strip.block_count();
        check_length(population * SHORTEST_PAIR)
    })?;
    // A file that could not be read back is refused. The reader accepts `MAX_BLOCKS` blocks of 64 x 64 cells, which
    // are not `#P` blocks. It aligns them first with the origin and then with the pattern's corner, so one block here
    // may become four. If that could exceed the limit, the blocks are counted exactly for both alignments.
    if let Some(live) = live.filter(|_| 4 * blocks > MAX_BLOCKS) {
        let offset_in_block = |coordinate: i64, origin: i64| (coordinate - origin).rem_euclid(BLOCK_SIDE);
        let aligned_corner = live
            .top_left()
            .moved(-offset_in_block(live.col, origin.col), -offset_in_block(live.row, origin.row));
        for area in [Rect::spanning(aligned_corner, live.bottom_right()), live] {
            // This is a dry run, which writes nothing and fails if there are too many blocks.
            with_block_limit(&metadata.world.rule, &mut cropped(area, source))(&mut |_| Ok(()))?;
        }
    }
    writeln!(out, "#Life 1.06")?;
    let mut text = Vec::new();
    for_each_live_row(source, |row, words| {
        for &(block_col, mut word) in words {
            text.clear();
            while word != 0 {
                let col = block_col * BLOCK_SIDE + i64::from(word.trailing_zeros());
                writeln!(text, "{} {}", col - origin.col, row - origin.row)?;
                // Clear the lowest set bit, which is the cell just written.
                word &= word - 1;
            }
            out.write_all(&text)?;
        }
        Ok(())
    })
}
