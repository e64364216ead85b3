//! Small pictures of cells, for the lists of patterns, saves and objects.

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2};

use crate::life::pattern::DensityMap;
use crate::life::store::Thumbnail;
use crate::life::world::Cells;
use crate::shared::ui::widgets::palette;

/// The largest that a cell is drawn, in points.
const LARGEST_CELL: f32 = 12.0;
/// The longest side of a picture that is made from cells.
const LONGEST_SIDE_PX: u32 = 64;

/// A thumbnail that is painted in the colours of the theme. The *level* of each of its pixels, from 0 to 255, grows
/// with the density of live cells there.
pub struct CellPicture {
    thumbnail: Thumbnail,
    /// The texture is made when it is first needed. Pictures with large cells need none.
    texture: Option<TextureHandle>,
}

impl CellPicture {
    pub fn new(mut thumbnail: Thumbnail) -> Self {
        // A sparse pattern would be dim, so the levels are scaled until the densest pixel has the full
        // colour.
        let brightest = u16::from(thumbnail.levels.iter().copied().fold(1, u8::max));
        for level in &mut thumbnail.levels {
            *level = (u16::from(*level) * 255 / brightest) as u8;
        }
        Self { thumbnail, texture: None }
    }

    /// Makes a picture of cells that start at (0, 0). A small pattern gets one pixel per cell.
    pub fn of_cells(cells: &Cells) -> Self {
        let mut densities = DensityMap::new(cells.size(), LONGEST_SIDE_PX);
        densities.add(cells);
        Self::new(Thumbnail::from(&densities))
    }

    /// Fills `rect` with the colour of empty space, and centres the picture in it.
    pub fn paint(&mut self, ui: &Ui, rect: Rect) {
        let palette = palette(ui);
        let Thumbnail { size, levels } = &self.thumbnail;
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
            for (index, level) in (0..).zip(levels).filter(|(_, level)| **level > 0) {
                let (col, row) = (index % size.width, index / size.width);
                let at = corner + vec2(col as f32, row as f32) * scale;
                let cell = Rect::from_min_size(at, egui::Vec2::splat(scale - 1.0)) / pixels_per_point;
                ui.painter().rect_filled(
                    cell,
                    scale / pixels_per_point / 6.0,
                    palette.cells[1].gamma_multiply_u8(*level),
                );
            }
            return;
        }
        let texture = self.texture.get_or_insert_with(|| {
            let pixels = levels.iter().map(|level| Color32::from_white_alpha(*level)).collect();
            let image = ColorImage::new([size.width as usize, size.height as usize], pixels);
            ui.ctx().load_texture(
                "cells",
                image,
                if scale >= 2.0 { TextureOptions::NEAREST } else { TextureOptions::LINEAR },
            )
        });
        let full_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_min_size(corner, picture_size * scale) / pixels_per_point,
            full_texture,
            palette.cells[1],
        );
    }
}
