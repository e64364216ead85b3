//! Writes and reads events as lines of Lifefield's record format: a verb followed by the event's fields.
//!
//! Reading checks only what holds under any rules, so that records still play after the rules change.

use super::lines::Line;
use crate::battle::game::{Cell, Condition, Event, Facing, Side, Skill, State, UnitId};
use crate::shared::text::{Message, msg};

/// The largest HP, MP, damage or round number that a record may contain.
pub const MAX_AMOUNT: u32 = 1_000_000;

pub fn write(event: &Event) -> String {
    let optional = |skill: Option<Skill>| skill.map(|skill| format!(" {}", skill.key())).unwrap_or_default();
    match *event {
        Event::Round { number } => format!("round {number}"),
        Event::Move { unit, to } => format!("move {unit} {} {}", to.row, to.col),
        Event::Face { unit, facing } => format!("face {unit} {}", facing.key()),
        Event::Engage { attacker, defender } => format!("engage {attacker} {defender}"),
        Event::Cast { unit, target, skill, mp } => format!("cast {unit} {target} {} {mp}", skill.key()),
        Event::Aura { unit, skill } => format!("aura {unit}{}", optional(skill)),
        Event::Strike { attacker, target, damage, hp, skill } => {
            format!("strike {attacker} {target} {damage} {hp}{}", optional(skill))
        }
        Event::Heal { unit, amount, hp } => format!("heal {unit} {amount} {hp}"),
        Event::Die { unit } => format!("die {unit}"),
        Event::Disengage { unit } => format!("disengage {unit}"),
        Event::Vanish { unit } => format!("vanish {unit}"),
        Event::End { winner } => format!("end {}", winner.key()),
    }
}

/// Reads the event that the rest of the line describes. It is an error if the event cannot happen in `state`.
pub fn read(line: &mut Line, state: &State) -> Result<Event, Message> {
    let living = |line: &mut Line| read_unit_id(line, state, Condition::Alive);
    let amount = |line: &mut Line| line.number(0..=MAX_AMOUNT);
    let hp_of = |unit: UnitId, line: &mut Line| line.number(0..=state.units[unit].max_hp);
    let skill = |line: &mut Line| line.one_of(&Skill::ALL, Skill::key);
    let optional_skill = |line: &mut Line| line.words().next().map(|_| skill(line)).transpose();
    let mut line_at_verb = line.clone();
    let event = match line.word()? {
        "round" => Event::Round { number: amount(line)? },
        "move" => Event::Move { unit: living(line)?, to: read_cell(line, state)? },
        "face" => Event::Face { unit: living(line)?, facing: line.one_of(&Facing::ALL, Facing::key)? },
        "engage" => Event::Engage { attacker: living(line)?, defender: living(line)? },
        "cast" => {
            let unit = living(line)?;
            let target = living(line)?;
            Event::Cast { unit, target, skill: skill(line)?, mp: line.number(0..=state.units[unit].max_mp)? }
        }
        "aura" => Event::Aura { unit: living(line)?, skill: optional_skill(line)? },
        "strike" => {
            let attacker = living(line)?;
            let target = living(line)?;
            let damage = amount(line)?;
            Event::Strike { attacker, target, damage, hp: hp_of(target, line)?, skill: optional_skill(line)? }
        }
        "heal" => {
            let unit = living(line)?;
            Event::Heal { unit, amount: amount(line)?, hp: hp_of(unit, line)? }
        }
        "die" => Event::Die { unit: living(line)? },
        "disengage" => Event::Disengage { unit: living(line)? },
        "vanish" => Event::Vanish { unit: read_unit_id(line, state, Condition::Corpse)? },
        "end" => Event::End { winner: line.one_of(&Side::ALL, Side::key)? },
        _ => return line_at_verb.reject_word(),
    };
    let possible = match event {
        Event::End { winner } => state.last_side_standing() == Some(winner),
        Event::Engage { attacker, defender } => state.units[attacker].side() != state.units[defender].side(),
        _ => true,
    };
    if !possible || state.winner.is_some() {
        return Err(line.error(msg!("record-impossible")));
    }
    Ok(event)
}

pub fn read_cell(line: &mut Line, state: &State) -> Result<Cell, Message> {
    Ok(Cell { row: line.number(0..=state.rows - 1)?, col: line.number(0..=state.cols - 1)? })
}

/// Reads the id of a unit, which must be in `condition`.
fn read_unit_id(line: &mut Line, state: &State, condition: Condition) -> Result<UnitId, Message> {
    let unit = line.number(0..=state.units.len() - 1)?;
    if state.units[unit].condition == condition {
        Ok(unit)
    } else {
        Err(line.error(msg!("record-impossible")))
    }
}
