//! Where a pattern starts and ends within a text: recognising a header line, and dealing with whatever follows
//! the pattern that was read.

use super::draft::Draft;
use super::legend::Legend;
use super::lines::Lines;
use super::tokens::coordinates;
use super::{grid_row, link, rle_syntax};
use crate::shared::text::{Message, msg};

/// The text formats that start with a header line.
pub enum HeaderFormat {
    Life105,
    Life106,
    Macrocell,
    MCell,
    Rle,
}

/// Returns the format that `line` is the header of, if any.
pub fn header_format(line: &str) -> Option<HeaderFormat> {
    let life_version =
        line.get(..5).filter(|tag| tag.eq_ignore_ascii_case("#life")).map(|_| line[5..].trim());
    match life_version {
        Some("1.05") => Some(HeaderFormat::Life105),
        Some("1.06") => Some(HeaderFormat::Life106),
        _ if line.starts_with("[M2]") => Some(HeaderFormat::Macrocell),
        _ if line.starts_with("#MCell") => Some(HeaderFormat::MCell),
        _ if line.starts_with(['#', '!']) || link::pattern_in(line).is_some() => None,
        _ => rle_syntax::find_header(line).map(|_| HeaderFormat::Rle),
    }
}

/// Whether `line` is the header of a pattern in any format.
pub fn starts_pattern(line: &str) -> bool {
    // Readers call this for every line, so the cheap test comes first.
    (line.starts_with(['#', '[']) || line.contains('=')) && header_format(line).is_some()
}

/// Skips the rest of the text, which is another pattern, and adds a notice. The text is still read to its
/// end, so that gzip's checksum is verified.
pub fn skip_second_pattern(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.notice(msg!("pattern-several"));
    while lines.advance()? {}
    Ok(())
}

/// Keeps the text after a pattern as comments, since old collections describe the pattern there. It stops at
/// anything that looks like a second pattern. `first_line` is what is left of the current line.
pub fn read_trailing_text(first_line: &str, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let earlier_hints = draft.hints.clone();
    let mut line = first_line.trim();
    // The number of consecutive lines that have looked like cells.
    let mut consecutive_rows = 0;
    let mut is_comment = !line.is_empty();
    loop {
        // Three kinds of drawing are recognised: `.O.`, `.0.` and `2.O`.
        let is_drawn = [Legend::Usual, Legend::Digit('0'), Legend::Counted]
            .into_iter()
            .any(|legend| legend.is_row(line) && legend.has_dead_and_alive(line));
        let is_row = is_drawn || grid_row::is_row(line) || coordinates(line).is_some();
        consecutive_rows = if is_row { consecutive_rows + 1 } else { 0 };
        let has_rle = || rle_syntax::find_body(line).is_some() || link::pattern_in(line).is_some();
        let is_header = starts_pattern(line) || line.starts_with("!Name:");
        if consecutive_rows > 1 || is_header || !line.starts_with('#') && has_rle() {
            // Any rule that was mentioned since the first pattern ended may belong to the second.
            draft.hints = earlier_hints;
            return skip_second_pattern(lines, draft);
        }
        if is_comment {
            draft.comment(line.strip_prefix("#C").unwrap_or(line).trim());
        }
        if !lines.advance()? {
            break;
        }
        line = lines.text();
        is_comment = !lines.current.is_fence();
    }
    // A rule from before the pattern takes precedence over one from after it.
    if earlier_hints.rule().is_some() {
        draft.hints = earlier_hints;
    }
    Ok(())
}
