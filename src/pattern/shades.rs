//! A small grey picture of an area of any size, for thumbnails and animations. It costs by the pixel and
//! by the live block.

use crate::life::{BLOCK_SIDE, Cells, Rect, Size, Source, Topology, low_bits};
use crate::text::Message;

/// Counts the live cells under each pixel, a strip at a time.
pub struct Shades {
    /// A pixel covers a square of 2^`shift` cells a side.
    shift: u32,
    size: Size,
    counts: Vec<u64>,
}

impl Shades {
    /// An empty picture of `area` cells, with at most `longest_side` pixels a side.
    pub fn new(area: Size, longest_side: u32) -> Self {
        let [width, height] = [area.width, area.height].map(|side| side as u64);
        let scale = width.max(height).div_ceil(longest_side.into()).next_power_of_two();
        let size = Size { width: width.div_ceil(scale) as i64, height: height.div_ceil(scale) as i64 };
        Self { shift: scale.ilog2(), size, counts: vec![0; size.area() as usize] }
    }

    /// Of the whole rectangle of `cells`.
    pub fn of_cells(cells: &Cells, longest_side: u32) -> Self {
        let mut shades = Self::new(cells.size(), longest_side);
        if cells.rect() == cells.size().rect() {
            shades.add(cells);
        } else {
            shades.add(&cells.cropped(cells.rect()));
        }
        shades
    }

    /// Of what shows in `area`, which may lie across seams.
    pub fn of(
        topology: Topology,
        area: Rect,
        longest_side: u32,
        source: &mut Source,
    ) -> Result<Self, Message> {
        let mut shades = Self::new(area.size, longest_side);
        source(&mut |strip| {
            let mut shown = Cells::new(area.size);
            for piece in topology.pieces_once(area) {
                let to_area = piece.to_copy.moved(-area.col, -area.row);
                // What a block has outside the piece lands outside the area, and is dropped.
                for (at, block) in strip.blocks_under(piece.rect) {
                    shown.overlay_transformed(block, at.top_left(), to_area);
                }
            }
            shades.add(&shown);
            Ok(())
        })?;
        Ok(shades)
    }

    /// Counts `cells`, which lie inside the area and are counted from its top left.
    pub fn add(&mut self, cells: &Cells) {
        let step = self.scale().min(BLOCK_SIDE);
        let mask = low_bits(step);
        for (at, block) in cells.blocks() {
            let corner = at.top_left();
            for (&word, row) in block.iter().zip(corner.row..) {
                let mut index = ((row >> self.shift) * self.size.width + (corner.col >> self.shift)) as usize;
                let mut rest = word;
                while rest != 0 {
                    self.counts[index] += u64::from((rest & mask).count_ones());
                    (rest, index) = (rest.unbounded_shr(step as u32), index + 1);
                }
            }
        }
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells along the side of a pixel.
    pub fn scale(&self) -> i64 {
        1 << self.shift
    }

    /// A byte a pixel, row by row: 0 is empty and 255 full. A lone cell is bright enough to see.
    pub fn levels(&self) -> Vec<u8> {
        let area = self.scale() as f32 * self.scale() as f32;
        let level =
            |count: u64| if count == 0 { 0 } else { (80.0 + 175.0 * (count as f32 / area).sqrt()) as u8 };
        self.counts.iter().copied().map(level).collect()
    }
}
