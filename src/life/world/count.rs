//! An integer type for generations and populations, which have no upper limit.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Rem};
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::shared::text::{Argument, Message, msg};

/// A count that a user types may be at most 2 to this power, so that a short input such as `9^9999999999` cannot use up
/// all memory and time.
const MAX_TYPED_BITS: u64 = 1 << 16;
/// The most decimal digits of a count in a file, which leaves room for sums of typed counts.
const MAX_DIGITS: usize = 20_000;

/// A non-negative integer of any size. In JSON it is a number with all its digits.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    pub const ZERO: Self = Self(BigUint::ZERO);

    pub fn from_u128(number: u128) -> Self {
        Self(number.into())
    }

    pub fn power_of_two(exponent: u32) -> Self {
        Self(BigUint::from(1u8) << exponent)
    }

    /// Returns the logarithm to base 2, rounded down. The count must not be zero.
    pub fn floor_log2(&self) -> u32 {
        self.0.bits().saturating_sub(1) as u32
    }

    /// Rounds down to a multiple of `step`, which must not be zero.
    pub fn rounded_down_to(&self, step: &Self) -> Self {
        Self(&self.0 - &self.0 % &step.0)
    }

    /// Divides, and rounds down. `divisor` must not be zero.
    pub fn divided_by(&self, divisor: &Self) -> Self {
        Self(&self.0 / &divisor.0)
    }

    pub fn is_zero(&self) -> bool {
        self.0 == BigUint::ZERO
    }

    pub fn is_odd(&self) -> bool {
        self % 2 == 1
    }

    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// Returns the count, or `u64::MAX` if it does not fit.
    pub fn saturating_u64(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }

    /// Returns the nearest finite `f64`.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
    }

    /// Subtracts `other`, giving zero if that is larger.
    pub fn saturating_sub(&self, other: &Self) -> Self {
        if self > other { Self(&self.0 - &other.0) } else { Self::ZERO }
    }

    /// Returns how far this count lies beyond `earlier`, clamped to the range of a `u64`.
    pub fn since(&self, earlier: &Self) -> u64 {
        self.saturating_sub(earlier).saturating_u64()
    }

    pub fn div_ceil(&self, divisor: u64) -> Self {
        Self((&self.0 + (divisor - 1)) / divisor)
    }

    /// Returns the given fraction of this count, rounded down. `fraction` is clamped to the range 0 to 1.
    pub fn times_fraction(&self, fraction: f64) -> Self {
        // The fraction becomes an integer number of 2^-53, the precision of an `f64`, so that a count of any size can
        // be multiplied by it.
        const DENOMINATOR: u64 = 1 << 53;
        let numerator = (fraction.clamp(0.0, 1.0) * DENOMINATOR as f64) as u64;
        Self(&self.0 * numerator / DENOMINATOR)
    }

    /// Parses plain decimal digits, as files store them.
    pub fn from_digits(digits: &str) -> Option<Self> {
        let is_plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_plain { digits.parse().ok().map(Self) } else { None }
    }
}

/// Parses digits, powers such as `2^40`, and scientific notation such as `1e12` or `2.5e9`.
impl FromStr for Count {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let unreadable = || msg!("count-unreadable", text = text.chars().take(40).collect::<String>());
        let too_large = || msg!("count-past-limit", bits = MAX_TYPED_BITS);
        let number = |digits: &str| match Self::from_digits(digits.trim()) {
            Some(count) => Ok(count.0),
            None if digits.len() > MAX_DIGITS => Err(too_large()),
            None => Err(unreadable()),
        };
        let power = |base: BigUint, exponent: BigUint| {
            // The power has at least `exponent` times floor(log2(base)) bits, which is checked before computing it.
            let fits_limit =
                |exponent: &u32| u64::from(*exponent) * (base.bits().max(1) - 1) <= MAX_TYPED_BITS;
            exponent.to_u32().filter(fits_limit).map(|exponent| base.pow(exponent)).ok_or_else(too_large)
        };
        let plain = text.trim().strip_prefix('+').unwrap_or(text.trim());
        let value = if let Some((base, exponent)) = plain.split_once('^') {
            power(number(base)?, number(exponent)?)?
        } else if let Some((mantissa, exponent)) = plain.split_once(['e', 'E']) {
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let exponent = number(exponent.strip_prefix('+').unwrap_or(exponent))?;
            let fraction = fraction.trim_end_matches('0');
            if exponent < fraction.len().into() {
                return Err(unreadable());
            }
            number(&format!("{whole}{fraction}"))? * power(10u8.into(), exponent - fraction.len())?
        } else {
            number(plain)?
        };
        if value > BigUint::from(1u8) << MAX_TYPED_BITS { Err(too_large()) } else { Ok(Self(value)) }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<std::cmp::Ordering> {
        Some(self.to_u64().map_or(std::cmp::Ordering::Greater, |small| small.cmp(other)))
    }
}

impl Add<&Count> for &Count {
    type Output = Count;

    fn add(self, other: &Count) -> Count {
        Count(&self.0 + &other.0)
    }
}

impl Add<u64> for &Count {
    type Output = Count;

    fn add(self, other: u64) -> Count {
        Count(&self.0 + other)
    }
}

impl AddAssign<u64> for Count {
    fn add_assign(&mut self, other: u64) {
        self.0 += other;
    }
}

impl AddAssign<&Count> for Count {
    fn add_assign(&mut self, other: &Count) {
        self.0 += &other.0;
    }
}

impl Mul<u64> for &Count {
    type Output = Count;

    fn mul(self, factor: u64) -> Count {
        Count(&self.0 * factor)
    }
}

impl Rem<u64> for &Count {
    type Output = u64;

    fn rem(self, divisor: u64) -> u64 {
        Count(&self.0 % divisor).saturating_u64()
    }
}

impl From<&Count> for Argument {
    fn from(count: &Count) -> Self {
        count.0.to_i128().map_or_else(|| Self::Text(count.to_string()), Self::Number)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string()).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        Self::from_digits(raw.get()).ok_or_else(|| serde::de::Error::custom("not a whole number"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_read_exactly() {
        for (text, digits) in [
            (" 007", "7"),
            ("+5", "5"),
            ("2^40", "1099511627776"),
            ("2 ^ 70", "1180591620717411303424"),
            ("1e12", "1000000000000"),
            ("2.50E+1", "25"),
            ("1e30", "1000000000000000000000000000000"),
            ("1^4000000000", "1"),
        ] {
            assert_eq!(text.parse::<Count>().unwrap().to_string(), digits);
        }
        for text in ["", "-1", "1.5", "1.55e1", "2^", "e5", "1e-3", "1_000", "2^2^2"] {
            assert_eq!(text.parse::<Count>().unwrap_err().key(), "count-unreadable", "{text}");
        }
        for text in ["2^65537", "9^9999999999", "1e20000", &"9".repeat(30_000)] {
            assert_eq!(text.parse::<Count>().unwrap_err().key(), "count-past-limit");
        }
    }

    #[test]
    fn json_keeps_every_digit() {
        let count = &"2^65536".parse::<Count>().unwrap() + 1;
        let json = serde_json::to_string(&[&count]).unwrap();
        assert_eq!(json, format!("[{count}]"));
        assert_eq!(serde_json::from_str::<[Count; 1]>(&json).unwrap(), [count]);
        assert!(serde_json::from_str::<Count>("1e3").is_err());
    }
}
