//! One soldier, living or dead.

use glam::{IVec2, ivec2};

use super::rules::Rules;
use crate::battle::{Character, Facing, Side};

/// A marching step.
pub const PACE: i32 = 30;
/// Soldiers that a thread takes at a time.
pub(super) const BATCH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soldier {
    pub position: IVec2,
    pub id: u32,
    pub hp: u16,
    /// The step that it has just made.
    pub(super) velocity: [i8; 2],
    pub character: Character,
    pub facing: Facing,
    /// Ticks since it last struck, and was struck; both stop at 255.
    pub since_blow: u8,
    pub since_wound: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corpse {
    pub position: IVec2,
    /// The tick of its death.
    pub tick: u32,
    pub character: Character,
    pub facing: Facing,
}

impl Corpse {
    pub(super) fn of(soldier: &Soldier, tick: u32) -> Corpse {
        Corpse { position: soldier.position, tick, character: soldier.character, facing: soldier.facing }
    }
}

impl Soldier {
    pub(super) fn new(id: u32, character: Character, position: IVec2, rules: &Rules) -> Soldier {
        Soldier {
            position,
            id,
            hp: rules.troops.of(character).hp,
            velocity: [if character.side() == Side::Brothers { PACE } else { -PACE } as i8, 0],
            character,
            facing: character.side().forward(),
            since_blow: u8::MAX,
            since_wound: u8::MAX,
        }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.character.side()
    }

    #[inline]
    pub fn is_champion(&self) -> bool {
        !matches!(self.character, Character::Grandfather | Character::Minion)
    }

    #[inline]
    pub fn velocity(&self) -> IVec2 {
        ivec2(self.velocity[0].into(), self.velocity[1].into())
    }

    #[inline]
    pub(super) fn wounded(&self, damage: u16) -> Soldier {
        Soldier { hp: self.hp - damage, since_wound: if damage > 0 { 0 } else { self.since_wound }, ..*self }
    }

    /// What a checksum covers, the same on every machine.
    pub(super) fn to_bytes(self) -> [u8; 16] {
        let place = u128::from(self.position.x as u32) | u128::from(self.position.y as u32) << 32;
        (place | u128::from(self.id) << 64 | u128::from(self.hp) << 96).to_le_bytes()
    }
}
