//! Hashes that tell whether a world is the same as in another generation, without keeping that generation's
//! cells. They ignore the marks of History and Super, so they must not be used to skip generations.
//!
//! A *strip* is a horizontal band of the world, the unit in which an engine hands out its cells. A *block* is
//! an aligned square of 64 x 64 cells, and a *bit plane* holds one bit of every cell's state.

use xxhash_rust::xxh3::xxh3_64;

use crate::life::engine::{Engine, Fault, RepeatDetector};
use crate::life::world::{BLOCK_SIDE, Block, BlockPos, Cells, Count};

/// A cell's *window* reaches this many cells to the left, to the right and up.
const REACH: usize = 2;
const WINDOW_WIDTH: usize = 2 * REACH + 1;

#[derive(Clone, Copy, PartialEq)]
pub enum FingerprintKind {
    /// Matches the same cells in the same places.
    Cells,
    /// Matches the same objects in the same phases and orientations, wherever they are. So it recurs even
    /// while ships fly away.
    Shapes,
}

impl FingerprintKind {
    pub fn hash(self, engine: &mut Engine) -> Result<u64, Fault> {
        if self == Self::Cells {
            return engine.hash_without_marks();
        }
        let hash = hash_of_shapes(engine)?;
        Ok(engine.hash_with_parity(hash))
    }

    /// Shows the world to `detector`. If it matches an earlier observation, returns its fingerprint and the generations
    /// that have passed since. See [`RepeatDetector::observe`] for `time_divisor`.
    pub fn find_repeat(
        self,
        detector: &mut RepeatDetector,
        engine: &mut Engine,
        time_divisor: u32,
    ) -> Result<Option<(Fingerprint, u64)>, Fault> {
        let generation = engine.generation().clone();
        let population = engine.population();
        let repeat = detector.observe(&generation, &population, time_divisor, || self.hash(engine))?;
        Ok(repeat.map(|repeat| {
            (Fingerprint { generation, population, kind: self, hash: repeat.hash }, repeat.generations)
        }))
    }
}

/// A summary of one generation, with which other generations can be compared.
#[derive(Clone)]
pub struct Fingerprint {
    pub generation: Count,
    pub population: Count,
    pub kind: FingerprintKind,
    pub hash: u64,
}

impl Fingerprint {
    pub fn of(engine: &mut Engine, kind: FingerprintKind) -> Result<Self, Fault> {
        let hash = kind.hash(engine)?;
        Ok(Self { generation: engine.generation().clone(), population: engine.population(), kind, hash })
    }

    /// Whether the engine's world has this fingerprint. No cells are read unless the populations are equal.
    pub fn matches(&self, engine: &mut Engine) -> Result<bool, Fault> {
        Ok(engine.population() == self.population && self.kind.hash(engine)? == self.hash)
    }
}

/// Returns the sum of the hashes of all live cells' windows, which does not depend on where objects lie.
fn hash_of_shapes(engine: &mut Engine) -> Result<u64, Fault> {
    let mut last_rows =
        vec![Cells::over(engine.world().topology.extent()); engine.world().rule.plane_count()];
    let mut sum = 0u64;
    engine.strips_without_marks(|strip| {
        for ((plane, cells), last_row) in (0..).zip(strip.planes()).zip(&mut last_rows) {
            // Each plane has its own weight. An odd one loses no bits in the multiplication.
            let weight = 2 * plane + 1;
            sum = sum.wrapping_add(sum_of_strip(cells, last_row).wrapping_mul(weight));
        }
        Ok::<_, Fault>(())
    })?;
    Ok(sum)
}

/// Returns the sum of window hashes for one bit plane of a strip. `last_row` holds the bottom row of blocks of
/// the previous strip, and is replaced by that of this strip.
fn sum_of_strip(strip: &Cells, last_row: &mut Cells) -> u64 {
    let mut sum = 0u64;
    let top = strip.blocks().next().map_or(0, |(at, _)| at.row);
    for (at, _) in strip.blocks() {
        let above = if at.row == top { &*last_row } else { strip };
        let three_blocks =
            |cells, row| [-1, 0, 1].map(|right| Cells::block(cells, BlockPos { row, col: at.col + right }));
        sum = sum.wrapping_add(sum_of_block(three_blocks(above, at.row - 1), three_blocks(strip, at.row)));
    }
    let bottom = strip.blocks_in_rows(top..i64::MAX).last().map_or(top, |(at, _)| at.row);
    *last_row = Cells::over(last_row.rect());
    for (at, block) in strip.blocks_in_rows(bottom..bottom + 1) {
        last_row.add_block(at, block);
    }
    sum
}

/// Returns the sum of window hashes for the middle block of `current`. `current` and the row `above` it each
/// have three blocks, from left to right.
fn sum_of_block(above: [&Block; 3], current: [&Block; 3]) -> u64 {
    const SIDE: usize = BLOCK_SIDE as usize;
    // One row of the middle block, with `REACH` cells of the left block before it and the right block after
    // it.
    let widened = |[left, middle, right]: [&Block; 3], row: usize| {
        u128::from(left[row] >> (SIDE - REACH))
            | (u128::from(middle[row]) | u128::from(right[row]) << SIDE) << REACH
    };
    let mut sum = 0u64;
    let mut rows = [0, widened(above, SIDE - 2), widened(above, SIDE - 1)];
    for (row, mut live) in current[1].iter().copied().enumerate() {
        rows = [rows[1], rows[2], widened(current, row)];
        while live != 0 {
            let window = rows.map(|cells| (cells >> live.trailing_zeros()) as u8 % (1 << WINDOW_WIDTH));
            sum = sum.wrapping_add(xxh3_64(&window));
            live &= live - 1;
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::document::tests::cpu;
    use crate::life::engine::{Algorithm, PasteMode};
    use crate::life::world::reference::{drawn, soup_cells};
    use crate::life::world::{Rule, Size, Topology, World};

    fn plane_with(cells: &Cells, col: i64, row: i64, algorithm: Algorithm) -> Engine {
        let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
        let mut engine = cpu().with_algorithm(Some(algorithm)).engine(&world).unwrap();
        engine.paste(cells, col, row, PasteMode::Or).unwrap();
        engine
    }

    #[test]
    fn shapes_are_the_same_wherever_they_lie() {
        let soup = soup_cells(Size { width: 150, height: 700 }, 0.3, 1);
        let places = [(0, 0), (-63, 1), (1 << 50, -513), (447, -(1 << 40) + 62)];
        let hashes: BTreeSet<_> = [Algorithm::Tiles, Algorithm::HashLife]
            .into_iter()
            .flat_map(|algorithm| places.map(|(col, row)| plane_with(&soup, col, row, algorithm)))
            .map(|mut engine| hash_of_shapes(&mut engine).unwrap())
            .collect();
        assert_eq!(hashes.len(), 1);
    }

    #[test]
    fn each_phase_and_direction_of_a_glider_has_a_shape_of_its_own() {
        let mut hashes = BTreeSet::new();
        for glider in [".O. ..O OOO", ".O. O.. OOO", "OOO ..O .O.", "OOO O.. .O."] {
            let mut engine = plane_with(&drawn(glider), 0, 0, Algorithm::Tiles);
            for _ in 0..12 {
                hashes.insert(hash_of_shapes(&mut engine).unwrap());
                engine.advance(1).unwrap();
            }
        }
        assert_eq!(hashes.len(), 16);
    }
}
