//! The picture of a pattern that floats over the world, at about the scale of the view.

use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use glam::DVec2;

use crate::life::pattern::DensityMap;
use crate::life::render::theme_colours::state_colour;
use crate::life::screen::cell_picture::pixel_colour;
use crate::life::world::{Content, Rect, Rule, Size};
use crate::shared::ui::widgets;

/// When zoomed out, a pixel of the picture is at least this many points wide, so that a lone cell shows.
const SMALLEST_PIXEL: f64 = 1.4;
/// The longest side of the picture, in pixels. Of a larger pattern, only the part around its middle is
/// pictured, since that is where the pointer holds a paste.
const LONGEST_SIDE_PX: i64 = 2048;

#[derive(Clone)]
pub struct FloatingPicture {
    pub texture: TextureHandle,
    /// Whether the texture has the colours of the states. Otherwise it is white where there are cells.
    pub is_coloured: bool,
    /// The part of the pattern that is shown, relative to the pattern's top left.
    pub part: Rect,
    /// The width and height of the texture in cells, which is rounded up from the part's.
    pub cells: DVec2,
    /// The width of a pixel that was asked for, in cells.
    scale: i64,
    /// The colour of empty space, which tells the themes apart.
    background: Color32,
}

impl FloatingPicture {
    /// `zoom` is in points per cell.
    pub fn new(ui: &Ui, content: &Content, rule: &Rule, zoom: f64) -> Self {
        let palette = widgets::palette(ui);
        let scale = scale_for(zoom);
        let all = content.size().rect();
        let side = LONGEST_SIDE_PX.saturating_mul(scale);
        let part = all.centred(all.size.min(Size { width: side, height: side }));
        let longest_side = (part.size.width.max(part.size.height) - 1) / scale + 1;
        let map = DensityMap::of_content(content, rule, part, longest_side as u32);
        let is_coloured = content.highest_state() > 1 || rule.has_file_colours();
        let colour = |state| if is_coloured { state_colour(palette, rule, state) } else { Color32::WHITE };
        let pixels = map.states().into_iter().zip(map.levels());
        let pixels = pixels.map(|(state, level)| pixel_colour(colour(state), level)).collect();
        let image = ColorImage::new([map.size().width as usize, map.size().height as usize], pixels);
        Self {
            texture: ui.ctx().load_texture("ghost", image, TextureOptions::NEAREST),
            is_coloured,
            part,
            cells: map.size().as_vector() * map.scale() as f64,
            scale,
            background: palette.world,
        }
    }

    /// Returns whether the picture was made for this theme and about this `zoom`.
    pub fn suits(&self, ui: &Ui, zoom: f64) -> bool {
        self.scale == scale_for(zoom) && self.background == widgets::palette(ui).world
    }
}

/// Returns the cells per pixel, rounded up to a power of two that fits in an `i64`.
fn scale_for(zoom: f64) -> i64 {
    (SMALLEST_PIXEL / zoom).log2().ceil().clamp(0.0, 62.0).exp2() as i64
}
