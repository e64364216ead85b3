//! What a pattern of the library does, and how the library panel says so.

use serde::Deserialize;

use crate::shared::text::{Message, msg};

/// What a pattern does. Times are in generations, and `shift` is the columns and rows that it moves in one
/// period.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Behaviour {
    Still,
    Oscillator {
        period: u32,
    },
    Ship {
        period: u32,
        shift: [i32; 2],
    },
    /// The period is that of the puffer's front, not of its debris.
    Puffer {
        period: u32,
        shift: [i32; 2],
    },
    Gun {
        period: u32,
        #[serde(default = "one")]
        gliders: u32,
    },
    /// `population` is the number of cells once the pattern has settled.
    Methuselah {
        lifespan: u32,
        population: u64,
    },
    /// A pattern that dies out completely, such as Diehard.
    Mortal {
        lifespan: u32,
    },
    Replicator {
        period: u32,
        copies: u64,
    },
    /// Turns one of every `inputs` gliders by `angle` degrees. They may come `repeat_time` apart.
    Reflector {
        angle: u32,
        #[serde(default = "one")]
        period: u32,
        repeat_time: u32,
        #[serde(default = "one")]
        inputs: u32,
    },
    /// Makes a Herschel of its input after `delay`, and lets some `gliders` go.
    Conduit {
        delay: u32,
        repeat_time: u32,
        gliders: u32,
    },
    /// Makes `gliders` of a Herschel.
    Converter {
        gliders: u32,
    },
    /// Is as before once it has taken so many `inputs`.
    Eater {
        #[serde(default = "one")]
        inputs: u32,
    },
}

fn one() -> u32 {
    1
}

impl Behaviour {
    /// Returns the title of the category that such patterns are listed under.
    pub fn category(self) -> Message {
        match self {
            Self::Still => msg!("shelf-still-lifes"),
            Self::Oscillator { .. } => msg!("shelf-oscillators"),
            Self::Ship { .. } => msg!("shelf-ships"),
            Self::Puffer { .. } | Self::Replicator { .. } => msg!("shelf-puffers"),
            Self::Gun { .. } => msg!("shelf-guns"),
            Self::Methuselah { .. } | Self::Mortal { .. } => msg!("shelf-methuselahs"),
            Self::Reflector { .. } => msg!("shelf-reflectors"),
            Self::Conduit { .. } | Self::Converter { .. } => msg!("shelf-conduits"),
            Self::Eater { .. } => msg!("shelf-eaters"),
        }
    }

    /// Gives the period, speed, lifespan or timing.
    pub fn facts(self) -> Message {
        match self {
            Self::Still => msg!("behaviour-still"),
            Self::Oscillator { period } | Self::Gun { period, gliders: 1 } => {
                msg!("behaviour-period", period = period)
            }
            Self::Ship { period, shift } | Self::Puffer { period, shift } => {
                let speed = format_speed(shift[0].unsigned_abs().max(shift[1].unsigned_abs()), period);
                if shift.contains(&0) {
                    msg!("behaviour-speed", speed = speed)
                } else {
                    msg!("behaviour-diagonal", speed = speed)
                }
            }
            Self::Methuselah { lifespan, population } => {
                msg!("behaviour-settles", lifespan = lifespan, population = population)
            }
            Self::Mortal { lifespan } => msg!("behaviour-dies", lifespan = lifespan),
            Self::Replicator { period, copies } => {
                msg!("behaviour-copies", period = period, copies = copies)
            }

            Self::Gun { period, gliders } => msg!("behaviour-barrels", period = period, gliders = gliders),
            Self::Reflector { angle, period, repeat_time, inputs } => {
                let turns = match inputs {
                    1 => msg!("behaviour-turns", angle = angle, repeat = repeat_time),
                    _ => msg!("behaviour-turns-some", inputs = inputs, angle = angle, repeat = repeat_time),
                };
                match period {
                    1 => turns,
                    _ => msg!("behaviour-with-period", behaviour = turns, period = period),
                }
            }
            Self::Conduit { delay, repeat_time, gliders } => {
                msg!("behaviour-conduit", delay = delay, repeat = repeat_time, gliders = gliders)
            }
            Self::Converter { gliders } => msg!("behaviour-converter", gliders = gliders),
            Self::Eater { inputs } => msg!("behaviour-eater", inputs = inputs),
        }
    }
}

/// Formats a speed as a fraction of c in lowest terms, such as "c/4" or "2c/7". c is one cell per generation.
fn format_speed(cells: u32, period: u32) -> String {
    let greatest_divisor = (1..=cells)
        .rfind(|factor| cells.is_multiple_of(*factor) && period.is_multiple_of(*factor))
        .unwrap_or(1);
    match (cells / greatest_divisor, period / greatest_divisor) {
        (1, 1) => "c".to_owned(),
        (1, period) => format!("c/{period}"),
        (cells, period) => format!("{cells}c/{period}"),
    }
}
