//! The chunks that hold the cells. They have a *record* for each 64 x 64 block with a live cell, row by row,
//! and are compressed with zstd. A record is the block's position and then its words in each bit plane of the
//! rule.
//!
//! A chunk has a limited number of records and may end in the middle of a row, so that no chunk grows with
//! the width of the world. In version 1, a chunk is the number of a row and then the strip of 512 rows that
//! starts there.
//!
//! Plane 0 has the cells that are not dead. Any further planes are the bits of a cell's *age*, its state less one.

use std::io::{self, Write};

use super::chunk::{self, damaged};
use super::version::Version;
use crate::life::world::{BLOCK_SIDE, Block, BlockPos, Cells, EMPTY_BLOCK, Rule};
use crate::shared::text::Message;

/// The most records of one plane that a reader accepts in a chunk. The widest strip of version 1 has this
/// many.
const MAX_RECORDS: usize = 1 << 15;
/// The most records of one plane that are written to a chunk, which is about 2 MiB. With more planes there
/// are fewer.
const RECORDS_PER_CHUNK: usize = 1 << 12;

/// There is one plane for the cells that are not dead, and one for each of the 8 bits of an age.
const MAX_PLANES: usize = 9;
const ZSTD_LEVEL: i32 = 1;

/// Returns the length of a record: the block's row and column, then its words.
fn record_bytes(version: Version, planes: usize) -> usize {
    let position_bytes = if version == Version::One { size_of::<[u16; 2]>() } else { size_of::<[i64; 2]>() };
    planes * size_of::<Block>() + position_bytes
}

pub struct BlockWriter {
    planes: usize,
    records: Vec<u8>,
}

impl BlockWriter {
    pub fn new(planes: usize) -> Self {
        Self { planes, records: Vec::new() }
    }

    pub fn add(&mut self, at: BlockPos, cells: &Cells, out: &mut dyn Write) -> io::Result<()> {
        let full_chunk_bytes = RECORDS_PER_CHUNK / self.planes * record_bytes(Version::NEWEST, self.planes);
        if self.records.len() == full_chunk_bytes {
            self.flush(out)?;
        }
        self.records.extend_from_slice([at.row, at.col].map(i64::to_le_bytes).as_flattened());
        let blocks = cells.planes().map(|plane| plane.block(at)).chain(std::iter::repeat(&EMPTY_BLOCK));
        for block in blocks.take(self.planes) {
            self.records.extend_from_slice(block.map(u64::to_le_bytes).as_flattened());
        }
        Ok(())
    }

    /// Writes the buffered records as a chunk. It must be called after the last block.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        chunk::write(chunk::CELLS, &[&zstd::bulk::compress(&self.records, ZSTD_LEVEL)?], out)?;
        self.records.clear();
        Ok(())
    }
}

pub struct BlockReader {
    version: Version,
    planes: usize,
    /// The greatest age (a cell's state less one) that the rule allows.
    last_age: u32,
    /// The position of the last block, to check that the blocks are in order.
    previous: Option<BlockPos>,
    population: u64,
    /// The number of non-empty blocks read so far, summed over the planes.
    block_count: u64,
}

impl BlockReader {
    pub fn new(version: Version, rule: &Rule) -> Self {
        Self {
            version,
            planes: rule.plane_count(),
            last_age: rule.last_age(),
            previous: None,
            population: 0,
            block_count: 0,
        }
    }

    /// Makes a reader that accepts cells in any state, whatever the rule. Returns `None` for an impossible
    /// number of planes.
    pub fn for_any_states(planes: usize) -> Option<Self> {
        // The highest state is 255, and an age is one less than the state.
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

    /// Returns the population of the blocks read so far.
    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn block_count(&self) -> u64 {
        self.block_count
    }

    /// Adds the blocks of one chunk to `cells`, whose rectangle is the world or the pattern. Fails unless each block
    /// overlaps that rectangle and comes after all earlier blocks.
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
            let (position, words) = record.split_at(length - planes * size_of::<Block>());
            let at = self.decode_position(position, top).ok_or_else(damaged)?;
            if !rows.contains(&at.row) || !cols.contains(&at.col) || self.previous.replace(at) >= Some(at) {
                return Err(damaged());
            }
            // Cells outside the rectangle are dropped, and the later planes may have bits only where the first has.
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

    /// Decodes a record's position. `top` is the row of blocks that it is counted from.
    fn decode_position(&self, bytes: &[u8], top: i64) -> Option<BlockPos> {
        // The bytes are split both ways: version 1 has two `u16`, and later versions two `i64`.
        let [row, col] = match (self.version, bytes.as_chunks().0, bytes.as_chunks().0) {
            (Version::One, &[row, col], _) => [row, col].map(|bytes| u16::from_le_bytes(bytes).into()),
            (_, _, &[row, col]) => [row, col].map(i64::from_le_bytes),
            _ => return None,
        };
        Some(BlockPos { row: top + row, col })
    }
}
