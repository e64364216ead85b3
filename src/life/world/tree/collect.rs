//! Garbage collection. Nodes refer only to the level below, so one sweep down the levels marks the nodes to keep, and
//! one sweep up compacts the tables. The nodes keep their order, but their ids change. *Pinned* nodes are those that
//! the caller still holds.
//!
//! In the lists of marks and of new ids for the level of leaves, the stacks (see `stack`) follow the leaves.

use super::entry::TableEntry;
use super::nodes::Nodes;
use super::table::Table;
use super::{EMPTY, Id, Node, STACKED, Tree, UNKNOWN};

/// What a collection keeps besides the pinned nodes. A node's *results* are the later generations that
/// HashLife has cached for it.
#[derive(Clone, Copy, PartialEq)]
enum Retention {
    /// Everything in `Results`, and the newest 25% of the branches of each level, which are the likeliest to be needed
    /// again.
    ResultsAndNewest,
    /// The results of every node that is kept.
    Results,
    /// Only the results of the pinned nodes.
    OwnResults,
}

impl Tree {
    /// Does the same as [`Nodes::collect_garbage`], and also keeps the pattern.
    pub fn collect_garbage(&mut self, pinned: &mut [Node], bytes: u64) {
        self.summaries = Default::default();
        let mut kept = [&*pinned, &[self.root]].concat();
        self.nodes.collect_garbage(&mut kept, bytes);
        self.root = kept[pinned.len()];
        pinned.copy_from_slice(&kept[..pinned.len()]);
    }
}

impl Nodes {
    /// Frees the nodes that are not needed, and updates the ids in `pinned`, which must be above the lowest level. Those
    /// nodes and their own results always stay. More of HashLife's cache stays if the total then takes at most `bytes`.
    pub fn collect_garbage(&mut self, pinned: &mut [Node], bytes: u64) {
        self.leaves.drop_index();
        self.stacks.drop_index();
        self.branches.iter_mut().for_each(Table::drop_index);
        let lowest = self.lowest_level();
        let leaf_count = self.count(lowest);
        let fits = |marks: &Vec<Vec<bool>>| {
            let count = |marks: &[bool]| marks.iter().filter(|kept| **kept).count();
            let (leaves, stacks) = marks[lowest as usize].split_at(leaf_count);
            let on_level = |level| count(if level == lowest { leaves } else { &marks[level as usize] });
            self.memory_of(on_level, count(stacks)) <= bytes
        };
        let mut larger_markings = [Retention::ResultsAndNewest, Retention::Results]
            .into_iter()
            .map(|retention| self.mark(pinned, retention));
        let marks = larger_markings.find(fits).unwrap_or_else(|| self.mark(pinned, Retention::OwnResults));

        let mut renumber = |level: u32, new_ids: &[Id]| {
            let nodes = pinned.iter_mut().filter(|node| node.level == level);
            nodes.for_each(|node| node.id = new_ids[node.id as usize]);
        };
        let (leaf_marks, stack_marks) = marks[lowest as usize].split_at(leaf_count);
        let mut new_ids = if self.has_bytes() {
            compact(&mut self.branches[lowest as usize], leaf_marks)
        } else {
            compact(&mut self.leaves, leaf_marks)
        };
        new_ids.extend(compact(&mut self.stacks, stack_marks).into_iter().map(|id| id | STACKED));
        for stack in &mut self.stacks.entries {
            stack.0 = stack.0.map(|id| new_ids[id as usize]);
        }
        for (level, table) in (0..).zip(&mut self.branches).skip(lowest as usize + 1) {
            // `below` maps the old ids of the level below to their new ids. A result that was freed becomes unknown.
            let below = std::mem::replace(&mut new_ids, compact(table, &marks[level as usize]));
            let moved = |id: Id| below.get(position(id, leaf_count)).copied().unwrap_or(UNKNOWN);
            for branch in &mut table.entries {
                branch.quarters = branch.quarters.map(moved);
                branch.results = branch.results.map(moved);
            }
            renumber(level, &new_ids);
        }
    }

    /// Returns, by level and id, whether each node is to be kept.
    fn mark(&self, pinned: &[Node], retention: Retention) -> Vec<Vec<bool>> {
        let lowest = self.lowest_level();
        let leaf_count = self.count(lowest);
        let count = |level| match level {
            _ if level < lowest => 0,
            _ if level == lowest => leaf_count + self.stacks.entries.len(),
            _ => self.count(level),
        };
        let mark_all = |marks: &mut [bool], ids: &[Id]| {
            for id in ids {
                if let Some(mark) = marks.get_mut(position(*id, leaf_count)) {
                    *mark = true;
                }
            }
        };
        let mut marks: Vec<_> = (0..self.levels()).map(|level| vec![false; count(level)]).collect();
        for node in pinned.iter().filter(|node| node.id != EMPTY) {
            let level = node.level as usize;
            marks[level][node.id as usize] = true;
            mark_all(&mut marks[level - 1], &self.branches[level].entries[node.id as usize].results);
        }
        for level in (lowest as usize + 1..marks.len()).rev() {
            let [below, here] = &mut marks[level - 1..=level] else { continue };
            let count = here.len();
            let first_kept_as_new =
                if retention == Retention::ResultsAndNewest { count - count / 4 } else { count };
            here[first_kept_as_new..].fill(true);
            for (branch, _) in self.branches[level].entries.iter().zip(here).filter(|(_, kept)| **kept) {
                mark_all(below, &branch.quarters);
                if retention != Retention::OwnResults {
                    mark_all(below, &branch.results);
                }
            }
        }
        marks.iter_mut().for_each(|marks| mark_all(marks, &[EMPTY]));
        let (leaves, stacks) = marks[lowest as usize].split_at_mut(leaf_count);
        stacks[EMPTY as usize] = true;
        for (stack, _) in self.stacks.entries.iter().zip(stacks).filter(|(_, kept)| **kept) {
            mark_all(leaves, &stack.0);
        }
        marks
    }
}

/// Returns the place of `id` in a list for its level. That of [`UNKNOWN`] lies beyond any list.
fn position(id: Id, leaf_count: usize) -> usize {
    id.checked_sub(STACKED).map_or(id as usize, |stack| leaf_count + stack as usize)
}

/// Removes the unmarked entries. Returns the new id of each old entry, or [`UNKNOWN`] if it was removed.
fn compact<T: TableEntry>(table: &mut Table<T>, marks: &[bool]) -> Vec<Id> {
    let mut kept = marks.iter();
    table.entries.retain(|_| kept.next() == Some(&true));
    table.entries.shrink_to_fit();
    let mut ids = 0..;
    marks.iter().map(|kept| kept.then(|| ids.next()).flatten().unwrap_or(UNKNOWN)).collect()
}
