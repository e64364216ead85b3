//! Curves and repeatable noise for animation.

use std::f32::consts::PI;

use crate::battle::game::Random;

/// Rises from 0 to 1, slowly at both ends. `progress` is clamped to that range.
pub fn ease(progress: f32) -> f32 {
    let x = progress.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Rises from 0 to 1, fast at first.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Rises from 0 to 1 and falls back to 0.
pub fn arch(progress: f32) -> f32 {
    (progress.clamp(0.0, 1.0) * PI).sin().max(0.0)
}

/// Returns how far `age` is through `start..end`, from 0 to 1, or `None` if it is outside.
pub fn during(age: f32, start: f32, end: f32) -> Option<f32> {
    (start..end).contains(&age).then(|| (age - start) / (end - start))
}

/// Returns random numbers from 0 to 1 that depend only on the two arguments.
pub fn noise<const N: usize>(seed: usize, index: usize) -> [f32; N] {
    let mut random = Random::new(Random::nth(seed as u64, index as u64));
    // The top 24 of the 64 random bits fit an `f32` exactly.
    [(); N].map(|()| (random.bits() >> 40) as f32 / (1 << 24) as f32)
}
