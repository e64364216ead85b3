//! Pattern files: reading them whatever their format, placing them in a world, and writing them.
//!
//! A file is read whole into a [`Pattern`] before any world changes. The bytes pass through `input`
//! (gzip, limits) and `lines` (encoding, line ends, markup); `detect` finds the format by content, and that
//! format's reader fills in a `Draft`.

mod animation;
pub mod apgcode;
mod archive;
mod cell_list;
mod detect;
mod diagram;
mod draft;
mod filler;
mod grid;
mod heading;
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
mod other_pictures;
mod picture;
mod place;
mod plaintext;
mod remark;
mod rle;
mod rle_header;
mod rows;
mod rule_clues;
mod rule_text;
mod shades;
#[cfg(test)]
mod tests;
mod write;
mod write_limits;

use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use animation::Animation;
pub use heading::Heading;
pub use input::{open_within_limit, peek};
pub use place::Overrides;
pub use rle::rle_text;
pub use shades::Shades;
pub use write::{Format, clipboard_text, write};

use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Content, Count, Rule, Size, Spot, Topology};
use crate::shared::text::{Message, in_file, msg};
use draft::Draft;
use limits::Limits;
use lines::Lines;

/// All that a pattern file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// Cropped to the live cells, from (0, 0); a single dead cell if there are none.
    pub cells: Content,
    pub rule: Option<Rule>,
    /// The file's own world.
    pub topology: Option<Topology>,
    pub position: Position,
    pub generation: Count,
    pub about: About,
    /// What the user should know about the way the file was read.
    pub notices: Vec<Message>,
}

/// The top left of a pattern in Golly's coordinates: from the middle of the world, y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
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
            position: Position::Implied { on_plane: centred, centred },
            generation: Count::ZERO,
            about: About::default(),
            notices: Vec::new(),
        }
    }

    /// `tree` is in Golly's coordinates.
    pub fn of_tree(tree: Tree) -> Self {
        let Some(area) = tree.bounds() else { return Self::new(Cells::new(Size::ONE_CELL)) };
        Self {
            position: Position::Stated(area.top_left()),
            ..Self::new(Content::Tree { tree: Arc::new(tree), area })
        }
    }

    /// Reads a file, standard input or the clipboard's text, which errors call `name`. `rule` replaces
    /// the file's own, which then need not be one that Lifefield runs.
    pub fn read(stream: impl Read, name: &str, rule: Option<Rule>) -> Result<Self, Message> {
        Self::read_into(Draft::new(rule, Limits::Full), stream).map_err(
            |Failure { line, cause }| match line {
                0 => in_file(name, cause),
                line => msg!("error-at-line", file = name, line = line.to_string(), cause = cause),
            },
        )
    }

    /// Gives up early on a large file. The error is the bare cause.
    pub fn read_for_preview(stream: impl Read) -> Result<Self, Message> {
        Self::read_into(Draft::new(None, Limits::Preview), stream).map_err(|failure| failure.cause)
    }

    fn read_into(mut draft: Draft, stream: impl Read) -> Result<Self, Failure> {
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

struct Failure {
    /// 0 if it is about the whole file.
    line: u64,
    cause: Message,
}

impl From<Message> for Failure {
    fn from(cause: Message) -> Self {
        Self { line: 0, cause }
    }
}

fn read_unpacked(start: &[u8], stream: Box<dyn Read + '_>, draft: &mut Draft) -> Result<(), Failure> {
    if start.starts_with(picture::SIGNATURE) {
        return Ok(picture::read(stream, draft)?);
    }
    if let Some(format) = other_pictures::format_of(start) {
        return Ok(other_pictures::read(stream, format, draft)?);
    }
    let mut lines = Lines::new(stream);
    detect::read(&mut lines, draft).map_err(|cause| Failure { line: lines.number, cause })
}
