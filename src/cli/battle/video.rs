//! `lifefield battle --video`: its options, and the progress bar and Ctrl+C while the film is made.

use std::path::{Path, PathBuf};

use crate::battle::game::Record;
use crate::cli::Failure;
use crate::shared::text::{Language, Message, msg};
use crate::shared::video::{self, FilmFormat, FilmWriter};

#[derive(clap::Args)]
#[command(next_help_heading = "Headless options")]
#[group(skip)]
pub struct VideoOptions {
    /// Film the battle as .mp4 or .webm, with its sound, or as .gif; the first two need ffmpeg
    #[arg(long, value_name = "FILE", value_parser = parse_path)]
    video: Option<PathBuf>,
    /// The film's size in pixels, or 480p, 720p, 1080p, 1440p or 4k [default: 720p; for a GIF, 480x270]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "video")]
    film_size: Option<[u32; 2]>,
    /// What is heard in the film; --mute leaves the sound out
    #[arg(long, value_enum, default_value = "both", requires = "video", conflicts_with = "mute")]
    sound: SoundOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SoundOption {
    Both,
    Effects,
    Music,
}

fn parse_path(text: &str) -> Result<PathBuf, &'static str> {
    FilmFormat::of(Path::new(text)).map(|_| text.into()).ok_or("the name must end in .mp4, .webm or .gif")
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    video::parse_size(text).map_err(|error| error.to_string())
}

impl VideoOptions {
    pub fn is_given(&self) -> bool {
        self.video.is_some()
    }

    /// Fails if the film could not be written, so that no long battle is fought in vain.
    pub fn check(&self) -> Result<(), Failure> {
        let Some(path) = &self.video else { return Ok(()) };
        if !cfg!(feature = "window") {
            // The film's text is drawn by the window's code.
            return Err(msg!("window-not-built").into());
        }
        FilmWriter::check(path)?;
        crate::shared::gpu::Gpu::headless()?;
        Ok(())
    }

    /// Films `record`, if a film was asked for.
    #[cfg(feature = "window")]
    pub fn film(&self, record: Record, is_muted: bool, language: Language) -> Result<(), Message> {
        use crate::battle::screen::film::{FilmOptions, FilmSound, make_film};
        use crate::cli::interrupt;
        use crate::cli::progress::ProgressBar;

        let Some((path, format)) = self.video.as_ref().and_then(|path| Some((path, FilmFormat::of(path)?)))
        else {
            return Ok(());
        };
        let sound = match self.sound {
            _ if is_muted => FilmSound::Silent,
            SoundOption::Both => FilmSound::Both,
            SoundOption::Effects => FilmSound::Effects,
            SoundOption::Music => FilmSound::Music,
        };
        let size = self.film_size.unwrap_or(FilmOptions::default_size(format));
        let options = FilmOptions { path: path.clone(), size, sound, language };
        let gpu = crate::shared::gpu::Gpu::headless()?;
        let progress = video::FilmProgress::default();
        let has_output = true;
        interrupt::listen(has_output);
        let outcome = std::thread::scope(|scope| {
            let filming = scope.spawn(|| make_film(record, &options, &gpu, &progress));
            let mut bar = ProgressBar::new("Filming");
            while !filming.is_finished() {
                if interrupt::requested() {
                    progress.cancel();
                }
                let frames = || format!("frame {} of {}", progress.frames_done(), progress.frames_expected());
                bar.show(progress.fraction().into(), frames);
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
            filming.join()
        });
        Ok(outcome.map_err(|_| msg!("battle-film-stopped"))??)
    }

    #[cfg(not(feature = "window"))]
    pub fn film(&self, _: Record, _: bool, _: Language) -> Result<(), Message> {
        Ok(())
    }
}
