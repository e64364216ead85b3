//! A rule's icons as *sprites* for a GIF: a small square of palette indices for each state.

use crate::life::world::Icons;

pub struct IconSprites {
    side: usize,
    /// The sprites lie one below another, from that of state 0.
    indices: Vec<u8>,
    /// Three bytes for each colour: red, green and blue.
    pub palette: Vec<u8>,
}

impl IconSprites {
    /// `colours` has the colour of each state, and that of state 0 is the dark ground of all icons.
    pub fn new(icons: &Icons, colours: &[[u8; 3]], side: usize) -> Self {
        let atlas = icons.atlas(side, side, true);
        let ground = colours[0];
        let mut pixels = [ground[0], ground[1], ground[2], u8::MAX].repeat(side * side);
        for (state, colour) in (1..=u8::MAX).zip(&colours[1..]) {
            let tint = if icons.are_masks() { *colour } else { [u8::MAX; 3] };
            let [left, top] = icons.place_in_atlas(state).map(|place| place * side);
            for line in atlas.chunks(icons.atlas_columns() * side).skip(top).take(side) {
                for pixel in &line[left..left + side] {
                    let over_ground = |channel: usize| {
                        let own = u32::from(pixel[channel]) * u32::from(tint[channel]);
                        ((own + u32::from(ground[channel]) * u32::from(u8::MAX - pixel[3])) / 255) as u8
                    };
                    pixels.extend([over_ground(0), over_ground(1), over_ground(2), u8::MAX]);
                }
            }
        }
        // The colours stay exact if there are at most 256.
        let sheet = gif::Frame::from_rgba(side as u16, (side * colours.len()) as u16, &mut pixels);
        Self { side, indices: sheet.buffer.into_owned(), palette: sheet.palette.unwrap_or_default() }
    }

    /// Returns the pixels of a frame, given the `states` of its cells in rows of `width`.
    pub fn frame(&self, states: &[u8], width: usize) -> Vec<u8> {
        let side = self.side;
        let mut pixels = Vec::with_capacity(states.len() * side * side);
        for row in states.chunks(width) {
            for line in 0..side {
                for state in row {
                    pixels.extend_from_slice(
                        &self.indices[(usize::from(*state) * side + line) * side..][..side],
                    );
                }
            }
        }
        pixels
    }
}
