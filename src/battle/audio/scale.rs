//! The pentatonic scale that all tunes share, so that overlapping sounds are in harmony.

/// Returns the pitch in hertz of a step of the scale D E F♯ A B. Step 0 is the D above middle C (293.66 Hz),
/// and step 5 is its octave.
pub(super) fn note(step: i32) -> f32 {
    let semitones = [0, 2, 4, 7, 9][step.rem_euclid(5) as usize] + 12 * step.div_euclid(5);
    293.66 * (semitones as f32 / 12.0).exp2()
}

#[test]
fn the_scale_is_in_concert_pitch() {
    assert!((note(3) - 440.0).abs() < 0.1 && (note(-2) - 220.0).abs() < 0.1);
}
