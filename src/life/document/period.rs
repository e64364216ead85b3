//! Finds the period of a whole running world, from whichever generations happen to be observed.
//!
//! A [`RepeatDetector`] gives a multiple of the period. The run then stops at each divisor of that multiple in turn,
//! and the first that matches is the period. HashLife would be slowed by such stops, so a copy of its world makes them,
//! a little at a time.

use std::collections::BTreeSet;
use std::time::Duration;

use super::fingerprint::{Fingerprint, FingerprintKind};
use crate::life::engine::{Algorithm, Backend, Engine, Fault, RepeatDetector};
use crate::life::world::Count;
use crate::shared::text::Message;

/// Hashes of the cells take at most one part in this many of the time.
const TIME_DIVISOR: u32 = 30;
/// How long the copy of a HashLife world runs at each observation.
const TIME_FOR_COPY: Duration = Duration::from_millis(2);

/// Larger factors of a number are not looked for, which bounds the time.
const LARGEST_FACTOR: u64 = 1 << 20;

/// Finds the exact period of a world's cells. Under History and Super it is that of the live ones.
#[derive(Default)]
pub struct PeriodDetector {
    repeats: RepeatDetector,
    test: Option<DivisorTest>,
    /// Under HashLife, a copy of the world that makes the stops for the test of divisors.
    copy: Option<Box<Engine>>,
    period: Option<u64>,
}

/// Tests the divisors of a known multiple of the period, from the smallest up.
struct DivisorTest {
    /// The generation from which the candidates count.
    from: Fingerprint,
    /// The periods still possible, largest first. The largest is known to be a multiple of the period.
    candidates: Vec<u64>,
}

impl DivisorTest {
    fn next_stop(&self) -> Option<Count> {
        Some(&self.from.generation + *self.candidates.last()?)
    }

    /// Tests the smallest candidate if the world is at its stop. Returns whether the test can continue, which
    /// it cannot once the world has jumped past a stop.
    fn try_candidate(&mut self, engine: &mut Engine) -> Result<bool, Fault> {
        let Some(stop) = self.next_stop() else { return Ok(false) };
        if *engine.generation() == stop {
            if self.from.matches(engine)? {
                // The smallest candidate is the period, so all others are dropped.
                self.candidates.drain(..self.candidates.len() - 1);
            } else {
                self.candidates.pop();
            }
        }
        Ok(*engine.generation() <= stop)
    }

    /// Runs `copy` towards the next stop for a short time, and then acts as [`Self::try_candidate`].
    fn advance_copy(&mut self, copy: &mut Engine) -> Result<bool, Fault> {
        let Some(stop) = self.next_stop() else { return Ok(false) };
        copy.advance_towards(&stop, TIME_FOR_COPY)?;
        self.try_candidate(copy)
    }
}

impl PeriodDetector {
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Whether the world is known to repeat, but its exact period is still being looked for.
    pub fn is_testing_divisors(&self) -> bool {
        self.test.is_some()
    }

    /// Whether the divisors are tested on a copy. Observations then make progress even while the world stands
    /// still.
    pub fn has_copy(&self) -> bool {
        self.copy.is_some()
    }

    /// Whether the population at the last observation had been seen before.
    pub fn has_seen_population(&self) -> bool {
        self.repeats.has_seen_population()
    }

    /// Returns a future generation at which the world must stop to be observed, if there is one.
    pub fn next_stop(&self, engine: &Engine) -> Option<Count> {
        if self.copy.is_some() || engine.tree().is_some() {
            return None;
        }
        self.test.as_ref()?.next_stop().filter(|stop| stop > engine.generation())
    }

    /// Observes the world after its generation has advanced. Returns the period once, when it is found.
    pub fn observe(&mut self, engine: &mut Engine) -> Result<Option<u64>, Message> {
        self.observe_within(engine, TIME_DIVISOR)
    }

    /// Acts as [`Self::observe`], with another `time_divisor` for [`RepeatDetector::observe`].
    pub fn observe_within(&mut self, engine: &mut Engine, time_divisor: u32) -> Result<Option<u64>, Message> {
        if self.period.is_some() || engine.has_died_out() || engine.awaits_paste() {
            return Ok(None);
        }
        let can_continue = match (&mut self.test, &mut self.copy) {
            // If the copy runs out of memory, only the test ends. The world keeps running.
            (Some(test), Some(copy)) => test.advance_copy(copy).unwrap_or(false),
            (Some(test), None) => test.try_candidate(engine)?,
            (None, _) => {
                self.look_for_repeat(engine, time_divisor)?;
                true
            }
        };
        if !can_continue {
            self.test = None;
        }
        if let Some(finished) = self.test.take_if(|test| test.candidates.len() == 1) {
            let period = finished.candidates[0];
            // If the odd part is `LARGEST_FACTOR` squared or more, it may have factors that were not tried. The
            // result could then be only a multiple of the period, so it is discarded.
            let odd_part = period >> period.trailing_zeros();
            if odd_part < LARGEST_FACTOR.pow(2) {
                self.period = Some(period);
            }
        }
        if self.test.is_none() {
            self.copy = None;
        }
        Ok(self.period)
    }

    fn look_for_repeat(&mut self, engine: &mut Engine, time_divisor: u32) -> Result<(), Message> {
        if let Some((from, passed)) =
            FingerprintKind::Cells.find_repeat(&mut self.repeats, engine, time_divisor)?
        {
            self.test = Some(DivisorTest { from, candidates: divisors(passed) });
            if engine.tree().is_some() {
                let backend = Backend { algorithm: Some(Algorithm::HashLife), ..engine.backend().clone() };
                self.copy = engine.copy_to(&backend).ok().map(Box::new);
            }
        }
        Ok(())
    }
}

/// Returns the smallest divisor of `multiple` for which `is_period` holds. `multiple` is known to be a
/// period.
pub fn shortest_period(multiple: u64, is_period: impl Fn(u64) -> bool) -> u64 {
    divisors(multiple).into_iter().rfind(|divisor| is_period(*divisor)).unwrap_or(multiple)
}

/// Returns the divisors of `number`, largest first. What is left after dividing out all factors up to
/// [`LARGEST_FACTOR`] is treated as a prime.
fn divisors(mut number: u64) -> Vec<u64> {
    let mut all = BTreeSet::from([1]);
    let mut factor = 2;
    while number > 1 {
        if factor > LARGEST_FACTOR {
            factor = number;
        }
        if number.is_multiple_of(factor) {
            number /= factor;
            all.extend(all.clone().into_iter().map(|divisor| divisor * factor));
        } else {
            factor += 1;
        }
    }
    all.into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engine::{Backend, PasteMode};
    use crate::life::pattern::Pattern;
    use crate::life::world::{Rule, Size, Topology, World};

    /// Returns the period that is found, and whether the detector ever asked for a stop.
    fn detect_period(topology: Topology, rle: &str, stride: u64) -> (Option<u64>, bool) {
        let backend = Backend::one_core().unwrap();
        let backend = Backend { algorithm: Some(Algorithm::HashLife), ..backend };
        let mut engine = Engine::new(&World { topology, rule: Rule::CONWAY }, &backend).unwrap();
        engine
            .paste_content(&Pattern::read(rle.as_bytes(), "test", None).unwrap().cells, 15, 15, PasteMode::Or)
            .unwrap();
        // The generation passes `u64::MAX` during the run.
        engine.set_generation((u64::MAX - 100).into());
        let mut detector = PeriodDetector::default();
        let mut asked_for_stop = false;
        let period = (0..600).find_map(|_| {
            let stop = detector.next_stop(&engine);
            asked_for_stop |= stop.is_some();
            engine.advance(stop.map_or(stride, |stop| stride.min(stop.since(engine.generation())))).unwrap();
            detector.observe_within(&mut engine, 0).unwrap()
        });
        (period, asked_for_stop)
    }

    #[test]
    fn the_period_is_exact_at_any_stride() {
        let period_of =
            |rle, stride| detect_period(Topology::torus(Size { width: 40, height: 40 }), rle, stride).0;
        for stride in [1, 7, 96] {
            assert_eq!(period_of("2o$2o!", stride), Some(1));
            assert_eq!(period_of("3o!", stride), Some(2));
            assert_eq!(period_of("10o!", stride), Some(15));
            assert_eq!(period_of("bo$2bo$3o!", stride), Some(160));
            assert_eq!(period_of("2o!", stride), None);
        }
    }

    #[test]
    fn the_period_is_found_without_stopping_hashlife() {
        for (rle, period) in [("2o$2o!", Some(1)), ("3o!", Some(2)), ("10o!", Some(15)), ("bo$2bo$3o!", None)]
        {
            assert_eq!(detect_period(Topology::PLANE, rle, 1 << 48), (period, false), "{rle}");
        }
    }

    #[test]
    fn no_divisor_of_a_long_stride_is_missed() {
        assert_eq!(divisors(12), [12, 6, 4, 3, 2, 1]);
        assert_eq!(divisors(3 << 48).len(), 2 * 49);
        assert_eq!(divisors(2 * 1_000_000_007), [2_000_000_014, 1_000_000_007, 2, 1]);
    }
}
