//! All that the picture of a real-time or turn-based battle depends on.

use super::{Scenery, Script};

/// A battle at one instant of playback.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The battle's events, with their playback times.
    pub script: &'a Script,
    /// The playback time, in seconds.
    pub time: f32,
    /// The time for decorative motion, in seconds. It also runs before and after the battle.
    pub ambient: f32,
    pub scenery: Scenery,
    /// Whether the camera zooms in on the fights.
    pub has_close_ups: bool,
    /// Whether the timeline and the keys cover the bottom of the stage.
    pub has_controls: bool,
}
