//! Reads the `record.txt` of the original game, the older program that the turn game is a remake of.
//!
//! Each game in the file has two lines with a formation number each, counted from 0. They are followed, for each turn,
//! by a line `slot code name`. The slot is the unit's index among those still on the field, and the code is an index
//! into [`Direction::ALL`] or one of the negative constants below. Duels are not stored, so they are fought again.

use super::lines::{self, Line};
use super::{Record, RecordFile};
use crate::battle::game::field::Direction;
use crate::battle::game::turns::{self, TurnGame};
use crate::battle::game::{Event, Formation, Mode, Replay};
use crate::shared::text::{Message, msg};

/// The unit does not move.
const BLOCKED: i32 = -1;
/// The unit is a corpse, and stays on the field.
const CORPSE: i32 = -2;
/// The unit is a corpse, and leaves the field.
const CORPSE_REMOVED: i32 = -3;
/// The battle is over. This is the lowest code.
const END: i32 = -9;
const LAST_DIRECTION: i32 = 3;

pub fn parse(text: &str) -> Result<RecordFile, Message> {
    let mut lines = lines::split(text).peekable();
    let mut games = Vec::new();
    let mut warnings = Vec::new();
    while let Some(mut first) = lines.next() {
        let brothers = read_formation(&mut first)?;
        let Some(mut second) = lines.next() else {
            if games.is_empty() {
                return Err(first.error(msg!("record-unfinished")));
            }
            warnings.push(msg!("record-game-cut", game = games.len() + 1, line = first.number));
            break;
        };
        let formations = [brothers, read_formation(&mut second)?];
        let opening = turns::opening(formations);
        let mut game = TurnGame::new(opening.clone());
        let mut last_line = second.number;
        // A line of one word begins the next game, unless the file was cut off there.
        while let Some(mut line) = lines.next_if(|line| line.words().count() > 1 || line.is_truncated) {
            last_line = line.number;
            match play_turn(&mut game, &mut line) {
                // A last line that was cut off is ignored.
                Err(_) if line.is_truncated => {}
                played => played?,
            }
        }
        if !game.journal.is_over() {
            // A game may stop early only at the end of the file, so this one-word line is a damaged turn.
            if let Some(line) = lines.peek() {
                return Err(line.error(msg!("record-line-short")));
            }
            warnings.push(msg!("record-game-cut", game = games.len() + 1, line = last_line));
        }
        let formations = Some(formations);
        let events = game.journal.into_events();
        games.push(Record::Events(Replay {
            mode: Mode::Turns,
            seed: None,
            formations,
            skills: false,
            opening,
            events,
        }));
    }
    Ok(RecordFile { games, warnings })
}

fn read_formation(line: &mut Line) -> Result<Formation, Message> {
    let formation = Formation::ALL[line.number(0..=Formation::ALL.len() - 1)?];
    line.end().map(|()| formation)
}

fn play_turn(game: &mut TurnGame, line: &mut Line) -> Result<(), Message> {
    let slot = line.number(0..=game.state().units.len() - 1)?;
    let code = line.number(END..=LAST_DIRECTION)?;
    if game.journal.is_over() && code < 0 {
        // The original game may record corpses' turns before it notices that the battle is over.
        return Ok(());
    }
    let unit = game.next_unit();
    let state = game.state();
    let expected_slot = state.units[..unit].iter().filter(|unit| turns::is_on_field(unit)).count();
    if slot != expected_slot {
        return Err(line.error(msg!("record-slot", slot = slot, due = expected_slot)));
    }
    line.expect(state.units[unit].character.original_name(Mode::Turns))?;
    line.end()?;
    let impossible = || line.error(msg!("record-impossible"));
    let is_alive = state.units[unit].is_alive();
    let to = match (code, is_alive) {
        (0.., true) if !game.journal.is_over() => Some(
            state
                .step_target(unit, Direction::ALL[code as usize], turns::is_on_field)
                .ok_or_else(impossible)?,
        ),
        (BLOCKED, _) | (CORPSE | CORPSE_REMOVED, false) => None,
        _ => return Err(impossible()),
    };
    game.begin_turn();
    if is_alive {
        game.act(unit, to, None);
    } else if code == CORPSE_REMOVED {
        game.journal.add(Event::Vanish { unit });
    }
    Ok(())
}
