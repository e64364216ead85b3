//! One fighter of a real-time or turn-based battle.

use super::{Cell, Character, Facing, Side, Skill};

/// A unit's index in [`super::State::units`]. It never changes during a battle.
pub type UnitId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Alive,
    Corpse,
    /// No longer on the field.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub character: Character,
    pub cell: Cell,
    pub facing: Facing,
    /// Hit points. Every unit of the real-time game starts with 1.
    pub hp: u32,
    pub max_hp: u32,
    /// Magic points, which pay for skills in the turn game.
    pub mp: u32,
    pub max_mp: u32,
    pub condition: Condition,
    /// The unit that this one is fighting.
    pub opponent: Option<UnitId>,
    /// The skill whose effect lasts on the unit. It may be the unit's own or its opponent's.
    pub aura: Option<Skill>,
}

impl Unit {
    /// Returns an unhurt unit that faces the enemy's end of the field.
    pub(super) fn new(character: Character, cell: Cell, hp: u32, mp: u32) -> Unit {
        Unit {
            character,
            cell,
            facing: character.side().forward(),
            hp,
            max_hp: hp,
            mp,
            max_mp: mp,
            condition: Condition::Alive,
            opponent: None,
            aura: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.condition == Condition::Alive
    }

    pub fn side(&self) -> Side {
        self.character.side()
    }

    /// Turns the unit towards `cell`, unless the cell is in the unit's own column.
    pub(super) fn look_at(&mut self, cell: Cell) {
        self.facing = self.cell.facing(cell).unwrap_or(self.facing);
    }
}
