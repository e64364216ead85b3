//! The two sides, the eleven characters and their skills.

use super::{Facing, Mode};

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Brothers,
    Monsters,
}

impl Side {
    pub const ALL: [Side; 2] = [Side::Brothers, Side::Monsters];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn enemy(self) -> Side {
        match self {
            Side::Brothers => Side::Monsters,
            Side::Monsters => Side::Brothers,
        }
    }

    /// Returns the direction of the enemy's end of the field.
    pub fn forward(self) -> Facing {
        match self {
            Side::Brothers => Facing::Right,
            Side::Monsters => Facing::Left,
        }
    }

    /// The name in records and JSON.
    pub fn key(self) -> &'static str {
        ["brothers", "monsters"][self.index()]
    }
}

/// The seven brothers, named by colour and eldest first, followed by the other characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Character {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Grandfather,
    Snake,
    Scorpion,
    Minion,
}

impl Character {
    pub const ALL: [Character; 11] = {
        use Character::*;
        [Red, Orange, Yellow, Green, Cyan, Blue, Purple, Grandfather, Snake, Scorpion, Minion]
    };

    /// Returns the character's index in [`Character::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn is_brother(self) -> bool {
        self.index() < Character::Grandfather.index()
    }

    pub fn side(self) -> Side {
        if self.index() < Character::Snake.index() { Side::Brothers } else { Side::Monsters }
    }

    /// The name in records, JSON and file names.
    pub fn key(self) -> &'static str {
        const KEYS: [&str; 11] = [
            "red",
            "orange",
            "yellow",
            "green",
            "cyan",
            "blue",
            "purple",
            "grandfather",
            "snake",
            "scorpion",
            "minion",
        ];
        KEYS[self.index()]
    }

    /// Returns the character's name in the records of the older program that `mode` is a remake of.
    pub fn original_name(self, mode: Mode) -> &'static str {
        const IN_TURNS: [&str; 11] =
            ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "GrandFather", "Snake", "XieZi", "XLL"];
        if mode == Mode::Turns { IN_TURNS[self.index()] } else { self.key() }
    }

    pub fn skill(self) -> Option<Skill> {
        match self {
            Character::Grandfather | Character::Minion => None,
            Character::Snake => Some(Skill::Frost),
            Character::Scorpion => Some(Skill::Sting),
            brother => Some(Skill::ALL[brother.index()]),
        }
    }
}

/// A character's special power. The brothers' skills come first, in the order of [`Character`], followed by
/// the snake's and the scorpion's. In the turn game a skill costs MP (magic points).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Skill {
    Strength,
    FarSight,
    IronBody,
    Fire,
    Water,
    Invisibility,
    Gourd,
    Frost,
    Sting,
}

impl Skill {
    pub const ALL: [Skill; 9] = {
        use Skill::*;
        [Strength, FarSight, IronBody, Fire, Water, Invisibility, Gourd, Frost, Sting]
    };

    /// The name in records and data files.
    pub fn key(self) -> &'static str {
        const KEYS: [&str; 9] = [
            "strength",
            "far-sight",
            "iron-body",
            "fire",
            "water",
            "invisibility",
            "gourd",
            "frost",
            "sting",
        ];
        KEYS[self as usize]
    }
}
