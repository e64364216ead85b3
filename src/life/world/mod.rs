//! The basic types of Life: rules, shapes of worlds, coordinates and sets of cells. Nothing here uses files, a clock or
//! graphics.

mod cell_source;
mod cells;
mod combine;
mod content;
mod count;
mod cycle;
mod definition;
mod geometry;
mod grid;
mod masks;
mod mean_colour;
mod picture_kind;
mod population;
#[cfg(test)]
pub mod random_ranges;
#[cfg(test)]
pub mod random_tables;
#[cfg(test)]
pub mod reference;
mod rule;
#[cfg(test)]
pub mod sample_rules;
mod schedule;
mod soup;
mod state_map;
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
pub use combine::Combine;
pub use content::Content;
pub use count::Count;
pub use cycle::CycleFinder;
pub use definition::World;
pub use geometry::{CellPos, MAX_COORDINATE, MAX_SIDE, Rect, Size, Xy};
pub use grid::CellGrid;
pub use mean_colour::{ColourSum, ColourWeights};
pub use picture_kind::{PictureKind, Salience, state_with};
pub use rule::{
    Arrangement, CENTRE, Class, CountSet, Family, Grid, Icons, Mask, Neighbourhood, RangeRule, Rule,
    RuleFile, RuleSource, RuleTable, RuleText, Shape, StateColour, Symmetry, built_in, decision, family,
};
pub use schedule::{Anchor, CellChanges, PasteLogic, Repeat, Schedule, TimedPaste, Timing};
pub use soup::{Density, Soup};
pub use state_map::StateMap;
pub use states::{
    MOST_PLANES, for_each_occupied_state, highest_state_in, pack_states, plane_bits, planes_for, planes_of,
    unpack_states,
};
pub use strips::{STRIPS_AT_ONCE, StripProducer, StripVisitor, affordable_strip};
pub use symmetric_soup::SoupSymmetry;
pub use topology::{Edges, Join, Piece, Seam, Topology};
pub use transform::{Orientation, Transform};
