//! Noticing that a whole world repeats, from whichever generations happen to be observed.
//!
//! The population costs nothing to read, but a hash reads every cell. So hashes are taken only once the population
//! keeps recurring, and within a fraction of the time. Two equal hashes give a multiple of the period.
//!
//! Brent's method (`CycleFinder`) does not fit here. It compares with one saved state, and observations at
//! irregular strides seldom lie a whole number of periods from a given one. This module keeps many hashes, so that any
//! pair can match.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use crate::life::world::Count;

const POPULATIONS_KEPT: usize = 512;
const HASHES_KEPT: usize = 4096;

/// Finds two generations with equal populations and hashes.
#[derive(Default)]
pub struct RepeatDetector {
    /// The populations of the latest observations, the newest first.
    populations: VecDeque<u64>,
    /// How many observations in a row had a population that was seen before.
    streak: u32,
    /// The first generation in which each population and hash was seen.
    generations: HashMap<(u64, u64), Count>,
    hashes_taken: u64,
    /// How often half of the hashes have been dropped. Only one new hash in 2^this is kept, so that those of the whole
    /// run are kept alike, and a period of any length is found.
    thinnings: u32,
    /// No hash is taken before this time.
    next_hash: Option<Instant>,
}

/// A world is as it was some generations ago.
pub struct Repeat {
    pub hash: u64,
    pub generations: u64,
}

impl RepeatDetector {
    /// Whether the population at the last observation had been seen before.
    pub fn has_seen_population(&self) -> bool {
        self.streak > 0
    }

    /// Tells whether the world matches an earlier observation. Calls of `hash` take at most one part in `time_divisor`
    /// of the time, or any amount if that is 0.
    pub fn observe<E>(
        &mut self,
        generation: &Count,
        population: &Count,
        time_divisor: u32,
        hash: impl FnOnce() -> Result<u64, E>,
    ) -> Result<Option<Repeat>, E> {
        let population = population.saturating_u64();
        // A larger world has more expensive hashes, so its population must recur for longer first.
        let streak_needed = population.max(1).ilog2() / 2;
        self.streak = if self.populations.contains(&population) { self.streak.saturating_add(1) } else { 0 };
        self.populations.push_front(population);
        self.populations.truncate(POPULATIONS_KEPT);
        let started = Instant::now();
        if self.streak <= streak_needed || self.next_hash.is_some_and(|next| started < next) {
            return Ok(None);
        }
        let hash = hash();
        self.next_hash = Some(started + started.elapsed() * time_divisor);
        let hash = hash?;
        let Some(earlier) = self.generations.get_mut(&(population, hash)) else {
            self.keep((population, hash), generation);
            return Ok(None);
        };
        match generation.saturating_sub(earlier).to_u64() {
            Some(0) => Ok(None),
            Some(generations) => Ok(Some(Repeat { hash, generations })),
            None => {
                // The distance does not fit a `u64`, so measure from the current generation instead.
                *earlier = generation.clone();
                Ok(None)
            }
        }
    }

    fn keep(&mut self, key: (u64, u64), generation: &Count) {
        self.hashes_taken += 1;
        if self.hashes_taken.trailing_zeros() < self.thinnings {
            return;
        }
        if self.generations.len() >= HASHES_KEPT {
            // The table does not know the order of its hashes, so a bit of each decides which half stays.
            let bit = self.thinnings;
            self.generations.retain(|(_, hash), _| hash >> bit & 1 == 0);
            self.thinnings += 1;
        }
        self.generations.insert(key, generation.clone());
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    #[test]
    fn a_period_of_far_more_observations_than_are_kept_is_found_in_its_second_round() {
        const PERIOD: u64 = 100_003;
        let mut detector = RepeatDetector::default();
        let repeat = (0..PERIOD * 11 / 10).find_map(|generation| {
            let hash = xxhash_rust::xxh3::xxh3_64(&(generation % PERIOD).to_le_bytes());
            let Ok(repeat) = detector.observe::<Infallible>(&generation.into(), &5.into(), 0, || Ok(hash));
            repeat
        });
        assert_eq!(repeat.map(|repeat| repeat.generations), Some(PERIOD));
        assert!(detector.generations.len() <= HASHES_KEPT);
    }
}
