//! Pattern files: reading them whatever their format, placing them in a world, and writing them.
//!
//! A file is read whole into a [`Pattern`] before any world changes. The bytes pass through `input`
//! (gzip, limits) and `lines` (encoding, line ends, markup); `detect` finds the format by content, and that
//! format's reader fills in a `Draft`.

mod animation;
pub mod apgcode;
mod archive;
mod cell_list;
mod density_map;
mod detect;
mod draft;
mod drawing;
mod filler;
mod grid;
mod input;
mod legend;
pub mod library;
mod life_1x;
mod limits;
mod lines;
mod link;
mod macrocell;
mod markup;
mod mcell;
mod metadata;
mod other_images;
mod place;
mod plaintext;
mod plaintext_field;
mod png_image;
mod rle;
mod rle_syntax;
mod rows;
mod rule_hints;
mod rule_text;
#[cfg(test)]
mod tests;
mod write;
mod write_limits;

use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use animation::Animation;
pub use density_map::Shades;
pub use input::{open_within_limit, peek};
pub use metadata::Heading;
pub use place::Overrides;
pub use rle::rle_text;
pub use write::{Format, clipboard_text, write};

use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Content, Count, Rule, Size, Spot, Topology};
use crate::shared::text::{Message, in_file, msg};
use draft::Draft;
use limits::ReadLimits;
use lines::Lines;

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

    /// Reads a file, standard input or the clipboard's text, which errors call `name`. `rule` replaces
    /// the file's own, which then need not be one that Lifefield runs.
    pub fn read(stream: impl Read, name: &str, rule: Option<Rule>) -> Result<Self, Message> {
        Self::read_into(Draft::new(rule, ReadLimits::Full), stream).map_err(|ReadError { line, cause }| {
            match line {
                0 => in_file(name, cause),
                line => msg!("error-at-line", file = name, line = line.to_string(), cause = cause),
            }
        })
    }

    /// Gives up early on a large file. The error is the bare cause.
    pub fn read_for_preview(stream: impl Read) -> Result<Self, Message> {
        Self::read_into(Draft::new(None, ReadLimits::Preview), stream).map_err(|failure| failure.cause)
    }

    fn read_into(mut draft: Draft, stream: impl Read) -> Result<Self, ReadError> {
        let (start, stream) = input::unpacked(stream, draft.limits).map_err(Message::from)?;
        if start.starts_with(archive::SIGNATURE) {
            archive::read(stream, &mut draft, |file, draft| {
                let (start, stream) = input::unpacked(file, draft.limits).map_err(Message::from)?;
                read_unpacked(&start, stream, draft)
            })?;
        } else {
            read_unpacked(&start, stream, &mut draft)?;
        }
        Ok(draft.finish()?)
    }
}

struct ReadError {
    /// 0 if it is about the whole file.
    line: u64,
    cause: Message,
}

impl From<Message> for ReadError {
    fn from(cause: Message) -> Self {
        Self { line: 0, cause }
    }
}

fn read_unpacked(start: &[u8], stream: Box<dyn Read + '_>, draft: &mut Draft) -> Result<(), ReadError> {
    if start.starts_with(png_image::SIGNATURE) {
        return Ok(png_image::read(stream, draft)?);
    }
    if let Some(format) = other_images::format_of(start) {
        return Ok(other_images::read(stream, format, draft)?);
    }
    let mut lines = Lines::new(stream);
    detect::read(&mut lines, draft).map_err(|cause| ReadError { line: lines.number, cause })
}
