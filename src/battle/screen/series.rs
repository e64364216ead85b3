//! Decides the setup of the user's next battle.

use crate::battle::game::{Mode, Setup};

/// Each battle's seed is one more than the last. Formations and options stay until the user changes them.
#[derive(Clone, Copy)]
pub struct Series {
    next: Setup,
}

impl Series {
    pub fn new(first: Setup) -> Series {
        Series { next: first }
    }

    /// Returns the setup for the next battle in `mode`.
    pub fn next(&self, mode: Mode) -> Setup {
        Setup { mode, ..self.next }
    }

    /// Notes that a battle has started, so that the next one has its choices and the following seed.
    pub fn started(&mut self, setup: Setup) {
        self.next = Setup { seed: setup.seed.wrapping_add(1), ..setup };
    }
}
