//! The three kinds of battle.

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
