//! Reads and writes the `record.txt` of the original game, the older program that the real-time game is a
//! remake of. It has two frames a second, and each frame has a line `x y who-pose.png` for each unit, always
//! in the same order. Such a line is called a sighting here.
//!
//! The format holds images, not events, so the reader infers the events from the differences between frames.

use std::fmt::Write;

use super::lines::{self, Line};
use super::{Record, RecordFile};
use crate::battle::game::journal::Journal;
use crate::battle::game::realtime::FRAME_TICKS;
use crate::battle::game::{Cell, Event, Facing, Mode, Replay, State, Unit, UnitId, realtime};
use crate::shared::text::{Message, msg};

/// The side of a cell, in the pixels that `x` and `y` count.
const CELL_PIXELS: u32 = 60;
/// The `y` of the first row.
const TOP_PIXELS: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Looking(Facing),
    Attack,
    Dead,
}

impl Pose {
    const ALL: [Pose; 4] =
        [Pose::Looking(Facing::Left), Pose::Looking(Facing::Right), Pose::Attack, Pose::Dead];

    fn of(unit: &Unit) -> Pose {
        match unit.opponent {
            _ if !unit.is_alive() => Pose::Dead,
            Some(_) if unit.character.is_brother() => Pose::Attack,
            _ => Pose::Looking(unit.facing),
        }
    }

    fn key(self) -> &'static str {
        match self {
            Pose::Looking(facing) => facing.key(),
            Pose::Attack => "attack",
            Pose::Dead => "dead",
        }
    }
}

#[derive(Clone, Copy)]
struct Sighting {
    cell: Cell,
    pose: Pose,
}

/// Returns whether the format can hold the battle. It supports only the original game's field and units.
pub fn can_hold(replay: &Replay) -> bool {
    let layout = |state: &State| {
        (state.rows, state.cols, state.units.iter().map(|unit| unit.character).collect::<Vec<_>>())
    };
    replay.mode == Mode::Realtime && layout(&replay.opening) == layout(&realtime::opening())
}

/// Writes every frame. Unlike the original game, it includes the frame with the final kill.
pub fn write(replay: &Replay) -> String {
    let mut out = String::new();
    let mut state = replay.opening.clone();
    let mut events = replay.events.iter().peekable();
    for frame in 0..replay.frames() {
        while let Some(timed) = events.next_if(|timed| timed.tick <= frame * FRAME_TICKS) {
            state.apply(&timed.event);
        }
        for unit in &state.units {
            let x = u32::from(unit.cell.col) * CELL_PIXELS;
            let y = u32::from(unit.cell.row) * CELL_PIXELS + TOP_PIXELS;
            _ = writeln!(out, "{x} {y} {}-{}.png", unit.character.key(), Pose::of(unit).key());
        }
    }
    out
}

pub fn parse(text: &str) -> Result<RecordFile, Message> {
    let opening = realtime::opening();
    let mut sightings = Vec::new();
    let mut last_line = 0;
    let mut is_truncated = false;
    for (mut line, unit) in lines::split(text).zip(opening.units.iter().cycle()) {
        last_line = line.number;
        match read_sighting(&mut line, unit, &opening) {
            Ok(sighting) => sightings.push(sighting),
            Err(_) if line.is_truncated => is_truncated = true,
            Err(error) => return Err(error),
        }
    }
    let frames: Vec<&[Sighting]> = sightings.chunks_exact(opening.units.len()).collect();
    if frames.is_empty() {
        return Err(msg!("record-line", line = last_line, problem = msg!("record-unfinished")));
    }
    let mut warnings = Vec::new();
    if is_truncated || !sightings.len().is_multiple_of(opening.units.len()) {
        warnings.push(msg!("record-frame-cut", line = last_line));
    }
    let replay = infer_events(opening, &frames);
    if replay.outcome().winner.is_none() {
        warnings.push(msg!("record-no-winner", frames = frames.len()));
    }
    Ok(RecordFile { games: vec![Record::Events(replay)], warnings })
}

fn read_sighting(line: &mut Line, unit: &Unit, opening: &State) -> Result<Sighting, Message> {
    let mut read_coordinate = |origin: u32, cells: u8| {
        let pixels = line.number(origin..=origin + u32::from(cells - 1) * CELL_PIXELS)?;
        if (pixels - origin).is_multiple_of(CELL_PIXELS) {
            Ok(((pixels - origin) / CELL_PIXELS) as u8)
        } else {
            Err(line.error(msg!("record-between-cells", pixels = pixels)))
        }
    };
    let col = read_coordinate(0, opening.cols)?;
    let row = read_coordinate(TOP_PIXELS, opening.rows)?;
    let (who, pose) = line.read(|image| {
        let (who, pose) = image.strip_suffix(".png")?.split_once('-')?;
        Some((who, Pose::ALL.into_iter().find(|known| known.key() == pose)?))
    })?;
    if who != unit.character.key() {
        return Err(line.error(lines::unexpected(who, unit.character.key())));
    }
    line.end().map(|()| Sighting { cell: Cell { row, col }, pose })
}

fn infer_events(mut opening: State, frames: &[&[Sighting]]) -> Replay {
    for (unit, sighting) in opening.units.iter_mut().zip(frames[0]) {
        unit.cell = sighting.cell;
    }
    // The original game's threads race with its recorder, so a unit counts as dead only once it stays
    // dead.
    let death_frame = |unit: UnitId| {
        frames.iter().rposition(|frame| frame[unit].pose != Pose::Dead).map_or(0, |last| last + 1)
    };
    let death_frames: Vec<usize> = (0..opening.units.len()).map(death_frame).collect();
    let mut journal = Journal::new(opening.clone());
    for (number, frame) in frames.iter().enumerate() {
        journal.tick = number as u32 * FRAME_TICKS;
        for (unit, sighting) in frame.iter().enumerate() {
            if journal.state().units[unit].is_alive() && journal.state().units[unit].cell != sighting.cell {
                journal.add(Event::Move { unit, to: sighting.cell });
            }
        }
        for unit in (0..frame.len()).filter(|&unit| death_frames[unit] == number) {
            infer_death(&mut journal, unit, &death_frames);
        }
        for (unit, sighting) in frame.iter().enumerate().filter(|&(unit, _)| death_frames[unit] > number) {
            infer_pose(&mut journal, unit, sighting.pose, &death_frames);
        }
        journal.end_if_decided();
        if journal.is_over() {
            break;
        }
    }
    let last_tick = journal.tick;
    let events = journal.into_events();
    let mut replay =
        Replay { mode: Mode::Realtime, seed: None, formations: None, skills: false, opening, events };
    replay.extend_to(last_tick);
    replay
}

/// Adds the events of a unit's death. `death_frames` holds the frame in which each unit dies, or the number of
/// frames if it survives. If the killer is unknown, it is taken to be the neighbour who lives longest.
fn infer_death(journal: &mut Journal, unit: UnitId, death_frames: &[usize]) {
    // Only the brothers have an image for fighting, so the grandfather's fights show only when someone dies.
    if journal.state().units[unit].opponent.is_none()
        && let Some(attacker) =
            journal.state().idle_enemies_beside(unit).max_by_key(|&enemy| death_frames[enemy])
    {
        journal.add(Event::Engage { attacker, defender: unit });
    }
    match journal.state().units[unit].opponent {
        Some(winner) => journal.strike_down(winner, unit),
        None => journal.add(Event::Die { unit }),
    }
}

/// Adds the events that explain a living unit's pose. An attack is taken to be on the neighbour who dies
/// first.
fn infer_pose(journal: &mut Journal, unit: UnitId, pose: Pose, death_frames: &[usize]) {
    let before = journal.state().units[unit];
    match (pose, before.opponent) {
        (Pose::Attack, None) => {
            if let Some(defender) =
                journal.state().idle_enemies_beside(unit).min_by_key(|&enemy| death_frames[enemy])
            {
                journal.add(Event::Engage { attacker: unit, defender });
            }
        }
        (Pose::Looking(_), Some(opponent)) if before.character.is_brother() => {
            journal.add(Event::Disengage { unit });
            journal.add(Event::Disengage { unit: opponent });
        }
        (Pose::Looking(facing), None) if facing != before.facing => journal.add(Event::Face { unit, facing }),
        _ => {}
    }
}
