//! The window's surface and device, and the painting of a frame: the screen's scene, then the panels.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::TexturesDelta;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use super::painter::{Painter, Panels};
use crate::shared::crash_log;
use crate::shared::gpu::{self, Desktop, DeviceFault, Gpu, Offer};
use crate::shared::text::{Message, msg};
use crate::shared::ui::fault_injection;
use crate::shared::ui::screen::Target;

/// A surface may be refused while the window changes, but not for longer than this.
const LONGEST_REFUSAL: Duration = Duration::from_secs(3);
/// An adapter that rejects a command this soon after opening would do so again.
const PROBATION: Duration = Duration::from_secs(5);

pub struct Display {
    pub gpu: Gpu,
    pub format: TextureFormat,
    pub present_mode: PresentMode,
    window: Arc<Window>,
    desktop: Desktop,
    instance: wgpu::Instance,
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for.
    configured_px: Option<[u32; 2]>,
    refused_since: Option<Instant>,
    painter: Painter,
    opened_at: Instant,
    /// The descriptions of adapters that are now the last resort.
    shunned: Vec<String>,
}

impl Display {
    /// On the best adapter that can really show the window.
    pub fn open(desktop: Desktop, window: Arc<Window>) -> Result<Self, Message> {
        gpu::first_usable(Some(Arc::clone(&desktop)), |offer| Self::on(offer, &desktop, &window))
    }

    fn on(
        Offer { instance, adapter }: Offer,
        desktop: &Desktop,
        window: &Arc<Window>,
    ) -> Result<Self, Message> {
        let name = adapter.get_info().name;
        let cannot_show = || msg!("gpu-no-surface", adapter = name.as_str());
        let surface = instance.create_surface(Arc::clone(window)).map_err(|_| cannot_show())?;
        let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(&adapter);
        let plain =
            |format: &&TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = *formats.iter().find(plain).or(formats.first()).ok_or_else(cannot_show)?;
        // Some drivers wait for the monitor inside a FIFO present, and the engine cannot submit meanwhile.
        let present_mode = if present_modes.contains(&PresentMode::Mailbox) {
            PresentMode::Mailbox
        } else {
            PresentMode::AutoVsync
        };
        let mut gpu = Gpu::open(adapter)?;
        fault_injection::imitate_faulty_compiler(&mut gpu);
        let painter = gpu.try_compile(|| Painter::new(&gpu, format))?;
        let mut display = Self {
            gpu,
            format,
            present_mode,
            window: Arc::clone(window),
            desktop: Arc::clone(desktop),
            instance,
            surface: Some(surface),
            configured_px: None,
            refused_since: None,
            painter,
            opened_at: Instant::now(),
            shunned: Vec::new(),
        };
        // The window may change its size between the question and the answer.
        let is_shown =
            (0..3).any(|_| display.size_px().is_none_or(|size_px| display.configure(size_px).is_some()));
        if is_shown { Ok(display) } else { Err(cannot_show()) }
    }

    /// Starts again on a new device after a fault.
    pub fn reopen(&mut self) -> Result<(), Message> {
        // A window takes one swap chain at a time. wgpu panics here if the device went in mid-present.
        crash_log::survive(|| self.drop_surface());
        if self.opened_at.elapsed() < PROBATION && matches!(self.gpu.check(), Err(DeviceFault::Refused(_))) {
            self.shunned.push(gpu::describe(&self.gpu.adapter));
        }
        if fault_injection::keeps_device_away() {
            return Err(msg!("gpu-no-adapter"));
        }
        let unless_shunned = |offer: Offer| match self.shunned.contains(&gpu::describe(&offer.adapter)) {
            true => Err(msg!("gpu-no-adapter")),
            false => Self::on(offer, &self.desktop, &self.window),
        };
        let mut fresh = gpu::first_usable(Some(Arc::clone(&self.desktop)), unless_shunned)
            .or_else(|_| Self::open(Arc::clone(&self.desktop), Arc::clone(&self.window)))?;
        fresh.painter.take_textures_of(&mut self.painter);
        fresh.shunned = std::mem::take(&mut self.shunned);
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
        fault_injection::while_frame_is_held(&self.gpu);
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
        let texture = gpu::target_texture(&self.gpu, self.size_px().unwrap_or([1, 1]), self.format);
        self.paint(&texture, panels, scene);
        gpu::read_picture(&self.gpu, &texture)
    }

    fn drop_surface(&mut self) {
        self.configured_px = None;
        let Some(surface) = self.surface.take() else { return };
        if self.gpu.check() == Err(DeviceFault::TimedOut) {
            // Dropping a surface waits for its device, which may never answer.
            std::thread::spawn(move || crash_log::survive(|| drop(surface)));
            // A device that does answer frees the window meanwhile, for the swap chain of the next.
            std::thread::sleep(gpu::RETRY_INTERVAL);
        } else {
            self.gpu.without_submissions(|| drop(surface));
        }
    }

    fn configure(&mut self, size_px: [u32; 2]) -> Option<()> {
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(Arc::clone(&self.window)).ok();
        }
        let surface = self.surface.as_ref().filter(|_| !fault_injection::refuses_surface(&self.gpu))?;
        let mut config = surface.get_default_config(&self.gpu.adapter, size_px[0], size_px[1])?;
        (config.format, config.present_mode) = (self.format, self.present_mode);
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.gpu.without_submissions(|| surface.configure(&self.gpu.device, &config));
        self.configured_px = pollster::block_on(scope.pop()).is_none().then_some(size_px);
        self.configured_px.map(drop)
    }

    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size_px = self.size_px()?;
        if self.configured_px != Some(size_px) && self.configure(size_px).is_none() {
            if self.refused_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_REFUSAL {
                self.gpu.report(DeviceFault::Lost);
            }
            return None;
        }
        self.refused_since = None;
        match self.surface.as_ref()?.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Some(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.configured_px = None;
                return Some(frame);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => self.configured_px = None,
            CurrentSurfaceTexture::Lost => self.drop_surface(),
        }
        None
    }

    fn paint(&mut self, texture: &wgpu::Texture, panels: &Panels, scene: impl FnOnce(&mut Target<'_>)) {
        let size_px = [texture.width(), texture.height()];
        let view = texture.create_view(&Default::default());
        let mut encoder = self.gpu.encoder();
        scene(&mut Target { encoder: &mut encoder, view: &view, size_px });
        self.painter.paint(&mut gpu::begin_pass(&mut encoder, &view, None), size_px, panels);
        self.gpu.submit([encoder.finish()]);
    }
}
