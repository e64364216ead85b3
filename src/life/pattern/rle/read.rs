//! Reading RLE. The header is optional, and the body's items (a count and a tag each) may be split over lines
//! anywhere.
//!
//! A *tag* is `b` for dead, `o` for alive, a capital for another state, `$` for the end of a row or `!` for the end
//! of the pattern.

use super::capitals::SeenTags;
use super::{LETTERS, LINE_LENGTH};
use crate::life::pattern::boundary::{read_trailing_text, skip_second_pattern, starts_pattern};
use crate::life::pattern::draft::{Draft, Syntax};
use crate::life::pattern::filler::StateFiller;
use crate::life::pattern::limits::{MAX_SPAN, ReadLimits, too_wide};
use crate::life::pattern::lines::Lines;
use crate::life::pattern::rle_syntax::{self, RleHeader, find_body, looks_like_body};
use crate::life::pattern::rule_text;
use crate::life::pattern::tokens::unexpected;
use crate::life::rule_files::RuleFinder;
use crate::life::world::{Cells, RuleTable, Size};
use crate::shared::text::{Message, msg};

pub fn read(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    draft.syntax = Syntax::Rle;
    let first_line = lines.number;
    draft.awaits_rule_file = true;
    read_to_end(lines, draft)?;
    draft.stop_awaiting_rule_file().inspect_err(|_| lines.number = first_line)
}

/// Reads a body on its own, in any states. The result is as large as the cells that are spelled out, dead or alive.
/// `check_size` gets an empty rectangle of that size, and can refuse it before it is filled.
pub fn read_snippet(body: &str, check_size: impl FnOnce(&Cells) -> Option<()>) -> Option<Cells> {
    let any_states = RuleTable::CONWAY.with_states(RuleTable::MOST_STATES);
    let mut draft = Draft::new(Some(any_states.into()), RuleFinder::default(), ReadLimits::Full);
    let mut decoder = RleDecoder::new(draft.limits);
    decoder.decode(&format!("{body}!"), &mut draft).ok()?;
    let mut cells = Cells::new(Size::new(decoder.width.max(decoder.col), decoder.row + 1).ok()?);
    check_size(&cells)?;
    decoder.filler.finish(&mut cells).ok()?;
    Some(cells)
}

/// Reads the header, the body, and whatever follows them.
fn read_to_end(lines: &mut Lines, draft: &mut Draft) -> Result<(), Message> {
    let mut decoder = RleDecoder::new(draft.limits);
    let first = lines.text();
    let text = match rle_syntax::find_header(first) {
        // The line is a complete body, so the header in it belongs to a second pattern.
        Some(_) if first.contains('!') && looks_like_body(first) => first,
        Some(header) => take_header(header, draft)?,
        None => find_body(first).unwrap_or(first),
    };
    // A sentence may lead up to the header or the body.
    draft.has_skipped_text |= text.len() < first.len() && !first.starts_with(['x', 'X']);
    decoder.feed(text, draft)?;
    while decoder.trailing_text.is_none()
        && lines.advance()?
        && !(lines.current.is_fence() && decoder.has_begun())
    {
        let line = lines.text();
        draft.is_past_heading = decoder.has_begun();
        // If a file had no final line break, the header of the next file is on the same line as its last
        // items. Such a line is read as items first.
        let is_header = starts_pattern(line) && !rle_syntax::has_only_item_chars(line);
        if is_header && decoder.has_begun() {
            decoder.finish(draft)?;
            return skip_second_pattern(lines, draft);
        }
        if is_header && let Some(header) = rle_syntax::find_header(line) {
            // The previous header had no items after it, so it was only part of a sentence.
            decoder.feed(take_header(header, draft)?, draft)?;
        } else if let Some(value) = rule_text::after_label(line.trim_start_matches([',', ' '])) {
            let (rule, rest) = rle_syntax::split_rule(value);
            draft.set_rule(rule)?;
            decoder.feed(rest, draft)?;
        } else if !draft.take_comment_line(line)? {
            if !decoder.has_begun() {
                // A comment after the header may have named the rule.
                draft.apply_rule_hints()?;
            }
            decoder.feed(line, draft)?;
        }
    }
    let trailing_text = decoder.trailing_text.clone().unwrap_or_default();
    decoder.finish(draft)?;
    read_trailing_text(&trailing_text, lines, draft)
}

/// Stores the header's size and rule in `draft`, and returns the rest of the header's line.
fn take_header<'a>(header: RleHeader<'a>, draft: &mut Draft) -> Result<&'a str, Message> {
    draft.stated_size = Some(header.stated_size);
    if let Some(rule) = header.rule {
        draft.set_rule(rule)?;
    }
    Ok(header.items)
}

/// After this many lines that have `B` and nothing else to go by, it is taken for a dead cell.
const MOST_UNDECIDED_LINES: usize = 64;

/// Decodes the body, a line at a time.
struct RleDecoder {
    filler: StateFiller,
    col: u64,
    row: u64,
    /// The length of the longest row before the current one, with its dead cells.
    width: u64,
    /// The value of the digits read since the last tag.
    count: u64,
    /// The amount that a prefix from `p` to `y` adds to the next state.
    prefix: u64,
    /// The rest of the line after the `!`. It is `None` until the `!` has been read.
    trailing_text: Option<String>,
    /// Whether any count has been read. Letters alone could be an ordinary word, such as "bob".
    has_digits: bool,
    tags: SeenTags,
    /// The first lines of the body, while it is not known what their `B`s mean.
    undecided_lines: Vec<String>,
    /// The number of lines that are too short to have been wrapped. Several suggest a row on each line, with
    /// no `$`.
    short_lines: u64,
}

impl RleDecoder {
    fn new(limits: ReadLimits) -> Self {
        Self {
            filler: StateFiller::new(limits),
            col: 0,
            row: 0,
            width: 0,
            count: 0,
            prefix: 0,
            trailing_text: None,
            has_digits: false,
            tags: SeenTags::default(),
            undecided_lines: Vec::new(),
            short_lines: 0,
        }
    }

    fn has_begun(&self) -> bool {
        (self.col, self.row, self.count) != (0, 0, 0) || !self.undecided_lines.is_empty()
    }

    /// Takes one line of the body.
    fn feed(&mut self, line: &str, draft: &mut Draft) -> Result<(), Message> {
        if draft.may_have_two_states() {
            let items = line.split('!').next().unwrap_or_default();
            self.tags.add(items, items.len() < line.len());
            if self.tags.is_undecided() && self.undecided_lines.len() < MOST_UNDECIDED_LINES {
                self.undecided_lines.push(line.to_owned());
                return Ok(());
            }
        }
        self.decode_undecided_lines(draft)?;
        self.decode(line, draft)
    }

    fn decode_undecided_lines(&mut self, draft: &mut Draft) -> Result<(), Message> {
        std::mem::take(&mut self.undecided_lines).iter().try_for_each(|line| self.decode(line, draft))
    }

    fn decode(&mut self, text: &str, draft: &mut Draft) -> Result<(), Message> {
        let (text, trailing_text) =
            text.split_once('!').map_or((text, None), |(items, rest)| (items, Some(rest)));
        let states = u64::from(draft.allowed_states());
        // `Draft::finish` checks the states again, once the rule is certain.
        let allowed_states = if draft.may_gain_states() { RuleTable::MOST_STATES.into() } else { states };
        let has_two_states = draft.may_have_two_states() && self.tags.decide_for(text, draft)?;
        // A prefix ends a line only if the rule has the states for it. Otherwise it is known by the capital after it.
        let is_prefix = |index: usize| {
            let is_before_capital = text.as_bytes().get(index + 1).is_some_and(u8::is_ascii_uppercase);
            !has_two_states && (states > LETTERS + 1 || is_before_capital)
        };
        let mut col = self.col;
        let mut count = self.count;
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            if byte.is_ascii_digit() {
                // One more digit would pass the limit, and might overflow.
                if count > MAX_SPAN / 10 {
                    return Err(too_wide());
                }
                count = count * 10 + u64::from(byte - b'0');
                if count == 0 {
                    return Err(msg!("pattern-zero-count"));
                }
                self.has_digits = true;
                continue;
            }
            let run = count.max(1);
            let state = match byte {
                b'B' | b'O' if has_two_states => u8::from(byte == b'O'),
                b'A'..=b'X' => match std::mem::take(&mut self.prefix) + u64::from(byte - b'A') + 1 {
                    state if state < allowed_states => state as u8,
                    state => return Err(draft.lacks_state(state)),
                },
                _ if self.prefix > 0 => return Err(unexpected(&text[index..], "RLE")),
                b'b' | b'.' => 0,
                b'o' => 1,
                b'p'..=b'y' if is_prefix(index) => {
                    self.prefix = LETTERS * u64::from(byte - b'o');
                    continue;
                }
                // Some two-state files use these letters to single out live cells.
                b'x' | b'y' | b'z' => 1,
                b'$' => {
                    self.width = self.width.max(col);
                    col = 0;
                    count = 0;
                    self.row += run;
                    self.filler.go_to(self.row)?;
                    continue;
                }
                b' ' | b'\t' | b'\x0c' => continue,
                _ => return Err(unexpected(&text[index..], "RLE")),
            };
            if col + run > MAX_SPAN {
                return Err(too_wide());
            }
            self.filler.add_run(col, col + run, state)?;
            col += run;
            count = 0;
        }
        self.col = col;
        self.count = count;
        self.short_lines += u64::from((1..LINE_LENGTH / 2).contains(&text.len()));
        self.trailing_text = trailing_text.map(String::from);
        match trailing_text {
            Some(_) if self.prefix > 0 => Err(unexpected("!", "RLE")),
            // Most likely the last digit is a mistyped `o`.
            Some(_) if count > 0 => Err(msg!("pattern-count-at-end", count = count.to_string())),
            _ => Ok(()),
        }
    }

    /// Checks for signs of a damaged or truncated body, and moves the cells into `draft`.
    fn finish(mut self, draft: &mut Draft) -> Result<(), Message> {
        self.tags.add("", true);
        self.decode_undecided_lines(draft)?;
        self.tags.decide_for("", draft)?;
        let [width, height] = draft.stated_size.unwrap_or_default();
        let is_too_long = width > 0 && height > 1 && self.col > width;
        // The body has no `$`, although it seems to have several rows.
        if self.row == 0 && (is_too_long || height != 1 && self.short_lines > 1) {
            return Err(msg!("pattern-no-row-ends"));
        }
        // A missing `!` is accepted only if nothing else suggests that the file is truncated.
        if self.trailing_text.is_none() {
            let nothing_read = (self.col, self.row) == (0, 0);
            if self.count > 0 || self.prefix > 0 || nothing_read && width > 0 && height > 0 {
                return Err(msg!("io-cut-short"));
            }
            if self.row + 1 < height {
                return Err(msg!("pattern-cut-off"));
            }
            if draft.stated_size.is_none() && self.row == 0 && !self.has_digits {
                return Err(msg!("pattern-empty"));
            }
        }
        self.filler.finish(&mut draft.cells)
    }
}
