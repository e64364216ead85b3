//! Turning a draft into a pattern, once all of its file has been read.

use glam::I64Vec2;

use super::state::Draft;
use crate::life::pattern::comments::{FileFrame, ScriptReader};
use crate::life::pattern::limits::{MAX_BLOCKS, MAX_SPAN, ReadLimits, too_wide};
use crate::life::pattern::tokens::excerpt;
use crate::life::pattern::{Pattern, PatternPosition, rule_text};
use crate::life::world::tree::Tree;
use crate::life::world::{CellPos, Cells, Family, MAX_COORDINATE, Rect, Rule, RuleTable, Size};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

impl Draft {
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
