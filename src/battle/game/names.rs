//! The translated names of sides, modes, characters, formations and skills.

use super::{Character, Formation, Mode, Side, Skill};
use crate::shared::text::{Message, msg};

impl Side {
    pub fn name(self) -> Message {
        match self {
            Self::Brothers => msg!("side-brothers"),
            Self::Monsters => msg!("side-monsters"),
        }
    }
}

impl Mode {
    pub fn name(self) -> Message {
        match self {
            Self::Realtime => msg!("mode-realtime"),
            Self::Turns => msg!("mode-turns"),
            Self::Legion => msg!("mode-legion"),
        }
    }
}

impl Character {
    pub fn name(self) -> Message {
        match self {
            Self::Red => msg!("character-red"),
            Self::Orange => msg!("character-orange"),
            Self::Yellow => msg!("character-yellow"),
            Self::Green => msg!("character-green"),
            Self::Cyan => msg!("character-cyan"),
            Self::Blue => msg!("character-blue"),
            Self::Purple => msg!("character-purple"),
            Self::Grandfather => msg!("character-grandfather"),
            Self::Snake => msg!("character-snake"),
            Self::Scorpion => msg!("character-scorpion"),
            Self::Minion => msg!("character-minion"),
        }
    }
}

impl Formation {
    pub fn name(self) -> Message {
        match self {
            Self::CraneWing => msg!("formation-crane-wing"),
            Self::WildGoose => msg!("formation-wild-goose"),
            Self::Yoke => msg!("formation-yoke"),
            Self::LongSnake => msg!("formation-long-snake"),
            Self::FishScale => msg!("formation-fish-scale"),
            Self::Square => msg!("formation-square"),
            Self::CrescentMoon => msg!("formation-crescent-moon"),
            Self::Arrowhead => msg!("formation-arrowhead"),
        }
    }
}

impl Skill {
    pub fn name(self) -> Message {
        match self {
            Self::Strength => msg!("skill-strength"),
            Self::FarSight => msg!("skill-far-sight"),
            Self::IronBody => msg!("skill-iron-body"),
            Self::Fire => msg!("skill-fire"),
            Self::Water => msg!("skill-water"),
            Self::Invisibility => msg!("skill-invisibility"),
            Self::Gourd => msg!("skill-gourd"),
            Self::Frost => msg!("skill-frost"),
            Self::Sting => msg!("skill-sting"),
        }
    }
}
