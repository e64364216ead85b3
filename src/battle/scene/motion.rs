//! Curves and repeatable noise for animation.

use std::f32::consts::PI;

use crate::battle::game::Random;

/// From 0 to 1, gently at both ends; constant outside that range.
pub fn ease(progress: f32) -> f32 {
    let x = progress.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// From 0 to 1, fast at first.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Up from 0 to 1 and back.
pub fn arch(progress: f32) -> f32 {
    (progress.clamp(0.0, 1.0) * PI).sin().max(0.0)
}

/// How far `age` is through `start..end`, if it is within.
pub fn during(age: f32, start: f32, end: f32) -> Option<f32> {
    (start..end).contains(&age).then(|| (age - start) / (end - start))
}

/// Numbers from 0 to 1 that depend on the two arguments alone.
pub fn noise<const N: usize>(seed: usize, index: usize) -> [f32; N] {
    let mut random = Random::new(Random::nth(seed as u64, index as u64));
    [(); N].map(|()| (random.bits() >> 40) as f32 / (1 << 24) as f32)
}
