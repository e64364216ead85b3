//! Draws a film's frames with no graphics adapter. Each state has its colour in the theme, and large cells have their
//! icons, but there are no ages, grid lines or labels.

use glam::DVec2;
use image::{Rgba, RgbaImage};

use super::icon_sprites::IconSprites;
use super::stage::Stage;
use crate::life::engine::Engine;
use crate::life::pattern::DensityMap;
use crate::life::render::theme_colours::state_colours;
use crate::life::render::{Camera, WorldPoint};
use crate::life::world::Rule;
use crate::shared::text::Message;

/// Cells are drawn as icons once they are this many pixels wide.
const SMALLEST_ICON: f64 = 8.0;
/// The most pixels along a side of the map of densities, which takes up to 40 bytes for each.
const LONGEST_MAP_SIDE: u32 = 1024;

pub struct PlainPainter {
    size: [u32; 2],
    /// The colour of each state.
    colours: Vec<[u8; 3]>,
    sprites: Option<IconSprites>,
}

impl PlainPainter {
    pub fn new(stage: &Stage, rule: &Rule) -> Self {
        let palette = stage.look.theme.palette();
        let colours = state_colours(palette, rule);
        let icons = rule.icons().filter(|_| stage.look.shows_icons);
        let sprites = icons.map(|icons| IconSprites::new(icons, &colours, palette.dark));
        Self { size: stage.size, colours, sprites }
    }

    pub fn paint(&self, engine: &mut Engine, camera: Camera) -> Result<RgbaImage, Message> {
        let [width, height] = self.size;
        let mut frame = RgbaImage::from_pixel(width, height, opaque(self.colours[0]));
        let world = engine.world().clone();
        let topology = world.topology;
        // A map has each cell once, so of a world with joined edges it has the lap around the middle of the frame.
        let lap =
            if topology.has_seams() { topology.extent_around(camera.centre.cell) } else { topology.extent() };
        let Some(area) = camera.seen().intersection(lap) else { return Ok(frame) };
        // No pixel of the map may be smaller than one of the frame, or a lone cell could be skipped.
        let longest = area.size.width.max(area.size.height) as f64;
        let map_side = (longest * camera.zoom.min(1.0)).clamp(1.0, LONGEST_MAP_SIDE.into()) as u32;
        let map = DensityMap::of(&world, area, map_side, &mut engine.cell_source())?;
        let states = map.states();
        let levels = map.levels();

        // These give each column and each row of the frame its place in the map, in pixels of the map.
        let corner = camera.to_screen(WorldPoint::corner_of(area.top_left()));
        let places = |pixels: u32, corner: f64, length: i64| -> Vec<Option<f64>> {
            let place = |pixel: u32| (f64::from(pixel) + 0.5 - corner) / (camera.zoom * map.scale() as f64);
            (0..pixels)
                .map(|pixel| Some(place(pixel)).filter(|place| (0.0..length as f64).contains(place)))
                .collect()
        };
        let columns = places(width, corner.x, map.size().width);
        let rows = places(height, corner.y, map.size().height);
        let sprites = self.sprites.as_ref().filter(|_| camera.zoom >= SMALLEST_ICON && map.scale() == 1);
        for (line, row) in frame.rows_mut().zip(rows) {
            let Some(row) = row else { continue };
            for (pixel, column) in line.zip(&columns) {
                let Some(column) = *column else { continue };
                let index = row as usize * map.size().width as usize + column as usize;
                if levels[index] > 0 {
                    *pixel = opaque(match sprites {
                        Some(sprites) => sprites.colour_at(states[index], DVec2::new(column, row).fract()),
                        None => self.shade(states[index], levels[index]),
                    });
                }
            }
        }
        Ok(frame)
    }

    /// `state` and `level` are those of a pixel of a [`DensityMap`].
    fn shade(&self, state: u8, level: u8) -> [u8; 3] {
        let colour = self.colours[usize::from(state)];
        let strength = if level == DensityMap::DEAD_LEVEL { 255 } else { u32::from(level) };
        std::array::from_fn(|channel| {
            ((u32::from(colour[channel]) * strength + u32::from(self.colours[0][channel]) * (255 - strength))
                / 255) as u8
        })
    }
}

fn opaque([red, green, blue]: [u8; 3]) -> Rgba<u8> {
    Rgba([red, green, blue, u8::MAX])
}
