//! The choices made before a battle.

use super::Random;
use super::legion::RULES_VERSION;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Realtime,
    Turns,
    Legion,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Realtime, Mode::Turns, Mode::Legion];

    /// The name on the command line, in records and in JSON.
    pub fn key(self) -> &'static str {
        ["realtime", "turns", "legion"][self as usize]
    }
}

/// The eight classical formations, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    CraneWing,
    WildGoose,
    Yoke,
    LongSnake,
    FishScale,
    Square,
    CrescentMoon,
    Arrowhead,
}

impl Formation {
    pub const ALL: [Formation; 8] = {
        use Formation::*;
        [CraneWing, WildGoose, Yoke, LongSnake, FishScale, Square, CrescentMoon, Arrowhead]
    };

    /// Returns the formation with a number from 1 to 8.
    pub fn from_number(number: usize) -> Option<Formation> {
        Formation::ALL.get(number.checked_sub(1)?).copied()
    }

    pub fn number(self) -> usize {
        self as usize + 1
    }
}

/// Everything that decides a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub seed: u64,
    /// The brothers' formation and the monsters'. The real-time game uses them only with
    /// [`Self::varies_line_up`].
    pub formations: [Formation; 2],
    /// Whether units of the turn game spend their MP.
    pub skills: bool,
    /// The size of a legion battle, both sides together; `None` for the default.
    pub units: Option<u32>,
    /// The version of the legion's rules.
    pub rules: u32,
    /// Whether the real-time game starts in the formations, as in the demo, instead of its standard line-up.
    pub varies_line_up: bool,
}

impl Setup {
    /// Returns a seed for a battle that was given none. It has six digits at most, so that it is easy to type.
    pub fn random_seed() -> u64 {
        u64::from(jiff::Timestamp::now().subsec_microsecond().unsigned_abs())
    }

    /// Returns a setup without skills, whose formations are drawn from the seed.
    pub fn new(mode: Mode, seed: u64) -> Setup {
        // Inverting the seed makes this draw independent of the battle's own random numbers.
        let mut random = Random::new(!seed);
        let formations = [(); 2].map(|()| random.pick(&Formation::ALL));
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
}
