//! Draws layers of sprites from the [`Atlas`]. It holds the render pipelines, and the buffers that are reused
//! from frame to frame. Troops are the soldiers of a legion battle, which have a pipeline of their own.

use glam::{UVec2, Vec2, uvec2, vec2};
use wgpu::BufferUsages as Usage;

use super::{Atlas, Colour, Quad, TroopView, Trooper, Troops};
use crate::shared::gpu::{Gpu, begin_pass, bind_buffers, read_picture, target_texture};
use crate::shared::text::Message;

/// Quads that share a camera, back to front. They take one draw call, however many there are.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub quads: &'a [Quad],
    /// A legion's soldiers, drawn over the quads. At most one layer may have them.
    pub troops: Option<Troops<'a>>,
    /// The point that lies at the target's top left corner.
    pub origin: Vec2,
    pub pixels_per_unit: f32,
}

/// The texture to draw on, and the colour that it is cleared to first.
pub struct RenderTarget<'a> {
    pub view: &'a wgpu::TextureView,
    pub size: UVec2,
    pub background: Colour,
}

struct LayerBuffers {
    quads: wgpu::Buffer,
    view: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

struct TroopBuffers {
    pipeline: wgpu::RenderPipeline,
    troopers: wgpu::Buffer,
    /// The [`Troops::serial`] of the data in `troopers`.
    serial: Option<u64>,
    view: wgpu::Buffer,
}

pub struct SpriteRenderer {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    layers: Vec<LayerBuffers>,
    format: wgpu::TextureFormat,
    /// Created when a legion is first drawn.
    troops: Option<TroopBuffers>,
}

const QUAD_BYTES: u64 = size_of::<Quad>() as u64;
const SHADER: &str =
    concat!(include_str!("../../../shaders/sprite.wgsl"), include_str!("../../../shaders/troops.wgsl"));

/// Creates a pipeline that draws instances of four vertices with the named shader entry points. Each instance
/// has `stride` bytes of `attributes`.
fn create_pipeline(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    [vertex, fragment]: [&str; 2],
    stride: u64,
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module =
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("sprites"), source });
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: stride,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..format.into()
            })],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Creates a buffer of at least `bytes` and at least 64 KiB. The size is a power of two, so it is rarely
/// outgrown.
fn create_instance_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    gpu.buffer("instances", bytes.max(1 << 16).next_power_of_two(), Usage::VERTEX | Usage::COPY_DST)
}

impl SpriteRenderer {
    /// `format` must not be an sRGB format, because the colours are already encoded as sRGB.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> SpriteRenderer {
        // The fields of `Quad`, in order.
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Uint32, 4 => Unorm8x4, 5 => Unorm8x4
        ];
        let pipeline = create_pipeline(gpu, format, ["place", "paint"], QUAD_BYTES, &attributes);
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        SpriteRenderer { gpu: gpu.clone(), pipeline, sampler, layers: Vec::new(), format, troops: None }
    }

    /// Clears the target and draws the layers. Submit `encoder` before drawing again.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &RenderTarget,
        atlas: &Atlas,
        layers: &[Layer],
    ) {
        for (index, layer) in layers.iter().enumerate() {
            self.upload_layer(index, layer, target.size, atlas);
            if let Some(troops) = layer.troops {
                self.upload_troops(troops);
            }
        }
        let [red, green, blue, _] = target.background.0;
        let mut pass = begin_pass(encoder, target.view, Some([red, green, blue]));
        let atlas_bindings = self.bind_atlas(&self.pipeline, atlas);
        for (layer, buffers) in layers.iter().zip(&self.layers) {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(1, &atlas_bindings, &[]);
            pass.set_bind_group(0, &buffers.bindings, &[]);
            pass.set_vertex_buffer(0, buffers.quads.slice(..));
            pass.draw(0..4, 0..layer.quads.len() as u32);
            if let Some((troops, TroopBuffers { pipeline, troopers, view, .. })) =
                layer.troops.zip(self.troops.as_ref())
            {
                let views = bind_buffers(
                    &self.gpu.device,
                    &pipeline.get_bind_group_layout(0),
                    &[&buffers.view, view],
                );
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &views, &[]);
                pass.set_bind_group(1, &self.bind_atlas(pipeline, atlas), &[]);
                pass.set_vertex_buffer(0, troopers.slice(..));
                for (part, instances) in troops.draws {
                    pass.draw(part.vertices(), instances.clone());
                }
            }
        }
    }

    /// Draws offscreen and reads the picture back.
    pub fn capture(
        gpu: &Gpu,
        atlas: &Atlas,
        size: UVec2,
        background: Colour,
        layers: &[Layer],
    ) -> Result<image::RgbaImage, Message> {
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let texture = target_texture(gpu, size.into(), format);
        let view = texture.create_view(&Default::default());
        let mut encoder = gpu.encoder();
        SpriteRenderer::new(gpu, format).draw(
            &mut encoder,
            &RenderTarget { view: &view, size, background },
            atlas,
            layers,
        );
        gpu.submit([encoder.finish()]);
        read_picture(gpu, &texture)
    }

    fn upload_troops(&mut self, troops: Troops) {
        let gpu = &self.gpu;
        let bytes = size_of_val(troops.troopers) as u64;
        // The fields of `Trooper`: the position, and then the other eight bytes in two groups of four.
        let attributes = wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint8x4, 2 => Uint8x4];
        let buffers = self.troops.get_or_insert_with(|| TroopBuffers {
            pipeline: create_pipeline(
                gpu,
                self.format,
                ["place_soldier", "paint_soldier"],
                size_of::<Trooper>() as u64,
                &attributes,
            ),
            troopers: create_instance_buffer(gpu, bytes),
            serial: None,
            view: gpu.buffer("troop view", size_of::<TroopView>() as u64, Usage::UNIFORM | Usage::COPY_DST),
        });
        // The soldiers are uploaded only when they have changed.
        if buffers.serial.replace(troops.serial) != Some(troops.serial) {
            if buffers.troopers.size() < bytes {
                buffers.troopers = create_instance_buffer(gpu, bytes);
            }
            gpu.queue.write_buffer(&buffers.troopers, 0, bytemuck::cast_slice(troops.troopers));
        }
        gpu.queue.write_buffer(&buffers.view, 0, bytemuck::bytes_of(troops.view));
    }

    fn bind_atlas(&self, pipeline: &wgpu::RenderPipeline, atlas: &Atlas) -> wgpu::BindGroup {
        let view = atlas.texture.create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("atlas"),
            layout: &pipeline.get_bind_group_layout(1),
            entries: &[
                entry(0, atlas.frames.as_entire_binding()),
                entry(1, wgpu::BindingResource::TextureView(&view)),
                entry(2, wgpu::BindingResource::Sampler(&self.sampler)),
            ],
        })
    }

    fn upload_layer(&mut self, index: usize, layer: &Layer, target_size: UVec2, atlas: &Atlas) {
        let gpu = &self.gpu;
        // The layout of `view` matches `View` in `sprite.wgsl`.
        let atlas_size = uvec2(atlas.texture.width(), atlas.texture.height());
        let view =
            [layer.origin, vec2(layer.pixels_per_unit, 0.0), target_size.as_vec2(), atlas_size.as_vec2()];
        let bytes = layer.quads.len() as u64 * QUAD_BYTES;
        let new_quad_buffer = || create_instance_buffer(gpu, bytes);
        if index == self.layers.len() {
            let view = gpu.buffer("sprite view", size_of_val(&view) as u64, Usage::UNIFORM | Usage::COPY_DST);
            let bindings = bind_buffers(&gpu.device, &self.pipeline.get_bind_group_layout(0), &[&view]);
            self.layers.push(LayerBuffers { quads: new_quad_buffer(), view, bindings });
        }
        let buffers = &mut self.layers[index];
        if buffers.quads.size() < bytes {
            buffers.quads = new_quad_buffer();
        }
        gpu.queue.write_buffer(&buffers.view, 0, bytemuck::cast_slice(&view));
        gpu.queue.write_buffer(&buffers.quads, 0, bytemuck::cast_slice(layer.quads));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::sprites::Pose;

    const RED: Colour = Colour::hex(0xFF0000);
    const BLUE: Colour = Colour::hex(0x0000FF);
    const BLACK: Colour = Colour::hex(0);

    fn render(layers: &[Layer]) -> image::RgbaImage {
        SpriteRenderer::capture(&Gpu::for_tests(), &Atlas::for_tests(), uvec2(64, 64), BLACK, layers).unwrap()
    }

    fn plain_layer(quads: &[Quad]) -> Layer<'_> {
        Layer { quads, troops: None, origin: Vec2::ZERO, pixels_per_unit: 1.0 }
    }

    #[test]
    fn later_quads_cover_earlier_ones_and_each_layer_has_its_camera() {
        let square = |colour| [Quad::rectangle(Vec2::ZERO, Vec2::splat(32.0), colour)];
        let back = square(RED);
        let front = square(BLUE);
        let moved = Layer { quads: &front, troops: None, origin: Vec2::splat(-32.0), pixels_per_unit: 0.5 };
        let picture = render(&[plain_layer(&back), plain_layer(&[]), moved]);
        let diagonal = [0, 15, 16, 31, 32].map(|at| Colour(picture.get_pixel(at, at).0));
        assert_eq!(diagonal, [RED, RED, BLUE, BLUE, BLACK]);
    }

    #[test]
    fn a_negative_scale_mirrors_a_figure() {
        let figure = |x| [Quad::figure(0, Pose::Attack, vec2(32.0, 50.0)).stretched(vec2(x, 0.15))];
        let [right, left] = [0.15, -0.15].map(|x| render(&[plain_layer(&figure(x))]));
        assert_ne!(left, right);
        let mirrored = image::imageops::flip_horizontal(&left);
        let difference: u32 = right.iter().zip(mirrored.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        assert!(difference < 2000, "{difference}");
    }

    #[test]
    fn one_layer_holds_a_million_quads() {
        let mut quads = vec![Quad::rectangle(Vec2::splat(-9.0), Vec2::ONE, RED); 1_000_000];
        quads[999_999] = Quad::rectangle(Vec2::ZERO, Vec2::splat(8.0), BLUE);
        assert_eq!(Colour(render(&[plain_layer(&quads)]).get_pixel(4, 4).0), BLUE);
    }
}
