//! How a scene's view and speed change with time.

use serde::Deserialize;

use crate::shared::easing::{geometric_mix, smoothstep};

/// The key frames of a scene, called shots. There are at least two, in order of time, and the first is at
/// time 0.
#[derive(Debug, Deserialize)]
pub struct Script(pub(super) Vec<Shot>);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The time since the scene began, in seconds.
    pub at: f64,
    /// The width of the view in cells. Without it, the view shows the whole pattern.
    width: Option<f64>,
    /// The speed in generations a second.
    rate: f64,
}

impl Script {
    /// Returns the time of the last shot in seconds. After it, that shot's width and speed still apply.
    pub fn duration(&self) -> f64 {
        self.0[self.0.len() - 1].at
    }

    /// Returns the speed in generations a second.
    pub fn rate(&self, seconds: f64) -> f64 {
        let (from, to, fraction) = self.between(seconds);
        geometric_mix(from.rate, to.rate, fraction)
    }

    /// Returns the width of the view in cells. `pattern_width` is the width that shows the whole pattern.
    pub fn width(&self, seconds: f64, pattern_width: f64) -> f64 {
        let (from, to, fraction) = self.between(seconds);
        let eased = smoothstep(fraction);
        geometric_mix(from.width.unwrap_or(pattern_width), to.width.unwrap_or(pattern_width), eased)
    }

    /// Returns the shots before and after a time, and the fraction of the way from one to the other.
    fn between(&self, seconds: f64) -> (Shot, Shot, f64) {
        let next = self.0.partition_point(|shot| shot.at <= seconds).clamp(1, self.0.len() - 1);
        let from = self.0[next - 1];
        let to = self.0[next];
        (from, to, ((seconds - from.at) / (to.at - from.at)).min(1.0))
    }
}

#[test]
fn values_move_by_equal_factors_and_hold_at_the_end() {
    let script = Script(vec![
        Shot { at: 0.0, width: Some(100.0), rate: 10.0 },
        Shot { at: 10.0, width: None, rate: 1000.0 },
    ]);
    let at = |seconds| [script.width(seconds, 10_000.0), script.rate(seconds)].map(f64::round);
    assert_eq!([at(0.0), at(5.0), at(99.0)], [[100.0, 10.0], [1000.0, 100.0], [10_000.0, 1000.0]]);
}
