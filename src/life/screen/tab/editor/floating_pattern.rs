//! A pattern that floats over the world: a paste that follows the pointer until it is placed, or the cells of
//! a selection that is being dragged.
//!
//! A paste is shown and placed in the states of the rule that it will run under. It keeps its original cells too, so
//! that its marks return when that rule changes to one that has them.

use std::sync::Arc;

use egui::Ui;

use super::floating_picture::FloatingPicture;
use super::paste_rule::{OwnRule, two_state_base};
use super::picked_from::PickedFrom;
use crate::life::document::{self, Command, PickedObject, Placement, TimeDirection, Turn};
use crate::life::engine::PasteMode;
use crate::life::pattern::Pattern;
use crate::life::render::WorldPoint;
use crate::life::screen::formatting;
use crate::life::world::{CellPos, Cells, Content, Rect, Rule, Size};
use crate::shared::text::{Message, msg};

/// The most bytes of a pattern that can be advanced, since that happens on the window's thread.
const MOST_BYTES_TO_ADVANCE: u64 = 4 << 20;
/// The largest pattern that can become the brush's stamp, which the brush puts down in place of paint.
const LARGEST_STAMP: Size = Size { width: 1024, height: 1024 };

#[derive(Clone)]
pub struct FloatingPattern {
    original: Arc<Content>,
    /// The rule to which the states of `original` belong.
    original_rule: Rule,
    /// The rule that came with the pattern, if the world could run it.
    named_rule: Option<Rule>,
    world_rule: Rule,
    own_rule: Option<OwnRule>,
    /// The cells in the states of [`Self::target_rule`]. They are shared with `original` if no state differs.
    cells: Arc<Content>,
    picture: Option<FloatingPicture>,
    /// The offset from the pointer, in columns and rows.
    offset: [i64; 2],
    /// The generations by which the pattern has been moved along its lane, which are negative if it has gone back.
    lane_generations: i64,
    /// Where the pattern still lies in the world, if it is an object that has been picked up.
    picked_from: Option<PickedFrom>,
}

impl FloatingPattern {
    /// Makes a pattern of cells that are in the states of the world's `rule`.
    pub fn from_world(cells: Content, rule: &Rule) -> Self {
        let cells = Arc::new(cells);
        Self {
            original: Arc::clone(&cells),
            original_rule: rule.clone(),
            named_rule: None,
            world_rule: rule.clone(),
            own_rule: None,
            cells,
            picture: None,
            offset: [0, 0],
            lane_generations: 0,
            picked_from: None,
        }
    }

    /// Makes the paste for an object that was clicked at `pointer`. It stays in its place until the pointer moves.
    pub fn picked_up(object: PickedObject, pointer: WorldPoint, rule: &Rule) -> Self {
        let picked_from = Some(PickedFrom::of(&object));
        Self { picked_from, ..Self::from_world(object.cells.into(), rule) }.held_at(object.corner, pointer)
    }

    /// Sets the offset so that the pattern's top left is at `corner` while the pointer is at `pointer`.
    fn held_at(mut self, corner: CellPos, pointer: WorldPoint) -> Self {
        let rect = self.rect_at(pointer);
        self.nudge([corner.col - rect.col, corner.row - rect.row]);
        self
    }

    pub fn picked_from(&self) -> Option<&PickedFrom> {
        self.picked_from.as_ref()
    }

    /// Makes a picked-up object an ordinary paste, whose placing removes nothing.
    pub fn forget_where_picked(&mut self) {
        self.picked_from = None;
    }

    /// Makes the paste for `cells`. Without a `named_rule`, their states are taken to be the world's.
    pub fn pasted(
        cells: Content,
        named_rule: Option<Rule>,
        world_rule: &Rule,
        is_world_empty: bool,
    ) -> Result<Self, Message> {
        let offer = |named| OwnRule::offered_by(named, cells.highest_state(), world_rule, is_world_empty);
        let own_rule = named_rule.as_ref().and_then(offer);
        let original_rule = named_rule.as_ref().unwrap_or(world_rule).clone();
        Self { original_rule, named_rule, own_rule, ..Self::from_world(cells, world_rule) }.converted()
    }

    /// Makes `cells` anew from the original.
    fn converted(self) -> Result<Self, Message> {
        let conversion = self.target_rule().conversion_from(&self.original_rule);
        let mut cells = Arc::clone(&self.original);
        if !conversion.keeps_up_to(cells.highest_state()) {
            let pattern =
                Pattern { rule: Some(self.original_rule.clone()), ..Pattern::new((*cells).clone()) };
            cells = Arc::new(pattern.converted_to(self.target_rule())?.cells);
        }
        Ok(Self { cells, picture: None, ..self })
    }

    /// Returns the rule that the world will have once the pattern is placed.
    fn target_rule(&self) -> &Rule {
        self.adopted_rule().unwrap_or(&self.world_rule)
    }

    fn adopted_rule(&self) -> Option<&Rule> {
        self.own_rule.as_ref().filter(|own| own.is_adopted).map(|own| &own.rule)
    }

    pub fn world_rule(&self) -> &Rule {
        &self.world_rule
    }

    pub fn own_rule(&self) -> Option<&OwnRule> {
        self.own_rule.as_ref()
    }

    /// Returns the pattern for a world whose rule has changed to `rule`. Placing it does not take that change back,
    /// unless the user asks for it.
    pub fn in_world_of(&self, rule: &Rule) -> Result<Self, Message> {
        let is_world_empty = false;
        let offer = |named| OwnRule::offered_by(named, self.original.highest_state(), rule, is_world_empty);
        let own_rule =
            self.named_rule.as_ref().and_then(offer).map(|own| OwnRule { is_adopted: false, ..own });
        Self { world_rule: rule.clone(), own_rule, ..self.clone() }.converted()
    }

    pub fn with_own_rule_toggled(&self) -> Result<Self, Message> {
        let own_rule = self.own_rule.clone().map(|own| OwnRule { is_adopted: !own.is_adopted, ..own });
        Self { own_rule, ..self.clone() }.converted()
    }

    /// Returns a notice if the pattern has states that will not be placed as they are.
    pub fn notice_of_lost_states(&self) -> Option<Message> {
        let rule = formatting::rule(self.target_rule());
        let has_lost_states = !Arc::ptr_eq(&self.cells, &self.original);
        has_lost_states.then(|| match self.original_rule.family().keeps_history() {
            true if !self.target_rule().family().keeps_history() => {
                msg!("life-paste-without-marks", rule = rule)
            }
            _ => msg!("life-paste-without-states", rule = rule),
        })
    }

    /// Moves the pattern relative to the pointer.
    pub fn nudge(&mut self, [cols, rows]: [i64; 2]) {
        self.offset[0] += cols;
        self.offset[1] += rows;
    }

    pub fn turned(&self, turn: Turn) -> Result<Self, Message> {
        Self { original: Arc::new(turn.content(&self.original)?), ..self.clone() }.converted()
    }

    /// Returns the pattern one generation later, under the rule that it will be placed in. States that this rule
    /// lacks are then gone for good.
    pub fn advanced(&self) -> Result<Self, Message> {
        if self.cells.memory() > MOST_BYTES_TO_ADVANCE {
            return Err(msg!("life-paste-too-large-to-advance"));
        }
        let target = self.target_rule();
        // A plain pattern gets no envelope from having its phase set, since it has not been anywhere yet.
        let plain_rule = two_state_base(target).filter(|_| self.cells.highest_state() <= 1);
        let (cells, _) =
            document::advanced(&self.cells, CellPos::ORIGIN, plain_rule.as_ref().unwrap_or(target))?;
        let cells = match cells {
            Content::Cells(cells) if let Some(live) = cells.bounds() => cells.cropped(live).into(),
            cells => cells,
        };
        Self { original: Arc::new(cells), original_rule: target.clone(), ..self.clone() }.converted()
    }

    /// Returns the pattern one generation further along its own course, or one back. `is_odd` is the parity of the
    /// world's generation. Marks do not travel, so under History and Super only the live cells are kept.
    pub fn moved_along_lane(
        &self,
        direction: TimeDirection,
        pointer: WorldPoint,
        is_odd: bool,
    ) -> Result<Self, Message> {
        let target = self.target_rule();
        let rule = if target.family().keeps_history() { target.two_state_base() } else { target.clone() };
        let cells = self.cells.mapped(&rule.conversion_from(target))?;
        let corner = self.rect_at(pointer).top_left();
        let moved = document::moved_along_lane(&cells, corner, &rule, is_odd, direction)?;
        let pattern = Self {
            original: Arc::new(moved.cells.into()),
            original_rule: target.clone(),
            lane_generations: self.lane_generations + moved.generations,
            ..self.clone()
        };
        Ok(pattern.converted()?.held_at(moved.rect.top_left(), pointer))
    }

    pub fn lane_generations(&self) -> i64 {
        self.lane_generations
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Returns the cells for a stamp, in the world's states, unless there are none or the pattern is too large.
    pub fn to_stamp(&self) -> Option<Cells> {
        if !LARGEST_STAMP.holds(self.size()) {
            return None;
        }
        let cells = self.cells.flattened().ok()?.mapped(&self.world_rule.conversion_from(self.target_rule()));
        Some(cells.cropped(cells.bounds()?))
    }

    pub fn picture(&self) -> Option<&FloatingPicture> {
        self.picture.as_ref()
    }

    /// Remakes the picture if it does not suit the theme or `zoom`, in points per cell.
    pub fn update_picture(&mut self, ui: &Ui, zoom: f64) {
        if !self.picture.as_ref().is_some_and(|picture| picture.suits(ui, zoom)) {
            self.picture = Some(FloatingPicture::new(ui, &self.cells, self.target_rule(), zoom));
        }
        if let Some(picked_from) = &mut self.picked_from {
            picked_from.update_picture(ui, zoom);
        }
    }

    /// Returns where the pattern lies when its middle is held at `pointer`.
    pub fn rect_at(&self, pointer: WorldPoint) -> Rect {
        let size = self.cells.size();
        // The factor just under 1 breaks a tie: with the pointer exactly in the middle of a cell, a side of
        // even length extends further to the top left.
        let to_middle_cell = (0.5 - size.rect().middle().fraction) * 0.999;
        pointer.moved(to_middle_cell).cell.rect().centred(size).moved(self.offset[0], self.offset[1])
    }

    pub fn placement(&self, pointer: WorldPoint, mode: PasteMode) -> Placement {
        Placement {
            removal: self.picked_from.as_ref().map(|from| Arc::clone(&from.removal)),
            rule: self.adopted_rule().cloned(),
            cells: Arc::clone(&self.cells),
            corner: self.rect_at(pointer).top_left(),
            mode,
        }
    }

    /// `step` is the number of the undo step.
    pub fn command_to_place(&self, step: u64, pointer: WorldPoint, mode: PasteMode) -> Command {
        let picked_in = self.picked_from.as_ref().map(|from| from.state_id.clone());
        Command::Place { step, placement: self.placement(pointer, mode), picked_in }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::reference::{cells_with_states, rule};

    fn row_of(states: &[u8]) -> Content {
        cells_with_states(Size { width: states.len() as i64, height: 1 }, |pos| states[pos.col as usize])
            .into()
    }

    fn paste(states: &[u8], named: &str, world: &str) -> FloatingPattern {
        FloatingPattern::pasted(row_of(states), Some(rule(named)), &rule(world), false).unwrap()
    }

    #[test]
    fn marks_are_left_out_under_life_and_return_with_history() {
        let states = [2, 1, 4, 3, 5, 6];
        let in_life = paste(&states, "LifeHistory", "Life");
        assert_eq!(*in_life.cells, row_of(&[1, 0, 1, 1]));
        assert_eq!(in_life.notice_of_lost_states().unwrap().key(), "life-paste-without-marks");
        let flipped = in_life.turned(Turn::FlipLeftRight).unwrap();
        assert_eq!(*flipped.with_own_rule_toggled().unwrap().cells, row_of(&[6, 5, 3, 4, 1, 2]));
        let in_history = in_life.in_world_of(&rule("LifeHistory")).unwrap();
        assert_eq!(*in_history.cells, row_of(&states));
        assert!(in_history.own_rule().is_none() && in_history.notice_of_lost_states().is_none());
    }

    #[test]
    fn a_glider_keeps_to_its_lane_and_holds_its_offset_from_the_pointer() {
        let glider = crate::life::world::reference::drawn(".O. ..O OOO");
        let mut paste = FloatingPattern::from_world(glider.clone().into(), &rule("LifeHistory"));
        let pointer = WorldPoint::corner_of(CellPos { col: 5, row: 9 });
        let elsewhere = WorldPoint::corner_of(CellPos { col: -50, row: 0 });
        let first = paste.rect_at(elsewhere);
        for _ in 0..8 {
            paste = paste.moved_along_lane(TimeDirection::Backwards, pointer, false).unwrap();
        }
        assert_eq!((paste.rect_at(elsewhere), paste.lane_generations()), (first.moved(-2, -2), -8));
        assert_eq!(*paste.cells, glider.into());
    }

    #[test]
    fn only_a_marked_paste_gets_an_envelope_when_it_is_advanced() {
        let advanced = |states: &[u8]| paste(states, "LifeHistory", "LifeHistory").advanced().unwrap().cells;
        assert_eq!(advanced(&[1, 1, 1]).population(), 3);
        assert_eq!(advanced(&[1, 3, 1]).population(), 5);
    }
}
