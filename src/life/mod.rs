//! The game itself: rules, sizes, coordinates and sets of cells. No I/O, clock or graphics.

mod cells;
mod geometry;
#[cfg(test)]
pub mod reference;
mod rule;
mod rule_text;
mod soup;
mod transform;

pub use cells::{BLOCK_SIDE, Block, BlockAt, Cells, EMPTY_BLOCK, low_bits};
pub use geometry::{Edges, MAX_SIDE, Rect, Size, Spot, Xy};
pub use rule::{NAMED_RULES, Rule};
pub use rule_text::RuleText;
pub use soup::{Density, Soup};

/// What a world is, apart from its cells and its generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    /// Its extent in cells.
    pub size: Size,
    /// What lies beyond its edges.
    pub edges: Edges,
    /// How it changes.
    pub rule: Rule,
}
