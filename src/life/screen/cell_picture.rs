//! Small pictures of cells, for the lists of patterns, saves and objects.

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};

use crate::life::pattern::DensityMap;
use crate::life::render::theme_colours::state_colour;
use crate::life::store::Thumbnail;
use crate::life::world::{Cells, Rule, RuleTable};
use crate::shared::ui::theme::Palette;
use crate::shared::ui::widgets::palette;

/// The largest that a cell is drawn, in points.
const LARGEST_CELL: f32 = 12.0;
/// The longest side of a picture that is made from cells.
const LONGEST_SIDE_PX: u32 = 64;

/// A thumbnail that is painted in the colours of the theme. The *level* of each of its pixels, from 0 to 255, grows
/// with the density of live cells there.
pub struct CellPicture {
    thumbnail: Thumbnail,
    rule: Rule,
    /// The texture is made when it is first needed, and again for another theme, which the colour of empty space
    /// identifies. Pictures with large cells need none.
    texture: Option<(TextureHandle, Color32)>,
}

/// Returns the colour of a pixel of a [`DensityMap`], given the colour of its state.
pub fn pixel_colour(colour: Color32, level: u8) -> Color32 {
    if level == DensityMap::DEAD_LEVEL { colour } else { colour.gamma_multiply_u8(level) }
}

impl CellPicture {
    /// If the thumbnail has no states, live cells are shown in state 1 and dead states as the envelope.
    pub fn new(mut thumbnail: Thumbnail, rule: &Rule) -> Self {
        if thumbnail.states.is_empty() {
            let state = |level: &u8| if *level == DensityMap::DEAD_LEVEL { 2 } else { u8::from(*level > 0) };
            thumbnail.states = thumbnail.levels.iter().map(state).collect();
        }
        // A sparse pattern would be dim, so the levels are scaled until the densest pixel has the full
        // colour.
        let brightest = u16::from(thumbnail.levels.iter().copied().fold(1, u8::max));
        for level in thumbnail.levels.iter_mut().filter(|level| **level != DensityMap::DEAD_LEVEL) {
            *level = (u16::from(*level) * 255 / brightest) as u8;
        }
        Self { thumbnail, rule: rule.clone(), texture: None }
    }

    pub fn of_map(map: &DensityMap, rule: &Rule) -> Self {
        Self::new(Thumbnail::from(map), rule)
    }

    /// Makes a picture of an object's cells, which start at (0, 0). A small pattern gets one pixel per cell. Any states
    /// from 2 up are shown as dying, up to the highest that the object has, unless `rule` is a rule file that has them.
    pub fn of_cells(cells: &Cells, rule: &Rule) -> Self {
        let highest = cells.highest_state().max(1);
        let dying = Rule::from(RuleTable::CONWAY.with_states(u16::from(highest) + 1));
        let rule = if rule.file().is_some() && rule.has_state(highest) { rule } else { &dying };
        let mut map = DensityMap::new(cells.size(), rule, LONGEST_SIDE_PX);
        map.add(cells);
        Self::of_map(&map, rule)
    }

    /// Lists the colours of the pixels, row by row.
    fn colours(&self, palette: &Palette) -> impl Iterator<Item = Color32> {
        let pixels = self.thumbnail.states.iter().zip(&self.thumbnail.levels);
        pixels.map(|(state, level)| pixel_colour(state_colour(palette, &self.rule, *state), *level))
    }

    /// Fills `rect` with the colour of empty space, and centres the picture in it.
    pub fn paint(&mut self, ui: &Ui, rect: Rect) {
        let palette = palette(ui);
        let size = self.thumbnail.size;
        ui.painter().rect_filled(rect, 8, palette.world);
        let picture_size = vec2(size.width as f32, size.height as f32);
        let pixels_per_point = ui.pixels_per_point();
        // The scale is in screen pixels per pixel of the thumbnail.
        let scale =
            ((rect.size() - vec2(12.0, 12.0)) / picture_size).min_elem().min(LARGEST_CELL) * pixels_per_point;
        // A scale of whole pixels keeps all magnified cells the same size.
        let scale = if scale >= 2.0 { scale.floor() } else { scale };
        let corner = (rect.center() * pixels_per_point - picture_size * scale / 2.0).round();
        // Large cells are painted one by one, as rounded squares with gaps between them.
        if scale >= 4.0 {
            for (index, colour) in (0..).zip(self.colours(palette)).filter(|(_, colour)| colour.a() > 0) {
                let (col, row) = (index % size.width, index / size.width);
                let at = corner + vec2(col as f32, row as f32) * scale;
                let cell = Rect::from_min_size(at, egui::Vec2::splat(scale - 1.0)) / pixels_per_point;
                ui.painter().rect_filled(cell, scale / pixels_per_point / 6.0, colour);
            }
            return;
        }
        let texture = match self.texture.take() {
            Some((texture, background)) if background == palette.world => texture,
            _ => {
                let image = ColorImage::new(
                    [size.width as usize, size.height as usize],
                    self.colours(palette).collect(),
                );
                let options = if scale >= 2.0 { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
                ui.ctx().load_texture("cells", image, options)
            }
        };
        let full_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_min_size(corner, picture_size * scale) / pixels_per_point,
            full_texture,
            Color32::WHITE,
        );
        self.texture = Some((texture, palette.world));
    }
}
