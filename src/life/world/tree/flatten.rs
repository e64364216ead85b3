//! Flattening: converting a tree to blocks of 64 x 64 cells, either all at once or in *strips* of a few rows of blocks.

use super::fault::MOST_FLAT_BLOCKS;
use super::nodes::BLOCK_LEVEL;
use super::{Corner, EMPTY, Node, Nodes, Summaries, Tree, TreeFault};
use crate::life::world::{BLOCK_SIDE, Block, BlockPos, CellPos, Cells, Rect, StripVisitor, affordable_strip};
use crate::shared::memory;
use crate::shared::text::Message;

/// The height of a strip in cells, if memory allows.
const STRIP_ROWS: i64 = 8 * BLOCK_SIDE;

impl Tree {
    /// Returns about how many blocks have a live cell. The count saturates.
    pub fn block_count(&self) -> u64 {
        self.summary(self.root).blocks
    }

    /// Fails if the tree has too many occupied blocks to be flattened.
    pub fn check_flat_size(&self) -> Result<(), TreeFault> {
        if self.block_count() > MOST_FLAT_BLOCKS { Err(TreeFault::TooLargeToFlatten) } else { Ok(()) }
    }

    /// Returns the cells in `rect`, moved to start at (0, 0).
    pub fn read(&self, rect: Rect) -> Result<Cells, TreeFault> {
        memory::check(0, self.blocks_under(rect)? * self.plane_count() as u64 * Cells::BLOCK_BYTES)?;
        let mut cells = Cells::new(rect.size);
        self.add_to(&mut cells, rect, CellPos::ORIGIN.moved(-rect.col, -rect.row));
        Ok(cells)
    }

    /// Returns the first strip with a live cell at `row` or below, and the row after that strip. `row` must be the
    /// first row of a block.
    pub fn strip_from(&self, row: i64) -> Result<Option<(Cells, i64)>, TreeFault> {
        self.check_flat_size()?;
        self.strip_of_any_tree_from(row)
    }

    /// Does the same as [`Self::strip_from`] however many strips there are, for a caller that keeps none of them.
    pub fn strip_of_any_tree_from(&self, row: i64) -> Result<Option<(Cells, i64)>, TreeFault> {
        let Some(live) = self.bounds().filter(|live| row < live.bottom()) else { return Ok(None) };
        let below = Rect::spanning(CellPos { col: live.col, row: row.max(live.row) }, live.bottom_right());
        let first = self.walk(below, |walk, node, corner| walk.first_row(node, corner)).unwrap_or(live.row);
        let top = BlockPos::holding(CellPos { col: 0, row: first }).top_left().row;
        let band = Rect::spanning(
            CellPos { col: live.col, row: top },
            CellPos { col: live.right() - 1, row: top + STRIP_ROWS - 1 },
        );
        let planes = self.plane_count() as u64;
        let band =
            affordable_strip(band, |band| self.blocks_under(band).unwrap_or(MOST_FLAT_BLOCKS) * planes)?;
        let mut strip = Cells::over(band.intersection(live).unwrap_or(band));
        self.add_to(&mut strip, band, CellPos::ORIGIN);
        Ok(Some((strip, band.bottom())))
    }

    /// Returns these cells as a [`crate::life::world::StripProducer`].
    pub fn source(&self) -> impl FnMut(&mut StripVisitor<'_>) -> Result<(), Message> {
        |visit| {
            // The first strip is the topmost, wherever it lies.
            let mut row = i64::MIN;
            while let Some((strip, next)) = self.strip_from(row)? {
                visit(&strip)?;
                row = next;
            }
            Ok(())
        }
    }

    /// Counts the occupied blocks that reach into `rect`, in the tree's own alignment.
    fn blocks_under(&self, rect: Rect) -> Result<u64, TreeFault> {
        let mut blocks = 0;
        self.walk(rect, |walk, node, corner| walk.count(node, corner, &mut blocks))?;
        Ok(blocks)
    }

    /// Adds the blocks that reach into `rect` to `cells`, with the tree's cell (0, 0) at `origin`.
    fn add_to(&self, cells: &mut Cells, rect: Rect, origin: CellPos) {
        let mut add = |plane, block: &Block, [col, row]: Corner| {
            cells.plane_mut(plane).overlay_block(block, origin.col + col as i64, origin.row + row as i64);
        };
        self.walk(rect, |walk, node, corner| walk.visit_blocks(node, corner, &mut add));
    }

    /// Starts a traversal of `rect`, by calling `from_root` with the root and its top left.
    fn walk<T>(&self, rect: Rect, from_root: impl FnOnce(&mut Walk<'_>, Node, Corner) -> T) -> T {
        self.with_summaries(|summaries| {
            from_root(
                &mut Walk { nodes: &self.nodes, summaries, rect },
                self.root,
                self.corner(self.root.level),
            )
        })
    }
}

/// A traversal of the nodes whose live cells may reach into a rectangle.
struct Walk<'a> {
    nodes: &'a Nodes,
    summaries: &'a mut Summaries,
    rect: Rect,
}

impl Walk<'_> {
    /// Returns the bounds of a node's live cells, if they overlap the rectangle.
    fn live_bounds(&mut self, node: Node, corner: Corner) -> Option<Rect> {
        let live = (node.id != EMPTY).then(|| self.summaries.of(self.nodes, node).rect(corner));
        live.filter(|live| live.intersection(self.rect).is_some())
    }

    /// Adds the node's occupied blocks that reach into the rectangle to `blocks`, and fails once there are too many.
    fn count(&mut self, node: Node, corner: Corner, blocks: &mut u64) -> Result<(), TreeFault> {
        let Some(live) = self.live_bounds(node, corner) else { return Ok(()) };
        if node.level > BLOCK_LEVEL && !self.rect.holds(live) {
            let mut quarters = self.nodes.live_quarters(node, corner);
            return quarters.try_for_each(|(quarter, corner)| self.count(quarter, corner, blocks));
        }
        *blocks = blocks.saturating_add(self.summaries.of(self.nodes, node).blocks);
        if *blocks > MOST_FLAT_BLOCKS { Err(TreeFault::TooLargeToFlatten) } else { Ok(()) }
    }

    /// Calls `visit` with each plane of each occupied block of the node that reaches into the rectangle, and with its top left.
    fn visit_blocks(&mut self, node: Node, corner: Corner, visit: &mut impl FnMut(usize, &Block, Corner)) {
        match self.live_bounds(node, corner) {
            None => {}
            Some(_) if node.level == BLOCK_LEVEL => {
                let leaves = self.nodes.quarters(node);
                (0..self.nodes.height(leaves))
                    .for_each(|plane| visit(plane, &self.nodes.block(leaves, plane), corner));
            }
            Some(_) => self
                .nodes
                .live_quarters(node, corner)
                .for_each(|(node, at)| self.visit_blocks(node, at, visit)),
        }
    }

    /// Returns the rectangle's first row with a live cell, or a row that is less than a block's height above it.
    fn first_row(&mut self, node: Node, corner: Corner) -> Option<i64> {
        let live = self.live_bounds(node, corner)?;
        if node.level == BLOCK_LEVEL || live.row >= self.rect.row {
            return Some(live.row.max(self.rect.row));
        }
        self.nodes
            .live_quarters(node, corner)
            .filter_map(|(quarter, corner)| self.first_row(quarter, corner))
            .min()
    }
}
