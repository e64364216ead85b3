//! A run as an animated GIF. Small areas are magnified, and large ones show the density of cells.

use std::io::{self, Write};

use super::{GifWriter, Shades};
use crate::life::world::{Rect, Supply, Topology};

/// Larger areas are shrunk to this many pixels a side, and smaller ones magnified towards half of it.
const LONGEST_SIDE: u32 = 1024;
const MAX_MAGNIFICATION: u32 = 16;
const DEAD: [u8; 3] = [14, 17, 23];
const ALIVE: [u8; 3] = [126, 231, 176];
/// The palette has 2^4 shades.
const SHADE_BITS: u8 = 4;

pub struct Animation<W: Write> {
    writer: GifWriter<W>,
    topology: Topology,
    area: Rect,
    magnification: usize,
    /// In hundredths of a second.
    delay: u16,
}

impl<W: Write> Animation<W> {
    /// `area` may lie across seams.
    pub fn new(out: W, topology: Topology, area: Rect, delay_ms: u64) -> io::Result<Self> {
        let size = Shades::new(area.size, LONGEST_SIDE).size();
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
        // Browsers slow down anything quicker than two hundredths.
        let delay = (delay_ms / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { writer, topology, area, magnification: magnification as usize, delay })
    }

    pub fn add_frame(&mut self, supply: &mut Supply) -> io::Result<()> {
        let shades = Shades::of(self.topology, self.area, LONGEST_SIDE, supply)?;
        let (size, scale) = (shades.size(), self.magnification);
        let width = size.width as usize * scale;
        let mut pixels = Vec::new();
        for row in shades.levels().chunks(size.width as usize) {
            pixels.extend(row.iter().flat_map(|level| std::iter::repeat_n(level >> (8 - SHADE_BITS), scale)));
            (1..scale).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
        }
        self.writer.add_indexed_frame(pixels, self.delay)
    }

    pub fn finish(self) -> io::Result<W> {
        self.writer.finish()
    }
}
