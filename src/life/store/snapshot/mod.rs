//! A snapshot is a complete world in the encoding that both stores and `.lifefield` files use.
//!
//! It has a signature and a version, then checksummed chunks: a header, any optional chunks, the blocks that
//! have live cells or else a tree, and a summary. Blocks are written and read a strip at a time.
//! docs/snapshots.md gives the layout. Every version that was ever written must stay readable.
//!
//! A *block* is 64 x 64 cells, and a *strip* is some complete rows of blocks. The *label* is the part of the header
//! with a save's name and date. The *past* is the starting pattern and the edits since.

mod anchor;
mod blocks;
mod chunk;
mod header;
mod layers;
pub mod past;
mod read;
mod rule_files;
mod summary;
mod tree;
mod version;
mod world;
mod world_label;

use std::io::{self, Read, Seek, SeekFrom, Write};

pub use header::{AutosaveMark, Bookmark, Header, SaveLabel, SavedView, ViewFields};
pub use read::Snapshot;
pub use summary::Thumbnail;
pub use world_label::{FileLabel, FileStamp, WorldId, WorldLabel};

use crate::life::pattern::DensityMap;
use crate::life::world::{CellPos, CellSource, Count, Rect, Topology, World};
use crate::shared::text::Message;
use blocks::BlockWriter;
use chunk::damaged;
use summary::{SnapshotSummary, THUMBNAIL_SIDE};
use tree::TreeOutline;
use version::Version;

pub const EXTENSION: &str = "lifefield";
pub const SIGNATURE: &[u8; 8] = b"\x89LIFE\r\n\x1a";

pub fn write(header: &Header, cell_source: &mut CellSource, out: &mut dyn Write) -> io::Result<()> {
    write_labelled(header, None, cell_source, out)
}

/// Like [`write()`], with the label that makes the snapshot a save.
pub(super) fn write_labelled(
    header: &Header,
    label: Option<&SaveLabel>,
    cell_source: &mut CellSource,
    out: &mut dyn Write,
) -> io::Result<()> {
    let topology = header.metadata.world.topology;
    write_start(Version::NEWEST, &header::encode(header, label)?, out)?;
    if let Some(past) = header.past.payload() {
        chunk::write(chunk::PAST, &[past], out)?;
    }
    let summary = match cell_source.tree.filter(|_| topology.suits_trees()) {
        Some(tree) => {
            TreeOutline::of(tree)?.write(tree, out)?;
            let shown = thumbnail_area(topology, tree.bounds());
            let map = DensityMap::of(&header.metadata.world, shown, THUMBNAIL_SIDE, &mut tree.cell_source())?;
            let population = tree.population_under(&header.metadata.world.rule);
            SnapshotSummary { population, occupied: tree.population(), thumbnail: Thumbnail::from(&map) }
        }
        None => write_blocks(header.metadata.world.clone(), cell_source, out)?,
    };
    summary.write(&header.metadata.world.rule, out)
}

/// Writes the chunks of blocks, and returns the summary that must follow them.
fn write_blocks(
    World { topology, rule }: World,
    cell_source: &mut CellSource,
    out: &mut dyn Write,
) -> io::Result<SnapshotSummary> {
    let mut blocks = BlockWriter::new(rule.plane_count());
    let mut population = 0;
    let mut occupied = 0;
    let mut live = None;
    let mut whole_world = topology.size().map(|size| DensityMap::new(size, &rule, THUMBNAIL_SIDE));
    (cell_source.strips)(&mut |strip| {
        population += strip.population_under(&rule);
        occupied += strip.population();
        live = strip.bounds().into_iter().chain(live).reduce(Rect::union);
        if let Some(map) = &mut whole_world {
            map.add(strip);
        }
        Ok(strip.blocks().try_for_each(|(at, _)| blocks.add(at, strip, out))?)
    })?;
    blocks.flush(out)?;
    let shown = thumbnail_area(topology, live);
    let map = match whole_world.filter(|_| shown == topology.extent()) {
        Some(map) => map,
        None => DensityMap::of(&World { topology, rule }, shown, THUMBNAIL_SIDE, cell_source)?,
    };
    Ok(SnapshotSummary {
        population: population.into(),
        occupied: occupied.into(),
        thumbnail: Thumbnail::from(&map),
    })
}

/// Returns the whole of a bounded world, unless the `live` cells would be a speck in it. Otherwise returns their
/// bounds.
fn thumbnail_area(topology: Topology, live: Option<Rect>) -> Rect {
    let is_small_in_world = live.is_some_and(|live| live.size.area() <= topology.extent().size.area() / 4);
    if topology.size().is_some() && !is_small_in_world {
        topology.extent()
    } else {
        live.unwrap_or(CellPos::ORIGIN.rect())
    }
}

fn write_start(version: Version, header_json: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(SIGNATURE)?;
    out.write_all(&(version as u32).to_le_bytes())?;
    chunk::write(chunk::HEADER, &[header_json], out)
}

/// The version and the content of the header chunk.
pub(super) struct SnapshotStart {
    version: Version,
    header: Header,
    pub label: Option<SaveLabel>,
}

pub(super) fn read_start(stream: &mut dyn Read) -> Result<SnapshotStart, Message> {
    let version = read_version(stream)?;
    let (header, label) = header::decode(&chunk::read_kind(chunk::HEADER, stream)?, version)?;
    Ok(SnapshotStart { version, header, label })
}

pub(super) fn read_label(stream: &mut dyn Read) -> Result<Option<SaveLabel>, Message> {
    read_version(stream)?;
    header::decode_label(&chunk::read_kind(chunk::HEADER, stream)?)
}

fn read_version(stream: &mut dyn Read) -> Result<Version, Message> {
    if chunk::read_array(stream)? != *SIGNATURE {
        return Err(damaged());
    }
    Version::numbered(u32::from_le_bytes(chunk::read_array(stream)?))
}

/// Copies a snapshot with another label. The copy keeps the version, since all other chunks are copied
/// unchanged.
pub(super) fn relabel(stream: &mut dyn Read, label: &SaveLabel, out: &mut dyn Write) -> io::Result<()> {
    let version = read_version(stream)?;
    let json = chunk::read_kind(chunk::HEADER, stream)?;
    write_start(version, &header::relabel(&json, label)?, out)?;
    io::copy(stream, out).map(drop)
}

/// What a listing shows of a snapshot. It is read from the first and the last chunk alone, so the header has
/// no past.
#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotPreview {
    pub header: Header,
    /// The live cells.
    pub population: Count,
    pub thumbnail: Thumbnail,
}

impl SnapshotPreview {
    pub fn read(stream: &mut (impl Read + Seek)) -> Result<Self, Message> {
        stream.rewind()?;
        let SnapshotStart { header, .. } = read_start(stream)?;
        // The last four bytes are the length of the summary chunk, which comes just before them.
        let end = stream.seek(SeekFrom::End(-4))?;
        let length = u32::from_le_bytes(chunk::read_array(stream)?);
        stream.seek(SeekFrom::Start(end.checked_sub(length.into()).ok_or_else(damaged)?))?;
        let (kind, payload) = chunk::read(stream)?;
        let SnapshotSummary { population, thumbnail, .. } = SnapshotSummary::decode(kind, &payload)?;
        Ok(Self { header, population, thumbnail })
    }
}
