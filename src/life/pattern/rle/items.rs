//! Writing RLE's header and body, which is the runs of cells in wrapped lines.
//!
//! A *block* is 64 x 64 cells, and each of its rows is a 64-bit word with bit 0 at the left.

use std::io::{self, Write};

use super::{LETTERS, LINE_LENGTH};
use crate::life::pattern::rows::{cropped, for_each_live_row, for_each_run};
use crate::life::world::{BLOCK_SIDE, CellPos, Cells, Rect, Rule, Size, StripProducer};

/// Returns the lines of a body without a header. It spells out enough dead cells to give the size of `cells`.
pub fn snippet_lines(cells: &Cells) -> Vec<String> {
    let has_many_states = cells.highest_state() > 1;
    let mut text = Vec::new();
    write_items(Some(cells.rect()), "", has_many_states, &mut cells.source(), &mut text)
        .expect("neither the source nor the vector can fail");
    let text = String::from_utf8_lossy(&text);
    let mut lines: Vec<_> = text.trim_end_matches(['!', '\n']).lines().skip(1).map(String::from).collect();
    let Size { width, height } = cells.size();
    let live = cells.bounds();
    let last_row = live.map_or(0, |live| live.bottom() - 1);
    let row_end =
        cells.cropped(Rect::new(CellPos { col: 0, row: last_row }, Size { width, height: 1 })).bounds();
    let mut end = lines.pop().unwrap_or_default();
    if last_row < height - 1 {
        end += &format!("{}${width}b", height - 1 - last_row);
    } else if live.is_none_or(|live| live.right() < width) {
        end += &format!("{}b", width - row_end.map_or(0, Rect::right));
    }
    lines.push(end + "!");
    lines
}

/// Returns `cells` and the rule as RLE, without margins, a world, a position or comments, for the clipboard.
pub fn rle_text(cells: &Cells, rule: &Rule) -> String {
    text_of_area(cells, cells.bounds(), rule)
}

/// Like [`rle_text`], but keeps the empty margins, as Golly does when it copies a selection.
pub fn rle_text_with_margins(cells: &Cells, rule: &Rule) -> String {
    text_of_area(cells, Some(cells.rect()), rule)
}

fn text_of_area(cells: &Cells, area: Option<Rect>, rule: &Rule) -> String {
    let mut text = Vec::new();
    write_items(area, &rule.to_string(), rule.states() > 2, &mut cells.source(), &mut text)
        .expect("neither the source nor the vector can fail");
    String::from_utf8_lossy(&text).into_owned()
}

/// Writes the header and the body for the cells in `area`, which is `None` for an empty world.
pub(super) fn write_items(
    area: Option<Rect>,
    rule: &str,
    has_many_states: bool,
    source: &mut StripProducer,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = area.map_or((0, 0), |area| (area.size.width, area.size.height));
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    let mut text = WrappedText::default();
    match area {
        Some(area) if has_many_states => write_states(&mut cropped(area, source), &mut text, out)?,
        Some(area) => write_two_states(&mut cropped(area, source), &mut text, out)?,
        None => {}
    }
    text.push(1, b"!");
    text.bytes.push(b'\n');
    out.write_all(&text.bytes)
}

fn write_two_states(
    source: &mut StripProducer,
    text: &mut WrappedText,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut last_row = 0;
    for_each_live_row(source, |row, words| {
        text.push(row - last_row, b"$");
        last_row = row;
        let mut next_col = 0;
        let mut is_alive = false;
        for_each_change(words, |col| {
            text.push(col - next_col, if is_alive { b"o" } else { b"b" });
            next_col = col;
            is_alive = !is_alive;
        });
        text.flush(out)
    })
}

fn write_states(source: &mut StripProducer, text: &mut WrappedText, out: &mut dyn Write) -> io::Result<()> {
    let mut last_row = 0;
    for_each_run(source, |row, runs| {
        text.push(row - last_row, b"$");
        last_row = row;
        let mut next_col = 0;
        for (cols, state) in runs {
            text.push(cols.start - next_col, b".");
            next_col = cols.end;
            // The states 1 to 24 are `A` to `X`. Higher ones repeat these letters after `p`, `q` and so on.
            let prefix = (state - 1) / LETTERS as u8;
            let letter = b'A' + (state - 1) % LETTERS as u8;
            match prefix {
                0 => text.push(cols.end - cols.start, &[letter]),
                _ => text.push(cols.end - cols.start, &[b'o' + prefix, letter]),
            }
        }
        text.flush(out)
    })
}

/// Visits each column whose cell differs from the cell to its left. `words` pairs a column of blocks with its
/// 64 cells, and all other cells are dead.
fn for_each_change(words: &[(i64, u64)], mut visit: impl FnMut(i64)) {
    // The cell just left of the current word, as a bit.
    let mut carry = 0;
    for (index, &(col, word)) in words.iter().enumerate() {
        let mut differing = word ^ (word << 1 | carry);
        while differing != 0 {
            visit(col * BLOCK_SIDE + i64::from(differing.trailing_zeros()));
            differing &= differing - 1;
        }
        carry = word >> 63;
        // A run that reaches the end of a word ends there, unless the next word is adjacent.
        if carry == 1 && words.get(index + 1).is_none_or(|(next, _)| *next != col + 1) {
            visit((col + 1) * BLOCK_SIDE);
            carry = 0;
        }
    }
}

/// A buffer of items that starts a new line wherever an item would pass [`LINE_LENGTH`].
#[derive(Default)]
struct WrappedText {
    bytes: Vec<u8>,
    line_length: usize,
}

impl WrappedText {
    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.bytes).inspect(|()| self.bytes.clear())
    }

    /// Appends a run of `count` times `tag`. A count of 1 is left out, and a count of 0 appends nothing.
    fn push<const LENGTH: usize>(&mut self, count: i64, tag: &[u8; LENGTH]) {
        let digits = match count {
            0 => return,
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line_length + digits as usize + LENGTH > LINE_LENGTH {
            self.bytes.push(b'\n');
            self.line_length = 0;
        }
        let start = self.bytes.len();
        let mut rest = count as u64;
        for _ in 0..digits {
            self.bytes.push(b'0' + (rest % 10) as u8);
            rest /= 10;
        }
        self.bytes[start..].reverse();
        self.bytes.extend_from_slice(tag);
        self.line_length += digits as usize + LENGTH;
    }
}
