//! Finds a pattern in a text by its content, and hands over to the reader of its format. The text may be a whole
//! post, so what is only like a pattern counts only if nothing better follows, and what is left out is said.

use super::draft::{Draft, coordinates, excerpt};
use super::lines::{Lines, MOST_AHEAD};
use super::{apgcode, diagram, grid, life_1x, link, macrocell, mcell, rle, rle_header};
use crate::life::Rule;
use crate::text::{Message, msg};

const RULE_FILE_MARKS: [&str; 5] = ["@RULE", "@TABLE", "@TREE", "n_states:", "num_states="];

/// A reader starts at the current line.
type Reader = fn(&mut Lines, &mut Draft) -> Result<(), Message>;

/// What has been passed over on the way to a pattern.
#[derive(Default)]
struct Preface {
    /// With the number of its line: why the text is no pattern, should none follow.
    complaint: Option<(u64, Message)>,
    /// Whether that is a header which could not be read.
    has_bad_header: bool,
    has_block_mark: bool,
    /// What counts only if nothing else follows, since it may be a title or a reference: lines with an apgcode,
    /// a pattern in a link, or one that has slipped into a comment's line.
    apgcodes: Vec<(u64, String)>,
    embedded: Vec<String>,
    /// A rule that the words name, and whether they set it as `rule = ...`.
    rule: Option<(String, bool)>,
}

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut preface = Preface::default();
    let Some(reader) = preface.find_reader(lines, draft)? else {
        return preface.read_last_resort(lines, draft);
    };
    preface.read_with(reader, lines, draft)
}

impl Preface {
    fn find_reader(&mut self, lines: &mut Lines, draft: &mut Draft) -> Result<Option<Reader>, Message> {
        let mut prose_lines = 0;
        while prose_lines <= MOST_AHEAD.0 && lines.advance()? {
            if let Some(reader) = by_header(lines.text()) {
                return Ok(Some(reader));
            }
            if RULE_FILE_MARKS.iter().any(|mark| lines.text().starts_with(mark)) {
                return Err(msg!("pattern-rule-file"));
            }
            if let Some(reader) = self.by_cells(lines)? {
                self.note_rule(lines.text());
                return match self.complaint.take_if(|_| self.has_bad_header) {
                    Some((number, complaint)) => Err(complaint).inspect_err(|_| lines.number = number),
                    None => Ok(Some(reader)),
                };
            }
            let line = lines.text();
            if self.embedded.len() < 2 {
                let slipped = line.contains('!')
                    && rle_header::find(line).is_some_and(|header| header.items.contains('!'));
                self.embedded
                    .extend(link::pattern_in(line).or_else(|| slipped.then(|| line.replacen('#', "", 1))));
            }
            if let Some(remark) = line.strip_prefix('!') {
                draft.take_remark(remark)?;
            } else if draft.take_aside(line)? {
                self.has_block_mark |= life_1x::block_mark(line).is_some();
            } else if line.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\x1b') {
                self.complaint = Some((0, msg!("pattern-not-text")));
                break;
            } else {
                self.note_prose(line, lines.number);
                prose_lines += 1;
            }
        }
        Ok(None)
    }

    fn note_prose(&mut self, line: &str, number: u64) {
        if self.apgcodes.len() < 2 && apgcode::is_code(line) {
            self.apgcodes.push((number, line.to_owned()));
        }
        if rle_header::field(line, "x").is_some() && !self.has_bad_header {
            (self.complaint, self.has_bad_header) =
                (Some((number, msg!("pattern-header", text = excerpt(line)))), true);
        }
        self.complaint.get_or_insert_with(|| (number, msg!("pattern-unknown", text = excerpt(line))));
        self.note_rule(line);
    }

    fn note_rule(&mut self, line: &str) {
        let words = line.split([' ', '(', ')', ',', ':']).map(|word| word.trim_end_matches(['.', '?', '!']));
        let is_rule =
            |word: &&str| word.starts_with(['B', 'b']) && word.contains('/') && word.parse::<Rule>().is_ok();
        let mentioned =
            words.take(100).find(is_rule).filter(|_| self.rule.is_none()).map(|word| (word, false));
        if let Some((rule, is_set)) = rle_header::field(line, "rule").map(|rule| (rule, true)).or(mentioned) {
            self.rule = Some((rule.to_owned(), is_set));
        }
    }

    fn by_cells(&self, lines: &mut Lines) -> Result<Option<Reader>, Message> {
        let (line, after_prose) = (lines.text(), self.complaint.is_some());
        if self.has_block_mark && !after_prose && diagram::is_row(line) && !line.starts_with('#') {
            return Ok(Some(life_1x::read_blocks));
        }
        let is_comment = line.starts_with(['#', '!']);
        if line.is_empty() || is_comment && !diagram::is_row(line) && !grid::starts_with_error(line) {
            return Ok(None);
        }
        lines.look_ahead()?;
        let line = lines.text();
        if lines.upcoming().any(|line| by_header(line.text()).is_some()) {
            return Ok(None);
        }
        let are_pairs = |count| {
            lines.upcoming().take(count).filter(|line| coordinates(line.text()).is_some()).count() == count
        };
        Ok(if diagram::starts_at(lines, after_prose) {
            Some(diagram::read)
        } else if are_pairs(if after_prose { 3 } else { 1 }) {
            Some(life_1x::read_pairs)
        } else if grid::starts_at(lines, after_prose) {
            Some(grid::read)
        } else {
            // After prose only unmistakable items count, or a stray word would become a pattern.
            let is_in_link = line.contains("://");
            (!after_prose && rle::is_body(line) || !is_in_link && rle::body_after_words(line).is_some())
                .then_some(rle::read)
        })
    }

    fn read_with(&self, reader: Reader, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
        // The pattern's own rule comes later, and wins.
        let is_understood =
            self.rule.as_ref().is_some_and(|(rule, is_set)| *is_set && draft.set_rule(rule).is_ok());
        reader(lines, draft)?;
        if let Some((rule, _)) = self.rule.as_ref().filter(|_| !is_understood && !draft.has_rule()) {
            draft.notice_unused_rule(rule);
        }
        Ok(())
    }

    fn read_last_resort(mut self, lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
        if let Some(text) = self.embedded.first() {
            lines.number = 0;
            if self.embedded.len() > 1 {
                draft.notice(msg!("pattern-several"));
            }
            let (mut inner, mut preface) = (Lines::new(&[], Box::new(text.as_bytes())), Self::default());
            if let Some(reader) = preface.find_reader(&mut inner, draft)? {
                return preface.read_with(reader, &mut inner, draft);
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
        let (number, complaint) = self.complaint.unwrap_or((0, msg!("pattern-empty")));
        lines.number = number;
        Err(complaint)
    }
}

fn by_header(line: &str) -> Option<Reader> {
    let life_version =
        line.get(..5).filter(|tag| tag.eq_ignore_ascii_case("#life")).map(|_| line[5..].trim());
    match life_version {
        Some("1.05") => Some(life_1x::read_blocks),
        Some("1.06") => Some(life_1x::read_pairs),
        _ if line.starts_with("[M2]") => Some(macrocell::read),
        _ if line.starts_with("#MCell") => Some(mcell::read),
        _ if line.starts_with(['#', '!']) || link::pattern_in(line).is_some() => None,
        _ => rle_header::find(line).map(|_| rle::read as Reader),
    }
}

/// Keeps what follows a pattern as comments, since old collections describe it there. Reading on also checks
/// gzip's checksum.
pub fn read_afterword(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut rows = 0;
    while lines.advance()? {
        let line = lines.text();
        let is_row = diagram::is_row(line) && diagram::has_dead_and_alive(line) || grid::is_row(line);
        rows = if is_row { rows + 1 } else { 0 };
        if rows > 1 {
            draft.notice(msg!("pattern-several"));
        }
        look_for_another(line, draft);
        if !lines.current.is_fence() {
            draft.comment(line.strip_prefix("#C").unwrap_or(line).trim());
        }
    }
    Ok(())
}

pub fn look_for_another(text: &str, draft: &mut Draft) {
    let is_pattern = || {
        by_header(text).is_some() || rle::body_after_words(text).is_some() || link::pattern_in(text).is_some()
    };
    if !text.starts_with('#') && is_pattern() {
        draft.notice(msg!("pattern-several"));
    }
}
