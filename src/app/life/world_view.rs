//! The world on the screen: asking for samples, colouring those that come, and drawing them.

use egui::Color32;
use glam::{DVec2, Vec4};

use crate::app::context::Context;
use crate::app::screen::Target;
use crate::app::theme::Palette;
use crate::document::{Status, ViewRequest};
use crate::engine::{Sample, View};
use crate::life::{Edges, World};
use crate::render::life::{Colouring, Colours, LifeRenderer, Picture};
use crate::render::{self, Camera, Viewport};
use crate::text::Message;

/// The longest side of the sample of the whole world, in texels.
const OVERVIEW_SIDE: u32 = 160;
/// The overview stands in faintly for cells that have not been sampled yet.
const STAND_IN_STRENGTH: f32 = 0.4;

/// A picture with the sample that it was made from, so that it can be coloured again.
struct Layer {
    picture: Picture,
    source: Option<(Sample, Colouring)>,
}

impl Layer {
    fn show(&mut self, renderer: &LifeRenderer, sample: Sample, colouring: Colouring) {
        self.picture.update(renderer, &sample, colouring);
        self.source = Some((sample, colouring));
    }
}

pub struct WorldView {
    renderer: LifeRenderer,
    main: Layer,
    overview: Layer,
    /// What the worker was last asked for.
    request: Option<ViewRequest>,
}

impl WorldView {
    pub fn new(cx: &Context) -> Self {
        let layer = || Layer { picture: Picture::new(&cx.gpu), source: None };
        Self {
            renderer: LifeRenderer::new(&cx.gpu, cx.format),
            main: layer(),
            overview: layer(),
            request: None,
        }
    }

    /// What to ask the worker for, if that has changed.
    pub fn new_request(
        &mut self,
        camera_px: Camera,
        world: World,
        follows: bool,
        cx: &Context,
    ) -> Option<ViewRequest> {
        let level =
            world.size.width.max(world.size.height).div_ceil(OVERVIEW_SIDE).next_power_of_two().ilog2();
        let extent = View::extent(world.size, level);
        let overview = View { level, col: 0, row: 0, width: extent.width, height: extent.height };
        let view = camera_px.view(world, cx.gpu.device.limits().max_texture_dimension_2d.min(8192));
        let request = ViewRequest { view: Some(view), overview: Some(overview), follows };
        (self.request.replace(request) != Some(request)).then_some(request)
    }

    /// Whether the picture is of the view that was last asked for.
    pub fn is_current(&self) -> bool {
        self.request.is_some_and(|request| request.view == self.main.picture.view())
    }

    pub fn receive(&mut self, main: Option<Sample>, overview: Option<Sample>, status: &Status, cx: &Context) {
        for (layer, sample) in [(&mut self.main, main), (&mut self.overview, overview)] {
            if let Some(sample) = sample {
                layer.show(&self.renderer, sample, colouring(status, cx));
            }
        }
    }

    /// Follows a change of theme or of settings.
    pub fn recolour(&mut self, cx: &Context) {
        let (colours, aged) = (colours(cx.theme().palette()), cx.settings.age_colours);
        for layer in [&mut self.main, &mut self.overview] {
            if let Some((sample, old)) =
                layer.source.take_if(|(_, old)| (old.colours, old.aged) != (colours, aged))
            {
                layer.show(&self.renderer, sample, Colouring { colours, aged, ..old });
            }
        }
    }

    /// Cameras are in pixels. The minimap is drawn over the main view.
    pub fn draw(
        &self,
        target: &mut Target<'_>,
        camera: Camera,
        minimap: Option<Camera>,
        world: World,
        cx: &Context,
    ) {
        let (palette, size_px) = (cx.theme().palette(), target.size_px);
        let beyond_edges = palette.world.lerp_to_gamma(palette.line, 0.3);
        let mut pass = target.clear(if world.edges == Edges::Dead { beyond_edges } else { palette.world });
        if !self.main.picture.view().is_some_and(|view| camera.is_covered_by(view, world)) {
            self.renderer.draw(&mut pass, size_px, &self.overview.picture, camera, STAND_IN_STRENGTH);
        }
        self.renderer.draw(&mut pass, size_px, &self.main.picture, camera, 1.0);
        if let Some(minimap) = minimap {
            self.renderer.draw(&mut pass, size_px, &self.overview.picture, minimap, 1.0);
        }
    }

    /// A picture of the view alone, scaled down if need be to `longest_side` pixels.
    pub fn photograph(
        &self,
        camera_px: Camera,
        longest_side: f64,
        world: World,
        cx: &Context,
    ) -> Result<image::RgbaImage, Message> {
        let camera = camera_px.scaled((longest_side / camera_px.viewport.size.max_element()).min(1.0));
        let size = camera.viewport.size.round().max(DVec2::ONE);
        let size_px = size.as_uvec2().to_array();
        let texture = render::target_texture(&cx.gpu, size_px, cx.format);
        let (view, mut encoder) = (texture.create_view(&Default::default()), cx.gpu.encoder());
        let mut target = Target { encoder: &mut encoder, view: &view, size_px };
        self.draw(
            &mut target,
            Camera { viewport: Viewport { corner: DVec2::ZERO, size }, ..camera },
            None,
            world,
            cx,
        );
        cx.gpu.queue.submit([encoder.finish()]);
        render::read_picture(&cx.gpu, &texture)
    }
}

/// Under B0 without S8, empty space flashes on in every other generation. The guard shows those
/// generations inverted while the world runs, so that the background stays dark.
pub fn guards_against_strobing(status: &Status, cx: &Context) -> bool {
    cx.settings.strobe_guard
        && status.running
        && status.world.rule.has_b0()
        && !status.world.rule.next(true, 8)
}

fn colouring(status: &Status, cx: &Context) -> Colouring {
    let Status { world, generation, population, era, .. } = *status;
    let inverted = guards_against_strobing(status, cx) && population > world.size.area() / 2;
    Colouring {
        world,
        generation,
        population,
        era,
        colours: colours(cx.theme().palette()),
        aged: cx.settings.age_colours,
        inverted,
    }
}

fn colours(palette: &Palette) -> Colours {
    let vector = |colour: Color32| Vec4::from(colour.to_normalized_gamma_f32());
    let grid = palette.world.lerp_to_gamma(palette.line, 0.55);
    Colours {
        empty: vector(palette.world),
        grid: vector(grid),
        cells: palette.cells.map(vector),
        trail: vector(palette.trail),
    }
}
