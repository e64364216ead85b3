//! The picture of the cells: requesting samples, colouring them, and drawing them.
//!
//! A *sample* holds the cells of an area at about the resolution at which they are shown. The worker, the
//! thread that holds the world, makes two: the main one, of the area in view, and a coarse *overview* for the
//! minimap. For the activity view it makes a third, of the cells that are about to change.

use std::rc::Rc;

use glam::DVec2;

use crate::life::document::{Status, ViewRequest};
use crate::life::engine::{Sample, SampleArea};
use crate::life::render::cells::{ColouredSample, Colouring, LifeRenderer, is_flashed_on, strobes};
use crate::life::render::theme_colours::{colours, to_rgba, world_palette};
use crate::life::render::{Camera, Copies, Viewport};
use crate::life::world::Rect;
use crate::shared::gpu;
use crate::shared::text::Message;
use crate::shared::ui::context::Context;
use crate::shared::ui::screen::FrameTarget;

/// The longest side of the overview, in texels.
const OVERVIEW_SIDE: u32 = 128;
/// Where the main sample does not cover the view yet, the overview is drawn as a placeholder at this
/// strength.
const PLACEHOLDER_STRENGTH: f32 = 0.4;
/// The largest texel of a placeholder, in pixels. A coarser one would flood the view with one colour.
const COARSEST_PLACEHOLDER: f64 = 64.0;
/// The longest side of the main sample in texels, unless the device allows less.
const LONGEST_SAMPLE_SIDE: u32 = 8192;

/// A picture with the sample that it was made from, so that it can be coloured again.
struct SampleLayer {
    picture: ColouredSample,
    source: Option<(Sample, Colouring)>,
}

impl SampleLayer {
    fn show(&mut self, renderer: &LifeRenderer, sample: Sample, colouring: Colouring) {
        self.picture.update(renderer, &sample, colouring.clone());
        self.source = Some((sample, colouring));
    }
}

pub struct CellView {
    /// Whether settled cells fade and active ones glow.
    pub shows_activity: bool,
    /// Shared by all tabs, since its pipelines are slow to compile.
    renderer: Rc<LifeRenderer>,
    main: SampleLayer,
    overview: SampleLayer,
    /// The request that was last sent to the worker.
    request: Option<ViewRequest>,
}

impl CellView {
    pub fn new(renderer: Rc<LifeRenderer>, cx: &Context) -> Self {
        let layer = || SampleLayer { picture: ColouredSample::new(&cx.gpu), source: None };
        Self { shows_activity: false, renderer, main: layer(), overview: layer(), request: None }
    }

    /// Returns the request for the worker, if it has changed. `minimap_area` is the part of the world that the
    /// minimap shows.
    pub fn new_request(
        &mut self,
        copies_px: Copies,
        minimap_area: Option<Rect>,
        wants_bounds: bool,
        cx: &Context,
    ) -> Option<ViewRequest> {
        let world = copies_px.topology.extent();
        let overview = minimap_area.map(|rect| {
            let crosses_edges = !world.holds(rect);
            SampleArea::covering(rect, OVERVIEW_SIDE, crosses_edges)
        });
        let longest_side = cx.gpu.device.limits().max_texture_dimension_2d.min(LONGEST_SAMPLE_SIDE);
        let view = copies_px.camera.sample_area(copies_px.alone(), longest_side);
        let request =
            ViewRequest { view: Some(view), overview, wants_bounds, wants_activity: self.shows_activity };
        let is_new = self.request != Some(request);
        self.request = Some(request);
        is_new.then_some(request)
    }

    pub fn forget_request(&mut self) {
        self.request = None;
    }

    pub fn has_requested_bounds(&self) -> bool {
        self.request.is_some_and(|request| request.wants_bounds)
    }

    /// Returns whether the picture is of the area that was last requested.
    pub fn is_current(&self) -> bool {
        let picture = &self.main.picture;
        self.request.is_some_and(|request| {
            request.view == picture.area()
                && (!self.shows_activity || request.view == picture.area_of_changes())
        })
    }

    /// Takes the sample for the activity view. Call it before [`Self::receive`] for the same update.
    pub fn receive_activity(&mut self, sample: Option<Sample>, status: &Status) {
        if let Some(sample) = sample {
            self.main.picture.set_changes(&self.renderer, &sample, status.epoch);
        }
    }

    pub fn receive(
        &mut self,
        main: Option<Sample>,
        overview: Option<Sample>,
        status: &Status,
        bounds: Option<Rect>,
        cx: &Context,
    ) {
        for (layer, sample, shows_activity) in
            [(&mut self.main, main, self.shows_activity), (&mut self.overview, overview, false)]
        {
            if let Some(sample) = sample {
                layer.show(
                    &self.renderer,
                    sample,
                    Colouring { shows_activity, ..colouring(status, bounds, cx) },
                );
            }
        }
    }

    /// Colours the samples again if the theme or a setting has changed.
    pub fn recolour(&mut self, cx: &Context) {
        let colours = colours(cx.theme().palette());
        let aged = cx.settings.age_colours;
        let shows_icons = cx.settings.icons;
        for (layer, shows_activity) in [(&mut self.main, self.shows_activity), (&mut self.overview, false)] {
            if let Some((sample, old)) = layer.source.take_if(|(_, old)| {
                (old.colours, old.aged, old.shows_icons, old.shows_activity)
                    != (colours, aged, shows_icons, shows_activity)
            }) {
                let palette = world_palette(cx.theme().palette(), &old.rule);
                layer.show(
                    &self.renderer,
                    sample,
                    Colouring { colours, palette, aged, shows_icons, shows_activity, ..old },
                );
            }
        }
    }

    /// Draws the main view, and the minimap over it. Both cameras are in pixels.
    pub fn draw(&self, target: &mut FrameTarget<'_>, copies: Copies, minimap: Option<Camera>, cx: &Context) {
        let palette = cx.theme().palette();
        let size_px = target.size_px;
        let camera = copies.camera;
        let mut pass = target.clear(palette.world);
        let is_sampled =
            self.main.picture.area().is_some_and(|area| camera.is_covered_by(area, copies.alone()));
        let is_fine = |area: SampleArea| area.texel_side() * camera.zoom <= COARSEST_PLACEHOLDER;
        if !is_sampled && self.overview.picture.area().is_some_and(is_fine) {
            self.renderer.draw(&mut pass, size_px, &self.overview.picture, camera, PLACEHOLDER_STRENGTH);
        }
        self.renderer.draw(&mut pass, size_px, &self.main.picture, camera, 1.0);
        self.renderer.dim_outside_world(&mut pass, size_px, copies, colours(palette));
        if let Some(minimap) = minimap {
            self.renderer.veil(&mut pass, size_px, minimap, None, to_rgba(palette.world));
            self.renderer.draw(&mut pass, size_px, &self.overview.picture, minimap, 1.0);
        }
    }

    /// Returns a picture of the main view alone, scaled down if necessary to `longest_side` pixels.
    pub fn capture(
        &self,
        copies_px: Copies,
        longest_side: f64,
        cx: &Context,
    ) -> Result<image::RgbaImage, Message> {
        let mut copies =
            copies_px.scaled((longest_side / copies_px.camera.viewport.size.max_element()).min(1.0));
        let size = copies.camera.viewport.size.round().max(DVec2::ONE);
        copies.camera.viewport = Viewport { corner: DVec2::ZERO, size };
        let size_px = size.as_uvec2().to_array();
        let texture = gpu::target_texture(&cx.gpu, size_px, cx.format);
        let view = texture.create_view(&Default::default());
        let mut encoder = cx.gpu.encoder();
        let mut target = FrameTarget { encoder: &mut encoder, view: &view, size_px };
        self.draw(&mut target, copies, None, cx);
        cx.gpu.submit([encoder.finish()]);
        gpu::read_picture(&cx.gpu, &texture)
    }
}

/// Returns whether the strobe guard is at work. Under a rule with B0 but without S8 that is run literally,
/// empty space flashes on in every other generation. While the world runs, the guard shows those generations
/// inverted, so that the background keeps its colour.
pub fn guards_against_strobing(status: &Status, cx: &Context) -> bool {
    cx.settings.strobe_guard && status.running && strobes(&status.world.rule)
}

fn colouring(status: &Status, bounds: Option<Rect>, cx: &Context) -> Colouring {
    let topology = status.world.topology;
    let population = status.population.to_f64();
    let inverted = guards_against_strobing(status, cx) && is_flashed_on(&status.world, population);
    Colouring {
        topology,
        rule: status.world.rule.clone(),
        palette: world_palette(cx.theme().palette(), &status.world.rule),
        generation: status.generation.clone(),
        population,
        bounds,
        epoch: status.epoch,
        colours: colours(cx.theme().palette()),
        aged: cx.settings.age_colours,
        shows_icons: cx.settings.icons,
        is_running: status.running,
        shows_activity: false,
        inverted,
    }
}
