//! A pattern while it is being read, and the comment lines that all text formats share.

use super::canvas::Canvas;
use super::{About, Pattern, Position};
use crate::life::{Edges, Rule, RuleText, Size};
use crate::text::{Message, msg, printable};

/// Comments past this many bytes are dropped.
const MAX_COMMENT_BYTES: usize = 1 << 16;
/// Coordinates stay below this, so that sums of them cannot overflow.
const MAX_NUMBER: u64 = 1 << 61;
/// Goes before a plaintext comment that would otherwise be read as the name, the author or the rule.
const COMMENT_LABEL: &str = "Comment:";

#[derive(Default)]
pub struct Draft {
    pub canvas: Canvas,
    /// The width and height that the file claims, from the canvas's (0, 0).
    pub frame: Option<[u64; 2]>,
    /// Where the canvas's (0, 0) lies in Golly's coordinates, if the file says.
    pub origin: Option<[i64; 2]>,
    pub world: Option<(Size, Edges)>,
    /// Whether the cells have the states of LifeHistory.
    pub history: bool,
    pub notices: Vec<Message>,
    rule: Option<Rule>,
    overriding_rule: Option<Rule>,
    generation: u64,
    about: About,
    comment_bytes: usize,
}

impl Draft {
    pub fn new(overriding_rule: Option<Rule>) -> Self {
        Self { overriding_rule, ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Message> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        let lower_case = rule.trim().to_ascii_lowercase();
        let without_history = lower_case.strip_suffix("history").and_then(|rule| rule.parse().ok());
        self.history = without_history.is_some();
        let rule = without_history.map_or_else(|| rule.parse(), Ok);
        self.rule = Some(self.overriding_rule.map_or(rule, Ok)?);
        self.world = format!("Life:{suffix}").parse::<RuleText>()?.world;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) {
        match text.trim().replace(',', "").parse() {
            Ok(generation) => self.generation = generation,
            Err(_) => self.notice(msg!("pattern-generation-dropped")),
        }
    }

    /// Whether a cell in `state` is alive.
    pub fn is_alive(&self, state: u64) -> Result<bool, Message> {
        if state > if self.history { 6 } else { 1 } {
            return Err(msg!("pattern-states", state = state));
        }
        Ok(state % 2 == 1)
    }

    /// Takes in `line` if it is blank, a forum's code fence or a `#` line, and says whether it was.
    pub fn take_aside(&mut self, line: &str) -> Result<bool, Message> {
        let Some(rest) = line.strip_prefix('#') else { return Ok(line.is_empty() || is_fence(line)) };
        if let Some(fields) = rest.strip_prefix("CXRLE") {
            self.take_extended_header(fields)?;
            return Ok(true);
        }
        let (tag, text) = rest.split_at_checked(1).unwrap_or(("", rest));
        // In "#Remember this" the first letter is no tag.
        let is_word = text.starts_with(char::is_alphabetic);
        let text = text.trim();
        match (tag, coordinates(text)) {
            ("r" | "R", None) if text.parse::<RuleText>().is_ok() => self.set_rule(text)?,
            _ if is_word => self.comment(rest.trim()),
            ("P" | "R", Some(position)) => self.origin = Some(position?),
            ("N" | "O" | "P" | "R" | "r", _) if text.is_empty() => {}
            ("r" | "R", _) => self.set_rule(text)?,
            ("N", _) if self.about.name.is_none() => self.about.name = Some(tidy(text)),
            ("O", _) if self.about.author.is_none() => self.about.author = Some(tidy(text)),
            ("C" | "c" | "D" | "N" | "O", _) => self.comment(text),
            _ => self.comment(rest.trim()),
        }
        Ok(true)
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn take_extended_header(&mut self, fields: &str) -> Result<(), Message> {
        let value = |key| {
            let value = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
            value.split(char::is_alphabetic).next()
        };
        if let Some(text) = value("Pos") {
            self.origin = Some(coordinates(text).ok_or_else(|| not_coordinates(text))??);
        }
        if let Some(text) = value("Gen") {
            self.set_generation(text);
        }
        Ok(())
    }

    /// Takes in what follows the `!` of a plaintext comment.
    pub fn take_remark(&mut self, text: &str) -> Result<(), Message> {
        match text.split_once(':').map(|(label, value)| (label.trim(), value.trim())) {
            Some(("Name", name)) => self.about.name = Some(tidy(name)),
            Some(("Author", author)) => self.about.author = Some(tidy(author)),
            Some(("Rule", rule)) if rule.parse::<RuleText>().is_ok() || rule.contains('/') => {
                self.set_rule(rule)?;
            }
            _ => {
                let escaped = text.trim().strip_prefix(COMMENT_LABEL).filter(|rest| looks_labelled(rest));
                self.comment(escaped.unwrap_or(text).trim());
            }
        }
        Ok(())
    }

    pub fn comment(&mut self, text: &str) {
        self.comment_bytes += text.len() + 1;
        if self.comment_bytes <= MAX_COMMENT_BYTES {
            self.about.comments.push(tidy(text));
        }
    }

    pub fn notice(&mut self, notice: Message) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub fn finish(mut self) -> Result<Pattern, Message> {
        if self.history {
            self.notice(msg!("pattern-history"));
        }
        while self.about.comments.pop_if(|comment| comment.is_empty()).is_some() {}
        let (cells, corner) = self.canvas.into_cells()?;
        let extent = [cells.size().width, cells.size().height].map(i64::from);
        let frame = self.frame.filter(|frame| {
            (0..2).all(|axis| ((corner[axis] + extent[axis]) as u64..MAX_NUMBER).contains(&frame[axis]))
        });
        let [x, y] = [0, 1].map(|axis| match (self.origin, frame) {
            (Some(origin), _) => origin[axis] + corner[axis],
            (None, Some(frame)) => corner[axis] - frame[axis] as i64 / 2,
            (None, None) => -extent[axis] / 2,
        });
        Ok(Pattern {
            position: Position { x, y, stated: self.origin.is_some() && !cells.is_empty() },
            cells,
            rule: self.overriding_rule.or(self.rule),
            world: self.world,
            generation: self.generation,
            about: self.about,
            notices: self.notices,
        })
    }
}

/// Whether `text` starts with a label of plaintext, after any number of [`COMMENT_LABEL`]s.
fn looks_labelled(mut text: &str) -> bool {
    while let Some(rest) = text.trim_start().strip_prefix(COMMENT_LABEL) {
        text = rest;
    }
    text.split_once(':').is_some_and(|(label, _)| ["Name", "Author", "Rule"].contains(&label.trim()))
}

/// What to write after a `!` for [`Draft::take_remark`] to give back `comment`.
pub fn escaped_remark(comment: &str) -> String {
    if looks_labelled(comment) { format!("{COMMENT_LABEL} {comment}") } else { comment.to_owned() }
}

/// Whether `line` only marks the start or the end of code in a forum post.
pub fn is_fence(line: &str) -> bool {
    line.starts_with("```") || ["[code]", "[/code]"].iter().any(|fence| line.eq_ignore_ascii_case(fence))
}

fn tidy(text: &str) -> String {
    printable(&text.chars().take(2000).collect::<String>().replace('\t', " "))
}

/// `None` unless `text` is two whole numbers; an error if those are absurdly large.
pub fn coordinates(text: &str) -> Option<Result<[i64; 2], Message>> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(|number| {
        let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| number.parse::<i64>().ok().filter(|number| number.unsigned_abs() < MAX_NUMBER))
    });
    let (x, y) = (numbers.next()??, numbers.next()??);
    let pair = || x.zip(y).map(<[i64; 2]>::from).ok_or_else(super::canvas::too_wide);
    numbers.next().is_none().then(pair)
}

pub fn not_coordinates(text: &str) -> Message {
    msg!("pattern-coordinates", text = excerpt(text))
}

/// The error for the character that `text` starts with.
pub fn unexpected(text: &str, format: &str) -> Message {
    msg!("pattern-character", character = text.chars().take(1).collect::<String>(), format = format)
}

/// The start of `text`, short enough for an error message.
pub fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
