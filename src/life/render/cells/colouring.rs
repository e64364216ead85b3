//! The colours of a theme, and the facts about a world that colouring a sample needs. A *sample* is an engine's image
//! of an area. The *activity view* dims settled cells (*ash*) and makes changing cells glow.

use glam::Vec4;
use wgpu::TextureFormat;

use crate::life::engine::SampleArea;
use crate::life::world::{Count, Rect, Rule, Topology, World};

pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const PALETTE_SIZE: u32 = 256;
/// The fraction of their colour that settled cells keep in the activity view.
const ASH_STRENGTH: f32 = 0.36;

/// The colours of a world, in sRGB with channels from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colours {
    pub empty: Vec4,
    pub grid: Vec4,
    /// Live cells, from newborn to old.
    pub cells: [Vec4; 3],
    /// The colour of cells that have just died.
    pub trail: Vec4,
}

impl Colours {
    pub fn is_dark(&self) -> bool {
        self.empty.y < 0.5
    }

    /// Returns the colour of settled cells in the activity view.
    pub fn ash(&self) -> Vec4 {
        self.empty.lerp(self.cells[2], ASH_STRENGTH)
    }

    /// Returns the colours of the activity view's glow, from its halo to its centre.
    pub fn fire(&self) -> [Vec4; 3] {
        [self.trail, self.cells[1], self.cells[0]]
    }
}

/// The state of the world when a sample was taken, and the options for showing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Colouring {
    pub topology: Topology,
    /// With more than two states, a cell's colour shows its state.
    pub rule: Rule,
    /// Empty for a rule of two states without colours of its own, and otherwise up to [`PALETTE_SIZE`] colours. Under
    /// Generations they are all of the gradient along which a cell fades. Under other rules there is one for each state.
    pub palette: Vec<[u8; 3]>,
    pub generation: Count,
    /// The number of cells that count as alive.
    pub population: f64,
    /// The bounding box of the live cells, which may be slightly out of date.
    pub bounds: Option<Rect>,
    /// A counter that changes whenever the cells are replaced by others that did not evolve from them.
    pub epoch: u64,
    pub colours: Colours,
    /// Whether colours show ages and trails.
    pub aged: bool,
    /// Whether large cells are drawn as the rule's icons, if it has any.
    pub shows_icons: bool,
    /// Whether the world is running. A paused world keeps its trails, unless it jumps over several generations.
    pub is_running: bool,
    /// Whether colours show activity instead of ages; see [`super::ColouredSample::set_changes`].
    pub shows_activity: bool,
    /// Whether dead cells are drawn in place of live ones.
    pub inverted: bool,
}

/// Whether empty space flashes on in every other generation, as under a rule with B0 but without S8 that is run
/// literally.
pub fn strobes(rule: &Rule) -> bool {
    rule.fills_empty_space() && !rule.has_distinct_states() && !rule.keeps_full_space()
}

/// Whether the background of a world that [`strobes`] is on. It counts as on when over half of the cells are alive.
pub fn is_flashed_on(world: &World, population: f64) -> bool {
    strobes(&world.rule) && population > world.topology.extent().size.area() as f64 / 2.0
}

/// The area of a sample, and how it is coloured.
pub(super) struct ShownSample {
    pub area: SampleArea,
    pub colouring: Colouring,
    /// The steps by which ages have advanced since the first sample of these cells.
    pub steps_watched: f32,
}

impl ShownSample {
    /// Returns the mean density over the pattern's bounds or the sampled area, whichever is larger. A pattern therefore
    /// stands out more as the camera zooms out. For an inverted picture, it returns the density of dead cells in the
    /// whole world.
    pub fn mean_density(&self) -> f64 {
        let Colouring { topology, population, bounds, inverted, .. } = self.colouring;
        let spread_over = self.area.cells().size.area().max(bounds.map_or(0, |live| live.size.area()));
        let world_area = topology.extent().size.area();
        if inverted {
            1.0 - population / world_area as f64
        } else {
            (population / spread_over.min(world_area) as f64).min(1.0)
        }
    }
}
