//! The seed of a battle that was given none. It reads the clock, so it is not part of [`super::game`].

/// Returns a seed of at most six digits, so that it is easy to type.
pub fn random_seed() -> u64 {
    u64::from(jiff::Timestamp::now().subsec_microsecond().unsigned_abs())
}
