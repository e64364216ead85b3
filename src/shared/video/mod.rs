//! Writing films: frames go in, and a GIF, MP4 or WebM file comes out. Nothing here needs a window or a graphics
//! adapter.
//!
//! To make a film, create a [`FilmWriter`], add its frames and any sound, and finish it. To draw the frames on the
//! GPU, use `ui::offscreen`, or without text `gpu::read_picture`. Only a frame or two is in memory at a time, and the
//! file is replaced only by a finished film.

mod encoding;
mod ffmpeg;
mod format;
mod gif_palette;
mod gif_writer;
mod progress;
#[cfg(test)]
mod tests;
mod writer;

pub use ffmpeg::Ffmpeg;
pub use format::{FilmFormat, FilmSpec, FrameRate, SoundFormat, parse_size};
pub use progress::{FilmError, FilmProgress};
pub use writer::FilmWriter;
