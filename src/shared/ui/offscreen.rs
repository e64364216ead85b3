//! Draws frames with no window and on any thread: a scene, and over it the window's text and shapes.

use egui::{Pos2, Rect, Ui, vec2};
use image::RgbaImage;

use super::painter::{PanelMeshes, PanelPainter};
use super::screen::FrameTarget;
use super::theme::Theme;
use super::{fonts, widgets};
use crate::shared::gpu::{self, Gpu};
use crate::shared::text::{Language, Message, msg};

pub struct Offscreen {
    gpu: Gpu,
    texture: wgpu::Texture,
    egui: egui::Context,
    painter: PanelPainter,
    pixels_per_point: f32,
}

impl Offscreen {
    /// The format for which a scene's pipelines are to be made.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(
        gpu: &Gpu,
        size_px: [u32; 2],
        pixels_per_point: f32,
        theme: Theme,
        language: Language,
    ) -> Result<Self, Message> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size_px.iter().any(|side| *side > limit) {
            return Err(msg!(
                "video-size-limit",
                size = format!("{}x{}", size_px[0], size_px[1]),
                limit = limit
            ));
        }
        let egui = egui::Context::default();
        fonts::install(&egui);
        widgets::set_theme_and_language(&egui, theme, language);
        let painter = gpu.try_compile(|| PanelPainter::new(gpu, Self::FORMAT))?;
        let texture = gpu::target_texture(gpu, size_px, Self::FORMAT);
        Ok(Self { gpu: gpu.clone(), texture, egui, painter, pixels_per_point })
    }

    /// Draws a frame and reads it back. `scene` clears the frame and draws into it, and `lay_out` paints over that.
    /// `seconds` is the time that egui's animations see.
    pub fn frame(
        &mut self,
        seconds: f64,
        scene: impl FnOnce(&mut FrameTarget<'_>),
        lay_out: impl FnMut(&mut Ui),
    ) -> Result<RgbaImage, Message> {
        let size_px = [self.texture.width(), self.texture.height()];
        let size = vec2(size_px[0] as f32, size_px[1] as f32) / self.pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(seconds),
            max_texture_side: Some(self.gpu.device.limits().max_texture_dimension_2d as usize),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(self.pixels_per_point);
        let mut output = self.egui.run_ui(input, lay_out);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| self.painter.upload(id, delta));
        }
        let pixels_per_point = output.pixels_per_point;
        let panels = PanelMeshes {
            primitives: self.egui.tessellate(output.shapes, pixels_per_point),
            pixels_per_point,
        };

        let view = self.texture.create_view(&Default::default());
        let mut encoder = self.gpu.encoder();
        scene(&mut FrameTarget { encoder: &mut encoder, view: &view, size_px });
        self.painter.paint(&mut gpu::begin_pass(&mut encoder, &view, None), size_px, &panels);
        self.gpu.submit([encoder.finish()]);
        std::mem::take(&mut output.textures_delta.free).into_iter().for_each(|id| self.painter.free(id));
        gpu::read_picture(&self.gpu, &self.texture)
    }
}
