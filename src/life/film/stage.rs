//! What stays the same in all the frames of a film: their size, their look, and the text that goes over them.

use std::sync::Arc;

use super::plan::Look;
use crate::life::gallery::Scene;
use crate::life::pattern::About;
use crate::life::world::{Anchor, Count};

pub struct Stage {
    /// The width and height in pixels.
    pub size: [u32; 2],
    pub pixels_per_point: f64,
    pub look: Look,
    pub shows_grid: bool,
    pub captions: Captions,
}

pub enum Captions {
    None,
    /// The pattern's labels, arrows and lines.
    Labels(Arc<About>),
    /// The same, as they are in one generation.
    FrozenLabels(Arc<About>, Anchor, Count),
    Scene(&'static Scene),
}
