//! A whole world as `0` and `1`: a row a line, or the Swing program's 10,000 digits on one line.

use super::draft::{Draft, unexpected};
use super::filler::RowFiller;
use super::limits::check_spelled_side;
use super::lines::Lines;
use crate::life::{Size, Topology};
use crate::text::{Message, msg};

pub const SWING_SIDE: usize = 100;
/// Spreadsheets put these between the digits.
const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

pub fn is_row(line: &str) -> bool {
    line.starts_with(['0', '1']) && stray(line).is_none()
}

fn stray(line: &str) -> Option<usize> {
    line.find(|character| !matches!(character, '0' | '1') && !SEPARATORS.contains(&character))
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let first = lines.text().replace(SEPARATORS, "");
    check_spelled_side(first.len() as u64)?;
    let is_unbroken = !lines.has_line_end();
    let mut next = next_row(lines, draft)?;
    let width = match (first.len(), &next) {
        (digits, None) if digits == SWING_SIDE * SWING_SIDE => SWING_SIDE,
        (digits, None) if digits > SWING_SIDE && is_unbroken => {
            return Err(msg!("pattern-swing-length", found = digits));
        }
        (digits, _) => digits,
    };
    let (mut filler, mut height) = (RowFiller::new(draft.limits), 0);
    let mut add_row = |digits: &[u8], draft: &mut Draft| {
        if digits.len() != width {
            return Err(msg!("pattern-grid-ragged", found = digits.len(), expected = width));
        }
        filler.go_to(height)?;
        height += 1;
        for (digits, col) in digits.chunks(64).zip(0..) {
            filler.add_word(col, digits.iter().rfold(0, |word, digit| word << 1 | u64::from(digit & 1)))?;
        }
        Size::new(width as u64, height).map(|size| draft.topology = Some(Topology::with_dead_edges(size)))
    };
    first.as_bytes().chunks(width).try_for_each(|digits| add_row(digits, draft))?;
    while let Some(digits) = next {
        add_row(digits.as_bytes(), draft)?;
        next = next_row(lines, draft)?;
    }
    draft.frame = Some([width as u64, height]);
    filler.finish(&mut draft.cells)
}

fn next_row(lines: &mut Lines, draft: &mut Draft) -> Result<Option<String>, Message> {
    while lines.advance()? {
        let line = lines.text();
        if !draft.take_aside(line.trim_matches(SEPARATORS))? {
            return match stray(line) {
                Some(index) => Err(unexpected(&line[index..], "0/1")),
                None => Ok(Some(line.replace(SEPARATORS, ""))),
            };
        }
    }
    Ok(None)
}
