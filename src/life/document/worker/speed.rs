//! The speeds that the user can choose. The control's notches are, in order: fixed rates, full speed, steps
//! of 2^n generations, and accelerating steps.

use crate::life::world::Count;

/// The fixed rates, in generations per second.
const RATES: [f64; 16] =
    [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 3e3, 1e4, 1e5, 1e6];
/// The n of the notches that run in steps of 2^n generations. Full speed computes up to 2^17 generations a
/// frame, so shorter steps would be slower than it.
const EXPONENTS: [u32; 10] = [20, 22, 24, 26, 28, 30, 32, 36, 40, 48];
/// An accelerating run doubles its age in about 2^`DOUBLING_EXPONENT` steps.
const DOUBLING_EXPONENT: u32 = 4;
/// The limit for accelerating steps. Without it, an oscillator would run until its generation had too many
/// digits to be saved.
const MAX_EXPONENT: u32 = 100;

/// The most steps per second, one in each frame.
const STEP_RATE: f64 = 60.0;

/// A setting of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed {
    notch: usize,
    /// Set for a speed between the notches, which makes 2^`exponent` generations per step.
    exponent: Option<u32>,
}

/// What a [`Speed`] means. The speeds above `Full` need HashLife, and are the same as `Full` without it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeedKind {
    /// A fixed number of generations per second.
    Rate(f64),
    /// As fast as possible.
    Full,
    /// 2^`exponent` generations at a time.
    Steps { exponent: u32 },
    /// Steps that grow with the age of the run.
    Accelerating,
}

impl Speed {
    /// 20 generations per second.
    pub const DEFAULT: Self = Self::notch(5);
    pub const FULL: Self = Self::notch(RATES.len());
    pub const LAST: Self = Self::notch(RATES.len() + EXPONENTS.len() + 1);

    const fn notch(notch: usize) -> Self {
        Self { notch, exponent: None }
    }

    /// Returns a speed within a factor of two of `rate` generations per second. It may lie between notches,
    /// since the fast ones are too far apart for that.
    pub fn near(rate: f64) -> Self {
        let notch_below = |rate: f64| RATES.partition_point(|notch| *notch <= rate).saturating_sub(1);
        if rate < 2.0 * STEP_RATE {
            // A notch up to a fifth above the rate is accepted too.
            return Self::notch(notch_below(rate * 1.2));
        }
        let exponent = (rate / STEP_RATE).log2().round() as u32;
        // The speed is shown at the notch below it. `max(1)` skips the notch of full speed.
        let notch = match stepping_rate(exponent) {
            rate if rate <= RATES[RATES.len() - 1] => notch_below(rate),
            _ => Self::FULL.notch + EXPONENTS.partition_point(|notch| *notch <= exponent).max(1),
        };
        Self { notch, exponent: Some(exponent) }
    }

    pub fn pace(self) -> SpeedKind {
        match self {
            Self::FULL => SpeedKind::Full,
            Self::LAST => SpeedKind::Accelerating,
            Self { notch, exponent } if self < Self::FULL => {
                SpeedKind::Rate(exponent.map_or(RATES[notch], stepping_rate))
            }
            Self { notch, exponent } => {
                SpeedKind::Steps { exponent: exponent.unwrap_or(EXPONENTS[notch - Self::FULL.notch - 1]) }
            }
        }
    }

    /// Returns the generations per second, if this speed is a fixed rate.
    pub fn rate(self) -> Option<f64> {
        if let SpeedKind::Rate(rate) = self.pace() { Some(rate) } else { None }
    }

    /// Returns the exponent of the next step, if this speed runs in steps. `age` is the number of generations
    /// that the world has run.
    pub(super) fn step_exponent(self, age: &Count) -> Option<u32> {
        match self.pace() {
            SpeedKind::Rate(_) | SpeedKind::Full => None,
            SpeedKind::Steps { exponent } => Some(exponent),
            SpeedKind::Accelerating => {
                Some(age.floor_log2().saturating_sub(DOUBLING_EXPONENT).min(MAX_EXPONENT))
            }
        }
    }

    /// Returns the speed this many notches faster, or slower if the number is negative.
    pub fn stepped(self, notches: isize) -> Self {
        Self::notch(self.notch.saturating_add_signed(notches)).min(Self::LAST)
    }

    /// Returns the position on a slider, from 0 to 1.
    pub fn slider_position(self) -> f64 {
        self.notch as f64 / Self::LAST.notch as f64
    }

    pub fn at_slider_position(share: f64) -> Self {
        Self::notch((share.clamp(0.0, 1.0) * Self::LAST.notch as f64).round() as usize)
    }
}

/// Returns the generations per second of steps of 2^`exponent` generations.
fn stepping_rate(exponent: u32) -> f64 {
    STEP_RATE * f64::from(exponent).exp2()
}

#[test]
fn there_is_a_speed_near_any_rate() {
    let rates = std::iter::successors(Some(3.0), |rate| Some(rate * 1.3)).take_while(|rate| *rate < 1e18);
    let speeds: Vec<_> = rates.map(|rate| (rate, Speed::near(rate))).collect();
    assert!(speeds.is_sorted_by_key(|(_, speed)| *speed));
    for (wanted, speed) in speeds {
        let rate = speed.rate().or(speed.step_exponent(&Count::ZERO).map(stepping_rate)).unwrap();
        assert!((0.45..1.5).contains(&(rate / wanted)), "{wanted}");
    }
}
