//! Encoding an animated GIF that loops for ever, for the animation of a run and for recordings of the window.

use std::io::{self, Write};

/// How coarsely a frame's colours are sampled to choose its palette, from 1 (best) to 30 (fastest).
const QUANTIZER_SPEED: i32 = 20;

/// Every frame covers the whole image. Delays are in hundredths of a second.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    width: u16,
    height: u16,
}

impl<W: Write> GifWriter<W> {
    /// `palette` has three bytes (red, green, blue) for each colour. Only indexed frames need it.
    pub fn new(out: W, width: u16, height: u16, palette: &[u8]) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(out, width, height, palette).map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        Ok(Self { encoder, width, height })
    }

    /// Adds a frame that has an index into the palette for each pixel, row by row.
    pub fn add_indexed_frame(&mut self, pixels: Vec<u8>, delay: u16) -> io::Result<()> {
        let Self { width, height, .. } = *self;
        let frame = gif::Frame { width, height, delay, buffer: pixels.into(), ..Default::default() };
        self.encoder.write_frame(&frame).map_err(to_io_error)
    }

    /// Adds a frame that has four bytes for each pixel, row by row. It is reduced to 256 colours of its own.
    pub fn add_rgba_frame(&mut self, pixels: &mut [u8], delay: u16) -> io::Result<()> {
        let mut frame = gif::Frame::from_rgba_speed(self.width, self.height, pixels, QUANTIZER_SPEED);
        frame.delay = delay;
        self.encoder.write_frame(&frame).map_err(to_io_error)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(to_io_error)
    }
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
