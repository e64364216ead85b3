//! The activity view, in which settled cells (*ash*) fade and whatever still changes glows like a fire.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::colouring::ShownSample;
use super::renderer::LifeRenderer;
use crate::life::engine::{Sample, SampleArea};
use crate::shared::gpu::{Gpu, texture};

/// The uniform `Settings` of life_activity.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ActivityUniform {
    empty: Vec4,
    ash: Vec4,
    fire: [Vec4; 3],
    changes_offset: Vec2,
    changes_size: Vec2,
    to_uv: Vec2,
    changes_scale: f32,
    texel_side: f32,
    inverted: f32,
    padding: [f32; 3],
}

/// The latest sample of which cells change. In a large world these arrive less often than samples of the cells.
pub struct ActivityTexture {
    texture: wgpu::Texture,
    /// The sample's area, and its [`Colouring::epoch`](super::Colouring::epoch).
    stored: Option<(SampleArea, u64)>,
}

impl ActivityTexture {
    pub fn new(gpu: &Gpu) -> Self {
        Self { texture: changes_texture(gpu, [1, 1]), stored: None }
    }

    pub fn area(&self) -> Option<SampleArea> {
        self.stored.map(|(area, _)| area)
    }

    pub fn forget(&mut self) {
        self.stored = None;
    }

    pub fn store(&mut self, gpu: &Gpu, sample: &Sample, epoch: u64) {
        let capacity = self.texture.size();
        let area = sample.area;
        if capacity.width < area.width || capacity.height < area.height {
            self.texture =
                changes_texture(gpu, [capacity.width.max(area.width), capacity.height.max(area.height)]);
        }
        sample.copy_layer_to(0, gpu, &self.texture);
        self.stored = Some((area, epoch));
    }

    /// Draws the activity colours for the sample `shown`, whose cell densities are in the texture `densities`.
    pub fn paint(
        &self,
        renderer: &LifeRenderer,
        pass: &mut wgpu::RenderPass<'_>,
        shown: &ShownSample,
        densities: &TextureView,
    ) {
        // Changes from another epoch belong to other cells, and are ignored.
        let stored = self.stored.filter(|(_, epoch)| *epoch == shown.colouring.epoch).map(|(area, _)| area);
        let area = stored.unwrap_or(shown.area);
        let colours = shown.colouring.colours;
        let settings = ActivityUniform {
            empty: colours.empty,
            ash: colours.ash(),
            fire: colours.fire(),
            changes_offset: area.position_of_corner(shown.area).as_vec2(),
            changes_size: stored.map_or(Vec2::ZERO, |area| area.texels().as_vec2()),
            to_uv: 1.0 / Vec2::new(self.texture.width() as f32, self.texture.height() as f32),
            changes_scale: (shown.area.texel_side() / area.texel_side()) as f32,
            texel_side: shown.area.texel_side() as f32,
            inverted: shown.colouring.inverted.into(),
            padding: [0.0; 3],
        };
        let changes = self.texture.create_view(&Default::default());
        let resources = [
            (1, BindingResource::TextureView(densities)),
            (2, BindingResource::TextureView(&changes)),
            (3, BindingResource::Sampler(&renderer.linear)),
        ];
        renderer.glow().draw(&renderer.gpu, pass, &settings, &resources);
    }
}

fn changes_texture(gpu: &Gpu, size: [u32; 2]) -> wgpu::Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    // The size is rounded up, so that a slightly larger sample needs no new texture.
    texture(gpu, size.map(|side| side.next_multiple_of(128)), TextureFormat::R8Unorm, usage)
}
