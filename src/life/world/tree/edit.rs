//! Editing a tree. Each edit builds its cells as a node aligned with the tree's own squares, and combines that node
//! with the root. An edit that fails leaves the cells unchanged.
//!
//! A node of *level* n has a side of 2^n cells, and its quarters are numbered 0 to 3 row by row. A tree's *alignment*
//! is where the borders between its nodes lie, which its centre decides.

use super::leaf::{LeafWords, joined};
use super::nodes::BLOCK_LEVEL;
use super::{Corner, EMPTY, Id, LEAF_LEVEL, Leaf, Memo, Node, Nodes, Tree, TreeFault};
use crate::life::world::{
    BLOCK_SIDE, CellPos, Cells, Combine, Orientation, Rect, Size, StateMap, Topology, Transform,
};
use crate::shared::memory::{self, Shortage};

/// A paste checks the memory budget after this many blocks.
const CHECK_INTERVAL: usize = 256;

impl Tree {
    #[cfg(test)]
    pub fn of_cells(cells: &Cells) -> Result<Self, TreeFault> {
        let mut tree = Self::default();
        tree.paste_cells(cells, 0, 0, Combine::Or)?;
        Ok(tree)
    }

    /// Combines `cells` with the tree, moved by `cols` and `rows`.
    pub fn paste_cells(
        &mut self,
        cells: &Cells,
        cols: i64,
        rows: i64,
        how: Combine,
    ) -> Result<(), TreeFault> {
        let Some(live) = cells.bounds() else { return self.combine(Node { id: EMPTY, ..self.root }, how) };
        let root = self.padded_root(moved_within_limit(live, cols, rows)?.grown(BLOCK_SIDE));
        // The node is first built in the alignment of `cells`, starting at the block that holds the root's top
        // left.
        let [left, top] = self.corner(root.level);
        let [first_block_col, first_block_row] = [left - i128::from(cols), top - i128::from(rows)]
            .map(|start| start.div_euclid(BLOCK_SIDE.into()));
        let mut positioned = Vec::new();
        let mut planes = Vec::new();
        for (at, _) in cells.blocks() {
            planes.clear();
            planes.extend(cells.planes().map(|plane| plane.block(at)));
            let position = [i128::from(at.row) - first_block_row, i128::from(at.col) - first_block_col]
                .map(|blocks| blocks as u64);
            positioned.push((position, self.nodes.add_block(&planes).id));
            if positioned.len().is_multiple_of(CHECK_INTERVAL) {
                // Each block has added up to four leaves in each plane.
                memory::check(Nodes::bytes_for(LEAF_LEVEL, (4 * planes.len() * positioned.len()) as u64), 0)?;
            }
        }
        let node = self.nodes.assemble(positioned, root.level);
        let corner = [
            first_block_col * i128::from(BLOCK_SIDE) + i128::from(cols),
            first_block_row * i128::from(BLOCK_SIDE) + i128::from(rows),
        ];
        self.combine_from(node, corner, how)
    }

    /// Combines `other` with the tree, moved by `cols` and `rows`.
    pub fn paste(&mut self, other: &Self, cols: i64, rows: i64, how: Combine) -> Result<(), TreeFault> {
        let Some(live) = other.bounds() else { return self.combine(Node { id: EMPTY, ..self.root }, how) };
        let destination = moved_within_limit(live, cols, rows)?;
        // An empty tree takes over the alignment of `other`, so that the squares that repeat in it still do.
        if self.is_empty()
            && let Ok(centre) = moved_within_limit(other.centre.rect(), cols, rows)
        {
            self.centre = centre.top_left();
        }
        let node = self.copy_of_root(other, destination)?;
        let [left, top] = other.corner(other.root.level);
        self.combine_from(node, [left + i128::from(cols), top + i128::from(rows)], how)
    }

    /// Returns a tree that has state 1 wherever these cells and `other` are in different states.
    pub fn differences(&self, other: &Self) -> Result<Self, TreeFault> {
        let highest = self.highest_state().max(other.highest_state());
        let mut differences = Self::default();
        // Two states differ if any of their binary digits does.
        for digit in 0..u8::BITS - highest.leading_zeros() {
            let to_digit = StateMap::from_fn(|state| state >> digit & 1);
            let mut differing = self.mapped(&to_digit)?;
            differing.paste(&other.mapped(&to_digit)?, 0, 0, Combine::Xor)?;
            differences.paste(&differing, 0, 0, Combine::Or)?;
        }
        Ok(differences)
    }

    /// Returns the same cells in a tree that is aligned to another centre. Fewer of its squares may be equal, so
    /// this gives up and returns `None` once it has built `most_nodes` nodes.
    pub fn recut(&self, centre: CellPos, most_nodes: usize) -> Result<Option<Self>, Shortage> {
        let mut recut = Self { centre, ..Self::default() };
        let Some(live) = self.bounds() else { return Ok(Some(recut)) };
        let node = recut.copy_of_root(self, live)?;
        let mut memo = WindowMemo::up_to(most_nodes);
        let root = recut.realign(node, self.corner(self.root.level), &mut memo)?;
        Ok((!memo.is_full() && recut.set_root(root).is_ok()).then_some(recut))
    }

    /// Copies the root of `other` into the top left of a node that is as large as a root that covers `destination`.
    fn copy_of_root(&mut self, other: &Self, destination: Rect) -> Result<Node, Shortage> {
        let level = self.padded_root(destination).level;
        let mut node = self.nodes.copy(&other.nodes, other.root, Orientation::UPRIGHT)?;
        while node.level < level {
            node = self.nodes.add_branch(node.level + 1, [node.id, EMPTY, EMPTY, EMPTY]);
        }
        Ok(node)
    }

    /// Puts all cells of `rect` into `state`.
    pub fn fill(&mut self, rect: Rect, state: u8) -> Result<(), TreeFault> {
        self.map_rect(rect, &StateMap::from_fn(|_| state))
    }

    /// Changes the state of each cell in `rect`.
    pub fn map_rect(&mut self, rect: Rect, map: &StateMap) -> Result<(), TreeFault> {
        // If empty space stays empty, only the part of `rect` that overlaps the live cells matters.
        let rect = match map.of(0) {
            0 => self.bounds().and_then(|live| live.intersection(rect)),
            _ => Some(moved_within_limit(rect, 0, 0)?),
        };
        let Some(rect) = rect else { return Ok(()) };
        let root = self.padded_root(rect);
        let mut done = Memo::default();
        let id = self.nodes.mapped(root, self.corners_in(root.level, rect), map, &mut done);
        done.check()?;
        self.set_root(Node { id, ..root })
    }

    /// Returns the part of the tree within `rect`, at the same coordinates.
    pub fn cropped(&self, rect: Rect) -> Result<Self, TreeFault> {
        let mut part = self.copied()?;
        let root = part.cropped_node(part.root, rect)?;
        part.set_root(root)?;
        Ok(part.copied()?)
    }

    /// Returns a copy that is rotated, mirrored and moved by `transform`.
    pub fn transformed(&self, transform: Transform) -> Result<Self, TreeFault> {
        let mut nodes = Nodes::default();
        let root = nodes.copy(&self.nodes, self.root, transform.orientation)?;
        let turn = Transform { origin: CellPos::ORIGIN, ..transform };
        // The tree turns about the point between four cells, and `centre` is the bottom right one of these.
        let centre =
            turn.rect(Rect::new(self.centre.moved(-1, -1), Size { width: 2, height: 2 })).bottom_right();
        let turned = Self { nodes, root, centre, ..Self::default() };
        let mut moved = Self::default();
        moved.paste(&turned, transform.origin.col, transform.origin.row, Combine::Or)?;
        Ok(moved)
    }

    /// Returns the root, padded with empty space until it covers `rect`.
    pub(super) fn padded_root(&mut self, rect: Rect) -> Node {
        let CellPos { col, row } = self.centre;
        let distances = [(col, rect.col), (row, rect.row), (rect.right(), col), (rect.bottom(), row)];
        let reach =
            distances.map(|(from, to)| i128::from(from) - i128::from(to)).into_iter().fold(0, i128::max);
        let mut root = self.root;
        while root.side() / 2 < reach {
            root = self.nodes.surrounded(root);
        }
        root
    }

    /// Combines `node`, whose top left is at `corner`, with the tree.
    fn combine_from(&mut self, node: Node, corner: Corner, how: Combine) -> Result<(), TreeFault> {
        let node = self.realign(node, corner, &mut WindowMemo::up_to(usize::MAX))?;
        self.combine(node, how)
    }

    /// Returns `node`, which has the tree's centre, with its cells moved by `offset`. They must stay inside it.
    pub(super) fn moved_node(&mut self, node: Node, offset: Corner) -> Result<Node, Shortage> {
        let [left, top] = self.corner(node.level);
        self.realign(node, [left + offset[0], top + offset[1]], &mut WindowMemo::up_to(usize::MAX))
    }

    /// Realigns `node`, whose top left is at `corner`, as a root of the same level. All its live cells must fit
    /// that root.
    fn realign(&mut self, node: Node, corner: Corner, memo: &mut WindowMemo) -> Result<Node, Shortage> {
        let offset = [0, 1].map(|axis| self.corner(node.level)[axis] - corner[axis]);
        // The new root is cut from a 2 x 2 group that is empty but for `node`. Where the root starts left of or above
        // `node`, `node` lies in the group's right or lower half.
        let mut four = [EMPTY; 4];
        let col = usize::from(offset[0] < 0);
        let row = usize::from(offset[1] < 0);
        four[col + 2 * row] = node.id;
        let id = self.nodes.cut_window(node.level, four, offset, memo);
        memo.done.check().map(|()| Node { id, ..node })
    }

    /// Combines `node` with the root. It must have the root's centre, and at least the root's level.
    fn combine(&mut self, node: Node, how: Combine) -> Result<(), TreeFault> {
        let mut root = self.root;
        while root.level < node.level {
            root = self.nodes.surrounded(root);
        }
        let mut done = Memo::default();
        let id = self.nodes.combined(node.level, [root.id, node.id], how, &mut done);
        done.check()?;
        self.set_root(Node { id, ..node })
    }
}

/// Trees are equal if they have the same cells, however they are aligned. If memory runs short during the
/// comparison, they count as unequal.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let Ok(mut difference) = self.copied() else { return false };
        difference.paste(other, 0, 0, Combine::Difference).is_ok() && difference.is_empty()
    }
}

/// Returns `rect` moved, or fails if that passes the limit of coordinates.
fn moved_within_limit(rect: Rect, cols: i64, rows: i64) -> Result<Rect, TreeFault> {
    let sums = [(rect.col, cols), (rect.right(), cols), (rect.row, rows), (rect.bottom(), rows)];
    let overflows = sums.iter().any(|(edge, by)| edge.checked_add(*by).is_none());
    if overflows || Topology::PLANE.is_past_limit(rect.moved(cols, rows)) {
        return Err(TreeFault::PastLimit);
    }
    Ok(rect.moved(cols, rows))
}

/// The results that [`Nodes::cut_window`] has already computed, with a limit on its size. Once it holds `most` entries,
/// further results are wrong.
struct WindowMemo {
    done: Memo<(u32, [Id; 4])>,
    most: usize,
}

impl WindowMemo {
    fn up_to(most: usize) -> Self {
        Self { done: Memo::default(), most }
    }

    fn is_full(&self) -> bool {
        self.done.count() >= self.most
    }
}

impl Nodes {
    /// Builds a node of `level` from the ids of blocks, each given with its row and column in blocks.
    pub fn assemble(&mut self, mut positioned: Vec<([u64; 2], Id)>, level: u32) -> Node {
        for level in BLOCK_LEVEL + 1..=level {
            let parent = |position: &[u64; 2]| position.map(|index| index / 2);
            positioned.sort_by_key(|(position, _)| parent(position));
            let sibling_groups = positioned.chunk_by(|(one, _), (next, _)| parent(one) == parent(next));
            let join = |siblings: &[([u64; 2], Id)]| {
                let mut quarters = [EMPTY; 4];
                siblings.iter().for_each(|([row, col], id)| quarters[(row % 2 * 2 + col % 2) as usize] = *id);
                (parent(&siblings[0].0), self.add_branch(level, quarters).id)
            };
            positioned = sibling_groups.map(join).collect();
        }
        Node { level, id: positioned.first().map_or(EMPTY, |(_, id)| *id) }
    }

    /// Cuts a square of `level` out of a 2 x 2 group of that level, starting at `offset` modulo the side.
    fn cut_window(&mut self, level: u32, four: [Id; 4], offset: Corner, memo: &mut WindowMemo) -> Id {
        let [cols, rows] = offset.map(|cells| cells.rem_euclid(1 << level));
        if four == [EMPTY; 4] || (cols, rows) == (0, 0) || memo.is_full() {
            return four[0];
        }
        if let Some(id) = memo.done.get(&(level, four)) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            self.add_by_planes(four, |four| Leaf::cut_from(&joined(four), cols as usize, rows as usize))
        } else {
            // The group's quarters form a 4 x 4 grid. Each quarter of the result is cut from 2 x 2 of them.
            let parts = four.map(|id| self.quarters(Node { level, id }));
            let part = |col: usize, row: usize| parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
            let [first_col, first_row] = [cols, rows].map(|cells| (cells >> (level - 1)) as usize);
            let quarters = [0, 1, 2, 3].map(|index| {
                let (col, row) = (first_col + index % 2, first_row + index / 2);
                let four = [part(col, row), part(col + 1, row), part(col, row + 1), part(col + 1, row + 1)];
                self.cut_window(level - 1, four, offset, memo)
            });
            self.add_branch(level, quarters).id
        };
        memo.done.insert((level, four), id);
        id
    }

    /// Combines two nodes of `level`, given as `[old, new]`, cell by cell.
    pub(super) fn combined(
        &mut self,
        level: u32,
        pair: [Id; 2],
        how: Combine,
        done: &mut Memo<(u32, [Id; 2])>,
    ) -> Id {
        let [old, new] = pair;
        if old == EMPTY || new == EMPTY {
            return if old == EMPTY && how != Combine::AndNot { new } else { old };
        }
        if let Some(id) = done.get(&(level, pair)) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            let words = |leaf: &Leaf| -> LeafWords { bytemuck::cast(leaf.0) };
            let [occupied, even] =
                [0, 1].map(|plane| pair.map(|id| words(self.leaf(self.stack(id).0[plane]))));
            self.add_by_planes(pair, |leaves| {
                let leaves = leaves.map(words);
                let at = |[old, new]: &[LeafWords; 2], word: usize| [old[word], new[word]];
                let combined: LeafWords = std::array::from_fn(|word| {
                    how.apply(at(&leaves, word), at(&occupied, word), at(&even, word))
                });
                Leaf(bytemuck::cast(combined))
            })
        } else {
            let [old, new] = pair.map(|id| self.quarters(Node { level, id }));
            let quarters =
                [0, 1, 2, 3].map(|index| self.combined(level - 1, [old[index], new[index]], how, done));
            self.add_branch(level, quarters).id
        };
        done.insert((level, pair), id);
        id
    }
}
