//! The picture of a pattern that floats over the world, at about the scale of the view.

use egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use glam::DVec2;

use crate::life::pattern::DensityMap;
use crate::life::screen::state_colours::state_colour;
use crate::life::world::{BLOCK_SIDE, Cells, Content, Rect, Rule, Size, StateMap};
use crate::shared::ui::theme::Palette;
use crate::shared::ui::widgets;

/// When zoomed out, a pixel of the picture is at least this many points wide, so that a lone cell shows.
const SMALLEST_PIXEL: f64 = 1.4;
/// The longest side of the picture, in pixels. Of a larger pattern, only the part around its middle is
/// pictured, since that is where the pointer holds a paste.
const LONGEST_SIDE_PX: i64 = 2048;
/// From afar, dead cells with a mark are this many times fainter than live ones.
const MARK_DIMMING: u8 = 3;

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
        let shown_cells =
            if scale == 1 && content.highest_state() > 1 { cells_in(content, part) } else { None };
        let (image, cells) = match &shown_cells {
            Some(cells) => (coloured_image(cells, rule, palette), part.size.as_vector()),
            None => white_image(content, rule, part, scale),
        };
        Self {
            texture: ui.ctx().load_texture("ghost", image, TextureOptions::NEAREST),
            is_coloured: shown_cells.is_some(),
            part,
            cells,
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

/// Returns the cells of `part`, moved to start at (0, 0), unless memory runs short.
fn cells_in(content: &Content, part: Rect) -> Option<Cells> {
    match content {
        Content::Cells(cells) => Some(cells.cropped(part)),
        Content::Tree { tree, area } => tree.read(part.moved(area.col, area.row)).ok(),
    }
}

/// Returns an image with a pixel for each cell, which is transparent for state 0.
fn coloured_image(cells: &Cells, rule: &Rule, palette: &Palette) -> ColorImage {
    let Size { width, height } = cells.size();
    let mut image = ColorImage::filled([width as usize, height as usize], Color32::TRANSPARENT);
    let colours: Vec<_> =
        (0..=cells.highest_state()).map(|state| state_colour(palette, rule, state)).collect();
    for (at, _) in cells.blocks() {
        let corner = at.top_left();
        for (index, state) in (0..).zip(cells.states_in(at).as_flattened()).filter(|(_, state)| **state != 0)
        {
            let pos = corner.moved(index % BLOCK_SIDE, index / BLOCK_SIDE);
            image[(pos.col as usize, pos.row as usize)] = colours[usize::from(*state)];
        }
    }
    image
}

/// Returns an image of the density of the cells in `part`, and its size in cells.
fn white_image(content: &Content, rule: &Rule, part: Rect, scale: i64) -> (ColorImage, DVec2) {
    let pixels = (part.size.width.max(part.size.height) - 1) / scale + 1;
    let densities = DensityMap::of_content(content, part, pixels as u32);
    let mut levels = densities.levels();
    if rule.family().keeps_history()
        && let Ok(live) = content.mapped(&StateMap::from_fn(|state| rule.counts_as_alive(state).into()))
    {
        for (level, live_level) in
            levels.iter_mut().zip(DensityMap::of_content(&live, part, pixels as u32).levels())
        {
            *level = live_level.max(*level / MARK_DIMMING);
        }
    }
    let size = [densities.size().width as usize, densities.size().height as usize];
    let image = ColorImage::new(size, levels.into_iter().map(Color32::from_white_alpha).collect());
    (image, densities.size().as_vector() * densities.scale() as f64)
}
