//! Writing a world to a pattern file, in any of the formats.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::carrying::{Carrying, lost_rule, write_rule};
use super::metadata::WorldMetadata;
use super::rows::{whole_area, write_rows};
use super::viewer::Script;
use super::write_limits::{LengthLimitedWriter, check_grid, check_image, check_rows, check_tree};
use super::{life_1x, macrocell, plaintext, png_image, rle};
use crate::life::rule_files::RuleFinder;
use crate::life::world::tree::Tree;
use crate::life::world::{CellSource, Content, Family, Rule, Topology, World};
use crate::shared::text::{Message, msg};

/// A tree with more blocks than this goes to the clipboard as a macrocell rather than as RLE.
const MAX_CLIPBOARD_RLE_BLOCKS: u64 = 1 << 14;

/// How to write a pattern under a rule file.
#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    pub carrying: Carrying,
    /// Tells whether a rule that is only named will be found again.
    pub finder: RuleFinder,
}

impl WriteOptions {
    /// Looks for rule files wherever the command line has said.
    pub fn of_program(carrying: Carrying) -> Self {
        Self { carrying, finder: RuleFinder::of_program() }
    }
}

/// The formats in which one generation can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    GzippedRle,
    Macrocell,
    GzippedMacrocell,
    Plaintext,
    Life106,
    Grid,
    Png,
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Rle,
        Self::GzippedRle,
        Self::Macrocell,
        Self::GzippedMacrocell,
        Self::Plaintext,
        Self::Life106,
        Self::Grid,
        Self::Png,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::GzippedRle => "rle.gz",
            Self::Macrocell => "mc",
            Self::GzippedMacrocell => "mc.gz",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Grid => "txt",
            Self::Png => "png",
        }
    }

    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(&format!(".{}", format.extension())))
    }

    /// Fails if this format cannot hold `world` whatever its cells are, so that a long run can be refused
    /// before it starts.
    pub fn check_world(self, world: &World) -> Result<(), Message> {
        let World { topology, ref rule } = *world;
        self.check_states(rule)?;
        let check = match self {
            // With an endless side the grid's size depends on the cells, so it is too early for
            // `check_grid`, which also refuses a single row of 10,000 cells.
            Self::Grid if topology.size().is_none() => check_rows,
            Self::Grid => check_grid,
            Self::Png => check_image,
            _ => return Ok(()),
        };
        // The closure stands for a world without live cells.
        whole_area(topology, &mut |_| Ok(()), check).map(drop)
    }

    /// Returns a warning for each part of `world` that this format cannot store, and that would differ on
    /// reopening.
    pub fn losses(self, world: &World, options: &WriteOptions) -> Vec<Message> {
        let World { topology, ref rule } = *world;
        let lost_world = match self {
            Self::Life106 => (topology != Topology::PLANE).then(|| msg!("export-loses-edges")),
            Self::Grid => {
                let is_kept = topology.size().is_some_and(|size| topology == Topology::with_dead_edges(size));
                (!is_kept).then(|| msg!("export-gains-edges"))
            }
            Self::Rle
            | Self::GzippedRle
            | Self::Macrocell
            | Self::GzippedMacrocell
            | Self::Plaintext
            | Self::Png => {
                // These formats store the rule's text, but every reader emulates B0 (birth with no neighbours) as Golly
                // does, rather than letting empty space come alive.
                let lost =
                    rule.has_literal_b0().then(|| msg!("export-loses-literal-b0", rule = rule.to_string()));
                let is_carried =
                    matches!(self, Self::Rle | Self::GzippedRle) && options.carrying.file_of(rule).is_some();
                let lost_file = rule.file().and_then(|file| lost_rule(file, is_carried, &options.finder));
                return lost.into_iter().chain(lost_file).collect();
            }
        };
        let lost_rule = (*rule != Rule::CONWAY).then(|| msg!("export-loses-rule", rule = rule.to_string()));
        lost_rule.into_iter().chain(lost_world).collect()
    }

    /// Returns a warning if this format has no comments, and so drops the labels or the changes to cells in `script`.
    pub fn loss_of(self, script: &Script) -> Option<Message> {
        let has_comments = !matches!(self, Self::Life106 | Self::Grid | Self::Png);
        (!has_comments && (script.changes_cells() || !script.annotations.is_empty()))
            .then(|| msg!("commands-lost"))
    }

    /// Returns what this format leaves out of `metadata`, beyond the [`Self::losses`] of its world.
    pub fn omissions(self, metadata: &WorldMetadata) -> Vec<Message> {
        let has_only_cells = matches!(self, Self::Life106 | Self::Grid);
        let mut omissions = Vec::new();
        if (has_only_cells || self == Self::Png) && !metadata.about.is_empty() {
            omissions.push(msg!("file-loses-comments"));
        }
        if has_only_cells && !metadata.generation.is_zero() {
            omissions.push(msg!("file-loses-generation"));
        }
        if self == Self::Grid && metadata.world.topology.size().is_none() {
            omissions.push(msg!("file-loses-position"));
        }
        omissions
    }

    fn check_states(self, rule: &Rule) -> Result<(), Message> {
        if rule.states() > 2 && matches!(self, Self::Plaintext | Self::Life106 | Self::Grid | Self::Png) {
            return Err(if rule.family() == Family::Ordinary {
                msg!("export-two-states", states = rule.states())
            } else {
                let plain = rule.two_state_base().to_string();
                msg!("export-two-states-of-family", rule = rule.to_string(), plain = plain)
            });
        }
        Ok(())
    }

    /// Makes the checks that are possible without expanding `tree` into blocks of cells.
    fn check_tree(self, tree: &Tree) -> Result<(), Message> {
        match self {
            Self::Macrocell | Self::GzippedMacrocell => Ok(()),
            Self::Rle | Self::GzippedRle | Self::Life106 => check_tree(tree, |_| Ok(())),
            Self::Plaintext | Self::Grid => check_tree(tree, check_rows),
            Self::Png => check_tree(tree, check_image),
        }
    }
}

/// Like [`write_carrying`], with the default for carrying a rule file.
pub fn write(
    format: Format,
    metadata: &WorldMetadata,
    cell_source: &mut CellSource,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_carrying(format, Carrying::default(), metadata, cell_source, out)
}

/// Writes a world in `format`, and fails rather than finish a file that could not be read back. If `out` fails,
/// its own error is returned.
pub fn write_carrying(
    format: Format,
    carrying: Carrying,
    metadata: &WorldMetadata,
    cell_source: &mut CellSource,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut recorder = ErrorRecorder { out, first_error: None };
    let outcome =
        write_format(format, carrying, metadata, cell_source, &mut LengthLimitedWriter::new(&mut recorder));
    recorder.first_error.map_or(outcome, Err)
}

/// Keeps the first error of `out`. A `StripProducer` and the PNG encoder pass an error on only as text, without its
/// kind.
struct ErrorRecorder<'a> {
    out: &'a mut dyn Write,
    first_error: Option<io::Error>,
}

impl ErrorRecorder<'_> {
    /// Keeps `error`, and returns another of the same kind to stop the format's writer.
    fn record(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        // An interrupted write is simply tried again.
        if kind != io::ErrorKind::Interrupted {
            self.first_error.get_or_insert(error);
        }
        kind.into()
    }
}

impl Write for ErrorRecorder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.record(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.record(error))
    }
}

fn write_format(
    format: Format,
    carrying: Carrying,
    metadata: &WorldMetadata,
    cell_source: &mut CellSource,
    out: &mut dyn Write,
) -> io::Result<()> {
    format.check_states(&metadata.world.rule)?;
    if let Some(tree) = cell_source.tree {
        format.check_tree(tree)?;
    }
    let source = &mut *cell_source.strips;
    let mut write_rle = |out: &mut dyn Write| {
        rle::write(metadata, source, out)?;
        carrying.file_of(&metadata.world.rule).map_or(Ok(()), |file| write_rule(file, out))
    };
    match format {
        Format::Rle => write_rle(out),
        Format::GzippedRle => gzipped(out, write_rle),
        Format::Macrocell => macrocell::write(metadata, cell_source, out),
        Format::GzippedMacrocell => gzipped(out, |out| macrocell::write(metadata, cell_source, out)),
        Format::Plaintext => plaintext::write(metadata, source, out),
        Format::Life106 => life_1x::write_pairs(metadata, source, out),
        Format::Grid => {
            let area = whole_area(metadata.world.topology, source, check_rows)?;
            check_grid(area.size)?;
            write_rows(area, *b"01", source, out)
        }
        Format::Png => png_image::write(metadata, source, out),
    }
}

fn gzipped(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut packer = BufWriter::new(GzEncoder::new(out, Compression::default()));
    write(&mut LengthLimitedWriter::new(&mut packer))?;
    packer.into_inner().map_err(io::IntoInnerError::into_error)?.try_finish()
}

/// Returns `content` as text for the clipboard. That is RLE, which every program accepts, unless it is a
/// large tree. The empty margins are left out.
pub fn clipboard_text(content: &Content, rule: &Rule) -> Result<String, Message> {
    match content {
        Content::Tree { tree, .. } if tree.block_count() > MAX_CLIPBOARD_RLE_BLOCKS => {
            macrocell::clipboard_text(tree, rule)
        }
        _ => Ok(rle::rle_text(&*content.flattened()?, rule)),
    }
}
