//! Writes a run as an animated GIF. A small area is magnified, and a large one is shrunk to show the density
//! of cells. Each state has its own colour, and in a small area its icon if the rule has icons.

use std::io::{self, Write};

use super::icon_sprites::IconSprites;
use super::{DensityMap, GifWriter};
use crate::life::world::{CellSource, Rect, Rule, StateColour, World};

/// Larger areas are shrunk to at most this many pixels a side, and smaller ones magnified towards half of it.
const LONGEST_SIDE: u32 = 1024;
const MAX_MAGNIFICATION: u32 = 16;
/// Cells are drawn as icons if they can have this many pixels a side.
const SMALLEST_ICON: u32 = 8;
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
    sprites: Option<IconSprites>,
    /// How long each frame is shown, in hundredths of a second.
    delay: u16,
}

impl<W: Write> Animation<W> {
    /// Starts an animation of `area`, which may cross the world's joined edges.
    pub fn new(out: W, world: &World, area: Rect, delay_ms: u64) -> io::Result<Self> {
        let size = DensityMap::new(area.size, &world.rule, LONGEST_SIDE).size();
        let [width, height] = [size.width, size.height].map(|side| side as u32);
        let largest = LONGEST_SIDE / width.max(height);
        let icons = world.rule.icons().filter(|_| largest >= SMALLEST_ICON);
        let magnification = if icons.is_some() { largest } else { largest / 2 }.clamp(1, MAX_MAGNIFICATION);
        let colours = state_colours(&world.rule);
        let sprites = icons.map(|icons| IconSprites::new(icons, &colours, magnification as usize));
        let palette = match &sprites {
            Some(sprites) => sprites.palette.clone(),
            None => palette(&colours, shade_count(&world.rule)),
        };
        let [width, height] = [width, height].map(|side| (side * magnification) as u16);
        let writer = GifWriter::new(out, width, height, &palette)?;
        // Browsers slow down any frame that is shorter than two hundredths of a second.
        let delay = (delay_ms / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { writer, world: world.clone(), area, magnification: magnification as usize, sprites, delay })
    }

    pub fn add_frame(&mut self, cell_source: &mut CellSource) -> io::Result<()> {
        let map = DensityMap::of(&self.world, self.area, LONGEST_SIDE, cell_source)?;
        let size = map.size();
        if let Some(sprites) = &self.sprites {
            return self
                .writer
                .add_indexed_frame(sprites.frame(&map.states(), size.width as usize), self.delay);
        }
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

/// Returns the colour of each state.
pub fn state_colours(rule: &Rule) -> Vec<[u8; 3]> {
    let colour = |state: u16| match rule.colour_of(state as u8) {
        StateColour::Background => channels(DEAD),
        StateColour::Live | StateColour::Unmarked => channels(ALIVE),
        StateColour::Fading(share) => blend(channels(ALIVE), channels(FADED), share.sqrt()),
        StateColour::Envelope => channels(ENVELOPE),
        StateColour::Own { on_dark, .. } => channels(on_dark),
    };
    (0..rule.states()).map(colour).collect()
}

/// Returns three bytes for each shade of the states' `colours`: red, green and blue.
fn palette(colours: &[[u8; 3]], shades: u16) -> Vec<u8> {
    let mut palette = colours[0].to_vec();
    for colour in &colours[1..] {
        palette.extend(
            (1..=shades).flat_map(|shade| blend(colours[0], *colour, f32::from(shade) / f32::from(shades))),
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

#[test]
fn a_gif_of_a_small_world_has_the_icons_in_their_colours() {
    use crate::life::world::reference::{cells_with_states, still_rule, topology};

    let rule = still_rule(3, "Moore", "@COLORS\n1 255 0 0\n2 0 255 0\n@ICONS\ntriangles");
    let world = World { topology: topology("T3,1"), rule };
    let area = world.topology.extent();
    let cells = cells_with_states(area.size, |cell| cell.col as u8);
    let mut animation = Animation::new(Vec::new(), &world, area, 50).unwrap();
    animation.add_frame(&mut CellSource::new(cells.source())).unwrap();
    let picture = image::load_from_memory(&animation.finish().unwrap()).unwrap().into_rgb8();
    // These are the top right and the bottom left corner of each cell.
    let corners =
        [0, 16, 32].map(|left| [picture.get_pixel(left + 13, 2).0, picture.get_pixel(left + 2, 13).0]);
    let ground = corners[0][0];
    assert_eq!(corners, [[ground; 2], [ground, [255, 0, 0]], [[0, 255, 0], ground]]);
}
