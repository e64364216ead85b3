//! Rectangles of cells as scripts send and get them, row by row from the top. A row has a byte for each cell or, if it
//! is *packed*, a bit for each cell with the lowest first, padded to whole bytes.

use super::cell_lists::checked_state;
use super::wire::{LARGEST_PAYLOAD, too_large};
use crate::life::world::{
    BLOCK_SIDE, BlockPos, Cells, EMPTY_BLOCK, MOST_PLANES, Size, World, pack_states, planes_for,
    unpack_states,
};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

const LINES: usize = BLOCK_SIDE as usize;

#[derive(Clone, Copy)]
pub struct ArrayLayout {
    size: Size,
    is_packed: bool,
    row_bytes: usize,
}

impl ArrayLayout {
    /// Fails if the array would be too large for a payload.
    pub fn new(size: Size, is_packed: bool) -> Result<Self, Message> {
        let row_bytes = (size.width as u64).div_ceil(if is_packed { 8 } else { 1 });
        if row_bytes.saturating_mul(size.height as u64) > LARGEST_PAYLOAD {
            return Err(too_large(LARGEST_PAYLOAD));
        }
        Ok(Self { size, is_packed, row_bytes: row_bytes as usize })
    }

    fn length(self) -> usize {
        self.row_bytes * self.size.height as usize
    }

    /// Returns the bytes that one line of a block takes.
    fn word_bytes(self) -> usize {
        if self.is_packed { LINES / 8 } else { LINES }
    }

    /// Writes `cells`, which start at (0, 0).
    pub fn encode(self, cells: &Cells) -> Result<Vec<u8>, Message> {
        memory::check(0, self.length() as u64)?;
        let mut array = vec![0; self.length()];
        for (at, occupied) in cells.blocks() {
            let planes: Vec<_> = cells.planes().map(|plane| plane.block(at)).collect();
            let rows = array[at.row as usize * LINES * self.row_bytes..].chunks_mut(self.row_bytes);
            for (line, row) in rows.take(LINES).enumerate() {
                let target = &mut row[at.col as usize * self.word_bytes()..];
                if self.is_packed {
                    copy_start(&occupied[line].to_le_bytes(), target);
                } else {
                    copy_start(&unpack_states(planes.iter().map(|plane| plane[line])), target);
                }
            }
        }
        Ok(array)
    }

    /// Returns the cells of `array`, starting at (0, 0). Fails if `world` lacks any of their states.
    pub fn decode(self, array: &[u8], world: &World) -> Result<Cells, Message> {
        if array.len() != self.length() {
            return Err(msg!("script-payload-length"));
        }
        let highest = if self.is_packed { 1 } else { array.iter().copied().max().unwrap_or(0) };
        let plane_count = planes_for(checked_state(highest.into(), world)?);
        let mut cells = Cells::new(self.size);
        let mut planes = [EMPTY_BLOCK; MOST_PLANES];
        for (row, band) in (0..).zip(array.chunks(LINES * self.row_bytes)) {
            for (col, start) in (0..).zip((0..self.row_bytes).step_by(self.word_bytes())) {
                for (line, bytes) in band.chunks(self.row_bytes).enumerate() {
                    let words = self.words_of(&bytes[start..], plane_count);
                    (0..plane_count).for_each(|plane| planes[plane][line] = words[plane]);
                }
                // Lines that are left from the band before lie outside the rectangle, and so are dropped.
                for (plane, block) in planes[..plane_count].iter().enumerate() {
                    cells.plane_mut(plane).add_block(BlockPos { row, col }, block);
                }
                memory::check(cells.memory(), 0)?;
            }
        }
        Ok(cells)
    }

    /// Returns a word of each plane for the first 64 cells of `bytes`.
    fn words_of(self, bytes: &[u8], plane_count: usize) -> [u64; MOST_PLANES] {
        if self.is_packed {
            let mut word = [0; LINES / 8];
            copy_start(bytes, &mut word);
            let mut words = [0; MOST_PLANES];
            words[0] = u64::from_le_bytes(word);
            return words;
        }
        let mut states = [0; LINES];
        copy_start(bytes, &mut states);
        pack_states(&states, plane_count)
    }
}

/// Copies as many bytes as the shorter of the two has.
#[inline]
fn copy_start(source: &[u8], target: &mut [u8]) {
    let length = source.len().min(target.len());
    target[..length].copy_from_slice(&source[..length]);
}
