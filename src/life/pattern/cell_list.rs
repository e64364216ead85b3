//! Reading a list of the live cells' coordinates. It has a line `x y` for each cell, as in Life 1.06, or
//! brackets as programs print them, such as `[(0, 1), (1, 2)]` or `[{"x": 0, "y": 1}]`.
//!
//! The *look-ahead* is the upcoming lines that [`Lines`] has buffered.

use super::draft::{Draft, Syntax};
use super::life_1x::for_each_line;
use super::lines::{Line, Lines};
use super::tokens::{coordinate, coordinates, not_coordinates};
use crate::shared::text::{Message, msg};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const SEPARATORS: [char; 8] = [' ', '\t', ',', ';', ':', '=', '"', '\''];
/// No further line is examined once this many pairs have been found. They tell a list from a grid of two columns.
const PAIRS_TO_JUDGE_BY: usize = 500;

/// Finds the pairs in a list whose brackets may span lines.
#[derive(Default)]
struct Scanner {
    /// How many brackets are open.
    depth: usize,
    /// The numbers read since the last bracket.
    numbers: Vec<i64>,
    has_pairs: bool,
    /// Whether the pairs are inside an outer pair of brackets, whose closing bracket ends the list.
    is_nested: bool,
}

impl Scanner {
    fn has_ended(&self) -> bool {
        self.is_nested && self.depth == 0
    }

    /// Scans one line, and calls `add` with each pair that it completes.
    fn feed(
        &mut self,
        line: &str,
        add: &mut impl FnMut([i64; 2]) -> Result<(), Message>,
    ) -> Result<(), Message> {
        let typo = || not_coordinates(line);
        if self.depth == 0 && !line.contains(OPENING) {
            let as_in_spreadsheets = || coordinates(&line.replace(';', ",").replace('"', ""));
            self.has_pairs = true;
            let pair_within_plane = coordinates(line).or_else(as_in_spreadsheets).ok_or_else(typo)?;
            return add(pair_within_plane?);
        }
        for part in line.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
            let words = part.trim_end_matches(OPENING).trim_end_matches(CLOSING);
            for word in words.split(SEPARATORS).filter(|word| !word.is_empty()) {
                // The list may have a name before it, and each number may be labelled x or y.
                let is_name = !self.has_pairs && self.numbers.is_empty()
                    || ["x", "y"].get(self.numbers.len()).is_some_and(|axis| word.eq_ignore_ascii_case(axis));
                match coordinate(word) {
                    Some(number) if self.depth > 0 && self.numbers.len() < 2 => self.numbers.push(number?),
                    None if is_name && (word != "y" || self.numbers.len() == 1) => {}
                    _ => return Err(typo()),
                }
            }
            let opens = part.ends_with(OPENING);
            let closes = part.ends_with(CLOSING);
            // A bracket may open or close with no numbers pending, or close exactly one pair.
            match (&self.numbers[..], opens, closes) {
                (_, false, false) => {}
                ([], true, _) => self.depth += 1,
                ([], false, true) => self.depth = self.depth.saturating_sub(1),
                (&[x, y], false, true) => {
                    add([x, y])?;
                    self.numbers.clear();
                    self.has_pairs = true;
                    self.is_nested = self.depth > 1;
                    self.depth -= 1;
                }
                _ => return Err(typo()),
            }
        }
        Ok(())
    }
}

/// Returns the pairs in the look-ahead, up to the first line that holds something else.
fn upcoming_pairs(lines: &Lines) -> Vec<[i64; 2]> {
    let mut scanner = Scanner::default();
    let mut pairs = Vec::new();
    for line in lines.upcoming().map(Line::text).filter(|line| !line.is_empty()) {
        let mut add = |pair| {
            pairs.push(pair);
            Ok(())
        };
        if scanner.feed(line, &mut add).is_err() || pairs.len() >= PAIRS_TO_JUDGE_BY {
            break;
        }
    }
    pairs
}

fn are_binary(pairs: &[[i64; 2]]) -> bool {
    pairs.iter().flatten().all(|number| matches!(number, 0 | 1))
}

/// Whether a list starts at the current line. After prose (ordinary text), on earlier lines or on this one, three pairs
/// are needed, or a stray "(1, 2)" would become a pattern.
pub fn starts_at(lines: &Lines, after_prose: bool) -> bool {
    let line = lines.text();
    let pairs = upcoming_pairs(lines);
    // No list names a cell twice, but a grid of two columns repeats its rows.
    let is_grid = are_binary(&pairs) && (1..pairs.len()).any(|index| pairs[..index].contains(&pairs[index]));
    // A pair beyond the plane also starts a list, so that reading it reports the error.
    let is_too_far = coordinates(line).is_some_and(|pair| pair.is_err());
    let has_leading_words = !line.starts_with(OPENING) && line.contains(OPENING);
    let fewest_pairs = if after_prose || has_leading_words { 3 } else { 1 };
    !is_grid && pairs.len() >= fewest_pairs || is_too_far && !after_prose
}

/// Watches the lines that are skipped as prose before a list. A typo in one of the list's first pairs would
/// otherwise drop those pairs silently.
#[derive(Default)]
pub struct ListPreamble {
    has_pair: bool,
    /// The number of the first line that may be a mistyped pair, and the error for it.
    pub typo: Option<(u64, Message)>,
}

impl ListPreamble {
    /// Examines a skipped line, whose line number is `number`.
    pub fn add(&mut self, line: &str, number: u64) {
        let bare = line.trim_end_matches(',').trim_matches(OPENING).trim_matches(CLOSING).replace(';', ",");
        if coordinates(&bare).is_some() {
            self.has_pair = true;
        } else if self.has_pair || resembles_pair(line) {
            self.typo.get_or_insert_with(|| (number, not_coordinates(line)));
        }
    }
}

/// Whether `line` has two fields of which at least one is a number. If only a space separates them, both must
/// be numbers, or a title such as "Pattern 1" would match.
fn resembles_pair(line: &str) -> bool {
    let is_number = |field: &str| field.trim_matches(['(', ')', '[', ']', '"', ' ']).parse::<f64>().is_ok();
    match line.split([',', ';', '\t']).collect::<Vec<_>>()[..] {
        [first, second] => is_number(first) || is_number(second),
        _ => line.split_once(' ').is_some_and(|(first, second)| is_number(first) && is_number(second)),
    }
}

/// Whether `line` is a table heading that puts the vertical coordinate first, such as `row,col`.
pub fn is_row_first_heading(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    matches!(
        words[..],
        ["y", "x"] | ["row" | "r", "col" | "column" | "c"] | ["zeile", "spalte"] | ["行", "列"]
    )
}

/// Reads a list that has no `#Life 1.06` before it.
pub fn read_unmarked(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let pairs = upcoming_pairs(lines);
    if pairs.len() > 1 && are_binary(&pairs) {
        draft.notice(msg!("pattern-pairs-or-grid"));
    }
    read(lines, draft)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    if lines.text().starts_with('#') {
        draft.syntax = Syntax::Life106;
    }
    read_pairs(lines, draft, |pair| pair)
}

pub fn read_rows_first(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    read_pairs(lines, draft, |[row, col]| [col, row])
}

fn read_pairs(
    lines: &mut Lines,
    draft: &mut Draft,
    to_x_and_y: fn([i64; 2]) -> [i64; 2],
) -> Result<(), Message> {
    let mut scanner = Scanner::default();
    for_each_line(lines, draft, |line, draft| {
        let is_blank_row = line.chars().all(|c| SEPARATORS.contains(&c));
        if is_blank_row || draft.take_comment_line(line)? {
            return Ok(());
        }
        if !scanner.has_ended() {
            return scanner.feed(line, &mut |pair| {
                let [x, y] = to_x_and_y(pair);
                draft.add_cell(x, y)
            });
        }
        if line.contains(OPENING) && line.contains(|c: char| c.is_ascii_digit()) {
            draft.notice(msg!("pattern-several"));
        } else {
            draft.comment(line);
        }
        Ok(())
    })?;
    if scanner.depth > 0 { Err(msg!("io-cut-short")) } else { Ok(()) }
}
