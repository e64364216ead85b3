//! The legend of a drawing, which says which characters are dead cells and which are alive. Digits, spaces
//! and `b` are cells only in some drawings, so the legend is chosen by looking ahead at all the rows.
//!
//! A *drawing* is a pattern with a character for each cell, and a *mark* is any character other than a space or a
//! tab. The *look-ahead* is the upcoming lines that [`Lines`] has buffered.

use std::collections::BTreeSet;

use super::limits::check_dense_side;
use super::lines::{Line, Lines};
use super::tokens::{coordinates, unexpected};
use super::{grid_row, rle_syntax};
use crate::shared::text::Message;

/// Characters that are two columns wide. A space beside them is only half a cell, so it cannot be a dead
/// cell.
const WIDE_MARKS: [char; 3] = ['◼', '⬛', '⚫'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Legend {
    /// `.`, `O` and similar characters are cells. Spaces are ignored.
    Usual,
    /// This digit is also a live cell, as in `.0.`.
    Digit(char),
    /// A space is a dead cell.
    Spaces,
    /// `b` is also a dead cell, and a count repeats the next cell, as in dblife's `2O3.O`.
    Counted,
}

impl Legend {
    /// Chooses the legend for the drawing that starts at the current line, from the lines in the look-ahead.
    pub fn of(lines: &Lines) -> Self {
        if has_counted_rows(lines) {
            Self::Counted
        } else if let Some(digit) = ['0', '1'].into_iter().find(|digit| draws_with_digit(lines, *digit)) {
            Self::Digit(digit)
        } else if has_dead_spaces(lines) {
            Self::Spaces
        } else {
            Self::Usual
        }
    }

    /// Returns `None` for a character that is not a cell.
    pub fn is_alive(self, character: char) -> Option<bool> {
        match character {
            '.' | '_' | '-' | '·' | '□' | '○' | '◻' | '░' | '⬜' | '⚪' => Some(false),
            'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' => Some(true),
            '■' | '●' | '◼' | '█' | '▓' | '⬛' | '⚫' => Some(true),
            ' ' if self == Self::Spaces => Some(false),
            'b' | 'B' if self == Self::Counted => Some(false),
            _ => (self == Self::Digit(character)).then_some(true),
        }
    }

    pub fn is_row(self, line: &str) -> bool {
        match self {
            Self::Counted => counted_width(line).is_some(),
            _ => !line.is_empty() && marks(line).all(|mark| self.is_alive(mark).is_some()),
        }
    }

    pub fn has_cell(self, line: &str, is_alive: bool) -> bool {
        line.chars().any(|character| self.is_alive(character) == Some(is_alive))
    }

    pub fn has_dead_and_alive(self, line: &str) -> bool {
        self.has_cell(line, false) && self.has_cell(line, true)
    }

    /// Like [`Self::is_row`], but also true for a row with a typo, which must become an error rather than be
    /// skipped as prose.
    pub fn resembles_row(self, line: &str) -> bool {
        if self == Self::Counted {
            return self.is_row(line) || Self::Usual.resembles_row(line) || rle_syntax::looks_like_body(line);
        }
        let is_cell = |mark: char| self.is_alive(mark).is_some() || mark == char::REPLACEMENT_CHARACTER;
        let has_word =
            line.split(|c: char| !c.is_alphabetic() || is_cell(c)).any(|word| word.chars().count() > 1);
        // More than half of the marks must be cells.
        !has_word && 2 * marks(line).filter(|mark| is_cell(*mark)).count() > marks(line).count()
    }

    /// Returns the rows from the current line to the end of the drawing or of the look-ahead.
    pub fn rows<'a>(self, lines: &'a Lines) -> impl Iterator<Item = &'a str> + Clone {
        filled_lines(lines).map(Line::text).take_while(move |line| self.resembles_row(line))
    }

    /// Calls `add` with the start and end column of each run of live cells, and returns the row's width.
    /// `format` is the name of the file format, for error messages.
    pub fn read_row(
        self,
        line: &str,
        format: &str,
        mut add: impl FnMut(u64, u64) -> Result<(), Message>,
    ) -> Result<u64, Message> {
        let mut col = 0;
        let mut count = 0;
        for (index, character) in line.char_indices() {
            let is_counting = self == Self::Counted && index + 1 < line.len();
            match (self.is_alive(character), character.to_digit(10)) {
                (Some(is_alive), _) => {
                    let end = col + std::mem::take(&mut count).max(1);
                    check_dense_side(end)?;
                    if is_alive {
                        add(col, end)?;
                    }
                    col = end;
                }
                // A count cannot start with 0, or end the line.
                (None, Some(digit)) if is_counting && (count, digit) != (0, 0) => {
                    count = count * 10 + u64::from(digit);
                    check_dense_side(count)?;
                }
                _ if self != Self::Spaces && matches!(character, ' ' | '\t') => {}
                _ => return Err(unexpected(&line[index..], format)),
            }
        }
        Ok(col)
    }
}

/// Returns the characters of `line` other than spaces and tabs.
pub fn marks(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|character| !matches!(character, ' ' | '\t'))
}

/// The lines that are neither blank nor `!` comments, up to any code fence.
fn filled_lines<'a>(lines: &'a Lines) -> impl Iterator<Item = &'a Line> + Clone {
    let drawn = lines.upcoming().take_while(|line| !line.is_fence());
    drawn.filter(|line| !line.text().is_empty() && !line.text().starts_with('!'))
}

/// Returns the width of `line` in cells, if it has nothing but counts and the cells that they repeat.
fn counted_width(line: &str) -> Option<u64> {
    let is_plain = line.bytes().all(|byte| byte.is_ascii_digit() || b".bBoO*".contains(&byte));
    if !is_plain {
        return None;
    }
    Legend::Counted.read_row(line, "", |_, _| Ok(())).ok().filter(|width| *width > 0)
}

/// Whether the drawing needs [`Legend::Counted`], because its rows have counts or use `b` for dead cells.
fn has_counted_rows(lines: &Lines) -> bool {
    let rows = Legend::Counted.rows(lines);
    let has_count = |row: &str| row.contains(|c: char| c.is_ascii_digit());
    if !rows.clone().any(|row| has_count(row) || row.contains(['b', 'B'])) {
        return false;
    }
    // A `$` in any line shows that these are the wrapped lines of RLE.
    let Some(widths) = rows.clone().map(counted_width).collect::<Option<Vec<_>>>() else { return false };
    let first = lines.text();
    let is_word = widths.len() == 1 && !(has_count(first) && first.contains(['O', '*']));
    // If all lines have the same length, a digit is a typo in a plain drawing when reading it as a count
    // would make the rows uneven, or when other runs are written without counts.
    let has_uncounted_run = |row: &str| ["..", "OO", "oo", "**"].iter().any(|run| row.contains(run));
    let has_typo = rows.clone().all(|row| row.len() == first.len() && !row.contains(['b', 'B']))
        && (widths.iter().any(|width| *width != widths[0]) || rows.clone().any(has_uncounted_run));
    !is_word && !has_typo && rows.clone().any(|row| Legend::Counted.has_cell(row, true))
}

/// Whether `digit` stands for a live cell. It does if it is the only digit among dead cells, unless the rows
/// are lists of numbers such as `0.0 0.0`.
fn draws_with_digit(lines: &Lines, digit: char) -> bool {
    let rows = Legend::Digit(digit).rows(lines);
    let digits = || rows.clone().flat_map(str::chars).filter(char::is_ascii_digit);
    let has_usual = |is_alive| rows.clone().any(|row| Legend::Usual.has_cell(row, is_alive));
    let are_numbers = || {
        let has_several = rows.clone().any(|row| row.contains(|c| c != digit && c != '.'));
        has_several && rows.clone().all(grid_row::is_row) || coordinates(lines.text()).is_some()
    };
    // Only 0 may be mixed with other live cells, because it is easily typed for O.
    digits().next().is_some()
        && digits().all(|other| other == digit)
        && has_usual(false)
        && (digit == '0' || !has_usual(true))
        && !are_numbers()
}

/// Whether spaces stand for dead cells. They do if no other character is dead and some live cells are in
/// adjacent columns, which shows that the spaces are not just separators as in `* * *`.
fn has_dead_spaces(lines: &Lines) -> bool {
    let rows = filled_lines(lines).take_while(|line| Legend::Usual.resembles_row(line.text()));
    let rows = rows.map(|line| line.untrimmed().trim_ascii_end());
    let is_unfit =
        |row: &str| Legend::Usual.has_cell(row, false) || row.contains('\t') || row.contains(WIDE_MARKS);
    let is_spaced = |row: &str| {
        row.trim_ascii().contains(' ') || row.len() - row.trim_ascii().len() != lines.indentation()
    };
    if rows.clone().any(is_unfit) || !rows.clone().any(is_spaced) {
        return false;
    }
    let filled = rows.flat_map(|row| row.chars().enumerate()).filter(|(_, character)| *character != ' ');
    let columns: BTreeSet<_> = filled.map(|(col, _)| col).collect();
    columns.iter().any(|col| columns.contains(&(col + 1)))
}
