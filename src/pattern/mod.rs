//! Pattern files: reading them whatever their format, placing them in a world, and writing them.
//!
//! A file is read whole into a [`Pattern`] before any world changes. The bytes pass through `input`
//! (gzip, limits) and `lines` (encodings, line ends); `detect` finds the format by content, and that
//! format's reader fills in a `Draft`.

mod animation;
mod canvas;
mod detect;
mod draft;
mod grid;
mod heading;
mod input;
pub mod library;
mod life_1x;
mod lines;
mod macrocell;
mod picture;
mod place;
mod plaintext;
mod rle;
mod shades;
mod source;
#[cfg(test)]
mod tests;
mod write;
mod write_limits;

use std::io::Read;

use serde::{Deserialize, Serialize};

pub use animation::Animation;
pub use heading::Heading;
pub use input::{open_within_limit, peek};
pub use place::Overrides;
pub use rle::rle_text;
pub use shades::Shades;
pub use source::{STRIP_ROWS, Source, enclosing};
pub use write::{Format, write};

use crate::life::{Cells, Edges, Rule, Size};
use crate::text::{Message, msg};
use draft::Draft;
use lines::Lines;

/// All that a pattern file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// Cropped to the live cells; a single dead cell if there are none.
    pub cells: Cells,
    pub rule: Option<Rule>,
    /// The file's own world.
    pub world: Option<(Size, Edges)>,
    pub position: Position,
    pub generation: u64,
    pub about: About,
    /// What the user should know about the way the file was read.
    pub notices: Vec<Message>,
}

/// The top left of a pattern in Golly's coordinates: from the middle of the world, y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i64,
    pub y: i64,
    /// Whether the file gave it, or it only follows from centring.
    pub stated: bool,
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
    /// Reads a file, standard input or the clipboard's text, which errors call `name`. `rule` replaces
    /// the file's own, which then need not be one that Lifefield runs.
    pub fn read(stream: impl Read, name: &str, rule: Option<Rule>) -> Result<Self, Message> {
        let mut draft = Draft::new(rule);
        let whole_file = |cause: Message| in_file(name, cause);
        let (start, stream) = input::unpacked(stream).map_err(|error| whole_file(error.into()))?;
        if start.starts_with(picture::SIGNATURE) {
            picture::read(stream, &mut draft).map_err(whole_file)?;
        } else if start.starts_with(b"PK\x03\x04") {
            return Err(whole_file(msg!("pattern-zip")));
        } else {
            let mut lines = Lines::new(&start, stream);
            detect::read(&mut lines, &mut draft).map_err(|cause| match lines.number {
                0 => whole_file(cause),
                line => msg!("error-at-line", file = name, line = line.to_string(), cause = cause),
            })?;
        }
        draft.finish().map_err(whole_file)
    }
}

/// `cause`, with the name of the file that it is about.
pub fn in_file(name: &str, cause: Message) -> Message {
    msg!("error-in-file", file = name, cause = cause)
}
