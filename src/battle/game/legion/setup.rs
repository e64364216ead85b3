//! The choices made before a legion battle.

use super::rules::RULES_VERSION;
use crate::battle::game::Formation;

pub const MIN_UNITS: u32 = 2;
pub const MAX_UNITS: u32 = 2_000_000;

/// Everything that decides a legion battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LegionSetup {
    /// The version of the rules, from 1 to [`RULES_VERSION`].
    pub rules: u32,
    pub seed: u64,
    /// The brothers' formation and the monsters'.
    pub formations: [Formation; 2],
    /// The number of soldiers on both sides together, from [`MIN_UNITS`] to [`MAX_UNITS`].
    pub units: u32,
}

impl LegionSetup {
    /// Returns the setup of a battle under the newest rules.
    pub fn new(seed: u64, formations: [Formation; 2], units: u32) -> LegionSetup {
        LegionSetup { rules: RULES_VERSION, seed, formations, units }
    }
}
