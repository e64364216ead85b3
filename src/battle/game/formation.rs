//! The formations in which an army can start. `assets/battle/formations.toml` has their shapes.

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
