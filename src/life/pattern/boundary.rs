//! Where a pattern starts and ends within a text: recognising a header line, and dealing with whatever follows
//! the pattern that was read, and with the rule files around it.

use super::draft::Draft;
use super::legend::Legend;
use super::lines::Lines;
use super::tokens::coordinates;
use super::{grid_row, link, rle_syntax};
use crate::life::world::RuleSource;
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
/// end, for its rule files and so that gzip's checksum is verified.
pub fn skip_second_pattern(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.notice(msg!("pattern-several"));
    draft.has_skipped_text = true;
    read_remaining_rules(lines, draft)
}

/// Reads the rule files after the current line, and skips all else.
pub fn read_remaining_rules(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.is_past_heading = true;
    while lines.advance()? {
        if RuleSource::starts_at(lines.text()) {
            read_rule(lines, draft)?;
        }
    }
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
    draft.is_past_heading = true;
    loop {
        if RuleSource::starts_at(line) {
            read_rule(lines, draft)?;
            line = "";
            is_comment = false;
        }
        // Three kinds of drawing are recognised: `.O.`, `.0.` and `2.O`.
        let is_drawn = [Legend::Usual, Legend::Digit('0'), Legend::Counted]
            .into_iter()
            .any(|legend| legend.is_row(line) && legend.has_dead_and_alive(line));
        let is_row = is_drawn || grid_row::is_row(line) || coordinates(line).is_some();
        consecutive_rows = if is_row { consecutive_rows + 1 } else { 0 };
        let has_rle = || rle_syntax::find_body(line).is_some() || link::pattern_in(line).is_some();
        let is_header = starts_pattern(line) || line.starts_with("!Name:");
        if consecutive_rows > 1
            || is_header
            || !line.starts_with('#') && !draft.comments.is_bare_commands(line) && has_rle()
        {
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

/// Reads the rule file that starts at the current line into `draft`, and makes its last line the current one.
///
/// It ends with the text, before the next rule file, at the end of a post's code block, or before the header of a
/// pattern. The free text of a rule may have patterns as examples, so a header counts only in a section of data.
pub fn read_rule(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    // Outside a post, whatever resembles markup is the rule's own text.
    let is_in_post = lines.has_seen_markup();
    // The rule may start right after the `!`.
    let heading = lines.text().find("@RULE").unwrap_or_default();
    let mut text = format!("{}\n", &lines.text()[heading..]);
    let mut is_in_data = false;
    // Where the comment lines at the end of `text` start. They may be the heading of a pattern that follows.
    let mut heading_start = text.len();
    while let Some(next) = lines.peek()?
        && !RuleSource::starts_at(next.text())
        && !(is_in_post && next.is_fence())
    {
        if is_in_data && starts_pattern(next.text()) {
            let heading = text.split_off(heading_start);
            if !draft.is_past_heading {
                heading.lines().try_for_each(|line| draft.take_comment_line(line.trim()).map(drop))?;
            }
            break;
        }
        let is_comment = next.text().starts_with('#');
        let closes_block = is_in_post && next.has_trailing_markup();
        is_in_data = RuleSource::is_data_heading(next.text()).unwrap_or(is_in_data);
        text += if is_in_post { next.untrimmed() } else { next.as_written() };
        // A very long line comes in pieces.
        if next.has_line_end() {
            text.push('\n');
        }
        if !is_comment {
            heading_start = text.len();
        }
        RuleSource::check_length(text.len())?;
        lines.advance()?;
        if closes_block {
            break;
        }
    }
    draft.carried.count(text.len())?;
    // A sentence about rule files may happen to start a line with `@RULE`, so one without a proper name is no error.
    if let Ok(source) = RuleSource::parse(&text) {
        draft.carried.push(source);
    }
    Ok(())
}
