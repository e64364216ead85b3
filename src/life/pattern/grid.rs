//! Reading a whole world written as `0` and `1`. It has a line for each row, bare or as spreadsheets and
//! NumPy write them, or else it is the single line of 10,000 digits that the original Swing program saves.
//!
//! A *field* is the text between a spreadsheet's separators, and may be blank.

use super::boundary::{read_trailing_text, skip_second_pattern, starts_pattern};
use super::draft::{Draft, Syntax, cropped};
use super::filler::RowFiller;
use super::grid_row::{
    SEPARATORS, count_words, is_row, resembles_row, row_texts, rows_of, starts_with_error,
};
use super::lines::{Line, Lines};
use crate::life::world::{CellPos, Cells, Rect, Size, Topology};
use crate::shared::text::{Message, msg};

/// The side, in cells, of the Swing program's square world.
pub const SWING_GRID_SIDE: usize = 100;
/// Whether `line` has nothing but blank fields and brackets.
fn has_no_words(line: &str) -> bool {
    count_words(line) == [0, 0]
}

/// Whether a grid starts at the current line. After prose (ordinary text) two rows are needed, or a stray "10" would
/// become a pattern.
pub fn starts_at(lines: &Lines, after_prose: bool) -> bool {
    let mut filled =
        lines.upcoming().map(Line::text).skip_while(|line| has_no_words(line) && !line.contains(['.', '#']));
    let first = filled.next().unwrap_or_default();
    let next = filled.find(|line| !has_no_words(line)).unwrap_or_default();
    let is_one_line_enough = !after_prose || row_texts(first).count() > 1;
    let is_array = first.starts_with("[[") && resembles_row(first, next);
    is_row(first) && is_one_line_enough
        || is_array
        || resembles_row(first, next) && is_row(next) && first.len() > 2
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.syntax = Syntax::Grid;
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
        // The Swing program's save has all its rows in one line.
        [row] if is_alone && row.iter().flatten().count() == SWING_GRID_SIDE * SWING_GRID_SIDE => {
            row.chunks_exact(SWING_GRID_SIDE).try_for_each(|row| grid.add(row))?
        }
        // A single long line of any other length, with no line end, is taken for a damaged Swing save.
        [row] if is_alone && row.len() > SWING_GRID_SIDE && is_unbroken => {
            return Err(msg!("pattern-swing-length", found = row.len()));
        }
        rows => rows.iter().try_for_each(|row| grid.add(row))?,
    }
    // The number of the first blank line or comment since the last row.
    let mut gap = None;
    // A gap is reported only after two rows without one, because the file may simply be double-spaced.
    let mut has_adjacent_rows = false;
    while lines.advance()? {
        let line = lines.current.untrimmed();
        // `]]` closes a list of lists, so a row after it belongs to another pattern.
        if starts_pattern(line.trim()) || previous.contains("]]") && is_row(line) {
            skip_second_pattern(lines, draft)?;
        } else if !line.contains(SEPARATORS) && line.trim().is_empty()
            || !starts_with_error(line) && line.trim().starts_with('#')
        {
            draft.take_comment_line(line.trim())?;
            gap.get_or_insert(lines.number);
        } else if has_no_words(line) || resembles_row(line.trim(), &previous) {
            rows_of(line)?.iter().try_for_each(|row| grid.add(row))?;
            line.trim().clone_into(&mut previous);
            match gap.take() {
                Some(number) if has_adjacent_rows && is_row(line) => draft.notice_interruption(number),
                Some(_) => {}
                None => has_adjacent_rows = true,
            }
        } else {
            lines.look_ahead()?;
            // Prose may follow a grid. But if another row comes next, this line is a damaged row, and parsing
            // it gives the error.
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

struct GridBuilder {
    filler: RowFiller,
    /// The number of fields in the first row that is not blank, with and without its trailing blank fields.
    width: Option<[usize; 2]>,
    height: u64,
    /// The bounding box of the fields that are not blank.
    filled: Option<Rect>,
    has_zeros: bool,
}

impl GridBuilder {
    /// Adds a row, in which `None` is a blank field.
    fn add(&mut self, row: &[Option<bool>]) -> Result<(), Message> {
        self.filler.go_to(self.height)?;
        if let Some((first, last)) =
            row.iter().position(Option::is_some).zip(row.iter().rposition(Option::is_some))
        {
            let [whole, filled] = *self.width.get_or_insert([row.len(), last + 1]);
            if row.len() != whole && last + 1 != filled {
                return Err(msg!("pattern-grid-ragged", found = row.len(), expected = whole));
            }
            let [first, last] = [first, last].map(|col| CellPos { col: col as i64, row: self.height as i64 });
            let span = Rect::spanning(first, last);
            self.filled = Some(self.filled.map_or(span, |filled| filled.union(span)));
        }
        self.has_zeros = self.has_zeros || row.contains(&Some(false));
        for (cells, col) in row.chunks(64).zip(0..) {
            // The leftmost cell becomes bit 0.
            let word = cells.iter().rfold(0, |word, cell| word << 1 | u64::from(*cell == Some(true)));
            self.filler.add_word(col, word)?;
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
        // If dead cells are written as 0, the blank fields around the grid are not part of the world.
        let is_full = draft.cells.population() as u128 == filled.size.area();
        let world = if self.has_zeros || is_full {
            filled
        } else {
            Size::new(width as u64, self.height)?.rect().union(filled)
        };
        if world.top_left() != CellPos::ORIGIN {
            draft.cells = cropped(std::mem::replace(&mut draft.cells, Cells::over(world)), world)?;
        }
        let Size { width, height } = world.size;
        draft.board = Some(Topology::with_dead_edges(Size::new(width as u64, height as u64)?));
        draft.stated_size = Some([width as u64, height as u64]);
        Ok(())
    }
}
