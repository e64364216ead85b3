//! Life 1.05 (blocks of `.` and `*`, each after a `#P x y`) and Life 1.06 (an `x y` a live cell).

use super::diagram::read_row;
use super::draft::{Draft, coordinates, not_coordinates};
use super::lines::Lines;
use crate::text::Message;

/// What follows `#P`, if `line` starts a block.
pub fn block_mark(line: &str) -> Option<&str> {
    line.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic)).map(str::trim)
}

/// Calls `read_line` for the current line and each later one, apart from the format's own header.
fn for_each_line(
    lines: &mut Lines,
    draft: &mut Draft,
    mut read_line: impl FnMut(&str, &mut Draft) -> Result<(), Message>,
) -> Result<(), Message> {
    if !lines.text().starts_with('#') {
        read_line(lines.text(), draft)?;
    }
    while lines.advance()? {
        read_line(lines.text(), draft)?;
    }
    // These formats draw in Golly's coordinates.
    draft.origin = Some([0, 0]);
    Ok(())
}

pub fn read_blocks(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let [mut left, mut y] = draft.origin.unwrap_or_default();
    for_each_line(lines, draft, |line, draft| {
        match block_mark(line) {
            Some("") => {}
            Some(text) => [left, y] = coordinates(text).ok_or_else(|| not_coordinates(text))??,
            None if draft.take_aside(line)? => {}
            None => {
                read_row(line, "Life 1.05", |col| draft.add_cell(left + col as i64, y))?;
                y += 1;
            }
        }
        Ok(())
    })
}

pub fn read_pairs(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    for_each_line(lines, draft, |line, draft| {
        if draft.take_aside(line)? {
            return Ok(());
        }
        let [x, y] = coordinates(line).ok_or_else(|| not_coordinates(line))??;
        draft.add_cell(x, y)
    })
}
