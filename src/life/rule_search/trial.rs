//! Judges from a small soup whether a rule is interesting.
//!
//! The soup is divided into *patches* of 8 x 8 cells. A patch is *calm* if it soon returns to an earlier
//! state, and *busy* otherwise. Under a *lively* rule, busy and calm patches lie side by side for a long
//! time. A rule that dies out or freezes has almost no busy patches, and a chaotic one has few calm ones. No
//! period is measured: it only matters whether each patch recurs.

use crate::life::engine::{Backend, Engine, Fault, Fill};
use crate::life::world::{BlockPos, Density, Rule, Size, Soup, Topology, World};

const SIZE: Size = Size { width: 192, height: 128 };
/// The generations at which the soup is judged.
const CHECKED_GENERATIONS: [u64; 2] = [100, 400];
/// A patch is calm if it is the same again within this many generations.
const LONGEST_PERIOD: u64 = 48;
/// A soup with a smaller fraction of busy patches has settled.
const MIN_BUSY: f64 = 0.08;
/// A soup with at least this fraction of busy patches is chaotic.
const MAX_BUSY: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liveliness {
    /// The soup dies out, or freezes into still lifes and oscillators.
    Settles,
    Lively,
    Chaotic,
}

/// Returns the size of the [`small_world`]. Under Larger than Life it has room for a few dozen bugs.
pub fn small_size(rule: &Rule) -> Size {
    let range = rule.range_rule().map(|rule| i64::from(rule.mask().range().max(8)));
    range.map_or(SIZE, |range| Size { width: 24 * range, height: 18 * range })
}

/// Returns a small torus filled with a soup, which is the same every time.
pub fn small_world(rule: &Rule, density: f64, backend: &Backend) -> Result<Engine, Fault> {
    let size = small_size(rule);
    let mut engine = Engine::new(&World { topology: Topology::torus(size), rule: rule.clone() }, backend)?;
    engine.fill(size.rect(), Fill::Soup(Soup { density: Density::new(density), seed: 1 }))?;
    Ok(engine)
}

pub fn try_rule(rule: &Rule, density: f64, backend: &Backend) -> Result<Liveliness, Fault> {
    let mut engine = small_world(rule, density, backend)?;
    for generation in CHECKED_GENERATIONS {
        engine.advance(generation - engine.generation().saturating_u64())?;
        match busy_fraction(&mut engine)? {
            ..MIN_BUSY => return Ok(Liveliness::Settles),
            MAX_BUSY.. => return Ok(Liveliness::Chaotic),
            _ => {}
        }
    }
    Ok(Liveliness::Lively)
}

/// Advances the world by [`LONGEST_PERIOD`], and returns the fraction of patches that never returned to their first
/// state.
fn busy_fraction(engine: &mut Engine) -> Result<f64, Fault> {
    let first = patches(engine)?;
    let mut is_busy = vec![true; first.len()];
    for _ in 0..LONGEST_PERIOD {
        engine.advance(1)?;
        for ((is_busy, first), now) in is_busy.iter_mut().zip(&first).zip(patches(engine)?) {
            *is_busy &= now != *first;
        }
    }
    Ok(is_busy.iter().filter(|is_busy| **is_busy).count() as f64 / is_busy.len() as f64)
}

/// Returns the cells of every patch, with a byte for each of its rows. A dying cell counts as alive.
fn patches(engine: &mut Engine) -> Result<Vec<[u8; 8]>, Fault> {
    let cells = engine.read(SIZE.rect())?;
    let (rows, cols) = SIZE.rect().block_ranges();
    let blocks = rows.flat_map(|row| cols.clone().map(move |col| BlockPos { row, col }));
    // A row of a block is a `u64`. So each 8 rows of a block hold 8 patches side by side, one in each byte.
    let patch_rows = blocks.flat_map(|at| cells.block(at).as_chunks::<8>().0);
    Ok(patch_rows.flat_map(|words| (0..8).map(|byte| words.map(|word| word.to_le_bytes()[byte]))).collect())
}

#[test]
fn famous_rules_are_judged_correctly() {
    let backend = Backend::one_core().unwrap();
    for (liveliness, rules) in [
        (Liveliness::Lively, ["Life", "HighLife", "Brian's Brain", "Star Wars"]),
        // B37/S346 leaves many oscillators of period 16.
        (Liveliness::Settles, ["B/S", "Maze", "Life without Death", "B37/S346"]),
        (Liveliness::Chaotic, ["Seeds", "Gnarl", "34 Life", "B234/S"]),
    ] {
        for text in rules {
            assert_eq!(try_rule(&text.parse().unwrap(), 0.35, &backend), Ok(liveliness), "{text}");
        }
    }
}
