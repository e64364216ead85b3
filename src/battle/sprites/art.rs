//! The embedded sheets of `assets/art/`, and the names of their sprites.
//!
//! A sheet is a row of equal cells. The origin of its `viewBox` is the anchor of the first sprite (a
//! figure's feet, an effect's centre), and each further sprite has the same place in its own cell.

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

/// The first figure number of the legion's ordinary soldiers, "the ranks". Lower numbers are the characters.
pub const FIRST_RANK: usize = 11;
const RANK_POSES: u32 = Pose::Portrait as u32;

impl Pose {
    const COUNT: u32 = Pose::Portrait as u32 + 1;

    /// Returns the atlas frame of this pose of `figure`. From [`FIRST_RANK`] on, the figures are each side's
    /// four kinds of ordinary soldier, which have no portraits.
    pub fn frame(self, figure: usize) -> u32 {
        let characters = figure.min(FIRST_RANK) as u32;
        let ranks = figure.saturating_sub(FIRST_RANK) as u32;
        Art::ALL.len() as u32 + characters * Pose::COUNT + ranks * RANK_POSES + self as u32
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

macro_rules! sheets {
    ($($name:literal at $zoom:literal: $($sprite:ident)+;)+ [$($figure:literal)+] at $figure_zoom:literal [$($ranks:literal)+] at $ranks_zoom:literal) => {
        /// Every sprite but the characters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Art { $($($sprite,)+)+ }

        impl Art {
            const ALL: &[Art] = &[$($(Art::$sprite,)+)+];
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
            $(Sheet { source: source!($ranks), cells: 4 * RANK_POSES, zoom: $ranks_zoom, coarse_cell: None },)+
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
    "specks" at 1.0: Solid Fade Glow Disc Confetti Spark Bloom;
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
        [(); 2].map(|()| numbers.next().unwrap_or(0.0)).into()
    }
}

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
