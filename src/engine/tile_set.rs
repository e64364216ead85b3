//! A set of tiles, a bit each.

use super::tiling::TileId;

#[derive(Clone)]
pub struct TileSet {
    words: Vec<u64>,
}

impl TileSet {
    pub fn new(tiles: usize) -> Self {
        Self { words: vec![0; tiles.div_ceil(64)] }
    }

    pub fn set(&mut self, id: TileId, member: bool) {
        let word = &mut self.words[id as usize / 64];
        *word = *word & !(1 << (id % 64)) | u64::from(member) << (id % 64);
    }

    pub fn contains(&self, id: TileId) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    pub fn add_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// In ascending order.
    pub fn members(&self) -> Vec<TileId> {
        let mut members = Vec::new();
        for (index, &word) in self.words.iter().enumerate() {
            let mut left = word;
            while left != 0 {
                members.push(index as u32 * 64 + left.trailing_zeros());
                left &= left - 1;
            }
        }
        members
    }
}
