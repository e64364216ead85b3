//! Run-length encoding, the common format: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use std::io::{self, Write};

use super::canvas::{RowFiller, too_wide};
use super::draft::{Draft, excerpt, is_fence, unexpected};
use super::heading::Heading;
use super::lines::Lines;
use super::source::{Source, bounds, for_each_row};
use super::write_limits::{check_length, least_rle_items, within_memory};
use crate::life::{Cells, MAX_SIDE, Rect, Rule};
use crate::text::{Message, msg};

const LINE_LENGTH: usize = 70;

/// What follows `key =` at the start of `text`.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start_matches([' ', '\t', ',', ';']).split_at_checked(key.len())?;
    rest.trim_start().strip_prefix('=').filter(|_| start.eq_ignore_ascii_case(key)).map(str::trim_start)
}

fn without_fence(line: &str) -> &str {
    line.strip_prefix("[code]").unwrap_or(line)
}

pub fn is_header(line: &str) -> bool {
    field(without_fence(line), "x").is_some()
}

/// Whether `line` looks like items with no header before them.
pub fn is_body(line: &str) -> bool {
    let items = without_fence(line).split('!').next().unwrap_or_default();
    items.contains(['b', 'o', 'A', '$'])
        && items.bytes().all(|byte| byte.is_ascii_digit() || b"bo.A$ \t".contains(&byte))
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let first = without_fence(lines.text());
    let mut items = Items::default();
    items.feed(if is_header(first) { read_header(first, draft)? } else { first }, draft)?;
    while !items.ended && lines.advance()? {
        let line = lines.text();
        if let Some(rule) = field(line, "rule") {
            draft.set_rule(rule)?;
        } else if !draft.take_aside(line)? {
            items.feed(line, draft)?;
        }
    }
    items.finish(draft)?;
    // Old collections describe a pattern after its end. Reading on also checks gzip's checksum.
    while lines.advance()? {
        let line = lines.text();
        if !is_fence(line) {
            draft.comment(line.strip_prefix("#C").unwrap_or(line).trim());
        }
    }
    Ok(())
}

/// Returns the rest of the line, which holds the items if the line breaks were lost.
fn read_header<'a>(line: &'a str, draft: &mut Draft) -> Result<&'a str, Message> {
    let side = |text: &'a str, key| {
        let value = field(text, key)?;
        let rest = value.trim_start_matches('-').trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &value[..value.len() - rest.len()];
        (!digits.is_empty()).then(|| (digits.parse::<u64>().unwrap_or(0), rest))
    };
    let unreadable = || msg!("pattern-header", text = excerpt(line));
    let (width, rest) = side(line, "x").ok_or_else(unreadable)?;
    let (height, rest) = side(rest, "y").ok_or_else(unreadable)?;
    draft.frame = Some([width, height]);
    let Some(rest) = field(rest, "rule") else { return Ok(rest.trim_start_matches([' ', ',', ';'])) };
    // A rule may have spaces in it, so it runs up to the first word that can only be items.
    let mut length = 0;
    for word in rest.split_inclusive([' ', '\t']) {
        let mut letters = word.trim_end().bytes().take_while(|byte| *byte != b'!');
        if length > 0
            && word.contains(['o', '$', '!'])
            && letters.all(|byte| byte.is_ascii_digit() || b"bo.$ABCDEF".contains(&byte))
        {
            break;
        }
        length += word.len();
    }
    let rule = rest[..length].trim_end_matches([' ', '\t', ',', ';']);
    if !rule.is_empty() {
        draft.set_rule(rule)?;
    }
    Ok(&rest[length..])
}

/// The state of reading `[count]tag` items, which may be split over lines anywhere.
#[derive(Default)]
struct Items {
    filler: RowFiller,
    col: u64,
    row: u64,
    /// The digits read since the last tag.
    count: u64,
    ended: bool,
    /// Whether there was more than letters, which could be any word.
    has_digits: bool,
}

impl Items {
    fn feed(&mut self, text: &str, draft: &mut Draft) -> Result<(), Message> {
        let (mut col, mut count) = (self.col, self.count);
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            if byte.is_ascii_digit() {
                count = count * 10 + u64::from(byte - b'0');
                if count > MAX_SIDE.into() {
                    return Err(too_wide());
                }
                self.has_digits = true;
                continue;
            }
            let run = count.max(1);
            let alive = match byte {
                b'b' | b'.' => false,
                b'o' | b'A' | b'x' | b'y' | b'z' => true,
                b'B'..=b'X' => draft.is_alive(u64::from(byte - b'A') + 1)?,
                b'$' => {
                    (col, count, self.row) = (0, 0, self.row + run);
                    self.filler.go_to(self.row, &mut draft.canvas)?;
                    continue;
                }
                b'!' => {
                    self.ended = true;
                    break;
                }
                b' ' | b'\t' | b'\x0c' => continue,
                _ => return Err(unexpected(&text[index..], "RLE")),
            };
            if alive {
                self.filler.add_run(col, col + run)?;
            }
            (col, count) = (col + run, 0);
        }
        (self.col, self.count) = (col, count);
        if col > MAX_SIDE.into() { Err(too_wide()) } else { Ok(()) }
    }

    fn finish(mut self, draft: &mut Draft) -> Result<(), Message> {
        if !self.ended {
            let nothing_read = (self.col, self.row) == (0, 0);
            match draft.frame {
                _ if self.count > 0 => return Err(msg!("io-cut-short")),
                Some(frame) if nothing_read && !frame.contains(&0) => return Err(msg!("io-cut-short")),
                Some([_, height]) if self.row + 1 < height => draft.notice(msg!("pattern-maybe-cut")),
                None if self.row == 0 && !self.has_digits => return Err(msg!("pattern-empty")),
                _ => {}
            }
        }
        self.filler.flush(&mut draft.canvas)
    }
}

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let size = heading.world.size;
    let mut least_length = 0;
    let live = bounds(size.rect(), &mut |strip| {
        let cells = source(strip)?;
        least_length += least_rle_items(&cells);
        check_length(least_length + least_length / LINE_LENGTH as u64).map(|()| cells)
    })?;
    let middle = (i64::from(size.width / 2), i64::from(size.height / 2));
    let (x, y) = live.map_or((0, 0), |live| (live.col - middle.0, live.row - middle.1));
    // Golly looks for this line only at the very top.
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", heading.generation)?;
    heading.write_about(["#N ", "#O ", "#C "], LINE_LENGTH, out)?;
    write_items(live, &heading.bounded_rule(), &mut within_memory(source), out)
}

/// `cells` alone as RLE, for the clipboard.
pub fn rle_text(cells: &Cells, rule: Rule) -> String {
    let mut text = Vec::new();
    write_items(Some(cells.size().rect()), &rule.to_string(), &mut |rect| Ok(cells.cropped(rect)), &mut text)
        .expect("neither the source nor the vector can fail");
    String::from_utf8_lossy(&text).into_owned()
}

fn write_items(area: Option<Rect>, rule: &str, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = area.map_or((0, 0), |area| (area.size.width, area.size.height));
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    let mut text = WrappedItems::default();
    if let Some(area) = area {
        let mut row_ends = 0;
        for_each_row(area, source, |words| {
            let mut written = 0;
            for (index, col) in changes(words).enumerate() {
                text.push(std::mem::take(&mut row_ends), b'$');
                text.push(col - written, if index % 2 == 0 { b'b' } else { b'o' });
                written = col;
            }
            row_ends += 1;
            out.write_all(&text.bytes)?;
            text.bytes.clear();
            Ok(())
        })?;
    }
    text.push(1, b'!');
    text.bytes.push(b'\n');
    out.write_all(&text.bytes)
}

/// The columns whose cell differs from the one to its left, with dead cells around the row.
fn changes(words: &[u64]) -> impl Iterator<Item = u32> {
    let mut carry = 0;
    words.iter().chain([&0]).zip(0..).flat_map(move |(word, index): (&u64, u32)| {
        let mut differing = word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63));
        std::iter::from_fn(move || {
            let col = (differing != 0).then(|| index * 64 + differing.trailing_zeros())?;
            differing &= differing - 1;
            Some(col)
        })
    })
}

#[derive(Default)]
struct WrappedItems {
    bytes: Vec<u8>,
    line_length: usize,
}

impl WrappedItems {
    fn push(&mut self, count: u32, tag: u8) {
        let digits = match count {
            0 => return,
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line_length + digits as usize >= LINE_LENGTH {
            self.bytes.push(b'\n');
            self.line_length = 0;
        }
        for place in (0..digits).rev() {
            self.bytes.push(b'0' + (count / 10u32.pow(place) % 10) as u8);
        }
        self.bytes.push(tag);
        self.line_length += digits as usize + 1;
    }
}
