//! Draws sprites as instanced quads from one texture atlas. The quads of a [`Layer`] take one draw call, and a
//! legion battle's soldiers take further ones.
//!
//! The art is SVG, rasterised on demand at the resolution that the target needs. Quads are blended in the
//! order given, so callers sort them by depth. Colours are sRGB throughout, as in the SVG.
//!
//! Each mip level of a sprite is a separate region of the atlas, and the vertex shader picks one level for
//! the whole quad. Neighbouring sprites therefore never bleed into each other at any scale, and a pixel costs
//! a single bilinear sample, which matters on a software adapter.

mod art;
mod atlas;
mod bitmap;
mod loader;
mod quad;
mod renderer;
mod troops;

pub use art::{Art, FIRST_SOLDIER_FIGURE, Pose};
pub use atlas::Atlas;
#[cfg(test)]
pub use atlas::ink_bounds;
pub use loader::AtlasLoader;
pub use quad::{Colour, Quad};
pub use renderer::{Layer, RenderTarget, SpriteRenderer};
pub use troops::{DrawPart, Look, TroopView, Trooper, Troops};
