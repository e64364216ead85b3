//! Numbers of generations and cells that may not fit in 64 bits.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use crate::life::world;

/// A whole number of any size. It parses from text such as `5000`, `2^100` or `1e30`, and displays in decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(super) world::Count);

impl Count {
    /// Returns the number, or `None` if it does not fit.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
