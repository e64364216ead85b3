//! Cells as a quadtree in which equal squares are stored once, so that a regular pattern of any size is small.
//!
//! A node of *level* n has a side of 2^n cells. The leaves, of level 5, hold cells; a branch holds the ids of its
//! four quarters. HashLife steps such a tree, and files and saves store it. The cost of every operation depends on
//! the number of distinct nodes, except for *flattening*, which lists each occupied block and therefore has a
//! limit.

mod collect;
mod copy;
mod edit;
mod fault;
mod flatten;
mod leaf;
mod memo;
mod nodes;
mod quadtree;
mod summary;
mod table;
#[cfg(test)]
mod tests;

pub use collect::ids_of_marked;
pub use edit::Combine;
pub use fault::TreeFault;
pub use leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
pub use memo::Memo;
pub use nodes::{Corner, InnerNode, Node, Nodes, UNKNOWN};
pub use quadtree::Tree;
pub use summary::{NodeSummary, Summaries};
pub use table::{EMPTY, Id};
