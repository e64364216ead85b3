//! Random seeds for the soups, sprays and scenes that should differ each time.

use crate::life::world::{Density, Soup};

/// The fraction of live cells in a soup, until the user or a rule asks for another.
pub const USUAL_DENSITY: f64 = 0.35;

/// Returns a seed taken from the clock.
pub fn fresh_seed() -> u64 {
    jiff::Timestamp::now().as_nanosecond() as u64
}

/// Returns a soup with a fresh seed. `density` is the fraction of live cells, from 0 to 1.
pub fn fresh_soup(density: f64) -> Soup {
    Soup { density: Density::new(density), seed: fresh_seed() }
}
