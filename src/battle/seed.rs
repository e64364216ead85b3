//! Picks a seed for a battle when the user gives none. It reads the clock, so it lives outside
//! [`super::game`], which is deterministic.

/// Returns a seed of at most six digits, so that it is easy to type.
pub fn random_seed() -> u64 {
    u64::from(jiff::Timestamp::now().subsec_microsecond().unsigned_abs())
}
