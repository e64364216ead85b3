//! A [`Quad`] is one instance of a sprite as the GPU reads it, with its position, scale, rotation and
//! [`Colour`].

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::{Art, Pose};

/// sRGB red, green, blue and alpha, not premultiplied.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xFFFFFF);
    pub const CLEAR: Colour = Colour([0; 4]);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Colour {
        Colour((rgb << 8 | 0xFF).to_be_bytes())
    }

    /// Returns the colour with its alpha multiplied by `opacity`, which is clamped to the range 0 to 1.
    #[inline]
    pub const fn faded(mut self, opacity: f32) -> Colour {
        self.0[3] = (self.0[3] as f32 * opacity.clamp(0.0, 1.0)) as u8;
        self
    }

    /// Returns the four channels as numbers from 0 to 1.
    pub fn to_vector(self) -> glam::Vec4 {
        self.0.map(|channel| f32::from(channel) / 255.0).into()
    }

    /// Multiplies the colour by the colour of a light.
    pub fn lit(self, light: Colour) -> Colour {
        Colour(std::array::from_fn(|index| {
            (u16::from(self.0[index]) * u16::from(light.0[index]) / 255) as u8
        }))
    }

    /// Interpolates from this colour at `fraction` 0 to `other` at 1.
    pub fn mix(self, other: Colour, fraction: f32) -> Colour {
        let channel =
            |index: usize| (self.0[index] as f32) * (1.0 - fraction) + other.0[index] as f32 * fraction;
        Colour(std::array::from_fn(|index| channel(index).round() as u8))
    }
}

/// A placed sprite, in 32 bytes. At scale 1 a standing figure is about 200 units tall.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Quad {
    /// The position of the sprite's anchor. The y axis points down.
    pub position: Vec2,
    /// A negative component mirrors the sprite.
    pub scale: Vec2,
    /// The clockwise rotation about the anchor, in radians.
    pub rotation: f32,
    /// The sprite's index in the atlas.
    pub frame: u32,
    /// The sprite's colours are multiplied by the tint, whose alpha is the opacity.
    pub tint: Colour,
    /// A flat colour that is blended over the sprite by the wash's alpha. The sprite keeps its silhouette.
    pub wash: Colour,
}

impl Quad {
    /// The side of the plain shapes, from [`Art::Solid`] to [`Art::Bloom`], at scale 1.
    pub const SHAPE_SIDE: f32 = 64.0;

    #[inline]
    pub fn new(art: Art, position: Vec2) -> Quad {
        Quad::of_frame(art as u32, position)
    }

    /// Returns a character's sprite. `figure` is its `Character::index`.
    #[inline]
    pub fn figure(figure: usize, pose: Pose, position: Vec2) -> Quad {
        Quad::of_frame(pose.frame(figure), position)
    }

    /// Returns one of the plain shapes, stretched to `size`.
    #[inline]
    pub fn shape(art: Art, centre: Vec2, size: Vec2, colour: Colour) -> Quad {
        Quad::new(art, centre).stretched(size / Quad::SHAPE_SIDE).tinted(colour)
    }

    /// Returns a solid rectangle with a corner at `corner`.
    pub fn rectangle(corner: Vec2, size: Vec2, colour: Colour) -> Quad {
        Quad::shape(Art::Solid, corner + size / 2.0, size, colour)
    }

    #[inline]
    fn of_frame(frame: u32, position: Vec2) -> Quad {
        Quad { position, scale: Vec2::ONE, rotation: 0.0, frame, tint: Colour::WHITE, wash: Colour::CLEAR }
    }

    #[inline]
    pub fn scaled(self, factor: f32) -> Quad {
        self.stretched(Vec2::splat(factor))
    }

    #[inline]
    pub fn stretched(self, factors: Vec2) -> Quad {
        Quad { scale: self.scale * factors, ..self }
    }

    #[inline]
    pub fn turned(self, radians: f32) -> Quad {
        Quad { rotation: self.rotation + radians, ..self }
    }

    /// Replaces the tint, and with it any opacity that [`Quad::faded`] has set.
    #[inline]
    pub fn tinted(self, tint: Colour) -> Quad {
        Quad { tint, ..self }
    }

    #[inline]
    pub fn washed(self, wash: Colour) -> Quad {
        Quad { wash, ..self }
    }

    #[inline]
    pub fn faded(self, opacity: f32) -> Quad {
        self.tinted(self.tint.faded(opacity))
    }
}
