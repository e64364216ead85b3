//! One frame's quads and captions. They are placed on the stage, the drawing area. Stage units do not depend
//! on the window's size: the stage measures at least [`Picture::MIN_SIZE`], from the top left corner.

use glam::{UVec2, Vec2, vec2};

use super::palette;
use crate::battle::sprites::{Art, Colour, Layer, Quad};
use crate::shared::text::Message;

/// The distance between the centres of two digits at scale 1.
const DIGIT_SPACING: f32 = 46.0;

/// Text that belongs to the scene. The window draws it, and a headless picture leaves it out.
pub struct Caption {
    pub message: Message,
    pub at: Vec2,
    /// The part of the line that is at `at`: -1 for its left end, 0 for its middle and 1 for its right end.
    pub align: f32,
    pub height: f32,
    pub colour: Colour,
}

/// The contents of the stage. It is at least 1600 by 1080 stage units, and is scaled to fill the window.
pub struct Picture {
    /// The size in stage units. It is [`Picture::MIN_SIZE`], extended along one axis to the target's aspect
    /// ratio.
    pub size: Vec2,
    pub pixels_per_unit: f32,
    pub background: Colour,
    /// The quads, back to front.
    pub quads: Vec<Quad>,
    pub captions: Vec<Caption>,
}

impl Picture {
    pub const MIN_SIZE: Vec2 = vec2(1600.0, 1080.0);

    pub fn new(pixels: UVec2) -> Picture {
        let pixels = pixels.max(UVec2::ONE).as_vec2();
        let pixels_per_unit = (pixels / Picture::MIN_SIZE).min_element();
        let size = pixels / pixels_per_unit;
        Picture {
            size,
            pixels_per_unit,
            background: palette::LACQUER,
            quads: Vec::new(),
            captions: Vec::new(),
        }
    }

    pub fn layer(&self) -> Layer<'_> {
        Layer { quads: &self.quads, troops: None, origin: Vec2::ZERO, pixels_per_unit: self.pixels_per_unit }
    }

    /// Adds a quad in front of the others, unless it is fully transparent.
    pub fn add(&mut self, quad: Quad) {
        if quad.tint.0[3] > 0 {
            self.quads.push(quad);
        }
    }

    /// Multiplies the opacity of the quads from the index `first` on.
    pub fn fade_from(&mut self, first: usize, opacity: f32) {
        for quad in self.quads.split_off(first) {
            self.add(quad.faded(opacity));
        }
    }

    pub fn draw_line(&mut self, [from, to]: [Vec2; 2], width: f32, colour: Colour) {
        let size = vec2(from.distance(to) + width / 2.0, width);
        self.add(Quad::shape(Art::Solid, from.midpoint(to), size, colour).turned((to - from).to_angle()));
    }

    /// Repeats a tile that is `width` units wide at scale 1 across the whole stage.
    pub fn draw_tiled(&mut self, tile: Quad, width: f32) {
        let step = width * tile.scale.x;
        let first = tile.position.x.rem_euclid(step) - step;
        for index in 0..((self.size.x - first) / step).ceil() as u32 {
            self.add(Quad { position: vec2(first + index as f32 * step, tile.position.y), ..tile });
        }
    }

    /// Draws a whole number after an optional sign, centred on `at`. It is 72 stage units tall at scale 1.
    pub fn draw_number(&mut self, sign: Option<Art>, value: u32, at: Vec2, scale: f32, colour: Colour) {
        let exponents = (0..=value.max(1).ilog10()).rev();
        let digits = exponents.map(|exponent| Art::digit(value / 10u32.pow(exponent)));
        let glyphs: Vec<_> = sign.into_iter().chain(digits).collect();
        for (index, &glyph) in glyphs.iter().enumerate() {
            let offset = (index as f32 - (glyphs.len() - 1) as f32 / 2.0) * DIGIT_SPACING * scale;
            self.add(Quad::new(glyph, at + vec2(offset, 0.0)).scaled(scale).tinted(colour));
        }
    }
}
