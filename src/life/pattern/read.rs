//! Reading a pattern in any format: unpacking it, and telling images from text.

use std::io::Read;

use super::draft::Draft;
use super::limits::ReadLimits;
use super::lines::Lines;
use super::{Pattern, archive, detect, input, other_images, png_image};
use crate::life::world::Rule;
use crate::shared::text::{Message, in_file, msg};

impl Pattern {
    /// Reads a file, standard input or the clipboard's text. Errors refer to the input as `name`. `rule`
    /// replaces the file's own rule, which then need not be one that Lifefield supports.
    pub fn read(stream: impl Read, name: &str, rule: Option<Rule>) -> Result<Self, Message> {
        Self::read_named(Draft::new(rule, ReadLimits::Full), stream, name)
    }

    /// Reads a pattern for pasting into a world under `rule`. If it names no rule, its states are those of the world.
    pub fn read_for_world(stream: impl Read, name: &str, rule: &Rule) -> Result<Self, Message> {
        let mut draft = Draft::new(None, ReadLimits::Full);
        draft.assumed_rule = rule.clone();
        Self::read_named(draft, stream, name)
    }

    fn read_named(draft: Draft, stream: impl Read, name: &str) -> Result<Self, Message> {
        Self::read_into(draft, stream).map_err(|ReadError { line, cause }| match line {
            0 => in_file(name, cause),
            line => msg!("error-at-line", file = name, line = line.to_string(), cause = cause),
        })
    }

    /// Reads with much lower limits, so that a large file fails quickly. The error names neither file nor
    /// line.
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
    /// The line number from 1, or 0 if the error is about the whole file.
    line: u64,
    cause: Message,
}

impl From<Message> for ReadError {
    fn from(cause: Message) -> Self {
        Self { line: 0, cause }
    }
}

/// Reads an image or a text. `start` is a copy of the first bytes of `stream`.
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
