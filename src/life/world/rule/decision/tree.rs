//! [`DecisionTree`]: the form of a rule file in which the CPU and the GPU look up a cell's next state.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::diagram::{Choice, Diagram, UNMATCHED};

/// The number of the middle cell of a 3x3 square.
pub const MIDDLE: usize = 4;

/// Every path from a root looks at all the [cells](Self::cells), so a lookup has no branches.
#[derive(PartialEq)]
pub struct DecisionTree {
    states: u16,
    cells: Vec<usize>,
    entries: Vec<u32>,
    roots: Vec<u32>,
}

impl DecisionTree {
    /// Copies the trees of `roots`, whose variables are the states of `cells`.
    pub fn new(diagram: &Diagram, roots: &[Choice], states: u16, cells: Vec<usize>) -> Self {
        let width = usize::from(states);
        let mut level = IndexSet::<Choice, FxBuildHasher>::default();
        let roots = roots.iter().map(|root| (level.insert_full(*root).0 * width) as u32).collect();
        let mut entries = Vec::new();
        for depth in 1..=cells.len() {
            let next_start = entries.len() + level.len() * width;
            for choice in std::mem::take(&mut level) {
                entries.extend((0..width).map(|state| diagram.child(choice, state)).map(|child| {
                    if depth == cells.len() {
                        child
                    } else {
                        (next_start + level.insert_full(child).0 * width) as u32
                    }
                }));
            }
        }
        Self { states, cells, entries, roots }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// Lists the cells of the 3x3 square that the tree looks at, in that order. The middle cell is among them.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Returns the nodes, each of which is an entry for every state. An entry is the index at which the next node
    /// starts. For the last cell it is an [outcome](Choice).
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Returns the indices at which a lookup starts. If one ends in [`UNMATCHED`] the next is tried, and after the last
    /// the cell keeps its state. There are several only for a table whose single tree would be huge.
    pub fn roots(&self) -> &[u32] {
        &self.roots
    }

    /// Tells whether a neighbour in `state` always has the same effect as one in state 0. With several roots, or a
    /// table that spells out when a cell stays as it is, the answer may wrongly be no.
    pub fn ignores_neighbours_in(&self, state: u8) -> bool {
        let mut start = 0;
        (1..).zip(&self.cells).all(|(depth, cell)| {
            // The nodes are stored level by level, and the first entry of a level leads to the start of the next.
            let end =
                if depth == self.cells.len() { self.entries.len() } else { self.entries[start] as usize };
            let mut nodes = self.entries[start..end].chunks(self.states.into());
            start = end;
            *cell == MIDDLE || nodes.all(|node| node[usize::from(state)] == node[0])
        })
    }

    /// Returns the next state of the middle one of nine cells, which are given row by row.
    pub fn next_state(&self, square: [u8; 9]) -> u8 {
        let mut next = 0;
        self.look_up(&square, 3, [0].into_iter(), |_, state| next = state);
        next
    }

    /// Looks up many cells of a `grid` that has a byte for each, and `pitch` bytes from one row to the next. For each
    /// of `corners`, it calls `put` with that index and with the next state of the cell below and to the right of it.
    #[inline]
    pub fn look_up(
        &self,
        grid: &[u8],
        pitch: usize,
        corners: impl Iterator<Item = usize>,
        put: impl FnMut(usize, u8),
    ) {
        // With a constant number of cells, the compiler unrolls the walk down the tree.
        match self.cells.len() {
            3 => self.look_up_with::<3>(grid, pitch, corners, put),
            5 => self.look_up_with::<5>(grid, pitch, corners, put),
            7 => self.look_up_with::<7>(grid, pitch, corners, put),
            _ => self.look_up_with::<9>(grid, pitch, corners, put),
        }
    }

    #[inline(always)]
    fn look_up_with<const CELLS: usize>(
        &self,
        grid: &[u8],
        pitch: usize,
        corners: impl Iterator<Item = usize>,
        mut put: impl FnMut(usize, u8),
    ) {
        let last = 2 * pitch + 2;
        let offsets: [usize; CELLS] =
            std::array::from_fn(|index| (self.cells[index] / 3 * pitch + self.cells[index] % 3).min(last));
        let entries = &self.entries[..];
        let (first_root, other_roots) = self.roots.split_first().expect("a tree has a root");
        for corner in corners {
            let square = &grid[corner..][..last + 1];
            let walk = |root: &u32| {
                offsets.iter().fold(*root, |node, at| entries[node as usize + usize::from(square[*at])])
            };
            let mut outcome = walk(first_root);
            for root in other_roots {
                if outcome != UNMATCHED {
                    break;
                }
                outcome = walk(root);
            }
            put(
                corner,
                std::hint::select_unpredictable(outcome >= UNMATCHED, square[pitch + 1], outcome as u8),
            );
        }
    }
}
