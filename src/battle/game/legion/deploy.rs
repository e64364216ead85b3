//! Puts the armies of a legion battle on the field. A formation is eight cells of a coarse board, and each cell becomes
//! a square regiment. A rank is a line of soldiers who stand side by side, and a file is a line of soldiers who stand
//! one behind the other. Lengths are in field units, in which soldiers start 200 apart.
//!
//! An army's soldiers are numbered and dealt out to its regiments in turn. A soldier's slot is its index
//! within its regiment, counted rank by rank from the front.

use glam::{IVec2, ivec2};

use super::grid::CELL;
use super::regiment::{self, GENERALS_REGIMENT};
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
/// Each soldier is displaced at random by less than this along each axis, in field units.
const JITTER: u32 = 25;
/// The gap between neighbouring regiments is one file wide, plus one for every so many files of a regiment.
const FILES_PER_GAP: u32 = 24;
/// A regiment of spears has shields in its first rank, and in one more for every so many ranks that it has.
const RANKS_PER_SHIELD_RANK: u32 = 5;
/// The limit that keeps a leader's HP within 16 bits.
const MAX_LEADER_HP: u32 = 60_000;
/// The number of brothers, who come first in [`Character::ALL`].
const BROTHERS: usize = 7;

pub struct Deployment {
    pub soldiers: Vec<Soldier>,
    /// The size of the field, in field units.
    pub size: IVec2,
    /// The side of a regiment's square in field units, including the gap to the next regiment.
    pub regiment_width: i32,
}

/// Divides `units` soldiers between the brothers and the monsters.
pub fn army_sizes(units: u32) -> [u32; 2] {
    [units / 2, units - units / 2]
}

pub fn deploy(setup: &LegionSetup) -> Deployment {
    let sizes = army_sizes(setup.units);
    let files = files_per_regiment(setup.units);
    let regiment_width = (files + files / FILES_PER_GAP + 1) as i32 * SPACING;
    let corners = regiment_corners(setup.formations, regiment_width);
    let mut random = Random::new(setup.seed);
    let mut soldiers = Vec::with_capacity(setup.units as usize);
    for side in Side::ALL {
        for number in 0..sizes[side.index()] {
            let regiment = (number % REGIMENTS) as usize;
            let slot = number / REGIMENTS;
            // Regiments fill from the front, so that only the rearmost rank has gaps.
            let rank = (slot / files) as i32;
            let file = (slot % files) as i32;
            // The brothers face right, so their front rank has the greatest x.
            let column = if side == Side::Brothers { files as i32 - 1 - rank } else { rank };
            let jitter = ivec2(random.below(JITTER) as i32, random.below(JITTER) as i32);
            let position = corners[side.index()][regiment] + ivec2(column, file) * SPACING + jitter;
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

/// Returns the character, kind and HP of a side's soldier `number` under version 1. On the brothers' side, the
/// champions of regiments 1 to 7 are copies of one brother each, and those of regiment 0 are random brothers. The
/// monsters' champions are snakes and scorpions.
fn recruit_v1(side: Side, number: u32, random: &mut Random) -> Recruit {
    let regiment = (number % REGIMENTS) as usize;
    // The first soldiers of regiments 1 and 5 are always champions, so that even a tiny army has some.
    let is_guaranteed = number < REGIMENTS && regiment % 4 == 1;
    // This draw ignores the seed and the side, so that both armies get the same number of champions.
    let is_drawn = Random::nth(0, number.into()).is_multiple_of(RULES_V1.champion_rarity.into());
    let is_champion = is_guaranteed || is_drawn;
    let character = match (side, is_champion) {
        (Side::Brothers, false) => Character::Grandfather,
        (Side::Brothers, true) if regiment == 0 => random.pick(&Character::ALL[..BROTHERS]),
        (Side::Brothers, true) => Character::ALL[regiment - 1],
        (Side::Monsters, false) => Character::Minion,
        (Side::Monsters, true) => random.pick(&[Character::Snake, Character::Scorpion]),
    };
    let kind = if is_champion { SoldierKind::Champion } else { SoldierKind::Spear };
    Recruit { character, kind, hp: RULES_V1.troops.of(character).hp }
}

/// Returns the character, kind and HP of soldier `number` in an army of `size` under version 2. Each regiment has one
/// leader, in the middle of its second rank, or in its last slot if it does not reach that far.
fn recruit_v2(side: Side, formation: Formation, number: u32, files: u32, size: u32) -> Recruit {
    let regiment = (number % REGIMENTS) as usize;
    let slot = number / REGIMENTS;
    let last_slot = (size - 1 - regiment as u32) / REGIMENTS;
    let leader_slot = (files + files / 2).min(last_slot);
    if slot == leader_slot {
        let kind = if regiment == GENERALS_REGIMENT { SoldierKind::General } else { SoldierKind::Champion };
        return Recruit { character: leader_of(side, regiment), kind, hp: leader_hp(kind, files) };
    }
    let rank = slot / files;
    let kind = match RULES_V2.formation[formation as usize].kind(regiment) {
        SoldierKind::Spear if rank <= files / RANKS_PER_SHIELD_RANK => SoldierKind::Shield,
        kind => kind,
    };
    let character = if side == Side::Brothers { Character::Grandfather } else { Character::Minion };
    Recruit { character, kind, hp: RULES_V2.kinds.of(kind).hp }
}

/// Returns the character of a regiment's leader under version 2. The monsters have only two characters of
/// their own for leaders, so the rest count as `Minion`.
pub fn leader_of(side: Side, regiment: usize) -> Character {
    match (side, regiment) {
        (Side::Brothers, GENERALS_REGIMENT) => Character::Grandfather,
        (Side::Brothers, _) => Character::ALL[regiment - 1],
        (Side::Monsters, 3) => Character::Snake,
        (Side::Monsters, 6) => Character::Scorpion,
        (Side::Monsters, _) => Character::Minion,
    }
}

/// Returns a leader's HP under version 2, which grows with the width of the regiment.
fn leader_hp(kind: SoldierKind, files: u32) -> u16 {
    (u32::from(RULES_V2.kinds.of(kind).hp) * files).min(MAX_LEADER_HP) as u16
}

/// Returns the number of files in each regiment, which is the side of its square in soldiers.
pub fn files_per_regiment(units: u32) -> u32 {
    let [_, larger_army] = army_sizes(units);
    let largest_regiment = larger_army.div_ceil(REGIMENTS);
    // This is the square root, rounded up.
    (largest_regiment - 1).isqrt() + 1
}

/// Returns the rank and the file in which a soldier started, in a battle of `units` with `files` to a regiment.
pub fn starting_place(soldier: &Soldier, units: u32, files: u32) -> [u32; 2] {
    let [brothers, _] = army_sizes(units);
    let number = soldier.id.checked_sub(brothers).unwrap_or(soldier.id);
    let slot = number / REGIMENTS;
    [slot / files, slot % files]
}

/// Returns the HP that a champion or a general started with.
pub fn full_hp(leader: &Soldier, setup: &LegionSetup) -> u16 {
    if setup.rules == 1 {
        RULES_V1.troops.of(leader.character).hp
    } else {
        leader_hp(leader.kind, files_per_regiment(setup.units))
    }
}

/// Returns the top left corner of each regiment of each side. The monsters' formation is rotated by 180
/// degrees, and shifted sideways until its nearest regiment is [`NO_MANS_LAND`] from the brothers.
fn regiment_corners(formations: [Formation; 2], regiment_width: i32) -> [[IVec2; 8]; 2] {
    let [brothers, monsters] = formations.map(|formation| {
        let cells = &FORMATIONS.formation[formation as usize];
        std::array::from_fn::<_, 8, _>(|regiment| {
            let cell =
                if regiment == GENERALS_REGIMENT { cells.grandfather } else { cells.brothers[regiment - 1] };
            ivec2(cell.col.into(), cell.row.into())
        })
    });
    let monsters = monsters.map(|cell| ivec2(0, i32::from(FORMATIONS.rows) - 1) - cell);
    // Shift by the fewest cells that put each monster regiment to the right of every brothers' regiment in the
    // same or an adjacent row.
    let pairs = brothers.iter().flat_map(|&brother| monsters.map(|monster| brother - monster));
    let shift = pairs.filter(|apart| apart.y.abs() <= 1).map(|apart| apart.x + 1).max().unwrap_or(0);
    let offset = ivec2(shift * regiment_width + NO_MANS_LAND, 0);
    [brothers.map(|cell| cell * regiment_width), monsters.map(|cell| cell * regiment_width + offset)]
}

/// Moves the armies so that the field has `margin` on every side of them, and returns the field's size.
fn leave_margin(soldiers: &mut [Soldier], margin: i32) -> IVec2 {
    let positions = || soldiers.iter().map(|soldier| soldier.position);
    let min = positions().fold(IVec2::MAX, IVec2::min);
    let max = positions().fold(IVec2::MIN, IVec2::max);
    soldiers.iter_mut().for_each(|soldier| soldier.position += margin - min);
    max - min + 2 * margin
}
