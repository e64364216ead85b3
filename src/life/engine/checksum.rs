//! Checksums, which are equal for equal cells in worlds of one size. Users compare them across releases.
//!
//! For a world with edges all round, it is XXH3 of the width and height, then of each 64x64 block with a live
//! cell, row by row: its row and column, and its words. The numbers are u32, and all is little-endian.
//!
//! With an endless side, a pattern may be too large to list. Its checksum is XXH3 of the width and height (0 if
//! endless) and a u64: the sum of X^column * Y^row over the live cells, modulo 2^61 - 1. A tree can
//! compute that sum once for each distinct node.
//!
//! With more states, cells are stored in several *planes* of one bit for each cell. Plane 0 has the cells that are not
//! dead, and the others have the binary digits of their ages. Each block is followed by those of its further planes
//! that are not empty, each after its number as a u32. In the sum, a cell counts Z^plane times for each plane that has
//! it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use crate::life::world::tree::{Corner, LEAF_LEVEL, Node, Nodes, Tree};
use crate::life::world::{Cells, EMPTY_BLOCK, Topology};

const PRIME: u64 = (1 << 61) - 1;
/// The bases X and Y of the sum.
const BASES: [u64; 2] = [0x0243_f6a8_885a_308d, 0x1319_8a2e_0370_7344];
/// The base Z of the sum.
const PLANE_BASE: u64 = 0x0409_3822_299f_31d0;

pub struct Checksum {
    hash: Xxh3,
    /// The sum so far, which only a world with an endless side has.
    sum: Option<u64>,
}

impl Checksum {
    pub fn new(topology: Topology) -> Self {
        let mut hash = Xxh3::new();
        hash.update(bytemuck::bytes_of(
            &[topology.width(), topology.height()].map(|side| side.unwrap_or(0) as u32),
        ));
        Self { hash, sum: topology.size().is_none().then_some(0) }
    }

    /// Returns the checksum of the plane, which is a sum over the cells' positions, for use in any world.
    pub fn by_positions() -> Self {
        Self::new(Topology::PLANE)
    }

    /// Strips must be added from the top down.
    pub fn add_strip(&mut self, strip: &Cells) {
        for (at, _) in strip.blocks() {
            let planes = strip.planes().map(|cells| cells.block(at));
            for (plane, block) in (0..).zip(planes).filter(|(_, block)| **block != EMPTY_BLOCK) {
                if let Some(sum) = &mut self.sum {
                    let corner = [at.top_left().col, at.top_left().row].map(i128::from);
                    let own = moved(sum_of_rows(block.iter().copied()), corner);
                    *sum = (*sum + (0..plane).fold(own, |own, _| times(own, PLANE_BASE))) % PRIME;
                } else {
                    let label: &[u32] = if plane == 0 { &[at.row as u32, at.col as u32] } else { &[plane] };
                    self.hash.update(bytemuck::cast_slice(label));
                    self.hash.update(bytemuck::cast_slice(block));
                }
            }
        }
    }

    pub fn can_take_tree(&self) -> bool {
        self.sum.is_some()
    }

    /// Takes all cells at once, in place of strips, [if it can](Self::can_take_tree).
    pub fn set_tree(&mut self, tree: &Tree) {
        let sum = sum_of_node(&tree.nodes, tree.root(), &mut FxHashMap::default());
        self.sum = Some(moved(sum, tree.corner(tree.root().level)));
    }

    pub fn finish(mut self) -> u64 {
        if let Some(sum) = self.sum {
            self.hash.update(&sum.to_le_bytes());
        }
        self.hash.digest()
    }
}

struct Powers {
    /// Each base raised to 2^n, by n.
    doubling: [[u64; 61]; 2],
    /// Y^row, by the row in a block.
    rows: [u64; 64],
    /// The sum of X^column over the cells of each value of each byte of a word.
    bytes: [[u64; 256]; 8],
}

static POWERS: LazyLock<Powers> = LazyLock::new(|| {
    let power = |base, exponent| (0..exponent).fold(1, |value, _| times(value, base));
    let cols: [u64; 64] = std::array::from_fn(|col| power(BASES[0], col));
    let of_byte = |index: usize, byte: usize| {
        (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| cols[8 * index + bit]).sum::<u64>()
    };
    Powers {
        doubling: BASES
            .map(|base| std::array::from_fn(|n| (0..n).fold(base, |value, _| times(value, value)))),
        rows: std::array::from_fn(|row| power(BASES[1], row)),
        bytes: std::array::from_fn(|index| std::array::from_fn(|byte| of_byte(index, byte) % PRIME)),
    }
});

/// Multiplies modulo [`PRIME`].
fn times(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

/// Returns the sum that the same cells have once their origin is moved to `corner`.
fn moved(mut sum: u64, corner: Corner) -> u64 {
    for (powers, distance) in POWERS.doubling.iter().zip(corner) {
        let mut exponent = distance.rem_euclid((PRIME - 1).into()) as u64;
        while exponent != 0 {
            sum = times(sum, powers[exponent.trailing_zeros() as usize]);
            exponent &= exponent - 1;
        }
    }
    sum
}

fn sum_of_rows(words: impl Iterator<Item = u64>) -> u64 {
    let Powers { rows, bytes, .. } = &*POWERS;
    let of_word = |word: u64| {
        bytes.iter().zip(word.to_le_bytes()).map(|(sums, byte)| sums[usize::from(byte)]).sum::<u64>()
    };
    let live = words.zip(rows).filter(|(word, _)| *word != 0);
    live.fold(0, |sum, (word, power)| (sum + times(of_word(word) % PRIME, *power)) % PRIME)
}

fn sum_of_node(nodes: &Nodes, node: Node, done: &mut FxHashMap<Node, u64>) -> u64 {
    if let Some(sum) = done.get(&node) {
        return *sum;
    }
    let sum = if node.level == LEAF_LEVEL {
        let planes: Vec<_> =
            nodes.planes(node.id).map(|leaf| sum_of_rows(leaf.0.into_iter().map(u64::from))).collect();
        planes.into_iter().rfold(0, |higher, own| (times(higher, PLANE_BASE) + own) % PRIME)
    } else {
        let quarters = nodes.live_quarters(node, [0, 0]);
        quarters.fold(0, |sum, (quarter, corner)| {
            (sum + moved(sum_of_node(nodes, quarter, done), corner)) % PRIME
        })
    };
    done.insert(node, sum);
    sum
}
