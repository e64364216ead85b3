//! [`Icons`], and drawing them at any size.
//!
//! A *mask* is white with some opacity, and takes the colour of its state. Other icons have colours of their own. An
//! *atlas* is a square picture with all icons of a set, row by row.

use glam::{UVec4, Vec3};

use super::shapes::Shape;
use super::xpm::{Bitmaps, Pixel};
use crate::life::world::rule::file::ground::{Rgb, on_dark, on_light, to_rgb, to_vector};

/// A drawn icon is made from at least this many samples along each side, which smooths its edges.
const SAMPLES_PER_SIDE: usize = 96;

pub struct Icons {
    art: Art,
    are_masks: bool,
}

enum Art {
    Shape(Shape),
    /// There is at least one size, and the smallest comes first.
    Bitmaps(Vec<Bitmaps>),
}

impl Icons {
    pub(super) fn of_shape(shape: Shape) -> Self {
        Self { art: Art::Shape(shape), are_masks: true }
    }

    pub(super) fn of_bitmaps(mut sizes: Vec<Bitmaps>) -> Self {
        sizes.sort_by_key(|bitmaps| bitmaps.side);
        let are_masks = !sizes.iter().any(|bitmaps| bitmaps.has_hues);
        if are_masks {
            for pixel in sizes.iter_mut().flat_map(|bitmaps| &mut bitmaps.pixels) {
                *pixel = [u8::MAX, u8::MAX, u8::MAX, pixel[0]];
            }
        }
        Self { art: Art::Bitmaps(sizes), are_masks }
    }

    pub fn are_masks(&self) -> bool {
        self.are_masks
    }

    /// Tells whether these are bitmaps rather than a named set. Only bitmaps are sheared to fit a hexagonal grid.
    pub fn are_bitmaps(&self) -> bool {
        matches!(self.art, Art::Bitmaps(_))
    }

    /// Returns the number of different icons.
    pub fn count(&self) -> usize {
        match &self.art {
            Art::Shape(shape) => shape.count(),
            Art::Bitmaps(sizes) => sizes.iter().map(Bitmaps::count).fold(1, usize::max),
        }
    }

    /// Returns the number of icons along each side of the atlas.
    pub fn atlas_columns(&self) -> usize {
        (self.count() - 1).isqrt() + 1
    }

    /// Returns the column and the row in the atlas of the icon for `state`, which is not 0.
    pub fn place_in_atlas(&self, state: u8) -> [usize; 2] {
        let index = usize::from(state).clamp(1, self.count()) - 1;
        [index % self.atlas_columns(), index / self.atlas_columns()]
    }

    /// Returns the mean of the visible pixels in the icon for `state`, unless it is a mask or has none.
    pub(in crate::life::world::rule::file) fn mean_colour(&self, state: u8) -> Option<Rgb> {
        let Art::Bitmaps(sizes) = &self.art else { return None };
        let visible = sizes.last()?.icon(usize::from(state) - 1).iter().filter(|pixel| pixel[3] > 0);
        let count = visible.clone().count();
        let sum: Vec3 = visible.map(|&[red, green, blue, _]| to_vector([red, green, blue])).sum();
        (count > 0 && !self.are_masks).then(|| to_rgb(sum / count as f32))
    }

    /// Converts the icons' own colours as those of the states are converted.
    pub(in crate::life::world::rule::file) fn fit_to_dark_ground(&mut self, are_meant_for_light: bool) {
        if let Art::Bitmaps(sizes) = &mut self.art
            && !self.are_masks
        {
            for pixel in sizes.iter_mut().flat_map(|bitmaps| &mut bitmaps.pixels) {
                *pixel = recoloured(*pixel, |colour| on_dark(colour, are_meant_for_light));
            }
        }
    }

    /// Draws the atlas with icons of `side` pixels, whose colours are premultiplied by their opacity. The bitmaps are those
    /// that were made for cells of about `cell_px` pixels.
    pub fn atlas(&self, side: usize, cell_px: usize, is_ground_dark: bool) -> Vec<Pixel> {
        let columns = self.atlas_columns();
        let mut atlas = vec![[0; 4]; (columns * side).pow(2)];
        for index in 0..self.count() {
            let icon = self.draw(index, side, cell_px, is_ground_dark);
            let corner = (index / columns * columns * side + index % columns) * side;
            for (row, line) in icon.chunks(side).enumerate() {
                atlas[corner + row * columns * side..][..side].copy_from_slice(line);
            }
        }
        atlas
    }

    fn draw(&self, index: usize, side: usize, cell_px: usize, is_ground_dark: bool) -> Vec<Pixel> {
        let sizes = match &self.art {
            Art::Shape(shape) => {
                let sample = |x: f32, y: f32| [u8::MAX * u8::from(shape.covers(index, x - 0.5, y - 0.5)); 4];
                return sampled(side, 4 * SAMPLES_PER_SIDE, sample);
            }
            Art::Bitmaps(sizes) => sizes,
        };
        let bitmaps =
            sizes.iter().find(|bitmaps| bitmaps.side + 1 >= cell_px).unwrap_or(&sizes[sizes.len() - 1]);
        let shown = |&pixel: &Pixel| match pixel {
            [.., opacity] if self.are_masks || opacity == 0 => [opacity; 4],
            _ if is_ground_dark => pixel,
            _ => recoloured(pixel, on_light),
        };
        let pixels: Vec<_> = bitmaps.icon(index).iter().map(shown).collect();
        let whole = |share: f32| (share * bitmaps.side as f32) as usize;
        sampled(side, SAMPLES_PER_SIDE, |x, y| pixels[whole(y) * bitmaps.side + whole(x)])
    }
}

fn recoloured([red, green, blue, opacity]: Pixel, convert: impl Fn(Rgb) -> Rgb) -> Pixel {
    let [red, green, blue] = convert([red, green, blue]);
    [red, green, blue, opacity]
}

/// Makes a square picture, in which each pixel is the mean of some samples. Their coordinates are between 0 and 1.
fn sampled(side: usize, least_samples: usize, sample: impl Fn(f32, f32) -> Pixel) -> Vec<Pixel> {
    let steps = least_samples.div_ceil(side);
    let coordinate =
        |pixel: usize, step: usize| ((pixel * steps + step) as f32 + 0.5) / (side * steps) as f32;
    let pixel = |index: usize| {
        let samples = (0..steps * steps).map(|step| {
            sample(coordinate(index % side, step % steps), coordinate(index / side, step / steps))
        });
        let sum: UVec4 = samples.map(|pixel| UVec4::from(pixel.map(u32::from))).sum();
        (sum / (steps * steps) as u32).to_array().map(|channel| channel as u8)
    };
    (0..side * side).map(pixel).collect()
}
