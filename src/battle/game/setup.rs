//! The choices made before a battle.

use super::legion::{LegionSetup, RULES_VERSION};
use super::{Formation, Mode, Random, Side, State, realtime, turns};

/// The size of a legion battle whose setup gives none.
const DEFAULT_UNITS: u32 = 20_000;

/// Everything that decides a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u64,
    /// The brothers' formation and the monsters'. The real-time game uses them only with
    /// [`Self::varies_line_up`].
    pub formations: [Formation; 2],
    /// Whether the units of the turn game use their skills.
    pub skills: bool,
    /// The size of a legion battle, both sides together; `None` for the default.
    pub units: Option<u32>,
    /// The version of the legion's rules.
    pub rules: u32,
    /// Whether the real-time game's units start in [`Self::formations`], as they do in the unattended demo.
    /// Otherwise they start on the same cells in every battle.
    pub varies_line_up: bool,
}

impl Setup {
    /// Returns a setup without skills, whose formations are drawn from the seed.
    pub fn new(mode: Mode, seed: u64) -> Setup {
        // Inverting the seed makes this draw independent of the battle's own random numbers.
        let mut random = Random::new(!seed);
        let formations = Side::ALL.map(|_| random.pick(&Formation::ALL));
        Setup {
            mode,
            seed,
            formations,
            skills: false,
            units: None,
            rules: RULES_VERSION,
            varies_line_up: false,
        }
    }

    /// Returns the line-up, which is the state before the first move. A legion battle has no [`State`], so it
    /// gets the turn game's line-up in the same formations.
    pub fn opening(&self) -> State {
        match self.mode {
            Mode::Realtime if self.varies_line_up => realtime::opening_in_formations(self.formations),
            Mode::Realtime => realtime::opening(),
            Mode::Turns | Mode::Legion => turns::opening(self.formations),
        }
    }

    /// Returns the choices that apply to a legion battle.
    pub fn legion(&self) -> LegionSetup {
        LegionSetup {
            rules: self.rules,
            seed: self.seed,
            formations: self.formations,
            units: self.units.unwrap_or(DEFAULT_UNITS),
        }
    }
}
