//! A pattern while it is being read, and the comment lines that all text formats share.

use super::limits::{MAX_BLOCKS, MAX_SPAN, ReadLimits, too_wide};
use super::plaintext_field::{self, Field};
use super::rule_hints::RuleHints;
use super::tokens::{coordinate, coordinates, excerpt, not_coordinates};
use super::{About, Pattern, PatternPosition, rule_text};
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, MAX_COORDINATE, Rect, Rule, RuleText, Spot, Topology};
use crate::shared::memory;
use crate::shared::text::{Message, escape_controls, msg};

/// Comments past this many bytes are dropped.
const MAX_COMMENT_BYTES: usize = 1 << 16;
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
    /// The world of a grid or of an MCell board. A suffix after the rule wins over it.
    pub board: Option<Topology>,
    pub notices: Vec<Message>,
    pub limits: ReadLimits,
    pub hints: RuleHints,
    /// How many states the file has, if all but dead and alive are only markings.
    marked_states: Option<u16>,
    rule: Option<Rule>,
    suffix: Option<Topology>,
    /// Whether `rule` is from the format's own field, and not from the `hints`.
    has_own_rule: bool,
    overriding_rule: Option<Rule>,
    generation: Count,
    about: About,
    comment_bytes: usize,
}

impl Draft {
    pub fn new(overriding_rule: Option<Rule>, limits: ReadLimits) -> Self {
        // Some formats count from the middle of the plane, and some from a corner of the pattern.
        let [least, greatest] = [-MAX_COORDINATE, MAX_SPAN as i64].map(|end| Spot { col: end, row: end });
        Self {
            cells: Cells::over(Rect::spanning(least, greatest)),
            tree: None,
            frame: None,
            origin: None,
            board: None,
            marked_states: None,
            notices: Vec::new(),
            limits,
            hints: RuleHints::default(),
            rule: None,
            suffix: None,
            has_own_rule: false,
            overriding_rule,
            generation: Count::ZERO,
            about: About::default(),
            comment_bytes: 0,
        }
    }

    pub fn add_cell(&mut self, col: i64, row: i64) -> Result<(), Message> {
        let blocks = self.cells.block_count();
        self.cells.add_run(Spot { col, row }, 1);
        if self.cells.block_count() > blocks {
            memory::check(self.cells.memory(), 0)?;
        }
        self.limits.check_blocks(self.cells.block_count())
    }

    pub fn has_rule(&self) -> bool {
        self.has_own_rule
    }

    pub fn set_origin(&mut self, text: &str) -> Result<(), Message> {
        self.origin = Some(coordinates(text).ok_or_else(|| not_coordinates(text))??);
        Ok(())
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Message> {
        self.use_rule(text)?;
        self.has_own_rule = true;
        Ok(())
    }

    /// Takes the rule that the words so far give, unless the pattern has its own.
    pub fn apply_rule_hints(&mut self) -> Result<(), Message> {
        let text = self.hints.rule().filter(|_| !self.has_own_rule).map(String::from);
        text.map_or(Ok(()), |text| self.use_rule(&text))
    }

    fn use_rule(&mut self, text: &str) -> Result<(), Message> {
        let (name, suffix) = RuleText::split(rule_text::supported_rule(text).unwrap_or(text));
        let marked = rule_text::without_markers(name);
        let rule = marked.map_or_else(|| name.parse(), |(rule, _)| Ok(rule));
        let rule = self.overriding_rule.map_or(rule, Ok)?;
        self.suffix = Topology::from_suffix(suffix)?;
        self.marked_states = marked.map(|(_, states)| states);
        self.rule = Some(rule);
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Message> {
        let digits = text.trim().trim_start_matches('+').replace(',', "");
        self.generation = Count::from_digits(&digits)
            .ok_or_else(|| msg!("pattern-generation", text = excerpt(text.trim())))?;
        Ok(())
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
    pub fn take_comment_line(&mut self, line: &str) -> Result<bool, Message> {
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
            ("U", _) if text.contains('/') && rule_text::supported_rule(text).is_some() => {
                self.set_rule(text)?
            }
            ("I", _) if is_xlife_include(text) => return Err(msg!("pattern-xlife-parts")),
            ("N", _) if self.about.name.is_none() => self.set_name(text),
            ("O", _) if self.about.author.is_none() => self.about.author = Some(sanitized(text)),
            ("C" | "c" | "D" | "N" | "O", _) => self.comment(text),
            _ => self.comment(rest.trim()),
        }
        Ok(true)
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn take_extended_header(&mut self, fields: &str) -> Result<(), Message> {
        let value = |key| {
            let value = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
            let starts_key =
                |at: &usize| value[..*at].ends_with([' ', '\t']) || value[*at..].starts_with(['G', 'P']);
            let end = value.match_indices(char::is_alphabetic).map(|(at, _)| at).find(starts_key);
            Some(&value[..end.unwrap_or(value.len())])
        };
        if let Some(text) = value("Pos") {
            self.set_origin(text)?;
        }
        if let Some(text) = value("Gen") {
            self.set_generation(text)?;
        }
        Ok(())
    }

    /// Takes in what follows the `!` of a plaintext comment.
    pub fn take_plaintext_comment(&mut self, text: &str) -> Result<(), Message> {
        match (plaintext_field::field(text), plaintext_field::unescaped(text)) {
            (Some(Field::Name(name)), _) => self.set_name(name),
            (Some(Field::Author(author)), _) => self.about.author = Some(sanitized(author)),
            (Some(Field::Rule(rule)), _) if rule_text::supported_rule(rule).is_some() => {
                self.set_rule(rule)?
            }
            (Some(Field::Position(position)), _) => self.set_origin(position)?,
            (Some(Field::Generation(generation)), _) => self.set_generation(generation)?,
            (_, Some(comment)) => self.keep_comment(comment),
            _ => self.comment(text.trim()),
        }
        Ok(())
    }

    fn set_name(&mut self, name: &str) {
        self.hints.add_title(name);
        self.about.name = Some(sanitized(name));
    }

    pub fn name_unless_named(&mut self, name: &str) {
        self.about.name.get_or_insert_with(|| sanitized(name));
    }

    pub fn comment(&mut self, text: &str) {
        if !self.has_own_rule && self.comment_bytes <= MAX_COMMENT_BYTES {
            self.hints.add_comment(text);
        }
        self.keep_comment(text);
    }

    fn keep_comment(&mut self, text: &str) {
        self.comment_bytes += text.len() + 1;
        if self.comment_bytes <= MAX_COMMENT_BYTES {
            self.about.comments.push(sanitized(text));
        }
    }

    pub fn notice(&mut self, notice: Message) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// For rows that go on after line `number`, where another pattern may have begun. Only the first is told.
    pub fn notice_interruption(&mut self, number: u64) {
        let notice = msg!("pattern-interrupted", line = number.to_string());
        if !self.notices.iter().any(|earlier| earlier.key() == notice.key()) {
            self.notices.push(notice);
        }
    }

    /// Tells which rule was chosen where the pattern states none, but its words speak of one.
    fn notice_other_rules(&mut self) {
        if self.has_own_rule || self.hints.is_stated() || self.is_rule_overridden() {
            return;
        }
        let rule = self.rule();
        let unused = self.hints.others().find(|named| rule_text::parsed(named) != Some(rule)).map(excerpt);
        if let Some(named) = unused {
            self.notice(msg!("pattern-rule-mentioned", named = named, rule = rule.to_string()));
        } else if rule != Rule::CONWAY {
            self.notice(msg!("pattern-rule-from-text", rule = rule.to_string()));
        }
    }

    pub fn finish(mut self) -> Result<Pattern, Message> {
        self.apply_rule_hints()?;
        self.notice_other_rules();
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
            topology: self.suffix.or(self.board),
            generation: self.generation,
            about: self.about,
            notices: self.notices,
            ..pattern
        })
    }

    fn position(&self, live: Rect) -> PatternPosition {
        if let Some([x, y]) = self.origin {
            let spot = live.top_left().moved(x, y);
            let is_needed = !self.cells.is_empty();
            return if is_needed {
                PatternPosition::Stated(spot)
            } else {
                PatternPosition::Implied { on_plane: spot, centred: spot }
            };
        }
        let holds = |side: u64, end: i64| (end as u64..MAX_COORDINATE as u64).contains(&side);
        let centred = match self.frame {
            Some([width, height]) if holds(width, live.right()) && holds(height, live.bottom()) => {
                live.top_left().moved(-(width as i64 / 2), -(height as i64 / 2))
            }
            _ => Spot::ORIGIN.rect().centred(live.size).top_left(),
        };
        PatternPosition::Implied { on_plane: live.top_left(), centred }
    }
}

/// The `live` part of `cells`, from (0, 0).
pub fn cropped(cells: Cells, live: Rect) -> Result<Cells, Message> {
    if live.size.width.max(live.size.height) as u64 > MAX_SPAN {
        return Err(too_wide());
    }
    // Moved off the grid, scattered cells can spread over four times as many blocks. A full
    // rectangle gains only a fringe, which is let pass.
    let check = |moved: &Cells| {
        memory::check(moved.memory(), 0)?;
        ReadLimits::Full
            .check_blocks(moved.planes().map(Cells::block_count).sum::<u64>().saturating_sub(MAX_BLOCKS / 32))
    };
    cells.into_cropped(live, check)
}

/// Whether `text`, after an `#I`, is Xlife's order to add a part: a name, and perhaps its place and turn.
fn is_xlife_include(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let is_part = name.contains(':') && !name.ends_with(':')
        || [".l", ".lif", ".life"].iter().any(|end| name.ends_with(end));
    (is_part || words.clone().count() >= 2) && words.all(|word| coordinate(word).is_some())
}

fn sanitized(text: &str) -> String {
    escape_controls(&text.chars().take(2000).collect::<String>().replace('\t', " "))
}
