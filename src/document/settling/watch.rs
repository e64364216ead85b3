//! Running a world in strides until it is seen to repeat.

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::Step;
use super::finding::Finding;
use super::look_ahead::LookAhead;
use crate::document::backends::Backends;
use crate::document::likeness::{Fingerprint, Likeness};
use crate::document::period::{PeriodWatch, Repeats};
use crate::engine::Engine;
use crate::life::Count;
use crate::text::Message;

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
/// generations, and a large one for so many strides: the more if its population has been seen before.
const SMALL_OVERTIME: u64 = 4096;
const LARGE_OVERTIME: [u64; 2] = [4, 64];

pub struct Watch {
    start: Count,
    cells: PeriodWatch,
    /// For an endless world, whose ships never come back.
    shapes: Repeats,
    look_ahead: Option<LookAhead>,
    /// After a look ahead has found that the calm will not last.
    shapes_rest_until: Count,
    stops_past_limit: u64,
}

impl Watch {
    pub fn new(start: Count) -> Self {
        let (cells, shapes, look_ahead, shapes_rest_until, stops_past_limit) = Default::default();
        Self { start, cells, shapes, look_ahead, shapes_rest_until, stops_past_limit }
    }

    /// `time` is for work on a copy of the world.
    pub fn next(
        &mut self,
        engine: &mut Engine,
        limit: &Count,
        backends: &Backends,
        time: Duration,
    ) -> Result<Step<Finding>, Message> {
        let now = engine.generation().clone();
        if engine.is_extinct() {
            return Ok(Step::Done(Finding::Extinction));
        }
        if let Some(look_ahead) = &mut self.look_ahead {
            match look_ahead.next(time)? {
                None => return Ok(Step::Visit(now)),
                Some(Finding::Nothing) => {
                    self.look_ahead = None;
                    self.shapes_rest_until = &now + &now.saturating_sub(&self.start).div_ceil(8);
                }
                Some(repeat) => return Ok(Step::Done(repeat)),
            }
        } else {
            let time_share = if is_small(engine) { 0 } else { TIME_SHARE };
            self.cells.observe_within(engine, time_share)?;
            if let Some(period) = self.cells.period() {
                return Ok(Step::Done(Finding::Repeat {
                    of: Fingerprint::of(engine, Likeness::Cells)?,
                    period,
                }));
            }
            if now == *limit {
                self.shapes_rest_until = Count::ZERO;
            }
            if !self.cells.is_on_trial() {
                self.look_for_shapes(engine, backends)?;
            }
            if self.cells.has_copy() || self.look_ahead.is_some() {
                return Ok(Step::Visit(now));
            }
        }
        Ok(match self.cells.next_stop(engine) {
            Some(stop) => Step::Visit(stop),
            None if now < *limit => Step::Visit((&now + &self.stride(engine)).min(limit.clone())),
            None => self.go_past_limit(engine, limit),
        })
    }

    fn look_for_shapes(&mut self, engine: &mut Engine, backends: &Backends) -> Result<(), Message> {
        let can_be_read = engine.tree().is_none_or(|tree| tree.check_flat_size().is_ok());
        if engine.world().topology.size().is_none()
            && can_be_read
            && *engine.generation() >= self.shapes_rest_until
            && let Some((_, passed)) = self.shapes.observe(engine, Likeness::Shapes, 0)?
        {
            self.look_ahead = Some(LookAhead::new(engine, passed, backends)?);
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
            false => LARGE_OVERTIME[usize::from(self.cells.has_seen_population())],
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
