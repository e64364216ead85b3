//! Parsing one line of a 0/1 grid. It may be bare digits, fields from a spreadsheet, or a list as NumPy
//! prints it.

use super::limits::check_dense_side;
use super::tokens::excerpt;
use crate::shared::text::{Message, msg};

/// The characters that may separate a line's fields, in order of preference. So a comma in a line that has one of the
/// other two is a decimal comma.
pub const SEPARATORS: [char; 3] = [';', '\t', ','];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

/// Whether each cell of a row is alive. `None` is a blank field.
pub type GridRow = Vec<Option<bool>>;

/// Returns the text of each row in `line`, without brackets. A list of lists has several rows in one line.
pub fn row_texts(line: &str) -> impl Iterator<Item = &str> {
    // A list starts at a bracket that is first in the line, or that follows `array(` or `name =`.
    let start = line
        .find(['[', '{'])
        .filter(|at| line[..*at].trim_end().ends_with(['(', '=']) || line[..*at].trim().is_empty());
    let inside = start.map_or(line, |at| &line[at..]);
    let parts = inside.split(move |c| start.is_some() && BRACKETS.contains(&c));
    // In a list, drop the commas between rows and NumPy's closing `dtype=...`.
    parts.filter(move |part| {
        start.is_none() || !part.trim_matches([' ', '\t', ',', ';']).is_empty() && !part.contains("dtype")
    })
}

/// Splits a row into fields, and each field into words. A blank field gives one empty word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    // A single tab at the start of a line is only indentation.
    let separator = SEPARATORS
        .into_iter()
        .find(|separator| text.trim_start().contains(*separator) || text.matches(*separator).count() > 1);
    let fields =
        text.split(move |c| Some(c) == separator).map(|field| field.trim().trim_matches(['"', '\'']).trim());
    fields.flat_map(|field| field.split_whitespace().chain(field.is_empty().then_some("")))
}

/// Appends the cells of `word`, which may be a string of digits, one number or one truth value. Returns false
/// if it is none of these.
fn add_cells(word: &str, row: &mut GridRow) -> bool {
    let number =
        || word.replace(',', ".").parse::<f64>().ok().filter(|_| word.contains(['.', ',', 'e', 'E']));
    if word.is_empty() {
        row.push(None);
    } else if word.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        row.extend(word.bytes().map(|digit| Some(digit == b'1')));
    } else if number() == Some(0.0) || word.eq_ignore_ascii_case("false") {
        row.push(Some(false));
    } else if number() == Some(1.0) || word.eq_ignore_ascii_case("true") {
        row.push(Some(true));
    } else {
        return false;
    }
    true
}

/// Returns how many words of `line` are cells, and how many are something else. Blank fields are not counted.
pub fn count_words(line: &str) -> [usize; 2] {
    let words = row_texts(line).flat_map(words).filter(|word| !word.is_empty());
    words.fold([0, 0], |[cells, others], word| {
        if add_cells(word, &mut Vec::new()) { [cells + 1, others] } else { [cells, others + 1] }
    })
}

pub fn is_row(line: &str) -> bool {
    matches!(count_words(line), [cells, 0] if cells > 0)
}

/// Whether `line` starts with a spreadsheet's error value, such as `#N/A`, which must not be taken for a
/// comment.
pub fn starts_with_error(line: &str) -> bool {
    let first = line.split(SEPARATORS).next().unwrap_or_default();
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#ERROR!"].contains(&first)
        // A spreadsheet shows `###` for a value that is too wide for its column.
        || first.len() > 2 && first.len() < line.len() && first.bytes().all(|byte| byte == b'#')
}

/// Like [`is_row`], but also true for a row with a typo, which must become an error rather than be skipped as
/// prose. `neighbour` is a neighbouring line to compare with.
pub fn resembles_row(line: &str, neighbour: &str) -> bool {
    let [cells, others] = count_words(line);
    let fields = |line: &str| line.matches(SEPARATORS).count();
    let has_same_fields = cells > 0 && fields(line) > 0 && fields(line) == fields(neighbour);
    let digits = line.bytes().filter(|byte| matches!(byte, b'0' | b'1')).count();
    cells > others
        || has_same_fields
        || starts_with_error(line)
        || line.len() == neighbour.len() && 2 * digits > line.len()
}

/// Parses the rows in `line`. Fails at the first word that is not a cell.
pub fn rows_of(line: &str) -> Result<Vec<GridRow>, Message> {
    let row_of = |text| {
        let mut row = GridRow::new();
        match words(text).find(|word| !add_cells(word, &mut row)) {
            Some(word) => Err(msg!("pattern-grid-value", text = excerpt(word))),
            None => check_dense_side(row.len() as u64).map(|()| row),
        }
    };
    row_texts(line).map(row_of).collect()
}
