//! Plaintext (`.cells`): `!` comments, then a row a line, with `.` for dead and `O` or `*` for alive.

use std::io::{self, Write};

use super::draft::{Draft, escaped_remark, unexpected};
use super::filler::RowFiller;
use super::heading::Heading;
use super::limits::{check_spelled_side, fits_first_release};
use super::lines::Lines;
use super::rows::{live_bounds, write_rows};
use super::write_limits::check_rows;
use crate::life::{Rule, Source};
use crate::text::{Message, msg};

pub fn is_row(line: &str) -> bool {
    // Without a dot, a row of the rarer letters is more likely RLE or a word.
    let letters: &[u8] = if line.contains('.') { b".O*oX \t" } else { b"O* \t" };
    line.bytes().all(|byte| letters.contains(&byte))
}

/// Passes the column of each live cell in `line` to `add`, and returns the row's width.
pub fn read_row(
    line: &str,
    format: &str,
    mut add: impl FnMut(u64) -> Result<(), Message>,
) -> Result<u64, Message> {
    let mut col = 0;
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'.' => {}
            b'O' | b'*' | b'o' | b'X' => add(col)?,
            b' ' | b'\t' => continue,
            _ => return Err(unexpected(&line[index..], format)),
        }
        col += 1;
    }
    check_spelled_side(col).map(|()| col)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let (mut filler, mut row, mut frame) = (RowFiller::new(draft.limits), 0, [0, 0]);
    let (indentation, mut has_dots, mut first_spaced_line) = (lines.indentation(), false, None);
    loop {
        let line = lines.text();
        if let Some(remark) = line.strip_prefix('!') {
            draft.take_remark(remark)?;
        } else if line.is_empty() {
            row += 1;
        } else if !draft.take_aside(line)? {
            filler.go_to(row)?;
            let width = read_row(line, "plaintext", |col| filler.add_run(col, col + 1))?;
            has_dots |= line.contains('.');
            if width != line.len() as u64 || lines.indentation() != indentation {
                first_spaced_line.get_or_insert(lines.number);
            }
            row += 1;
            frame = [frame[0].max(width), row];
        }
        if !lines.advance()? {
            break;
        }
    }
    // Beside dots, spaces are stray. Without any, they may have been meant as dead cells.
    if let Some(number) = first_spaced_line.filter(|_| !has_dots) {
        lines.number = number;
        return Err(msg!("pattern-spaces"));
    }
    draft.frame = Some(frame);
    filler.finish(&mut draft.cells)
}

/// Writes the smallest rectangle around the live cells.
pub fn write(heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let live = live_bounds(source, |_, live| check_rows(live.size))?;
    let mut heading = heading.clone();
    heading.about.comments.iter_mut().for_each(|comment| *comment = escaped_remark(comment));
    heading.write_about(["!Name: ", "!Author: ", "!"], usize::MAX, out)?;
    if !fits_first_release(heading.world.topology) {
        writeln!(out, "!Rule: {}", heading.rule_and_suffix())?;
        live.map_or(Ok(()), |live| writeln!(out, "!Position: {}", heading.position_of(live.top_left())))?;
    } else if heading.world.rule != Rule::CONWAY {
        writeln!(out, "!Rule: {}", heading.world.rule)?;
    }
    match live {
        Some(live) => write_rows(live, *b".O", source, out),
        None => writeln!(out, "."),
    }
}
