//! Reading a snapshot's cells, either a strip at a time or as the tree that they were stored in.
//!
//! A *block* is 64 x 64 cells, and a *strip* is some complete rows of blocks. A snapshot is a series of checksummed
//! *chunks*.

use std::io::Read;
use std::time::{Duration, Instant};

use super::blocks::BlockReader;
use super::chunk::{self, damaged};
use super::past::Past;
use super::summary::SnapshotSummary;
use super::tree::TreeOutline;
use super::{Header, SaveLabel, SnapshotStart, read_start};
use crate::life::pattern::{Pattern, PatternPosition};
use crate::life::world::tree::Tree;
use crate::life::world::{Cells, Count, World};
use crate::shared::memory::{self, Shortage};
use crate::shared::text::{Message, bytes, in_file, msg};

/// How long reading continues after a snapshot has run out of memory, to estimate how much it would need.
const TIME_TO_MEASURE: Duration = Duration::from_millis(400);

/// A snapshot that is being read. Its cells are known to be complete and undamaged only once
/// [`Self::next_strip`] has returned `None`, or [`Self::take_tree`] a tree.
pub struct Snapshot {
    pub header: Header,
    /// The name and date, if the snapshot is a save rather than an exported file.
    pub(crate) label: Option<SaveLabel>,
    name: String,
    /// The stream is dropped as soon as it has been read to its end, since it may hold a lock on the
    /// database.
    stream: Option<Box<dyn Read + Send>>,
    /// The kind and payload of the first chunk after the optional ones, until that chunk is decoded.
    first_chunk: Option<(u8, Vec<u8>)>,
    /// Returns the fraction of the stream that has been read.
    fraction_read: Box<dyn Fn() -> f32 + Send>,
    blocks: BlockReader,
    /// The blocks that have been read but not yet returned. The next chunk may continue their last row.
    pending_blocks: Cells,
    /// The snapshot's tree, and the first row that has not yet been returned in a strip.
    tree: Option<(Box<Tree>, i64)>,
}

impl Snapshot {
    /// Reads the header and the optional chunks. Errors refer to the snapshot as `name`.
    pub fn new(stream: impl Read + Send + 'static, name: &str) -> Result<Self, Message> {
        Self::begin(Box::new(stream), name).map_err(|cause| in_file(name, cause))
    }

    fn begin(mut stream: Box<dyn Read + Send>, name: &str) -> Result<Self, Message> {
        let SnapshotStart { version, mut header, label } = read_start(&mut stream)?;
        let first_chunk = loop {
            let (kind, payload) = chunk::read(&mut stream)?;
            if kind == chunk::PAST {
                header.past = Past::from_payload(payload);
            } else if !chunk::is_optional(kind) {
                break (kind, payload);
            }
        };
        Ok(Self {
            pending_blocks: Cells::over(header.metadata.world.topology.extent()),
            blocks: BlockReader::new(version, &header.metadata.world.rule),
            header,
            label,
            name: name.to_owned(),
            stream: Some(stream),
            first_chunk: Some(first_chunk),
            fraction_read: Box::new(|| 0.0),
            tree: None,
        })
    }

    /// Sets the function that [`Self::fraction_read`] gets its answer from.
    pub fn with_fraction_read(self, fraction_read: impl Fn() -> f32 + Send + 'static) -> Self {
        Self { fraction_read: Box::new(fraction_read), ..self }
    }

    /// Returns the fraction that has been read, from 0 to 1. It stays at 0 if the length is unknown.
    pub fn fraction_read(&self) -> f32 {
        (self.fraction_read)()
    }

    /// Returns the whole world if it was stored as a tree. Call this before taking any strip.
    pub fn take_tree(&mut self) -> Result<Option<Tree>, Message> {
        self.read_more().map_err(|cause| in_file(&self.name, cause))?;
        Ok(self.tree.take().map(|(tree, _)| *tree))
    }

    /// Returns the next strip, in the order of a [`crate::life::world::StripProducer`]. A tree is expanded into
    /// strips.
    pub fn next_strip(&mut self) -> Result<Option<Cells>, Message> {
        while self.stream.is_some() {
            let strip = self.pending_blocks.take_all_but_last_row();
            if !strip.is_empty() {
                return Ok(Some(strip));
            }
            // A single row of blocks may be the whole world, so even the pending blocks can exhaust the
            // memory.
            if let Err(shortage) = memory::check_with_reserve(self.pending_blocks.memory(), 0) {
                let cause = self.too_large(shortage, Cells::BLOCK_BYTES as f64);
                return Err(in_file(&self.name, cause));
            }
            self.read_more().map_err(|cause| in_file(&self.name, cause))?;
        }
        if let Some((tree, row)) = &mut self.tree {
            let strip = tree.strip_from(*row).map_err(|error| in_file(&self.name, error.into()))?;
            let Some((strip, next_row)) = strip else { return Ok(None) };
            *row = next_row;
            return Ok(Some(strip));
        }
        let empty = Cells::over(self.pending_blocks.rect());
        let last_strip = std::mem::replace(&mut self.pending_blocks, empty);
        Ok((!last_strip.is_empty()).then_some(last_strip))
    }

    /// Reads one chunk of blocks. If none is left, it reads any tree and the summary, and checks the
    /// number of cells.
    fn read_more(&mut self) -> Result<(), Message> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let (mut kind, mut payload) = self.first_chunk.take().map_or_else(|| chunk::read(stream), Ok)?;
        if kind == chunk::CELLS {
            return self.blocks.read(&payload, &mut self.pending_blocks);
        }
        let mut occupied = Count::from(self.blocks.population());
        let mut tree = None;
        let World { topology, ref rule } = self.header.metadata.world;
        if chunk::is_outline(kind) && occupied.is_zero() && topology.suits_trees() {
            let outline = TreeOutline::decode(kind, &payload)?;
            memory::check(0, outline.memory_with_summaries())?;
            let tree = tree.insert(outline.read(stream)?);
            let is_inside = tree.bounds().is_none_or(|live| topology.extent().holds(live));
            if !is_inside || !rule.has_state(tree.highest_state()) {
                return Err(damaged());
            }
            occupied = tree.population();
            (kind, payload) = chunk::read(stream)?;
        }
        let summary = SnapshotSummary::decode(kind, &payload)?;
        // The snapshot ends with the length of the summary chunk.
        let length = u32::from_le_bytes(chunk::read_array(stream)?) as usize;
        if length != payload.len() + chunk::FRAME_BYTES || summary.occupied != occupied {
            return Err(damaged());
        }
        self.stream = None;
        // No strip has been returned yet, so the next one starts at the lowest possible row number.
        self.tree = tree.map(|tree| (Box::new(tree), i64::MIN));
        Ok(())
    }

    /// Reads the snapshot as a pattern that states its world and position, so that it can be placed in
    /// another world.
    pub fn into_pattern(mut self) -> Result<Pattern, Message> {
        let World { topology, rule } = self.header.metadata.world.clone();
        let origin = topology.extent().middle_cell();
        let pattern = match self.take_tree()? {
            Some(tree) => {
                let corner = tree.bounds().map_or(origin, |live| live.top_left());
                let position = PatternPosition::Stated(corner.moved(-origin.col, -origin.row));
                Pattern { position, ..Pattern::of_tree(tree) }
            }
            None => {
                let cells = self.read_all_cells()?;
                let live = cells.bounds().unwrap_or(origin.rect());
                let moved = cells.into_cropped(live, |moved| memory::check(moved.memory(), 0));
                let moved = moved.map_err(|shortage| in_file(&self.name, shortage.into()))?;
                let position = PatternPosition::Stated(live.top_left().moved(-origin.col, -origin.row));
                Pattern { position, ..Pattern::new(moved) }
            }
        };
        let (PatternPosition::Stated(corner) | PatternPosition::Implied { centred: corner, .. }) =
            pattern.position;
        self.header.metadata.about.script.move_by(-origin.col - corner.col, -origin.row - corner.row);
        Ok(Pattern {
            rule: Some(rule),
            topology: Some(topology),
            generation: self.header.metadata.generation,
            about: self.header.metadata.about,
            ..pattern
        })
    }

    fn read_all_cells(&mut self) -> Result<Cells, Message> {
        let mut cells = Cells::over(self.pending_blocks.rect());
        while let Some(strip) = self.next_strip()? {
            for (plane, strip) in strip.into_planes().enumerate() {
                strip.into_blocks().for_each(|(at, block)| cells.plane_mut(plane).adopt_block(at, block));
            }
            if let Err(shortage) = memory::check(cells.memory(), 0) {
                drop(cells);
                // The world that the cells go into takes about as much memory again.
                let cause = self.too_large(shortage, 2.0 * Cells::BLOCK_BYTES as f64);
                return Err(in_file(&self.name, cause));
            }
        }
        Ok(cells)
    }

    /// Returns the error for a `shortage` that occurred while the strips were being stored at
    /// `bytes_per_block`. The error estimates what the whole world needs: it counts further blocks for
    /// [`TIME_TO_MEASURE`], and then extrapolates from the fraction read.
    pub fn too_large(&mut self, shortage: Shortage, bytes_per_block: f64) -> Message {
        let started = Instant::now();
        while self.stream.is_some() && started.elapsed() < TIME_TO_MEASURE {
            self.pending_blocks = Cells::over(self.pending_blocks.rect());
            if let Err(cause) = self.read_more() {
                return in_file(&self.name, cause);
            }
        }
        let counted_bytes = self.blocks.block_count() as f64 * bytes_per_block;
        let fraction = if self.stream.is_none() { 1.0 } else { f64::from(self.fraction_read()) };
        if fraction > 0.0 && counted_bytes / fraction > shortage.available as f64 {
            let needed = bytes((counted_bytes / fraction) as u64);
            msg!("world-needs-about", needed = needed, available = shortage.what_is_available())
        } else {
            Shortage { needed: shortage.needed.max(counted_bytes as u64), ..shortage }.into()
        }
    }
}
