//! The preview of a brush stroke, which shows its marks until the picture of the world does. It has about the
//! resolution of the screen, and is made of small textures so that only painted areas cost anything.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};

use crate::life::paint::{Mark, Paint};
use crate::life::world::{BLOCK_SIDE, Block, BlockPos, CellPos, Rect, Size};

pub struct StrokePreview {
    /// Whether the marks have changed since the last refresh.
    pub(super) is_stale: bool,
    /// A pixel of the preview is 2^level cells wide.
    level: u32,
    /// The painted squares of the preview, each as a bitmap with one bit per pixel and as a texture.
    blocks: BTreeMap<BlockPos, (Block, TextureHandle)>,
}

impl StrokePreview {
    /// `zoom` is in points per cell. The level is chosen so that a pixel is at least a point wide.
    pub(super) fn new(zoom: f64) -> Self {
        Self { is_stale: true, level: (-zoom.log2()).ceil().max(0.0) as u32, blocks: BTreeMap::new() }
    }

    pub(super) fn refresh(&mut self, egui: &egui::Context, paint: &Paint, marks: &[Mark]) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let mut old_blocks = std::mem::take(&mut self.blocks);
        for (at, block) in paint.cells(marks, self.level).into_blocks() {
            let kept = old_blocks.remove(&at).filter(|(old, _)| *old == *block);
            self.blocks.insert(at, kept.unwrap_or_else(|| (*block, load_texture(egui, &block))));
        }
    }

    /// Returns each texture with the cells that it covers. A texture is white where there is paint.
    pub fn textures(&self) -> impl Iterator<Item = (Rect, TextureId)> {
        let side = BLOCK_SIDE << self.level;
        self.blocks.iter().map(move |(at, (_, texture))| {
            let corner = CellPos { col: at.col * side, row: at.row * side };
            (Rect::new(corner, Size { width: side, height: side }), texture.id())
        })
    }
}

fn load_texture(egui: &egui::Context, block: &Block) -> TextureHandle {
    let pixel = |bits: u64, col| if bits >> col & 1 == 1 { Color32::WHITE } else { Color32::TRANSPARENT };
    let pixels = block.iter().flat_map(|bits| (0..BLOCK_SIDE).map(|col| pixel(*bits, col))).collect();
    egui.load_texture("wet paint", ColorImage::new([BLOCK_SIDE as usize; 2], pixels), TextureOptions::NEAREST)
}
