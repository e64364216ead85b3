//! The data files in `assets/battle/`, embedded and parsed on first use. The files explain their fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Cell, Character, Skill};

pub static UNITS: LazyLock<Units> =
    LazyLock::new(|| parse(include_str!("../../../assets/battle/units.toml")));
pub static FORMATIONS: LazyLock<Formations> =
    LazyLock::new(|| parse(include_str!("../../../assets/battle/formations.toml")));
static SKILLS: LazyLock<BTreeMap<String, SkillRules>> =
    LazyLock::new(|| parse(include_str!("../../../assets/battle/skills.toml")));

/// The real-time game's line-up as a map with one letter for each cell: `0` to `6` are the brothers, `g` is
/// the grandfather, `s` the snake, `n` the scorpion and `m` a minion.
pub const LAWN: &str = include_str!("../../../assets/battle/lawn.txt");

pub fn parse<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("embedded battle data is checked by the tests")
}

pub fn skill(skill: Skill) -> SkillRules {
    SKILLS[skill.key()]
}

/// A value for each character; the brothers share one.
#[derive(Deserialize)]
pub struct ByCharacter<T> {
    brother: T,
    grandfather: T,
    snake: T,
    scorpion: T,
    minion: T,
}

impl<T: Copy> ByCharacter<T> {
    pub fn of(&self, character: Character) -> T {
        match character {
            Character::Grandfather => self.grandfather,
            Character::Snake => self.snake,
            Character::Scorpion => self.scorpion,
            Character::Minion => self.minion,
            _ => self.brother,
        }
    }
}

#[derive(Deserialize)]
pub struct Units {
    pub realtime: RealtimeRules,
    pub turns: TurnRules,
}

#[derive(Deserialize)]
pub struct RealtimeRules {
    pub wins_attacking_percent: u32,
    pub wins_defending_percent: u32,
    pub wait_ms: ByCharacter<[u32; 2]>,
}

#[derive(Deserialize)]
pub struct TurnRules {
    pub mp: u32,
    pub purposeful_percent: u32,
    pub corpse_turns: u32,
    pub stats: ByCharacter<Stats>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Stats {
    pub hp: u32,
    pub attack: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct SkillRules {
    pub cost: u32,
    pub percent: u32,
    #[serde(default)]
    pub damage: u32,
    #[serde(default)]
    pub power: u32,
}

#[derive(Deserialize)]
pub struct Formations {
    pub rows: u8,
    pub cols: u8,
    pub formation: [Places; 8],
}

/// The cells on which one formation puts its units.
#[derive(Deserialize)]
pub struct Places {
    pub ranks: [Cell; 7],
    pub grandfather: Cell,
    pub snake: Cell,
    pub scorpion: Cell,
}
