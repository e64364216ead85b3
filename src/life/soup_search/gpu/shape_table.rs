//! The host's copy of the table of groups that the card counts by itself.
//!
//! A group is known by a key of 63 bits. The chance that a new group has the key of one in the table is below 10^-13.

use super::sizes::SHAPE_PLACES;
use crate::life::soup_search::catalogue::Kind;

pub struct ShapeTable {
    /// As `Shapes::keys` in `state.wgsl`.
    pub keys: Vec<[u32; 2]>,
    /// The place of each group, and the objects that it consists of.
    pub shapes: Vec<(usize, Box<[Kind]>)>,
}

impl ShapeTable {
    pub fn new() -> Self {
        Self { keys: vec![[0; 2]; SHAPE_PLACES], shapes: Vec::new() }
    }

    /// Adds the group with these cropped `rows`, unless it is there already or the table is half full.
    pub fn add(&mut self, rows: &[u32], kinds: &[Kind]) {
        let key = key_of(rows);
        let mut place = key[0] as usize % SHAPE_PLACES;
        while self.keys[place] != [0; 2] && self.keys[place] != key {
            place = (place + 1) % SHAPE_PLACES;
        }
        if self.keys[place] != key && self.shapes.len() < SHAPE_PLACES / 2 {
            self.keys[place] = key;
            self.shapes.push((place, kinds.into()));
        }
    }
}

/// `find_shape` in `groups.wgsl` computes the same key.
fn key_of(rows: &[u32]) -> [u32; 2] {
    let mut first = rows.len() as u32;
    let mut second = 0u32;
    for row in rows {
        first = (first ^ row).wrapping_mul(0x9e37_79b1);
        first ^= first >> 15;
        second = second.wrapping_add(first).wrapping_mul(0x85eb_ca6b);
        second ^= second >> 13;
        first = first.wrapping_add(second);
    }
    [first, second | 1]
}
