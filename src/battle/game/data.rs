//! The data files in `assets/battle/`, embedded and parsed on first use. The comments in those files have the
//! details.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Cell, Character, Skill};

pub static UNITS: LazyLock<UnitRules> =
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
pub struct UnitRules {
    pub realtime: RealtimeRules,
    pub turns: TurnRules,
}

#[derive(Deserialize)]
pub struct RealtimeRules {
    /// The chance that the brothers' side wins a fight that it starts.
    pub wins_attacking_percent: u32,
    /// The chance that the brothers' side wins a fight that the monsters start.
    pub wins_defending_percent: u32,
    /// The shortest and the longest wait between two steps.
    pub wait_ms: ByCharacter<[u32; 2]>,
}

#[derive(Deserialize)]
pub struct TurnRules {
    /// The magic points that each unit starts with.
    pub mp: u32,
    /// The chance that a unit heads for the enemies instead of moving at random.
    pub purposeful_percent: u32,
    /// The number of its own turns for which a corpse blocks its cell.
    pub corpse_turns: u32,
    pub stats: ByCharacter<Stats>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Stats {
    pub hp: u32,
    pub attack: u32,
}

/// How a skill works in the turn game.
#[derive(Clone, Copy, Deserialize)]
pub struct SkillRules {
    /// The price in magic points.
    pub cost: u32,
    /// The chance that the skill is used in a strike where it would help.
    pub percent: u32,
    /// The damage, in percent of the unit's attack.
    #[serde(default)]
    pub damage: u32,
    /// The size of the skill's special effect. `skills.toml` gives its meaning for each skill.
    #[serde(default)]
    pub power: u32,
}

/// The size of the turn game's field, and the shape of each formation on it.
#[derive(Deserialize)]
pub struct Formations {
    pub rows: u8,
    pub cols: u8,
    pub formation: [FormationCells; 8],
}

/// The cells on which one formation puts its units.
#[derive(Deserialize)]
pub struct FormationCells {
    /// The brothers' cells, eldest first. The minions take the same cells, rotated by 180 degrees.
    #[serde(rename = "ranks")]
    pub brothers: [Cell; 7],
    pub grandfather: Cell,
    pub snake: Cell,
    pub scorpion: Cell,
}
