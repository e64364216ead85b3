//! The embedded sheets of `assets/art/`, and the names of their sprites.
//!
//! A sheet is an SVG file with a row of equal cells. The origin of its `viewBox` is the anchor of the first
//! sprite (a figure's feet, an effect's centre), and each further sprite is anchored at the same point of its
//! own cell. A figure is a character or a kind of soldier, with a sprite for each [`Pose`]. A frame is a
//! sprite's index in the atlas.

/// The cells of a character's sheet. Every pose faces right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Stand,
    Stride,
    Attack,
    Dead,
    /// A medallion of radius 80, anchored at its centre.
    Portrait,
}

/// The first figure number of the legion's ordinary soldiers. Lower numbers are the characters.
pub const FIRST_SOLDIER_FIGURE: usize = 11;
/// An ordinary soldier has every pose but the portrait.
const SOLDIER_POSES: u32 = Pose::Portrait as u32;

impl Pose {
    const COUNT: u32 = Pose::Portrait as u32 + 1;

    /// Returns the atlas frame of this pose of `figure`. The atlas holds every [`Art`], then the characters,
    /// then each side's four kinds of ordinary soldier.
    pub fn frame(self, figure: usize) -> u32 {
        let characters = figure.min(FIRST_SOLDIER_FIGURE) as u32;
        let soldiers = figure.saturating_sub(FIRST_SOLDIER_FIGURE) as u32;
        Art::ALL.len() as u32 + characters * Pose::COUNT + soldiers * SOLDIER_POSES + self as u32
    }
}

pub(super) struct Sheet {
    source: &'static str,
    pub cells: u32,
    /// The largest scale at which the sprites must be sharp.
    pub zoom: f32,
    /// A cell that is only briefly seen at a large scale, and is stored at half the resolution to save room.
    pub coarse_cell: Option<u32>,
}

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../assets/art/", $name, ".svg"))
    };
}

/// Defines [`Art`] and [`SHEETS`]. Each entry is `"file" at zoom: Sprite Sprite ...;`. The two lists in
/// brackets at the end name the files of the characters and of the ordinary soldiers.
macro_rules! sheets {
    (
        $($name:literal at $zoom:literal: $($sprite:ident)+;)+
        [$($figure:literal)+] at $figure_zoom:literal
        [$($soldiers:literal)+] at $soldiers_zoom:literal
    ) => {
        /// Every sprite but those of the characters and the ordinary soldiers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Art { $($($sprite,)+)+ }

        impl Art {
            const ALL: &[Art] = &[$($(Art::$sprite,)+)+];

            /// Returns the largest scale at which the sprite is sharp.
            pub fn sharp_scale(self) -> f32 {
                match self { $($(Art::$sprite)|+ => $zoom,)+ }
            }
        }

        /// All sheets, in the order of their frames in the atlas.
        pub(super) const SHEETS: &[Sheet] = &[
            $(Sheet {
                source: source!($name),
                cells: [$(Art::$sprite),+].len() as u32,
                zoom: $zoom,
                coarse_cell: None,
            },)+
            $(Sheet {
                source: source!($figure),
                cells: Pose::COUNT,
                zoom: $figure_zoom,
                coarse_cell: Some(Pose::Stride as u32),
            },)+
            $(Sheet {
                source: source!($soldiers),
                cells: 4 * SOLDIER_POSES,
                zoom: $soldiers_zoom,
                coarse_cell: None,
            },)+
        ];
    };
}

sheets! {
    "ridge-far" at 0.8: RidgeFar;
    "ridge-near" at 0.8: RidgeNear;
    "horizons" at 0.7: Mesas Dunes Horns Banks Hills Groves;
    "wilds" at 0.65: Maple Poplar Fir Pagoda Beacon Shrine;
    "banners" at 0.7: Banner Pennant;
    "turf" at 0.8: Turf;
    "sky" at 0.75: Sun CloudTall CloudLong CraneUp CraneDown;
    "scenery" at 0.65: Plum Pine Bamboo Cottage Cave Trellis;
    "meadow" at 1.2: Tuft Flowers Stone Fern Peony;
    "window-flower" at 0.9: WindowFlower;
    "waves" at 0.75: Waves;
    "effects" at 1.2:
        Slash Burst Ring Puff Blaze Surf Boulder Eye Bell Swirl Frost Dart Cell Swords Flourish Calabash;
    "ornaments" at 1.5: Teeth Corner;
    "lantern" at 1.0: Lantern;
    "patches" at 1.6: Meadow Crater Scorch Puddle Splash;
    "specks" at 2.5: Solid Fade Glow Disc Confetti Spark Bloom;
    "digits" at 1.8: Zero One Two Three Four Five Six Seven Eight Nine Minus Plus;
    [
        "brother-red" "brother-orange" "brother-yellow" "brother-green" "brother-cyan" "brother-blue"
        "brother-purple" "grandfather" "snake" "scorpion" "minion"
    ] at 1.7
    ["ranks-brothers" "ranks-monsters"] at 0.7
}

impl Art {
    /// The numeral for the last decimal digit of `number`.
    pub fn digit(number: u32) -> Art {
        Art::ALL[Art::Zero as usize + (number % 10) as usize]
    }
}

impl Sheet {
    /// Returns the sheet's SVG with the shared parts pasted in, since resvg follows no references to other
    /// files.
    pub fn document(&self) -> String {
        let parts = between(source!("parts"), "<defs>", "</defs>");
        self.source.replace("parts.svg#", "#").replace("</svg>", &format!("<defs>{parts}</defs></svg>"))
    }

    /// Returns the top left corner of the first cell, relative to its anchor.
    pub fn corner(&self) -> glam::Vec2 {
        let mut numbers = between(self.source, "viewBox=\"", "\"").split(' ').flat_map(str::parse);
        let x = numbers.next().unwrap_or(0.0);
        let y = numbers.next().unwrap_or(0.0);
        glam::vec2(x, y)
    }
}

/// Returns the text between the first `start` and the next `end`, or "" if either is missing.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).map_or("", |(inside, _)| inside)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// resvg silently draws nothing, or the wrong part, for a bad reference.
    #[test]
    fn every_reference_names_exactly_one_part() {
        for document in SHEETS.iter().map(Sheet::document) {
            let values = |start| document.split(start).skip(1).flat_map(|rest| rest.split(['"', ')']).next());
            let mut ids = BTreeSet::new();
            for id in values(" id=\"") {
                assert!(ids.insert(id), "{id} is defined twice");
            }
            for name in values("href=\"#").chain(values("url(#")) {
                assert!(ids.contains(name), "{name} is not defined");
            }
        }
    }
}
