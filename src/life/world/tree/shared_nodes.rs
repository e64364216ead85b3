//! The nodes of a tree while HashLife's threads read them, add to them, and fill in their results.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Instant;

use super::entry::Id;
use super::leaf::{Leaf, joined};
use super::nodes::{BLOCK_LEVEL, InnerNode, Nodes};
use super::shared_table::{SharedTable, TableCursor, TableFull};
use crate::life::world::Block;

pub struct SharedNodes<'a> {
    leaves: SharedTable<'a, Leaf>,
    /// The tables of branches, from [`BLOCK_LEVEL`] up.
    branches: Vec<SharedTable<'a, InnerNode>>,
    added_bytes: AtomicU64,
}

impl Nodes {
    /// Makes room in the tables up to `top_level`, on this many threads. Returns `false` if that is not done by the
    /// `deadline`, and then goes on at the next call.
    pub fn prepare_to_share(&mut self, top_level: u32, threads: usize, deadline: Instant) -> bool {
        self.branches.resize_with(self.branches.len().max(top_level as usize + 1), Default::default);
        let branches = &mut self.branches[BLOCK_LEVEL as usize..=top_level as usize];
        self.leaves.prepare_to_share(threads, deadline)
            && branches.iter_mut().all(|table| table.prepare_to_share(threads, deadline))
    }

    /// Shares the nodes up to `top_level`, for which [`Self::prepare_to_share`] must have returned `true`.
    ///
    /// # Safety
    /// The promises of [`SharedTable::new`] must hold for the table of each level.
    pub unsafe fn share(&mut self, top_level: u32, is_alone: bool) -> SharedNodes<'_> {
        let branches = self.branches[BLOCK_LEVEL as usize..=top_level as usize].iter_mut();
        // SAFETY: the caller makes those promises.
        unsafe {
            SharedNodes {
                leaves: self.leaves.share(is_alone),
                branches: branches.map(|table| table.share(is_alone)).collect(),
                added_bytes: AtomicU64::new(0),
            }
        }
    }
}

impl SharedNodes<'_> {
    /// Returns by how much [`Nodes::memory`] has grown since the nodes were shared.
    pub fn added_bytes(&self) -> u64 {
        self.added_bytes.load(Relaxed)
    }

    #[inline(always)]
    pub fn leaves(&self) -> &SharedTable<'_, Leaf> {
        &self.leaves
    }

    #[inline(always)]
    pub fn branches(&self, level: u32) -> &SharedTable<'_, InnerNode> {
        &self.branches[(level - BLOCK_LEVEL) as usize]
    }

    /// Returns the cells of four leaves as a block.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [Id; 4]) -> Block {
        joined([self.leaves.key(a), self.leaves.key(b), self.leaves.key(c), self.leaves.key(d)])
    }

    /// See [`SharedTable::find_all`].
    pub fn find_leaves(
        &self,
        leaves: &[Leaf],
        ids: &mut Vec<Id>,
        cursor: &mut TableCursor,
    ) -> Result<(), TableFull> {
        self.leaves.find_all(leaves, ids, cursor, &self.added_bytes)
    }

    /// See [`SharedTable::find_all`].
    pub fn find_branches(
        &self,
        level: u32,
        quarters: &[[Id; 4]],
        ids: &mut Vec<Id>,
        cursor: &mut TableCursor,
    ) -> Result<(), TableFull> {
        self.branches(level).find_all(quarters, ids, cursor, &self.added_bytes)
    }
}

impl SharedTable<'_, InnerNode> {
    /// Returns [`InnerNode::results`] of a branch.
    #[inline(always)]
    pub fn results(&self, id: Id) -> &[AtomicU32; 2] {
        // SAFETY: the entry is initialised, and while it is shared its results are accessed only through this
        // function. `AtomicU32` has the size and the alignment of an id.
        unsafe { &*(&raw mut (*self.address(id)).results).cast() }
    }
}
