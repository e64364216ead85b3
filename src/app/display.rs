//! The window's surface and device, and the painting of a frame: the screen's scene, then the panels.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use egui::TexturesDelta;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::drill;
use super::painter::{Painter, Panels};
use super::screen::Target;
use crate::gpu::Gpu;
use crate::render;
use crate::text::{Message, msg};

pub struct Display {
    pub gpu: Gpu,
    pub format: TextureFormat,
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for.
    configured_px: Option<[u32; 2]>,
    painter: Painter,
}

impl Display {
    pub fn open(instance: wgpu::Instance, window: Arc<Window>) -> Result<Self, Message> {
        // With no driver at all there is no surface either, and the missing driver is the cause to name.
        let surface = instance.create_surface(Arc::clone(&window)).map_err(|_| msg!("gpu-no-adapter"))?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain =
            |format: &&TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = *formats.iter().find(plain).or(formats.first()).ok_or_else(|| msg!("gpu-no-adapter"))?;
        let painter = Painter::new(&gpu, format);
        Ok(Self { gpu, format, window, instance, surface: Some(surface), configured_px: None, painter })
    }

    /// Starts again on a new device after a fault.
    pub fn reopen(&mut self) -> Result<(), Message> {
        // A window takes one swap chain at a time. wgpu panics here if the device went in mid-present.
        let surface = self.surface.take();
        let _ = catch_unwind(AssertUnwindSafe(|| drop(surface)));
        if drill::keeps_device_away() {
            return Err(msg!("gpu-no-adapter"));
        }
        let mut fresh = Self::open(self.instance.clone(), Arc::clone(&self.window))?;
        fresh.painter.take_textures_of(&mut self.painter);
        *self = fresh;
        Ok(())
    }

    /// Call before painting, on skipped frames too.
    pub fn add_textures(&mut self, textures: &mut TexturesDelta) {
        for (id, deltas) in textures.set.drain() {
            deltas.into_iter().for_each(|delta| self.painter.upload(id, delta));
        }
    }

    /// Call after painting, on skipped frames too.
    pub fn free_textures(&mut self, textures: &mut TexturesDelta) {
        textures.free.drain().for_each(|id| self.painter.free(id));
    }

    /// The size of a frame, unless the window has none.
    pub fn size_px(&self) -> Option<[u32; 2]> {
        let size: [u32; 2] = self.window.inner_size().into();
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        (!size.contains(&0)).then(|| size.map(|side| side.min(most)))
    }

    /// Paints and shows a frame. Returns false if the surface had none to give just now.
    /// Unwinds if the device fails meanwhile.
    pub fn present(&mut self, panels: &Panels, scene: impl FnOnce(&mut Target<'_>)) -> bool {
        let Some(frame) = self.acquire() else { return false };
        drill::while_frame_is_held(&self.gpu);
        self.paint(&frame.texture, panels, scene);
        if let Err(fault) = self.gpu.check() {
            // wgpu frees the frame of a lost device only on unwinding, and panics later if it is not freed.
            resume_unwind(Box::new(fault));
        }
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        true
    }

    /// Paints a frame into a picture instead.
    pub fn capture(
        &mut self,
        panels: &Panels,
        scene: impl FnOnce(&mut Target<'_>),
    ) -> Result<image::RgbaImage, Message> {
        let texture = render::target_texture(&self.gpu, self.size_px().unwrap_or([1, 1]), self.format);
        self.paint(&texture, panels, scene);
        render::read_picture(&self.gpu, &texture)
    }

    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size_px = self.size_px()?;
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(Arc::clone(&self.window)).ok();
        }
        let surface = self.surface.as_ref()?;
        if self.configured_px != Some(size_px) {
            let mut config = surface.get_default_config(&self.gpu.adapter, size_px[0], size_px[1])?;
            config.format = self.format;
            config.present_mode = wgpu::PresentMode::AutoVsync;
            // wgpu refuses if the engine's thread submits at that very moment, which is no fault.
            let accepted = (0..8).any(|_| {
                let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
                surface.configure(&self.gpu.device, &config);
                pollster::block_on(scope.pop()).is_none()
            });
            self.configured_px = accepted.then_some(size_px);
            self.configured_px?;
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Some(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.configured_px = None;
                return Some(frame);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.configured_px = None,
            CurrentSurfaceTexture::Lost => (self.surface, self.configured_px) = (None, None),
        }
        None
    }

    fn paint(&mut self, texture: &wgpu::Texture, panels: &Panels, scene: impl FnOnce(&mut Target<'_>)) {
        let size_px = [texture.width(), texture.height()];
        let view = texture.create_view(&Default::default());
        let mut encoder = self.gpu.encoder();
        scene(&mut Target { encoder: &mut encoder, view: &view, size_px });
        self.painter.paint(&mut render::begin_pass(&mut encoder, &view, None), size_px, panels);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
