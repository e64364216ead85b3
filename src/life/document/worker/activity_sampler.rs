//! When to take the samples of the activity view, which cost about a pass over all that is in sight.

use std::time::{Duration, Instant};

use crate::life::engine::{Engine, Fault, Sample, SampleArea};

/// A sample that takes no longer goes with every picture.
const NEGLIGIBLE_TIME: Duration = Duration::from_millis(20);
/// A dearer one is taken once in this many times its cost.
const COST_FACTOR: u32 = 4;

#[derive(Default)]
pub struct ActivitySampler {
    rests_until: Option<Instant>,
}

impl ActivitySampler {
    pub fn rests_until(&self) -> Option<Instant> {
        self.rests_until
    }

    /// Gives nothing while it rests, so that pans and strokes are shown without waiting for it.
    pub fn sample(&mut self, engine: &mut Engine, area: SampleArea) -> Result<Option<Sample>, Fault> {
        let started = Instant::now();
        if self.rests_until.is_some_and(|end| started < end) {
            return Ok(None);
        }
        let sample = engine.sample_activity(area)?;
        let cost = started.elapsed();
        self.rests_until = (cost > NEGLIGIBLE_TIME).then(|| started + cost * COST_FACTOR);
        Ok(Some(sample))
    }
}
