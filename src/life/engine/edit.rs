//! Changing an engine's cells. An edit that is refused changes nothing.

use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::state::Engine;
use super::stepper::Algorithm;
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Content, Rect};

/// Pasting a tree with more 64x64 blocks than this moves the world to HashLife, unless the algorithm is fixed. An
/// empty world moves for a tree of any size.
const SMALL_TREE_BLOCKS: u64 = 4096;

impl Engine {
    /// Pastes `cells`, moved by `cols` and `rows`. They wrap across joined edges, and are cut off at dead ones.
    /// Cells in states that the rule lacks count as dead.
    pub fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.reset_auto_select();
        let cells = cells.limited_to(&self.world.rule);
        self.add_cells_to(self.algorithm(), |steppers| steppers.active_mut().paste(&cells, cols, rows, mode))
    }

    /// Pastes a quadtree whose cells all lie in `rect`, as [`Self::paste`] does. It is expanded into plain cells only
    /// if the active algorithm cannot paste a tree.
    pub fn paste_tree(
        &mut self,
        tree: &Tree,
        rect: Rect,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        self.reset_auto_select();
        if let Some(algorithm) = self.free_to_switch_to(Algorithm::is_memoizing)
            && (self.is_extinct() || tree.block_count() > SMALL_TREE_BLOCKS)
        {
            self.steppers.hand_over(algorithm)?;
        }
        match self.steppers.active_mut().paste_tree(tree, rect, cols, rows, mode) {
            Some(outcome) => outcome,
            None => self.paste(&tree.read(rect)?, rect.col + cols, rect.row + rows, mode),
        }
    }

    /// Pastes cells in either form, with the top left corner of their rectangle at `cols` and `rows`.
    pub fn paste_content(
        &mut self,
        content: &Content,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        match content {
            Content::Cells(cells) => self.paste(cells, cols, rows, mode),
            Content::Tree { tree, area } => {
                self.paste_tree(tree, *area, cols - area.col, rows - area.row, mode)
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, fill: Fill) -> Result<(), Fault> {
        self.fill_with_progress(rect, fill, |_| Ok(()))
    }

    /// Tiles call `progress` with the share that is done, from 0 to 1, starting again for each part of `rect` beyond a
    /// joined edge. HashLife does not call it. If `progress` fails, the fill stays unfinished.
    pub fn fill_with_progress(
        &mut self,
        rect: Rect,
        fill: Fill,
        mut progress: impl FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.reset_auto_select();
        if let Fill::Soup(_) = fill {
            // Nothing repeats in a soup, so an empty world that gets one is better run by brute force.
            if let Some(algorithm) = self.free_to_switch_to(|algorithm| !algorithm.is_memoizing())
                && self.is_extinct()
            {
                self.steppers.hand_over(algorithm)?;
            }
            if self.algorithm().can_use_gpu() {
                let cell_count = rect.size.min(self.world.topology.extent().size).area();
                self.wait_before_soup(cell_count, || progress(0.0))?;
            }
        }
        self.add_cells_to(self.algorithm(), |steppers| steppers.active_mut().fill(rect, fill, &mut progress))
    }

    /// Kills every cell. The generation stays, and so do the results that HashLife remembers.
    pub fn clear(&mut self) {
        self.reset_auto_select();
        self.steppers.active_mut().clear();
    }

    /// Returns an algorithm that `is_wanted`, unless the active one already is, or the user has pinned one.
    fn free_to_switch_to(&self, is_wanted: impl Fn(Algorithm) -> bool) -> Option<Algorithm> {
        if self.fixed_algorithm().is_some() || is_wanted(self.algorithm()) {
            return None;
        }
        self.steppers.idle_algorithms().find(|algorithm| is_wanted(*algorithm))
    }
}
