//! The names of the two ways to step a world.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Tiles,
    /// Only on the plane, and with two states.
    HashLife,
}

impl Algorithm {
    /// As options and JSON have it.
    pub fn name(self) -> &'static str {
        ["tiles", "hashlife"][self as usize]
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
