//! The limit on the memory that the tiles of one world may take.

use crate::shared::memory::{self, Shortage};

/// The budget of the process cannot see a GPU's own memory, so the cells are also checked against the user's limit
/// directly.
pub struct Allowance {
    /// The user's limit in bytes.
    limit: u64,
}

impl Allowance {
    pub fn new(limit: Option<u64>) -> Self {
        Self { limit: limit.unwrap_or(u64::MAX) }
    }

    /// Fails if `needed` bytes of cells are more than the user allows.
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
