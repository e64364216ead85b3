//! Writes a run as an animated GIF. A small area is magnified, and a large one is shrunk to show the density
//! of cells.

use std::io::{self, Write};

use super::{DensityMap, GifWriter};
use crate::life::world::{CellSource, Rect, Topology};

/// Larger areas are shrunk to at most this many pixels a side, and smaller ones magnified towards half of it.
const LONGEST_SIDE: u32 = 1024;
const MAX_MAGNIFICATION: u32 = 16;
/// The colours at the two ends of the palette, as red, green and blue.
const DEAD: [u8; 3] = [14, 17, 23];
const ALIVE: [u8; 3] = [126, 231, 176];
/// The bits of brightness that a pixel keeps, which gives a palette of 16 shades.
const SHADE_BITS: u8 = 4;

pub struct Animation<W: Write> {
    writer: GifWriter<W>,
    topology: Topology,
    area: Rect,
    /// The number of GIF pixels along the side of each pixel of the [`DensityMap`].
    magnification: usize,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
}

impl<W: Write> Animation<W> {
    /// Starts an animation of `area`, which may cross the world's joined edges.
    pub fn new(out: W, topology: Topology, area: Rect, delay_ms: u64) -> io::Result<Self> {
        let size = DensityMap::new(area.size, LONGEST_SIDE).size();
        let [width, height] = [size.width, size.height].map(|side| side as u32);
        let magnification = (LONGEST_SIDE / 2 / width.max(height)).clamp(1, MAX_MAGNIFICATION);
        let brightest = (1 << SHADE_BITS) - 1;
        let blend = |shade: u16, channel: usize| {
            ((u16::from(DEAD[channel]) * (brightest - shade) + u16::from(ALIVE[channel]) * shade) / brightest)
                as u8
        };
        let palette: Vec<u8> = (0..=brightest).flat_map(|shade| [0, 1, 2].map(|c| blend(shade, c))).collect();
        let [width, height] = [width, height].map(|side| (side * magnification) as u16);
        let writer = GifWriter::new(out, width, height, &palette)?;
        // Browsers slow down any frame that is shorter than two hundredths of a second.
        let delay = (delay_ms / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { writer, topology, area, magnification: magnification as usize, delay })
    }

    pub fn add_frame(&mut self, cell_source: &mut CellSource) -> io::Result<()> {
        let map = DensityMap::of(self.topology, self.area, LONGEST_SIDE, cell_source)?;
        let size = map.size();
        let scale = self.magnification;
        let width = size.width as usize * scale;
        let mut pixels = Vec::new();
        for row in map.levels().chunks(size.width as usize) {
            pixels.extend(row.iter().flat_map(|level| std::iter::repeat_n(level >> (8 - SHADE_BITS), scale)));
            // Repeat the row just added, to magnify vertically too.
            for _ in 1..scale {
                pixels.extend_from_within(pixels.len() - width..);
            }
        }
        self.writer.add_indexed_frame(pixels, self.delay)
    }

    pub fn finish(self) -> io::Result<W> {
        self.writer.finish()
    }
}
