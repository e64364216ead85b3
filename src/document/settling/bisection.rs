//! Finding the first generation of a cycle by halving, given one that is in it.
//!
//! A generation that lies whole periods before that one is compared with it. That goes for shapes too, since
//! a calm that did not last has other shapes than the final one. Within the last period, a generation is
//! compared with the one a period later.

use super::{Cycle, Step};
use crate::document::likeness::Fingerprint;
use crate::engine::{Engine, Fault};
use crate::life::Count;

pub struct Bisection {
    /// The answer is one of these, or lies between them.
    low: Count,
    high: Count,
    first_span: Count,
    in_cycle: Fingerprint,
    period: u64,
    /// Otherwise the answer may be up to a period late.
    is_exact: bool,
    /// Waits for the generation a period later.
    probed: Option<Fingerprint>,
}

impl Bisection {
    pub fn new(low: Count, in_cycle: Fingerprint, period: u64, is_exact: bool) -> Self {
        let high = in_cycle.generation.clone();
        Self { first_span: high.saturating_sub(&low), low, high, in_cycle, period, is_exact, probed: None }
    }

    /// No later generation will be asked for.
    pub fn last_needed(&self) -> Count {
        &self.high + self.period
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        let halvings = |span: &Count| (span + 1).floor_log2() as f32;
        1.0 - halvings(&self.high.saturating_sub(&self.low)) / halvings(&self.first_span).max(1.0)
    }

    pub fn next(&mut self, engine: &mut Engine) -> Result<Step<Cycle>, Fault> {
        loop {
            let (span, period) = (self.high.saturating_sub(&self.low), Count::from(self.period));
            let by_periods = span >= period;
            if span.is_zero() || !(by_periods || self.is_exact) {
                return Ok(Step::Done(Cycle { first_generation: self.high.clone(), period: self.period }));
            }
            let half = span.div_ceil(2);
            let back = if by_periods { half.rounded_down_to(&period).max(period) } else { half };
            let probe = self.high.saturating_sub(&back);
            let wanted = if self.probed.is_some() { &probe + self.period } else { probe.clone() };
            if *engine.generation() != wanted {
                return Ok(Step::Visit(wanted));
            }
            let Some(other) = by_periods.then_some(&self.in_cycle).or(self.probed.as_ref()) else {
                self.probed = Some(Fingerprint::of(engine, self.in_cycle.likeness)?);
                continue;
            };
            if other.matches(engine)? {
                self.high = probe;
            } else {
                self.low = &probe + 1;
            }
            self.probed = None;
        }
    }
}
