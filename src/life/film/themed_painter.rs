//! Draws a film's frames with the window's own renderer, so that they have its themes, ages, icons and labels.

use image::RgbaImage;

use super::follower::live_bounds;
use super::stage::{Captions, Stage};
use crate::life::engine::Engine;
use crate::life::render::annotations::AnnotationLayout;
use crate::life::render::cells::{ColouredSample, Colouring, Colours, LifeRenderer, is_flashed_on};
use crate::life::render::theme_colours::{colours, world_palette};
use crate::life::render::{Camera, Copies, Projection, captions};
use crate::life::world::Rule;
use crate::shared::gpu::Gpu;
use crate::shared::text::Message;
use crate::shared::ui::offscreen::Offscreen;

/// The distance of a scene's caption from the edges of the frame, in points.
const CAPTION_MARGIN: f32 = 28.0;

pub struct ThemedPainter {
    stage: Stage,
    /// See [`Colouring::palette`].
    palette: Vec<[u8; 3]>,
    device: Device,
}

/// All that lives on one graphics device.
struct Device {
    gpu: Gpu,
    renderer: LifeRenderer,
    picture: ColouredSample,
    offscreen: Offscreen,
}

impl Device {
    fn new(gpu: Gpu, stage: &Stage) -> Result<Self, Message> {
        let Stage { size, pixels_per_point, look, .. } = *stage;
        Ok(Self {
            renderer: gpu.try_compile(|| LifeRenderer::new(&gpu, Offscreen::FORMAT))?,
            picture: ColouredSample::new(&gpu),
            offscreen: Offscreen::new(&gpu, size, pixels_per_point as f32, look.theme, look.language)?,
            gpu,
        })
    }
}

impl ThemedPainter {
    pub fn new(stage: Stage, rule: &Rule, gpu: Gpu) -> Result<Self, Message> {
        let palette = world_palette(stage.look.theme.palette(), rule);
        Ok(Self { device: Device::new(gpu, &stage)?, palette, stage })
    }

    /// Colours the cells that `camera` sees, which moves their ages and trails on.
    pub fn observe(&mut self, engine: &mut Engine, camera: Camera) -> Result<(), Message> {
        self.keep_up_with_device(engine)?;
        let look = self.stage.look;
        let world = engine.world().clone();
        let Device { gpu, renderer, picture, .. } = &mut self.device;
        let copies = Copies::new(world.topology, camera, look.shows_copies);
        let area = camera.sample_area(copies.alone(), gpu.device.limits().max_texture_dimension_2d);
        // Every frame evolves from the one before, so all are of one epoch.
        let epoch = 0;
        if look.shows_activity {
            picture.set_changes(renderer, &engine.sample_activity(area)?, epoch);
        }
        let population = engine.population().to_f64();
        let colours = colours(look.theme.palette());
        let colouring = Colouring {
            topology: world.topology,
            palette: self.palette.clone(),
            generation: engine.generation().clone(),
            population,
            bounds: live_bounds(engine)?,
            epoch,
            colours: if self.stage.shows_grid { colours } else { Colours { grid: colours.empty, ..colours } },
            aged: look.shows_ages,
            shows_icons: look.shows_icons,
            is_running: true,
            shows_activity: look.shows_activity,
            inverted: look.guards_against_strobing && is_flashed_on(&world, population),
            rule: world.rule,
        };
        picture.update(renderer, &engine.sample(area)?, colouring);
        Ok(())
    }

    /// A sample can be drawn only on the engine's own device, which changes after a fault.
    fn keep_up_with_device(&mut self, engine: &Engine) -> Result<(), Message> {
        let replacement = match engine.backend().gpu() {
            Some(gpu) => (!gpu.is_same_device(&self.device.gpu)).then(|| gpu.clone()),
            None => self.device.gpu.check().is_err().then(Gpu::headless).transpose()?,
        };
        if let Some(gpu) = replacement {
            self.device = Device::new(gpu, &self.stage)?;
        }
        Ok(())
    }

    pub fn paint(&mut self, engine: &mut Engine, camera: Camera, seconds: f64) -> Result<RgbaImage, Message> {
        self.observe(engine, camera)?;
        let Stage { size, pixels_per_point, look, ref captions, .. } = self.stage;
        let palette = look.theme.palette();
        let copies = Copies::new(engine.world().topology, camera, look.shows_copies);
        let Device { renderer, picture, offscreen, .. } = &mut self.device;
        offscreen.frame(
            seconds,
            |target| {
                let mut pass = target.clear(palette.world);
                renderer.draw(&mut pass, size, picture, camera, 1.0);
                renderer.dim_outside_world(&mut pass, size, copies, colours(palette));
            },
            |ui| {
                if look.shows_labels {
                    paint_captions(ui, captions, engine, copies.scaled(pixels_per_point.recip()), seconds);
                }
            },
        )
    }
}

/// `copies` is in points.
fn paint_captions(ui: &egui::Ui, kind: &Captions, engine: &Engine, copies: Copies, seconds: f64) {
    let canvas = ui.max_rect();
    let (about, anchor, generation) = match kind {
        Captions::None => return,
        Captions::Scene(scene) => {
            let (caption, shown_for) = scene.caption_and_its_age(seconds);
            let opacity = captions::opacity_after(shown_for);
            let area = canvas.shrink(CAPTION_MARGIN);
            return captions::paint_scene(
                ui,
                &scene.title(),
                &caption,
                area,
                egui::Align2::LEFT_BOTTOM,
                None,
                opacity,
            );
        }
        Captions::Labels(about) => (about, &engine.schedule().anchor, engine.generation()),
        Captions::FrozenLabels(about, anchor, generation) => (about, anchor, generation),
    };
    let mut layout = AnnotationLayout::new(ui, canvas, Projection::new(copies, anchor, generation, about));
    for candidate in layout.choose(&about.script.annotations) {
        layout.add(candidate.annotation, candidate.appearance);
    }
    ui.painter().extend(layout.shapes);
}
