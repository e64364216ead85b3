//! The choices for a film of a battle.

use std::path::PathBuf;

use crate::shared::text::Language;
use crate::shared::video::FilmFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmSound {
    Both,
    Effects,
    Music,
    Silent,
}

impl FilmSound {
    pub(super) fn has_effects(self) -> bool {
        matches!(self, FilmSound::Both | FilmSound::Effects)
    }

    pub(super) fn has_music(self) -> bool {
        matches!(self, FilmSound::Both | FilmSound::Music)
    }
}

pub struct FilmOptions {
    /// The file, whose extension names the format.
    pub path: PathBuf,
    /// The width and height in pixels.
    pub size: [u32; 2],
    /// A GIF is silent whatever this says.
    pub sound: FilmSound,
    pub language: Language,
}

impl FilmOptions {
    /// A GIF is smaller by default, since it takes many times the bytes of a video.
    pub fn default_size(format: FilmFormat) -> [u32; 2] {
        if format == FilmFormat::Gif { [480, 270] } else { [1280, 720] }
    }
}
