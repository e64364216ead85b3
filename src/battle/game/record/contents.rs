//! What a record file holds once it has been read, whatever its format.

use crate::battle::game::legion::LegionRecord;
use crate::battle::game::{Mode, Replay};
use crate::shared::text::Message;

/// The extension of Lifefield's own records.
pub const EXTENSION: &str = "replay";

/// The record of one battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    /// A real-time or turn-based battle.
    Events(Replay),
    Legion(LegionRecord),
}

/// The contents of a record file.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordFile {
    /// There is at least one game. Only the files of the older program behind the turn game hold several.
    pub games: Vec<Record>,
    /// Faults that did not stop the file from being read, such as a game that is cut off.
    pub warnings: Vec<Message>,
}

impl Record {
    pub fn mode(&self) -> Mode {
        match self {
            Record::Events(replay) => replay.mode,
            Record::Legion(_) => Mode::Legion,
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Record::Events(replay) => replay.seed,
            Record::Legion(record) => Some(record.setup.seed),
        }
    }

    /// Returns a file name for the record, such as `turns-42.replay`.
    pub fn file_name(&self) -> String {
        let seed = self.seed().map(|seed| format!("-{seed}")).unwrap_or_default();
        format!("{}{seed}.{EXTENSION}", self.mode().key())
    }
}
