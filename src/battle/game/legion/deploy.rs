//! Places the armies on the field. Each of a formation's eight places becomes a square regiment, whose ranks
//! lie one behind the other and whose files lie side by side.

use glam::{IVec2, ivec2};

use super::grid::CELL;
use super::regiment;
use super::rules::{RULES_V1, RULES_V2};
use super::setup::LegionSetup;
use super::soldier::{Recruit, Soldier, SoldierKind};
use crate::battle::game::data::FORMATIONS;
use crate::battle::game::{Character, Formation, Random, Side};

/// The distance between neighbouring soldiers at the start, in field units.
const SPACING: i32 = 200;
/// The gap between the nearest regiments of the two armies. They close it in fewer than 50 ticks.
const NO_MANS_LAND: i32 = 13 * SPACING;
const REGIMENTS: u32 = regiment::REGIMENTS as u32;

pub struct Deployment {
    pub soldiers: Vec<Soldier>,
    pub size: IVec2,
    pub regiment_width: i32,
}

pub fn army_sizes(units: u32) -> [u32; 2] {
    [units / 2, units - units / 2]
}

pub fn deploy(setup: &LegionSetup) -> Deployment {
    let sizes = army_sizes(setup.units);
    let files = files(setup.units);
    let regiment_width = (files + files / 24 + 1) as i32 * SPACING;
    let corners = regiment_corners(setup.formations, regiment_width);
    let mut random = Random::new(setup.seed);
    let mut soldiers = Vec::with_capacity(setup.units as usize);
    for side in Side::ALL {
        for number in 0..sizes[side.index()] {
            let regiment = (number % REGIMENTS) as usize;
            let place = number / REGIMENTS;
            // Regiments fill from the front, so that only the rearmost rank has gaps.
            let (rank, file) = ((place / files) as i32, (place % files) as i32);
            let depth = if side == Side::Brothers { files as i32 - 1 - rank } else { rank };
            let jitter = ivec2(random.below(25) as i32, random.below(25) as i32);
            let position = corners[side.index()][regiment] + ivec2(depth, file) * SPACING + jitter;
            let recruit = match setup.rules {
                1 => recruit_v1(side, number, &mut random),
                _ => recruit_v2(side, setup.formations[side.index()], number, files, sizes[side.index()]),
            };
            soldiers.push(Soldier::new(soldiers.len() as u32, regiment, recruit, position));
        }
    }
    let size = leave_margin(&mut soldiers, regiment_width + 8 * CELL);
    Deployment { soldiers, size, regiment_width }
}

/// Returns the character, kind and HP of a side's soldier `number` under version 1. The champions of
/// regiments 1 to 7 are copies of one brother each, and those of regiment 0 are random brothers.
fn recruit_v1(side: Side, number: u32, random: &mut Random) -> Recruit {
    let regiment = (number % REGIMENTS) as usize;
    // Both armies get the same number of champions, and even the smallest get some.
    let leads = number < REGIMENTS && regiment % 4 == 1;
    let champion = leads || Random::nth(0, number.into()).is_multiple_of(RULES_V1.champion_rarity.into());
    let character = match (side, champion) {
        (Side::Brothers, false) => Character::Grandfather,
        (Side::Brothers, true) if regiment == 0 => random.pick(&Character::ALL[..7]),
        (Side::Brothers, true) => Character::ALL[regiment - 1],
        (Side::Monsters, false) => Character::Minion,
        (Side::Monsters, true) => random.pick(&[Character::Snake, Character::Scorpion]),
    };
    let kind = if champion { SoldierKind::Champion } else { SoldierKind::Spear };
    Recruit { character, kind, hp: RULES_V1.troops.of(character).hp }
}

/// Returns the character, kind and HP of soldier `number` in an army of `size` under version 2. Each regiment
/// has one leader, in the middle of its second rank.
fn recruit_v2(side: Side, formation: Formation, number: u32, files: u32, size: u32) -> Recruit {
    let regiment = (number % REGIMENTS) as usize;
    let place = number / REGIMENTS;
    let last_place = (size - 1 - regiment as u32) / REGIMENTS;
    if place == (files + files / 2).min(last_place) {
        let kind = if regiment == 0 { SoldierKind::General } else { SoldierKind::Champion };
        return Recruit { character: leader_of(side, regiment), kind, hp: leader_hp(kind, files) };
    }
    let kind = match RULES_V2.formation[formation as usize].kind(regiment) {
        SoldierKind::Spear if place / files <= files / 5 => SoldierKind::Shield,
        kind => kind,
    };
    let character = if side == Side::Brothers { Character::Grandfather } else { Character::Minion };
    Recruit { character, kind, hp: RULES_V2.kinds.of(kind).hp }
}

/// Returns a regiment's leader under version 2. `Minion` stands for one of the monsters' chieftains.
pub fn leader_of(side: Side, regiment: usize) -> Character {
    match (side, regiment) {
        (Side::Brothers, 0) => Character::Grandfather,
        (Side::Brothers, _) => Character::ALL[regiment - 1],
        (Side::Monsters, 3) => Character::Snake,
        (Side::Monsters, 6) => Character::Scorpion,
        (Side::Monsters, _) => Character::Minion,
    }
}

fn leader_hp(kind: SoldierKind, files: u32) -> u16 {
    (u32::from(RULES_V2.kinds.of(kind).hp) * files).min(60_000) as u16
}

/// Returns the number of files in each regiment, which is the side of its square in soldiers.
fn files(units: u32) -> u32 {
    (army_sizes(units)[1].div_ceil(REGIMENTS) - 1).isqrt() + 1
}

/// Returns the HP that a champion or a general started with.
pub fn full_hp(leader: &Soldier, setup: &LegionSetup) -> u16 {
    if setup.rules == 1 {
        RULES_V1.troops.of(leader.character).hp
    } else {
        leader_hp(leader.kind, files(setup.units))
    }
}

/// Returns the top left corner of each regiment of each side. The monsters' formation is rotated by 180
/// degrees, and shifted sideways until its nearest regiment is [`NO_MANS_LAND`] from the brothers.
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

/// Moves the armies so that the field has `margin` on every side of them, and returns the field's size.
fn leave_margin(soldiers: &mut [Soldier], margin: i32) -> IVec2 {
    let positions = || soldiers.iter().map(|soldier| soldier.position);
    let min = positions().fold(IVec2::MAX, IVec2::min);
    let max = positions().fold(IVec2::MIN, IVec2::max);
    soldiers.iter_mut().for_each(|soldier| soldier.position += margin - min);
    max - min + 2 * margin
}
