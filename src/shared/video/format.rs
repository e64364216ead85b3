//! What kind of film is written: its format, size, frame rate and sound.

use std::path::Path;

use crate::shared::text::{Message, msg};

/// The most pixels along either side of a film, which is enough for 4K.
const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    Gif,
    Mp4,
    WebM,
}

impl FilmFormat {
    pub const ALL: [Self; 3] = [Self::Gif, Self::Mp4, Self::WebM];

    /// Returns the format that the extension of `path` names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gif => "GIF",
            Self::Mp4 => "MP4",
            Self::WebM => "WebM",
        }
    }

    pub fn needs_ffmpeg(self) -> bool {
        self != Self::Gif
    }
}

/// So many `frames` in so many `seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRate {
    pub(super) frames: u32,
    pub(super) seconds: u32,
}

impl FrameRate {
    /// A GIF shows 50, 25, 20 or 10 frames a second exactly, but not 30 or 60.
    pub fn per_second(frames: u32) -> Self {
        Self { frames: frames.max(1), seconds: 1 }
    }

    /// The delay is kept between a millisecond and ten minutes.
    pub fn from_delay_ms(delay: u64) -> Self {
        Self { frames: 1000, seconds: delay.clamp(1, 600_000) as u32 }
    }

    pub fn seconds_per_frame(self) -> f64 {
        f64::from(self.seconds) / f64::from(self.frames)
    }

    /// Returns the rate at which a GIF of this rate really plays.
    pub fn in_a_gif(self) -> Self {
        Self::from_delay_ms(10 * u64::from(self.gif_delay()))
    }

    /// Returns how long a GIF shows each frame, in hundredths of a second. Browsers slow down any frame that is
    /// shorter than two.
    pub(super) fn gif_delay(self) -> u16 {
        (u64::from(self.seconds) * 100 / u64::from(self.frames)).clamp(2, u16::MAX.into()) as u16
    }
}

/// The layout of a sound track's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundFormat {
    /// Samples a second, in each channel.
    pub sample_rate: u32,
    pub channels: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FilmSpec {
    /// The width and height of each frame. MP4 and WebM need even sides, so there an odd side gains a pixel.
    pub size: [u32; 2],
    pub rate: FrameRate,
    /// A GIF has no sound, and ignores this.
    pub sound: Option<SoundFormat>,
}

pub(super) fn check_size(size: [u32; 2]) -> Result<(), Message> {
    if size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Ok(());
    }
    Err(msg!("video-size-limit", size = format!("{}x{}", size[0], size[1]), limit = LONGEST_SIDE))
}

/// Reads the size of a film: `WIDTHxHEIGHT` in pixels, or one of `480p`, `720p`, `1080p`, `1440p` and `4k`.
pub fn parse_size(text: &str) -> Result<[u32; 2], Message> {
    let size = match text.trim().to_lowercase().as_str() {
        "480p" => Some([854, 480]),
        "720p" => Some([1280, 720]),
        "1080p" => Some([1920, 1080]),
        "1440p" => Some([2560, 1440]),
        "2160p" | "4k" => Some([3840, 2160]),
        sides => sides
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some([width.trim().parse().ok()?, height.trim().parse().ok()?])),
    };
    let size = size.ok_or_else(|| msg!("video-size-unreadable", size = text))?;
    check_size(size).map(|()| size)
}
