//! A legion battle together with its record. A new battle writes the record, and a replay is checked against
//! it.

use super::setup::LegionSetup;
use super::state::{Legion, LegionSnapshot};
use crate::battle::game::Side;
use crate::shared::text::{Message, msg};

/// The ticks between two checkpoints of a new record.
const CHECKPOINT_TICKS: u32 = 100;

/// A legion battle is too large to store, so its record holds its setup and checksums of how it went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegionRecord {
    pub setup: LegionSetup,
    /// The checkpoints in order of time, from tick 0 to the end of the record.
    pub checkpoints: Vec<Checkpoint>,
}

/// A summary of the battle at one tick, which a replay must reproduce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub tick: u32,
    /// The number of living soldiers on each side.
    pub strength: [u32; 2],
    pub checksum: u64,
}

impl Checkpoint {
    fn of(legion: &Legion) -> Checkpoint {
        Checkpoint { tick: legion.tick(), strength: legion.strength(), checksum: legion.checksum() }
    }
}

pub struct LegionRun {
    legion: Legion,
    record: LegionRecord,
    /// Whether the record is complete, so that the battle must follow it.
    replaying: bool,
    /// The number of checkpoints that the battle has passed.
    passed: usize,
}

impl LegionRun {
    /// Starts a new battle.
    pub fn fight(setup: LegionSetup) -> LegionRun {
        let legion = Legion::new(setup);
        let record = LegionRecord { setup, checkpoints: vec![Checkpoint::of(&legion)] };
        LegionRun { legion, record, replaying: false, passed: 1 }
    }

    /// Starts to fight a recorded battle again. Fails if the armies already differ from the record at tick 0.
    pub fn replay(record: LegionRecord) -> Result<LegionRun, Message> {
        let mut run = LegionRun { legion: Legion::new(record.setup), record, replaying: true, passed: 0 };
        run.check_or_add_checkpoint()?;
        Ok(run)
    }

    pub fn legion(&self) -> &Legion {
        &self.legion
    }

    /// Whether a side has won, or the record being replayed stops here.
    pub fn is_over(&self) -> bool {
        self.legion.winner().is_some() || (self.replaying && self.passed == self.record.checkpoints.len())
    }

    pub fn winner(&self) -> Option<Side> {
        self.legion.winner()
    }

    /// Advances one tick. An error means that the battle has diverged from its record, and must not be shown
    /// further.
    pub fn step(&mut self) -> Result<(), Message> {
        self.legion.step();
        self.check_or_add_checkpoint()
    }

    /// If a checkpoint is due at this tick, compares the battle with it, or adds it if the record ends before
    /// it.
    fn check_or_add_checkpoint(&mut self) -> Result<(), Message> {
        let tick = self.legion.tick();
        let ended = self.legion.winner().is_some();
        match self.record.checkpoints.get(self.passed) {
            Some(expected) if expected.tick == tick || ended => {
                if *expected != Checkpoint::of(&self.legion) {
                    return Err(msg!("legion-diverged", tick = tick));
                }
            }
            None if tick.is_multiple_of(CHECKPOINT_TICKS) || ended => {
                self.record.checkpoints.push(Checkpoint::of(&self.legion));
            }
            _ => return Ok(()),
        }
        self.passed += 1;
        Ok(())
    }

    /// Goes back to an earlier tick of this run.
    pub fn rewind(&mut self, snapshot: &LegionSnapshot) {
        self.legion.rewind(snapshot);
        self.passed =
            self.record.checkpoints.partition_point(|checkpoint| checkpoint.tick <= snapshot.tick());
    }

    /// Returns the tick and each side's strength for every checkpoint passed and for the current tick.
    pub fn history(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        let past = self.record.checkpoints[..self.passed].iter().map(|passed| (passed.tick, passed.strength));
        past.chain([(self.legion.tick(), self.legion.strength())])
    }

    /// The record of the battle up to this tick.
    pub fn record(&self) -> LegionRecord {
        let mut checkpoints = self.record.checkpoints[..self.passed].to_vec();
        if checkpoints.last().is_none_or(|last| last.tick < self.legion.tick()) {
            checkpoints.push(Checkpoint::of(&self.legion));
        }
        LegionRecord { setup: self.record.setup, checkpoints }
    }
}
