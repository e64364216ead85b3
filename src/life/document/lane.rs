//! Moving a pattern along its own course by a generation, forwards or backwards. A ship's course is its *lane*.
//!
//! Going back is possible only for a pattern that repeats: the generation before is then the one a period later, less
//! one, moved back by the distance that the pattern travels in a period.

use crate::life::engine::{Engine, PasteMode, Recurrence};
use crate::life::world::{CellPos, Cells, Content, Rect, Rule};
use crate::shared::text::{Message, msg};

/// A pattern with a longer period cannot go back.
const LONGEST_PERIOD: u64 = 512;
/// A pattern with more blocks of 64 x 64 cells is refused, since a paste is moved on the window's thread.
const MOST_BLOCKS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeDirection {
    Forwards,
    Backwards,
}

/// A pattern in another generation.
pub struct MovedPattern {
    /// The cells, with no margin.
    pub cells: Cells,
    pub rect: Rect,
    /// The generations that have passed, which is negative for going back.
    pub generations: i64,
}

/// Runs `content`, whose top left is at `corner`, by itself. `is_odd` is the parity of the world's generation. If two
/// rules alternate, the pattern moves by two generations, so that it still suits that parity.
pub fn moved_along_lane(
    content: &Content,
    corner: CellPos,
    rule: &Rule,
    is_odd: bool,
    direction: TimeDirection,
) -> Result<MovedPattern, Message> {
    if content.block_count() > MOST_BLOCKS {
        return Err(msg!("build-lane-too-large"));
    }
    if rule.fills_empty_space() {
        return Err(msg!("build-lane-no-ships"));
    }
    // A pattern that leaves an envelope never looks the same again, so a plain one is run without.
    let is_plain = rule.family().keeps_history() && content.highest_state() <= 1;
    let rule = if is_plain { rule.two_state_base() } else { rule.clone() };
    let stride = if rule.alternates() { 2 } else { 1 };
    let mut engine = Engine::scratch_for_pattern(&rule, content.size())?;
    engine.set_generation(u64::from(is_odd).into());
    engine.paste_content(content, corner.col, corner.row, PasteMode::Or)?;
    let (generations, [cols, rows]) = match direction {
        TimeDirection::Forwards => {
            engine.advance(stride)?;
            (stride as i64, [0, 0])
        }
        TimeDirection::Backwards => {
            let recurrence = engine.run_until_shape_recurs(LONGEST_PERIOD)?;
            let Recurrence { period, shift } = recurrence.ok_or_else(|| msg!("build-lane-no-period"))?;
            // The search has run one period, so the pattern ends up two periods ahead of where it belongs.
            engine.advance(period - stride)?;
            (-(stride as i64), shift.map(|cells| -2 * cells))
        }
    };
    let bounds = engine.bounds()?.ok_or_else(|| msg!("build-lane-dies"))?;
    Ok(MovedPattern { cells: engine.read(bounds)?, rect: bounds.moved(cols, rows), generations })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::reference::{advance, drawn, rule};
    use crate::life::world::{Topology, World};

    const CORNER: CellPos = CellPos { col: -7, row: 1 << 40 };

    #[test]
    fn a_pattern_that_has_gone_back_runs_to_where_it_was() {
        let glider = ".O. ..O OOO";
        let lightweight = "O..O. ....O O...O .OOOO";
        for (name, picture) in [
            ("Life", glider),
            ("Life", lightweight),
            ("Life", "OOO"),
            ("LifeHistory", glider),
            ("/2/3", "2O 2O"),
        ] {
            let start = drawn(picture);
            let mut moved =
                MovedPattern { rect: Rect::new(CORNER, start.size()), cells: start.clone(), generations: 0 };
            let step = |from: MovedPattern, direction| {
                moved_along_lane(&from.cells.into(), from.rect.top_left(), &rule(name), false, direction)
                    .unwrap()
            };
            for _ in 0..7 {
                moved = step(moved, TimeDirection::Backwards);
            }
            let mut earlier = Cells::over(Topology::PLANE.extent());
            earlier.overlay(&moved.cells, moved.rect.col, moved.rect.row);
            let world = World { topology: Topology::PLANE, rule: rule(&name.replace("History", "")) };
            let (later, _) = advance(&earlier, &world, 7);
            let first_rect = Rect::new(CORNER, start.size());
            assert_eq!(
                (later.bounds(), later.cropped(first_rect)),
                (Some(first_rect), start.clone()),
                "{name}"
            );
            for _ in 0..7 {
                moved = step(moved, TimeDirection::Forwards);
            }
            assert_eq!((moved.rect, moved.cells), (first_rect, start));
        }
    }

    #[test]
    fn what_does_not_repeat_cannot_go_back_and_what_dies_cannot_go_on() {
        let refusal = |picture, direction| {
            let outcome = moved_along_lane(&drawn(picture).into(), CORNER, &Rule::CONWAY, false, direction);
            outcome.err().unwrap().key()
        };
        assert_eq!(refusal("OO O.", TimeDirection::Backwards), "build-lane-no-period");
        assert_eq!(refusal("OO", TimeDirection::Forwards), "build-lane-dies");
    }
}
