//! The three kinds of battle.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Twenty units on a field of cells move at the same time, each on its own timer. Chance decides each
    /// fight.
    Realtime,
    /// Seventeen units on a field of cells move one after another, and fight duels with hit points and
    /// skills.
    Turns,
    /// Two armies of up to a million soldiers each fight on an open field.
    Legion,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Realtime, Mode::Turns, Mode::Legion];

    /// The name on the command line, in records and in JSON.
    pub fn key(self) -> &'static str {
        ["realtime", "turns", "legion"][self as usize]
    }
}
