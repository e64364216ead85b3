//! The coloured picture of the latest sample. It is computed from that sample and the previous picture.
//!
//! A *sample* is an engine's image of an area, in *texels* that each give the density of a square of cells. Occupied
//! texels change colour with their *age*, and those that have just emptied leave a fading *trail*. With more than
//! two states the sample has further *layers*, and the colours come from those and from a palette instead.

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::activity::ActivityTexture;
use super::colouring::{COLOUR_FORMAT, Colouring, PALETTE_SIZE, ShownSample};
use super::icon_atlas::IconAtlas;
use super::renderer::LifeRenderer;
use crate::life::engine::{Sample, SampleArea};
use crate::life::world::PictureKind;
use crate::shared::gpu::{Gpu, begin_pass, texture};

/// However many generations lie between two samples, ages and trails advance by at most this many steps.
const MOST_STEPS: u64 = 3;
/// Trails are dropped after a jump of more generations than this, since they would look like a second pattern.
const LONGEST_TRAIL_GENERATIONS: f64 = 4096.0;
/// When zoomed far out, trails are kept for longer: as long as light speed takes to cross this many texels.
const LONGEST_TRAIL_TEXELS: f64 = 16.0;

/// The uniform `Settings` of life_colour.wgsl, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ColourUniform {
    empty: Vec4,
    cells: [Vec4; 3],
    trail: Vec4,
    previous_offset: Vec2,
    previous_size: Vec2,
    previous_scale: f32,
    steps: f32,
    mean: f32,
    contrast: f32,
    texel_side: f32,
    inverted: f32,
    previous_inverted: f32,
    aged: f32,
    keeps_trails: f32,
    last_age: f32,
    has_states: f32,
    is_dark: f32,
    steps_watched: f32,
    padding: [f32; 3],
}

impl ColourUniform {
    fn new(current: &ShownSample, has_states: bool, previous: Option<&ShownSample>) -> Self {
        let Colouring { ref generation, epoch, colours, aged, is_running, inverted, .. } = current.colouring;
        // Ages and trails carry over only if the world has run forwards from the previous sample.
        let previous = previous
            .filter(|before| before.colouring.epoch == epoch && before.colouring.generation <= *generation);
        let before = previous.unwrap_or(current);
        let elapsed = generation.saturating_sub(&before.colouring.generation);
        let longest_trail = LONGEST_TRAIL_GENERATIONS.max(LONGEST_TRAIL_TEXELS * current.area.texel_side());
        // After a jump of a paused world, the old cells would stay in view as if they were a second pattern.
        let is_jump = !is_running && !before.colouring.is_running && elapsed > MOST_STEPS;
        let keeps_trails = !is_jump && elapsed.to_f64() <= longest_trail;
        let steps = elapsed.saturating_u64().min(MOST_STEPS) as f32;
        let mean = current.mean_density();
        // This is the standard deviation of a texel's density in a random soup, doubled because live cells come in
        // clumps. The contrast below is also limited by the sample's resolution of 1/255.
        let deviation = 2.0 * (mean * (1.0 - mean)).sqrt() / current.area.texel_side();
        Self {
            empty: colours.empty,
            cells: colours.cells,
            trail: colours.trail,
            previous_offset: before.area.position_of_corner(current.area).as_vec2(),
            previous_size: previous.map_or(Vec2::ZERO, |before| before.area.texels().as_vec2()),
            previous_scale: (current.area.texel_side() / before.area.texel_side()) as f32,
            steps,
            mean: mean as f32,
            contrast: 1.0 / deviation.max(mean.min(1.5 / 255.0)).max(1e-6) as f32,
            texel_side: current.area.texel_side() as f32,
            inverted: inverted.into(),
            previous_inverted: before.colouring.inverted.into(),
            aged: aged.into(),
            keeps_trails: keeps_trails.into(),
            last_age: current.colouring.rule.last_age() as f32,
            has_states: has_states.into(),
            is_dark: colours.is_dark().into(),
            steps_watched: before.steps_watched + steps,
            padding: [0.0; 3],
        }
    }
}

/// The textures of one picture, which occupies their top left. They never shrink, so that zooming seldom allocates.
struct PictureTextures {
    /// A texture for each layer of the sample, or more.
    layers: Vec<wgpu::Texture>,
    colours: wgpu::Texture,
}

impl PictureTextures {
    fn new(gpu: &Gpu, size: [u32; 2], layers: u32) -> Self {
        // The size is rounded up, so that a slightly larger sample needs no new textures.
        let size = size.map(|side| side.next_multiple_of(128));
        let read = TextureUsages::TEXTURE_BINDING;
        let layer = |_| texture(gpu, size, TextureFormat::R8Unorm, read | TextureUsages::COPY_DST);
        Self {
            layers: (0..layers).map(layer).collect(),
            colours: texture(gpu, size, COLOUR_FORMAT, read | TextureUsages::RENDER_ATTACHMENT),
        }
    }

    /// Copies in every layer of `sample`, into new textures if it needs larger ones or more.
    fn store(&mut self, gpu: &Gpu, sample: &Sample) {
        let capacity = self.colours.size();
        let size = [capacity.width.max(sample.area.width), capacity.height.max(sample.area.height)];
        if size != [capacity.width, capacity.height] || self.layers.len() < sample.layer_count() as usize {
            *self = Self::new(gpu, size, sample.layer_count());
        }
        for (layer, texture) in (0..sample.layer_count()).zip(&self.layers) {
            sample.copy_layer_to(layer, gpu, texture);
        }
    }
}

/// The latest sample as a picture on the GPU, with the previous picture and the latest sample of activity.
pub struct ColouredSample {
    latest: PictureTextures,
    previous: PictureTextures,
    shown: Option<ShownSample>,
    changes: ActivityTexture,
    /// One line of colours, whose alpha is 1 for a state that counts as alive.
    palette: wgpu::Texture,
    /// The layer of the latest sample that has the states, if it is of single cells. It is 0 if all are in state 1.
    layer_of_states: usize,
    /// It is made when icons are first drawn, which they may never be.
    atlas: OnceCell<IconAtlas>,
}

impl ColouredSample {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            latest: PictureTextures::new(gpu, [1, 1], 1),
            previous: PictureTextures::new(gpu, [1, 1], 1),
            shown: None,
            layer_of_states: 0,
            atlas: OnceCell::new(),
            changes: ActivityTexture::new(gpu),
            palette: texture(
                gpu,
                [PALETTE_SIZE, 1],
                COLOUR_FORMAT,
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            ),
        }
    }

    pub fn area(&self) -> Option<SampleArea> {
        self.shown.as_ref().map(|shown| shown.area)
    }

    /// Stores an engine's sample of activity, taken in the given [`Colouring::epoch`], for later updates to use.
    pub fn set_changes(&mut self, renderer: &LifeRenderer, sample: &Sample, epoch: u64) {
        self.changes.store(&renderer.gpu, sample, epoch);
    }

    /// Returns the area of the stored sample of activity, if there is one.
    pub fn area_of_changes(&self) -> Option<SampleArea> {
        self.changes.area()
    }

    pub(super) fn latest(&self) -> Option<(&ShownSample, &wgpu::Texture)> {
        self.shown.as_ref().map(|shown| (shown, &self.latest.colours))
    }

    /// Returns the state of each texel and the atlas of icons, if the latest sample has any to show.
    pub(super) fn icon_textures(&self, gpu: &Gpu) -> Option<[&wgpu::Texture; 2]> {
        let Colouring { rule, colours, shows_icons, .. } = &self.shown.as_ref()?.colouring;
        let icons = rule.icons().filter(|_| *shows_icons)?;
        let atlas = self.atlas.get_or_init(|| IconAtlas::new(gpu, rule, icons, colours.is_dark()));
        Some([&self.latest.layers[self.layer_of_states], &atlas.texture])
    }

    /// Colours a new sample, carrying ages and trails over from the previous one.
    pub fn update(&mut self, renderer: &LifeRenderer, sample: &Sample, colouring: Colouring) {
        let gpu = &renderer.gpu;
        let area = sample.area;
        std::mem::swap(&mut self.latest, &mut self.previous);
        self.latest.store(gpu, sample);
        self.write_palette(gpu, &colouring);
        if self.atlas.get().is_some_and(|atlas| !atlas.suits(&colouring.rule, colouring.colours.is_dark())) {
            self.atlas.take();
        }
        self.layer_of_states = 2.min(sample.layer_count() as usize - 1);
        let kind = PictureKind::of(&colouring.rule, area.level);
        let current = ShownSample { area, colouring, steps_watched: 0.0 };
        let settings = ColourUniform::new(&current, sample.layer_count() > 1, self.shown.as_ref());
        let current = self.shown.insert(ShownSample { steps_watched: settings.steps_watched, ..current });

        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        // While all cells are in state 1, an engine may step a rule of two states, whose samples have only layer 0.
        let layer = |index: u32| view(&self.latest.layers[index.min(sample.layer_count() - 1) as usize]);
        let target = view(&self.latest.colours);
        let live_densities = layer(kind.shows_marks().into());
        // Each texture is paired with its binding number in life_colour.wgsl.
        let (program, textures) = match kind {
            PictureKind::MeanColour if sample.layer_count() > 1 => {
                (renderer.mean_colours(), vec![(8, layer(1)), (9, layer(2)), (10, layer(3))])
            }
            _ if current.colouring.rule.has_file_colours() => {
                (renderer.file_states(), vec![(4, view(&self.palette)), (7, layer(2))])
            }
            PictureKind::SalientState { .. } | PictureKind::MeanColour => {
                (renderer.states(), vec![(4, view(&self.palette)), (6, layer(0)), (7, layer(2))])
            }
            PictureKind::MeanAge { .. } => (renderer.fading(), vec![(4, view(&self.palette)), (5, layer(1))]),
            PictureKind::Density if settings.previous_scale == 1.0 => (
                &renderer.same_level,
                vec![(2, view(&self.previous.layers[0])), (3, view(&self.previous.colours))],
            ),
            PictureKind::Density => (&renderer.new_level, vec![(3, view(&self.previous.colours))]),
        };
        let mut encoder = gpu.encoder();
        let mut pass = begin_pass(&mut encoder, &target, None);
        pass.set_scissor_rect(0, 0, area.width, area.height);
        if current.colouring.shows_activity {
            self.changes.paint(renderer, &mut pass, current, &live_densities);
        } else {
            self.changes.forget();
            let views = textures.iter().map(|(binding, view)| (*binding, view)).chain([(1, &live_densities)]);
            let resources = views.map(|(binding, view)| (binding, BindingResource::TextureView(view)));
            program.draw(gpu, &mut pass, &settings, &resources.collect::<Vec<_>>());
        }
        drop(pass);
        gpu.submit([encoder.finish()]);
    }

    fn write_palette(&self, gpu: &Gpu, Colouring { rule, palette, .. }: &Colouring) {
        if palette.is_empty() {
            return;
        }
        let with_alpha = |(state, &[red, green, blue]): (u8, &[u8; 3])| {
            [red, green, blue, 255 * u8::from(rule.counts_as_alive(state))]
        };
        let bytes: Vec<_> = (0..=u8::MAX).zip(palette).flat_map(with_alpha).collect();
        let size = wgpu::Extent3d { width: palette.len() as u32, ..self.palette.size() };
        gpu.queue.write_texture(self.palette.as_image_copy(), &bytes, Default::default(), size);
    }
}
