//! How far the tiles of one world may grow.

use crate::shared::memory::{self, Shortage};

/// The process's budget cannot see a card's own memory, so the cells are also held to the limit by themselves.
pub struct Allowance {
    /// In bytes.
    limit: u64,
}

impl Allowance {
    pub fn new(limit: Option<u64>) -> Self {
        Self { limit: limit.unwrap_or(u64::MAX) }
    }

    /// Fails if cells of `needed` bytes are more than the user allows.
    pub fn check_limit(&self, needed: u64) -> Result<(), Shortage> {
        if needed > self.limit {
            return Err(Shortage { needed, available: self.limit, is_users_limit: true });
        }
        Ok(())
    }

    /// Fails unless cells that take `held` bytes of the system's memory can grow to take `needed`.
    pub fn claim(&self, held: u64, needed: u64) -> Result<(), Shortage> {
        self.check_limit(needed)?;
        if needed > held { memory::check(held, needed - held) } else { Ok(()) }
    }
}
