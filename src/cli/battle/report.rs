//! The result of a headless battle, as text or JSON. Scripts rely on the JSON fields, so they must not
//! change.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::finished::FinishedBattle;
use crate::battle::game::legion::Legion;
use crate::battle::game::{Formation, Mode, Replay, Side};
use crate::shared::text::{Language, printable, printable_json};

#[derive(Serialize)]
pub struct BattleReport {
    mode: &'static str,
    /// `None` for a record of one of the two older programs that the real-time and turn games are remakes of.
    seed: Option<u64>,
    winner: Option<&'static str>,
    ticks: u32,
    /// The number of finished fights. Each ends in one death. In a legion battle it is the number of soldiers who have
    /// fallen.
    fights: u32,
    /// The time spent simulating.
    seconds: f64,
    survivors: Survivors,
    #[serde(skip_serializing_if = "Option::is_none")]
    formations: Option<[usize; 2]>,
    #[serde(flatten)]
    details: Details,
    /// The record file that was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
}

/// The survivors are listed one by one, except in a legion battle.
#[derive(Serialize)]
#[serde(untagged)]
enum Survivors {
    Each(Vec<Survivor>),
    Count { brothers: u32, monsters: u32 },
}

#[derive(Serialize)]
struct Survivor {
    /// The character's name in the records of the older program behind this mode.
    name: &'static str,
    /// The character's key, which is the same in every mode.
    character: &'static str,
    side: &'static str,
    hp: u32,
    row: u8,
    col: u8,
}

/// The fields that only one mode has.
#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    /// `frames` is the length of the battle at two frames a second.
    Realtime {
        frames: u32,
    },
    Turns {
        rounds: u32,
        skills: bool,
    },
    Legion {
        units: u32,
        rules: u32,
        checksum: String,
    },
}

impl BattleReport {
    pub fn of(battle: &FinishedBattle, time: Duration) -> BattleReport {
        match battle {
            FinishedBattle::Events(replay) => BattleReport::of_events(replay, time.as_secs_f64()),
            FinishedBattle::Legion(run) => BattleReport::of_legion(run.legion(), time.as_secs_f64()),
        }
    }

    fn of_events(replay: &Replay, seconds: f64) -> BattleReport {
        let state = replay.outcome();
        let living = state.units.iter().filter(|unit| unit.is_alive());
        let survivors = living.map(|unit| Survivor {
            name: unit.character.original_name(replay.mode),
            character: unit.character.key(),
            side: unit.side().key(),
            hp: unit.hp,
            row: unit.cell.row,
            col: unit.cell.col,
        });
        BattleReport {
            mode: replay.mode.key(),
            seed: replay.seed,
            winner: state.winner.map(Side::key),
            ticks: replay.ticks(),
            fights: state.fights,
            seconds,
            survivors: Survivors::Each(survivors.collect()),
            formations: replay.formations.map(|both| both.map(Formation::number)),
            details: match replay.mode {
                Mode::Turns => Details::Turns { rounds: state.round, skills: replay.skills },
                _ => Details::Realtime { frames: replay.frames() },
            },
            record: None,
        }
    }

    fn of_legion(legion: &Legion, seconds: f64) -> BattleReport {
        let setup = legion.setup();
        let [brothers, monsters] = legion.strength();
        BattleReport {
            mode: Mode::Legion.key(),
            seed: Some(setup.seed),
            winner: legion.winner().map(Side::key),
            ticks: legion.tick(),
            fights: legion.fallen().len() as u32,
            seconds,
            survivors: Survivors::Count { brothers, monsters },
            formations: Some(setup.formations.map(Formation::number)),
            details: Details::Legion {
                units: setup.units,
                rules: setup.rules,
                checksum: format!("{:016x}", legion.checksum()),
            },
            record: None,
        }
    }

    pub fn json(&self) -> String {
        printable_json(&serde_json::to_string(self).unwrap_or_default())
    }
}

impl fmt::Display for BattleReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grouped = |number: u32| Language::English.grouped(number);
        match self.winner {
            Some(winner) => write!(out, "The {winner} win")?,
            None => write!(out, "No winner")?,
        }
        write!(out, " at tick {} ({}", grouped(self.ticks), self.mode)?;
        if let Some(seed) = self.seed {
            write!(out, ", seed {seed}")?;
        }
        if let Some([brothers, monsters]) = self.formations {
            write!(out, ", formations {brothers},{monsters}")?;
        }
        write!(out, ")\nFallen: {}\nSurvivors:", grouped(self.fights))?;
        match &self.survivors {
            Survivors::Count { brothers, monsters } => {
                write!(out, " {} on the brothers' side, {} monsters", grouped(*brothers), grouped(*monsters))?
            }
            Survivors::Each(survivors) => {
                for Survivor { character, hp, row, col, .. } in survivors {
                    write!(out, "\n  {character:<12} {hp:>3} HP at row {row}, column {col}")?;
                }
            }
        }
        if let Some(path) = &self.record {
            write!(out, "\nRecorded as {}", printable(path))?;
        }
        Ok(())
    }
}
