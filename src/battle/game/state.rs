//! The state of a real-time or turn-based battle at one moment, and how an event changes it.

use super::field::Direction;
use super::{Cell, Condition, Event, Side, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub rows: u8,
    pub cols: u8,
    pub units: Vec<Unit>,
    /// The turn game's round. It is 0 before the first round, and stays 0 in the real-time game.
    pub round: u32,
    /// The number of finished fights. Each ends in one death.
    pub fights: u32,
    pub winner: Option<Side>,
}

impl State {
    pub(super) fn new(rows: u8, cols: u8, units: Vec<Unit>) -> State {
        State { rows, cols, units, round: 0, fights: 0, winner: None }
    }

    /// Applies an event, which must belong to this battle.
    pub fn apply(&mut self, event: &Event) {
        let units = &mut self.units;
        match *event {
            Event::Round { number } => self.round = number,
            Event::Move { unit, to } => {
                units[unit].look_at(to);
                units[unit].cell = to;
            }
            Event::Face { unit, facing } => units[unit].facing = facing,
            Event::Engage { attacker, defender } => {
                for (unit, other) in [(attacker, defender), (defender, attacker)] {
                    let cell = units[other].cell;
                    units[unit].look_at(cell);
                    units[unit].opponent = Some(other);
                }
            }
            Event::Cast { unit, mp, .. } => units[unit].mp = mp,
            Event::Aura { unit, skill } => units[unit].aura = skill,
            Event::Strike { target: unit, hp, .. } | Event::Heal { unit, hp, .. } => units[unit].hp = hp,
            Event::Die { unit } => {
                let dead =
                    Unit { hp: 0, condition: Condition::Corpse, opponent: None, aura: None, ..units[unit] };
                units[unit] = dead;
                self.fights += 1;
            }
            Event::Disengage { unit } => units[unit] = Unit { opponent: None, aura: None, ..units[unit] },
            Event::Vanish { unit } => units[unit].condition = Condition::Gone,
            Event::End { winner } => self.winner = Some(winner),
        }
    }

    /// The living units of a side, in order of id.
    pub fn living(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter().enumerate().filter(move |(_, unit)| unit.is_alive() && unit.side() == side)
    }

    /// Returns the enemies that `unit` can fight in the real-time game: those beside it that have no
    /// opponent.
    pub(super) fn idle_enemies_beside(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let unit = &self.units[unit];
        let enemies = self.living(unit.side().enemy());
        enemies
            .filter(|(_, enemy)| enemy.opponent.is_none() && enemy.cell.is_beside(unit.cell))
            .map(|(id, _)| id)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Returns the cell that a step leads to, or `None` if it is off the field or holds a unit for which
    /// `blocks` is true.
    pub(super) fn step_target(
        &self,
        unit: UnitId,
        direction: Direction,
        blocks: fn(&Unit) -> bool,
    ) -> Option<Cell> {
        let to = self.units[unit].cell.towards(direction).filter(|&to| self.contains(to))?;
        self.units.iter().all(|other| other.cell != to || !blocks(other)).then_some(to)
    }

    /// The side whose enemies are all dead.
    pub(super) fn last_side_standing(&self) -> Option<Side> {
        let stands = |side| self.living(side).next().is_some();
        Side::ALL.into_iter().find(|&side| stands(side) && !stands(side.enemy()))
    }
}
