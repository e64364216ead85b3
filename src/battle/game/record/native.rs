//! Lifefield's own record format, described in docs/battles.md. It has a header, then the events or, for a
//! legion battle, checksums of its state at intervals, and last a CRC-32 of all the words before it. The CRC
//! catches damage that still parses.

use std::iter::Peekable;

use super::Record;
use super::events::{self, MAX_AMOUNT};
use super::lines::{self, Line};
use crate::battle::game::legion::{
    Checkpoint, LegionRecord, LegionSetup, MAX_UNITS, MIN_UNITS, RULES_VERSION,
};
use crate::battle::game::{Character, Facing, Formation, Mode, Replay, State, TimedEvent, Unit};
use crate::shared::text::{Message, msg};

/// The first word of every record in this format.
pub const MAGIC: &str = "lifefield-replay";
const VERSION: u32 = 1;
const CRC_KEYWORD: &str = "crc";
const MAX_TICK: u32 = 1_000_000;
const MAX_FIELD_SIDE: u8 = 32;
/// The most units in a real-time or turn-based record. [`MAX_UNITS`] is the limit for a legion battle.
const MAX_LISTED_UNITS: usize = 64;

pub fn write(record: &Record) -> String {
    let mut out = vec![format!("{MAGIC} {VERSION}"), format!("mode {}", record.mode().key())];
    out.extend(record.seed().map(|seed| format!("seed {seed}")));
    let formations = |[brothers, monsters]: [Formation; 2]| {
        format!("formations {} {}", brothers.number(), monsters.number())
    };
    match record {
        Record::Events(replay) => {
            out.extend(replay.formations.map(formations));
            if replay.skills {
                out.push("skills".to_owned());
            }
            out.push(format!("field {} {}", replay.opening.rows, replay.opening.cols));
            out.extend(replay.opening.units.iter().map(
                |Unit { character, cell, facing, hp, mp, .. }| {
                    format!("unit {} {} {} {} {hp} {mp}", character.key(), cell.row, cell.col, facing.key())
                },
            ));
            out.extend(
                replay
                    .events
                    .iter()
                    .map(|TimedEvent { tick, event }| format!("{tick} {}", events::write(event))),
            );
        }
        Record::Legion(LegionRecord { setup, checkpoints }) => {
            out.push(formations(setup.formations));
            out.extend([format!("rules {}", setup.rules), format!("units {}", setup.units)]);
            out.extend(checkpoints.iter().map(
                |Checkpoint { tick, strength: [brothers, monsters], checksum }| {
                    format!("{tick} {brothers} {monsters} {checksum:016x}")
                },
            ));
        }
    }
    let body = out.join("\n");
    format!("{body}\n{CRC_KEYWORD} {:08x}\n", crc(&body))
}

/// Returns the CRC of the words before [`CRC_KEYWORD`]. It does not depend on spacing or line ends.
fn crc(text: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for word in text.split_whitespace().take_while(|&word| word != CRC_KEYWORD) {
        hasher.update(word.as_bytes());
        hasher.update(b" ");
    }
    hasher.finalize()
}

pub fn parse(text: &str) -> Result<Record, Message> {
    let mut reader = Reader { lines: lines::split(text).peekable(), last: 0 };
    reader.required(MAGIC, |line| read_version(line, VERSION))?;
    let mode = reader.required("mode", |line| line.one_of(&Mode::ALL, Mode::key))?;
    let record = match mode {
        Mode::Legion => Record::Legion(reader.read_legion()?),
        Mode::Realtime | Mode::Turns => Record::Events(reader.read_replay(mode)?),
    };
    reader.required(CRC_KEYWORD, |line| match line.read(|word| u32::from_str_radix(word, 16).ok())? {
        stored if stored == crc(text) => Ok(()),
        _ => Err(line.error(msg!("record-checksum"))),
    })?;
    // Any line after the CRC is an error.
    reader.lines.try_for_each(|mut line| line.end())?;
    Ok(record)
}

fn read_version(line: &mut Line, newest: u32) -> Result<u32, Message> {
    match line.number(1..=u32::MAX)? {
        version if version > newest => {
            Err(line.error(msg!("record-newer", version = version, newest = newest)))
        }
        version => Ok(version),
    }
}

fn read_seed(line: &mut Line) -> Result<u64, Message> {
    line.number(0..=u64::MAX)
}

fn read_formations(line: &mut Line) -> Result<[Formation; 2], Message> {
    let mut next = || line.number(1..=Formation::ALL.len()).map(|number| Formation::ALL[number - 1]);
    Ok([next()?, next()?])
}

fn read_unit(line: &mut Line, field: &State) -> Result<Unit, Message> {
    let character = line.one_of(&Character::ALL, Character::key)?;
    let cell = events::read_cell(line, field)?;
    let facing = line.one_of(&Facing::ALL, Facing::key)?;
    let hp = line.number(1..=MAX_AMOUNT)?;
    let mp = line.number(0..=MAX_AMOUNT)?;
    Ok(Unit { facing, ..Unit::new(character, cell, hp, mp) })
}

struct Reader<'a, Lines: Iterator<Item = Line<'a>>> {
    lines: Peekable<Lines>,
    /// The number of the line last read.
    last: usize,
}

impl<'a, Lines: Iterator<Item = Line<'a>>> Reader<'a, Lines> {
    /// Parses the next line with `read`, which must consume all of its words.
    fn read_line<T>(&mut self, read: impl FnOnce(&mut Line) -> Result<T, Message>) -> Result<T, Message> {
        let unfinished = || msg!("record-line", line = self.last, problem = msg!("record-unfinished"));
        let mut line = self.lines.next().ok_or_else(unfinished)?;
        self.last = line.number;
        let value = read(&mut line)?;
        line.end().map(|()| value)
    }

    fn next_is(&mut self, keyword: &str) -> bool {
        self.lines.peek().is_some_and(|line| line.words().next() == Some(keyword))
    }

    /// Reads a line that must begin with `keyword`, and parses the rest of it with `read`.
    fn required<T>(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&mut Line) -> Result<T, Message>,
    ) -> Result<T, Message> {
        self.read_line(|line| line.expect(keyword).and_then(|()| read(line)))
    }

    /// Like [`Self::required`], but reads nothing if the next line begins with another word.
    fn optional<T>(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&mut Line) -> Result<T, Message>,
    ) -> Result<Option<T>, Message> {
        self.next_is(keyword).then(|| self.required(keyword, read)).transpose()
    }

    fn read_replay(&mut self, mode: Mode) -> Result<Replay, Message> {
        let seed = self.optional("seed", read_seed)?;
        let formations = self.optional("formations", read_formations)?;
        let skills = self.optional("skills", |_| Ok(()))?.is_some();
        let mut opening = self.required("field", |line| {
            let rows = line.number(1..=MAX_FIELD_SIDE)?;
            let cols = line.number(1..=MAX_FIELD_SIDE)?;
            Ok(State::new(rows, cols, Vec::new()))
        })?;
        while opening.units.is_empty() || (self.next_is("unit") && opening.units.len() < MAX_LISTED_UNITS) {
            let unit = self.required("unit", |line| read_unit(line, &opening))?;
            opening.units.push(unit);
        }
        let mut state = opening.clone();
        let mut events = Vec::new();
        let mut tick = 0;
        while !self.next_is(CRC_KEYWORD) {
            let event = self.read_line(|line| {
                tick = line.number(tick..=MAX_TICK)?;
                events::read(line, &state)
            })?;
            state.apply(&event);
            events.push(TimedEvent { tick, event });
        }
        Ok(Replay { mode, seed, formations, skills, opening, events })
    }

    fn read_legion(&mut self) -> Result<LegionRecord, Message> {
        let setup = LegionSetup {
            seed: self.required("seed", read_seed)?,
            formations: self.required("formations", read_formations)?,
            rules: self.required("rules", |line| read_version(line, RULES_VERSION))?,
            units: self.required("units", |line| line.number(MIN_UNITS..=MAX_UNITS))?,
        };
        let mut checkpoints: Vec<Checkpoint> = Vec::new();
        while checkpoints.is_empty() || !self.next_is(CRC_KEYWORD) {
            // The first checkpoint is at tick 0, and each of the others is later than the one before.
            let ticks = checkpoints.last().map_or(0..=0, |before| before.tick + 1..=MAX_TICK);
            checkpoints.push(self.read_line(|line| {
                Ok(Checkpoint {
                    tick: line.number(ticks)?,
                    strength: [line.number(0..=setup.units)?, line.number(0..=setup.units)?],
                    checksum: line.read(|word| u64::from_str_radix(word, 16).ok())?,
                })
            })?);
        }
        Ok(LegionRecord { setup, checkpoints })
    }
}
