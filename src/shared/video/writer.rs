//! Writes a film to a file, in the format that the file's name asks for.

use std::path::Path;

use image::RgbaImage;

use super::encoding::Encoding;
use super::ffmpeg::Ffmpeg;
use super::format::{FilmFormat, FilmSpec, check_size};
use super::gif_writer::GifWriter;
use super::progress::{FilmError, FilmProgress};
use crate::shared::files::AtomicFile;
use crate::shared::text::{Message, in_file, msg};

/// A film that is being written. Dropping it unfinished leaves an older file of its name as it was.
pub struct FilmWriter {
    encoder: Encoder,
    /// The file's name, for messages.
    name: String,
    size: [u32; 2],
    has_frames: bool,
    progress: FilmProgress,
}

enum Encoder {
    Gif(GifWriter<AtomicFile>),
    Video(Encoding, AtomicFile),
}

impl FilmWriter {
    /// Checks that a film can be written to `path`, so that the long work before its first frame is not in vain.
    pub fn check(path: &Path) -> Result<FilmFormat, Message> {
        let check = || -> Result<_, Message> {
            let format = format_of(path)?;
            if format.needs_ffmpeg() {
                Ffmpeg::find()?.picture_options(format)?;
            }
            AtomicFile::create(path)?;
            Ok(format)
        };
        check().map_err(|cause| in_file(&path.display().to_string(), cause))
    }

    /// Starts a film. The writer counts its frames in `progress`, and stops when that is cancelled.
    pub fn create(path: &Path, spec: FilmSpec, progress: FilmProgress) -> Result<Self, Message> {
        Self::create_with(path, spec, progress, Ffmpeg::find)
    }

    pub(super) fn create_with(
        path: &Path,
        spec: FilmSpec,
        progress: FilmProgress,
        find_ffmpeg: impl FnOnce() -> Result<Ffmpeg, Message>,
    ) -> Result<Self, Message> {
        let start = || -> Result<_, Message> {
            let format = format_of(path)?;
            check_size(spec.size)?;
            let file = AtomicFile::create(path)?;
            if format.needs_ffmpeg() {
                let encoding = Encoding::start(find_ffmpeg()?, format, spec, file.scratch_folder()?)?;
                return Ok(Encoder::Video(encoding, file));
            }
            Ok(Encoder::Gif(GifWriter::new(file, spec.size.map(|side| side as u16), spec.rate.gif_delay())?))
        };
        let name = path.display().to_string();
        let encoder = start().map_err(|cause| in_file(&name, cause))?;
        Ok(Self { encoder, name, size: spec.size, has_frames: false, progress })
    }

    /// Adds a frame, whose alpha channel is ignored. This waits for the encoder, so no frame is ever dropped.
    ///
    /// # Panics
    /// If the frame has not the size that the film was created with.
    pub fn add_frame(&mut self, frame: RgbaImage) -> Result<(), FilmError> {
        assert_eq!([frame.width(), frame.height()], self.size, "every frame has the film's size");
        self.progress.check()?;
        let added = match &mut self.encoder {
            Encoder::Gif(writer) => writer.add_frame(frame).map_err(FilmError::from),
            Encoder::Video(encoding, _) => encoding.add_frame(frame, &self.progress),
        };
        added.map_err(|error| named(&self.name, error))?;
        self.has_frames = true;
        self.progress.count_frame();
        Ok(())
    }

    /// Appends to the sound track, at any time before the end. The samples are between -1 and 1, and the channels take
    /// turns. They are ignored if the film has no sound.
    pub fn add_sound(&mut self, samples: &[f32]) -> Result<(), FilmError> {
        self.progress.check()?;
        let Encoder::Video(encoding, _) = &mut self.encoder else { return Ok(()) };
        encoding.add_sound(samples).map_err(|error| named(&self.name, error.into()))
    }

    /// Completes the film, and only then puts it in the place of any older file.
    pub fn finish(self) -> Result<(), FilmError> {
        let finish = || -> Result<(), FilmError> {
            if !self.has_frames {
                return Err(msg!("video-no-frames").into());
            }
            let file = match self.encoder {
                Encoder::Gif(writer) => writer.finish()?,
                Encoder::Video(encoding, mut file) => {
                    encoding.finish(&mut file, &self.progress)?;
                    file
                }
            };
            self.progress.check()?;
            Ok(file.commit()?)
        };
        finish().map_err(|error| named(&self.name, error))
    }
}

fn format_of(path: &Path) -> Result<FilmFormat, Message> {
    FilmFormat::of(path).ok_or_else(|| msg!("video-extension"))
}

/// Adds the file's name to the cause of a failure.
fn named(name: &str, error: FilmError) -> FilmError {
    match error {
        FilmError::Cancelled => error,
        FilmError::Failed(cause) => in_file(name, cause).into(),
    }
}
