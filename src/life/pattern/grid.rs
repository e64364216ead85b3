//! A whole world as `0` and `1`, a row a line: bare, or as spreadsheets and NumPy write them. Or the Swing
//! program's 10,000 digits on one line.

use super::detect::{read_trailing_text, skip_second_pattern, starts_pattern};
use super::draft::{Draft, cropped, excerpt};
use super::filler::RowFiller;
use super::limits::check_dense_side;
use super::lines::{Line, Lines};
use crate::life::world::{Cells, Rect, Size, Spot, Topology};
use crate::shared::text::{Message, msg};

pub const SWING_GRID_SIDE: usize = 100;
/// The first of these that a line has parts its fields. A comma beside the others is a decimal one.
const SEPARATORS: [char; 3] = [';', '\t', ','];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

/// `None` is a blank field.
type GridRow = Vec<Option<bool>>;

/// The rows in a line, of which a list of lists has several, as text without their brackets.
fn row_texts(line: &str) -> impl Iterator<Item = &str> {
    let start = line
        .find(['[', '{'])
        .filter(|at| line[..*at].trim_end().ends_with(['(', '=']) || line[..*at].trim().is_empty());
    let inside = start.map_or(line, |at| &line[at..]);
    let parts = inside.split(move |c| start.is_some() && BRACKETS.contains(&c));
    parts.filter(move |part| {
        start.is_none() || !part.trim_matches([' ', '\t', ',', ';']).is_empty() && !part.contains("dtype")
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separator = SEPARATORS
        .into_iter()
        .find(|separator| text.trim_start().contains(*separator) || text.matches(*separator).count() > 1);
    let fields =
        text.split(move |c| Some(c) == separator).map(|field| field.trim().trim_matches(['"', '\'']).trim());
    fields.flat_map(|field| field.split_whitespace().chain(field.is_empty().then_some("")))
}

/// Returns whether `word` is cells: digits, or one number or truth value.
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

/// How many words of a line are cells other than blanks, and how many are no cells.
fn count_words(line: &str) -> [usize; 2] {
    let words = row_texts(line).flat_map(words).filter(|word| !word.is_empty());
    words.fold([0, 0], |[cells, others], word| {
        if add_cells(word, &mut Vec::new()) { [cells + 1, others] } else { [cells, others + 1] }
    })
}

pub fn is_row(line: &str) -> bool {
    matches!(count_words(line), [cells, 0] if cells > 0)
}

/// Such as `#N/A`, which is no comment.
pub fn starts_with_error(line: &str) -> bool {
    let first = line.split(SEPARATORS).next().unwrap_or_default();
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#ERROR!"].contains(&first)
        || first.len() > 2 && first.len() < line.len() && first.bytes().all(|byte| byte == b'#')
}

/// Also of a row with a slip in it, which must be an error rather than be passed over as words.
fn resembles_row(line: &str, beside: &str) -> bool {
    let ([cells, others], fields) = (count_words(line), |line: &str| line.matches(SEPARATORS).count());
    let is_like_next = cells > 0 && fields(line) > 0 && fields(line) == fields(beside);
    let digits = line.bytes().filter(|byte| matches!(byte, b'0' | b'1')).count();
    cells > others
        || is_like_next
        || starts_with_error(line)
        || line.len() == beside.len() && 2 * digits > line.len()
}

/// After prose it takes two rows, or a stray "10" would become a pattern.
pub fn starts_at(lines: &Lines, after_prose: bool) -> bool {
    let mut filled = lines
        .upcoming()
        .map(Line::text)
        .skip_while(|line| count_words(line) == [0, 0] && !line.contains(['.', '#']));
    let (first, next) = (
        filled.next().unwrap_or_default(),
        filled.find(|line| count_words(line) != [0, 0]).unwrap_or_default(),
    );
    let is_whole = !after_prose || row_texts(first).count() > 1;
    let is_array = first.starts_with("[[") && resembles_row(first, next);
    is_row(first) && is_whole || is_array || resembles_row(first, next) && is_row(next) && first.len() > 2
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut grid = GridBuilder {
        filler: RowFiller::new(draft.limits),
        width: None,
        height: 0,
        filled: None,
        has_zeros: false,
    };
    let is_unbroken = !lines.has_line_end();
    let mut previous = lines.text().to_owned();
    let first = rows_of(lines.current.untrimmed())?;
    lines.look_ahead()?;
    let is_alone = !lines.upcoming().skip(1).any(|line| is_row(line.text()));
    match &first[..] {
        [row] if is_alone && row.iter().flatten().count() == SWING_GRID_SIDE * SWING_GRID_SIDE => {
            row.chunks_exact(SWING_GRID_SIDE).try_for_each(|row| grid.add(row))?
        }
        [row] if is_alone && row.len() > SWING_GRID_SIDE && is_unbroken => {
            return Err(msg!("pattern-swing-length", found = row.len()));
        }
        rows => rows.iter().try_for_each(|row| grid.add(row))?,
    }
    // The number of the first blank line or comment since the last row.
    let mut gap = None;
    // Until two rows have no gap between them, the file may just be double-spaced.
    let mut has_close_rows = false;
    while lines.advance()? {
        let line = lines.current.untrimmed();
        if starts_pattern(line.trim()) || previous.contains("]]") && is_row(line) {
            skip_second_pattern(lines, draft)?;
        } else if !line.contains(SEPARATORS) && line.trim().is_empty()
            || !starts_with_error(line) && line.trim().starts_with('#')
        {
            draft.take_comment_line(line.trim())?;
            gap.get_or_insert(lines.number);
        } else if count_words(line) == [0, 0] || resembles_row(line.trim(), &previous) {
            rows_of(line)?.iter().try_for_each(|row| grid.add(row))?;
            line.trim().clone_into(&mut previous);
            match gap.take() {
                Some(number) if has_close_rows && is_row(line) => draft.notice_interruption(number),
                Some(_) => {}
                None => has_close_rows = true,
            }
        } else {
            lines.look_ahead()?;
            // Words may follow a grid, but not stand in it.
            if lines
                .upcoming()
                .nth(1)
                .is_some_and(|next| is_row(next.text()) && next.text().len() == previous.len())
            {
                rows_of(lines.text())?;
            }
            let first_line = lines.text().to_owned();
            read_trailing_text(&first_line, lines, draft)?;
        }
    }
    grid.finish(draft)
}

fn rows_of(line: &str) -> Result<Vec<GridRow>, Message> {
    let row_of = |text| {
        let mut row = GridRow::new();
        match words(text).find(|word| !add_cells(word, &mut row)) {
            Some(word) => Err(msg!("pattern-grid-value", text = excerpt(word))),
            None => check_dense_side(row.len() as u64).map(|()| row),
        }
    };
    row_texts(line).map(row_of).collect()
}

struct GridBuilder {
    filler: RowFiller,
    /// The fields of the first row that has any filled, with and without the blank ones at its end.
    width: Option<[usize; 2]>,
    height: u64,
    /// Around the fields that are not blank.
    filled: Option<Rect>,
    has_zeros: bool,
}

impl GridBuilder {
    fn add(&mut self, row: &[Option<bool>]) -> Result<(), Message> {
        self.filler.go_to(self.height)?;
        if let Some((first, last)) =
            row.iter().position(Option::is_some).zip(row.iter().rposition(Option::is_some))
        {
            let [whole, filled] = *self.width.get_or_insert([row.len(), last + 1]);
            if row.len() != whole && last + 1 != filled {
                return Err(msg!("pattern-grid-ragged", found = row.len(), expected = whole));
            }
            let [first, last] = [first, last].map(|col| Spot { col: col as i64, row: self.height as i64 });
            self.filled = self.filled.into_iter().chain([Rect::spanning(first, last)]).reduce(Rect::union);
        }
        self.has_zeros = self.has_zeros || row.contains(&Some(false));
        for (cells, col) in row.chunks(64).zip(0..) {
            self.filler.add_word(
                col,
                cells.iter().rfold(0, |word, cell| word << 1 | u64::from(*cell == Some(true))),
            )?;
        }
        self.height += 1;
        Ok(())
    }

    fn finish(self, draft: &mut Draft) -> Result<(), Message> {
        let (Some(filled), Some([width, _])) = (self.filled, self.width) else {
            return Err(msg!("pattern-empty"));
        };
        self.filler.finish(&mut draft.cells)?;
        if draft.cells.is_empty() {
            draft.notice(msg!("pattern-grid-empty"));
        }
        // Where dead cells are written out, blanks around them are no part of the world.
        let is_full = draft.cells.population() as u128 == filled.size.area();
        let world = if self.has_zeros || is_full {
            filled
        } else {
            Size::new(width as u64, self.height)?.rect().union(filled)
        };
        if world.top_left() != Spot::ORIGIN {
            draft.cells = cropped(std::mem::replace(&mut draft.cells, Cells::over(world)), world)?;
        }
        let Size { width, height } = world.size;
        draft.board = Some(Topology::with_dead_edges(Size::new(width as u64, height as u64)?));
        draft.frame = Some([width as u64, height as u64]);
        Ok(())
    }
}
