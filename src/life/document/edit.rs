//! Changes to a world, as values that can be recorded and replayed.

use std::sync::Arc;

use super::backends::Backends;
use super::reshape::reshaped;
use super::selection;
use super::stored_cells::CopyError;
use crate::life::engine::{Engine, Fault, Fill, PasteMode};
use crate::life::world::tree::TreeFault;
use crate::life::world::{Cells, Content, Orientation, Rect, Rule, Schedule, Size, StateMap, Topology};
use crate::shared::text::Message;

/// The largest area, in cells, of a paste whose inverse holds only the cells that it changes. Finding those
/// reads the entire area at once.
const MAX_PAINT_AREA: u128 = 1 << 24;

#[derive(Clone)]
pub enum Edit {
    /// Pastes `cells`, shifted by `col` and `row`.
    Paste {
        cells: Arc<Content>,
        col: i64,
        row: i64,
        mode: PasteMode,
    },
    Fill {
        rect: Rect,
        fill: Fill,
    },
    Rule(Rule),
    /// Moves the pattern into a world of another size or kind.
    Reshape(Topology),
    /// Advances every cell by one generation, and leaves the count of generations as it is.
    Advance,
}

impl Edit {
    /// Returns an edit that changes no cell, and only marks a place to which undo can return.
    pub fn nothing() -> Self {
        Self::Paste {
            cells: Arc::new(Cells::new(Size::ONE_CELL).into()),
            col: 0,
            row: 0,
            mode: PasteMode::Or,
        }
    }

    pub fn is_nothing(&self) -> bool {
        let Self::Paste { cells, mode: PasteMode::Or, .. } = self else { return false };
        matches!(&**cells, Content::Cells(cells) if cells.is_empty())
    }

    /// Applies the edit. If this fails for any reason other than a fault of the graphics device, the world is
    /// unchanged.
    pub fn apply(&self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        match *self {
            Self::Paste { ref cells, col, row, mode } => {
                backends.retry_with_fallback(engine, |engine| engine.paste_content(cells, col, row, mode))?;
            }
            Self::Fill { rect, fill } => {
                backends.retry_with_fallback(engine, |engine| engine.fill(rect, fill))?
            }
            Self::Rule(ref rule) => backends.retry_with_fallback(engine, |engine| engine.set_rule(rule))?,
            Self::Reshape(topology) => *engine = reshaped(engine, topology, backends, &mut |_| Ok(()))?,
            Self::Advance => {
                let generation = engine.generation().clone();
                let next = &generation + 1;
                // No time passes, so the next generation's pastes are not due.
                let schedule = engine.schedule().clone();
                engine.set_schedule(Schedule::default());
                let outcome = backends.retry_with_fallback(engine, |engine| engine.advance_to(&next));
                engine.set_schedule(schedule);
                engine.set_generation(generation);
                outcome?;
            }
        }
        Ok(())
    }

    /// Returns the edit that would undo this one, or `None` if there is none within `limit` bytes. Call it
    /// before this edit is applied.
    pub fn inverse(&self, engine: &mut Engine, limit: u64) -> Result<Option<Self>, Message> {
        let old_rule = engine.world().rule.clone();
        let rect = match *self {
            // Restoring the rule would not bring back a state that the new one drops or merges with another.
            Self::Rule(ref rule) => {
                let there = rule.conversion_from(&old_rule);
                let back = old_rule.conversion_from(rule);
                let round_trip = StateMap::from_fn(|state| back.of(there.of(state)));
                let highest = engine.highest_possible_state().max(engine.schedule().changes.highest_state());
                let loses_nothing = round_trip.keeps_up_to(highest);
                return Ok(loses_nothing.then_some(Self::Rule(old_rule)));
            }
            Self::Fill { fill: Fill::Invert, .. } if old_rule.states() == 2 => {
                return Ok(Some(self.clone()));
            }
            Self::Reshape(_) | Self::Advance => return Ok(None),
            Self::Fill { rect, .. } => rect,
            Self::Paste { ref cells, col, row, mode } => match (&**cells, mode) {
                (Content::Cells(cells), PasteMode::Or | PasteMode::Erase)
                    if old_rule.states() == 2
                        && cells.size().area() <= MAX_PAINT_AREA
                        && !engine.world().topology.is_past_limit(cells.rect().moved(col, row)) =>
                {
                    return Ok(Some(inverse_of_paint(cells, [col, row], mode, engine)?));
                }
                // A stroke is a few cells in a large patch, and the rest of the patch does not change.
                (Content::Cells(cells), PasteMode::Or | PasteMode::Erase | PasteMode::Xor) => {
                    cells.bounds().unwrap_or(cells.rect()).moved(col, row)
                }
                _ => cells.rect().moved(col, row),
            },
        };
        // A rectangle that reaches past the limit of the coordinates can be cleared, but not pasted back.
        if engine.world().topology.is_past_limit(rect) {
            return Ok(None);
        }
        match selection::read(engine, rect, limit, &mut |_| Ok(())).map(Arc::new) {
            Ok(cells) => Ok(Some(Self::Paste { cells, col: rect.col, row: rect.row, mode: PasteMode::Copy })),
            Err(CopyError::TooLarge(_)) => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Returns the approximate size in bytes.
    pub fn memory(&self) -> u64 {
        let cell_bytes = if let Self::Paste { cells, .. } = self { cells.memory() } else { 0 };
        size_of::<Self>() as u64 + cell_bytes
    }
}

/// Returns the inverse of an `Or` or `Erase` paste in a world with two states. It holds only the cells that
/// the paste changes, however many live around them.
fn inverse_of_paint(
    cells: &Cells,
    [col, row]: [i64; 2],
    mode: PasteMode,
    engine: &mut Engine,
) -> Result<Edit, Fault> {
    let mut changed = Cells::over(cells.rect());
    if let Some(bounds) = cells.bounds() {
        let old_cells = engine.read(bounds.moved(col, row))?;
        for (at, block) in cells.blocks() {
            let old = old_cells.square(at.top_left().moved(-bounds.col, -bounds.row));
            // `Or` changes the cells that were dead, and `Erase` those that were alive.
            let changeable = |row: usize| if mode == PasteMode::Or { !old[row] } else { old[row] };
            changed.add_block(at, &std::array::from_fn(|row| block[row] & changeable(row)));
        }
    }
    let mode = if mode == PasteMode::Or { PasteMode::Erase } else { PasteMode::Or };
    Ok(Edit::Paste { cells: Arc::new(changed.into()), col, row, mode })
}

/// A quarter turn or a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
    FlipLeftRight,
    FlipTopBottom,
}

impl Turn {
    /// Returns the turned cells, with their top left corner at (0, 0).
    pub fn content(self, content: &Content) -> Result<Content, TreeFault> {
        content.oriented(Orientation {
            transposed: matches!(self, Self::Left | Self::Right),
            flips_cols: matches!(self, Self::Right | Self::FlipLeftRight),
            flips_rows: matches!(self, Self::Left | Self::FlipTopBottom),
        })
    }

    /// Returns `rect` turned about its middle. Rounding towards zero makes four turns end where they began.
    pub fn rect(self, mut rect: Rect) -> Rect {
        if matches!(self, Self::Left | Self::Right) {
            let shift = (rect.size.width - rect.size.height) / 2;
            std::mem::swap(&mut rect.size.width, &mut rect.size.height);
            rect = rect.moved(shift, -shift);
        }
        rect
    }
}
