//! Running a world in strides until it is seen to have settled.

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::Step;
use super::bisection::Evidence;
use super::forecast::{Attempt, Outcome};
use crate::life::document::fingerprint::{Fingerprint, FingerprintKind};
use crate::life::document::period::{PeriodWatch, Repeats};
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::Message;

/// Up to this population, short strides and checksums cost next to nothing.
const SMALL_POPULATION: u64 = 10_000;
/// A larger world goes by multiples of this, which are whole passes on both back ends, so that its ash sleeps.
const LARGE_STRIDE: u64 = 240;
/// Its checksums take at most one part in this many of the time.
const TIME_SHARE: u32 = 4;
const SHORTEST_MEAN_STRIDE: u64 = 16;
/// An endless world is looked at this often while its age doubles.
const STOPS_A_DOUBLING: u64 = 64;
/// A cycle that begins just before the limit shows only after it. A small world goes on for up to so many
/// generations, and a large one for so many strides, or for more if its population has been seen before.
const SMALL_OVERTIME: u64 = 4096;
const LARGE_OVERTIME: u64 = 4;
const LARGE_OVERTIME_WHEN_CALM: u64 = 64;

/// After the hardest attempt at a forecast has failed, the next waits until the search is so many times as old.
const REST_AFTER_HARDEST_ATTEMPT: u64 = 1024;

pub enum Finding {
    Nothing,
    Extinction,
    Settled(Evidence),
}

#[derive(Default)]
pub struct Watch {
    start: Count,
    cells: PeriodWatch,
    /// Escaping ships keep the cells from repeating, so a forecast is attempted when the shapes repeat.
    shapes: Repeats,
    attempt: Option<Attempt>,
    /// No attempt is made before this generation.
    next_attempt: Count,
    /// The collision that the last attempt foresaw.
    collision: Option<Count>,
    stops_past_limit: u64,
}

impl Watch {
    pub fn new(start: Count) -> Self {
        Self { start, ..Self::default() }
    }

    /// The world cannot have settled before `first`. `time` is how long to wait for a forecast.
    pub fn next(
        &mut self,
        engine: &mut Engine,
        first: &Count,
        limit: &Count,
        time: Duration,
    ) -> Result<Step<Finding>, Message> {
        let now = engine.generation().clone();
        if engine.is_extinct() {
            return Ok(Step::Done(Finding::Extinction));
        }
        if let Some(attempt) = &self.attempt {
            let Some(outcome) = attempt.outcome(time) else { return Ok(Step::Visit(now)) };
            self.attempt = None;
            let age = now.since(&self.start);
            // Attempts get rarer as the search goes on, so that together they cost a small part of it.
            self.next_attempt = match outcome? {
                Outcome::Settled(forecast) => {
                    return Ok(Step::Done(Finding::Settled(Evidence::Forecast(forecast))));
                }
                Outcome::Collision(generation) => {
                    let soonest = if now < *limit { &now + age / 8 } else { now.clone() };
                    self.collision = Some(generation.clone());
                    (&generation + 1).max(soonest)
                }
                Outcome::Undecided { tried_hardest: false } => &now + age,
                Outcome::Undecided { tried_hardest: true } => {
                    &now + age.saturating_mul(REST_AFTER_HARDEST_ATTEMPT)
                }
            };
        } else {
            let time_share = if is_small(engine) { 0 } else { TIME_SHARE };
            self.cells.observe_within(engine, time_share)?;
            if let Some(period) = self.cells.period() {
                let of = Fingerprint::of(engine, FingerprintKind::Cells)?;
                return Ok(Step::Done(Finding::Settled(Evidence::Repeat { of, period })));
            }
            // What has settled by the limit gets one more attempt, however the earlier ones went.
            if now == *limit {
                self.next_attempt = Count::ZERO;
            }
            if !self.cells.is_on_trial() {
                self.attempt_if_shapes_repeat(engine, first)?;
            }
            if self.cells.has_copy() || self.attempt.is_some() {
                return Ok(Step::Visit(now));
            }
        }
        Ok(match self.cells.next_stop(engine) {
            Some(stop) => Step::Visit(stop),
            None if now < *limit => Step::Visit((&now + &self.stride(engine)).min(limit.clone())),
            None => self.go_past_limit(engine, limit),
        })
    }

    fn attempt_if_shapes_repeat(&mut self, engine: &mut Engine, first: &Count) -> Result<(), Message> {
        let now = engine.generation().clone();
        if now < self.next_attempt || !Attempt::is_possible(engine, first) {
            return Ok(());
        }
        if let Some((_, cycle_length)) = self.shapes.observe(engine, FingerprintKind::Shapes, 0)? {
            // If the world has the same shapes as before a collision, that may be part of its cycle.
            let is_within_cycle =
                |collision: &Count| *collision < now && now.since(collision) <= cycle_length;
            let expects_loops = self.collision.as_ref().is_some_and(is_within_cycle);
            self.attempt =
                Some(Attempt::begin(engine, first.clone(), now.since(&self.start), expects_loops)?);
        }
        Ok(())
    }

    /// Strides are uneven, so that two stops soon lie a multiple of any period apart. For a period p that takes
    /// about √p stops, which is what a world with edges gets in p generations. An endless one is to go far.
    fn stride(&self, engine: &Engine) -> Count {
        let age = engine.generation().since(&self.start);
        let is_endless = engine.world().topology.size().is_none();
        let mean =
            if is_endless { age / STOPS_A_DOUBLING } else { age.isqrt() / 2 }.max(SHORTEST_MEAN_STRIDE);
        if engine.tree().is_some() {
            // One leap. The strides still differ from one doubling to the next.
            return Count::power_of_two(mean.ilog2());
        }
        let stride = 1 + xxh3_64(&age.to_le_bytes()) % (2 * mean);
        stride.next_multiple_of(shortest_stride(engine)).into()
    }

    fn go_past_limit(&mut self, engine: &Engine, limit: &Count) -> Step<Finding> {
        let allowed = match is_small(engine) {
            // Two periods of the longest that counts, and some stops for the population to be recognised.
            true => (2 * limit.since(&self.start).min(SMALL_OVERTIME) + 32).min(SMALL_OVERTIME),
            false if self.cells.has_seen_population() => LARGE_OVERTIME_WHEN_CALM,
            false => LARGE_OVERTIME,
        };
        self.stops_past_limit += 1;
        if self.stops_past_limit > allowed {
            return Step::Done(Finding::Nothing);
        }
        Step::Visit(engine.generation() + shortest_stride(engine))
    }
}

fn is_small(engine: &Engine) -> bool {
    engine.population() <= SMALL_POPULATION
}

fn shortest_stride(engine: &Engine) -> u64 {
    if is_small(engine) { 1 } else { LARGE_STRIDE }
}
