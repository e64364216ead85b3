//! What the shell lends to the screens.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use super::notices::Notices;
use super::screen::ScreenId;
use super::theme::Theme;
use super::timing::FrameTimes;
use crate::gpu::Gpu;
use crate::store::{Settings, StoreChoice};
use crate::text::Language;

pub struct Context {
    pub gpu: Gpu,
    /// The format of the window's frames.
    pub format: wgpu::TextureFormat,
    pub data_dir: PathBuf,
    pub store: StoreChoice,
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
    /// Threads that are writing files, which closing waits for.
    pub writers: Vec<JoinHandle<()>>,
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
        Theme::from_name(self.settings.theme.as_deref().unwrap_or_default())
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }
}
