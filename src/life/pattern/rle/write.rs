//! Writing RLE: a header, then the runs of cells in wrapped lines.
//!
//! A *block* is 64 x 64 cells, and each of its rows is a 64-bit word with bit 0 at the left.

use std::io::{self, Write};

use super::{LETTERS, LINE_LENGTH};
use crate::life::pattern::limits::MAX_BLOCKS;
use crate::life::pattern::metadata::WorldMetadata;
use crate::life::pattern::rows::{cropped, for_each_live_row, for_each_run, live_bounds};
use crate::life::pattern::write_limits::{check_length, min_rle_length, with_block_limit};
use crate::life::world::{BLOCK_SIDE, Cells, Rect, Rule, StripProducer};

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(metadata: &WorldMetadata, source: &mut StripProducer, out: &mut dyn Write) -> io::Result<()> {
    let rule = metadata.world.rule.clone();
    let mut min_length = 0;
    let mut blocks = 0;
    let live = live_bounds(source, |strip, _| {
        blocks += strip.block_count();
        min_length += min_rle_length(strip);
        // The second term counts the line breaks.
        check_length(min_length + min_length / LINE_LENGTH as u64)
    })?;
    // The reader aligns its blocks with the pattern's corner, so each block here may become four. If that
    // could pass the reader's limit, count them exactly.
    if let Some(live) = live.filter(|_| 4 * blocks * rule.plane_count() as u64 > MAX_BLOCKS) {
        with_block_limit(&rule, &mut cropped(live, source))(&mut |_| Ok(()))?;
    }
    let corner = live.map_or(metadata.world.topology.extent().middle_cell(), Rect::top_left);
    let generation = metadata.generation_digits()?;
    // Golly looks for this line only at the very top.
    writeln!(out, "#CXRLE Pos={} Gen={generation}", metadata.position_of(corner))?;
    metadata.write_about(["#N ", "#O ", "#C "], LINE_LENGTH, out)?;
    write_items(live, &metadata.rule_and_suffix(), rule.states() > 2, source, out)
}

/// Returns `cells` and the rule as RLE, without a world, position or comments, for the clipboard.
pub fn rle_text(cells: &Cells, rule: &Rule) -> String {
    let mut text = Vec::new();
    write_items(Some(cells.rect()), &rule.to_string(), rule.states() > 2, &mut cells.source(), &mut text)
        .expect("neither the source nor the vector can fail");
    String::from_utf8_lossy(&text).into_owned()
}

/// Writes the header and the body for the cells in `area`, which is `None` for an empty world.
fn write_items(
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
