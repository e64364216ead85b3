//! Finds the pattern in a text by its content, and calls the reader of its format.
//!
//! The text may be a forum post with prose around the pattern. So something that only resembles a pattern is
//! used only if nothing clearer follows, and a notice tells the user about whatever is skipped.
//!
//! *Prose* is any line that is neither a comment nor part of a pattern. Errors are reported at `lines.number`, so
//! this file sets that field to blame an earlier line, or to 0 to blame the whole text.

use super::boundary::{HeaderFormat, header_format, read_rule, starts_pattern};
use super::draft::Draft;
use super::legend::Legend;
use super::lines::{LOOK_AHEAD_LINES, Line, Lines};
use super::script_language::ScriptLanguage;
use super::tokens::excerpt;
use super::{apgcode, cell_list, drawing, grid, grid_row, life_1x, link, macrocell, mcell, rle, rle_syntax};
use crate::life::world::RuleSource;
use crate::shared::text::{Message, msg};

/// The starts of lines that identify a rule file without its `@RULE` line, which gets an error of its own.
const RULE_FILE_MARKS: [&str; 4] = ["@TABLE", "@TREE", "n_states:", "num_states="];
/// The start of the first line of Golly's `.rle3` files. A single layer of one would otherwise pass for RLE.
const THREE_DIMENSIONS_MARK: &str = "3D version=";

/// Reads a pattern that starts at the current line.
type FormatReader = fn(&mut Lines, &mut Draft) -> Result<(), Message>;

/// What has been learnt from the lines before the pattern.
#[derive(Default)]
struct Detector {
    /// The line number and the error to report if no pattern follows. It is set once any prose has been seen.
    error: Option<(u64, Message)>,
    /// Whether `error` is about a malformed RLE header.
    has_bad_header: bool,
    /// Whether there was a `#P` line, which starts a block of Life 1.05.
    has_block_mark: bool,
    /// The first two lines that are apgcodes, with their numbers. A code may be only the title of a pattern,
    /// so it is used only if no pattern follows.
    apgcodes: Vec<(u64, String)>,
    /// The first two patterns found inside a link or on a comment's line. These too are used only if no
    /// pattern follows.
    embedded: Vec<String>,
    /// Whether there was a `!` line, as at the start of a plaintext file.
    has_plaintext_comment: bool,
    /// Whether a table heading says that each pair of coordinates has the row first.
    has_rows_first: bool,
    list_preamble: cell_list::ListPreamble,
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut detector = Detector::default();
    let Some(reader) = detector.find_reader(lines, draft)? else {
        return detector.read_fallback(lines, draft);
    };
    read_with(reader, lines, draft)
}

/// Reads up to the start of the pattern, and tells whether the text has anything that may be one.
pub fn finds_pattern(lines: &mut Lines, draft: &mut Draft) -> Result<bool, Message> {
    let mut detector = Detector::default();
    let has_reader = detector.find_reader(lines, draft)?.is_some();
    Ok(has_reader
        || detector.has_bad_header
        || !detector.embedded.is_empty()
        || !detector.apgcodes.is_empty())
}

fn read_with(reader: FormatReader, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    // The rule is needed now, because it says how many states the cells may have. An unknown rule is an error
    // only if the pattern has no rule of its own, which `Draft::finish` checks.
    draft.apply_rule_hints().ok();
    reader(lines, draft)
}

impl Detector {
    /// Advances to the first line of the pattern and returns its reader, or `None` if no pattern is found.
    fn find_reader(&mut self, lines: &mut Lines, draft: &mut Draft) -> Result<Option<FormatReader>, Message> {
        let mut prose_lines = 0;
        while prose_lines <= LOOK_AHEAD_LINES && lines.advance()? {
            if RuleSource::starts_at(lines.text()) {
                read_rule(lines, draft)?;
                continue;
            }
            if let Some(reader) = reader_by_header(lines.text()) {
                draft.hints.add_prose(lines.text());
                return Ok(Some(reader));
            }
            if RULE_FILE_MARKS.iter().any(|mark| lines.text().starts_with(mark)) {
                return Err(msg!("pattern-rule-file"));
            }
            if lines.text().starts_with(THREE_DIMENSIONS_MARK) {
                return Err(msg!("pattern-three-dimensions"));
            }
            if let Some(reader) = self.reader_by_cells(lines, draft)? {
                draft.hints.add_prose(lines.text());
                if self.has_bad_header
                    && let Some((number, error)) = self.error.take()
                {
                    lines.number = number;
                    return Err(error);
                }
                return Ok(Some(reader));
            }
            let line = lines.text();
            self.has_rows_first |= cell_list::is_row_first_heading(line);
            if self.embedded.len() < 2 {
                self.embedded.extend(embedded_pattern(line));
            }
            if let Some(remark) = line.strip_prefix('!') {
                self.has_plaintext_comment = true;
                draft.take_plaintext_comment(remark)?;
            } else if draft.take_comment_line(line)? {
                self.has_block_mark |= life_1x::block_mark(line).is_some();
            } else if line.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\x1b') {
                // Control characters mean a binary file. Escape is allowed, since terminal output has it.
                self.error = Some((0, msg!("pattern-not-text")));
                break;
            } else {
                self.note_prose(line, lines.number);
                draft.hints.add_prose(line);
                draft.has_skipped_text = true;
                prose_lines += 1;
            }
        }
        Ok(None)
    }

    fn note_prose(&mut self, line: &str, number: u64) {
        self.list_preamble.add(line, number);
        if self.apgcodes.len() < 2 && apgcode::is_code(line) {
            self.apgcodes.push((number, line.to_owned()));
        }
        let is_header = rle_syntax::field(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("x"));
        if is_header && !self.has_bad_header {
            self.error = Some((number, msg!("pattern-header", text = excerpt(line))));
            self.has_bad_header = true;
        }
        if let Some(language) = ScriptLanguage::of_statement(line).filter(|_| !self.has_bad_header) {
            self.error = Some((0, language.refusal()));
        }
        self.error.get_or_insert_with(|| (number, msg!("pattern-unknown", text = excerpt(line))));
    }

    /// Returns the reader for a pattern without a header, if the current line is its first line of cells.
    fn reader_by_cells(&self, lines: &mut Lines, draft: &mut Draft) -> Result<Option<FormatReader>, Message> {
        let line = lines.text();
        let after_prose = self.error.is_some();
        if self.has_block_mark && !after_prose && Legend::Usual.is_row(line) && !line.starts_with('#') {
            return Ok(Some(life_1x::read_blocks));
        }
        // A line that starts like a comment may still be a row, such as `#.#`, or `#N/A` from a spreadsheet.
        let is_comment = line.starts_with(['#', '!']) || draft.comments.is_bare_commands(line);
        if line.is_empty() || is_comment && !Legend::Usual.is_row(line) && !grid_row::starts_with_error(line)
        {
            return Ok(None);
        }
        lines.look_ahead()?;
        let line = lines.text();
        if lines.upcoming().map(Line::text).any(starts_pattern) {
            // Cells before a header usually illustrate that later pattern. In a plaintext file they are the
            // pattern.
            if !after_prose && self.has_plaintext_comment && drawing::starts_at(lines, false) {
                return Ok(Some(drawing::read));
            }
            // The notice needs clear evidence of cells, so the stricter tests for after prose are used.
            let is_drawing = || drawing::starts_at(lines, true) && !line.starts_with('#');
            let is_table = || cell_list::starts_at(lines, true) || grid::starts_at(lines, true);
            let has_rle_body = rle_syntax::find_body(line).is_some_and(|body| body.contains('!'));
            let is_in_link = line.contains("://");
            if has_rle_body && !is_in_link || !after_prose && (is_drawing() || is_table()) {
                draft.notice(msg!("pattern-passed-over"));
            }
            return Ok(None);
        }
        Ok(if drawing::starts_at(lines, after_prose) {
            Some(drawing::read)
        } else if self.has_plaintext_comment && !after_prose && drawing::has_only_zeros(lines) {
            // After plaintext comments, rows of zeros are a pattern with 0 typed for O, rather than an empty
            // grid.
            Some(drawing::read_zeros_as_alive)
        } else if cell_list::starts_at(lines, after_prose) {
            if let Some((number, typo)) = self.list_preamble.typo.clone() {
                lines.number = number;
                return Err(typo);
            }
            Some(if self.has_rows_first { cell_list::read_rows_first } else { cell_list::read_unmarked })
        } else if grid::starts_at(lines, after_prose) {
            Some(grid::read)
        } else {
            // After prose the line must be unmistakably RLE, or a stray word would become a pattern.
            let is_in_link = line.contains("://");
            let is_rle = !after_prose && rle_syntax::looks_like_body(line)
                || !is_in_link && rle_syntax::find_body(line).is_some();
            is_rle.then_some(rle::read)
        })
    }

    /// Reads an embedded pattern or an apgcode from a text that has no other pattern, or else reports the
    /// error.
    fn read_fallback(mut self, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
        draft.has_skipped_text = true;
        if let Some(text) = self.embedded.first() {
            lines.number = 0;
            if self.embedded.len() > 1 {
                draft.notice(msg!("pattern-several"));
            }
            let mut inner = Lines::new(text.as_bytes());
            if let Some(reader) = Self::default().find_reader(&mut inner, draft)? {
                return read_with(reader, &mut inner, draft);
            }
        }
        if let Some((number, code)) = self.apgcodes.pop() {
            lines.number = number;
            return if self.apgcodes.is_empty() {
                apgcode::read(&code, draft)
            } else {
                Err(msg!("pattern-apgcode-several"))
            };
        }
        if !draft.carried.sources().is_empty() && !self.has_bad_header {
            self.error = Some((0, msg!("pattern-rule-file")));
        }
        let (number, error) = self.error.unwrap_or((0, msg!("pattern-empty")));
        lines.number = number;
        Err(error)
    }
}

/// Returns the RLE in a link in `line`, or the RLE that has joined a comment because its line breaks were lost.
fn embedded_pattern(line: &str) -> Option<String> {
    if let Some(text) = link::pattern_in(line) {
        return Some(text);
    }
    let has_complete_rle =
        line.contains('!') && rle_syntax::find_header(line).is_some_and(|header| header.items.contains('!'));
    // Without its `#`, the line is no longer skipped as a comment.
    has_complete_rle.then(|| line.replacen('#', "", 1))
}

fn reader_by_header(line: &str) -> Option<FormatReader> {
    Some(match header_format(line)? {
        HeaderFormat::Life105 => life_1x::read_blocks,
        HeaderFormat::Life106 => cell_list::read,
        HeaderFormat::Macrocell => macrocell::read,
        HeaderFormat::MCell => mcell::read,
        HeaderFormat::Rle => rle::read,
    })
}
