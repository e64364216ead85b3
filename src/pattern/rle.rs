//! Run-length encoding, the common format: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use std::io::{self, Write};

use super::detect::{look_for_another, read_afterword};
use super::draft::{Draft, unexpected};
use super::filler::StateFiller;
use super::heading::Heading;
use super::limits::{MAX_BLOCKS, MAX_SPAN, too_wide};
use super::lines::Lines;
use super::rle_header::{self, Header};
use super::rows::{cropped, for_each_live_row, for_each_run, live_bounds};
use super::write_limits::{check_length, least_rle_items, within_memory};
use crate::life::{BLOCK_SIDE, Cells, Rect, Rule, Source};
use crate::text::{Message, msg};

pub const LINE_LENGTH: usize = 70;
/// States from 1 on are written A to X, and then again after each small letter.
pub const LETTERS: u64 = 24;

/// Whether `line` looks like items with no header before them.
pub fn is_body(line: &str) -> bool {
    let items = line.split('!').next().unwrap_or_default();
    items.contains(['b', 'o', 'A', '$'])
        && items.bytes().all(|byte| byte.is_ascii_digit() || b"bo.A$ \t".contains(&byte))
}

/// The part of `line` from its first word that is unmistakably items.
pub fn body_after_words(line: &str) -> Option<&str> {
    let start =
        line[..line.find('$')?].rfind([' ', '\t', '`', ']', '>', ':', '"', '(']).map_or(0, |at| at + 1);
    let body = if is_body(line) { line } else { &line[start..] };
    (is_body(body) && body.contains('o')).then_some(body)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut items = Items {
        filler: StateFiller::new(draft.limits),
        col: 0,
        row: 0,
        count: 0,
        prefix: 0,
        ended: false,
        has_digits: false,
    };
    let first = lines.text();
    let text = match rle_header::find(first) {
        Some(header) => take_header(header, draft)?,
        None => body_after_words(first).unwrap_or(first),
    };
    items.feed(text, draft)?;
    while !items.ended && lines.advance()? && !(lines.current.is_fence() && items.has_begun()) {
        let line = lines.text();
        if let Some(rule) = rle_header::field(line, "rule") {
            draft.set_rule(rule)?;
        } else if draft.take_aside(line)? {
            continue;
        } else if let Some(header) =
            memchr::memchr(b'=', line.as_bytes()).and_then(|_| rle_header::find(line))
        {
            // A header without items was a sentence. One after items is that of another pattern.
            if items.has_begun() {
                draft.notice(msg!("pattern-several"));
                break;
            }
            items.feed(take_header(header, draft)?, draft)?;
        } else {
            items.feed(line, draft)?;
        }
    }
    items.finish(draft)?;
    read_afterword(lines, draft)
}

/// Returns the rest of its line.
fn take_header<'a>(header: Header<'a>, draft: &mut Draft) -> Result<&'a str, Message> {
    draft.frame = Some(header.frame);
    header.rule.map_or(Ok(()), |rule| draft.set_rule(rule))?;
    Ok(header.items)
}

/// The state of reading `[count]tag` items, which may be split over lines anywhere.
struct Items {
    filler: StateFiller,
    col: u64,
    row: u64,
    /// The digits read since the last tag.
    count: u64,
    /// What a small letter has added to the state that is to come.
    prefix: u64,
    ended: bool,
    /// Whether there was more than letters, which could be any word.
    has_digits: bool,
}

impl Items {
    fn has_begun(&self) -> bool {
        (self.col, self.row, self.count) != (0, 0, 0)
    }

    fn feed(&mut self, text: &str, draft: &mut Draft) -> Result<(), Message> {
        let (mut col, mut count) = (self.col, self.count);
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            if byte.is_ascii_digit() {
                // One more digit would pass the limit, and might overflow.
                if count > MAX_SPAN / 10 {
                    return Err(too_wide());
                }
                count = count * 10 + u64::from(byte - b'0');
                self.has_digits = true;
                continue;
            }
            let run = count.max(1);
            let state = match byte {
                b'A'..=b'X' => draft.state(std::mem::take(&mut self.prefix) + u64::from(byte - b'A') + 1)?,
                _ if self.prefix > 0 => return Err(unexpected(&text[index..], "RLE")),
                b'b' | b'.' => 0,
                b'o' => 1,
                b'p'..=b'y' if u64::from(draft.written_states()) > LETTERS + 1 => {
                    self.prefix = LETTERS * u64::from(byte - b'o');
                    continue;
                }
                b'x' | b'y' | b'z' => 1,
                b'$' => {
                    (col, count, self.row) = (0, 0, self.row + run);
                    self.filler.go_to(self.row)?;
                    continue;
                }
                b'!' => {
                    self.ended = true;
                    look_for_another(&text[index + 1..], draft);
                    break;
                }
                b' ' | b'\t' | b'\x0c' => continue,
                _ => return Err(unexpected(&text[index..], "RLE")),
            };
            if col + run > MAX_SPAN {
                return Err(too_wide());
            }
            self.filler.add_run(col, col + run, state)?;
            (col, count) = (col + run, 0);
        }
        (self.col, self.count) = (col, count);
        Ok(())
    }

    fn finish(self, draft: &mut Draft) -> Result<(), Message> {
        if !self.ended {
            let nothing_read = (self.col, self.row) == (0, 0);
            match draft.frame {
                _ if self.count > 0 || self.prefix > 0 => return Err(msg!("io-cut-short")),
                Some(frame) if nothing_read && !frame.contains(&0) => return Err(msg!("io-cut-short")),
                Some([_, height]) if self.row + 1 < height => draft.notice(msg!("pattern-maybe-cut")),
                None if self.row == 0 && !self.has_digits => return Err(msg!("pattern-empty")),
                _ => {}
            }
        }
        self.filler.finish(&mut draft.cells)
    }
}

/// Writes a world so that Golly opens it at the same position, generation and topology.
pub fn write(heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    let (mut least_length, mut blocks, rule) = (0, 0, heading.world.rule);
    let live = live_bounds(source, |strip, _| {
        blocks += strip.block_count();
        least_length += least_rle_items(strip);
        check_length(least_length + least_length / LINE_LENGTH as u64)
    })?;
    // A reader's blocks start at the pattern's corner, so each of ours may become four.
    if let Some(live) = live.filter(|_| 4 * blocks * rule.plane_count() as u64 > MAX_BLOCKS) {
        within_memory(&rule, &mut cropped(live, source))(&mut |_| Ok(()))?;
    }
    let corner = live.map_or(heading.world.topology.extent().middle_cell(), Rect::top_left);
    let generation = heading.generation_digits()?;
    // Golly looks for this line only at the very top.
    writeln!(out, "#CXRLE Pos={} Gen={generation}", heading.position_of(corner))?;
    heading.write_about(["#N ", "#O ", "#C "], LINE_LENGTH, out)?;
    write_items(live, &heading.rule_and_suffix(), rule.has_dying_states(), source, out)
}

/// `cells` alone as RLE, for the clipboard.
pub fn rle_text(cells: &Cells, rule: Rule) -> String {
    let mut text = Vec::new();
    write_items(
        Some(cells.rect()),
        &rule.to_string(),
        rule.has_dying_states(),
        &mut cells.source(),
        &mut text,
    )
    .expect("neither the source nor the vector can fail");
    String::from_utf8_lossy(&text).into_owned()
}

fn write_items(
    area: Option<Rect>,
    rule: &str,
    has_states: bool,
    source: &mut Source,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = area.map_or((0, 0), |area| (area.size.width, area.size.height));
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    let mut text = WrappedItems::default();
    match area {
        Some(area) if has_states => write_states(&mut cropped(area, source), &mut text, out)?,
        Some(area) => write_two_states(&mut cropped(area, source), &mut text, out)?,
        None => {}
    }
    text.push(1, b"!");
    text.bytes.push(b'\n');
    out.write_all(&text.bytes)
}

fn write_two_states(source: &mut Source, text: &mut WrappedItems, out: &mut dyn Write) -> io::Result<()> {
    let mut last_row = 0;
    for_each_live_row(source, |row, words| {
        text.push(row - std::mem::replace(&mut last_row, row), b"$");
        let (mut written, mut is_alive) = (0, false);
        for_each_change(words, |col| {
            text.push(col - written, if is_alive { b"o" } else { b"b" });
            (written, is_alive) = (col, !is_alive);
        });
        text.flush(out)
    })
}

fn write_states(source: &mut Source, text: &mut WrappedItems, out: &mut dyn Write) -> io::Result<()> {
    let mut last_row = 0;
    for_each_run(source, |row, runs| {
        text.push(row - std::mem::replace(&mut last_row, row), b"$");
        let mut written = 0;
        for (cols, state) in runs {
            text.push(cols.start - std::mem::replace(&mut written, cols.end), b".");
            let (round, letter) = ((state - 1) / LETTERS as u8, b'A' + (state - 1) % LETTERS as u8);
            match round {
                0 => text.push(cols.end - cols.start, &[letter]),
                _ => text.push(cols.end - cols.start, &[b'o' + round, letter]),
            }
        }
        text.flush(out)
    })
}

/// Visits the columns whose cell differs from the one to its left. All outside `words` is dead.
fn for_each_change(words: &[(i64, u64)], mut visit: impl FnMut(i64)) {
    let mut carry = 0;
    for (index, &(col, word)) in words.iter().enumerate() {
        let mut differing = word ^ (word << 1 | carry);
        while differing != 0 {
            visit(col * BLOCK_SIDE + i64::from(differing.trailing_zeros()));
            differing &= differing - 1;
        }
        carry = word >> 63;
        if carry == 1 && words.get(index + 1).is_none_or(|(next, _)| *next != col + 1) {
            visit((col + 1) * BLOCK_SIDE);
            carry = 0;
        }
    }
}

#[derive(Default)]
struct WrappedItems {
    bytes: Vec<u8>,
    line_length: usize,
}

impl WrappedItems {
    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.bytes).inspect(|()| self.bytes.clear())
    }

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
        let (start, mut rest) = (self.bytes.len(), count as u64);
        for _ in 0..digits {
            self.bytes.push(b'0' + (rest % 10) as u8);
            rest /= 10;
        }
        self.bytes[start..].reverse();
        self.bytes.extend_from_slice(tag);
        self.line_length += digits as usize + LENGTH;
    }
}
