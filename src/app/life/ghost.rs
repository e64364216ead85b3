//! A pattern that follows the pointer until it is placed.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use glam::DVec2;

use crate::document::{Edit, Turn};
use crate::engine::PasteMode;
use crate::life::{Cells, Rect, Rule};
use crate::pattern::Shades;
use crate::render::WorldPoint;

const LONGEST_SIDE_PX: u32 = 1024;

pub struct Ghost {
    cells: Arc<Cells>,
    /// White where cells live.
    pub texture: TextureHandle,
    /// The width and height of what the texture covers.
    pub texture_cells: DVec2,
    /// The pattern's rule if that is not the world's, and whether placing it changes the world's.
    pub own_rule: Option<(Rule, bool)>,
}

impl Ghost {
    pub fn new(egui: &egui::Context, cells: Cells, own_rule: Option<(Rule, bool)>) -> Self {
        let shades = Shades::of_content(&cells.clone().into(), cells.rect(), LONGEST_SIDE_PX);
        let size = [shades.size().width as usize, shades.size().height as usize];
        let image =
            ColorImage::new(size, shades.levels().into_iter().map(Color32::from_white_alpha).collect());
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        let texture_cells = shades.size().as_vector() * shades.scale() as f64;
        Self {
            cells: Arc::new(cells),
            texture: egui.load_texture("ghost", image, options),
            texture_cells,
            own_rule,
        }
    }

    pub fn turned(&self, egui: &egui::Context, turn: Turn) -> Self {
        Self::new(egui, turn.cells(&self.cells), self.own_rule)
    }

    /// Where it lies when its middle is held at `pointer`.
    pub fn rect_at(&self, pointer: WorldPoint) -> Rect {
        let size = self.cells.size();
        // From the very middle of a cell, an even side reaches further to the top left.
        let to_middle_cell = (0.5 - size.rect().middle().fraction) * 0.999;
        pointer.moved(to_middle_cell).cell.rect().centred(size)
    }

    pub fn placed_at(&self, pointer: WorldPoint, mode: PasteMode) -> Vec<Edit> {
        let Rect { col, row, .. } = self.rect_at(pointer);
        let rule = self.own_rule.and_then(|(rule, adopted)| adopted.then_some(Edit::Rule(rule)));
        rule.into_iter().chain([Edit::Paste { cells: Arc::clone(&self.cells), col, row, mode }]).collect()
    }
}
