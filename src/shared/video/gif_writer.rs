//! Encodes an animated GIF that loops for ever. Each frame has a palette of its own, and holds only the pixels that
//! differ from the frame before.

use std::io::{self, Write};
use std::ops::Range;

use image::RgbaImage;

use super::gif_palette;

pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
    previous: Option<RgbaImage>,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, [width, height]: [u16; 2], delay: u16) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(to_io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io_error)?;
        Ok(Self { encoder, delay, previous: None })
    }

    /// Adds a frame of the GIF's size. Its alpha channel is ignored.
    pub fn add_frame(&mut self, picture: RgbaImage) -> io::Result<()> {
        let (columns, rows) = match &self.previous {
            // A frame cannot be empty, so one that changes nothing is a single transparent pixel.
            Some(previous) => changed_area(previous, &picture).unwrap_or((0..1, 0..1)),
            None => (0..picture.width() as usize, 0..picture.height() as usize),
        };
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            let now = row(&picture, y);
            let before = self.previous.as_ref().map(|previous| row(previous, y));
            pixels.extend(columns.clone().map(|x| {
                let [red, green, blue, _] = now[x];
                before.is_none_or(|before| before[x] != now[x]).then_some([red, green, blue])
            }));
        }
        let reduced = gif_palette::reduce(&pixels);
        let frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: reduced.transparent,
            palette: Some(reduced.palette),
            buffer: reduced.indices.into(),
            ..Default::default()
        };
        self.previous = Some(picture);
        self.encoder.write_frame(&frame).map_err(to_io_error)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(to_io_error)
    }
}

fn row(picture: &RgbaImage, y: usize) -> &[[u8; 4]] {
    let width = picture.width() as usize;
    &picture.as_raw().as_chunks().0[y * width..][..width]
}

/// Returns the columns and the rows of the smallest rectangle that holds every pixel in which two pictures differ.
fn changed_area(before: &RgbaImage, now: &RgbaImage) -> Option<(Range<usize>, Range<usize>)> {
    let changed_rows = (0..now.height() as usize).filter(|&y| row(before, y) != row(now, y));
    let areas = changed_rows.filter_map(|y| {
        let pairs = || row(before, y).iter().zip(row(now, y));
        let left = pairs().position(|(old, new)| old != new)?;
        let right = pairs().rposition(|(old, new)| old != new)?;
        Some((left..right + 1, y..y + 1))
    });
    areas.reduce(|(columns, rows), (more_columns, next_row)| {
        (columns.start.min(more_columns.start)..columns.end.max(more_columns.end), rows.start..next_row.end)
    })
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
