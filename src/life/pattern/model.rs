//! A pattern as it was read from a file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::life::world::tree::Tree;
use crate::life::world::{CellPos, Cells, Content, Count, Rule, Size, Topology};
use crate::shared::text::Message;

/// The cells of a pattern file, and everything else that the file states.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The cells, cropped to the live ones and moved to start at (0, 0). An empty pattern is one dead cell.
    pub cells: Content,
    pub rule: Option<Rule>,
    /// The size and edges of the world, if the file names them.
    pub topology: Option<Topology>,
    pub position: PatternPosition,
    pub generation: Count,
    pub about: About,
    /// Messages for the user about how the file was read, such as a part that was left out.
    pub notices: Vec<Message>,
}

/// Where a pattern's top left corner goes, in Golly's coordinates: from the middle of the world, with y
/// downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternPosition {
    Stated(CellPos),
    /// The file gives no position. As in Golly, its rectangle starts at the origin of the plane, and is
    /// centred in any other world.
    Implied {
        on_plane: CellPos,
        centred: CellPos,
    },
}

/// The name, author and comments of a pattern. None of them holds control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Pattern {
    /// Makes a pattern that goes in the middle of any world. `cells` must start at (0, 0).
    pub fn new(cells: impl Into<Content>) -> Self {
        let cells = cells.into();
        let centred = CellPos::ORIGIN.rect().centred(cells.size()).top_left();
        Self {
            cells,
            rule: None,
            topology: None,
            position: PatternPosition::Implied { on_plane: centred, centred },
            generation: Count::ZERO,
            about: About::default(),
            notices: Vec::new(),
        }
    }

    /// Makes a pattern that keeps the position of `tree`, which is in Golly's coordinates.
    pub fn of_tree(tree: Tree) -> Self {
        let Some(area) = tree.bounds() else { return Self::new(Cells::new(Size::ONE_CELL)) };
        Self {
            position: PatternPosition::Stated(area.top_left()),
            ..Self::new(Content::Tree { tree: Arc::new(tree), area })
        }
    }
}
