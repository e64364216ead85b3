//! The picture of an oscillator in which each cell has the colour of its own period.

use egui::ecolor::Hsva;
use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};

use crate::life::analysis::PeriodMap;
use crate::shared::ui::theme::{Palette, rgb};
use crate::shared::ui::widgets::palette;

/// The colours of the rotor, from the longest period down. They follow the palette of Okabe and Ito, which is distinct
/// in colour blindness, with a yellow that also shows on a light ground.
const COLOURS: [u32; 7] = [0x3fa9e8, 0xe69f00, 0xcc79a7, 0x00a97b, 0xd55e00, 0xc2b50a, 0x5a62d6];
/// The largest that a cell is drawn, in points.
const LARGEST_CELL: f32 = 18.0;
/// From this many pixels a cell on, the cells have gaps between them.
const LEAST_PIXELS_WITH_GAP: usize = 4;

/// Holds the texture, with the pixels a cell and the colour of the stator that it was made for.
#[derive(Default)]
pub struct PeriodPicture(Option<(TextureHandle, usize, Color32)>);

pub fn colour_of(period: u32, map: &PeriodMap, palette: &Palette) -> Color32 {
    let longer_periods = map.counts.range(period + 1..).count();
    match (period, COLOURS.get(longer_periods)) {
        (0, _) => Color32::TRANSPARENT,
        (1, _) => palette.weak.lerp_to_gamma(palette.world, 0.3),
        (_, Some(colour)) => rgb(*colour),
        // Steps of the golden ratio keep further hues apart.
        (_, None) => Hsva::new((longer_periods as f32 * 0.618).fract(), 0.7, 0.6, 1.0).into(),
    }
}

impl PeriodPicture {
    /// Fills `rect` with the colour of empty space, and centres the map in it. Returns the area of the map.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, map: &PeriodMap) -> Rect {
        let palette = palette(ui);
        let pixels_per_point = ui.pixels_per_point();
        let cells = vec2(map.size.width as f32, map.size.height as f32);
        let fitting = (rect.shrink(8.0).size() / cells).min_elem().min(LARGEST_CELL) * pixels_per_point;
        let pixels = (fitting as usize).max(1);
        let stator = colour_of(1, map, palette);
        self.0.take_if(|(_, made_for, made_with)| (*made_for, *made_with) != (pixels, stator));
        let (texture, ..) = self.0.get_or_insert_with(|| {
            let options =
                TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            (ui.ctx().load_texture("periods", image(map, pixels, palette), options), pixels, stator)
        });
        let size = cells * fitting.min(pixels as f32);
        let corner = (rect.center() * pixels_per_point - size / 2.0).round();
        let area = Rect::from_min_size(corner, size) / pixels_per_point;
        ui.painter().rect_filled(rect, 8, palette.world);
        ui.painter().image(
            texture.id(),
            area,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        area
    }
}

/// Draws each cell as a square of so many `pixels`.
fn image(map: &PeriodMap, pixels: usize, palette: &Palette) -> ColorImage {
    let columns = map.size.width as usize;
    let width = columns * pixels;
    let filled = if pixels >= LEAST_PIXELS_WITH_GAP { pixels - 1 } else { pixels };
    let height = map.size.height as usize * pixels;
    let mut colours = vec![Color32::TRANSPARENT; width * height];
    for (index, period) in map.periods.iter().enumerate().filter(|(_, period)| **period > 0) {
        let colour = colour_of(*period, map, palette);
        let corner = (index / columns * width + index % columns) * pixels;
        for line in 0..filled {
            colours[corner + line * width..][..filled].fill(colour);
        }
    }
    ColorImage::new([width, height], colours)
}
