//! A pattern drawn in characters, a row a line: plaintext files, and what people draw in posts.

use super::detect::read_afterword;
use super::draft::{Draft, unexpected};
use super::filler::RowFiller;
use super::limits::check_spelled_side;
use super::lines::{Line, Lines};
use crate::text::{Message, msg};

/// `None` for a character that is no cell.
fn is_alive(character: char) -> Option<bool> {
    match character {
        '.' | '_' | '-' | '·' | '□' | '○' | '◻' | '░' | '⬜' | '⚪' => Some(false),
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '■' | '●' | '◼' | '█' | '▓' | '⬛' | '⚫' => {
            Some(true)
        }
        _ => None,
    }
}

fn cells(line: &str) -> impl Iterator<Item = Option<bool>> + Clone {
    line.chars().filter(|character| !matches!(character, ' ' | '\t')).map(is_alive)
}

pub fn is_row(line: &str) -> bool {
    !line.is_empty() && cells(line).all(|cell| cell.is_some())
}

pub fn has_dead_and_alive(line: &str) -> bool {
    [false, true].into_iter().all(|wanted| cells(line).any(|cell| cell == Some(wanted)))
}

/// Also of a row with a slip in it, which must be an error rather than be passed over as words.
fn resembles_row(line: &str) -> bool {
    let has_word = line
        .split(|c: char| !c.is_alphabetic() || is_alive(c).is_some())
        .any(|word| word.chars().count() > 1);
    !has_word && 2 * cells(line).flatten().count() > cells(line).count()
}

/// The rows from the current line on, as far as can be seen.
fn rows<'a>(lines: &'a Lines) -> impl Iterator<Item = &'a str> + Clone {
    let drawn = lines.upcoming().take_while(|line| !line.is_fence()).map(Line::text);
    drawn.filter(|line| !line.is_empty() && !line.starts_with('!')).take_while(|line| resembles_row(line))
}

/// Beside other live cells, a line that starts with `#` is a comment.
fn draws_with_hashes(lines: &Lines) -> bool {
    !rows(lines).flat_map(str::chars).any(|character| character != '#' && is_alive(character) == Some(true))
}

/// After prose it takes more, or a stray "..." would become a pattern.
pub fn starts_at(lines: &Lines, after_prose: bool) -> bool {
    let (line, count) = (lines.text(), rows(lines).take(2).count());
    let has = |wanted| rows(lines).flat_map(cells).any(|cell| cell == Some(wanted));
    if !resembles_row(line) || line.starts_with('#') && !draws_with_hashes(lines) || line.contains(['$', '!'])
    {
        false
    } else if after_prose {
        count > 1 && has(true) && has(false)
    } else {
        // Alone and without a dead cell, most letters are more likely RLE or a word.
        let is_plain = line.chars().all(|character| "O* \t.".contains(character));
        is_plain || has(true) && (count > 1 || is_row(line) && has(false))
    }
}

/// Passes the column of each live cell in `line` to `add`, and returns the row's width.
pub fn read_row(
    line: &str,
    format: &str,
    mut add: impl FnMut(u64) -> Result<(), Message>,
) -> Result<u64, Message> {
    let mut col = 0;
    for (index, character) in line.char_indices().filter(|(_, character)| !matches!(character, ' ' | '\t')) {
        if is_alive(character).ok_or_else(|| unexpected(&line[index..], format))? {
            add(col)?;
        }
        col += 1;
    }
    check_spelled_side(col).map(|()| col)
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let (mut filler, mut row, mut frame) = (RowFiller::new(draft.limits), 0, [0, 0]);
    let (indentation, mut has_dead, mut first_spaced_line) = (lines.indentation(), false, None);
    let (has_hashes, uses) =
        (draws_with_hashes(lines), |letters: [char; 2]| rows(lines).any(|row| row.contains(letters)));
    if uses(['o', 'O']) && uses(['x', 'X']) && !rows(lines).flat_map(cells).any(|cell| cell == Some(false)) {
        return Err(msg!("pattern-noughts-and-crosses"));
    }
    loop {
        let line = lines.text();
        let is_drawn = if line.starts_with('#') { has_hashes && is_row(line) } else { resembles_row(line) };
        if is_drawn && !line.starts_with('!') {
            filler.go_to(row)?;
            let width = read_row(line, "plaintext", |col| filler.add_run(col, col + 1))?;
            has_dead = has_dead || cells(line).any(|cell| cell == Some(false));
            if line.contains([' ', '\t']) || lines.indentation() != indentation {
                first_spaced_line.get_or_insert(lines.number);
            }
            row += 1;
            frame = [frame[0].max(width), row];
        } else if let Some(remark) = line.strip_prefix('!') {
            draft.take_remark(remark)?;
        } else if line.is_empty() && !lines.current.is_fence() {
            row += 1;
        } else if lines.current.is_fence() || !draft.take_aside(line)? {
            end_at_words(lines, draft)?;
            break;
        }
        if !lines.advance()? {
            break;
        }
    }
    // Beside dead cells, spaces are stray. Without any, they may have been meant as dead cells.
    if let Some(number) = first_spaced_line.filter(|_| !has_dead) {
        lines.number = number;
        return Err(msg!("pattern-spaces"));
    }
    draft.frame = Some(frame);
    filler.finish(&mut draft.cells)
}

/// Words may follow a drawing, but not stand in it or beside it.
fn end_at_words(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    lines.look_ahead()?;
    let (line, next) = (lines.text(), lines.upcoming().nth(1).map_or("", Line::text));
    let first_word = line.split_whitespace().next().unwrap_or_default();
    if is_row(first_word) && has_dead_and_alive(first_word)
        || line.chars().count() == next.chars().count() && is_row(next)
    {
        read_row(line, "plaintext", |_| Ok(()))?;
    }
    if is_row(next) && has_dead_and_alive(next) {
        draft.notice(msg!("pattern-several"));
    }
    draft.comment(line);
    read_afterword(lines, draft)
}
