//! The window's surface and device, and the painting of a frame: the screen's scene, then the panels.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::TexturesDelta;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use crate::shared::crash_log;
use crate::shared::gpu::{self, AdapterCandidate, DeviceFault, DisplayHandle, Gpu, HangWatch};
use crate::shared::text::{Message, msg};
use crate::shared::ui::fault_injection;
use crate::shared::ui::painter::{PanelMeshes, PanelPainter};
use crate::shared::ui::screen::FrameTarget;

/// Configuring the surface may fail while the window changes. After this long, the device counts as lost.
const LONGEST_REFUSAL: Duration = Duration::from_secs(3);
/// An adapter that rejects a command this soon after opening is expected to do so again, and is avoided.
const PROBATION: Duration = Duration::from_secs(5);

pub struct Display {
    pub gpu: Gpu,
    pub format: TextureFormat,
    pub present_mode: PresentMode,
    window: Arc<Window>,
    display_handle: DisplayHandle,
    instance: wgpu::Instance,
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for.
    configured_px: Option<[u32; 2]>,
    /// When the current run of failures to configure the surface began.
    refused_since: Option<Instant>,
    painter: PanelPainter,
    hang_watch: HangWatch,
    opened_at: Instant,
    /// The descriptions of the adapters that are used only if no other works.
    avoided: Vec<String>,
}

impl Display {
    /// Opens the best adapter that can present to the window.
    pub fn open(display_handle: DisplayHandle, window: Arc<Window>) -> Result<Self, Message> {
        gpu::first_usable(Some(Arc::clone(&display_handle)), |candidate| {
            Self::on_adapter(candidate, &display_handle, &window)
        })
    }

    fn on_adapter(
        AdapterCandidate { instance, adapter }: AdapterCandidate,
        display_handle: &DisplayHandle,
        window: &Arc<Window>,
    ) -> Result<Self, Message> {
        let name = adapter.get_info().name;
        let cannot_show = || msg!("gpu-no-surface", adapter = name.as_str());
        let surface = instance.create_surface(Arc::clone(window)).map_err(|_| cannot_show())?;
        let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(&adapter);
        // The colours are already encoded as sRGB, so a format that does not encode them again is preferred.
        let is_plain_8_bit =
            |format: &&TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = *formats.iter().find(is_plain_8_bit).or(formats.first()).ok_or_else(cannot_show)?;
        // Some drivers wait for the monitor inside a FIFO present, and the engine cannot submit meanwhile.
        let present_mode = if present_modes.contains(&PresentMode::Mailbox) {
            PresentMode::Mailbox
        } else {
            PresentMode::AutoVsync
        };
        let mut gpu = Gpu::open(adapter)?;
        fault_injection::imitate_faulty_compiler(&mut gpu);
        let painter = gpu.try_compile(|| PanelPainter::new(&gpu, format))?;
        let mut display = Self {
            gpu,
            format,
            present_mode,
            window: Arc::clone(window),
            display_handle: Arc::clone(display_handle),
            instance,
            surface: Some(surface),
            configured_px: None,
            refused_since: None,
            painter,
            hang_watch: HangWatch::default(),
            opened_at: Instant::now(),
            avoided: Vec::new(),
        };
        // The window may be resized between reading its size and configuring the surface, so there are three
        // attempts.
        let is_shown =
            (0..3).any(|_| display.size_px().is_none_or(|size_px| display.configure(size_px).is_some()));
        if is_shown { Ok(display) } else { Err(cannot_show()) }
    }

    /// Opens a new device after a fault, and moves egui's textures to it.
    pub fn reopen(&mut self) -> Result<(), Message> {
        // A window can have only one swap chain. wgpu panics in this drop if the device was lost while presenting.
        crash_log::catch_driver_panic(|| self.drop_surface());
        // The report of a loss may be outstanding, and would clear the adapter of a refusal.
        if matches!(self.gpu.check(), Err(DeviceFault::Refused(_))) {
            self.gpu.run_callbacks();
        }
        if self.opened_at.elapsed() < PROBATION && matches!(self.gpu.check(), Err(DeviceFault::Refused(_))) {
            self.avoided.push(gpu::describe(&self.gpu.adapter));
        }
        if fault_injection::blocks_new_device() {
            return Err(msg!("gpu-no-adapter"));
        }
        let unless_avoided = |candidate: AdapterCandidate| {
            if self.avoided.contains(&gpu::describe(&candidate.adapter)) {
                return Err(msg!("gpu-no-adapter"));
            }
            Self::on_adapter(candidate, &self.display_handle, &self.window)
        };
        let mut fresh = gpu::first_usable(Some(Arc::clone(&self.display_handle)), unless_avoided)
            .or_else(|_| Self::open(Arc::clone(&self.display_handle), Arc::clone(&self.window)))?;
        fresh.painter.take_textures_of(&mut self.painter);
        fresh.avoided = std::mem::take(&mut self.avoided);
        *self = fresh;
        Ok(())
    }

    /// Uploads egui's new textures. Call this before painting, even in a frame that is skipped.
    pub fn add_textures(&mut self, textures: &mut TexturesDelta) {
        for (id, deltas) in textures.set.drain() {
            deltas.into_iter().for_each(|delta| self.painter.upload(id, delta));
        }
    }

    /// Frees the textures that egui has dropped. Call this after painting, even in a frame that is skipped.
    pub fn free_textures(&mut self, textures: &mut TexturesDelta) {
        textures.free.drain().for_each(|id| self.painter.free(id));
    }

    /// Marks the device as failed if earlier frames are overdue. Call this after painting, even in a frame that is
    /// skipped.
    pub fn watch_for_hang(&mut self) {
        self.hang_watch.look(&self.gpu);
    }

    /// Returns the size of a frame, or `None` if the window has no area.
    pub fn size_px(&self) -> Option<[u32; 2]> {
        let size: [u32; 2] = self.window.inner_size().into();
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        (!size.contains(&0)).then(|| size.map(|side| side.min(most)))
    }

    /// Paints and presents a frame. Returns false if the surface has no texture available just now. Unwinds if the
    /// device fails meanwhile.
    pub fn present(&mut self, panels: &PanelMeshes, scene: impl FnOnce(&mut FrameTarget<'_>)) -> bool {
        let Some(frame) = self.acquire() else { return false };
        fault_injection::on_frame_acquired(&self.gpu);
        self.paint(&frame.texture, panels, scene);
        if let Err(fault) = self.gpu.check() {
            // wgpu frees the frame of a lost device only on unwinding, and panics later if it is not freed.
            resume_unwind(Box::new(fault));
        }
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        true
    }

    /// Paints a frame into an image, for a screenshot.
    pub fn capture(
        &mut self,
        panels: &PanelMeshes,
        scene: impl FnOnce(&mut FrameTarget<'_>),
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
            std::thread::spawn(move || crash_log::catch_driver_panic(|| drop(surface)));
            // If the device does answer, this pause lets it release the window for the next swap chain.
            std::thread::sleep(gpu::RETRY_INTERVAL);
        } else {
            self.gpu.without_submissions(|| drop(surface));
        }
    }

    /// Sets the surface up for `size_px`. Returns `None` if that fails.
    fn configure(&mut self, size_px: [u32; 2]) -> Option<()> {
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(Arc::clone(&self.window)).ok();
        }
        let surface = self.surface.as_ref().filter(|_| !fault_injection::refuses_surface(&self.gpu))?;
        let mut config = surface.get_default_config(&self.gpu.adapter, size_px[0], size_px[1])?;
        config.format = self.format;
        config.present_mode = self.present_mode;
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.gpu.without_submissions(|| surface.configure(&self.gpu.device, &config));
        self.configured_px = pollster::block_on(scope.pop()).is_none().then_some(size_px);
        self.configured_px.map(drop)
    }

    /// Returns the texture for the next frame, or `None` if this frame has to be skipped.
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

    fn paint(
        &mut self,
        texture: &wgpu::Texture,
        panels: &PanelMeshes,
        scene: impl FnOnce(&mut FrameTarget<'_>),
    ) {
        let size_px = [texture.width(), texture.height()];
        let view = texture.create_view(&Default::default());
        let mut encoder = self.gpu.encoder();
        scene(&mut FrameTarget { encoder: &mut encoder, view: &view, size_px });
        self.painter.paint(&mut gpu::begin_pass(&mut encoder, &view, None), size_px, panels);
        self.gpu.submit([encoder.finish()]);
    }
}
