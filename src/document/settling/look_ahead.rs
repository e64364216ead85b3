//! Whether the calm in an endless world will last. A copy is sent far ahead, on the plane by HashLife: if a
//! ship is on its way to hit something, the shapes there are not those of today.

use std::time::Duration;

use super::finding::Finding;
use super::population_scan::PopulationScan;
use crate::document::backends::Backends;
use crate::document::likeness::{Fingerprint, Likeness};
use crate::document::period::divisors;
use crate::engine::{Algorithm, Engine, Fault};
use crate::life::Count;
use crate::text::Message;

/// How far to look, in generations for each cell of the pattern's longer side. Ships that close in on each
/// other by one cell in that time have met by then.
const HORIZON_OF_TREE: u128 = 4096;
const HORIZON_OF_TILES: u128 = 64;
const FEWEST_PERIODS: u128 = 8;

pub struct LookAhead {
    copy: Engine,
    /// The generations after which the shapes were seen again.
    passed: u64,
    /// The periods still possible, largest first.
    candidates: Vec<u64>,
    /// Where the test of the last of those began, and how far from there the next comparison is.
    from: Fingerprint,
    distance: u128,
    horizon: u128,
}

impl LookAhead {
    pub fn new(engine: &mut Engine, passed: u64, backends: &Backends) -> Result<Self, Message> {
        let mut copy =
            engine.copy_to(&backends.on_cpu()?.with_algorithm(Some(Algorithm::HashLife)).preferred)?;
        let side = copy.bounds()?.map_or(1, |live| live.size.width.max(live.size.height));
        let horizon = side as u128 * if copy.tree().is_some() { HORIZON_OF_TREE } else { HORIZON_OF_TILES };
        let mut candidates = divisors(passed);
        candidates.retain(|period| *period <= PopulationScan::LONGEST_PERIOD);
        let from = Fingerprint::of(&mut copy, Likeness::Shapes)?;
        Ok(Self { copy, passed, candidates, from, distance: 1, horizon })
    }

    /// Works for about `time`, and gives the verdict once there is one. The distances double, so that a copy
    /// which does break out again is not followed for long.
    pub fn next(&mut self, time: Duration) -> Result<Option<Finding>, Fault> {
        let Some(&period) = self.candidates.last() else { return Ok(Some(Finding::Nothing)) };
        let lasts = Some(Finding::Repeat { of: self.from.clone(), period });
        let stop = &self.from.generation + &Count::from_u128(self.distance);
        match self.copy.advance_towards(&stop, time) {
            // Nothing happens after the end of the coordinates.
            Err(Fault::PastLimit) if self.distance > self.passed.into() => return Ok(lasts),
            outcome => outcome?,
        }
        if *self.copy.generation() < stop && !self.copy.is_extinct() {
            return Ok(None);
        }
        if self.from.matches(&mut self.copy)? {
            let is_far_enough = self.distance >= self.horizon.max(FEWEST_PERIODS * u128::from(period));
            self.distance *= 2;
            return Ok(lasts.filter(|_| is_far_enough));
        }
        if self.distance > self.passed.into() || self.copy.is_extinct() {
            return Ok(Some(Finding::Nothing));
        }
        self.candidates.pop();
        self.distance = self.candidates.last().copied().unwrap_or_default().into();
        self.from = Fingerprint::of(&mut self.copy, Likeness::Shapes)?;
        Ok(None)
    }
}
