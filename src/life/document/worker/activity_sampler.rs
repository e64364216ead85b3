//! Throttling the samples for the activity view, each of which costs about as much as stepping all the
//! visible cells.
//!
//! A *sample* is a picture of part of the world. The activity view highlights the cells that are about to
//! change.

use std::time::{Duration, Instant};

use crate::life::engine::{Engine, Fault, Sample, SampleArea};

/// A sample that takes at most this long is sent with every update.
const NEGLIGIBLE_TIME: Duration = Duration::from_millis(20);
/// After a slower sample, the next one starts no sooner than this many times its cost after it began.
const COST_FACTOR: u32 = 4;

#[derive(Default)]
pub struct ActivitySampler {
    resume_at: Option<Instant>,
}

impl ActivitySampler {
    pub fn resume_at(&self) -> Option<Instant> {
        self.resume_at
    }

    /// Returns `None` until the next sample is due, so that panning and painting are shown without waiting
    /// for one.
    pub fn sample(&mut self, engine: &mut Engine, area: SampleArea) -> Result<Option<Sample>, Fault> {
        let started = Instant::now();
        if self.resume_at.is_some_and(|end| started < end) {
            return Ok(None);
        }
        let sample = engine.sample_activity(area)?;
        let cost = started.elapsed();
        self.resume_at = (cost > NEGLIGIBLE_TIME).then(|| started + cost * COST_FACTOR);
        Ok(Some(sample))
    }
}
