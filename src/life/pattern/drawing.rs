//! Reading a pattern that is drawn in characters, with a line for each row: plaintext and dblife files, and
//! the drawings that people type into posts.
//!
//! A [`Legend`] says which characters are dead and which alive. A *mark* is any character other than a space or a
//! tab. The *look-ahead* is the upcoming lines that [`Lines`] has buffered.

use std::collections::BTreeSet;

use super::boundary::{read_trailing_text, skip_second_pattern, starts_pattern};
use super::draft::{Draft, Syntax};
use super::filler::RowFiller;
use super::legend::{Legend, marks};
use super::lines::{Line, Lines};
use super::plaintext_field;
use crate::shared::text::{Message, msg};

const FORMAT: &str = "plaintext";

/// Whether no character other than `#` is used for live cells. If one is, a line that starts with `#` is a comment.
fn draws_with_hashes(legend: Legend, lines: &Lines) -> bool {
    !legend.rows(lines).flat_map(marks).any(|mark| mark != '#' && legend.is_alive(mark) == Some(true))
}

/// Whether a drawing starts at the current line. After prose (ordinary text) more evidence is needed, or a stray "..."
/// would become a pattern.
pub fn starts_at(lines: &Lines, after_prose: bool) -> bool {
    let line = lines.text();
    let legend = Legend::of(lines);
    let row_count = legend.rows(lines).take(3).count();
    let has_alive = || legend.rows(lines).any(|row| legend.has_cell(row, true));
    let has_dead = || legend.rows(lines).any(|row| legend.has_cell(row, false));
    let is_comment = line.starts_with('#') && !draws_with_hashes(legend, lines);
    if !legend.resembles_row(line) || is_comment || line.contains(['$', '!']) {
        false
    } else if after_prose && legend == Legend::Spaces {
        row_count > 2
    } else if after_prose {
        row_count > 1 && has_alive() && has_dead()
    } else {
        // A single line of letters with no dead cell is more likely RLE or a word.
        let is_plain = legend == Legend::Counted || line.chars().all(|c| "O* \t.".contains(c));
        is_plain || has_alive() && (row_count > 1 || legend.is_row(line) && has_dead())
    }
}

/// Fails for a drawing such as `oOo`, which has two kinds of character that would both be alive, or both be
/// dead.
fn check_marks(legend: Legend, has_hashes: bool, lines: &Lines) -> Result<(), Message> {
    let rows = legend.rows(lines).filter(|row| has_hashes || !row.starts_with('#'));
    let mut cells = rows.flat_map(marks).filter(|mark| legend.is_alive(*mark).is_some());
    let Some(first) = cells.next() else { return Ok(()) };
    let are_alike = cells.clone().all(|mark| legend.is_alive(mark) == legend.is_alive(first));
    match cells.find(|mark| *mark != first) {
        Some(second) if are_alike => {
            Err(msg!("pattern-two-marks", first = first.to_string(), second = second.to_string()))
        }
        _ => Ok(()),
    }
}

/// Whether `line` is the kind of comment that a file starts with, such as `!Name: Glider`.
fn is_file_heading(line: &str) -> bool {
    let is_field = line
        .strip_prefix('!')
        .is_some_and(|text| plaintext_field::field(text).is_some() || text.ends_with(".cells"));
    is_field || line.starts_with("#N ")
}

/// The rows that have been read so far.
struct Drawing {
    legend: Legend,
    filler: RowFiller,
    /// The number of the next row, from 0.
    row: u64,
    /// The width of the longest row, and the height up to the last row.
    size: [u64; 2],
    /// Whether the rows differ in length.
    is_ragged: bool,
    /// The indentation of the first row.
    indentation: usize,
    has_dead: bool,
    /// The number of the first line with spaces that the first row's indentation does not explain.
    first_spaced_line: Option<u64>,
}

impl Drawing {
    /// Adds a row. `cells` is the current line, or the start of it.
    fn add_row(&mut self, cells: &str, lines: &Lines) -> Result<(), Message> {
        let has_dead_spaces = self.legend == Legend::Spaces;
        let indent = if has_dead_spaces { lines.indentation() as u64 } else { 0 };
        self.filler.go_to(self.row)?;
        let add_run = |start, end| self.filler.add_run(indent + start, indent + end);
        let width = indent + self.legend.read_row(cells, FORMAT, add_run)?;
        self.has_dead = self.has_dead || has_dead_spaces || self.legend.has_cell(cells, false);
        if cells.contains([' ', '\t']) || lines.indentation() != self.indentation {
            self.first_spaced_line.get_or_insert(lines.number);
        }
        let [widest, height] = self.size;
        self.is_ragged |= height > 0 && width != widest;
        self.row += 1;
        self.size = [widest.max(width), self.row];
        Ok(())
    }

    /// Whether the rows so far form a rectangle that `next_row` does not fit.
    fn is_complete_before(&self, next_row: &str) -> bool {
        let [width, height] = self.size;
        let next_width = self.legend.read_row(next_row, FORMAT, |_, _| Ok(()));
        height > 1 && !self.is_ragged && next_width.is_ok_and(|next_width| next_width != width)
    }
}

/// Whether the look-ahead reaches the end of the text, and holds nothing but rows of `0`.
pub fn has_only_zeros(lines: &Lines) -> bool {
    lines.sees_end() && lines.upcoming().all(|line| line.text().bytes().all(|byte| byte == b'0'))
}

pub fn read_zeros_as_alive(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    read_with_legend(Legend::Digit('0'), lines, draft)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.syntax = Syntax::Drawing;
    read_with_legend(Legend::of(lines), lines, draft)
}

fn read_with_legend(legend: Legend, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let has_hashes = draws_with_hashes(legend, lines);
    check_marks(legend, has_hashes, lines)?;
    let is_drawn = |line: &str| match line.chars().next() {
        Some('#') => has_hashes && legend.is_row(line),
        Some('!') => false,
        _ => legend.resembles_row(line),
    };
    let mut drawing = Drawing {
        legend,
        filler: RowFiller::new(draft.limits),
        row: 0,
        size: [0, 0],
        is_ragged: false,
        indentation: lines.indentation(),
        has_dead: false,
        first_spaced_line: None,
    };
    // The number of the first line of comments since the last row.
    let mut interruption = None;
    // The width of the previous line in characters, if that line was a row.
    let mut last_width = 0;
    loop {
        let may_start_file =
            is_file_heading(lines.text()) || interruption.is_none() && lines.text().starts_with(['!', '#']);
        if may_start_file {
            lines.look_ahead()?;
        }
        let line = lines.text();
        // If a file had no final line break, the heading of the next file is on the same line as its last
        // row.
        let heading_start =
            line.find('!').filter(|at| legend.is_row(&line[..*at]) && is_file_heading(&line[*at..]));
        let starts_second_drawing = || {
            let next_row = lines.upcoming().map(Line::text).find(|line| is_drawn(line));
            next_row.is_some_and(|next_row| is_file_heading(line) || drawing.is_complete_before(next_row))
        };
        if let Some(at) = heading_start {
            drawing.add_row(&line[..at], lines)?;
            skip_second_pattern(lines, draft)?;
        } else if is_drawn(line) {
            drawing.add_row(line, lines)?;
            draft.is_past_heading = true;
            last_width = line.chars().count();
            if let Some(number) = interruption.take() {
                draft.notice_interruption(number);
            }
        } else if line.is_empty() && !lines.current.is_fence() {
            drawing.row += 1;
            last_width = 0;
        } else if starts_pattern(line) || may_start_file && starts_second_drawing() {
            skip_second_pattern(lines, draft)?;
        } else if let Some(remark) = line.strip_prefix('!') {
            draft.take_plaintext_comment(remark)?;
            interruption.get_or_insert(lines.number);
        } else if !lines.current.is_fence() && draft.take_comment_line(line)? {
            interruption.get_or_insert(lines.number);
        } else {
            end_at_prose(legend, last_width, lines, draft)?;
        }
        if !lines.advance()? {
            break;
        }
    }
    // Extra spaces are harmless in a drawing that has dead cells. In one that has none, they may have been
    // meant as dead cells.
    if let Some(number) = drawing.first_spaced_line.filter(|_| !drawing.has_dead) {
        // Report the error at the line that has the spaces.
        lines.number = number;
        return Err(msg!("pattern-spaces"));
    }
    draft.stated_size = Some(drawing.size);
    drawing.filler.finish(&mut draft.cells)
}

/// Handles a line of prose, which ends the drawing. Fails if the line looks like a damaged row instead.
/// `last_width` is the width of the row just above.
fn end_at_prose(
    legend: Legend,
    last_width: usize,
    lines: &mut Lines,
    draft: &mut Draft,
) -> Result<(), Message> {
    lines.look_ahead()?;
    let line = lines.text();
    let next = lines.upcoming().nth(1).map_or("", Line::text);
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let width = line.chars().count();
    let unknown: BTreeSet<_> = marks(line).filter(|mark| legend.is_alive(*mark).is_none()).collect();
    let starts_as_row = legend.is_row(first_word) && legend.has_dead_and_alive(first_word);
    let fits_next_row = width == next.chars().count() && legend.is_row(next);
    let fits_last_row = width == last_width && unknown.len() == 1;
    if starts_as_row || fits_next_row || fits_last_row {
        // The line is a row with a typo. Reading it gives the error that names the character.
        legend.read_row(line, FORMAT, |_, _| Ok(()))?;
    }
    if legend.is_row(next) && legend.has_dead_and_alive(next) {
        return skip_second_pattern(lines, draft);
    }
    let first_line = line.to_owned();
    read_trailing_text(&first_line, lines, draft)
}
