//! The soup that an id stands for. Its cells are the bits of the id's SHA-256 hash.

use std::fmt::{self, Write};
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::symmetry::SearchSymmetry;
use crate::life::engine::SmallTile;
use crate::life::pattern::{About, Pattern, PatternPosition};
use crate::life::world::{CellPos, Cells, Rect, Rule, Size};
use crate::shared::random::Random;
use crate::shared::text::{Message, msg};

/// The most bytes in a root.
const LONGEST_ROOT: usize = 200;

pub type SoupHash = [u8; 32];

/// The text with which the ids of a search begin. It has no white space, which separates ids in a haul.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root(String);

impl Root {
    /// Returns a root of apgsearch's form that nobody is likely to have used.
    pub fn random() -> Self {
        // These leave out the characters that are easily mistaken for each other.
        let characters = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
        let mut random = Random::new(RandomState::new().hash_one(0));
        Self(
            (0..12).fold("k_".to_owned(), |root, _| format!("{root}{}", char::from(random.pick(characters)))),
        )
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn id(&self, index: u64) -> String {
        format!("{}{index}", self.0)
    }
}

impl FromStr for Root {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if text.len() > LONGEST_ROOT
            || text.contains(|letter: char| letter.is_whitespace() || letter.is_control())
        {
            return Err(msg!("search-bad-root", most = LONGEST_ROOT));
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for Root {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// One soup of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchSoup {
    pub id: String,
    pub symmetry: SearchSymmetry,
}

impl SearchSoup {
    /// Returns the live cells, cropped, with their corner at (0, 0).
    pub fn cells(&self, rule: &Rule) -> Cells {
        let hash = Sha256::digest(&self.id).into();
        let placements = self.symmetry.placements(&self.id, rule.is_hexagonal()).into_iter();
        let live: Vec<_> = placements
            .filter(|(bit, _)| bit_of(&hash, *bit) == 1)
            .map(|(_, [col, row])| CellPos { col: col.into(), row: row.into() })
            .collect();
        let rect = live.iter().map(|pos| pos.rect()).reduce(Rect::union).unwrap_or(CellPos::ORIGIN.rect());
        let mut cells = Cells::new(rect.size);
        live.iter().for_each(|pos| cells.add_run(pos.moved(-rect.col, -rect.row), 1));
        cells
    }

    /// Returns the soup as a pattern in the middle of the plane. Its name is its id.
    pub fn pattern(&self, rule: &Rule) -> Pattern {
        let cells = self.cells(rule);
        let position = PatternPosition::Stated(Self::corner_for(cells.size()));
        let comment = format!("A soup of the symmetry {}", self.symmetry);
        let about = About { name: Some(self.id.clone()), comments: vec![comment], ..About::default() };
        Pattern { position, about, ..Pattern::new(cells) }
    }

    pub(super) fn corner_for(size: Size) -> CellPos {
        CellPos::ORIGIN.rect().centred(size).top_left()
    }
}

fn bit_of(hash: &SoupHash, bit: u8) -> u32 {
    u32::from(hash[usize::from(bit / 8)] >> (7 - bit % 8) & 1)
}

/// Makes the soups of one root and symmetry, already cut into tiles.
#[derive(Clone)]
pub struct SoupMaker {
    pub root: Root,
    symmetry: SearchSymmetry,
    rule: Rule,
    pub tiles: Vec<StartTile>,
    /// A buffer for the id, which starts with the root.
    id: String,
}

/// A tile that a soup covers.
#[derive(Clone)]
pub struct StartTile {
    /// Its column and row among the tiles.
    pub place: [i32; 2],
    /// For each row, the number of a bit and the column that it brings to life.
    pub rows: [Vec<[u8; 2]>; SmallTile::SIDE],
}

impl SoupMaker {
    pub fn new(root: Root, symmetry: SearchSymmetry, rule: Rule) -> Self {
        let side = SmallTile::SIDE as i32;
        let mut tiles = Vec::<StartTile>::new();
        for (bit, cell) in symmetry.placements(root.as_str(), rule.is_hexagonal()) {
            // The square of 16 x 16 cells goes into the middle of a tile.
            let [col, row] = cell.map(|coordinate| coordinate + (side - 16) / 2);
            let place = [col.div_euclid(side), row.div_euclid(side)];
            let index = tiles.iter().position(|tile| tile.place == place).unwrap_or_else(|| {
                tiles.push(StartTile { place, rows: Default::default() });
                tiles.len() - 1
            });
            tiles[index].rows[row.rem_euclid(side) as usize].push([bit, col.rem_euclid(side) as u8]);
        }
        Self { id: root.to_string(), root, symmetry, rule, tiles }
    }

    pub fn hash(&mut self, index: u64) -> SoupHash {
        self.id.truncate(self.root.as_str().len());
        write!(self.id, "{index}").expect("a string takes any text");
        Sha256::digest(&self.id).into()
    }

    pub fn cells(&self, index: u64) -> Cells {
        SearchSoup { id: self.root.id(index), symmetry: self.symmetry }.cells(&self.rule)
    }
}

impl StartTile {
    pub fn cells(&self, hash: &SoupHash) -> SmallTile {
        let row_of =
            |bits: &Vec<[u8; 2]>| bits.iter().fold(0, |row, [bit, col]| row | bit_of(hash, *bit) << col);
        SmallTile(self.rows.each_ref().map(row_of))
    }
}
