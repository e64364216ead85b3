//! Taking samples, and the figure, spread and ratios that come of them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::shared::text::Message;

const SAMPLES: usize = 5;
/// For cases that take seconds each time.
const FEWER_SAMPLES: usize = 3;

/// A case that is set up and warm.
pub struct PreparedCase {
    info: CaseInfo,
    count: usize,
    sample: Box<dyn FnMut() -> Result<f64, Message>>,
}

#[derive(Serialize)]
pub struct CaseInfo {
    pub hardware: String,
    unit: &'static str,
    /// Such as the case's memory.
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
        PreparedCase { info: self, count: SAMPLES, sample: Box::new(sample) }
    }
}

impl PreparedCase {
    pub fn with_fewer_samples(self) -> Self {
        Self { count: FEWER_SAMPLES, ..self }
    }

    /// Each sample is followed at once by one of each baseline, and a ratio is the median over those
    /// pairs. A machine whose speed drifts then slows both sides alike.
    pub fn measure(mut self, mut baselines: Vec<(String, PreparedCase)>) -> Result<CaseResult, Message> {
        let (mut samples, mut ratios) = (vec![0.0; self.count], vec![vec![0.0; self.count]; baselines.len()]);
        for (turn, sample) in samples.iter_mut().enumerate() {
            *sample = (self.sample)()?;
            for ((_, baseline), ratios) in baselines.iter_mut().zip(&mut ratios) {
                ratios[turn] = *sample / (baseline.sample)()?;
            }
        }
        let ratios =
            baselines.into_iter().zip(ratios).map(|((to, _), pairs)| Ratio { to, ratio: spread(pairs)[1] });
        let [min, median, max] = spread(samples);
        Ok(CaseResult { info: self.info, median, min, max, ratios: ratios.collect() })
    }
}

/// The least, the median and the greatest.
fn spread(mut samples: Vec<f64>) -> [f64; 3] {
    samples.sort_by(f64::total_cmp);
    [0, samples.len() / 2, samples.len() - 1].map(|rank| samples[rank])
}

impl fmt::Display for CaseResult {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = format!("({} to {})", rate_text(self.min), rate_text(self.max));
        write!(out, "{:>7} {:<14} {spread:<20}", rate_text(self.median), self.info.unit)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_taken_pair_by_pair() {
        let prepared = |rates: [f64; SAMPLES]| {
            let mut rates = rates.into_iter();
            CaseInfo::new("test".to_owned(), "a second").sampled_by(move || Ok(rates.next().unwrap()))
        };
        // The machine slows to half between the two samples of the third pair.
        let baseline = ("plain".to_owned(), prepared([10.0, 10.0, 5.0, 5.0, 5.0]));
        let measured = prepared([8.0, 8.0, 8.0, 4.0, 4.0]).measure(vec![baseline]).unwrap();
        assert_eq!((measured.min, measured.median, measured.ratios[0].ratio), (4.0, 8.0, 0.8));
    }
}
