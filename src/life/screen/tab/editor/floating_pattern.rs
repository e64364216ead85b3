//! A pattern that floats over the world: a paste that follows the pointer until it is placed, or the cells of
//! a selection that is being dragged.

use std::sync::Arc;

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use glam::DVec2;

use crate::life::document::{self, Edit, Turn};
use crate::life::engine::PasteMode;
use crate::life::pattern::DensityMap;
use crate::life::render::WorldPoint;
use crate::life::world::{Cells, Content, Rect, Rule, Size};
use crate::shared::text::{Message, msg};

/// When zoomed out, a pixel of the picture is at least this many points wide, so that a lone cell shows.
const SMALLEST_PIXEL: f64 = 1.4;
/// The longest side of the picture, in pixels. Of a larger pattern, only the part around its middle is
/// pictured, since that is where the pointer holds a paste.
const LONGEST_SIDE_PX: i64 = 2048;
/// The most bytes of a pattern that can be advanced, since that happens on the window's thread.
const MOST_BYTES_TO_ADVANCE: u64 = 4 << 20;
/// The largest pattern that can become the brush's stamp, which the brush puts down in place of paint.
const LARGEST_STAMP: Size = Size { width: 1024, height: 1024 };

pub struct FloatingPattern {
    cells: Arc<Content>,
    /// A picture at about the view's scale.
    picture: Option<FloatingPicture>,
    /// The offset from the pointer, in columns and rows.
    offset: [i64; 2],
    own_rule: Option<OwnRule>,
}

/// A pattern's rule, where that differs from the world's.
#[derive(Clone)]
pub struct OwnRule {
    pub rule: Rule,
    /// Whether placing the pattern changes the world's rule to this one.
    pub is_adopted: bool,
}

pub struct FloatingPicture {
    /// The texture is white where cells live.
    pub texture: TextureHandle,
    /// The part of the pattern that is shown, relative to the pattern's top left.
    pub part: Rect,
    /// The width and height of the texture in cells, which is rounded up from the part's.
    pub cells: DVec2,
    /// The width of a pixel that was asked for, in cells.
    scale: i64,
}

impl FloatingPattern {
    pub fn new(cells: Content, own_rule: Option<OwnRule>) -> Self {
        Self { cells: Arc::new(cells), picture: None, offset: [0, 0], own_rule }
    }

    pub fn own_rule(&self) -> Option<OwnRule> {
        self.own_rule.clone()
    }

    pub fn toggle_own_rule(&mut self) {
        if let Some(own) = &mut self.own_rule {
            own.is_adopted ^= true;
        }
    }

    fn adopted_rule(&self) -> Option<Rule> {
        self.own_rule.clone().filter(|own| own.is_adopted).map(|own| own.rule)
    }

    /// Moves the pattern relative to the pointer.
    pub fn nudge(&mut self, [cols, rows]: [i64; 2]) {
        self.offset[0] += cols;
        self.offset[1] += rows;
    }

    pub fn turned(&self, turn: Turn) -> Result<Self, Message> {
        Ok(Self { offset: self.offset, ..Self::new(turn.content(&self.cells)?, self.own_rule.clone()) })
    }

    /// Returns the pattern one generation later. It runs under its own rule if that is adopted.
    pub fn advanced(&self, world_rule: &Rule) -> Result<Self, Message> {
        if self.cells.memory() > MOST_BYTES_TO_ADVANCE {
            return Err(msg!("life-paste-too-large-to-advance"));
        }
        let rule = self.adopted_rule().unwrap_or(world_rule.clone());
        let (cells, _) = document::advanced(&self.cells, &rule)?;
        let cells = match cells {
            Content::Cells(cells) if let Some(live) = cells.bounds() => cells.cropped(live).into(),
            cells => cells,
        };
        Ok(Self { offset: self.offset, ..Self::new(cells, self.own_rule.clone()) })
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Returns the cells for a stamp, unless there are none or the pattern is too large.
    pub fn to_stamp(&self) -> Option<Cells> {
        if !LARGEST_STAMP.holds(self.size()) {
            return None;
        }
        let cells = self.cells.flattened().ok()?;
        Some(cells.cropped(cells.bounds()?))
    }

    pub fn picture(&self) -> Option<&FloatingPicture> {
        self.picture.as_ref()
    }

    /// Remakes the picture if its scale does not suit `zoom`, in points per cell.
    pub fn update_picture(&mut self, egui: &egui::Context, zoom: f64) {
        // The cells per pixel are rounded up to a power of two that fits in an `i64`.
        let scale = (SMALLEST_PIXEL / zoom).log2().ceil().clamp(0.0, 62.0).exp2() as i64;
        if self.picture.as_ref().is_some_and(|picture| picture.scale == scale) {
            return;
        }
        let all = self.cells.size().rect();
        let side = LONGEST_SIDE_PX.saturating_mul(scale);
        let part = all.centred(all.size.min(Size { width: side, height: side }));
        let pixels = (part.size.width.max(part.size.height) - 1) / scale + 1;
        let densities = DensityMap::of_content(&self.cells, part, pixels as u32);
        let size = [densities.size().width as usize, densities.size().height as usize];
        let image =
            ColorImage::new(size, densities.levels().into_iter().map(Color32::from_white_alpha).collect());
        let cells = densities.size().as_vector() * densities.scale() as f64;
        self.picture = Some(FloatingPicture {
            texture: egui.load_texture("ghost", image, TextureOptions::NEAREST),
            part,
            cells,
            scale,
        });
    }

    /// Returns where the pattern lies when its middle is held at `pointer`.
    pub fn rect_at(&self, pointer: WorldPoint) -> Rect {
        let size = self.cells.size();
        // The factor just under 1 breaks a tie: with the pointer exactly in the middle of a cell, a side of
        // even length extends further to the top left.
        let to_middle_cell = (0.5 - size.rect().middle().fraction) * 0.999;
        pointer.moved(to_middle_cell).cell.rect().centred(size).moved(self.offset[0], self.offset[1])
    }

    pub fn edits_to_place(&self, pointer: WorldPoint, mode: PasteMode) -> Vec<Edit> {
        let Rect { col, row, .. } = self.rect_at(pointer);
        let rule = self.adopted_rule().map(Edit::Rule);
        rule.into_iter().chain([Edit::Paste { cells: Arc::clone(&self.cells), col, row, mode }]).collect()
    }
}
