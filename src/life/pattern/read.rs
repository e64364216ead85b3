//! Reading a pattern in any format: unpacking it, and telling images from text.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::archive::{self, Archive};
use super::draft::Draft;
use super::limits::ReadLimits;
use super::lines::Lines;
use super::script_language::{HEAD_BYTES, ScriptLanguage};
use super::{Pattern, detect, input, other_images, png_image, viewer};
use crate::life::rule_files::RuleFinder;
use crate::life::world::Rule;
use crate::shared::text::{Message, in_file, msg};

/// How to read a pattern.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Replaces the file's own rule, which then need not be one that can be found.
    pub rule: Option<Rule>,
    pub finder: RuleFinder,
    /// The pattern to read if the file is an archive. Without it, an archive must have exactly one.
    pub entry: Option<PathBuf>,
}

impl ReadOptions {
    /// Looks for rule files wherever the command line has said.
    pub fn of_program(rule: Option<Rule>) -> Self {
        Self { rule, finder: RuleFinder::of_program(), entry: None }
    }

    /// Returns the options for reading the pattern at `path`, and the file that has its bytes. That is an archive if
    /// `path` leads into one.
    pub fn for_path(self, path: &Path) -> (Self, &Path) {
        let (file, entry) = archive::split_archive_path(path).unzip();
        let file = file.unwrap_or(path);
        (Self { finder: self.finder.beside(file), entry: entry.map(Path::to_owned), ..self }, file)
    }
}

impl Pattern {
    /// Like [`Self::read_with`], for a pattern whose rule is carried, built in, or replaced by `rule`.
    pub fn read(stream: impl Read, name: &str, rule: Option<Rule>) -> Result<Self, Message> {
        Self::read_with(stream, name, ReadOptions { rule, ..ReadOptions::default() })
    }

    /// Reads a file, standard input or the clipboard's text. Errors refer to the input as `name`.
    pub fn read_with(stream: impl Read, name: &str, options: ReadOptions) -> Result<Self, Message> {
        let draft = Draft::new(options.rule, options.finder, ReadLimits::Full);
        Self::read_named(draft, stream, options.entry, name)
    }

    /// Reads a pattern for pasting into a world under `rule`. If it names no rule, its states are those of the world.
    /// The world's own rule file need not be on disk, and comes before any other of its name that the text does not carry.
    pub fn read_for_world(stream: impl Read, name: &str, rule: &Rule) -> Result<Self, Message> {
        let mut draft = Draft::new(None, RuleFinder::of_program().knowing(rule), ReadLimits::Full);
        draft.assumed_rule = rule.clone();
        Self::read_named(draft, stream, None, name)
    }

    fn read_named(
        draft: Draft,
        stream: impl Read,
        entry: Option<PathBuf>,
        name: &str,
    ) -> Result<Self, Message> {
        Self::read_into(draft, stream, entry).map_err(|ReadError { line, cause }| match line {
            0 => in_file(name, cause),
            line => msg!("error-at-line", file = name, line = line.to_string(), cause = cause),
        })
    }

    /// Reads with much lower limits, so that a large file fails quickly. The error names neither file nor
    /// line.
    pub fn read_for_preview(stream: impl Read, options: ReadOptions) -> Result<Self, Message> {
        let draft = Draft::new(options.rule, options.finder, ReadLimits::Preview);
        Self::read_into(draft, stream, options.entry).map_err(|failure| failure.cause)
    }

    fn read_into(mut draft: Draft, stream: impl Read, entry: Option<PathBuf>) -> Result<Self, ReadError> {
        let limits = draft.limits;
        let (start, stream) = input::unpacked(stream, limits).map_err(Message::from)?;
        if start.starts_with(archive::SIGNATURE) {
            let mut archive = Archive::read(stream)?;
            let entry = entry.map_or_else(|| archive.only_pattern(), Ok)?;
            draft.notices.extend(archive.script_notice());
            let mut first_skipped = None;
            let rules =
                archive.rules(Some(&entry), limits, |cause| _ = first_skipped.get_or_insert(cause))?;
            draft.notices.extend(first_skipped);
            draft.finder = draft.finder.carrying(rules);
            let (start, stream) =
                input::unpacked(archive.open(&entry, limits)?, limits).map_err(Message::from)?;
            read_unpacked(&start, stream, &mut draft)?;
        } else {
            read_unpacked(&start, stream, &mut draft)?;
        }
        Ok(draft.finish(viewer::read::read)?)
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
fn read_unpacked(start: &[u8], mut stream: Box<dyn Read + '_>, draft: &mut Draft) -> Result<(), ReadError> {
    if start.starts_with(png_image::SIGNATURE) {
        return Ok(png_image::read(stream, draft)?);
    }
    if let Some(format) = other_images::format_of(start) {
        return Ok(other_images::read(stream, format, draft)?);
    }
    let mut head = Vec::new();
    stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(Message::from)?;
    if let Some(language) = ScriptLanguage::of_text(&head) {
        return Err(language.refusal().into());
    }
    let mut lines = Lines::new(head.chain(stream));
    detect::read(&mut lines, draft).map_err(|cause| ReadError { line: lines.number, cause })
}
