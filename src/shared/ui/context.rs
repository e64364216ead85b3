//! The state that the window shares with every screen.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use winit::window::Window;

use super::keymap::Keymap;
use super::notices::Notices;
use super::request::Request;
use super::theme::Theme;
use super::timing::FrameTimes;
use crate::shared::gpu::Gpu;
use crate::shared::settings::Settings;
use crate::shared::text::{Language, Severity};
use crate::shared::waker::Waker;

pub struct Context {
    pub gpu: Gpu,
    /// The format of the window's frames.
    pub format: wgpu::TextureFormat,
    pub window: Arc<Window>,
    pub data_dir: PathBuf,
    /// The settings. Changes are saved when the window closes.
    pub settings: Settings,
    /// The settings as they were at the start, or when the keys were last saved. Only keys that differ are written.
    pub key_baseline: Arc<Mutex<Settings>>,
    /// The keys in force on the Life screen, which makes them from the settings.
    pub keymap: Arc<Keymap>,
    /// The language in use, which may differ from the one in the settings.
    pub language: Language,
    pub fullscreen: bool,
    pub notices: Notices,
    pub times: FrameTimes,
    pub waker: Waker,
    /// The requests that the window carries out after this frame.
    pub requests: Vec<Request>,
    /// The threads that are writing files. Closing the window waits for them.
    pub writers: Vec<JoinHandle<()>>,
}

impl Context {
    pub fn theme(&self) -> Theme {
        Theme::from_name(self.settings.theme.as_deref().unwrap_or_default())
    }

    /// Saves the keys now, in the background, since they would be much work to change again after a crash.
    pub fn save_keys(&mut self) {
        let settings = self.settings.clone();
        let baseline = Arc::clone(&self.key_baseline);
        let data_dir = self.data_dir.clone();
        let notifier = self.notices.notifier.clone();
        self.writers.push(std::thread::spawn(move || {
            let mut baseline = baseline.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) = settings.save_keys(&mut baseline, &data_dir) {
                notifier.post(Severity::Error, error);
            }
        }));
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }
}
