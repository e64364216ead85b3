//! Writing a world to a pattern file, in any of the formats.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::heading::Heading;
use super::rows::{whole_area, write_rows};
use super::write_limits::{WithinLength, check_grid, check_image, check_rows};
use super::{picture, plaintext, rle};
use crate::life::{Content, Rule, Supply, Topology};
use crate::text::Message;

/// The formats that hold one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    GzippedRle,
    Plaintext,
    Grid,
    Png,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Rle, Self::GzippedRle, Self::Plaintext, Self::Grid, Self::Png];

    pub fn extension(self) -> &'static str {
        ["rle", "rle.gz", "cells", "txt", "png"][self as usize]
    }

    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(&format!(".{}", format.extension())))
    }

    /// Fails if no world of this shape could be read back, whatever its cells.
    pub fn check_world(self, topology: Topology) -> Result<(), Message> {
        let check = match self {
            Self::Rle | Self::GzippedRle | Self::Plaintext => return Ok(()),
            // The Swing program's row is a matter of the cells, where a side is endless.
            Self::Grid if topology.size().is_none() => check_rows,
            Self::Grid => check_grid,
            Self::Png => check_image,
        };
        whole_area(topology, &mut |_| Ok(()), check).map(drop)
    }
}

/// Fails rather than finish a file that could not be read back.
pub fn write(format: Format, heading: &Heading, supply: &mut Supply, out: &mut dyn Write) -> io::Result<()> {
    let source = &mut *supply.strips;
    let out = &mut WithinLength::new(out);
    match format {
        Format::Rle => rle::write(heading, source, out),
        Format::GzippedRle => {
            let mut packer = BufWriter::new(GzEncoder::new(out, Compression::default()));
            rle::write(heading, source, &mut WithinLength::new(&mut packer))?;
            packer.into_inner().map_err(io::IntoInnerError::into_error)?.try_finish()
        }
        Format::Plaintext => plaintext::write(heading, source, out),
        Format::Grid => {
            let area = whole_area(heading.world.topology, source, check_rows)?;
            check_grid(area.size)?;
            write_rows(area, *b"01", source, out)
        }
        Format::Png => picture::write(heading, source, out),
    }
}

/// `content` alone, as text.
pub fn clipboard_text(content: &Content, rule: Rule) -> Result<String, Message> {
    Ok(rle::rle_text(&*content.flattened()?, rule))
}
