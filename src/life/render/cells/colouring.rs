//! What every way of colouring a sample is given.

use wgpu::TextureFormat;

use super::Colours;
use crate::life::engine::SampleArea;
use crate::life::world::{Count, Rect, Topology};

pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// What is known of the world in a sample, and how to show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Colouring {
    pub topology: Topology,
    /// Of the rule. With more than two, colours show them.
    pub states: u16,
    pub generation: Count,
    pub population: f64,
    /// Of the live cells; it may lag a little.
    pub bounds: Option<Rect>,
    /// Changes whenever the world jumps to cells that do not follow from those before.
    pub era: u64,
    pub colours: Colours,
    /// Whether colours show ages and trails.
    pub aged: bool,
    /// Trails show only then, since a still one looks like a cell.
    pub is_running: bool,
    /// Whether colours show activity instead; see [`super::Picture::set_changes`].
    pub shows_activity: bool,
    /// Whether dead cells are drawn in place of live ones.
    pub inverted: bool,
}

pub(super) struct Shown {
    pub area: SampleArea,
    pub colouring: Colouring,
}

impl Shown {
    /// Over the pattern or the picture, whichever is larger, so that a pattern brightens as it recedes.
    pub fn mean_density(&self) -> f64 {
        let Colouring { topology, population, bounds, inverted, .. } = self.colouring;
        let spread_over = self.area.cells().size.area().max(bounds.map_or(0, |live| live.size.area()));
        let whole = topology.extent().size.area();
        match inverted {
            true => 1.0 - population / whole as f64,
            false => (population / spread_over.min(whole) as f64).min(1.0),
        }
    }
}
