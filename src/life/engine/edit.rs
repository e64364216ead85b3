//! Changing an engine's cells. An edit that is refused changes nothing.

use super::edit_modes::{Fill, PasteMode};
use super::fault::Fault;
use super::state::Engine;
use super::stepper::Algorithm;
use crate::life::world::tree::Tree;
use crate::life::world::{BLOCK_SIDE, Cells, Combine, Content, Rect, StateMap, World};

/// Pasting a tree with more 64x64 blocks than this, and than the world has, moves the world to HashLife unless the
/// algorithm is fixed. An empty world moves for a tree of any size.
const SMALL_TREE_BLOCKS: u64 = 4096;
const BLOCK_CELLS: u128 = (BLOCK_SIDE * BLOCK_SIDE) as u128;

impl Engine {
    /// Pastes `cells`, moved by `cols` and `rows`. They wrap across joined edges, and are cut off at dead ones.
    /// Cells in states that the rule lacks count as dead.
    pub fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        if mode == PasteMode::And {
            let mut pasted = Tree::default();
            pasted.paste_cells(cells, cols, rows, Combine::Or)?;
            return self.erase_differing(&pasted, cells.rect().moved(cols, rows));
        }
        let highest = cells.highest_state();
        if !self.world.rule.has_state(highest) {
            return self.paste(
                &cells.mapped(&StateMap::limiting_to(self.world.rule.states())),
                cols,
                rows,
                mode,
            );
        }
        self.prepare_to_add(highest, mode)?;
        self.add_cells_to(self.algorithm(), |steppers| steppers.active_mut().paste(cells, cols, rows, mode))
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
        if mode == PasteMode::And {
            let mut pasted = Tree::default();
            pasted.paste(tree, cols, rows, Combine::Or)?;
            return self.erase_differing(&pasted, rect.moved(cols, rows));
        }
        let highest = tree.highest_state();
        if !self.world.rule.has_state(highest) {
            let limited = tree.mapped(&StateMap::limiting_to(self.world.rule.states()))?;
            return self.paste_tree(&limited, rect, cols, rows, mode);
        }
        self.prepare_to_add(highest, mode)?;
        if let Some(algorithm) = self.free_to_switch_to(Algorithm::is_memoizing) {
            let blocks = tree.block_count();
            let is_large = blocks > SMALL_TREE_BLOCKS.max(self.steppers.active_mut().block_count()?);
            if self.steppers.active().is_extinct() || is_large {
                self.hand_over_if_it_fits(algorithm)?;
            }
        }
        match self.steppers.active_mut().paste_tree(tree, rect, cols, rows, mode) {
            Some(outcome) => outcome,
            None => self.paste(&tree.read(rect)?, rect.col + cols, rect.row + rows, mode),
        }
    }

    /// Kills the cells in `rect` whose state is not the one that `pasted` has in the same place.
    fn erase_differing(&mut self, pasted: &Tree, rect: Rect) -> Result<(), Fault> {
        let old = match self.tree() {
            Some(tree) => tree.seen_in(self.world.topology, rect)?,
            None => Content::from(self.read(rect)?).to_tree(rect.col, rect.row)?,
        };
        if old.is_empty() {
            return Ok(());
        }
        self.paste_tree(&old.differences(pasted)?, rect, 0, 0, PasteMode::Erase)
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
        let state = fill.highest_state();
        if !self.world.rule.has_state(state) {
            return Err(Fault::Refused(self.world.rule.lacks_state(state.into())));
        }
        self.prepare_to_add(state, PasteMode::Or)?;
        if let Fill::Soup(_) = fill {
            let cell_count = rect.size.min(self.world.topology.extent().size).area();
            // Nothing repeats in a soup, so a world that will be largely soup is better run by brute force.
            if let Some(algorithm) = self.free_to_switch_to(|algorithm| !algorithm.is_memoizing())
                && u128::from(self.steppers.active_mut().block_count()?) <= 2 * cell_count / BLOCK_CELLS
            {
                self.hand_over_if_it_fits(algorithm)?;
            }
            if self.algorithm().can_use_gpu() {
                self.wait_before_soup(cell_count, || progress(0.0))?;
            }
        }
        self.add_cells_to(self.algorithm(), |steppers| steppers.active_mut().fill(rect, fill, &mut progress))
    }

    /// Kills every cell. The generation stays, and so do the results that HashLife remembers.
    pub fn clear(&mut self) {
        self.forget_measurements();
        self.steppers.active_mut().clear();
    }

    /// Call this before an edit that brings cells in states up to `highest`. If the [stepped rule](Self::stepped) lacks
    /// that state, the world moves to steppers that have it.
    fn prepare_to_add(&mut self, highest: u8, mode: PasteMode) -> Result<(), Fault> {
        self.forget_measurements();
        if mode == PasteMode::Erase || self.stepped.rule.has_state(highest) {
            return Ok(());
        }
        self.rebuild(&self.world.clone(), highest)
    }

    /// Replaces this engine by a copy in `world`, which can hold the states up to `highest`.
    pub(super) fn rebuild(&mut self, world: &World, highest: u8) -> Result<(), Fault> {
        let mut copy = Self::with_states_up_to(highest, world, &self.backend)?;
        copy.copy_cells_from(self)?;
        *self = Self { cell_updates: self.cell_updates, ..copy };
        Ok(())
    }

    /// Gives this empty engine the cells, the generation and the schedule of `source`, with the states converted to its
    /// own rule.
    pub(super) fn copy_cells_from(&mut self, source: &mut Self) -> Result<(), Fault> {
        let map = self.world.rule.conversion_from(&source.world.rule);
        let keeps_states = map.keeps_up_to(source.highest_possible_state());
        let extent = source.world.topology.extent();
        match source.tree() {
            Some(tree) if keeps_states => self.paste_tree(tree, extent, 0, 0, PasteMode::Or)?,
            Some(tree) => self.paste_tree(&tree.mapped(&map)?, extent, 0, 0, PasteMode::Or)?,
            None if keeps_states => source.strips(|strip| self.paste(strip, 0, 0, PasteMode::Or))?,
            None => source.strips(|strip| self.paste(&strip.mapped(&map), 0, 0, PasteMode::Or))?,
        }
        self.set_generation(source.generation.clone());
        self.schedule = source.schedule_under(&self.world.rule);
        self.pending_change = source.pending_change;
        Ok(())
    }

    /// Moves the cells to `algorithm`, unless they are too many for it.
    fn hand_over_if_it_fits(&mut self, algorithm: Algorithm) -> Result<(), Fault> {
        match self.steppers.hand_over(algorithm) {
            Err(Fault::MemoryFull(_) | Fault::GpuFull { .. } | Fault::TooLargeToFlatten) => Ok(()),
            outcome => outcome,
        }
    }

    /// Returns an algorithm that `is_wanted`, unless the active one already is, or the user has pinned one.
    fn free_to_switch_to(&self, is_wanted: impl Fn(Algorithm) -> bool) -> Option<Algorithm> {
        if self.fixed_algorithm().is_some() || is_wanted(self.algorithm()) {
            return None;
        }
        self.steppers.idle_algorithms().find(|algorithm| is_wanted(*algorithm))
    }
}
