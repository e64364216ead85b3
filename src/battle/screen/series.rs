//! Which battle comes next for a player.

use crate::battle::game::{Mode, Setup};

/// Seeds count up from the first; formations and options last until they are changed.
#[derive(Clone, Copy)]
pub struct Series {
    next: Setup,
}

impl Series {
    pub fn new(first: Setup) -> Series {
        Series { next: first }
    }

    pub fn next(&self, mode: Mode) -> Setup {
        Setup { mode, ..self.next }
    }

    pub fn started(&mut self, setup: Setup) {
        self.next = Setup { seed: setup.seed.wrapping_add(1), ..setup };
    }
}
