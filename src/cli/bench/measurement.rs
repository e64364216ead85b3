//! Sampling a case, and summarising the samples. A sample is a rate, so more is faster.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::shared::text::Message;

const SAMPLES: usize = 5;
/// The number of samples of a case whose samples take seconds.
const FEWER_SAMPLES: usize = 3;

/// A case that has been set up and warmed up, and is ready to be sampled.
pub struct PreparedCase {
    info: CaseInfo,
    sample_count: usize,
    /// Does the work once, and returns its rate.
    sample: Box<dyn FnMut() -> Result<f64, Message>>,
}

/// What is reported about a case besides its rates.
#[derive(Serialize)]
pub struct CaseInfo {
    pub hardware: String,
    unit: &'static str,
    /// Further fields of the JSON, such as the case's memory use.
    #[serde(flatten)]
    details: BTreeMap<&'static str, serde_json::Value>,
}

#[derive(Serialize)]
pub struct CaseResult {
    #[serde(flatten)]
    pub info: CaseInfo,
    median: f64,
    min: f64,
    max: f64,
    pub ratios: Vec<Ratio>,
}

#[derive(Serialize)]
pub struct Ratio {
    /// The name of the baseline.
    pub to: String,
    pub ratio: f64,
}

impl CaseInfo {
    pub fn new(hardware: String, unit: &'static str) -> Self {
        Self { hardware, unit, details: BTreeMap::new() }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<serde_json::Value>) -> Self {
        self.details.insert(name, value.into());
        self
    }

    pub fn sampled_by(self, sample: impl FnMut() -> Result<f64, Message> + 'static) -> PreparedCase {
        PreparedCase { info: self, sample_count: SAMPLES, sample: Box::new(sample) }
    }
}

impl PreparedCase {
    pub fn with_fewer_samples(self) -> Self {
        Self { sample_count: FEWER_SAMPLES, ..self }
    }

    /// Each sample is followed at once by a sample of each named baseline, and a ratio is the median over those
    /// pairs. If the machine's speed drifts, both sides of a pair are then affected alike.
    pub fn measure(mut self, mut baselines: Vec<(String, PreparedCase)>) -> Result<CaseResult, Message> {
        let mut samples = Vec::new();
        let mut ratios_by_baseline = vec![Vec::new(); baselines.len()];
        for _ in 0..self.sample_count {
            let sample = (self.sample)()?;
            samples.push(sample);
            for ((_, baseline), ratios) in baselines.iter_mut().zip(&mut ratios_by_baseline) {
                ratios.push(sample / (baseline.sample)()?);
            }
        }
        let ratios = baselines
            .into_iter()
            .zip(ratios_by_baseline)
            .map(|((to, _), ratios)| Ratio { to, ratio: Spread::of(ratios).median })
            .collect();
        let Spread { min, median, max } = Spread::of(samples);
        Ok(CaseResult { info: self.info, median, min, max, ratios })
    }
}

struct Spread {
    min: f64,
    median: f64,
    max: f64,
}

impl Spread {
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        Self { min: samples[0], median: samples[samples.len() / 2], max: samples[samples.len() - 1] }
    }
}

impl fmt::Display for CaseResult {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = format!("({} to {})", rate_text(self.min), rate_text(self.max));
        write!(out, "{:>7} {:<14} {spread:<20}", rate_text(self.median), self.info.unit)
    }
}

/// Formats a rate with three digits and an SI prefix, such as "7.50 G".
pub fn rate_text(rate: f64) -> String {
    let prefixes = [(1e15, " P"), (1e12, " T"), (1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (scale, prefix) = prefixes.into_iter().find(|(scale, _)| rate >= *scale).unwrap_or((1.0, ""));
    let value = rate / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}{prefix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_taken_pair_by_pair() {
        let prepared = |rates: [f64; SAMPLES]| {
            let mut rates = rates.into_iter();
            CaseInfo::new("test".to_owned(), "a second").sampled_by(move || Ok(rates.next().unwrap()))
        };
        // The machine slows to half speed between the two samples of the third pair.
        let baseline = ("plain".to_owned(), prepared([10.0, 10.0, 5.0, 5.0, 5.0]));
        let measured = prepared([8.0, 8.0, 8.0, 4.0, 4.0]).measure(vec![baseline]).unwrap();
        assert_eq!((measured.min, measured.median, measured.ratios[0].ratio), (4.0, 8.0, 0.8));
    }
}
