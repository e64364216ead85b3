//! The parts of a saved world's past: how the world started, and the edits since.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::life::world::{Anchor, Content, Count, Rect, Rule, Size, Soup, Topology, World};

/// The world and the generation of a starting pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct PastStart {
    pub world: World,
    pub generation: Count,
    /// The soup that the world started as, and its size along any endless side. A start has a soup or cells,
    /// never both.
    pub soup: Option<(Soup, Size)>,
    /// Where the labels and commands counted from, before any move to another world.
    pub anchor: Anchor,
}

/// An edit, as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub enum PastEdit {
    /// Pastes `cells`, moved by `col` columns and `row` rows.
    Paste {
        cells: Arc<Content>,
        col: i64,
        row: i64,
        mode: StoredPasteMode,
    },
    Clear(Rect),
    Invert(Rect),
    /// Every cell gets this state.
    Fill(Rect, u8),
    /// The cells in one state get another.
    Replace {
        rect: Rect,
        from: u8,
        to: u8,
    },
    Soup(Rect, Soup),
    Rule(Rule),
    Reshape(Topology),
    /// Every cell advances by one generation, which is not counted.
    Advance,
}

/// How pasted cells are combined with the cells under them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredPasteMode {
    Or,
    Copy,
    Xor,
    Erase,
    And,
}

impl PastEdit {
    pub(super) fn world_after(&self, before: &World) -> World {
        match *self {
            Self::Rule(ref rule) => before.with_rule(rule.clone()),
            Self::Reshape(topology) => before.with_topology(topology),
            _ => before.clone(),
        }
    }
}
