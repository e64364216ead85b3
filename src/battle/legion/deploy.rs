//! Drawing up the armies: each of a formation's eight places becomes a square regiment.

use glam::{IVec2, ivec2};

use super::grid::CELL;
use super::muster::Muster;
use super::rules::Rules;
use super::soldier::Soldier;
use crate::battle::data::FORMATIONS;
use crate::battle::{Character, Formation, Random, Side};

/// The distance between two soldiers on parade, in the units of all legion positions.
const SPACING: i32 = 200;
/// Between the nearest regiments of the two armies: under 50 ticks' march for both.
const NO_MANS_LAND: i32 = 13 * SPACING;
const REGIMENTS: u32 = 8;

pub struct Deployment {
    pub soldiers: Vec<Soldier>,
    pub size: IVec2,
    pub regiment_width: i32,
}

pub fn army_sizes(units: u32) -> [u32; 2] {
    [units / 2, units - units / 2]
}

pub fn deploy(muster: &Muster, rules: &Rules) -> Deployment {
    let sizes = army_sizes(muster.units);
    let files = (sizes[1].div_ceil(REGIMENTS) - 1).isqrt() + 1;
    let regiment_width = (files + files / 24 + 1) as i32 * SPACING;
    let corners = regiment_corners(muster.formations, regiment_width);
    let mut random = Random::new(muster.seed);
    let mut soldiers = Vec::with_capacity(muster.units as usize);
    for side in Side::ALL {
        for number in 0..sizes[side.index()] {
            let (regiment, place) = ((number % REGIMENTS) as usize, number / REGIMENTS);
            // Regiments fill from the front, so that only the rearmost rank has gaps.
            let (rank, file) = ((place / files) as i32, (place % files) as i32);
            let depth = if side == Side::Brothers { files as i32 - 1 - rank } else { rank };
            let slouch = ivec2(random.below(25) as i32, random.below(25) as i32);
            let position = corners[side.index()][regiment] + ivec2(depth, file) * SPACING + slouch;
            // Both armies get the same number of champions, and even the smallest get some.
            let leads = place == 0 && regiment % 4 == 1;
            let champion =
                leads || Random::nth(0, number.into()).is_multiple_of(rules.champion_rarity.into());
            let character = enlist(side, champion, regiment, &mut random);
            soldiers.push(Soldier::new(soldiers.len() as u32, character, position, rules));
        }
    }
    let size = leave_margin(&mut soldiers, regiment_width + 8 * CELL);
    Deployment { soldiers, size, regiment_width }
}

/// Regiments 1 to 7 have one brother for their champions; the grandfather's has them all.
fn enlist(side: Side, champion: bool, regiment: usize, random: &mut Random) -> Character {
    match (side, champion) {
        (Side::Brothers, false) => Character::Grandfather,
        (Side::Brothers, true) if regiment == 0 => random.pick(&Character::ALL[..7]),
        (Side::Brothers, true) => Character::ALL[regiment - 1],
        (Side::Monsters, false) => Character::Minion,
        (Side::Monsters, true) => random.pick(&[Character::Snake, Character::Scorpion]),
    }
}

/// The top left corner of each side's regiments. The monsters' formation is turned half round, and slid
/// sideways until its nearest regiment is no man's land away.
fn regiment_corners(formations: [Formation; 2], regiment_width: i32) -> [[IVec2; 8]; 2] {
    let [brothers, monsters] = formations.map(|formation| {
        let places = &FORMATIONS.formation[formation as usize];
        let cell =
            |regiment: usize| regiment.checked_sub(1).map_or(places.grandfather, |rank| places.ranks[rank]);
        std::array::from_fn::<_, 8, _>(|regiment| ivec2(cell(regiment).col.into(), cell(regiment).row.into()))
    });
    let monsters = monsters.map(|place| ivec2(0, i32::from(FORMATIONS.rows) - 1) - place);
    let pairs = brothers.iter().flat_map(|&brother| monsters.map(|monster| brother - monster));
    let slide = pairs.filter(|apart| apart.y.abs() <= 1).map(|apart| apart.x + 1).max().unwrap_or(0);
    let offset = ivec2(slide * regiment_width + NO_MANS_LAND, 0);
    [brothers.map(|place| place * regiment_width), monsters.map(|place| place * regiment_width + offset)]
}

/// Moves the armies into a field with `margin` all round, and returns its size.
fn leave_margin(soldiers: &mut [Soldier], margin: i32) -> IVec2 {
    let positions = || soldiers.iter().map(|soldier| soldier.position);
    let (min, max) = (positions().fold(IVec2::MAX, IVec2::min), positions().fold(IVec2::MIN, IVec2::max));
    soldiers.iter_mut().for_each(|soldier| soldier.position += margin - min);
    max - min + 2 * margin
}
