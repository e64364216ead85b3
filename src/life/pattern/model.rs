//! A pattern as it was read from a file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Content, Count, Rule, Size, Spot, Topology};
use crate::shared::text::Message;

/// All that a pattern file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// Cropped to the live cells, from (0, 0); a single dead cell if there are none.
    pub cells: Content,
    pub rule: Option<Rule>,
    /// The file's own world.
    pub topology: Option<Topology>,
    pub position: PatternPosition,
    pub generation: Count,
    pub about: About,
    /// What the user should know about the way the file was read.
    pub notices: Vec<Message>,
}

/// The top left of a pattern in Golly's coordinates: from the middle of the world, y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternPosition {
    Stated(Spot),
    /// The file gives none. Like Golly, we start its rectangle at the origin of the plane, and centre it
    /// in any other world.
    Implied {
        on_plane: Spot,
        centred: Spot,
    },
}

/// The words that come with a pattern. They hold no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

impl Pattern {
    /// `cells`, which start at (0, 0), in the middle of any world.
    pub fn new(cells: impl Into<Content>) -> Self {
        let cells = cells.into();
        let centred = Spot::ORIGIN.rect().centred(cells.size()).top_left();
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

    /// `tree` is in Golly's coordinates.
    pub fn of_tree(tree: Tree) -> Self {
        let Some(area) = tree.bounds() else { return Self::new(Cells::new(Size::ONE_CELL)) };
        Self {
            position: PatternPosition::Stated(area.top_left()),
            ..Self::new(Content::Tree { tree: Arc::new(tree), area })
        }
    }
}
