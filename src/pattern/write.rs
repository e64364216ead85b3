//! Writing a world to a pattern file. Cells are fetched a strip at a time, so a huge world is never
//! copied whole.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{About, picture, plaintext, rle};
use crate::life::{BLOCK_SIDE, Cells, Edges, Rect, Size, World};
use crate::text::{Message, printable};

/// Gives the cells of a rectangle of the world, which must not change between calls. It is asked for
/// strips from the top down, in one or two passes; it can show progress, and cancel by failing.
pub type Source<'a> = dyn FnMut(Rect) -> Result<Cells, Message> + 'a;

/// The height of a strip: 4 MiB of cells in a world 65,536 wide.
pub const STRIP_ROWS: u32 = 512;

/// What a file says about a world besides its cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub world: World,
    pub generation: u64,
    pub about: About,
}

impl Heading {
    /// The rule with Golly's suffix for the size and the edges.
    pub(super) fn bounded_rule(&self) -> String {
        let World { size, edges, rule } = self.world;
        format!("{rule}:{}{},{}", if edges == Edges::Torus { 'T' } else { 'P' }, size.width, size.height)
    }

    /// Writes the name, the author and the comments, each after its mark. What does not fit in
    /// `line_length` characters goes on in a comment.
    pub(super) fn write_about(
        &self,
        marks: [&str; 3],
        line_length: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let About { name, author, comments } = &self.about;
        for (first_mark, texts) in marks.into_iter().zip([name.as_slice(), author.as_slice(), comments]) {
            for text in texts.iter().map(|text| printable(text)) {
                let (mut mark, mut rest) = (first_mark, text.as_str());
                while let Some((limit, _)) = rest.char_indices().nth(line_length - mark.len()) {
                    let (line, more) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
                    writeln!(out, "{mark}{line}")?;
                    (mark, rest) = (marks[2], more.trim_start());
                }
                writeln!(out, "{mark}{rest}")?;
            }
        }
        Ok(())
    }
}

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
}

pub fn write(format: Format, heading: &Heading, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Rle => rle::write(heading, source, out),
        Format::GzippedRle => {
            let mut packer = BufWriter::new(GzEncoder::new(out, Compression::default()));
            rle::write(heading, source, &mut packer)?;
            packer.into_inner().map_err(io::IntoInnerError::into_error)?.try_finish()
        }
        Format::Plaintext => plaintext::write(heading, source, out),
        Format::Grid => write_rows(heading.world.size.rect(), *b"01", source, out),
        Format::Png => picture::write(heading, source, out),
    }
}

/// The smallest rectangle that holds every live cell of `area`.
pub fn bounds(area: Rect, source: &mut Source) -> Result<Option<Rect>, Message> {
    area.strips(STRIP_ROWS).try_fold(None, |found, strip| Ok(enclosing(found, &source(strip)?, strip)))
}

/// `found`, grown to hold the live `cells` of `strip`, which lies below it.
pub fn enclosing(found: Option<Rect>, cells: &Cells, strip: Rect) -> Option<Rect> {
    let Some(lower) = cells.bounds().map(|live| live.moved(strip.col, strip.row)) else { return found };
    let upper = found.unwrap_or(lower);
    let col = upper.col.min(lower.col);
    let (width, height) = (upper.right().max(lower.right()) - col, lower.bottom() - upper.row);
    Some(Rect { col, row: upper.row, size: Size { width: width as u32, height: height as u32 } })
}

/// Calls `visit` with the words of each row of `area`. Dead words at a row's end may be left out.
pub(super) fn for_each_row(
    area: Rect,
    source: &mut Source,
    mut visit: impl FnMut(&[u64]) -> io::Result<()>,
) -> io::Result<()> {
    let mut words = Vec::new();
    for strip in area.strips(STRIP_ROWS) {
        let cells = source(strip)?;
        for row in 0..strip.size.height {
            words.clear();
            for (at, block) in cells.blocks_in_rows(row / BLOCK_SIDE..row / BLOCK_SIDE + 1) {
                words.resize(at.col as usize, 0);
                words.push(block[(row % BLOCK_SIDE) as usize]);
            }
            visit(&words)?;
        }
    }
    Ok(())
}

/// Writes `area` a row a line and a character a cell.
pub(super) fn write_rows(
    area: Rect,
    dead_and_alive: [u8; 2],
    source: &mut Source,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    for_each_row(area, source, |words| {
        line.clear();
        for word in words {
            line.extend((0..64).map(|bit| dead_and_alive[(word >> bit & 1) as usize]));
        }
        line.resize(area.size.width as usize, dead_and_alive[0]);
        line.push(b'\n');
        out.write_all(&line)
    })
}
