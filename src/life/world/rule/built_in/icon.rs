//! Drawing icons from a few strokes, and writing them as an `@ICONS` section.
//!
//! The icons are grey, so they are tinted with their states' colours and suit any background.

use glam::Vec2;

use super::direction::Direction;

/// The widths of icons in a rule file, in pixels.
const SIZES: [usize; 3] = [31, 15, 7];
/// The characters for the shades of grey in an XPM image, from black, which is transparent, to white.
const SHADES: &[u8] = b".123456789abcdeW";
/// The radius of a tile's corners. Like all lengths here, it is in halves of an icon's width.
const CORNER_RADIUS: f32 = 0.22;

/// A straight line with round ends. The icon's middle is at (0, 0), x grows forwards, and y to the right of that.
#[derive(Clone, Copy)]
pub struct Stroke {
    from: Vec2,
    to: Vec2,
    radius: f32,
}

impl Stroke {
    pub const fn line(from: [f32; 2], to: [f32; 2], radius: f32) -> Self {
        Self { from: Vec2::from_array(from), to: Vec2::from_array(to), radius }
    }

    pub const fn dot(at: [f32; 2], radius: f32) -> Self {
        Self::line(at, at, radius)
    }

    /// Returns this stroke and its mirror image on the other side.
    pub fn on_both_sides(self) -> [Self; 2] {
        let mirror = Vec2::new(1.0, -1.0);
        [self, Self { from: self.from * mirror, to: self.to * mirror, ..self }]
    }

    /// Returns how far `point` is outside the stroke.
    fn distance(&self, point: Vec2) -> f32 {
        let along = self.to - self.from;
        let share = (point - self.from).dot(along) / along.length_squared().max(f32::EPSILON);
        point.distance(self.from + along * share.clamp(0.0, 1.0)) - self.radius
    }
}

/// Strokes on a *tile*, which is a square with rounded corners. Shades are from 0 for transparent to 1 for full colour.
pub struct Icon {
    strokes: Vec<Stroke>,
    forwards: Direction,
    tile_shade: f32,
    stroke_shade: f32,
}

impl Icon {
    pub fn plain_tile() -> Self {
        Self::cut_out(Vec::new())
    }

    /// Makes an icon with strokes in full colour, on a tile of this shade.
    pub fn drawn(strokes: Vec<Stroke>, tile_shade: f32) -> Self {
        Self { strokes, forwards: Direction::East, tile_shade, stroke_shade: 1.0 }
    }

    /// Makes a tile in full colour, with the background showing through the strokes.
    pub fn cut_out(strokes: Vec<Stroke>) -> Self {
        Self { stroke_shade: 0.0, ..Self::drawn(strokes, 1.0) }
    }

    pub fn facing(self, forwards: Direction) -> Self {
        Self { forwards, ..self }
    }

    fn shade_at(&self, col: usize, row: usize, size: usize) -> f32 {
        let pixel_width = 2.0 / size as f32;
        let mut point = (Vec2::new(col as f32, row as f32) + 0.5) * pixel_width - 1.0;
        for _ in 0..self.forwards as usize {
            point = point.perp();
        }
        // An edge fades over the width of one pixel.
        let coverage = |distance: f32| (0.5 - distance / pixel_width).clamp(0.0, 1.0);
        let tile = coverage((point.abs() - (1.0 - CORNER_RADIUS)).max(Vec2::ZERO).length() - CORNER_RADIUS);
        let stroke = coverage(self.strokes.iter().map(|stroke| stroke.distance(point)).fold(1.0, f32::min));
        tile * self.tile_shade * (1.0 - stroke) + self.stroke_shade * stroke
    }
}

/// Returns the section with the `icons` of the states from 1 up.
pub fn icons_section(icons: &[Icon]) -> String {
    let mut text = "@ICONS\n".to_owned();
    let brightest = SHADES.len() - 1;
    for size in SIZES {
        text += &format!("\nXPM\n\"{size} {} {} 1\"\n", size * icons.len(), SHADES.len());
        for (shade, letter) in SHADES.iter().enumerate() {
            let grey = shade * 255 / brightest;
            text += &format!("\"{} c #{grey:02X}{grey:02X}{grey:02X}\"\n", char::from(*letter));
        }
        for (icon, row) in icons.iter().flat_map(|icon| (0..size).map(move |row| (icon, row))) {
            let shades = (0..size).map(|col| (icon.shade_at(col, row, size) * brightest as f32).round());
            text.push('"');
            text.extend(shades.map(|shade| char::from(SHADES[shade as usize])));
            text += "\"\n";
        }
    }
    text
}
