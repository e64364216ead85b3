//! The nodes of a tree while HashLife's threads read them, add to them, and fill in their results.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Instant;

use super::entry::{EMPTY, Id, TableEntry};
use super::leaf::{Leaf, joined};
use super::nodes::{InnerNode, Nodes};
use super::shared_table::{SharedTable, TableCursor, TableFull};
use super::stack::{STACKED, Stack};
use crate::life::world::Block;

/// What one thread keeps for the tables of leaves and stacks. See [`TableCursor`].
#[derive(Default)]
pub struct LeafCursor {
    leaves: TableCursor,
    stacks: TableCursor,
    /// These two are only buffers.
    plane_ids: Vec<Id>,
    wanted: Vec<Stack>,
}

pub struct SharedNodes<'a> {
    leaves: SharedTable<'a, Leaf>,
    stacks: SharedTable<'a, Stack>,
    /// The tables of branches, from `first_level` up.
    branches: Vec<SharedTable<'a, InnerNode>>,
    first_level: u32,
    added_bytes: AtomicU64,
}

impl Nodes {
    /// Makes room in the tables up to `top_level`, on this many threads. Returns `false` if that is not done by the
    /// `deadline`, and then goes on at the next call.
    pub fn prepare_to_share(&mut self, top_level: u32, threads: usize, deadline: Instant) -> bool {
        self.branches.resize_with(self.branches.len().max(top_level as usize + 1), Default::default);
        let first_level = self.first_branch_table();
        let branches = &mut self.branches[first_level as usize..=top_level as usize];
        self.leaves.prepare_to_share(threads, deadline)
            && self.stacks.prepare_to_share(threads, deadline)
            && branches.iter_mut().all(|table| table.prepare_to_share(threads, deadline))
    }

    /// Shares the nodes up to `top_level`, for which [`Self::prepare_to_share`] must have returned `true`.
    ///
    /// # Safety
    /// The promises of [`SharedTable::new`] must hold for the table of each level.
    pub unsafe fn share(&mut self, top_level: u32, is_alone: bool) -> SharedNodes<'_> {
        let first_level = self.first_branch_table();
        let branches = self.branches[first_level as usize..=top_level as usize].iter_mut();
        // SAFETY: the caller makes those promises.
        unsafe {
            SharedNodes {
                leaves: self.leaves.share(is_alone),
                stacks: self.stacks.share(is_alone),
                branches: branches.map(|table| table.share(is_alone)).collect(),
                first_level,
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
    pub fn branches(&self, level: u32) -> &SharedTable<'_, InnerNode> {
        &self.branches[(level - self.first_level) as usize]
    }

    /// Returns one bit plane of a leaf.
    #[inline(always)]
    pub fn plane(&self, id: Id, plane: usize) -> &Leaf {
        self.leaves.key(match id.checked_sub(STACKED) {
            Some(stack) => self.stacks.key(stack).0[plane],
            None if plane == 0 => id,
            None => EMPTY,
        })
    }

    /// Returns one bit plane of four leaves as a block.
    #[inline(always)]
    pub fn block(&self, [a, b, c, d]: [Id; 4], plane: usize) -> Block {
        joined([self.plane(a, plane), self.plane(b, plane), self.plane(c, plane), self.plane(d, plane)])
    }

    /// Brings the first `planes` of the leaves `ids` into the cache.
    #[inline(always)]
    pub fn prefetch_leaves(&self, ids: impl Iterator<Item = Id> + Clone, planes: usize) {
        for id in ids.clone() {
            if id < STACKED { self.leaves.prefetch(id) } else { self.stacks.prefetch(id - STACKED) }
        }
        if planes > 1 {
            for stack in ids.filter_map(|id| id.checked_sub(STACKED)) {
                self.stacks.key(stack).0[..planes].iter().for_each(|id| self.leaves.prefetch(*id));
            }
        }
    }

    /// Replaces `ids` with the ids of some leaves, and adds those that are new. `planes` has the `height` bit planes
    /// of the first leaf, then those of the second, and so on.
    pub fn find_leaves(
        &self,
        planes: &[Leaf],
        height: usize,
        ids: &mut Vec<Id>,
        cursor: &mut LeafCursor,
    ) -> Result<(), TableFull> {
        if height == 1 {
            return self.leaves.find_all(planes, ids, &mut cursor.leaves, &self.added_bytes);
        }
        self.leaves.find_all(planes, &mut cursor.plane_ids, &mut cursor.leaves, &self.added_bytes)?;
        let stacks = cursor.plane_ids.chunks(height).map(Stack::of);
        cursor.wanted.clear();
        // A leaf of one plane needs no stack, and looking up the empty one adds nothing.
        cursor.wanted.extend(stacks.map(|stack| if stack.height() == 1 { Stack::EMPTY } else { stack }));
        self.stacks.find_all(&cursor.wanted, ids, &mut cursor.stacks, &self.added_bytes)?;
        for (id, planes) in ids.iter_mut().zip(cursor.plane_ids.chunks(height)) {
            *id = if *id == EMPTY { planes[0] } else { *id | STACKED };
        }
        Ok(())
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
