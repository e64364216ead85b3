//! Editing HashLife's tree. An edit that fails leaves the cells as they were.
//!
//! On a torus, a rectangle that crosses a seam is edited as several *pieces*, each inside the world.

use super::state::HashLife;
use crate::life::engine::edit_modes::{Fill, PasteMode};
use crate::life::engine::fault::Fault;
use crate::life::world::tree::Tree;
use crate::life::world::{
    BLOCK_SIDE, Block, CellPos, Cells, Piece, Rect, Soup, StateMap, Topology, planes_for,
};
use crate::shared::memory;

impl HashLife {
    pub(super) fn paste_cells(
        &mut self,
        cells: &Cells,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        let how = mode.combine(self.blocks.family());
        let landing = cells.rect().moved(cols, rows);
        self.paste_in_pieces(landing, mode, |tree, piece| {
            let Some(piece) = piece else { return Ok(tree.paste_cells(cells, cols, rows, how)?) };
            memory::check(0, cells.memory())?;
            let part = cells.cropped(piece.to_copy.rect(piece.rect).moved(-cols, -rows));
            Ok(tree.paste_cells(&part, piece.rect.col, piece.rect.row, how)?)
        })
    }

    /// The live cells of `other` must all lie in `rect`.
    pub(super) fn paste_other_tree(
        &mut self,
        other: &Tree,
        rect: Rect,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        let how = mode.combine(self.blocks.family());
        self.paste_in_pieces(rect.moved(cols, rows), mode, |tree, piece| {
            let Some(piece) = piece else { return Ok(tree.paste(other, cols, rows, how)?) };
            let part = other.cropped(piece.to_copy.rect(piece.rect).moved(-cols, -rows))?;
            let CellPos { col, row } = piece.to_copy.origin;
            Ok(tree.paste(&part, cols - col, rows - row, how)?)
        })
    }

    /// Calls `paste` for each piece of `landing`, or once with `None` if that crosses no seam.
    fn paste_in_pieces(
        &mut self,
        landing: Rect,
        mode: PasteMode,
        paste: impl Fn(&mut Tree, Option<Piece>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let topology = self.topology;
        self.edit(|tree| {
            if mode == PasteMode::Copy {
                map_pieces(tree, topology, landing, &StateMap::from_fn(|_| 0))?;
            }
            if !crosses_seam(topology, landing) {
                return paste(tree, None);
            }
            topology.pieces_once(landing).try_for_each(|piece| paste(tree, Some(piece)))
        })
    }

    pub(super) fn fill_rect(&mut self, rect: Rect, fill: Fill) -> Result<(), Fault> {
        let topology = self.topology;
        let map = fill.state_map(self.blocks.family());
        match fill.soup() {
            Some(soup) => self.fill_with_soup(rect, soup),
            None => self.edit(|tree| map_pieces(tree, topology, rect, &map)),
        }
    }

    fn fill_with_soup(&mut self, rect: Rect, soup: Soup) -> Result<(), Fault> {
        let rect = Rect { size: rect.size.min(self.topology.extent().size), ..rect };
        // The soup is in memory as blocks first, and then also as leaves, which take about twice as much. That
        // makes three times the size of the blocks.
        let blocks = rect.grown(BLOCK_SIDE).size.area() / (BLOCK_SIDE * BLOCK_SIDE) as u128;
        let states = self.blocks.rule().soup_states();
        let needed = blocks * 3 * (planes_for((states - 1) as u8) * size_of::<Block>()) as u128;
        let needed = u64::try_from(needed).unwrap_or(u64::MAX);
        if needed > self.budget() {
            return Err(self.shortage(needed).into());
        }
        if needed > memory::room() {
            self.drop_caches();
        }
        self.paste_cells(&soup.cells_with_states(rect.size, states), rect.col, rect.row, PasteMode::Copy)
    }

    pub(super) fn drop_caches(&mut self) {
        self.end_collection();
        self.drop_unfinished_leap();
        self.collect_now(&mut [], 0);
    }

    /// Applies `change` to the tree. If memory runs out, it frees the caches and tries once more.
    fn edit(&mut self, change: impl Fn(&mut Tree) -> Result<(), Fault>) -> Result<(), Fault> {
        let outcome = self.try_edit(&change);
        if !matches!(outcome, Err(Fault::MemoryFull(_))) {
            return outcome;
        }
        self.drop_caches();
        self.try_edit(&change).inspect_err(|_| self.drop_caches())
    }

    fn try_edit(&mut self, change: impl FnOnce(&mut Tree) -> Result<(), Fault>) -> Result<(), Fault> {
        self.drop_unfinished_leap();
        let mut old_root = self.tree.root();
        let centre = self.tree.centre();
        let outcome = change(&mut self.tree).and_then(|()| self.check_room_after_edit(&mut old_root));
        match outcome {
            Ok(()) => self.restart_leaps(),
            Err(_) => self.tree.set_root_around(old_root, centre)?,
        }
        outcome
    }
}

fn crosses_seam(topology: Topology, rect: Rect) -> bool {
    topology.has_seams() && !topology.extent().holds(rect)
}

fn map_pieces(tree: &mut Tree, topology: Topology, rect: Rect, map: &StateMap) -> Result<(), Fault> {
    if !crosses_seam(topology, rect) {
        return Ok(tree.map_rect(rect, map)?);
    }
    topology.pieces_once(rect).try_for_each(|piece| Ok(tree.map_rect(piece.rect, map)?))
}
