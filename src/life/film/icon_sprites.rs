//! A rule's icons as *sprites* for frames that are drawn with no graphics adapter: a small square of colours for each
//! state.

use glam::DVec2;

use crate::life::world::Icons;

/// The side of a sprite, in pixels.
const SIDE: usize = 16;

/// The sprites lie one below another, from that of state 0.
pub struct IconSprites(Vec<[u8; 3]>);

impl IconSprites {
    /// `colours` has the colour of each state, and that of state 0 is the ground of all icons.
    pub fn new(icons: &Icons, colours: &[[u8; 3]], is_dark: bool) -> Self {
        let atlas = icons.atlas(SIDE, SIDE, is_dark);
        let ground = colours[0];
        let mut pixels = vec![ground; SIDE * SIDE];
        for (state, colour) in (1..=u8::MAX).zip(&colours[1..]) {
            let tint = if icons.are_masks() { *colour } else { [u8::MAX; 3] };
            let [left, top] = icons.place_in_atlas(state).map(|place| place * SIDE);
            for line in atlas.chunks(icons.atlas_columns() * SIDE).skip(top).take(SIDE) {
                pixels.extend(line[left..left + SIDE].iter().map(|pixel| {
                    std::array::from_fn(|channel| {
                        let own = u32::from(pixel[channel]) * u32::from(tint[channel]);
                        ((own + u32::from(ground[channel]) * u32::from(u8::MAX - pixel[3])) / 255) as u8
                    })
                }));
            }
        }
        Self(pixels)
    }

    /// `place` is within the cell, with each part from 0 to below 1.
    pub fn colour_at(&self, state: u8, place: DVec2) -> [u8; 3] {
        let pixel = (place * SIDE as f64).as_uvec2();
        self.0[(usize::from(state) * SIDE + pixel.y as usize) * SIDE + pixel.x as usize]
    }
}
