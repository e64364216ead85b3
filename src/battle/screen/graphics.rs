//! Holds the battle screen's [`Picture`], with the sprite atlas and the renderer that draw it. The stage is
//! the part of the window that the picture fills.

use egui::Rect;
use glam::{UVec2, Vec2, vec2};

use crate::battle::scene::Picture;
use crate::battle::sprites::{self, AtlasLoader, Layer, SpriteRenderer};
use crate::shared::gpu::Gpu;
use crate::shared::ui::context::Context;
use crate::shared::ui::screen::FrameTarget;

pub struct Graphics {
    loader: AtlasLoader,
    renderer: SpriteRenderer,
    picture: Picture,
    /// The stage's top left corner in the window, in pixels.
    corner: Vec2,
}

/// Returns an empty picture for an area of the window, given in pixels.
fn picture_for(pixels: Rect) -> Picture {
    Picture::new(vec2(pixels.width(), pixels.height()).ceil().as_uvec2())
}

impl Graphics {
    pub fn new(cx: &Context) -> Graphics {
        Graphics {
            loader: AtlasLoader::default(),
            renderer: SpriteRenderer::new(&cx.gpu, cx.format),
            picture: Picture::new(UVec2::ONE),
            corner: Vec2::ZERO,
        }
    }

    /// Rebuilds the atlas in the background if it is too coarse for a window of this size. Call it every
    /// frame.
    pub fn load(&mut self, gpu: &Gpu, pixels: Rect) {
        self.loader.poll(gpu, picture_for(pixels).pixels_per_unit);
    }

    pub fn is_loaded(&self) -> bool {
        self.loader.atlas().is_some()
    }

    /// Whether an atlas is being built. An earlier, coarser one may already be loaded.
    pub fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    /// Returns how much of the first atlas is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.loader.progress()
    }

    /// Starts an empty picture that fills this area of the window, given in pixels.
    pub fn begin(&mut self, pixels: Rect) -> &mut Picture {
        self.picture = picture_for(pixels);
        self.corner = vec2(pixels.left(), pixels.top());
        &mut self.picture
    }

    /// Draws the layers `beneath` and then the picture. Their origins are relative to the stage's corner.
    pub fn draw(&mut self, target: &mut FrameTarget<'_>, beneath: &[Layer]) {
        let background = self.picture.background;
        let Some(atlas) = self.loader.atlas() else {
            drop(target.clear(super::overlay::egui_colour(background)));
            return;
        };
        let layers = beneath.iter().copied().chain([self.picture.layer()]);
        let origin_in_window = |layer: Layer<'_>| layer.origin - self.corner / layer.pixels_per_unit;
        let layers: Vec<_> = layers.map(|layer| Layer { origin: origin_in_window(layer), ..layer }).collect();
        let surface = sprites::RenderTarget { view: target.view, size: target.size_px.into(), background };
        self.renderer.draw(target.encoder, &surface, atlas, &layers);
    }
}
