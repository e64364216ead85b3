//! The chunks that hold the cells: a record for each block with a live cell, row by row, packed with zstd.
//!
//! A chunk is a number of blocks from anywhere, so that no chunk grows with the width of the world. A record
//! has the words of every plane of its rule. In version 1 a chunk was a strip of 512 rows, after its first row.

use std::io::{self, Write};

use super::chunk::{self, damaged};
use super::version::Version;
use crate::life::world::{BLOCK_SIDE, Block, BlockAt, Cells, EMPTY_BLOCK, Rule};
use crate::shared::text::Message;

/// What the widest strip of version 1 has.
const MAX_RECORDS: usize = 1 << 15;
/// Of one plane: about 2 MiB.
const RECORDS_PER_CHUNK: usize = 1 << 12;

/// One for the cells that are not dead, and one for each bit of a state.
const MAX_PLANES: usize = 9;

/// A block's row and column, then its words.
fn record_bytes(version: Version, planes: usize) -> usize {
    planes * size_of::<Block>() + if version == Version::One { 4 } else { 16 }
}

pub struct BlockWriter {
    planes: usize,
    records: Vec<u8>,
}

impl BlockWriter {
    pub fn new(planes: usize) -> Self {
        Self { planes, records: Vec::new() }
    }

    pub fn add(&mut self, at: BlockAt, cells: &Cells, out: &mut dyn Write) -> io::Result<()> {
        if self.records.len() == RECORDS_PER_CHUNK / self.planes * record_bytes(Version::NEWEST, self.planes)
        {
            self.flush(out)?;
        }
        self.records.extend_from_slice([at.row, at.col].map(i64::to_le_bytes).as_flattened());
        let blocks = cells.planes().map(|plane| plane.block(at)).chain(std::iter::repeat(&EMPTY_BLOCK));
        for block in blocks.take(self.planes) {
            self.records.extend_from_slice(block.map(u64::to_le_bytes).as_flattened());
        }
        Ok(())
    }

    /// Needed after the last block.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        chunk::write(chunk::CELLS, &[&zstd::bulk::compress(&self.records, 1)?], out)?;
        self.records.clear();
        Ok(())
    }
}

pub struct BlockReader {
    version: Version,
    planes: usize,
    /// No cell may be older.
    last_age: u32,
    previous: Option<BlockAt>,
    population: u64,
    /// Of each plane, those with a live cell.
    block_count: u64,
}

impl BlockReader {
    pub fn new(version: Version, rule: Rule) -> Self {
        Self {
            version,
            planes: rule.plane_count(),
            last_age: rule.last_age(),
            previous: None,
            population: 0,
            block_count: 0,
        }
    }

    /// For cells that need not suit any rule. `None` if no cells have so many planes.
    pub fn for_any_states(planes: usize) -> Option<Self> {
        let last_age = u32::from(u8::MAX) - 1;
        let reader = Self {
            version: Version::NEWEST,
            planes,
            last_age,
            previous: None,
            population: 0,
            block_count: 0,
        };
        (1..=MAX_PLANES).contains(&planes).then_some(reader)
    }

    /// Of all that has been read.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Of all that has been read, over all planes.
    pub fn block_count(&self) -> u64 {
        self.block_count
    }

    /// Adds the blocks of one chunk to `cells`, whose rectangle is the world. Each must lie in it, and
    /// come after all before it.
    pub fn read(&mut self, payload: &[u8], cells: &mut Cells) -> Result<(), Message> {
        let (top, packed) = match self.version {
            Version::One => {
                let (first_row, packed) = payload.split_first_chunk().ok_or_else(damaged)?;
                (i64::from(u32::from_le_bytes(*first_row)) / BLOCK_SIDE, packed)
            }
            _ => (0, payload),
        };
        let planes = self.planes;
        let length = record_bytes(self.version, planes);
        let records = chunk::unpack(packed, MAX_RECORDS / planes * length)?;
        if records.len() % length != 0 {
            return Err(damaged());
        }
        let (rows, cols) = cells.rect().block_ranges();
        for record in records.chunks(length) {
            let (place, words) = record.split_at(length - planes * size_of::<Block>());
            let at = self.place(place, top).ok_or_else(damaged)?;
            if !rows.contains(&at.row) || !cols.contains(&at.col) || self.previous.replace(at) >= Some(at) {
                return Err(damaged());
            }
            let mut kept = at.mask(cells.rect());
            for (plane, bytes) in words.as_chunks::<{ size_of::<Block>() }>().0.iter().enumerate() {
                let mut block = Box::new(bytemuck::cast::<_, [[u8; 8]; 64]>(*bytes).map(u64::from_le_bytes));
                block.iter_mut().zip(kept).for_each(|(word, kept)| *word &= kept);
                if plane == 0 {
                    self.population += block.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                    kept = *block;
                }
                if *block != EMPTY_BLOCK {
                    self.block_count += 1;
                    cells.plane_mut(plane).adopt_block(at, block);
                }
            }
            if cells.older_than(self.last_age, at) != EMPTY_BLOCK {
                return Err(damaged());
            }
        }
        Ok(())
    }

    fn place(&self, bytes: &[u8], top: i64) -> Option<BlockAt> {
        let [row, col] = match (self.version, bytes.as_chunks().0, bytes.as_chunks().0) {
            (Version::One, &[row, col], _) => [row, col].map(|bytes| u16::from_le_bytes(bytes).into()),
            (_, _, &[row, col]) => [row, col].map(i64::from_le_bytes),
            _ => return None,
        };
        Some(BlockAt { row: top + row, col })
    }
}
