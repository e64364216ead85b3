//! The coloured picture of the latest sample, made from it and from the picture before.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::{Colours, LifeRenderer};
use crate::engine::{Sample, View};
use crate::gpu::Gpu;
use crate::life::World;
use crate::render::target::{begin_pass, texture};

pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// However many generations lie between two samples, ages and trails move by at most this many.
const MOST_STEPS: u64 = 3;

/// What is known of the world in a sample, and how to show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colouring {
    pub world: World,
    pub generation: u64,
    pub population: u64,
    /// Changes whenever the world jumps to cells that do not follow from those before.
    pub era: u64,
    pub colours: Colours,
    /// Whether colours show ages and trails.
    pub aged: bool,
    /// Whether dead cells are drawn in place of live ones.
    pub inverted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub view: View,
    pub colouring: Colouring,
}

impl Shown {
    pub fn start(&self) -> DVec2 {
        DVec2::new(self.view.col.into(), self.view.row.into())
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.view.width.into(), self.view.height.into())
    }
}

/// As in life_colour.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    empty: Vec4,
    cells: [Vec4; 3],
    trail: Vec4,
    previous_offset: Vec2,
    previous_extent: Vec2,
    previous_size: Vec2,
    previous_scale: f32,
    steps: f32,
    mean: f32,
    contrast: f32,
    zoomed_out: f32,
    inverted: f32,
    previous_inverted: f32,
    aged: f32,
    padding: Vec2,
}

impl Settings {
    fn new(now: Shown, previous: Option<Shown>) -> Self {
        let Colouring { world, generation, population, era, colours, aged, inverted } = now.colouring;
        let previous = previous
            .filter(|before| before.colouring.era == era && before.colouring.generation <= generation);
        let before = previous.unwrap_or(now);
        let scale = (f64::from(now.view.level) - f64::from(before.view.level)).exp2();
        let extent = View::extent(world.size, before.view.level).as_vector();
        let mean = (f64::from(u8::from(inverted)) - population as f64 / world.size.area() as f64).abs();
        // Live cells come in clumps, which about doubles the spread; a sample has steps of 1/255.
        let by_chance = 2.0 * (mean * (1.0 - mean)).sqrt() / f64::from(1 << now.view.level);
        Self {
            empty: colours.empty,
            cells: colours.cells,
            trail: colours.trail,
            previous_offset: (now.start() * scale - before.start()).rem_euclid(extent).as_vec2(),
            previous_extent: extent.as_vec2(),
            previous_size: previous.map_or(Vec2::ZERO, |before| before.size().as_vec2()),
            previous_scale: scale as f32,
            steps: (generation - before.colouring.generation).min(MOST_STEPS) as f32,
            mean: mean as f32,
            contrast: 1.0 / by_chance.max(mean.min(1.5 / 255.0)).max(1e-6) as f32,
            zoomed_out: (now.view.level > 0).into(),
            inverted: inverted.into(),
            previous_inverted: before.colouring.inverted.into(),
            aged: aged.into(),
            padding: Vec2::ZERO,
        }
    }
}

/// Textures that hold a view in their top left. They only grow, so that zooming allocates nothing.
struct Layer {
    densities: wgpu::Texture,
    colours: wgpu::Texture,
}

impl Layer {
    fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let size = size.map(|side| side.next_multiple_of(128));
        let read = TextureUsages::TEXTURE_BINDING;
        Self {
            densities: texture(gpu, size, TextureFormat::R8Unorm, read | TextureUsages::COPY_DST),
            colours: texture(gpu, size, COLOUR_FORMAT, read | TextureUsages::RENDER_ATTACHMENT),
        }
    }
}

pub struct Picture {
    latest: Layer,
    previous: Layer,
    shown: Option<Shown>,
}

impl Picture {
    pub fn new(gpu: &Gpu) -> Self {
        Self { latest: Layer::new(gpu, [1, 1]), previous: Layer::new(gpu, [1, 1]), shown: None }
    }

    pub fn view(&self) -> Option<View> {
        self.shown.map(|shown| shown.view)
    }

    pub(super) fn latest(&self) -> Option<(Shown, &wgpu::Texture)> {
        self.shown.map(|shown| (shown, &self.latest.colours))
    }

    pub fn update(&mut self, renderer: &LifeRenderer, sample: &Sample, colouring: Colouring) {
        let (gpu, view) = (&renderer.gpu, sample.view);
        std::mem::swap(&mut self.latest, &mut self.previous);
        let room = self.latest.colours.size();
        if room.width < view.width || room.height < view.height {
            self.latest = Layer::new(gpu, [room.width.max(view.width), room.height.max(view.height)]);
        }
        sample.copy_to(gpu, &self.latest.densities);
        let now = Shown { view, colouring };
        let settings = Settings::new(now, self.shown.replace(now));

        let [target, densities, previous_densities, previous_colours] =
            [&self.latest.colours, &self.latest.densities, &self.previous.densities, &self.previous.colours]
                .map(|texture| texture.create_view(&Default::default()));
        let (program, textures) = if settings.previous_scale == 1.0 {
            (&renderer.same_level, vec![(1, &densities), (2, &previous_densities), (3, &previous_colours)])
        } else {
            (&renderer.new_level, vec![(1, &densities), (3, &previous_colours)])
        };
        let mut encoder = gpu.encoder();
        let mut pass = begin_pass(&mut encoder, &target, None);
        pass.set_scissor_rect(0, 0, view.width, view.height);
        let resources =
            textures.into_iter().map(|(binding, view)| (binding, BindingResource::TextureView(view)));
        program.draw(gpu, &mut pass, &settings, &resources.collect::<Vec<_>>());
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
