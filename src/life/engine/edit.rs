//! Changing cells. An edit that is refused changes nothing.

use super::{Algorithm, Engine, Fault, pinned};
use crate::life::world::tree::{Combine, Tree};
use crate::life::world::{Cells, Content, Rect, Soup};

/// A tree with no more is pasted into tiles as cells, rather than have all of them handed over.
const SMALL_TREE_BLOCKS: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Live cells are added, each in its own state.
    Or,
    /// The whole rectangle is replaced.
    Copy,
    /// Live cells toggle what is under them.
    Xor,
    /// Live cells kill what is under them.
    Erase,
}

impl PasteMode {
    /// For `Copy`, once the rectangle is cleared.
    pub(super) fn combine(self) -> Combine {
        match self {
            Self::Or | Self::Copy => Combine::Or,
            Self::Xor => Combine::Xor,
            Self::Erase => Combine::AndNot,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Dead,
    /// Dead cells come alive, and all others die.
    Invert,
    /// The soup's top left goes to that of the rectangle.
    Soup(Soup),
}

impl Engine {
    /// Adds `cells`, moved by so many columns and rows. They go through seams, and over dead edges.
    /// Those in states that the rule lacks count as dead.
    pub fn paste(&mut self, cells: &Cells, cols: i64, rows: i64, mode: PasteMode) -> Result<(), Fault> {
        self.contest.reset(&mut self.algorithms);
        let cells = cells.limited_to(&self.world.rule);
        let paste = |engine: &mut Self| engine.algorithms.holding_mut().paste(&cells, cols, rows, mode);
        if self.algorithm() == Algorithm::Tiles { self.with_room_for_tiles(paste) } else { paste(self) }
    }

    /// The same for a tree, whose cells are all in `rect`. It is flattened only where it has to be.
    pub fn paste_tree(
        &mut self,
        tree: &Tree,
        rect: Rect,
        cols: i64,
        rows: i64,
        mode: PasteMode,
    ) -> Result<(), Fault> {
        self.contest.reset(&mut self.algorithms);
        let may_hand_over =
            self.algorithm() == Algorithm::Tiles && pinned(self.world, &self.backend).is_none();
        if may_hand_over && (self.is_extinct() || tree.block_count() > SMALL_TREE_BLOCKS) {
            self.algorithms.hand_over()?;
        }
        match self.algorithm() {
            Algorithm::HashLife => self.algorithms.hashlife.paste_tree(tree, rect, [cols, rows], mode),
            Algorithm::Tiles => self.paste(&tree.read(rect)?, rect.col + cols, rect.row + rows, mode),
        }
    }

    /// [`Self::paste`] for cells in either form.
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

    /// `progress` is told the share done, from 0 to 1, and leaves the fill unfinished by failing.
    pub fn fill_with_progress(
        &mut self,
        rect: Rect,
        fill: Fill,
        mut progress: impl FnMut(f32) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.contest.reset(&mut self.algorithms);
        // Nothing repeats in a soup.
        if matches!(fill, Fill::Soup(_))
            && self.tree().is_some_and(Tree::is_empty)
            && self.backend.algorithm.is_none()
        {
            self.algorithms.swap();
        }
        match self.algorithm() {
            Algorithm::Tiles => {
                if let Fill::Soup(_) = fill {
                    let cells = rect.size.min(self.world.topology.extent().size).area();
                    self.wait_before_soup(cells, || progress(0.0))?;
                }
                self.with_room_for_tiles(|engine| engine.algorithms.tiles.fill(rect, fill, &mut progress))
            }
            Algorithm::HashLife => self.algorithms.hashlife.fill(rect, fill),
        }
    }

    /// Kills every cell. The generation stays, and so does what HashLife remembers.
    pub fn clear(&mut self) {
        self.contest.reset(&mut self.algorithms);
        self.algorithms.holding_mut().clear();
    }
}
