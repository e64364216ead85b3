//! The scenery of a battle: the land, the time of day and the weather.

use super::noise;
use crate::battle::sprites::{Art, Colour};
use crate::shared::text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Land {
    Valley,
    Desert,
    Snows,
    Maples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hour {
    Morning,
    Dusk,
    Night,
    Noon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weather {
    /// Outside the desert, fair weather has petals, leaves, a few snowflakes or fireflies, depending on the land
    /// and the hour.
    Fair,
    Rain,
    Mist,
    Snow,
    Dust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scenery {
    pub land: Land,
    pub hour: Hour,
    pub weather: Weather,
}

/// The colours of the sky, and of the light that falls on the scenery.
pub(super) struct Light {
    pub sky: Colour,
    /// The sky just above the mountains.
    pub glow: Colour,
    pub sun: Colour,
    /// The colour by which the scenery's own colours are multiplied.
    pub tint: Colour,
}

impl Land {
    /// Returns the far and the near mountain ridge, each with the width of its tile.
    pub(super) fn ridges(self) -> [(Art, f32); 2] {
        match self {
            Land::Valley => [(Art::RidgeFar, 1400.0), (Art::RidgeNear, 1100.0)],
            Land::Desert => [(Art::Mesas, 1100.0), (Art::Dunes, 1100.0)],
            Land::Snows => [(Art::Horns, 1100.0), (Art::Banks, 1100.0)],
            Land::Maples => [(Art::Hills, 1100.0), (Art::Groves, 1100.0)],
        }
    }

    /// Returns this land's replacement for one of the valley's plants or buildings.
    pub(super) fn local_art(self, art: Art) -> Art {
        match (self, art) {
            (Land::Desert, Art::Cottage) => Art::Beacon,
            (Land::Desert, Art::Plum | Art::Pine | Art::Trellis) => Art::Poplar,
            (Land::Desert | Land::Snows, Art::Bamboo | Art::Flowers) => Art::Stone,
            (Land::Snows, Art::Cottage) => Art::Shrine,
            (Land::Snows, Art::Pine | Art::Trellis) => Art::Fir,
            (Land::Maples, Art::Cottage) => Art::Pagoda,
            (Land::Maples, Art::Plum | Art::Bamboo | Art::Trellis) => Art::Maple,
            _ => art,
        }
    }

    pub fn name(self) -> Message {
        msg!(["land-valley", "land-desert", "land-snows", "land-maples"][self as usize])
    }
}

impl Scenery {
    pub const fn valley(hour: Hour) -> Scenery {
        Scenery { land: Land::Valley, hour, weather: Weather::Fair }
    }

    /// Derives the scenery from the seed, so that a replay looks like the battle. The pairs of land and hour
    /// repeat every 16 seeds. The order lets each of the demo's three modes reach all of them, with both land
    /// and hour changing from one battle to the next.
    pub fn of_seed(seed: Option<u64>) -> Scenery {
        use Weather::*;
        let seed = seed.unwrap_or(0);
        let land = [Land::Valley, Land::Desert, Land::Snows, Land::Maples][seed as usize % 4];
        // The hour advances by two with each seed, and by one more with every fourth seed.
        let hour_index = (seed % 4 * 2 + seed / 4 % 4) as usize % 4;
        let hour = [Hour::Morning, Hour::Dusk, Hour::Night, Hour::Noon][hour_index];
        // One of the five entries is drawn at random, so a repeated entry is more likely.
        let weathers = match land {
            Land::Valley | Land::Maples => [Fair, Rain, Mist, Fair, Rain],
            Land::Desert => [Fair, Dust, Fair, Fair, Dust],
            Land::Snows => [Fair, Snow, Mist, Snow, Snow],
        };
        let [chance] = noise(seed as usize, 0);
        // Seed 0, which also stands in for a missing seed, always has fair weather.
        Scenery { land, hour, weather: if seed == 0 { Fair } else { weathers[(chance * 5.0) as usize] } }
    }

    /// Returns the colour of the ground. `nearness` is 0 at the horizon and 1 at the front.
    pub fn lawn(self, nearness: f32) -> Colour {
        // Each pair is the far and the near colour, for morning, dusk, night and noon.
        let colours_by_hour = match self.land {
            Land::Valley => {
                [[0x9CC47A, 0x1F6B62], [0x7FA97A, 0x1D4A63], [0x3C7C86, 0x14344F], [0xB4D67A, 0x2C7D4F]]
            }
            Land::Desert => {
                [[0xF7DFA8, 0xB9834E], [0xF0BC8C, 0x8C6444], [0x7F86B8, 0x2B2F5C], [0xFBEAB8, 0xCC9A55]]
            }
            Land::Snows => {
                [[0xFFF6EE, 0xA0B2D4], [0xFBDCD2, 0x8FA0C8], [0x9DB2E6, 0x34477F], [0xF6FAFF, 0x9DBEDD]]
            }
            Land::Maples => {
                [[0xE6C878, 0x3C5C38], [0xE8AC6A, 0x4F5530], [0x5C7390, 0x1A2B40], [0xE0D07A, 0x4A7038]]
            }
        };
        let [far, near] = colours_by_hour[self.hour as usize].map(Colour::hex);
        far.mix(near, nearness.clamp(0.0, 1.0))
    }

    /// The light that falls on the scenery.
    pub fn tint(self) -> Colour {
        self.light().tint
    }

    pub fn is_dark(self) -> bool {
        matches!(self.hour, Hour::Dusk | Hour::Night)
    }

    pub(super) fn light(self) -> Light {
        let colours = match self.hour {
            Hour::Morning => [0xF2B877, 0xFDF0CE, 0xE8452F, 0xFFFFFF],
            Hour::Dusk => [0x6E3F86, 0xFFAE78, 0xFFE08A, 0xF5BFC0],
            Hour::Night => [0x0E1638, 0x35589A, 0xFFF3D0, 0x8498DC],
            Hour::Noon => [0x3F9FD0, 0xDFF5F0, 0xFFD95A, 0xFFFFFF],
        };
        let [mut sky, mut glow, mut sun, tint] = colours.map(Colour::hex);
        let overcast = match self.weather {
            Weather::Rain => Some(0x5C6B80),
            Weather::Snow => Some(0x93A3BF),
            Weather::Dust => Some(0xC98A4B),
            Weather::Fair | Weather::Mist => None,
        };
        if let Some(cloud) = overcast.map(|cloud| Colour::hex(cloud).lit(tint)) {
            sky = sky.mix(cloud, 0.6);
            glow = glow.mix(cloud, 0.4);
            sun = sun.faded(0.35);
        }
        Light { sky, glow, sun, tint }
    }
}

#[test]
fn each_mode_of_the_demo_comes_to_every_land_at_every_hour() {
    // The demo's three modes take turns, so each mode gets every third seed.
    for first in 0..3 {
        let sceneries = (0..16).map(|round| Scenery::of_seed(Some(1000 + first + 3 * round)));
        assert_eq!(
            sceneries
                .map(|scenery| (scenery.land, scenery.hour))
                .collect::<std::collections::HashSet<_>>()
                .len(),
            16
        );
    }
}

#[test]
fn land_and_hour_differ_from_the_last_battle_and_from_the_last_of_that_mode() {
    for (seed, battles_ago) in (3..40).flat_map(|seed| [(seed, 1), (seed, 3)]) {
        let [now, before] = [seed, seed - battles_ago].map(|seed| Scenery::of_seed(Some(seed)));
        assert!(now.land != before.land && now.hour != before.hour, "{now:?} after {before:?}");
    }
}
