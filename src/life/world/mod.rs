//! The game itself: rules, shapes of worlds, coordinates and sets of cells. No I/O, clock or graphics.

mod cell_source;
mod cells;
mod content;
mod count;
mod cycle;
mod geometry;
mod grid;
#[cfg(test)]
pub mod reference;
mod rule;
mod soup;
mod states;
mod strips;
mod symmetric_soup;
mod topology;
mod transform;
pub mod tree;

pub use cell_source::CellSource;
pub use cells::{
    BLOCK_SIDE, Block, BlockPos, Cells, EMPTY_BLOCK, block_bounds, low_bits, square_mask, word_from,
};
pub use content::Content;
pub use count::Count;
pub use cycle::CycleFinder;
pub use geometry::{CellPos, MAX_COORDINATE, MAX_SIDE, Rect, Size, Xy};
pub use grid::CellGrid;
pub use rule::{Arrangement, CENTRE, Class, Neighbourhood, Rule, RuleText, Symmetry};
pub use soup::{Density, Soup};
pub use states::planes_of;
pub use strips::{STRIPS_AT_ONCE, StripProducer, StripVisitor, affordable_strip};
pub use symmetric_soup::SoupSymmetry;
pub use topology::{Edges, Join, Piece, Seam, Topology};
pub use transform::{Orientation, Transform};

use crate::shared::text::{Message, msg};

/// What a world is, apart from its cells and its generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    pub topology: Topology,
    pub rule: Rule,
}

impl World {
    /// Fails if the rule would fill endless space.
    pub fn check(self) -> Result<(), Message> {
        if self.rule.fills_empty_space() && self.topology.size().is_none() {
            return Err(msg!("world-b0-endless", rule = self.rule.to_string()));
        }
        Ok(())
    }

    pub fn suits_hashlife(self) -> bool {
        self.topology == Topology::PLANE && !self.rule.has_dying_states()
    }

    /// Whether the copies beyond the seams run as the world does. A mirrored one does not under a lopsided rule.
    pub fn has_consistent_copies(self) -> bool {
        let mut around =
            self.topology.pieces(self.topology.extent().grown(1)).map(|piece| piece.to_copy.orientation);
        around.all(|turn| turn == Orientation::UPRIGHT || self.rule.is_unchanged_by(turn.into()))
    }
}
