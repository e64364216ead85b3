//! What has been read of a pattern so far: its cells, its fields and the notices.

use crate::life::pattern::About;
use crate::life::pattern::carried::CarriedRules;
use crate::life::pattern::comments::Comments;
use crate::life::pattern::limits::{MAX_SPAN, ReadLimits};
use crate::life::pattern::named_rule::NamedRule;
use crate::life::pattern::rule_hints::RuleHints;
use crate::life::pattern::tokens::{coordinates, excerpt, not_coordinates};
use crate::life::rule_files::RuleFinder;
use crate::life::world::tree::Tree;
use crate::life::world::{CellPos, Cells, Count, MAX_COORDINATE, Rect, Rule, Topology};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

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

/// A format's reader fills this in, and [`Self::finish`] turns it into a pattern.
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
    pub(super) rule: Option<Rule>,
    /// The name that `rule` was found by, or was not.
    pub(super) named: Option<NamedRule>,
    pub finder: RuleFinder,
    /// The rule files in the text. Those of its archive are in the `finder`.
    pub carried: CarriedRules,
    /// Whether the rule's file may still follow the cells, so that an unknown name is no error yet.
    pub awaits_rule_file: bool,
    /// The world that the suffix after the rule names.
    pub(super) suffix: Option<Topology>,
    /// Whether `rule` comes from the format's own field rather than from the `hints`.
    pub(super) has_own_rule: bool,
    /// The rule that the user gave in place of the file's.
    pub(super) overriding_rule: Option<Rule>,
    /// The rule whose states the file has if nothing names a rule, such as that of the world into which it is pasted.
    pub assumed_rule: Rule,
    pub(super) generation: Count,
    pub(super) about: About,
    pub comments: Comments,
    /// Whether `origin` comes from a `!Position:` line, which LifeViewer does not know.
    pub(super) has_plaintext_position: bool,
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

    pub fn set_origin(&mut self, text: &str) -> Result<(), Message> {
        self.origin = Some(coordinates(text).ok_or_else(|| not_coordinates(text))??);
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Message> {
        let digits = text.trim().trim_start_matches('+').replace(',', "");
        self.generation = Count::from_digits(&digits)
            .ok_or_else(|| msg!("pattern-generation", text = excerpt(text.trim())))?;
        Ok(())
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
}
