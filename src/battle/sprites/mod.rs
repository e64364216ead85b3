//! Sprites: instanced quads from one atlas, a draw call for each layer.
//!
//! The art is SVG, rasterised when it is needed and as finely as the target calls for. Quads are
//! blended in the order given, so callers sort them by depth. Colours are sRGB throughout, as in the SVG.
//!
//! Each sprite's mip levels lie in the atlas as regions of their own, and the vertex shader picks one
//! for the whole quad. Neighbours thus never bleed into each other however small a sprite is drawn,
//! and a pixel costs a single bilinear sample, which matters on a software adapter.

mod art;
mod atlas;
mod bitmap;
mod loader;
mod quad;
mod renderer;
mod troops;

pub use art::{Art, FIRST_RANK, Pose};
pub use atlas::Atlas;
pub use loader::AtlasLoader;
pub use quad::{Colour, Quad};
pub use renderer::{Layer, RenderTarget, SpriteRenderer};
pub use troops::{Look, Part, TroopView, Trooper, Troops};
