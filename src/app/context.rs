//! What the shell lends to the screens.

use std::path::PathBuf;
use std::sync::Arc;

use super::notices::Notices;
use super::screen::ScreenId;
use super::theme::Theme;
use super::timing::FrameTimes;
use crate::gpu::Gpu;
use crate::text::Language;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub language: Option<Language>,
    pub theme: String,
    pub volume: f32,
    pub muted: bool,
    pub window_size: Option<[u32; 2]>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { language: None, theme: String::new(), volume: 0.7, muted: false, window_size: None }
    }
}

pub struct Context {
    pub gpu: Gpu,
    /// The format of the window's frames.
    pub format: wgpu::TextureFormat,
    pub data_dir: PathBuf,
    /// Changes are remembered when the window closes.
    pub settings: Settings,
    /// The language on show.
    pub language: Language,
    pub fullscreen: bool,
    pub notices: Notices,
    pub times: FrameTimes,
    pub waker: Waker,
    /// Carried out by the shell after this frame.
    pub requests: Vec<Request>,
}

/// What only the shell can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Show(ScreenId),
    SetLanguage(Language),
    ToggleFullscreen,
    Screenshot,
    Help,
    /// Fetches the clipboard's text for [`super::screen::Screen::receive`].
    Clipboard,
    Cancel,
    Quit,
}

/// Asks for one frame, from any thread.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        self.0();
    }
}

impl Context {
    pub fn theme(&self) -> Theme {
        Theme::from_name(&self.settings.theme)
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// A path in the pictures folder that is named by the time, and not yet taken.
    pub fn picture_path(&self, extension: &str) -> PathBuf {
        let time = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S%.3f").to_string().replace('.', "-");
        self.data_dir.join("pictures").join(format!("lifefield-{time}.{extension}"))
    }
}
