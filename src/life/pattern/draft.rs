//! A pattern while it is being read, and the handling of the `#` and `!` lines that the text formats share.
//!
//! *Golly's coordinates* count from the middle of the world, with y downwards. A rule's *suffix* names the world,
//! as the `T80,60` of `B3/S23:T80,60` names a torus. A *notice* is a message for the user that is not an error.

use glam::I64Vec2;

use super::carried::CarriedRules;
use super::comments::{Comments, FileFrame, ScriptReader};
use super::limits::{MAX_BLOCKS, MAX_SPAN, ReadLimits, too_wide};
use super::named_rule::{NamedRule, RuleName};
use super::plaintext_field::{self, Field};
use super::rule_hints::RuleHints;
use super::tokens::{coordinate, coordinates, excerpt, not_coordinates};
use super::{About, Pattern, PatternPosition, rule_text};
use crate::life::rule_files::RuleFinder;
use crate::life::world::tree::Tree;
use crate::life::world::{
    CellPos, Cells, Count, Family, MAX_COORDINATE, Rect, Rule, RuleTable, RuleText, Size, Topology,
};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// Hints of the rule are looked for in this many bytes of comments.
const HINT_BYTES: usize = 1 << 16;

/// How a text spells out its cells, as far as that is a way in which they can be written too.
#[derive(Clone, Copy)]
pub enum Syntax {
    Rle,
    Macrocell,
    Drawing,
    Life106,
    Grid,
    Other,
}

/// A format's reader fills this in, and [`Self::finish`] turns it into a [`Pattern`].
pub struct Draft {
    /// The cells, in the file's own coordinates.
    pub cells: Cells,
    /// The tree of a macrocell file, in Golly's coordinates. If there is one, `cells` is not used.
    pub tree: Option<Tree>,
    /// The width and height that the file claims, counted from its (0, 0).
    pub stated_size: Option<[u64; 2]>,
    /// Where the file's (0, 0) lies in Golly's coordinates, if the file says.
    pub origin: Option<[i64; 2]>,
    /// The world that a 0/1 grid fills, or that the `#BOARD` line of an MCell file gives. A suffix after the rule takes
    /// precedence.
    pub board: Option<Topology>,
    pub notices: Vec<Message>,
    pub limits: ReadLimits,
    pub hints: RuleHints,
    /// The file's rule. It is `None` if the file names none, or if it is unknown and the user has given another.
    rule: Option<Rule>,
    /// The name that `rule` was found by, or was not.
    named: Option<NamedRule>,
    pub finder: RuleFinder,
    /// The rule files in the text. Those of its archive are in the `finder`.
    pub carried: CarriedRules,
    /// Whether the rule's file may still follow the cells, so that an unknown name is no error yet.
    pub awaits_rule_file: bool,
    /// The world that the suffix after the rule names.
    suffix: Option<Topology>,
    /// Whether `rule` comes from the format's own field rather than from the `hints`.
    has_own_rule: bool,
    /// The rule that the user gave in place of the file's.
    overriding_rule: Option<Rule>,
    /// The rule whose states the file has if nothing names a rule, such as that of the world into which it is pasted.
    pub assumed_rule: Rule,
    generation: Count,
    about: About,
    pub comments: Comments,
    /// Whether `origin` comes from a `!Position:` line, which LifeViewer does not know.
    has_plaintext_position: bool,
    /// Readers set this once the cells have begun. A later name or author may be that of a second pattern, so it is
    /// kept only as a comment.
    pub is_past_heading: bool,
    pub syntax: Syntax,
    /// Whether some of the text has become neither cells nor comments.
    pub has_skipped_text: bool,
}

impl Draft {
    pub fn new(overriding_rule: Option<Rule>, finder: RuleFinder, limits: ReadLimits) -> Self {
        // The area must suit formats that count from the middle of the plane, and those that count from a
        // corner of the pattern.
        let least = CellPos { col: -MAX_COORDINATE, row: -MAX_COORDINATE };
        let greatest = CellPos { col: MAX_SPAN as i64, row: MAX_SPAN as i64 };
        Self {
            cells: Cells::over(Rect::spanning(least, greatest)),
            tree: None,
            stated_size: None,
            origin: None,
            board: None,
            notices: Vec::new(),
            limits,
            hints: RuleHints::default(),
            rule: None,
            named: None,
            finder,
            carried: CarriedRules::default(),
            awaits_rule_file: false,
            suffix: None,
            has_own_rule: false,
            overriding_rule,
            assumed_rule: Rule::CONWAY,
            generation: Count::ZERO,
            about: About::default(),
            comments: Comments::default(),
            has_plaintext_position: false,
            is_past_heading: false,
            syntax: Syntax::Other,
            has_skipped_text: false,
        }
    }

    pub fn add_cell(&mut self, col: i64, row: i64) -> Result<(), Message> {
        let blocks = self.cells.block_count();
        self.cells.add_run(CellPos { col, row }, 1);
        if self.cells.block_count() > blocks {
            memory::check(self.cells.memory(), 0)?;
        }
        self.limits.check_blocks(self.cells.block_count())
    }

    /// Whether the format's own field has given a rule.
    pub fn has_rule(&self) -> bool {
        self.has_own_rule
    }

    pub fn set_origin(&mut self, text: &str) -> Result<(), Message> {
        self.origin = Some(coordinates(text).ok_or_else(|| not_coordinates(text))??);
        Ok(())
    }

    /// Sets the rule from the format's own field.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Message> {
        self.use_rule(text)?;
        self.has_own_rule = true;
        Ok(())
    }

    /// Uses the rule that the comments and prose so far suggest, unless the format's own field has given one.
    pub fn apply_rule_hints(&mut self) -> Result<(), Message> {
        if self.has_own_rule {
            return Ok(());
        }
        let Some(text) = self.hints.rule().map(String::from) else { return Ok(()) };
        self.use_rule(&text)
    }

    fn use_rule(&mut self, text: &str) -> Result<(), Message> {
        let (written_name, written_suffix) = RuleText::split(text);
        let (name, suffix) = RuleText::split(rule_text::supported_rule(text).unwrap_or(text));
        self.look_up(RuleName { as_written: written_name.to_owned(), plain: name.to_owned() })?;
        // What looks like a remark may be part of a rule file's name, and then the suffix comes after it.
        let after_remark = || Topology::from_suffix(written_suffix).ok()?.filter(|_| !text.contains(' '));
        self.suffix = Topology::from_suffix(suffix)?.or_else(after_remark);
        Ok(())
    }

    fn look_up(&mut self, name: RuleName) -> Result<(), Message> {
        let known = self.named.take().filter(|named| *named.name() == name && named.has_seen(&self.carried));
        let named = known.unwrap_or_else(|| NamedRule::look_up(name, &self.finder, &self.carried));
        let found = named.found().cloned().map_err(Message::clone);
        self.named = Some(named);
        self.rule =
            if self.is_rule_overridden() || self.awaits_rule_file { found.ok() } else { Some(found?) };
        Ok(())
    }

    /// Looks the format's own rule up again, now that no more rule files can follow.
    pub fn stop_awaiting_rule_file(&mut self) -> Result<(), Message> {
        self.awaits_rule_file = false;
        let name = self.named.as_ref().filter(|_| self.has_own_rule).map(|named| named.name().clone());
        name.map_or(Ok(()), |name| self.look_up(name))
    }

    /// Whether a rule file after the cells may yet give them more states than the rule so far has.
    pub fn may_gain_states(&self) -> bool {
        self.awaits_rule_file && self.named.as_ref().is_some_and(|named| !named.is_final())
    }

    /// Whether nothing is known of the rule's states until its file follows.
    fn lacks_rule_file(&self) -> bool {
        self.may_gain_states() && self.rule.is_none() && !self.is_rule_overridden()
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Message> {
        let digits = text.trim().trim_start_matches('+').replace(',', "");
        self.generation = Count::from_digits(&digits)
            .ok_or_else(|| msg!("pattern-generation", text = excerpt(text.trim())))?;
        Ok(())
    }

    /// Returns the rule that the file has named so far, whether or not the user has given another.
    pub fn rule_in_file(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }

    /// Returns the rule that gives the file's states their meaning, judging by what has been read so far.
    ///
    /// A rule from the user takes the states by their numbers, unless the file's own rule has many states and either is
    /// History, Super or Investigator. The numbers then mean something else, so [`Self::finish`] converts them.
    pub fn rule_of_states(&self) -> Rule {
        let is_ordinary = |rule: &Rule| rule.family() == Family::Ordinary;
        match (&self.rule, &self.overriding_rule) {
            (Some(own), Some(given)) if own.states() > 2 && !(is_ordinary(own) && is_ordinary(given)) => {
                own.clone()
            }
            (own, given) => given.as_ref().or(own.as_ref()).unwrap_or(&self.assumed_rule).clone(),
        }
    }

    /// Whether `B` and `O` may be capital forms of `b` and `o`, rather than states.
    pub fn may_have_two_states(&self) -> bool {
        let rule = self.rule.as_ref().or(self.overriding_rule.as_ref());
        !self.lacks_rule_file()
            && (rule.is_none_or(|rule| rule.states() == 2) || self.rule_of_states().states() == 2)
    }

    pub fn is_rule_overridden(&self) -> bool {
        self.overriding_rule.is_some()
    }

    /// Whether nothing so far names a rule with a meaning for states above 1. If there are such states,
    /// [`Self::finish`] guesses LifeHistory, which is the rule of most posted patterns that have them.
    fn may_guess_rule(&self) -> bool {
        !self.has_own_rule && self.hints.rule().is_none() && self.rule_of_states().states() == 2
    }

    /// Returns how many states the file may use.
    pub fn allowed_states(&self) -> u16 {
        if self.lacks_rule_file() {
            return RuleTable::MOST_STATES;
        }
        if self.may_guess_rule() { Family::History.states() } else { self.rule_of_states().states() }
    }

    /// Returns the error for a `state` that the file may not use.
    pub fn lacks_state(&self, state: u64) -> Message {
        if self.may_guess_rule() {
            return msg!("pattern-states-without-rule", state = state);
        }
        self.rule_of_states().lacks_state(state as u32)
    }

    /// Handles `line` if it is blank, starts with `#` or has LifeViewer's commands, and returns whether it did.
    pub fn take_comment_line(&mut self, line: &str) -> Result<bool, Message> {
        // Readers call this for every line of cells, so the cheap test comes first.
        if line.contains([' ', ']']) && self.comments.is_bare_commands(line) {
            self.comments.push(line);
            return Ok(true);
        }
        let Some(rest) = line.strip_prefix('#') else { return Ok(line.is_empty()) };
        self.has_skipped_text |= line.contains(char::REPLACEMENT_CHARACTER);
        if let Some(fields) = rest.strip_prefix("CXRLE") {
            self.take_extended_header(fields)?;
            return Ok(true);
        }
        let (tag, text) = rest.split_at_checked(1).unwrap_or(("", rest));
        // In "#Remember this", the R starts a word and is not a tag.
        let is_word = text.starts_with(char::is_alphabetic);
        let indented = with_indentation(text);
        let text = text.trim();
        // `#N` gives the name, `#O` the author, `#C`, `#c` and `#D` a comment, `#P` the position, and `#r` and `#U`
        // the rule. `#R` gives a position in RLE, but the rule in Life 1.05 and macrocell files.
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
            ("N", _) if self.about.name.is_none() && !self.is_past_heading => self.set_name(text),
            ("O", _) if self.about.author.is_none() && !self.is_past_heading => {
                self.about.author = Some(About::sanitized(text))
            }
            ("C" | "c" | "D" | "N" | "O", _) => self.comment(indented),
            _ => self.comment(rest.trim()),
        }
        Ok(true)
    }

    /// Handles the fields of Golly's line `#CXRLE Pos=x,y Gen=n`.
    fn take_extended_header(&mut self, fields: &str) -> Result<(), Message> {
        let value = |key| {
            let value = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
            // A value ends at a letter after white space, or at `Gen` or `Pos` if the space is missing.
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

    /// Handles the text after the `!` of a plaintext field or comment.
    pub fn take_plaintext_comment(&mut self, text: &str) -> Result<(), Message> {
        self.has_skipped_text |= text.contains(char::REPLACEMENT_CHARACTER);
        match (plaintext_field::field(text), plaintext_field::unescaped(text)) {
            (Some(Field::Name(name)), _) => self.set_name(name),
            (Some(Field::Author(author)), _) => self.about.author = Some(About::sanitized(author)),
            (Some(Field::Rule(rule)), _) if rule_text::supported_rule(rule).is_some() => {
                self.set_rule(rule)?
            }
            (Some(Field::Position(position)), _) => {
                self.has_plaintext_position = true;
                self.set_origin(position)?;
            }
            (Some(Field::Generation(generation)), _) => self.set_generation(generation)?,
            (_, Some(comment)) => self.comments.push(comment),
            _ => self.comment(with_indentation(text)),
        }
        Ok(())
    }

    fn set_name(&mut self, name: &str) {
        self.hints.add_title(name);
        self.about.name = Some(About::sanitized(name));
    }

    pub fn name_unless_named(&mut self, name: &str) {
        self.about.name.get_or_insert_with(|| About::sanitized(name));
    }

    /// Keeps a comment, and looks in it for hints of the rule.
    pub fn comment(&mut self, text: &str) {
        if !self.has_own_rule && self.comments.bytes <= HINT_BYTES {
            self.hints.add_comment(text.trim_start());
        }
        self.comments.push(text);
    }

    pub fn notice(&mut self, notice: Message) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Warns that the rows continue after line `number`, where another pattern may have begun. Only the first
    /// such line is reported.
    pub fn notice_interruption(&mut self, number: u64) {
        let notice = msg!("pattern-interrupted", line = number.to_string());
        if !self.notices.iter().any(|earlier| earlier.key() == notice.key()) {
            self.notices.push(notice);
        }
    }

    /// Adds a notice of the rule that was chosen, if the file states no rule but its text mentions one. There is none
    /// if the only rule in question is Conway's, or if the user has given a rule.
    fn notice_other_rules(&mut self) {
        if self.has_own_rule || self.hints.is_stated() || self.is_rule_overridden() {
            return;
        }
        let rule = self.rule.clone().unwrap_or_default();
        let unused =
            self.hints.others().find(|named| rule_text::parsed(named).as_ref() != Some(&rule)).map(excerpt);
        if let Some(named) = unused {
            self.notice(msg!("pattern-rule-mentioned", named = named, rule = rule.to_string()));
        } else if rule != Rule::CONWAY {
            self.notice(msg!("pattern-rule-from-text", rule = rule.to_string()));
        }
    }

    /// Settles the rule, adds the last notices, crops the cells, and converts them to any rule that the user gave.
    pub fn finish(mut self, read_script: ScriptReader) -> Result<Pattern, Message> {
        self.apply_rule_hints()?;
        let highest_state =
            self.tree.as_ref().map_or_else(|| self.cells.highest_state(), Tree::highest_state);
        if highest_state > 1 && self.may_guess_rule() {
            self.rule = Some(RuleTable::CONWAY.in_family(Family::History).into());
            self.notice(msg!("pattern-rule-from-states"));
        } else {
            self.notice_other_rules();
        }
        // A line after the cells may have changed the rule.
        let rule = self.rule_of_states();
        if !rule.has_state(highest_state) {
            return Err(self.lacks_state(highest_state.into()));
        }
        let live = self.cells.bounds();
        let frame = FileFrame {
            corner: live.map_or(CellPos::ORIGIN, Rect::top_left),
            uses_golly_coordinates: !self.has_plaintext_position,
            size: live.map_or(I64Vec2::ZERO, |live| I64Vec2::new(live.right(), live.bottom())),
        };
        let pattern = match self.tree.take() {
            Some(tree) => Pattern::of_tree(tree),
            None => {
                let live = live.unwrap_or(CellPos::ORIGIN.rect());
                let claimed = self.claimed_rect(live).filter(|claimed| *claimed != live);
                let with_margins = claimed.map(|claimed| claimed.moved(-live.col, -live.row));
                Pattern {
                    position: self.position(live),
                    with_margins,
                    ..Pattern::new(cropped(self.cells, live)?)
                }
            }
        };
        let mut pattern = Pattern {
            rule: self.rule,
            topology: self.suffix.or(self.board),
            generation: self.generation,
            about: self.about,
            notices: self.notices,
            carried_rules: [self.carried.sources(), self.finder.carried()].concat(),
            ..pattern
        };
        self.comments.add_to(&mut pattern, &rule, frame, read_script);
        match self.overriding_rule {
            Some(given) => Pattern { rule: Some(rule), ..pattern }.converted_to(&given),
            None => Ok(pattern),
        }
    }

    /// Returns the rectangle of the size that the file states, if that holds `live`.
    fn claimed_rect(&self, live: Rect) -> Option<Rect> {
        let [width, height] = self.stated_size?;
        let holds = |side: u64, end: i64| (end as u64..MAX_COORDINATE as u64).contains(&side);
        let size = Size { width: width as i64, height: height as i64 };
        (holds(width, live.right()) && holds(height, live.bottom())).then(|| size.rect())
    }

    /// Returns the position of `live`, the bounding box of the live cells in the file's coordinates.
    fn position(&self, live: Rect) -> PatternPosition {
        if let Some([x, y]) = self.origin {
            let corner = live.top_left().moved(x, y);
            // An empty pattern's position is only implied, so that centring it causes no notice.
            return if self.cells.is_empty() {
                PatternPosition::Implied { on_plane: corner, centred: corner }
            } else {
                PatternPosition::Stated(corner)
            };
        }
        // As in Golly, it is the claimed rectangle that is centred, provided that it holds the live cells.
        let centred = match self.claimed_rect(live) {
            Some(Rect { size, .. }) => live.top_left().moved(-(size.width / 2), -(size.height / 2)),
            None => CellPos::ORIGIN.rect().centred(live.size).top_left(),
        };
        PatternPosition::Implied { on_plane: live.top_left(), centred }
    }
}

/// Returns the `live` part of `cells`, moved to start at (0, 0).
pub fn cropped(cells: Cells, live: Rect) -> Result<Cells, Message> {
    if live.size.width.max(live.size.height) as u64 > MAX_SPAN {
        return Err(too_wide());
    }
    // Cells are stored in blocks of 64 x 64. A move that is not a multiple of that size can spread scattered cells over
    // four times as many blocks, so the limit is checked again. A full rectangle gains only a fringe of blocks, which
    // is allowed for.
    const FRINGE_BLOCKS: u64 = MAX_BLOCKS / 32;
    let check = |moved: &Cells| {
        memory::check(moved.memory(), 0)?;
        let blocks: u64 = moved.planes().map(Cells::block_count).sum();
        ReadLimits::Full.check_blocks(blocks.saturating_sub(FRINGE_BLOCKS))
    };
    cells.into_cropped(live, check)
}

/// Whether `text`, after an `#I`, is Xlife's command to include a part: a name, perhaps with a position and a
/// rotation.
fn is_xlife_include(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let is_part = name.contains(':') && !name.ends_with(':')
        || [".l", ".lif", ".life"].iter().any(|end| name.ends_with(end));
    (is_part || words.clone().count() >= 2) && words.all(|word| coordinate(word).is_some())
}

/// Returns a comment without the one space that follows its mark. Further spaces may line up a table or a drawing.
fn with_indentation(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text).trim_end()
}
