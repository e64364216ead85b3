//! A figure with its spread.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

#[derive(Serialize)]
pub struct Measurement {
    pub hardware: String,
    pub unit: &'static str,
    pub median: f64,
    pub min: f64,
    pub max: f64,
    /// Other facts about the case, such as its memory.
    #[serde(flatten)]
    pub details: BTreeMap<&'static str, serde_json::Value>,
}

impl Measurement {
    pub const SAMPLES: usize = 5;

    /// Takes [`Self::SAMPLES`] samples.
    pub fn of<E>(
        hardware: String,
        unit: &'static str,
        mut sample: impl FnMut() -> Result<f64, E>,
    ) -> Result<Self, E> {
        let mut samples = (0..Self::SAMPLES).map(|_| sample()).collect::<Result<Vec<_>, _>>()?;
        samples.sort_by(f64::total_cmp);
        let (min, median, max) = (samples[0], samples[Self::SAMPLES / 2], samples[Self::SAMPLES - 1]);
        Ok(Self { hardware, unit, median, min, max, details: BTreeMap::new() })
    }

    pub fn with(mut self, name: &'static str, value: impl Into<serde_json::Value>) -> Self {
        self.details.insert(name, value.into());
        self
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = format!("({} to {})", rate_text(self.min), rate_text(self.max));
        write!(out, "{:>7} {:<14} {spread:<20}", rate_text(self.median), self.unit)
    }
}

/// Three digits and a prefix, such as "7.50 G".
pub fn rate_text(rate: f64) -> String {
    let prefixes = [(1e15, " P"), (1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (scale, prefix) = prefixes.into_iter().find(|(scale, _)| rate >= *scale).unwrap_or((1.0, ""));
    let value = rate / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}{prefix}")
}
