//! Reading a snapshot's cells: a strip at a time, or as the tree that they were kept in.

use std::io::Read;

use super::blocks::BlockReader;
use super::chunk::{self, damaged};
use super::past::Past;
use super::summary::Summary;
use super::tree::Outline;
use super::{Header, Label, Start, read_start};
use crate::life::tree::Tree;
use crate::life::{Cells, Count, Topology, World};
use crate::pattern::{Pattern, Position, in_file};
use crate::text::{Message, bytes, msg};

/// A snapshot being read. Its cells are known to be whole only once [`Self::next_strip`] gives `None`, or
/// [`Self::take_tree`] a tree.
pub struct Snapshot {
    pub header: Header,
    pub(crate) label: Option<Label>,
    name: String,
    /// Let go at the end, since it may hold a lock on the database.
    stream: Option<Box<dyn Read + Send>>,
    /// The kind and payload of the chunk that follows the optional ones, until it is used.
    first_chunk: Option<(u8, Vec<u8>)>,
    share: Box<dyn Fn() -> f32 + Send>,
    blocks: BlockReader,
    /// Read but not handed out. The next chunk may go on with their last row.
    held: Cells,
    /// With the row from which it has not been handed out as strips.
    tree: Option<(Box<Tree>, i64)>,
}

impl Snapshot {
    /// Reads the header and the optional chunks. Errors call the snapshot `name`.
    pub fn new(stream: impl Read + Send + 'static, name: &str) -> Result<Self, Message> {
        Self::begin(Box::new(stream), name).map_err(|cause| in_file(name, cause))
    }

    fn begin(mut stream: Box<dyn Read + Send>, name: &str) -> Result<Self, Message> {
        let Start { version, mut header, label } = read_start(&mut stream)?;
        let first_chunk = loop {
            let (kind, payload) = chunk::read(&mut stream)?;
            if kind == chunk::PAST {
                header.past = Past::from_payload(payload);
            } else if !chunk::is_optional(kind) {
                break (kind, payload);
            }
        };
        Ok(Self {
            held: Cells::over(header.heading.world.topology.extent()),
            blocks: BlockReader::new(version, header.heading.world.rule),
            header,
            label,
            name: name.to_owned(),
            stream: Some(stream),
            first_chunk: Some(first_chunk),
            share: Box::new(|| 0.0),
            tree: None,
        })
    }

    pub fn with_share(self, share: impl Fn() -> f32 + Send + 'static) -> Self {
        Self { share: Box::new(share), ..self }
    }

    /// How much has been read, from 0 to 1. It stays at 0 where the length is not known.
    pub fn share(&self) -> f32 {
        (self.share)()
    }

    /// The whole world, if it was kept as a tree. Call it before any strip is taken.
    pub fn take_tree(&mut self) -> Result<Option<Tree>, Message> {
        self.read_on().map_err(|cause| in_file(&self.name, cause))?;
        Ok(self.tree.take().map(|(tree, _)| *tree))
    }

    /// The next strip, as a [`crate::life::Source`] would give it. A tree is flattened.
    pub fn next_strip(&mut self) -> Result<Option<Cells>, Message> {
        self.read_strip().map_err(|cause| in_file(&self.name, cause))
    }

    fn read_strip(&mut self) -> Result<Option<Cells>, Message> {
        while self.stream.is_some() {
            let strip = self.held.take_all_but_last_row();
            if !strip.is_empty() {
                return Ok(Some(strip));
            }
            self.read_on()?;
        }
        if let Some((tree, row)) = &mut self.tree {
            let Some((strip, next_row)) = tree.strip_from(*row)? else { return Ok(None) };
            *row = next_row;
            return Ok(Some(strip));
        }
        let none = Cells::over(self.held.rect());
        Ok(Some(std::mem::replace(&mut self.held, none)).filter(|strip| !strip.is_empty()))
    }

    /// Reads one chunk of blocks, or else all that is left.
    fn read_on(&mut self) -> Result<(), Message> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let (mut kind, mut payload) = self.first_chunk.take().map_or_else(|| chunk::read(stream), Ok)?;
        if kind == chunk::CELLS {
            return self.blocks.read(&payload, &mut self.held);
        }
        let (mut population, mut tree) = (Count::from(self.blocks.population()), None);
        if kind == chunk::TREE
            && population.is_zero()
            && self.header.heading.world.topology == Topology::PLANE
        {
            population = tree.insert(Outline::decode(&payload)?.read(stream)?).population();
            (kind, payload) = chunk::read(stream)?;
        }
        let summary = Summary::decode(kind, &payload)?;
        let length = u32::from_le_bytes(chunk::read_array(stream)?) as usize;
        if length != payload.len() + chunk::FRAME_BYTES || summary.population != population {
            return Err(damaged());
        }
        (self.stream, self.tree) = (None, tree.map(|tree| (Box::new(tree), i64::MIN)));
        Ok(())
    }

    /// The same as a pattern file with its world and its position, to be placed in another world. Fails once
    /// its blocks take more than `most_bytes`.
    pub fn into_pattern(mut self, most_bytes: u64) -> Result<Pattern, Message> {
        let World { topology, rule } = self.header.heading.world;
        let origin = topology.extent().middle_cell();
        let pattern = match self.take_tree()? {
            Some(tree) => Pattern::of_tree(tree),
            None => {
                let cells = self.all_cells(most_bytes)?;
                let live = cells.bounds().unwrap_or(origin.rect());
                let moved = cells.into_cropped(live, |moved| self.check_memory(moved, most_bytes))?;
                let position = Position::Stated(live.top_left().moved(-origin.col, -origin.row));
                Pattern { position, ..Pattern::new(moved) }
            }
        };
        Ok(Pattern {
            rule: Some(rule),
            topology: Some(topology),
            generation: self.header.heading.generation,
            about: self.header.heading.about,
            ..pattern
        })
    }

    fn all_cells(&mut self, most_bytes: u64) -> Result<Cells, Message> {
        let mut cells = Cells::over(self.held.rect());
        while let Some(strip) = self.next_strip()? {
            for (plane, strip) in strip.into_planes().enumerate() {
                strip.into_blocks().for_each(|(at, block)| cells.plane_mut(plane).adopt_block(at, block));
            }
            self.check_memory(&cells, most_bytes)?;
        }
        Ok(cells)
    }

    fn check_memory(&self, cells: &Cells, most_bytes: u64) -> Result<(), Message> {
        if cells.memory() > most_bytes {
            return Err(in_file(&self.name, msg!("snapshot-too-large-to-move", limit = bytes(most_bytes))));
        }
        Ok(())
    }
}
