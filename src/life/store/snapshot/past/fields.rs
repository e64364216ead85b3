//! The JSON of a saved world's past, which holds its start and its edits, but not the cells of their
//! patterns.
//!
//! A *pattern* here is the cells of the start or of a paste. Pasts exist from snapshot version 4 on, so their worlds
//! are read as that version. Each `of` converts a value to its JSON form, and each `to_...` converts it back and checks
//! it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::super::anchor::AnchorFields;
use super::super::chunk::damaged;
use super::super::rule_files::{RuleFileFields, RuleFiles};
use super::super::version::Version;
use super::super::world::WorldFields;
use super::model::{PastEdit, PastStart, StoredPasteMode};
use crate::life::world::{Content, Count, Density, MAX_COORDINATE, Rect, Size, Soup, World};
use crate::shared::text::Message;

/// An edit may reach beyond the edge of the plane, but only so far that differences still fit in an `i64`.
const MAX_EDIT_COORDINATE: i64 = MAX_COORDINATE / 2 * 3;
/// A density is stored as an integer multiple of this.
const DENSITY_UNIT: f64 = 1.0 / (1u64 << 32) as f64;

#[derive(Serialize, Deserialize)]
pub struct PastFields {
    pub start: StartFields,
    pub edits: Vec<EditFields>,
    /// The start and the pastes refer to these by index.
    pub patterns: Vec<PatternFields>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rule_files: Vec<RuleFileFields>,
}

#[derive(Serialize, Deserialize)]
pub struct StartFields {
    #[serde(flatten)]
    world: WorldFields,
    pub generation: Count,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soup: Option<SoupFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<AnchorFields>,
}

impl StartFields {
    pub fn of(start: &PastStart, pattern: Option<usize>, rule_files: &mut RuleFiles) -> Self {
        let soup = start.soup.map(|(soup, size)| SoupFields {
            density: soup.density.in_units(),
            seed: soup.seed,
            size: [size.width as u64, size.height as u64],
        });
        let world = WorldFields::of(&start.world, rule_files);
        Self {
            world,
            generation: start.generation.clone(),
            soup,
            pattern,
            anchor: AnchorFields::of(&start.anchor),
        }
    }

    pub fn to_world(&self, rule_files: &RuleFiles) -> Result<World, Message> {
        self.world.world(Version::Four, rule_files)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SoupFields {
    density: u64,
    seed: u64,
    size: [u64; 2],
}

impl SoupFields {
    pub fn to_soup_and_size(&self) -> Result<(Soup, Size), Message> {
        let [width, height] = self.size;
        Ok((soup(self.density, self.seed), Size::new(width, height)?))
    }
}

fn soup(density: u64, seed: u64) -> Soup {
    Soup { density: Density::new(density as f64 * DENSITY_UNIT), seed }
}

#[derive(Serialize, Deserialize)]
pub struct PatternFields {
    pub rect: RectFields,
    /// The number of bit planes in each block, or `None` if the pattern is stored as a tree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planes: Option<usize>,
}

/// A rectangle's column, row, width and height.
#[derive(Serialize, Deserialize)]
pub struct RectFields([i64; 4]);

impl RectFields {
    /// Returns `None` for a rectangle that [`Self::to_rect`] would reject.
    pub fn of(rect: Rect) -> Option<Self> {
        is_in_bounds(rect, 0, 0).then_some(Self([rect.col, rect.row, rect.size.width, rect.size.height]))
    }

    pub fn to_rect(&self) -> Result<Rect, Message> {
        let [col, row, width, height] = self.0;
        let rect = Rect { col, row, size: Size { width, height } };
        if is_in_bounds(rect, 0, 0) { Ok(rect) } else { Err(damaged()) }
    }
}

/// Whether `rect`, moved by `cols` and `rows`, is not empty and lies within [`MAX_EDIT_COORDINATE`].
fn is_in_bounds(rect: Rect, cols: i64, rows: i64) -> bool {
    let is_near = |coordinate: i128| coordinate.abs() <= MAX_EDIT_COORDINATE.into();
    let is_side_valid = |start: i64, length: i64, shift: i64| {
        let start = i128::from(start) + i128::from(shift);
        length > 0 && is_near(shift.into()) && is_near(start) && is_near(start + i128::from(length))
    };
    is_side_valid(rect.col, rect.size.width, cols) && is_side_valid(rect.row, rect.size.height, rows)
}

#[derive(Serialize, Deserialize)]
pub struct EditFields {
    pub generation: Count,
    pub change: ChangeFields,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeFields {
    Paste {
        pattern: usize,
        col: i64,
        row: i64,
        mode: StoredPasteMode,
    },
    Clear(RectFields),
    Invert(RectFields),
    Fill {
        rect: RectFields,
        state: u8,
    },
    Replace {
        rect: RectFields,
        from: u8,
        to: u8,
    },
    Soup {
        rect: RectFields,
        density: u64,
        seed: u64,
    },
    /// A change of rule or of shape stores the complete world that results from it.
    Rule(WorldFields),
    Reshape(WorldFields),
    Advance,
}

impl ChangeFields {
    /// `index_of` stores the cells of a paste and returns their index. Returns `None` if that fails, or if
    /// the edit could not be read back.
    pub fn of(
        change: &PastEdit,
        world_after: &World,
        rule_files: &mut RuleFiles,
        index_of: &mut impl FnMut(&Arc<Content>) -> Option<usize>,
    ) -> Option<Self> {
        Some(match *change {
            PastEdit::Paste { ref cells, col, row, .. } if !is_in_bounds(cells.rect(), col, row) => {
                return None;
            }
            PastEdit::Paste { ref cells, col, row, mode } => {
                Self::Paste { pattern: index_of(cells)?, col, row, mode }
            }
            PastEdit::Advance => Self::Advance,
            PastEdit::Clear(rect) => Self::Clear(RectFields::of(rect)?),
            PastEdit::Invert(rect) => Self::Invert(RectFields::of(rect)?),
            PastEdit::Fill(rect, state) => Self::Fill { rect: RectFields::of(rect)?, state },
            PastEdit::Replace { rect, from, to } => Self::Replace { rect: RectFields::of(rect)?, from, to },
            PastEdit::Soup(rect, Soup { density, seed }) => {
                Self::Soup { rect: RectFields::of(rect)?, density: density.in_units(), seed }
            }
            PastEdit::Rule(_) => Self::Rule(WorldFields::of(world_after, rule_files)),
            PastEdit::Reshape(_) => Self::Reshape(WorldFields::of(world_after, rule_files)),
        })
    }

    pub fn to_edit(&self, patterns: &[Arc<Content>], rule_files: &RuleFiles) -> Result<PastEdit, Message> {
        Ok(match self {
            &Self::Paste { pattern, col, row, mode } => {
                let cells = patterns.get(pattern).filter(|cells| is_in_bounds(cells.rect(), col, row));
                PastEdit::Paste { cells: Arc::clone(cells.ok_or_else(damaged)?), col, row, mode }
            }
            Self::Advance => PastEdit::Advance,
            Self::Clear(rect) => PastEdit::Clear(rect.to_rect()?),
            Self::Invert(rect) => PastEdit::Invert(rect.to_rect()?),
            Self::Fill { rect, state } => PastEdit::Fill(rect.to_rect()?, *state),
            Self::Replace { rect, from, to } => {
                PastEdit::Replace { rect: rect.to_rect()?, from: *from, to: *to }
            }
            Self::Soup { rect, density, seed } => PastEdit::Soup(rect.to_rect()?, soup(*density, *seed)),
            Self::Rule(world) => PastEdit::Rule(world.world(Version::Four, rule_files)?.rule),
            Self::Reshape(world) => PastEdit::Reshape(world.world(Version::Four, rule_files)?.topology),
        })
    }
}
