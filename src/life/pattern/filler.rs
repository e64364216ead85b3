//! Fills [`Cells`] quickly, row by row from (0, 0), within the limits on reading.
//!
//! A block is 64 x 64 cells, and each of its *lines* is one 64-bit word. Until the end, only the words that
//! have live cells are stored, and long runs are only counted. So a short file that asks for too many blocks
//! is refused before it has taken much memory.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::limits::{MAX_SPAN, ReadLimits, too_wide};
use crate::life::world::{BLOCK_SIDE, BlockPos, Cells, EMPTY_BLOCK, low_bits, planes_of};
use crate::shared::text::Message;

const SIDE: u64 = BLOCK_SIDE as u64;
/// The length of [`RowFiller::index_cache`].
const CACHE_SLOTS: usize = 4096;

/// A horizontal range of blocks that long runs cross. Each line that has a bit in `lines` is completely
/// alive.
struct FullSpan {
    row: i64,
    cols: Range<i64>,
    lines: u64,
}

/// A block that stores only the lines with live cells.
struct SparseBlock {
    at: BlockPos,
    /// A bit for each line that is in `words`.
    lines: u64,
    words: Vec<u64>,
}

/// Collects the live cells of one bit plane. A *long run* is one that fills at least one whole word after the word that
/// it starts in.
pub struct RowFiller {
    /// The current row of blocks.
    row: i64,
    /// A single bit, which marks the current line within that row of blocks.
    line_bit: u64,
    blocks: Vec<SparseBlock>,
    /// Maps a column in the current row of blocks to that block's index in `blocks`.
    indices: HashMap<i64, usize>,
    /// The index last found for each column, modulo the cache's length. It avoids nearly all lookups in
    /// `indices`.
    index_cache: Box<[usize; CACHE_SLOTS]>,
    /// For the current row of blocks, maps a column of blocks to a bit for each line whose run of completely
    /// live words starts or ends there.
    full_edges: BTreeMap<i64, u64>,
    spans: Vec<FullSpan>,
    /// The number of blocks that are in `spans` but not in `blocks`.
    span_only_blocks: u64,
    limits: ReadLimits,
    /// The number of bit planes that share the limit on blocks.
    planes: u64,
}

impl RowFiller {
    pub fn new(limits: ReadLimits) -> Self {
        Self {
            row: 0,
            line_bit: 1,
            blocks: Vec::new(),
            indices: HashMap::new(),
            index_cache: Box::new([0; CACHE_SLOTS]),
            full_edges: BTreeMap::new(),
            spans: Vec::new(),
            span_only_blocks: 0,
            limits,
            planes: 1,
        }
    }

    fn check_blocks(&self, blocks: u64) -> Result<(), Message> {
        self.limits.check_planned_blocks(blocks.saturating_mul(self.planes))
    }

    /// Selects the row that cells are added to. Rows must be visited from the top down.
    pub fn go_to(&mut self, row: u64) -> Result<(), Message> {
        if row >= MAX_SPAN {
            return Err(too_wide());
        }
        if (row / SIDE) as i64 != self.row {
            self.end_row_of_blocks()?;
            self.row = (row / SIDE) as i64;
        }
        self.line_bit = 1 << (row % SIDE);
        Ok(())
    }

    /// Adds the 64 cells that start at column `64 * col`.
    #[inline]
    pub fn add_word(&mut self, col: i64, word: u64) -> Result<(), Message> {
        if word == 0 {
            return Ok(());
        }
        let at = BlockPos { row: self.row, col };
        let index = match self.index_cache[col as usize % CACHE_SLOTS] {
            cached if self.blocks.get(cached).is_some_and(|block| block.at == at) => cached,
            _ => self.find_or_add_block(at)?,
        };
        let block = &mut self.blocks[index];
        match block.words.last_mut() {
            Some(last) if block.lines & self.line_bit != 0 => *last |= word,
            _ => block.words.push(word),
        }
        block.lines |= self.line_bit;
        Ok(())
    }

    /// Returns the index in `blocks` of the block `at`, which is added if it is new.
    #[cold]
    fn find_or_add_block(&mut self, at: BlockPos) -> Result<usize, Message> {
        let index = *self.indices.entry(at.col).or_insert(self.blocks.len());
        if index == self.blocks.len() {
            self.check_blocks(index as u64 + 1)?;
            self.blocks.push(SparseBlock { at, lines: 0, words: Vec::new() });
        }
        self.index_cache[at.col as usize % CACHE_SLOTS] = index;
        Ok(index)
    }

    /// Makes the cells in the columns `start..end` alive. `end` is at most [`MAX_SPAN`], and the runs of a
    /// row must not overlap.
    #[inline]
    pub fn add_run(&mut self, start: u64, end: u64) -> Result<(), Message> {
        let first = (start / SIDE) as i64;
        let last = (end / SIDE) as i64;
        // The run's bits in its first word and in its last.
        let head = u64::MAX << (start % SIDE);
        let tail = low_bits((end % SIDE) as i64);
        if first == last {
            return self.add_word(first, head & tail);
        }
        self.add_word(first, head)?;
        self.add_word(last, tail)?;
        if first + 1 < last {
            for col in [first + 1, last] {
                *self.full_edges.entry(col).or_default() ^= self.line_bit;
            }
        }
        // Each edge is the left or right side of a block with live cells, so there are at least half as many
        // blocks.
        self.check_blocks(self.full_edges.len() as u64 / 2)
    }

    /// Turns the edges of the current row of blocks into spans, and counts the blocks that they add.
    fn end_row_of_blocks(&mut self) -> Result<(), Message> {
        let mut used: Vec<i64> = std::mem::take(&mut self.indices).into_keys().collect();
        used.sort_unstable();
        let used_before = |col| used.partition_point(|used| *used < col) as i64;
        // Sweep from left to right. `lines` has a bit for each line that is inside a long run since `start`.
        let mut start = 0;
        let mut lines = 0;
        for (end, edge) in std::mem::take(&mut self.full_edges) {
            if lines != 0 {
                self.span_only_blocks += (end - start - (used_before(end) - used_before(start))) as u64;
                self.spans.push(FullSpan { row: self.row, cols: start..end, lines });
            }
            start = end;
            lines ^= edge;
        }
        self.check_blocks(self.blocks.len() as u64 + self.span_only_blocks)
    }

    pub fn finish(mut self, cells: &mut Cells) -> Result<(), Message> {
        self.end_row_of_blocks()?;
        for SparseBlock { at, lines, words } in self.blocks {
            let mut block = Box::new(EMPTY_BLOCK);
            let live_lines = block.iter_mut().enumerate().filter(|(line, _)| lines >> line & 1 == 1);
            live_lines.zip(words).for_each(|((_, target), word)| *target = word);
            cells.adopt_block(at, block);
        }
        for FullSpan { row, cols, lines } in self.spans {
            let block = std::array::from_fn(|line| if lines >> line & 1 == 1 { u64::MAX } else { 0 });
            cols.for_each(|col| cells.add_block(BlockPos { row, col }, &block));
        }
        Ok(())
    }
}

/// Fills cells of any state, with one [`RowFiller`] for each bit plane. Plane 0 has the cells that are not dead, and
/// the others have the bits of the state less one.
pub struct StateFiller(Vec<RowFiller>);

impl StateFiller {
    pub fn new(limits: ReadLimits) -> Self {
        Self(vec![RowFiller::new(limits)])
    }

    pub fn go_to(&mut self, row: u64) -> Result<(), Message> {
        self.0.iter_mut().try_for_each(|filler| filler.go_to(row))
    }

    #[inline]
    pub fn add_run(&mut self, start: u64, end: u64, state: u8) -> Result<(), Message> {
        match state {
            0 => Ok(()),
            1 => self.0[0].add_run(start, end),
            _ => planes_of(state).try_for_each(|plane| self.filler_for(plane).add_run(start, end)),
        }
    }

    /// Returns the filler of `plane`. Any that are missing are added, at the same row as the first.
    fn filler_for(&mut self, plane: usize) -> &mut RowFiller {
        while self.0.len() <= plane {
            let RowFiller { row, line_bit, limits, planes, .. } = self.0[0];
            self.0.push(RowFiller { row, line_bit, ..RowFiller::new(limits) });
            self.0.iter_mut().for_each(|filler| filler.planes = planes + 1);
        }
        &mut self.0[plane]
    }

    pub fn finish(self, cells: &mut Cells) -> Result<(), Message> {
        self.0.into_iter().enumerate().try_for_each(|(plane, filler)| filler.finish(cells.plane_mut(plane)))
    }
}
