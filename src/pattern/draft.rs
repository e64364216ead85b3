//! A pattern while it is being read, and the comment lines that all text formats share.

use super::limits::{Limits, MAX_BLOCKS, MAX_SPAN, too_far, too_wide};
use super::{About, Pattern, Position};
use crate::life::tree::Tree;
use crate::life::{Cells, Count, MAX_COORDINATE, Rect, Rule, RuleText, Spot, Topology};
use crate::text::{Message, escape_controls, msg};

/// Comments past this many bytes are dropped.
const MAX_COMMENT_BYTES: usize = 1 << 16;
/// Goes before a plaintext comment that would otherwise be read as the name, the rule or the like.
const COMMENT_LABEL: &str = "Comment:";
/// What Golly adds to the name of a rule for states that mark cells, and how many there then are. Odd ones are alive.
const MARKINGS: [(&str, u16); 2] = [("history", 7), ("super", 26)];
/// The marking that also kills its neighbours.
const BOUNDARY: u64 = 6;
/// The commands of LifeViewer's scripts that change cells.
const CELL_COMMANDS: [&str; 4] = ["PASTE", "PASTET", "KILLGLIDERS", "RANDOMIZE"];

pub struct Draft {
    /// In the file's own coordinates.
    pub cells: Cells,
    /// In place of `cells`, and in Golly's coordinates.
    pub tree: Option<Tree>,
    /// The width and height that the file claims, from its (0, 0).
    pub frame: Option<[u64; 2]>,
    /// Where the file's (0, 0) lies in Golly's coordinates, if it says.
    pub origin: Option<[i64; 2]>,
    pub topology: Option<Topology>,
    pub notices: Vec<Message>,
    pub limits: Limits,
    /// How many states the file has, if all but dead and alive are only markings.
    marked_states: Option<u16>,
    rule: Option<Rule>,
    overriding_rule: Option<Rule>,
    generation: Count,
    about: About,
    comment_bytes: usize,
}

impl Draft {
    pub fn new(overriding_rule: Option<Rule>, limits: Limits) -> Self {
        // Some formats count from the middle of the plane, and some from a corner of the pattern.
        let [least, greatest] = [-MAX_COORDINATE, MAX_SPAN as i64].map(|end| Spot { col: end, row: end });
        Self {
            cells: Cells::over(Rect::spanning(least, greatest)),
            tree: None,
            frame: None,
            origin: None,
            topology: None,
            marked_states: None,
            notices: Vec::new(),
            limits,
            rule: None,
            overriding_rule,
            generation: Count::ZERO,
            about: About::default(),
            comment_bytes: 0,
        }
    }

    pub fn add_cell(&mut self, col: i64, row: i64) -> Result<(), Message> {
        self.cells.add_run(Spot { col, row }, 1);
        self.limits.check_blocks(self.cells.block_count())
    }

    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    pub fn set_origin(&mut self, text: &str) -> Result<(), Message> {
        self.origin = Some(coordinates(text).ok_or_else(|| not_coordinates(text))??);
        Ok(())
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Message> {
        let (rule, suffix) = RuleText::split(text);
        let unmarked = |(end, states): (&str, u16)| {
            Some((strip_suffix(rule.trim(), end)?.parse::<Rule>().ok()?, states))
        };
        let marked = MARKINGS.into_iter().find_map(unmarked).filter(|(rule, _)| !rule.has_dying_states());
        self.marked_states = marked.map(|(_, states)| states);
        let rule = marked.map_or_else(|| rule.parse(), |(rule, _)| Ok(rule));
        self.rule = Some(self.overriding_rule.map_or(rule, Ok)?);
        self.topology = Topology::from_suffix(suffix)?;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) {
        match Count::from_digits(text.trim().trim_start_matches('+').replace(',', "").as_str()) {
            Some(generation) => self.generation = generation,
            None => self.notice(msg!("pattern-generation-dropped")),
        }
    }

    /// The one that the cells will run under, as far as is known yet.
    pub fn rule(&self) -> Rule {
        self.overriding_rule.or(self.rule).unwrap_or_default()
    }

    pub fn is_rule_overridden(&self) -> bool {
        self.overriding_rule.is_some()
    }

    /// How many states the file may use.
    pub fn written_states(&self) -> u16 {
        self.marked_states.unwrap_or_else(|| self.rule().states())
    }

    /// The state of a cell that the file gives as `written`.
    pub fn state(&mut self, written: u64) -> Result<u8, Message> {
        if written >= self.written_states().into() {
            return Err(msg!("pattern-states", state = written, last = self.written_states() - 1));
        }
        if self.marked_states.is_some() && written == BOUNDARY {
            self.notice(msg!("pattern-boundary"));
        }
        Ok(if self.marked_states.is_some() { written % 2 } else { written } as u8)
    }

    /// Takes in `line` if it is blank or a `#` line, and says whether it was.
    pub fn take_aside(&mut self, line: &str) -> Result<bool, Message> {
        let Some(rest) = line.strip_prefix('#') else { return Ok(line.is_empty()) };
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
            self.set_origin(text)?;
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
            Some(("Rule", rule)) if !rule.is_empty() => {
                self.notice_unused_rule(rule);
                self.comment(text.trim());
            }
            Some(("Position", position)) if coordinates(position).is_some() => self.set_origin(position)?,
            _ => {
                let escaped = text.trim().strip_prefix(COMMENT_LABEL).filter(|rest| looks_labelled(rest));
                self.comment(escaped.unwrap_or(text).trim());
            }
        }
        Ok(())
    }

    pub fn name_unless_named(&mut self, name: &str) {
        self.about.name.get_or_insert_with(|| tidy(name));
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

    /// For a rule that the words around a pattern name.
    pub fn notice_unused_rule(&mut self, rule: &str) {
        if !self.is_rule_overridden() && rule.parse() != Ok(self.rule()) {
            self.notice(msg!("pattern-rule-unused", named = excerpt(rule), rule = self.rule().to_string()));
        }
    }

    pub fn finish(mut self) -> Result<Pattern, Message> {
        let comments = self.about.comments.join(" ");
        let scripts = comments.split("[[").skip(1).filter_map(|rest| rest.split("]]").next());
        if let Some(command) =
            scripts.flat_map(str::split_whitespace).find(|word| CELL_COMMANDS.contains(word))
        {
            self.notice(msg!("pattern-script", command = command));
        }
        if self.marked_states.is_some() {
            self.notice(msg!("pattern-history"));
        }
        while self.about.comments.pop_if(|comment| comment.is_empty()).is_some() {}
        let pattern = match self.tree.take() {
            Some(tree) => Pattern::of_tree(tree),
            None => {
                let live = self.cells.bounds().unwrap_or(Spot::ORIGIN.rect());
                Pattern { position: self.position(live), ..Pattern::new(cropped(self.cells, live)?) }
            }
        };
        Ok(Pattern {
            rule: self.overriding_rule.or(self.rule),
            topology: self.topology,
            generation: self.generation,
            about: self.about,
            notices: self.notices,
            ..pattern
        })
    }

    fn position(&self, live: Rect) -> Position {
        if let Some([x, y]) = self.origin {
            let spot = live.top_left().moved(x, y);
            let is_needed = !self.cells.is_empty();
            return if is_needed {
                Position::Stated(spot)
            } else {
                Position::Implied { on_plane: spot, centred: spot }
            };
        }
        let holds = |side: u64, end: i64| (end as u64..MAX_COORDINATE as u64).contains(&side);
        let centred = match self.frame {
            Some([width, height]) if holds(width, live.right()) && holds(height, live.bottom()) => {
                live.top_left().moved(-(width as i64 / 2), -(height as i64 / 2))
            }
            _ => Spot::ORIGIN.rect().centred(live.size).top_left(),
        };
        Position::Implied { on_plane: live.top_left(), centred }
    }
}

/// The `live` part of `cells`, from (0, 0).
fn cropped(cells: Cells, live: Rect) -> Result<Cells, Message> {
    if live.size.width.max(live.size.height) as u64 > MAX_SPAN {
        return Err(too_wide());
    }
    // Moved off the grid, scattered cells can spread over four times as many blocks. A full
    // rectangle gains only a fringe, which is let pass.
    let check = |moved: &Cells| {
        Limits::Full
            .check_blocks(moved.planes().map(Cells::block_count).sum::<u64>().saturating_sub(MAX_BLOCKS / 32))
    };
    cells.into_cropped(live, check)
}

/// In any case.
fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

/// Whether `text` starts with a label of plaintext, after any number of [`COMMENT_LABEL`]s.
fn looks_labelled(mut text: &str) -> bool {
    while let Some(rest) = text.trim_start().strip_prefix(COMMENT_LABEL) {
        text = rest;
    }
    text.split_once(':').is_some_and(|(label, value)| match label.trim() {
        "Position" => coordinates(value).is_some(),
        label => ["Name", "Author", "Rule"].contains(&label),
    })
}

/// What to write after a `!` for [`Draft::take_remark`] to give back `comment`.
pub fn escaped_remark(comment: &str) -> String {
    if looks_labelled(comment) { format!("{COMMENT_LABEL} {comment}") } else { comment.to_owned() }
}

fn tidy(text: &str) -> String {
    escape_controls(&text.chars().take(2000).collect::<String>().replace('\t', " "))
}

/// `None` unless `text` is two whole numbers; an error if those lie beyond the plane.
pub fn coordinates(text: &str) -> Option<Result<[i64; 2], Message>> {
    // More commas are those of a spreadsheet's blank fields.
    if text.matches(',').count() > 1 {
        return None;
    }
    let mut numbers = text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(|number| {
        let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
            number.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_COORDINATE as u64)
        })
    });
    let (x, y) = (numbers.next()??, numbers.next()??);
    let pair = || x.zip(y).map(<[i64; 2]>::from).ok_or_else(too_far);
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
