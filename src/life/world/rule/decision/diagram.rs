//! Building decision trees in which equal subtrees are stored once.
//!
//! A *node* has one child for each value of the next variable, which is usually the state of a cell. A node does not
//! know which variable that is: it follows from the node's depth below the root.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A node of a [`Diagram`], or an *outcome*, which no further variable changes. An outcome is a state, [`UNMATCHED`] or
/// [`UNCHANGED`].
pub type Choice = u32;

/// The outcome where no transition applies.
pub const UNMATCHED: Choice = 256;
/// The outcome of a transition that leaves a cell in any of several states as it is. All those states share its tree.
pub const UNCHANGED: Choice = UNMATCHED + 1;
const FIRST_NODE: Choice = UNCHANGED + 1;
/// Making or finding a node costs about as much as this many of its children, however few it has.
const WORK_FOR_A_NODE: u64 = 16;
/// Results of [`Diagram::first_match`] are forgotten when there are this many, which keeps them in the cache.
const MOST_REMEMBERED: usize = 1 << 18;

/// A diagram has used up the work that it was allowed.
#[derive(Debug)]
pub struct TooLarge;

pub struct Diagram {
    nodes: IndexSet<Box<[Choice]>, FxBuildHasher>,
    /// For each node, whether any path from it ends in [`UNMATCHED`].
    has_gaps: Vec<bool>,
    /// The children of all nodes together.
    size: usize,
    /// The work that may still be done, in children. Every node that is made or found uses some up.
    pub work_left: u64,
    first_matches: FxHashMap<[Choice; 2], Choice>,
    /// The children of the nodes that [`Self::node_from`] is making, with those of the innermost call last.
    unfinished: Vec<Choice>,
}

impl Diagram {
    pub fn new(work: u64) -> Self {
        Self {
            nodes: IndexSet::default(),
            has_gaps: Vec::new(),
            size: 0,
            work_left: work,
            first_matches: FxHashMap::default(),
            unfinished: Vec::new(),
        }
    }

    /// Returns the number of children of all nodes together, whether or not they are still in use.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_outcome(choice: Choice) -> bool {
        choice < FIRST_NODE
    }

    /// An outcome has no children.
    pub fn children(&self, choice: Choice) -> &[Choice] {
        choice.checked_sub(FIRST_NODE).map_or(&[], |index| &self.nodes[index as usize])
    }

    /// Returns where `choice` leads if the next variable has `value`. An outcome leads to itself.
    pub fn child(&self, choice: Choice, value: usize) -> Choice {
        self.children(choice).get(value).copied().unwrap_or(choice)
    }

    fn has_gaps(&self, choice: Choice) -> bool {
        choice.checked_sub(FIRST_NODE).map_or(choice == UNMATCHED, |index| self.has_gaps[index as usize])
    }

    /// Returns the node with these children, or their outcome if they all are the same one.
    pub fn node(&mut self, children: &[Choice]) -> Result<Choice, TooLarge> {
        let work = children.len() as u64 + WORK_FOR_A_NODE;
        self.work_left = self.work_left.checked_sub(work).ok_or(TooLarge)?;
        if Self::is_outcome(children[0]) && children.iter().all(|child| *child == children[0]) {
            return Ok(children[0]);
        }
        let index = self.nodes.get_index_of(children).unwrap_or_else(|| {
            self.has_gaps.push(children.iter().any(|child| self.has_gaps(*child)));
            self.size += children.len();
            self.nodes.insert_full(children.into()).0
        });
        Ok(FIRST_NODE + index as Choice)
    }

    /// Does the same as [`Self::node`] with the children that `child_for` makes for the values below `width`.
    pub fn node_from(
        &mut self,
        width: usize,
        mut child_for: impl FnMut(&mut Self, usize) -> Result<Choice, TooLarge>,
    ) -> Result<Choice, TooLarge> {
        let start = self.unfinished.len();
        let made = (0..width).try_for_each(|value| {
            let child = child_for(self, value)?;
            self.unfinished.push(child);
            Ok(())
        });
        let mut unfinished = std::mem::take(&mut self.unfinished);
        let node = made.and_then(|()| self.node(&unfinished[start..]));
        unfinished.truncate(start);
        self.unfinished = unfinished;
        node
    }

    /// Returns the tree that has the outcomes of `first`, and those of `second` wherever that is [`UNMATCHED`].
    #[inline]
    pub fn first_match(&mut self, first: Choice, second: Choice) -> Result<Choice, TooLarge> {
        if first == UNMATCHED {
            return Ok(second);
        }
        if second == UNMATCHED || first == second || !self.has_gaps(first) {
            return Ok(first);
        }
        self.fill_gaps(first, second)
    }

    fn fill_gaps(&mut self, node: Choice, filling: Choice) -> Result<Choice, TooLarge> {
        if let Some(known) = self.first_matches.get(&[node, filling]) {
            return Ok(*known);
        }
        // Neighbouring values often have the same children, which then need no lookup.
        let mut last_pair = [UNMATCHED; 2];
        let mut last_result = UNMATCHED;
        let filled = self.node_from(self.children(node).len(), |diagram, value| {
            let pair = [diagram.child(node, value), diagram.child(filling, value)];
            if pair != last_pair {
                last_pair = pair;
                last_result = diagram.first_match(pair[0], pair[1])?;
            }
            Ok(last_result)
        })?;
        if self.first_matches.len() >= MOST_REMEMBERED {
            self.first_matches.clear();
        }
        self.first_matches.insert([node, filling], filled);
        Ok(filled)
    }

    /// Frees the nodes that `roots` do not lead to, and gives the roots their new numbers.
    pub fn keep_only(&mut self, roots: &mut [Choice]) {
        let index_of = |choice: Choice| choice.checked_sub(FIRST_NODE).map(|index| index as usize);
        let mut is_kept = vec![false; self.nodes.len()];
        roots.iter().filter_map(|root| index_of(*root)).for_each(|index| is_kept[index] = true);
        // A node is always made after its children.
        for (index, children) in self.nodes.iter().enumerate().rev() {
            if is_kept[index] {
                children.iter().filter_map(|child| index_of(*child)).for_each(|child| is_kept[child] = true);
            }
        }
        let old = std::mem::replace(self, Self::new(self.work_left));
        let mut new_numbers: Vec<Choice> = (0..FIRST_NODE).collect();
        for ((mut children, has_gaps), is_kept) in old.nodes.into_iter().zip(old.has_gaps).zip(is_kept) {
            new_numbers.push(FIRST_NODE + self.nodes.len() as Choice);
            if is_kept {
                children.iter_mut().for_each(|child| *child = new_numbers[*child as usize]);
                self.size += children.len();
                self.has_gaps.push(has_gaps);
                self.nodes.insert(children);
            }
        }
        roots.iter_mut().for_each(|root| *root = new_numbers[*root as usize]);
    }
}
