//! Changes to a world, as values that can be kept and applied again.

use std::sync::Arc;

use super::backends::Backends;
use super::reshape::reshaped;
use super::selection;
use super::stored_cells::CopyError;
use crate::life::engine::{Engine, Fault, Fill, PasteMode};
use crate::life::world::tree::TreeFault;
use crate::life::world::{Cells, Content, Orientation, Rect, Rule, Topology};
use crate::shared::text::Message;

/// The cells under a paste of up to this area are read in one go.
const MAX_PAINT_AREA: u128 = 1 << 24;

#[derive(Clone)]
pub enum Edit {
    /// The cells are moved by `col` and `row`.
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
    Reshape(Topology),
}

impl Edit {
    /// If it fails while the device is sound, nothing has changed.
    pub fn apply(&self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        match *self {
            Self::Paste { ref cells, col, row, mode } => {
                backends.with_room(engine, |engine| engine.paste_content(cells, col, row, mode))?;
            }
            Self::Fill { rect, fill } => backends.with_room(engine, |engine| engine.fill(rect, fill))?,
            Self::Rule(rule) => backends.with_room(engine, |engine| engine.set_rule(rule))?,
            Self::Reshape(topology) => *engine = reshaped(engine, topology, backends, &mut |_| Ok(()))?,
        }
        Ok(())
    }

    /// The edit that will take this one back, unless it needs more than `limit` bytes.
    pub fn inverse(&self, engine: &mut Engine, limit: u64) -> Result<Option<Self>, Message> {
        let before = engine.world().rule;
        let rect = match *self {
            // With fewer states, cells die.
            Self::Rule(rule) => return Ok((rule.states() >= before.states()).then_some(Self::Rule(before))),
            Self::Fill { fill: Fill::Invert, .. } if !before.has_dying_states() => {
                return Ok(Some(self.clone()));
            }
            Self::Reshape(_) => return Ok(None),
            Self::Fill { rect, .. } => rect,
            Self::Paste { ref cells, col, row, mode } => match (&**cells, mode) {
                (Content::Cells(cells), PasteMode::Or | PasteMode::Erase)
                    if !before.has_dying_states()
                        && cells.size().area() <= MAX_PAINT_AREA
                        && !engine.world().topology.is_past_limit(cells.rect().moved(col, row)) =>
                {
                    return Ok(Some(inverse_of_paint(cells, [col, row], mode, engine)?));
                }
                _ => cells.rect().moved(col, row),
            },
        };
        // Such a rectangle can be cleared, but not pasted back.
        if engine.world().topology.is_past_limit(rect) {
            return Ok(None);
        }
        match selection::read(engine, rect, limit, &mut |_| Ok(())).map(Arc::new) {
            Ok(cells) => Ok(Some(Self::Paste { cells, col: rect.col, row: rect.row, mode: PasteMode::Copy })),
            Err(CopyError::TooLarge(_)) => Ok(None),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> u64 {
        let cell_bytes = if let Self::Paste { cells, .. } = self { cells.memory() } else { 0 };
        size_of::<Self>() as u64 + cell_bytes
    }
}

/// With two states, it needs only the cells that the paste changes, however much lives around them.
fn inverse_of_paint(
    cells: &Cells,
    [col, row]: [i64; 2],
    mode: PasteMode,
    engine: &mut Engine,
) -> Result<Edit, Fault> {
    let mut changed = Cells::over(cells.rect());
    if let Some(bounds) = cells.bounds() {
        let before = engine.read(bounds.moved(col, row))?;
        for (at, block) in cells.blocks() {
            let old = before.square(at.top_left().moved(-bounds.col, -bounds.row));
            let changes =
                |line: usize| block[line] & if mode == PasteMode::Or { !old[line] } else { old[line] };
            changed.add_block(at, &std::array::from_fn(changes));
        }
    }
    let mode = if mode == PasteMode::Or { PasteMode::Erase } else { PasteMode::Or };
    Ok(Edit::Paste { cells: Arc::new(changed.into()), col, row, mode })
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
    /// The result starts at (0, 0).
    pub fn content(self, content: &Content) -> Result<Content, TreeFault> {
        content.oriented(Orientation {
            transposed: matches!(self, Self::Left | Self::Right),
            flips_cols: matches!(self, Self::Right | Self::FlipLeftRight),
            flips_rows: matches!(self, Self::Left | Self::FlipTopBottom),
        })
    }

    /// Where `rect` lies once turned about its middle. Rounding towards zero makes four turns end where they began.
    pub fn rect(self, mut rect: Rect) -> Rect {
        if matches!(self, Self::Left | Self::Right) {
            let shift = (rect.size.width - rect.size.height) / 2;
            std::mem::swap(&mut rect.size.width, &mut rect.size.height);
            rect = rect.moved(shift, -shift);
        }
        rect
    }
}
