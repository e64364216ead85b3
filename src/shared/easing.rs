//! Interpolation for the camera's scripted moves. A `fraction` runs from 0 to 1.

/// Returns a fraction that starts and ends gently.
pub fn smoothstep(fraction: f64) -> f64 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// Interpolates so that equal steps of `fraction` give equal factors, which looks steady in a zoom or a change of
/// speed.
pub fn geometric_mix(from: f64, to: f64, fraction: f64) -> f64 {
    from * (to / from).powf(fraction)
}
