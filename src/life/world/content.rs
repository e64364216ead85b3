//! A rectangle of cells stored either as blocks or as a quadtree, for patterns, the clipboard and pastes.

use std::borrow::Cow;
use std::sync::Arc;

use super::tree::{Tree, TreeFault};
use super::{Cells, Combine, Count, Orientation, Rect, Size, StateMap, Topology, Transform};
use crate::shared::memory;

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Cells(Cells),
    /// `area` holds every live cell of the tree, and its top left counts as (0, 0).
    Tree {
        tree: Arc<Tree>,
        area: Rect,
    },
}

impl From<Cells> for Content {
    fn from(cells: Cells) -> Self {
        Self::Cells(cells)
    }
}

impl Content {
    /// Copies what is seen in `area` of a world of this topology, whose cells are `tree`.
    pub fn of_tree(tree: &Tree, topology: Topology, area: Rect) -> Result<Self, TreeFault> {
        Ok(Self::Tree { tree: Arc::new(tree.seen_in(topology, area)?), area })
    }

    /// Returns the rectangle of the cells. For a tree it starts at (0, 0).
    pub fn rect(&self) -> Rect {
        match self {
            Self::Cells(cells) => cells.rect(),
            Self::Tree { area, .. } => area.size.rect(),
        }
    }

    pub fn size(&self) -> Size {
        self.rect().size
    }

    /// Returns the smallest rectangle that holds every live cell, in the coordinates of [`Self::rect`].
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Cells(cells) => cells.bounds(),
            Self::Tree { tree, area } => tree.bounds().map(|live| live.moved(-area.col, -area.row)),
        }
    }

    /// Returns about how many blocks have a live cell.
    pub fn block_count(&self) -> u64 {
        match self {
            Self::Cells(cells) => cells.block_count(),
            Self::Tree { tree, .. } => tree.block_count(),
        }
    }

    /// Returns a tree of the cells, moved by `cols` and `rows` from where [`Self::rect`] has them.
    pub fn to_tree(&self, cols: i64, rows: i64) -> Result<Tree, TreeFault> {
        let mut moved = Tree::default();
        match self {
            Self::Cells(cells) => moved.paste_cells(cells, cols, rows, Combine::Or)?,
            Self::Tree { tree, area } => moved.paste(tree, cols - area.col, rows - area.row, Combine::Or)?,
        }
        Ok(moved)
    }

    pub fn population(&self) -> Count {
        match self {
            Self::Cells(cells) => cells.population().into(),
            Self::Tree { tree, .. } => tree.population(),
        }
    }

    /// Returns the approximate bytes held.
    pub fn memory(&self) -> u64 {
        match self {
            Self::Cells(cells) => cells.memory(),
            Self::Tree { tree, .. } => tree.memory(),
        }
    }

    /// Returns the highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        match self {
            Self::Cells(cells) => cells.highest_state(),
            Self::Tree { tree, .. } => tree.highest_state(),
        }
    }

    /// Returns the cells with their states changed. State 0 must stay as it is.
    pub fn mapped(&self, map: &StateMap) -> Result<Cow<'_, Self>, TreeFault> {
        if map.keeps_up_to(self.highest_state()) {
            return Ok(Cow::Borrowed(self));
        }
        memory::check(0, self.memory())?;
        Ok(Cow::Owned(match self {
            Self::Cells(cells) => cells.mapped(map).into(),
            Self::Tree { tree, area } => Self::Tree { tree: Arc::new(tree.mapped(map)?), area: *area },
        }))
    }

    /// Returns a rotated or mirrored copy, which starts at (0, 0).
    pub fn oriented(&self, orientation: Orientation) -> Result<Self, TreeFault> {
        memory::check(0, self.memory())?;
        Ok(match self {
            Self::Cells(cells) => cells.oriented(orientation).into(),
            Self::Tree { tree, area } => {
                // Turning the whole plane onto itself keeps every cell within the limit of coordinates.
                let plane = Topology::PLANE.extent();
                let turn = Transform::placing(plane, orientation, plane.top_left());
                Self::Tree { tree: Arc::new(tree.transformed(turn)?), area: turn.rect(*area) }
            }
        })
    }

    /// Returns the cells as blocks. A tree is converted, which fails if it has too many occupied blocks or if memory
    /// runs short.
    pub fn flattened(&self) -> Result<Cow<'_, Cells>, TreeFault> {
        match self {
            Self::Cells(cells) => Ok(Cow::Borrowed(cells)),
            Self::Tree { tree, area } => tree.read(*area).map(Cow::Owned),
        }
    }
}
