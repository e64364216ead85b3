//! The battle that a headless run records, draws and reports.

use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Record, Replay};

/// A battle that has ended or was stopped.
pub enum FinishedBattle {
    /// A real-time or turn-based battle.
    Events(Replay),
    Legion(Box<LegionRun>),
}

impl FinishedBattle {
    pub fn record(&self) -> Record {
        match self {
            FinishedBattle::Events(replay) => Record::Events(replay.clone()),
            FinishedBattle::Legion(run) => Record::Legion(run.record()),
        }
    }
}
