//! The view of a legion battle in one frame.

use glam::UVec2;

use super::Camera;

/// How to look at a battle in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The size of the picture.
    pub pixels: UVec2,
    pub camera: Camera,
    /// How many ticks the picture lags behind the simulation, from -1 to 1. Positions are interpolated by it.
    pub lag: f32,
    /// The time for decorative motion such as clouds and cheering, in seconds.
    pub ambient: f32,
}
