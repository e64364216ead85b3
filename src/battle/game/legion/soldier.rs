//! One soldier of a legion battle, living or dead. Lengths are in field units, in which soldiers start 200
//! apart. A soldier's wounds are the sum of all the strikes that hit it in one tick.

use glam::{IVec2, ivec2};
use serde::Deserialize;

use crate::battle::game::{Character, Facing, Side};

/// The length of a marching step, in field units.
pub const PACE: i32 = 30;
/// The number of soldiers that a thread processes at a time.
pub(super) const BATCH: usize = 1024;

/// A strike that throws its target back adds this to the target's wounds. The sum of a tick's damage stays
/// below it, so one counter holds both.
pub(super) const SHOVE: u32 = 1 << 24;
/// How long a soldier who was thrown back stays in the air, in ticks.
pub const TOSS_TICKS: u8 = 10;
/// The speed at which a soldier is thrown back, in field units per tick.
const TOSS_SPEED: i8 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoldierKind {
    Spear,
    Shield,
    Archer,
    Rider,
    /// A hero, who is far tougher than the others and strikes every enemy in reach. Under version 2 of the
    /// rules each champion leads a regiment.
    Champion,
    /// The champion who leads an army's first regiment. There is none under version 1 of the rules.
    General,
}

/// A temporary state that changes how a soldier acts. `Ready` is the normal state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SoldierStatus {
    Ready,
    Charging,
    Fleeing,
    /// Thrown through the air, and unable to act.
    Tossed,
    Frozen,
    Burning,
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soldier {
    pub position: IVec2,
    pub id: u32,
    pub hp: u16,
    /// The last step that the soldier made.
    pub(super) velocity: [i8; 2],
    /// Ordinary soldiers count as `Grandfather` or `Minion`, depending on their side.
    pub character: Character,
    pub kind: SoldierKind,
    /// The regiment's index, from 0 to 7. Regiment 0 is the general's.
    pub regiment: u8,
    pub status: SoldierStatus,
    /// The ticks until the status ends. During a charge, it counts the enemies that can still be ridden down.
    pub timer: u8,
    pub facing: Facing,
    /// The ticks since the soldier last struck, up to 255.
    pub since_strike: u8,
    /// The ticks since the soldier was last wounded, up to 255.
    pub since_wound: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corpse {
    pub position: IVec2,
    /// The tick of its death.
    pub tick: u32,
    pub character: Character,
    pub kind: SoldierKind,
    pub regiment: u8,
    pub facing: Facing,
}

impl Corpse {
    pub(super) fn of(soldier: &Soldier, tick: u32) -> Corpse {
        let Soldier { position, character, kind, regiment, facing, .. } = *soldier;
        Corpse { position, tick, character, kind, regiment, facing }
    }
}

/// What the rules decide about a new soldier.
pub(super) struct Recruit {
    pub character: Character,
    pub kind: SoldierKind,
    pub hp: u16,
}

impl Soldier {
    pub(super) fn new(id: u32, regiment: usize, recruit: Recruit, position: IVec2) -> Soldier {
        let Recruit { character, kind, hp } = recruit;
        Soldier {
            position,
            id,
            hp,
            velocity: [if character.side() == Side::Brothers { PACE } else { -PACE } as i8, 0],
            character,
            kind,
            regiment: regiment as u8,
            status: SoldierStatus::Ready,
            timer: 0,
            facing: character.side().forward(),
            // A new soldier counts as having struck and been wounded long ago.
            since_strike: u8::MAX,
            since_wound: u8::MAX,
        }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.character.side()
    }

    /// Returns whether the soldier is a champion, which the general is too.
    #[inline]
    pub fn is_champion(&self) -> bool {
        matches!(self.kind, SoldierKind::Champion | SoldierKind::General)
    }

    #[inline]
    pub fn velocity(&self) -> IVec2 {
        ivec2(self.velocity[0].into(), self.velocity[1].into())
    }

    #[inline]
    pub(super) fn survives(&self, wounds: u32) -> bool {
        wounds % SHOVE < self.hp.into()
    }

    /// Returns the soldier after the sum of a tick's `wounds`, which it must [survive](Self::survives). If they include
    /// a [`SHOVE`], it is thrown back, unless it is a champion.
    #[inline]
    pub(super) fn wounded(&self, wounds: u32) -> Soldier {
        // The cast drops the multiples of `SHOVE`.
        let damage = wounds as u16;
        let since_wound = if damage > 0 { 0 } else { self.since_wound };
        let mut next = Soldier { hp: self.hp - damage, since_wound, ..*self };
        if wounds >= SHOVE && !self.is_champion() {
            let back = if self.facing == Facing::Left { TOSS_SPEED } else { -TOSS_SPEED };
            next.status = SoldierStatus::Tossed;
            next.timer = TOSS_TICKS;
            // The id picks one of five angles, so that tossed soldiers fan out.
            let sideways = (self.id % 5) as i8 * 16 - 32;
            next.velocity = [back, sideways];
        }
        next
    }

    /// Returns the bytes that the battle's checksum covers: x, y, id and HP, as four little-endian 32-bit
    /// numbers.
    pub(super) fn to_bytes(self) -> [u8; 16] {
        let position = u128::from(self.position.x as u32) | u128::from(self.position.y as u32) << 32;
        (position | u128::from(self.id) << 64 | u128::from(self.hp) << 96).to_le_bytes()
    }
}
