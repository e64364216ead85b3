//! The snapshot: a whole world in the one encoding that both stores and `.lifefield` files use.
//!
//! A signature and a version, then checksummed chunks: a header, a chunk for each strip of rows
//! that has live cells, and a summary. Only one strip is in memory at a time. The layout is in
//! docs/file-formats.md; every version ever written must stay readable.

mod chunk;
mod header;
mod summary;

use std::io::{self, Read, Seek, SeekFrom, Write};

pub use header::{AutosaveMark, Header, Label, SavedView};
pub use summary::Thumbnail;

use crate::life::{BLOCK_SIDE, Block, BlockAt, Cells, MAX_SIDE, Rect, Size, Spot};
use crate::pattern::{Shades, Source, enclosing, in_file};
use crate::text::{Message, msg};
use chunk::damaged;
use summary::{Summary, THUMBNAIL_SIDE};

pub const EXTENSION: &str = "lifefield";
pub const SIGNATURE: &[u8; 8] = b"\x89LIFE\r\n\x1a";
const VERSION: u32 = 1;
const STRIP_ROWS: u32 = 512;
/// A block's row and column within its strip, then its words.
const RECORD_BYTES: usize = 4 + size_of::<Block>();
const MAX_STRIP_BYTES: usize = (STRIP_ROWS / BLOCK_SIDE * (MAX_SIDE / BLOCK_SIDE)) as usize * RECORD_BYTES;

pub fn write(header: &Header, source: &mut Source, out: &mut dyn Write) -> io::Result<()> {
    write_labelled(header, None, source, out)
}

pub(super) fn write_labelled(
    header: &Header,
    label: Option<&Label>,
    source: &mut Source,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_start(header, label, out)?;
    let size = header.heading.world.size;
    let (mut population, mut live, mut shades) = (0, None, Shades::new(size, THUMBNAIL_SIDE));
    let mut records = Vec::new();
    for strip in size.rect().strips(STRIP_ROWS) {
        let cells = source(strip)?;
        if cells.is_empty() {
            continue;
        }
        population += cells.population();
        live = enclosing(live, &cells, strip);
        shades.add(&cells, strip.row as u32);
        records.clear();
        for (at, block) in cells.blocks() {
            records.extend_from_slice([at.row as u16, at.col as u16].map(u16::to_le_bytes).as_flattened());
            records.extend_from_slice(block.map(u64::to_le_bytes).as_flattened());
        }
        let top = (strip.row as u32).to_le_bytes();
        chunk::write(chunk::CELLS, &[&top, &zstd::bulk::compress(&records, 1)?], out)?;
    }
    // A pattern in a wide empty world would be a speck, so it gets a picture of its own.
    if let Some(live) = live.filter(|live| live.size.area() <= size.area() / 4) {
        shades = Shades::of(live, THUMBNAIL_SIDE, source)?;
    }
    Summary { population, thumbnail: Thumbnail::from(&shades) }.write(out)
}

fn write_start(header: &Header, label: Option<&Label>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(SIGNATURE)?;
    out.write_all(&VERSION.to_le_bytes())?;
    chunk::write(chunk::HEADER, &[&header::encode(header, label)?], out)
}

pub(super) fn read_start(stream: &mut dyn Read) -> Result<(Header, Option<Label>), Message> {
    if chunk::read_array(stream)? != *SIGNATURE {
        return Err(damaged());
    }
    match u32::from_le_bytes(chunk::read_array(stream)?) {
        VERSION => header::decode(&chunk::read_kind(chunk::HEADER, stream)?),
        0 => Err(damaged()),
        version => Err(msg!("format-newer", version = version)),
    }
}

/// Copies a snapshot under another label.
pub(super) fn relabel(stream: &mut dyn Read, label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let (header, _) = read_start(stream)?;
    write_start(&header, Some(label), out)?;
    io::copy(stream, out).map(drop)
}

/// A snapshot being read. Its cells are known to be whole only once [`Self::next_strip`] gives `None`.
pub struct Snapshot {
    pub header: Header,
    pub(super) label: Option<Label>,
    name: String,
    /// Let go at the end, since it may hold a lock on the database.
    stream: Option<Box<dyn Read + Send>>,
    next_row: u32,
    population: u64,
}

impl Snapshot {
    /// Reads the header. Errors call the snapshot `name`.
    pub fn new(mut stream: impl Read + Send + 'static, name: &str) -> Result<Self, Message> {
        let (header, label) = read_start(&mut stream).map_err(|cause| in_file(name, cause))?;
        let stream: Option<Box<dyn Read + Send>> = Some(Box::new(stream));
        Ok(Self { header, label, name: name.to_owned(), stream, next_row: 0, population: 0 })
    }

    /// The next strip with live cells, from the top down.
    pub fn next_strip(&mut self) -> Result<Option<(Rect, Cells)>, Message> {
        self.read_strip().map_err(|cause| in_file(&self.name, cause))
    }

    fn read_strip(&mut self) -> Result<Option<(Rect, Cells)>, Message> {
        let Some(stream) = &mut self.stream else { return Ok(None) };
        let (kind, payload) = chunk::read(stream)?;
        if kind == chunk::SUMMARY && Summary::decode(&payload)?.population == self.population {
            if u32::from_le_bytes(chunk::read_array(stream)?) as usize != payload.len() + chunk::FRAME_BYTES {
                return Err(damaged());
            }
            self.stream = None;
            return Ok(None);
        }
        let (top, packed) =
            payload.split_first_chunk().filter(|_| kind == chunk::CELLS).ok_or_else(damaged)?;
        let (top, size) = (u32::from_le_bytes(*top), self.header.heading.world.size);
        if !(self.next_row..size.height).contains(&top) {
            return Err(damaged());
        }
        let mut cells = Cells::new(Size { height: STRIP_ROWS.min(size.height - top), ..size });
        for record in chunk::unpack(packed, MAX_STRIP_BYTES)?.as_chunks::<RECORD_BYTES>().0 {
            let [row, col] = [0, 2].map(|at| u16::from_le_bytes([record[at], record[at + 1]]).into());
            let words = record[4..].as_chunks().0;
            cells.add_block(
                BlockAt { row, col },
                &std::array::from_fn(|line| u64::from_le_bytes(words[line])),
            );
        }
        self.next_row = top + STRIP_ROWS;
        self.population += cells.population();
        Ok(Some((Rect::new(Spot { col: 0, row: top }, cells.size()), cells)))
    }
}

/// What can be told of a snapshot from its two ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub header: Header,
    pub population: u64,
    pub thumbnail: Thumbnail,
}

impl Preview {
    pub(super) fn read(stream: &mut (impl Read + Seek)) -> Result<Self, Message> {
        stream.rewind()?;
        let (header, _) = read_start(stream)?;
        let end = stream.seek(SeekFrom::End(-4))?;
        let length = u32::from_le_bytes(chunk::read_array(stream)?);
        stream.seek(SeekFrom::Start(end.checked_sub(length.into()).ok_or_else(damaged)?))?;
        let Summary { population, thumbnail } = Summary::decode(&chunk::read_kind(chunk::SUMMARY, stream)?)?;
        Ok(Self { header, population, thumbnail })
    }
}
