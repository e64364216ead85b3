//! What can happen in a real-time or turn-based battle. An event carries its outcome, so applying it needs no
//! rules.

use super::{Cell, Facing, Side, Skill, UnitId};

/// One thing that happened. `hp` and `mp` are the hit points and magic points that are left afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A round of the turn game begins; the first is 1.
    Round {
        number: u32,
    },
    /// The unit steps to a cell, and faces in the direction of the step.
    Move {
        unit: UnitId,
        to: Cell,
    },
    /// The unit turns on the spot.
    Face {
        unit: UnitId,
        facing: Facing,
    },
    /// A fight begins, and the two face each other.
    Engage {
        attacker: UnitId,
        defender: UnitId,
    },
    /// The unit spends MP; the events that follow are the skill's effects.
    Cast {
        unit: UnitId,
        target: UnitId,
        skill: Skill,
        mp: u32,
    },
    /// An aura, which is the lasting effect of a skill, begins on the unit. `None` ends it.
    Aura {
        unit: UnitId,
        skill: Option<Skill>,
    },
    /// `skill` is the attacker's skill that dealt the damage, or the target's skill that reduced it.
    Strike {
        attacker: UnitId,
        target: UnitId,
        damage: u32,
        hp: u32,
        skill: Option<Skill>,
    },
    Heal {
        unit: UnitId,
        amount: u32,
        hp: u32,
    },
    /// The unit loses its fight and becomes a corpse.
    Die {
        unit: UnitId,
    },
    /// The unit's fight is over, and its aura ends.
    Disengage {
        unit: UnitId,
    },
    /// A corpse leaves the field.
    Vanish {
        unit: UnitId,
    },
    End {
        winner: Side,
    },
}

/// An event and when it happened. A tick is a fixed time in the real-time game, and one unit's turn in the
/// turn game. The battle starts at tick 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedEvent {
    pub tick: u32,
    pub event: Event,
}
