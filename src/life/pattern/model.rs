//! A pattern as it was read from a file.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::viewer::script::Script;
use crate::life::world::tree::Tree;
use crate::life::world::{CellPos, Cells, Content, Count, Rect, Rule, RuleSource, Size, Topology};
use crate::shared::memory;
use crate::shared::text::{Message, escape_controls, msg};

/// The cells of a pattern file, and everything else that the file states.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The cells, cropped to those that are not in state 0 and moved to start at (0, 0). An empty pattern is one dead cell.
    pub cells: Content,
    /// The rectangle that the file claims, counted from the top left of `cells`, if it has empty margins around them.
    pub with_margins: Option<Rect>,
    pub rule: Option<Rule>,
    /// The size and edges of the world, if the file names them.
    pub topology: Option<Topology>,
    pub position: PatternPosition,
    pub generation: Count,
    pub about: About,
    /// Messages for the user about how the file was read, such as a part that was left out.
    pub notices: Vec<Message>,
    /// The rule files in the pattern's text and in its archive, whether or not `rule` is one of them.
    pub carried_rules: Vec<RuleSource>,
}

/// Where a pattern's top left corner goes, in Golly's coordinates: from the middle of the world, with y
/// downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternPosition {
    Stated(CellPos),
    /// The file gives no position. As in Golly, its rectangle starts at the origin of the plane, and is
    /// centred in any other world.
    Implied {
        on_plane: CellPos,
        centred: CellPos,
    },
}

impl PatternPosition {
    fn moved(self, cols: i64, rows: i64) -> Self {
        match self {
            Self::Stated(corner) => Self::Stated(corner.moved(cols, rows)),
            Self::Implied { on_plane, centred } => {
                Self::Implied { on_plane: on_plane.moved(cols, rows), centred: centred.moved(cols, rows) }
            }
        }
    }
}

/// The name, author and comments of a pattern, none of which holds control characters, and LifeViewer's commands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    /// The comments that came with a file lack its commands.
    pub comments: Vec<String>,
    #[serde(skip)]
    pub script: Script,
}

impl About {
    /// A name, an author or one line of comment is cut to this many characters.
    pub const LONGEST_LINE: usize = 2000;

    /// Shortens `text` and escapes its control characters, so that it is safe to display and to write.
    pub fn sanitized(text: &str) -> String {
        escape_controls(&text.chars().take(Self::LONGEST_LINE).collect::<String>().replace('\t', " "))
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.author.is_none() && self.comments.is_empty() && self.script.is_empty()
    }
}

impl Pattern {
    /// Makes a pattern that goes in the middle of any world. `cells` must start at (0, 0).
    pub fn new(cells: impl Into<Content>) -> Self {
        let cells = cells.into();
        let centred = CellPos::ORIGIN.rect().centred(cells.size()).top_left();
        Self {
            cells,
            with_margins: None,
            rule: None,
            topology: None,
            position: PatternPosition::Implied { on_plane: centred, centred },
            generation: Count::ZERO,
            about: About::default(),
            notices: Vec::new(),
            carried_rules: Vec::new(),
        }
    }

    /// Makes a pattern that keeps the position of `tree`, which is in Golly's coordinates.
    pub fn of_tree(tree: Tree) -> Self {
        let Some(area) = tree.bounds() else { return Self::new(Cells::new(Size::ONE_CELL)) };
        Self {
            position: PatternPosition::Stated(area.top_left()),
            ..Self::new(Content::Tree { tree: Arc::new(tree), area })
        }
    }

    /// Returns the pattern under another rule, with its states changed by [`Rule::conversion_from`]. The cells that
    /// remain keep their places. If any state changes, a notice says so.
    pub fn converted_to(mut self, rule: &Rule) -> Result<Self, Message> {
        let old_rule = self.rule.replace(rule.clone()).unwrap_or_default();
        let conversion = rule.conversion_from(&old_rule);
        let changes = &mut self.about.script.schedule.changes;
        *changes = Arc::new(changes.mapped(&conversion));
        let converted = match self.cells.mapped(&conversion)? {
            Cow::Owned(converted) => converted,
            Cow::Borrowed(_) => return Ok(self),
        };
        // Cells at the rim may have become state 0. `kept` is what remains, counted from the old top left.
        let kept = converted.bounds();
        self.cells = match (converted, kept) {
            (_, None) => Cells::new(Size::ONE_CELL).into(),
            (Content::Cells(cells), Some(kept)) => {
                cells.into_cropped(kept, |moved| memory::check(moved.memory(), 0))?.into()
            }
            (Content::Tree { tree, area }, Some(kept)) => {
                Content::Tree { tree, area: kept.moved(area.col, area.row) }
            }
        };
        if let Some(kept) = kept {
            self.position = self.position.moved(kept.col, kept.row);
            self.with_margins = self.with_margins.map(|rect| rect.moved(-kept.col, -kept.row));
            self.about.script.move_by(-kept.col, -kept.row);
        }
        self.notices.push(msg!("pattern-converted", from = old_rule.to_string(), to = rule.to_string()));
        Ok(self)
    }
}
