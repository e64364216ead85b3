//! Changes to a world, as values that can be kept and applied again.

use std::sync::Arc;

use super::backends::Backends;
use super::resize::resized;
use crate::engine::{Engine, Fill, PasteMode};
use crate::life::{Cells, Edges, Rect, Rule, Size};
use crate::pattern::STRIP_ROWS;
use crate::text::Message;

#[derive(Clone)]
pub enum Edit {
    Paste { cells: Arc<Cells>, col: i64, row: i64, mode: PasteMode },
    Fill { rect: Rect, fill: Fill },
    Rule(Rule),
    Resize { size: Size, edges: Edges },
}

impl Edit {
    pub fn apply(&self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        match *self {
            Self::Paste { ref cells, col, row, mode } => engine.paste(cells, col, row, mode)?,
            Self::Fill { rect, fill } => engine.fill(rect, fill)?,
            Self::Rule(rule) => engine.set_rule(rule),
            Self::Resize { size, edges } => {
                *engine = resized(engine, size, edges, backends, &mut |_| Ok(()))?
            }
        }
        Ok(())
    }

    /// The edits that will take this one back, unless they need more than `limit` bytes.
    pub fn inverse(&self, engine: &mut Engine, limit: u64) -> Result<Option<Vec<Self>>, Message> {
        let rect = match *self {
            Self::Rule(_) => return Ok(Some(vec![Self::Rule(engine.world().rule)])),
            Self::Fill { fill: Fill::Invert, .. } => return Ok(Some(vec![self.clone()])),
            Self::Resize { .. } => return Ok(None),
            Self::Fill { rect, .. } => rect,
            Self::Paste { ref cells, col, row, .. } => Rect { col, row, size: cells.size() },
        };
        copy_of(engine, rect, limit)
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        size_of::<Self>() as u64 + if let Self::Paste { cells, .. } = self { cells.memory() } else { 0 }
    }
}

/// Pastes that put `rect` back as it is now, unless they need more than `limit` bytes.
fn copy_of(engine: &mut Engine, rect: Rect, limit: u64) -> Result<Option<Vec<Edit>>, Message> {
    let (mut pastes, mut bytes) = (Vec::new(), 0);
    for strip in rect.strips(STRIP_ROWS) {
        let cells = Arc::new(engine.read(strip)?);
        bytes += cells.memory();
        if bytes > limit {
            return Ok(None);
        }
        pastes.push(Edit::Paste { cells, col: strip.col, row: strip.row, mode: PasteMode::Copy });
    }
    Ok(Some(pastes))
}

/// A quarter turn or a mirroring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
    FlipLeftRight,
    FlipTopBottom,
}

impl Turn {
    pub fn cells(self, cells: &Cells) -> Cells {
        match self {
            Self::Left => cells.rotated_anticlockwise(),
            Self::Right => cells.rotated_clockwise(),
            Self::FlipLeftRight => cells.flipped_left_right(),
            Self::FlipTopBottom => cells.flipped_top_bottom(),
        }
    }

    /// Where `rect` lies once turned about its middle. Rounding towards zero makes four turns end where they began.
    pub fn rect(self, mut rect: Rect) -> Rect {
        if matches!(self, Self::Left | Self::Right) {
            let shift = (i64::from(rect.size.width) - i64::from(rect.size.height)) / 2;
            std::mem::swap(&mut rect.size.width, &mut rect.size.height);
            rect = rect.moved(shift, -shift);
        }
        rect
    }
}
