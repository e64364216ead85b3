//! Cells as a quadtree in which equal squares are stored once, so that a regular pattern of any size is small.
//!
//! A node of *level* n has a side of 2^n cells. The leaves, of level 5, hold cells in any states (see `stack`); a
//! branch holds the ids of its
//! four quarters. HashLife steps such a tree, and files and saves store it. The cost of every operation depends on
//! the number of distinct nodes, except for *flattening*, which lists each occupied block and therefore has a
//! limit.

mod collect;
mod colours;
mod copy;
mod edit;
mod entry;
mod fault;
mod flatten;
mod index;
mod leaf;
mod memo;
mod nodes;
mod quadtree;
mod rectangle;
mod shared_nodes;
mod shared_table;
mod stack;
mod states;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod torus;

pub use super::Combine;
pub use copy::PatternCopy;
pub use entry::{EMPTY, Id};
pub use fault::{MOST_FLAT_BLOCKS, TreeFault};
pub use leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
pub use memo::Memo;
pub use nodes::{BLOCK_LEVEL, BYTES_LEVEL, Corner, Node, Nodes, UNKNOWN};
pub use quadtree::Tree;
pub use rectangle::Corners;
pub use shared_nodes::{LeafCursor, SharedNodes};
pub use shared_table::{TableCursor, TableFull};
pub use stack::{STACKED, Stack};
pub use summary::{NodeSummary, Summaries};
