//! Finds the first generation in which a world has settled by binary search, given a later settled
//! generation.
//!
//! A world has *settled* once its cells repeat, or it consists of objects that never interact again. The
//! search does not run the world itself: it asks to *visit* a generation, and is called again there. A
//! *probe* is a generation that it tests.

use super::forecast::Forecast;
use super::stage::StageStep;
use crate::life::document::fingerprint::Fingerprint;
use crate::life::engine::{Engine, Fault};
use crate::life::world::Count;

/// How a world is known to have settled.
pub enum Evidence {
    /// The generation with this `fingerprint` recurs after `period` generations.
    Repeat { fingerprint: Fingerprint, period: u64 },
    /// The world consists of objects that never interact again.
    Forecast(Box<Forecast>),
}

pub struct Bisection {
    /// The answer lies in `low..=high`.
    low: Count,
    high: Count,
    /// The width of that range at the start, for reporting progress.
    initial_span: Count,
    evidence: Evidence,
    /// The fingerprint of the probed generation, while it waits to be compared with the one a period later.
    probed: Option<Fingerprint>,
}

impl Bisection {
    /// `first` is the earliest generation in which the world may have settled.
    pub fn new(first: Count, evidence: Evidence) -> Self {
        let (low, high) = match &evidence {
            Evidence::Repeat { fingerprint, .. } => (first, fingerprint.generation.clone()),
            Evidence::Forecast(forecast) => (forecast.earliest.clone(), forecast.generation.clone()),
        };
        Self { initial_span: high.saturating_sub(&low), low, high, evidence, probed: None }
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// Returns the latest generation that the bisection may still ask to visit.
    pub fn last_needed(&self) -> Count {
        match &self.evidence {
            Evidence::Repeat { period, .. } => &self.high + *period,
            Evidence::Forecast(_) => self.high.clone(),
        }
    }

    /// Returns the progress, from 0 to 1.
    pub fn fraction_done(&self) -> f32 {
        let halvings = |span: &Count| (span + 1).floor_log2() as f32;
        1.0 - halvings(&self.high.saturating_sub(&self.low)) / halvings(&self.initial_span).max(1.0)
    }

    /// Narrows the range as far as the engine's current generation allows. The result is the first settled
    /// generation.
    pub fn next(&mut self, engine: &mut Engine) -> Result<StageStep<Count>, Fault> {
        while self.low < self.high {
            let probe = self.probe();
            match self.has_settled(&probe, engine)? {
                StageStep::Visit(generation) => return Ok(StageStep::Visit(generation)),
                StageStep::Done(true) => self.high = probe,
                StageStep::Done(false) => self.low = &probe + 1,
            }
        }
        Ok(StageStep::Done(self.high.clone()))
    }

    /// Returns the generation to test next, about halfway through the range. If possible it lies a whole
    /// number of periods before the known repeat, so that a single visit decides it.
    ///
    /// The start of the range is tested last. Just after an edit, a mark of Super beside a wall can prevent a birth, so
    /// the live cells of that one generation do not decide those of the next.
    fn probe(&self) -> Count {
        let span = self.high.saturating_sub(&self.low);
        let half = span.div_ceil(2);
        let back = match &self.evidence {
            Evidence::Repeat { period, .. } if span > *period => {
                let period = Count::from(*period);
                half.rounded_down_to(&period).max(period)
            }
            _ => half,
        };
        self.high.saturating_sub(&back)
    }

    fn has_settled(&mut self, probe: &Count, engine: &mut Engine) -> Result<StageStep<bool>, Fault> {
        let wanted = match &self.evidence {
            Evidence::Repeat { period, .. } if self.probed.is_some() => probe + *period,
            _ => probe.clone(),
        };
        if *engine.generation() != wanted {
            return Ok(StageStep::Visit(wanted));
        }
        let has_settled = match (&mut self.evidence, &self.probed) {
            (Evidence::Forecast(forecast), _) => forecast.matches(engine)?,
            (Evidence::Repeat { .. }, Some(probed)) => probed.matches(engine)?,
            (Evidence::Repeat { fingerprint, period }, None) => {
                // Unless the probe is in phase with the known repeat, it must be compared with itself a
                // period later.
                let distance = fingerprint.generation.saturating_sub(probe);
                if &distance % *period != 0 {
                    self.probed = Some(Fingerprint::of(engine, fingerprint.kind)?);
                    return Ok(StageStep::Visit(probe + *period));
                }
                fingerprint.matches(engine)?
            }
        };
        self.probed = None;
        Ok(StageStep::Done(has_settled))
    }
}
