//! Making a decision tree of a `@TABLE`. `transitions` and `shape` define the terms.
//!
//! Each transition becomes a small tree for each combination of values of its bound variables. These *parts* are merged
//! in order, so that the first match wins. Only parts of about the same number of transitions are merged, as in a merge
//! sort, which keeps the work near the size of the result. Two parts whose merged tree would be huge stay apart.

use super::limits::{MOST_ENTRIES, MOST_WORK};
use super::shape::RingSymmetry;
use super::transitions::{Transition, TransitionTable};
use crate::life::world::rule::decision::{
    Choice, DecisionTree, Diagram, MIDDLE, TooLarge, UNCHANGED, UNMATCHED,
};

/// The most work for merging two parts; see [`Diagram::work_left`].
const WORK_FOR_A_MERGE: u64 = 1 << 20;
/// Nodes that are no longer in use are freed whenever this many children have been added.
const GARBAGE_ALLOWED: usize = 1 << 22;

pub fn compile(table: &TransitionTable) -> Result<DecisionTree, TooLarge> {
    let mut compiler = Compiler {
        diagram: Diagram::new(MOST_WORK),
        width: table.states.into(),
        symmetry: table.symmetry,
        images: table.shape.images(table.symmetry),
        roots: Vec::new(),
        counts: Vec::new(),
        size_in_use: 0,
    };
    for transition in &table.transitions {
        compiler.add(transition)?;
    }
    compiler.merge_all()?;
    compiler.free_garbage()?;
    let cells = [&[MIDDLE], table.shape.ring].concat();
    Ok(DecisionTree::new(&compiler.diagram, &compiler.roots, table.states, cells))
}

struct Compiler {
    diagram: Diagram,
    /// The number of states.
    width: usize,
    symmetry: RingSymmetry,
    images: Vec<Vec<usize>>,
    /// The root of each part.
    roots: Vec<Choice>,
    /// The transitions in each of the last parts. The parts before those were too large to merge with the next.
    counts: Vec<usize>,
    /// The size of the diagram after garbage was last freed.
    size_in_use: usize,
}

impl Compiler {
    fn add(&mut self, transition: &Transition) -> Result<(), TooLarge> {
        let combinations = transition.bound.iter().map(|values| values.len()).product();
        for mut combination in 0..combinations {
            // The variables count like the wheels of an odometer, of which the first turns fastest.
            let mut values = Vec::new();
            for states in &transition.bound {
                values.push(states[combination % states.len()]);
                combination /= states.len();
            }
            let sets: Vec<_> = transition.cells.iter().map(|term| term.states(&values)).collect();
            let outcome = transition.next.as_ref().map_or(UNCHANGED, |term| term.states(&values)[0].into());
            let part = self.tree_for(&sets, outcome)?;
            self.push(part)?;
        }
        Ok(())
    }

    /// Returns the tree for all images of a transition, given the states that it allows in each of its cells.
    fn tree_for(&mut self, sets: &[&[u8]], outcome: Choice) -> Result<Choice, TooLarge> {
        let ring = &sets[1..];
        let mut neighbours = UNMATCHED;
        if self.symmetry == RingSymmetry::Permute {
            let mut sorted = ring.to_vec();
            sorted.sort_unstable();
            let mut known = vec![None; 1 << ring.len()];
            known[0] = Some(outcome);
            neighbours = in_any_order(&mut self.diagram, self.width, &sorted, known.len() - 1, &mut known)?;
        }
        for image in &self.images {
            let mut tree = outcome;
            for place in image.iter().rev() {
                tree = requiring(&mut self.diagram, self.width, ring[*place], tree)?;
            }
            neighbours = self.diagram.first_match(neighbours, tree)?;
        }
        requiring(&mut self.diagram, self.width, sets[0], neighbours)
    }

    fn push(&mut self, part: Choice) -> Result<(), TooLarge> {
        self.roots.push(part);
        self.counts.push(1);
        while matches!(self.counts[..], [.., earlier, later] if earlier <= later) {
            self.merge_last_two()?;
        }
        if self.diagram.size() > self.size_in_use + GARBAGE_ALLOWED {
            self.free_garbage()?;
        }
        Ok(())
    }

    fn merge_all(&mut self) -> Result<(), TooLarge> {
        while self.counts.len() > 1 {
            self.merge_last_two()?;
        }
        if self.roots.is_empty() {
            self.roots.push(UNMATCHED);
        }
        Ok(())
    }

    /// If that is too much work, the last part is never merged with an earlier one.
    fn merge_last_two(&mut self) -> Result<(), TooLarge> {
        let last = self.roots.len() - 1;
        let held_back = self.diagram.work_left.saturating_sub(WORK_FOR_A_MERGE);
        self.diagram.work_left -= held_back;
        let merged = self.diagram.first_match(self.roots[last - 1], self.roots[last]);
        self.diagram.work_left += held_back;
        let count = self.counts.pop().unwrap_or(0);
        match merged {
            Ok(merged) => {
                self.roots.truncate(last);
                self.roots[last - 1] = merged;
                self.counts.last_mut().into_iter().for_each(|earlier| *earlier += count);
            }
            Err(TooLarge) if held_back > 0 => self.counts = vec![count],
            Err(TooLarge) => return Err(TooLarge),
        }
        Ok(())
    }

    fn free_garbage(&mut self) -> Result<(), TooLarge> {
        self.diagram.keep_only(&mut self.roots);
        self.size_in_use = self.diagram.size();
        if self.size_in_use > MOST_ENTRIES { Err(TooLarge) } else { Ok(()) }
    }
}

/// Returns the node that leads to `rest` if the next cell is in one of these `states`.
fn requiring(diagram: &mut Diagram, width: usize, states: &[u8], rest: Choice) -> Result<Choice, TooLarge> {
    let children = &mut [UNMATCHED; 256][..width];
    states.iter().for_each(|state| children[usize::from(*state)] = rest);
    diagram.node(children)
}

/// Returns the tree that matches if each remaining cell can be paired with one of the `sets` that is still `unused`.
/// That has a bit for each set, and is the index of the result in `known`. Equal sets must be next to each other.
fn in_any_order(
    diagram: &mut Diagram,
    width: usize,
    sets: &[&[u8]],
    unused: usize,
    known: &mut [Option<Choice>],
) -> Result<Choice, TooLarge> {
    if let Some(tree) = known[unused] {
        return Ok(tree);
    }
    let mut tree = UNMATCHED;
    let mut previous = None;
    for (index, states) in sets.iter().enumerate().filter(|(index, _)| unused >> index & 1 == 1) {
        // Of several equal sets, only the first has to be tried.
        if previous.replace(states) != Some(states) {
            let rest = in_any_order(diagram, width, sets, unused & !(1 << index), known)?;
            let starting_with_set = requiring(diagram, width, states, rest)?;
            tree = diagram.first_match(tree, starting_with_set)?;
        }
    }
    known[unused] = Some(tree);
    Ok(tree)
}
