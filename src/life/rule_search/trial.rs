//! Telling from a small soup whether a rule is worth a look.
//!
//! In a lively rule busy places and calm ones lie side by side for a long time. A rule that dies or freezes has
//! no busy places, and one that boils has no calm ones.

use crate::life::engine::{Backend, Engine, Fault, Fill};
use crate::life::world::{BlockAt, Density, Rule, Size, Soup, Topology, World};

const SIZE: Size = Size { width: 192, height: 128 };
/// The generations at which the soup is looked at.
const LOOKS: [u64; 2] = [100, 400];
/// A place of 8 x 8 cells is calm if it is the same again within so many generations.
const LONGEST_PERIOD: u64 = 48;
/// The shares of busy places between which a soup is lively.
const LEAST_BUSY: f64 = 0.08;
const MOST_BUSY: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Dies,
    Lively,
    Boils,
}

/// A small torus full of soup, on the backend's CPU.
pub fn small_world(rule: Rule, density: f64, backend: &Backend) -> Result<Engine, Fault> {
    let mut engine = Engine::new(World { topology: Topology::torus(SIZE), rule }, backend)?;
    engine.fill(SIZE.rect(), Fill::Soup(Soup { density: Density::new(density), seed: 1 }))?;
    Ok(engine)
}

pub fn try_rule(rule: Rule, density: f64, backend: &Backend) -> Result<Verdict, Fault> {
    let mut engine = small_world(rule, density, backend)?;
    for generation in LOOKS {
        engine.advance(generation - engine.generation().saturating_u64())?;
        match busy_share(&mut engine)? {
            ..LEAST_BUSY => return Ok(Verdict::Dies),
            MOST_BUSY.. => return Ok(Verdict::Boils),
            _ => {}
        }
    }
    Ok(Verdict::Lively)
}

fn busy_share(engine: &mut Engine) -> Result<f64, Fault> {
    let first = places(engine)?;
    let mut is_busy = vec![true; first.len()];
    for _ in 0..LONGEST_PERIOD {
        engine.advance(1)?;
        for ((is_busy, first), now) in is_busy.iter_mut().zip(&first).zip(places(engine)?) {
            *is_busy &= now != *first;
        }
    }
    Ok(is_busy.iter().filter(|is_busy| **is_busy).count() as f64 / is_busy.len() as f64)
}

/// A byte for each row of each.
fn places(engine: &mut Engine) -> Result<Vec<[u8; 8]>, Fault> {
    let (cells, (rows, cols)) = (engine.read(SIZE.rect())?, SIZE.rect().block_ranges());
    let blocks = rows.flat_map(|row| cols.clone().map(move |col| BlockAt { row, col }));
    let bands = blocks.flat_map(|at| cells.block(at).as_chunks::<8>().0);
    Ok(bands.flat_map(|band| (0..8).map(|byte| band.map(|word| word.to_le_bytes()[byte]))).collect())
}

#[test]
fn famous_rules_get_their_verdicts() {
    let backend = Backend::choose(crate::life::engine::BackendChoice::Cpu, Some(1), None, None).unwrap();
    for (verdict, rules) in [
        (Verdict::Lively, ["Life", "HighLife", "Brian's Brain", "Star Wars"]),
        // The last leaves many oscillators of period 16.
        (Verdict::Dies, ["B/S", "Maze", "Life without Death", "B37/S346"]),
        (Verdict::Boils, ["Seeds", "Gnarl", "34 Life", "B234/S"]),
    ] {
        for text in rules {
            assert_eq!(try_rule(text.parse().unwrap(), 0.35, &backend), Ok(verdict), "{text}");
        }
    }
}
