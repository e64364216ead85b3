//! The battle that a headless run records, draws and reports.

use crate::battle::game::Replay;
use crate::battle::game::legion::LegionRun;

/// A battle that has ended or was stopped.
pub enum FinishedBattle {
    /// A real-time or turn-based battle.
    Events(Replay),
    Legion(Box<LegionRun>),
}
