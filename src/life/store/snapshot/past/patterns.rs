//! The cells of the starting pattern and of the pastes in a saved world's past. Each pattern is one chunk,
//! which holds the chunks of its blocks or of its tree. The writer and the reader count memory in the same
//! way, so whatever is written can be read.
//!
//! The *past* is a world's start and the edits since. A *block* is 64 x 64 cells, in one or more bit planes.

use std::sync::Arc;

use super::super::blocks::{BlockReader, BlockWriter};
use super::super::chunk::{self, damaged};
use super::super::tree::TreeOutline;
use super::fields::{PatternFields, RectFields};
use crate::life::world::tree::Tree;
use crate::life::world::{Block, CellSource, Cells, Content, Rect, World};
use crate::shared::text::Message;

/// The most bytes that a past may take in a snapshot.
pub const MAX_PACKED_BYTES: usize = 4 << 20;
/// The most bytes that the cells of a past may take in memory.
pub const MAX_CELL_BYTES: u64 = 32 << 20;

/// Adds `bytes` to `total`, and fails past the limit.
fn add_within_limit(total: &mut u64, bytes: u64) -> Result<(), Message> {
    *total = total.saturating_add(bytes);
    if *total <= MAX_CELL_BYTES { Ok(()) } else { Err(damaged()) }
}

fn bytes_of_blocks(count: u64, planes: usize) -> u64 {
    count * (planes * size_of::<Block>()) as u64
}

pub fn cell_source_of(content: &Content) -> CellSource<'_> {
    match content {
        Content::Cells(cells) => CellSource::new(cells.source()),
        Content::Tree { tree, .. } => tree.cell_source(),
    }
}

/// Packs patterns one after another. The `add` methods return the pattern's index, or `None` past a limit.
#[derive(Default)]
pub struct PatternWriter {
    fields: Vec<PatternFields>,
    chunks: Vec<u8>,
    cell_bytes: u64,
}

impl PatternWriter {
    pub fn add_world(&mut self, world: &World, cells: &mut CellSource) -> Option<usize> {
        self.add(world.topology.extent(), world.rule.plane_count(), cells)
    }

    pub fn add_content(&mut self, content: &Content) -> Option<usize> {
        match content {
            Content::Cells(cells) => {
                self.add(cells.rect(), cells.planes().count(), &mut cell_source_of(content))
            }
            Content::Tree { tree, area } => self.add(*area, tree.plane_count(), &mut cell_source_of(content)),
        }
    }

    /// Returns the JSON fields of the patterns, and their chunks.
    pub fn finish(self) -> (Vec<PatternFields>, Vec<u8>) {
        (self.fields, self.chunks)
    }

    fn add(&mut self, rect: Rect, planes: usize, cells: &mut CellSource) -> Option<usize> {
        let rect = RectFields::of(rect)?;
        let payload = match cells.tree {
            Some(tree) => self.pack_tree(tree)?,
            None => self.pack_blocks(planes, cells).ok()?,
        };
        chunk::write(chunk::PATTERN, &[&payload], &mut self.chunks).ok()?;
        self.fields.push(PatternFields { rect, planes: cells.tree.is_none().then_some(planes) });
        (self.chunks.len() <= MAX_PACKED_BYTES).then_some(self.fields.len() - 1)
    }

    fn pack_tree(&mut self, tree: &Tree) -> Option<Vec<u8>> {
        let outline = TreeOutline::of(tree).ok()?;
        add_within_limit(&mut self.cell_bytes, outline.memory()).ok()?;
        let mut payload = Vec::new();
        outline.write(tree, &mut payload).ok()?;
        Some(payload)
    }

    fn pack_blocks(&mut self, planes: usize, cells: &mut CellSource) -> Result<Vec<u8>, Message> {
        let mut blocks = BlockWriter::new(planes);
        let mut payload = Vec::new();
        (cells.strips)(&mut |strip| {
            add_within_limit(&mut self.cell_bytes, bytes_of_blocks(strip.block_count(), planes))?;
            for (at, _) in strip.blocks() {
                blocks.add(at, strip, &mut payload)?;
                if payload.len() > MAX_PACKED_BYTES {
                    return Err(damaged());
                }
            }
            Ok(())
        })?;
        blocks.flush(&mut payload)?;
        Ok(payload)
    }
}

pub struct PatternReader<'a> {
    chunks: &'a [u8],
    cell_bytes: u64,
}

impl<'a> PatternReader<'a> {
    pub fn new(chunks: &'a [u8]) -> Self {
        Self { chunks, cell_bytes: 0 }
    }

    /// Reads the next pattern, which `fields` describes.
    pub fn read(&mut self, fields: &PatternFields) -> Result<Content, Message> {
        let rect = fields.rect.to_rect()?;
        let payload = chunk::read_kind(chunk::PATTERN, &mut self.chunks)?;
        match fields.planes {
            Some(planes) => self.read_blocks(&payload, rect, planes),
            None => self.read_tree(&payload, rect),
        }
    }

    fn read_tree(&mut self, mut stream: &[u8], area: Rect) -> Result<Content, Message> {
        let (kind, payload) = chunk::read(&mut stream)?;
        let outline = TreeOutline::decode(kind, &payload)?;
        add_within_limit(&mut self.cell_bytes, outline.memory())?;
        let tree = outline.read(&mut stream)?;
        if tree.bounds().is_some_and(|live| !area.holds(live)) {
            return Err(damaged());
        }
        Ok(Content::Tree { tree: Arc::new(tree), area })
    }

    fn read_blocks(&mut self, mut stream: &[u8], rect: Rect, planes: usize) -> Result<Content, Message> {
        let mut blocks = BlockReader::for_any_states(planes).ok_or_else(damaged)?;
        let mut cells = Cells::over(rect);
        while !stream.is_empty() {
            let before = cells.block_count();
            blocks.read(&chunk::read_kind(chunk::CELLS, &mut stream)?, &mut cells)?;
            add_within_limit(&mut self.cell_bytes, bytes_of_blocks(cells.block_count() - before, planes))?;
        }
        Ok(cells.into())
    }
}
