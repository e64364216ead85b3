//! A small grey picture of an area of any size, for thumbnails and animations.

use super::source::{STRIP_ROWS, Source};
use crate::life::{Cells, Rect, Size, low_bits};
use crate::text::Message;

/// Counts the live cells under each pixel, a strip at a time.
pub struct Shades {
    /// A pixel covers a square of 2^`shift` cells a side.
    shift: u32,
    size: Size,
    counts: Vec<u32>,
}

impl Shades {
    /// An empty picture of `area` cells, with at most `longest_side` pixels a side.
    pub fn new(area: Size, longest_side: u32) -> Self {
        let scale = area.width.max(area.height).div_ceil(longest_side).next_power_of_two();
        let size = Size { width: area.width.div_ceil(scale), height: area.height.div_ceil(scale) };
        Self { shift: scale.ilog2(), size, counts: vec![0; size.area() as usize] }
    }

    pub fn of(area: Rect, longest_side: u32, source: &mut Source) -> Result<Self, Message> {
        let mut shades = Self::new(area.size, longest_side);
        for strip in area.strips(STRIP_ROWS) {
            shades.add(&source(strip)?, (strip.row - area.row) as u32);
        }
        Ok(shades)
    }

    /// Counts a strip that starts at row `top` of the area.
    pub fn add(&mut self, strip: &Cells, top: u32) {
        let step = 1 << self.shift.min(6);
        let mask = low_bits(step.into());
        for (at, block) in strip.blocks() {
            let corner = at.top_left();
            for (&word, row) in block.iter().zip(top + corner.row..) {
                let mut index = ((row >> self.shift) * self.size.width + (corner.col >> self.shift)) as usize;
                let mut rest = word;
                while rest != 0 {
                    self.counts[index] += (rest & mask).count_ones();
                    (rest, index) = (rest.unbounded_shr(step), index + 1);
                }
            }
        }
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A byte a pixel, row by row: 0 is empty and 255 full. A lone cell is bright enough to see.
    pub fn levels(&self) -> Vec<u8> {
        let area = (1u64 << (2 * self.shift)) as f32;
        let level =
            |count: u32| if count == 0 { 0 } else { (80.0 + 175.0 * (count as f32 / area).sqrt()) as u8 };
        self.counts.iter().copied().map(level).collect()
    }
}
