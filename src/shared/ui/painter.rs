//! Paints egui's panels.
//!
//! This replaces egui-wgpu, whose shader has a branch for optional software filtering. Software adapters run both
//! sides of every branch, so on them that shader takes two thirds of a frame. This painter takes one texture sample
//! per pixel, and can move its textures to a new device.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive};
use egui::{Rect, TextureFilter, TextureId, vec2};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::shared::gpu::{self, Gpu};

/// A frame's panels, ready to paint.
pub struct PanelMeshes {
    pub primitives: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    /// The position in clip space.
    clip: [f32; 2],
    uv: [f32; 2],
    colour: [u8; 4],
}

struct Texture {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    /// Every upload to the texture so far, kept to repeat on a new device.
    uploads: Vec<ImageDelta>,
}

pub struct PanelPainter {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    textures: HashMap<TextureId, Texture>,
}

impl PanelPainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/panels.wgsl"));
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        };
        let pipeline = gpu::pipeline(gpu, &module, "shade", &[Some(vertices)], target);
        Self { gpu: gpu.clone(), pipeline, textures: HashMap::new() }
    }

    /// Uploads all the textures of a painter on a previous device to this one.
    pub fn take_textures_of(&mut self, old: &mut Self) {
        for (id, texture) in old.textures.drain() {
            texture.uploads.into_iter().for_each(|delta| self.upload(id, delta));
        }
    }

    pub fn upload(&mut self, id: TextureId, delta: ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.resolution().map(|side| side as u32);
        if delta.is_whole() {
            self.textures.insert(id, self.new_texture([width, height], delta.options));
        }
        let Some(Texture { texture, uploads, .. }) = self.textures.get_mut(&id) else { return };
        let [x, y] = delta.pos.unwrap_or_default().map(|coordinate| coordinate as u32);
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            image.as_raw(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        uploads.push(delta);
    }

    pub fn free(&mut self, id: TextureId) {
        self.textures.remove(&id);
    }

    fn new_texture(&self, size: [u32; 2], options: egui::TextureOptions) -> Texture {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = gpu::texture(&self.gpu, size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let [mag_filter, min_filter] =
            [options.magnification, options.minification].map(|filter| match filter {
                TextureFilter::Nearest => wgpu::FilterMode::Nearest,
                TextureFilter::Linear => wgpu::FilterMode::Linear,
            });
        let sampler = self.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter,
            min_filter,
            ..Default::default()
        });
        let view = texture.create_view(&Default::default());
        let group = gpu::bind(
            &self.gpu,
            &self.pipeline,
            [(0, BindingResource::TextureView(&view)), (1, BindingResource::Sampler(&sampler))],
        );
        Texture { texture, group, uploads: Vec::new() }
    }

    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>, size_px: [u32; 2], panels: &PanelMeshes) {
        let size = vec2(size_px[0] as f32, size_px[1] as f32);
        let to_clip = vec2(2.0, -2.0) * panels.pixels_per_point / size;
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let mut draws = Vec::new();
        for ClippedPrimitive { clip_rect, primitive } in &panels.primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip =
                (*clip_rect * panels.pixels_per_point).intersect(Rect::from_min_size(egui::Pos2::ZERO, size));
            let clip = Rect::from_min_max(clip.min.round(), clip.max.round());
            let Some(texture) = self.textures.get(&mesh.texture_id).filter(|_| clip.is_positive()) else {
                continue;
            };
            let first_vertex = vertices.len() as u32;
            let first_index = indices.len() as u32;
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                clip: (vertex.pos.to_vec2() * to_clip + vec2(-1.0, 1.0)).into(),
                uv: vertex.uv.into(),
                colour: vertex.color.to_array(),
            }));
            draws.push((clip, &texture.group, first_index..indices.len() as u32));
        }
        if indices.is_empty() {
            return;
        }
        let vertices = gpu::filled_buffer(&self.gpu, bytemuck::cast_slice(&vertices), BufferUsages::VERTEX);
        let indices = gpu::filled_buffer(&self.gpu, bytemuck::cast_slice(&indices), BufferUsages::INDEX);
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (clip, group, range) in draws {
            pass.set_scissor_rect(
                clip.left() as u32,
                clip.top() as u32,
                clip.width() as u32,
                clip.height() as u32,
            );
            pass.set_bind_group(0, group, &[]);
            pass.draw_indexed(range, 0, 0..1);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, pos2};

    use super::*;

    #[test]
    fn panels_are_clipped_and_scaled_and_survive_a_new_device() {
        let gpu = Gpu::for_tests();
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let egui = egui::Context::default();
        let mut output = egui.run_ui(Default::default(), |ui| {
            let painter = ui.painter_at(Rect::from_min_max(pos2(2.0, 1.0), pos2(5.0, 3.0)));
            painter.rect_filled(Rect::from_min_max(pos2(0.0, 0.0), pos2(9.0, 9.0)), 0, Color32::RED);
        });
        let mut old = PanelPainter::new(&Gpu::private_for_tests(Default::default()), format);
        old.gpu.device.destroy();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| old.upload(id, delta));
        }
        let mut painter = PanelPainter::new(&gpu, format);
        painter.take_textures_of(&mut old);

        let panels = PanelMeshes { primitives: egui.tessellate(output.shapes, 1.0), pixels_per_point: 2.0 };
        let target = gpu::target_texture(&gpu, [16, 16], format);
        let mut encoder = gpu.encoder();
        painter.paint(
            &mut gpu::begin_pass(&mut encoder, &target.create_view(&Default::default()), None),
            [16, 16],
            &panels,
        );
        gpu.submit([encoder.finish()]);
        for (x, y, pixel) in gpu::read_picture(&gpu, &target).unwrap().enumerate_pixels() {
            assert_eq!(pixel.0[0] == 255, (4..10).contains(&x) && (2..6).contains(&y), "({x}, {y})");
        }
    }
}
