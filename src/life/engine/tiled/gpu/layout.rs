//! The Rust counterparts of the sizes and structs in `shaders/tiles/`. The shaders explain the fields.
//!
//! Offsets in buffers of cells are in *quads* of four 32-bit words. `tile.wgsl` describes the layout of a tile,
//! `import.wgsl` defines *overlay*, and the [glossary](crate::life::engine::tiled) defines patch and plane.

use bytemuck::{Pod, Zeroable};

use crate::life::engine::tiled::area::Area;
use crate::life::engine::tiled::tiling::Tiling;

pub const TILING: Tiling = Tiling::GPU;
pub type Quad = [u32; 4];
pub const QUAD_BYTES: u64 = size_of::<Quad>() as u64;
/// The distance in quads from the first half of a row to the second.
pub const HALF: usize = TILING.height as usize / 8;
/// The distance in quads from the start of a tile to its patch counts.
pub const PATCHES: usize = 2 * TILING.height as usize;
/// The size of one plane of a tile: its rows and 30 quads of patch counts, padded to a multiple of 128 bytes.
pub const TILE_QUADS: u32 = PATCHES as u32 + 32;
/// The size of one plane of an overlay: two quads for each row of a tile and of its margins.
pub const OVERLAY_QUADS: u32 = 2 * (TILING.height + 2 * TILING.margin) as u32;
pub const TILE_BYTES: u64 = TILE_QUADS as u64 * QUAD_BYTES;

/// The parameters of one dispatch (`round.wgsl`). They are padded to 256 bytes, the largest alignment that an
/// adapter may require of a binding.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Dispatch {
    pub first: u32,
    pub end: u32,
    pub pass_index: u32,
    pub depth: u32,
    pub plane: u32,
    pub inversions: u32,
    pub kept_planes: u32,
    pub padding: [u32; 57],
}

/// The offsets of three tiles that lie side by side (`round.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Neighbours {
    pub left: u32,
    pub middle: u32,
    pub right: u32,
}

/// One tile to step (`round.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TileTask {
    pub above: Neighbours,
    pub level: Neighbours,
    pub below: Neighbours,
    pub overlay: u32,
    pub is_at_edge: u32,
    pub world: Area,
}

/// Sums over the tiles of a round (`round.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Totals {
    pub survived: u32,
    pub changed_tiles: u32,
    pub population_low: u32,
    pub population_high: u32,
    pub in_even_states_low: u32,
    pub in_even_states_high: u32,
}

/// A rectangle of cells to copy into an overlay (`import.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Import {
    pub source: u32,
    pub overlay: u32,
    pub area: Area,
    pub col: i32,
    pub row: i32,
    pub col_step: i32,
    pub row_step: i32,
    pub transposed: u32,
}

/// The size and the kind of a picture (`sample.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PictureParams {
    pub level: u32,
    pub width: u32,
    pub height: u32,
    pub pitch_words: u32,
    pub is_of_changes: u32,
    pub last_age: u32,
    pub planes: u32,
    pub shows_states: u32,
    pub keeps_history: u32,
    pub shows_colours: u32,
}

/// One plane of a visible tile (`sample.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TileInView {
    pub start: u32,
    pub plane: u32,
    pub area: Area,
    pub origin: [i32; 2],
    pub across: [i32; 2],
    pub down: [i32; 2],
}

/// One plane of a tile to fill with random cells (`soup.wgsl`).
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SoupTile {
    pub start: u32,
    pub area: Area,
    pub row: u32,
    pub word: u32,
    pub skip: u32,
    pub key: [u32; 2],
    pub density: u32,
    pub is_full: u32,
}
