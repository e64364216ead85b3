//! The speeds on offer.

use crate::life::Count;

/// Generations a second.
const RATES: [f64; 16] =
    [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 3e3, 1e4, 1e5, 1e6];
/// Full speed makes up to 2^17 generations a frame, so shorter steps would be slower.
const EXPONENTS: [u32; 10] = [20, 22, 24, 26, 28, 30, 32, 36, 40, 48];
/// An accelerating run takes two to the power of this many steps to double its age.
const DOUBLING_EXPONENT: u32 = 4;
/// An oscillator would otherwise go on until its generation had too many digits to be saved.
const GREATEST_EXPONENT: u32 = 100;

/// A notch of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

/// What a [`Speed`] means. While tiles hold the world, those after `Full` are the same as it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Generations a second.
    Rate(f64),
    /// As fast as it goes.
    Full,
    /// 2^`exponent` generations at a time.
    Steps { exponent: u32 },
    /// Steps that grow with the age of the run.
    Accelerating,
}

impl Speed {
    pub const DEFAULT: Self = Self(5);
    pub const FULL: Self = Self(RATES.len());
    pub const LAST: Self = Self(RATES.len() + EXPONENTS.len() + 1);

    pub fn pace(self) -> Pace {
        match self {
            Self::FULL => Pace::Full,
            Self::LAST => Pace::Accelerating,
            _ if self < Self::FULL => Pace::Rate(RATES[self.0]),
            _ => Pace::Steps { exponent: EXPONENTS[self.0 - Self::FULL.0 - 1] },
        }
    }

    /// Generations a second, if it is set by those.
    pub fn rate(self) -> Option<f64> {
        RATES.get(self.0).copied()
    }

    /// Of the next step, if it goes by steps. `age` is the generations that the world has run.
    pub(super) fn step_exponent(self, age: &Count) -> Option<u32> {
        match self.pace() {
            Pace::Rate(_) | Pace::Full => None,
            Pace::Steps { exponent } => Some(exponent),
            Pace::Accelerating => {
                Some(age.floor_log2().saturating_sub(DOUBLING_EXPONENT).min(GREATEST_EXPONENT))
            }
        }
    }

    pub fn stepped(self, notches: isize) -> Self {
        Self(self.0.saturating_add_signed(notches)).min(Self::LAST)
    }

    /// The place on a slider, from 0 to 1.
    pub fn share(self) -> f64 {
        self.0 as f64 / Self::LAST.0 as f64
    }

    pub fn from_share(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * Self::LAST.0 as f64).round() as usize)
    }
}
