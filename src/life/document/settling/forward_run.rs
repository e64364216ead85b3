//! The first stage of the search: runs a world in *strides* of several generations, and checks at each *stop*
//! between them whether it has settled.
//!
//! It has no period finder of its own. It uses those of `document::period`, and decides where to stop and
//! when to attempt a forecast.
//!
//! A world has *settled* once its cells repeat, or it consists of objects that never interact again. A
//! *forecast* is a proof of the latter. The *limit* is the generation at which the search gives up.

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::bisection::Evidence;
use super::forecast::{ForecastAttempt, ForecastOutcome};
use super::stage::StageStep;
use crate::life::document::fingerprint::{Fingerprint, FingerprintKind};
use crate::life::document::period::PeriodDetector;
use crate::life::engine::Engine;
use crate::life::engine::RepeatDetector;
use crate::life::world::Count;
use crate::shared::text::Message;

/// A world with up to this population is *small*: short strides and hashes cost almost nothing.
const SMALL_POPULATION: u64 = 10_000;
/// A hash has to read the marks of History and Super too, so a small world also has at most this many cells of any state.
const SMALL_OCCUPIED: u64 = 200_000;
/// Except under HashLife on the plane, a larger world's strides are multiples of this. Both the CPU and the GPU compute
/// several generations in one pass, and only whole passes let them skip the parts of the world that hold only ash.
const LARGE_STRIDE: u64 = 240;
/// The hashes of a larger world's cells take at most one part in this many of the time. The hashes of its shapes
/// have no such limit.
const TIME_DIVISOR: u32 = 4;
/// The time divisor that puts no limit on hashes.
const NO_TIME_LIMIT: u32 = 0;
const SHORTEST_MEAN_STRIDE: u64 = 16;
/// An endless world stops about this many times while the age of the search doubles.
const STOPS_PER_DOUBLING: u64 = 64;
/// A cycle that begins just before the limit can be seen only after it. A small world therefore runs up to
/// this many generations past the limit.
const SMALL_OVERTIME: u64 = 4096;
/// A larger world runs this many strides past the limit.
const LARGE_OVERTIME: u64 = 4;
/// A larger world runs this many strides past the limit if its population has been seen before.
const LARGE_OVERTIME_WHEN_CALM: u64 = 64;

/// After a forecast with the largest budget has failed, the next attempt waits this many times the age of the
/// search.
const REST_AFTER_HARDEST_ATTEMPT: u64 = 1024;
/// After a forecast has found a collision, the next attempt waits at least the age divided by this.
const REST_DIVISOR_AFTER_COLLISION: u64 = 8;

pub enum ForwardResult {
    /// The world was not seen to settle by the limit.
    Nothing,
    /// The last cell died in the current generation.
    Extinction,
    Settled(Evidence),
}

#[derive(Default)]
pub struct ForwardRun {
    /// The generation in which the search began. The *age* of the search counts from here.
    start: Count,
    /// Notices when the cells repeat.
    cells: PeriodDetector,
    /// Escaping ships keep the cells from repeating, so a forecast is attempted when the *shapes* repeat: the same
    /// objects in the same phases, wherever they lie.
    shapes: RepeatDetector,
    attempt: Option<ForecastAttempt>,
    /// No attempt is made before this generation.
    next_attempt: Count,
    /// The generation of the collision that the last attempt predicted.
    collision: Option<Count>,
    stops_past_limit: u64,
}

impl ForwardRun {
    pub fn new(start: Count) -> Self {
        Self { start, ..Self::default() }
    }

    /// Examines the current generation, and returns the next stop or the result. `first` is the earliest
    /// generation in which the world may have settled. `time` is how long to wait for a forecast.
    pub fn next(
        &mut self,
        engine: &mut Engine,
        first: &Count,
        limit: &Count,
        time: Duration,
    ) -> Result<StageStep<ForwardResult>, Message> {
        let now = engine.generation().clone();
        if engine.awaits_paste() {
            let next = first.min(limit).clone();
            return Ok(if now < next {
                StageStep::Visit(next)
            } else {
                StageStep::Done(ForwardResult::Nothing)
            });
        }
        if engine.has_died_out() {
            return Ok(StageStep::Done(result_of_dying_out(engine)?));
        }
        if let Some(attempt) = &self.attempt {
            let Some(outcome) = attempt.outcome(time) else { return Ok(StageStep::Visit(now)) };
            self.attempt = None;
            let age = now.since(&self.start);
            // Attempts get rarer as the search goes on, so that together they cost a small part of it.
            self.next_attempt = match outcome? {
                // The forecast knows nothing of the removal of gliders.
                ForecastOutcome::Settled(forecast) if engine.kills_gliders() && forecast.has_gliders() => {
                    &now + age
                }
                ForecastOutcome::Settled(forecast) => {
                    return Ok(StageStep::Done(ForwardResult::Settled(Evidence::Forecast(forecast))));
                }
                ForecastOutcome::Collision(generation) => {
                    let soonest =
                        if now < *limit { &now + age / REST_DIVISOR_AFTER_COLLISION } else { now.clone() };
                    self.collision = Some(generation.clone());
                    (&generation + 1).max(soonest)
                }
                ForecastOutcome::Undecided { tried_hardest: false } => &now + age,
                ForecastOutcome::Undecided { tried_hardest: true } => {
                    &now + age.saturating_mul(REST_AFTER_HARDEST_ATTEMPT)
                }
            };
        } else {
            let time_divisor = if is_small(engine) { NO_TIME_LIMIT } else { TIME_DIVISOR };
            self.cells.observe_within(engine, time_divisor)?;
            if let Some(period) = self.cells.period() {
                let fingerprint = Fingerprint::of(engine, FingerprintKind::Cells)?;
                return Ok(StageStep::Done(ForwardResult::Settled(Evidence::Repeat { fingerprint, period })));
            }
            // At the limit, the wait after earlier attempts is lifted, so that another one can be made.
            if now == *limit {
                self.next_attempt = Count::ZERO;
            }
            if !self.cells.is_testing_divisors() {
                self.attempt_if_shapes_repeat(engine, first)?;
            }
            if self.cells.has_copy() || self.attempt.is_some() {
                return Ok(StageStep::Visit(now));
            }
        }
        Ok(match self.cells.next_stop(engine) {
            Some(stop) => StageStep::Visit(stop),
            None if now < *limit => StageStep::Visit((&now + &self.stride(engine)).min(limit.clone())),
            None => self.go_past_limit(engine, limit),
        })
    }

    fn attempt_if_shapes_repeat(&mut self, engine: &mut Engine, first: &Count) -> Result<(), Message> {
        let now = engine.generation().clone();
        if now < self.next_attempt || !ForecastAttempt::is_possible(engine, first) {
            return Ok(());
        }
        if let Some((_, cycle_length)) =
            FingerprintKind::Shapes.find_repeat(&mut self.shapes, engine, NO_TIME_LIMIT)?
        {
            // If the world has the same shapes as before a predicted collision, the collision may be part of
            // its cycle.
            let is_within_cycle =
                |collision: &Count| *collision < now && now.since(collision) <= cycle_length;
            let expects_loops = self.collision.as_ref().is_some_and(is_within_cycle);
            self.attempt =
                Some(ForecastAttempt::begin(engine, first.clone(), now.since(&self.start), expects_loops)?);
        }
        Ok(())
    }

    /// Returns the length of the next stride. Strides are uneven, so that some two stops soon lie a multiple
    /// of any period apart. A period p needs about √p stops for that, and a finite world makes about that
    /// many in p generations. An endless world may have to run very far, so its strides grow in proportion to
    /// the age.
    fn stride(&self, engine: &Engine) -> Count {
        let age = engine.generation().since(&self.start);
        let is_endless = engine.world().topology.size().is_none();
        let mean =
            if is_endless { age / STOPS_PER_DOUBLING } else { age.isqrt() / 2 }.max(SHORTEST_MEAN_STRIDE);
        if is_endless && engine.tree().is_some() {
            // HashLife covers a power of two in one leap. The strides still vary, since they grow with the
            // age.
            return Count::power_of_two(mean.ilog2());
        }
        // The stride is pseudo-random in `1..=2 * mean`, and the same in every run.
        let stride = 1 + xxh3_64(&age.to_le_bytes()) % (2 * mean);
        stride.next_multiple_of(shortest_stride(engine)).into()
    }

    fn go_past_limit(&mut self, engine: &Engine, limit: &Count) -> StageStep<ForwardResult> {
        let allowed = if is_small(engine) {
            // Allow for twice the longest period that counts, and some stops to recognise the population.
            (2 * limit.since(&self.start).min(SMALL_OVERTIME) + 32).min(SMALL_OVERTIME)
        } else if self.cells.has_seen_population() {
            LARGE_OVERTIME_WHEN_CALM
        } else {
            LARGE_OVERTIME
        };
        self.stops_past_limit += 1;
        if self.stops_past_limit > allowed {
            return StageStep::Done(ForwardResult::Nothing);
        }
        StageStep::Visit(engine.generation() + shortest_stride(engine))
    }
}

fn result_of_dying_out(engine: &mut Engine) -> Result<ForwardResult, Message> {
    if !engine.world().rule.family().keeps_history() {
        return Ok(ForwardResult::Extinction);
    }
    // The engine does not stop at the last live cell while marks remain, so that may have died earlier.
    let fingerprint = Fingerprint::of(engine, FingerprintKind::Cells)?;
    Ok(ForwardResult::Settled(Evidence::Repeat { fingerprint, period: 1 }))
}

fn is_small(engine: &Engine) -> bool {
    engine.population() <= SMALL_POPULATION && engine.occupied() <= SMALL_OCCUPIED
}

fn shortest_stride(engine: &Engine) -> u64 {
    if is_small(engine) { 1 } else { LARGE_STRIDE }
}
