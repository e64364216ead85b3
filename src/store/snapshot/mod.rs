//! The snapshot: a whole world in the one encoding that both stores and `.lifefield` files use.
//!
//! A signature and a version, then checksummed chunks: a header, the blocks that have live cells, and
//! a summary. Only one strip is in memory at a time, and empty space costs nothing. The layout is in
//! docs/file-formats.md; every version ever written must stay readable.

mod blocks;
mod chunk;
mod header;
mod summary;
mod version;

use std::io::{self, Read, Seek, SeekFrom, Write};

pub use header::{AutosaveMark, Header, Label, SavedView};
pub use summary::Thumbnail;

use crate::life::tree::Tree;
use crate::life::{Cells, Count, Rect, Spot, Supply, World};
use crate::pattern::{Pattern, Position, Shades, in_file};
use crate::text::Message;
use blocks::{BlockReader, BlockWriter};
use chunk::damaged;
use summary::{Summary, THUMBNAIL_SIDE};
use version::Version;

pub const EXTENSION: &str = "lifefield";
pub const SIGNATURE: &[u8; 8] = b"\x89LIFE\r\n\x1a";

pub fn write(header: &Header, supply: &mut Supply, out: &mut dyn Write) -> io::Result<()> {
    write_labelled(header, None, supply, out)
}

pub(super) fn write_labelled(
    header: &Header,
    label: Option<&Label>,
    supply: &mut Supply,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (version, topology) = (Version::for_world(&header.heading), header.heading.world.topology);
    write_start(version, header, label, out)?;
    let (mut blocks, mut population, mut live) = (BlockWriter::new(version), 0, None);
    let mut whole_world = topology.size().map(|size| Shades::new(size, THUMBNAIL_SIDE));
    (supply.strips)(&mut |strip| {
        population += strip.population();
        live = strip.bounds().into_iter().chain(live).reduce(Rect::union);
        whole_world.iter_mut().for_each(|shades| shades.add(strip));
        Ok(strip.blocks().try_for_each(|(at, block)| blocks.add(at, block, out))?)
    })?;
    blocks.flush(out)?;
    // A pattern in a wide empty world would be a speck, so it gets a picture of its own.
    let is_speck = |live: Rect| live.size.area() <= topology.extent().size.area() / 4;
    let shades = match whole_world.filter(|_| !live.is_some_and(is_speck)) {
        Some(shades) => shades,
        None => Shades::of(topology, live.unwrap_or(Spot::ORIGIN.rect()), THUMBNAIL_SIDE, supply)?,
    };
    Summary { population, thumbnail: Thumbnail::from(&shades) }.write(out)
}

fn write_start(
    version: Version,
    header: &Header,
    label: Option<&Label>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let json = header::encode(header, label, version)?;
    out.write_all(SIGNATURE)?;
    out.write_all(&(version as u32).to_le_bytes())?;
    chunk::write(chunk::HEADER, &[&json], out)
}

/// All that comes before the cells.
pub(super) struct Start {
    version: Version,
    header: Header,
    pub label: Option<Label>,
}

pub(super) fn read_start(stream: &mut dyn Read) -> Result<Start, Message> {
    if chunk::read_array(stream)? != *SIGNATURE {
        return Err(damaged());
    }
    let version = Version::numbered(u32::from_le_bytes(chunk::read_array(stream)?))?;
    let (header, label) = header::decode(&chunk::read_kind(chunk::HEADER, stream)?)?;
    if version < Version::for_world(&header.heading) {
        return Err(damaged());
    }
    Ok(Start { version, header, label })
}

/// Copies a snapshot under another label.
pub(super) fn relabel(stream: &mut dyn Read, label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let Start { version, header, .. } = read_start(stream)?;
    write_start(version, &header, Some(label), out)?;
    io::copy(stream, out).map(drop)
}

/// A snapshot being read. Its cells are known to be whole only once [`Self::next_strip`] gives `None`.
pub struct Snapshot {
    pub header: Header,
    pub(super) label: Option<Label>,
    name: String,
    /// Let go at the end, since it may hold a lock on the database.
    stream: Option<Box<dyn Read + Send>>,
    share: Box<dyn Fn() -> f32 + Send>,
    blocks: BlockReader,
    /// Read but not handed out, because the next chunk may go on with their row.
    held: Cells,
    population: u64,
}

impl Snapshot {
    /// Reads the header. Errors call the snapshot `name`.
    pub fn new(mut stream: impl Read + Send + 'static, name: &str) -> Result<Self, Message> {
        let Start { version, header, label } =
            read_start(&mut stream).map_err(|cause| in_file(name, cause))?;
        Ok(Self {
            held: Cells::over(header.heading.world.topology.extent()),
            header,
            label,
            name: name.to_owned(),
            stream: Some(Box::new(stream)),
            share: Box::new(|| 0.0),
            blocks: BlockReader::new(version),
            population: 0,
        })
    }

    pub(super) fn with_share(self, share: impl Fn() -> f32 + Send + 'static) -> Self {
        Self { share: Box::new(share), ..self }
    }

    /// How much has been read, from 0 to 1. It stays at 0 where the length is not known.
    pub fn share(&self) -> f32 {
        (self.share)()
    }

    /// The whole world, if it was kept as a tree. Call it before any strip is taken.
    pub fn take_tree(&mut self) -> Result<Option<Tree>, Message> {
        Ok(None)
    }

    /// The next strip, as a [`crate::life::Source`] would give it.
    pub fn next_strip(&mut self) -> Result<Option<Cells>, Message> {
        self.read_strip().map_err(|cause| in_file(&self.name, cause))
    }

    fn read_strip(&mut self) -> Result<Option<Cells>, Message> {
        while let Some(stream) = &mut self.stream {
            let (kind, payload) = chunk::read(stream)?;
            let strip = if kind == chunk::CELLS {
                self.blocks.read(&payload, &mut self.held)?;
                self.held.take_all_but_last_row()
            } else {
                let length = u32::from_le_bytes(chunk::read_array(stream)?) as usize;
                if kind != chunk::SUMMARY
                    || length != payload.len() + chunk::FRAME_BYTES
                    || Summary::decode(&payload)?.population != self.population + self.held.population()
                {
                    return Err(damaged());
                }
                self.stream = None;
                let none = Cells::over(self.held.rect());
                std::mem::replace(&mut self.held, none)
            };
            if !strip.is_empty() {
                self.population += strip.population();
                return Ok(Some(strip));
            }
        }
        Ok(None)
    }

    /// The same as a pattern file with its world and its position, to be placed in another world.
    pub fn into_pattern(mut self) -> Result<Pattern, Message> {
        let World { topology, rule } = self.header.heading.world;
        let mut cells = Cells::over(topology.extent());
        while let Some(strip) = self.next_strip()? {
            cells.overlay(&strip, 0, 0);
        }
        let origin = topology.extent().middle_cell();
        let live = cells.bounds().unwrap_or(origin.rect());
        Ok(Pattern {
            cells: cells.cropped(live).into(),
            rule: Some(rule),
            topology: Some(topology),
            position: Position::Stated(live.top_left().moved(-origin.col, -origin.row)),
            generation: self.header.heading.generation,
            about: self.header.heading.about,
            notices: Vec::new(),
        })
    }
}

/// What can be told of a snapshot from its two ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub header: Header,
    pub population: Count,
    pub thumbnail: Thumbnail,
}

impl Preview {
    pub(super) fn read(stream: &mut (impl Read + Seek)) -> Result<Self, Message> {
        stream.rewind()?;
        let Start { header, .. } = read_start(stream)?;
        let end = stream.seek(SeekFrom::End(-4))?;
        let length = u32::from_le_bytes(chunk::read_array(stream)?);
        stream.seek(SeekFrom::Start(end.checked_sub(length.into()).ok_or_else(damaged)?))?;
        let Summary { population, thumbnail } = Summary::decode(&chunk::read_kind(chunk::SUMMARY, stream)?)?;
        Ok(Self { header, population: population.into(), thumbnail })
    }
}
