//! The colour of a pixel that covers many cells under a rule file. Its states have no order, so the pixel shows a weighted
//! mean of their colours, as if seen from afar. Bright states weigh more than dark ones, and *restless* states, which
//! change even in empty space, weigh most. So signals show on their wires, and ants on their tracks.

use std::ops::AddAssign;

use glam::Vec3;

use super::Rule;

/// The weights of black and of white, and the factor for a restless state. The product of the last two is the greatest
/// weight, with which the sums for a tile still fit the 32 bits of `sample.wgsl`.
const WEIGHT_OF_BLACK: u32 = 3;
const WEIGHT_OF_WHITE: u32 = 12;
const RESTLESS_FACTOR: u32 = 5;

/// The weighted sums of red, green and blue, and the sum of the weights. A cell adds at most 1 to each, so that those of
/// the whole plane fit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ColourSum([f32; 4]);

impl ColourSum {
    /// Returns the sum for one cell of weight 1.
    pub fn of([red, green, blue]: [u8; 3]) -> Self {
        Self([red, green, blue, u8::MAX].map(|channel| f32::from(channel) / 255.0))
    }

    #[inline]
    pub fn times(self, factor: f32) -> Self {
        Self(self.0.map(|sum| sum * factor))
    }

    /// Returns the mean colour, which is black if there are no cells.
    #[inline]
    pub fn mean(self) -> [u8; 3] {
        let [red, green, blue, weight] = self.0;
        [red, green, blue].map(|sum| (sum / weight * 255.0 + 0.5) as u8)
    }
}

impl AddAssign for ColourSum {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] + other.0[index]);
    }
}

/// What a cell in each state adds to a [`ColourSum`]. The colours are those for a dark ground.
#[derive(Clone, Default, PartialEq)]
pub struct ColourWeights {
    /// Red, green, blue and the weight of each state from 1 up.
    bytes: Vec<[u8; 4]>,
    sums: Vec<ColourSum>,
}

impl ColourWeights {
    /// The result is empty unless `rule` is a file with colours.
    pub fn of(rule: &Rule) -> Self {
        let colours = rule.appearance().map_or(&[][..], |appearance| appearance.colours_on_dark());
        let with_weight = |(state, &[red, green, blue]): (u8, &[u8; 3])| {
            let is_restless = rule.next_state([0, 0, 0, 0, state, 0, 0, 0, 0]) != state;
            let brightness = u32::from(red) + u32::from(green) + u32::from(blue);
            let weight = WEIGHT_OF_BLACK + (WEIGHT_OF_WHITE - WEIGHT_OF_BLACK) * brightness / (3 * 255);
            [red, green, blue, (weight * if is_restless { RESTLESS_FACTOR } else { 1 }) as u8]
        };
        let bytes: Vec<_> = (1..=u8::MAX).zip(colours).map(with_weight).collect();
        let sum = |&[red, green, blue, weight]: &[u8; 4]| {
            ColourSum::of([red, green, blue]).times(f32::from(weight) / 255.0)
        };
        Self { sums: bytes.iter().map(sum).collect(), bytes }
    }

    /// Returns red, green, blue and the weight of each state from 1 up.
    pub fn bytes(&self) -> &[[u8; 4]] {
        &self.bytes
    }

    /// Returns the sum for one cell in `state`. It is empty for state 0, and for a state that the rule lacks.
    #[inline]
    pub fn of_state(&self, state: u8) -> ColourSum {
        self.sums.get(usize::from(state).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// Returns the state from 1 up whose colour is nearest to `colour`.
    pub fn nearest_state(&self, colour: [u8; 3]) -> u8 {
        let distance = |&[red, green, blue, _]: &[u8; 4]| {
            Vec3::from([red, green, blue].map(f32::from)).distance_squared(colour.map(f32::from).into())
                as u32
        };
        (1..=u8::MAX).zip(&self.bytes).min_by_key(|(_, own)| distance(own)).map_or(1, |(state, _)| state)
    }
}
