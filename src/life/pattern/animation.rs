//! Writes a run as an animated GIF. A small area is magnified, and a large one is shrunk to show the density
//! of cells. Each state has its own colour.

use std::io::{self, Write};

use super::{DensityMap, GifWriter};
use crate::life::world::{CellSource, Rect, Rule, StateColour, World};

/// Larger areas are shrunk to at most this many pixels a side, and smaller ones magnified towards half of it.
const LONGEST_SIDE: u32 = 1024;
const MAX_MAGNIFICATION: u32 = 16;
/// Colours as `0xrrggbb`: empty space, live cells, the end of a cell's fading under Generations, and the envelope.
const DEAD: u32 = 0x0e1117;
const ALIVE: u32 = 0x7ee7b0;
const FADED: u32 = 0x2a2f8a;
const ENVELOPE: u32 = 0x1c2e70;
/// The most shades of one state. After the colour of empty space, the palette has the shades of each state in turn.
const MOST_SHADES: u16 = 15;

pub struct Animation<W: Write> {
    writer: GifWriter<W>,
    world: World,
    area: Rect,
    /// The number of GIF pixels along the side of each pixel of the [`DensityMap`].
    magnification: usize,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
}

impl<W: Write> Animation<W> {
    /// Starts an animation of `area`, which may cross the world's joined edges.
    pub fn new(out: W, world: &World, area: Rect, delay_ms: u64) -> io::Result<Self> {
        let size = DensityMap::new(area.size, &world.rule, LONGEST_SIDE).size();
        let [width, height] = [size.width, size.height].map(|side| side as u32);
        let magnification = (LONGEST_SIDE / 2 / width.max(height)).clamp(1, MAX_MAGNIFICATION);
        let [width, height] = [width, height].map(|side| (side * magnification) as u16);
        let writer = GifWriter::new(out, width, height, &palette(&world.rule))?;
        // Browsers slow down any frame that is shorter than two hundredths of a second.
        let delay = (delay_ms / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { writer, world: world.clone(), area, magnification: magnification as usize, delay })
    }

    pub fn add_frame(&mut self, cell_source: &mut CellSource) -> io::Result<()> {
        let map = DensityMap::of(&self.world, self.area, LONGEST_SIDE, cell_source)?;
        let size = map.size();
        let scale = self.magnification;
        let width = size.width as usize * scale;
        let mut pixels = Vec::new();
        let shades = shade_count(&self.world.rule);
        let indices: Vec<_> = map
            .states()
            .into_iter()
            .zip(map.levels())
            .map(|(state, level)| palette_index(state, level, shades))
            .collect();
        for row in indices.chunks(size.width as usize) {
            pixels.extend(row.iter().flat_map(|index| std::iter::repeat_n(*index, scale)));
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

/// Returns the number of shades of each state for which the 256 colours of a GIF have room.
fn shade_count(rule: &Rule) -> u16 {
    (255 / (rule.states() - 1)).min(MOST_SHADES)
}

/// `state` and `level` are those of a pixel of a [`DensityMap`].
fn palette_index(state: u8, level: u8, shades: u16) -> u8 {
    let shade = match level {
        0 => return 0,
        DensityMap::DEAD_LEVEL => shades,
        _ => (u16::from(level) * (shades + 1) / 256).max(1),
    };
    (u16::from(state - 1) * shades + shade) as u8
}

/// Returns three bytes for each colour: red, green and blue.
fn palette(rule: &Rule) -> Vec<u8> {
    let shades = shade_count(rule);
    let mut palette = channels(DEAD).to_vec();
    for state in 1..rule.states() {
        let colour = match rule.colour_of(state as u8) {
            StateColour::Background => channels(DEAD),
            StateColour::Live | StateColour::Unmarked => channels(ALIVE),
            StateColour::Fading(share) => blend(channels(ALIVE), channels(FADED), share.sqrt()),
            StateColour::Envelope => channels(ENVELOPE),
            StateColour::Own { on_dark, .. } => channels(on_dark),
        };
        palette.extend(
            (1..=shades)
                .flat_map(|shade| blend(channels(DEAD), colour, f32::from(shade) / f32::from(shades))),
        );
    }
    palette
}

fn channels(colour: u32) -> [u8; 3] {
    [16, 8, 0].map(|shift| (colour >> shift) as u8)
}

fn blend(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}
