//! What a headless battle leaves to be recorded, pictured and reported.

use crate::battle::game::Replay;
use crate::battle::game::legion::LegionRun;

/// A battle that has gone as far as it will.
pub enum Fought {
    Events(Replay),
    Legion(Box<LegionRun>),
}
