//! The built-in library of classic patterns, from `assets/library/patterns.toml`.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::Deserialize;

use super::{About, Pattern};
use crate::shared::text::{Language, Message, msg};

/// What a pattern does. Times are in generations, and `shift` is the columns and rows that it moves in one
/// period.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Behaviour {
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
}

#[derive(Deserialize)]
pub struct LibraryEntry {
    /// The entry's name on the command line.
    pub id: String,
    discoverer: Option<String>,
    year: Option<u16>,
    /// The rule, or `None` for Conway's. If it has a suffix, the entry is a whole world with a size and
    /// edges.
    rule: Option<String>,
    #[serde(flatten)]
    behaviour: Behaviour,
    rle: String,
    /// The Fluent keys of the entry's name and of its description.
    #[serde(skip)]
    locale_keys: [String; 2],
}

pub fn entries() -> &'static [LibraryEntry] {
    #[derive(Deserialize)]
    struct LibraryFile {
        pattern: Vec<LibraryEntry>,
    }
    static ENTRIES: LazyLock<Vec<LibraryEntry>> = LazyLock::new(|| {
        let text = include_str!("../../../../assets/library/patterns.toml");
        let LibraryFile { pattern } = toml::from_str(text).expect("the built-in library is valid");
        let locale_keys = |id: &str| [format!("entry-{id}"), format!("entry-{id}-about")];
        pattern
            .into_iter()
            .map(|entry| LibraryEntry { locale_keys: locale_keys(&entry.id), ..entry })
            .collect()
    });
    &ENTRIES
}

/// Keeps only the letters and digits of `text`, in lower case.
fn normalized(text: &str) -> String {
    text.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "")
}

/// Returns the entry with this id, or with this name in any language. Case, spaces and hyphens do not matter.
pub fn find(name: &str) -> Option<&'static LibraryEntry> {
    // A name that looks like a path was meant as a file.
    if name.contains(['/', '\\', '.']) {
        return None;
    }
    entries().iter().find(|entry| entry.spellings().any(|spelling| spelling == normalized(name)))
}

/// Returns the first entry whose name contains `part`, to suggest after [`find`] has failed.
pub fn suggest(part: &str) -> Option<&'static LibraryEntry> {
    let part = normalized(part);
    // One or two letters would match almost any entry.
    if part.len() < 3 {
        return None;
    }
    entries().iter().find(|entry| entry.spellings().any(|spelling| spelling.contains(&part)))
}

impl LibraryEntry {
    pub fn name(&'static self) -> Message {
        Message::new(&self.locale_keys[0])
    }

    pub fn description(&'static self) -> Message {
        Message::new(&self.locale_keys[1])
    }

    /// Returns the entry's name in each language and its id, all normalized.
    fn spellings(&'static self) -> impl Iterator<Item = String> {
        let names = Language::ALL.into_iter().map(|language| normalized(&self.name().text(language)));
        names.chain([normalized(&self.id)])
    }

    pub fn credit(&self) -> Option<Message> {
        let discoverer = self.discoverer.as_deref()?;
        let year = self.year?;
        Some(msg!("library-credit", discoverer = discoverer, year = year.to_string()))
    }

    /// Whether the entry has its own size and edges.
    pub fn is_world(&self) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.contains(':'))
    }

    /// Returns the entry's rule, unless that is Conway's or the entry is a whole world.
    fn other_rule(&self) -> Option<&str> {
        self.rule.as_deref().filter(|_| !self.is_world())
    }

    /// Returns the title of the category that the entry is listed under.
    pub fn category(&self) -> Message {
        match self.behaviour {
            _ if self.is_world() => msg!("shelf-worlds"),
            _ if self.other_rule().is_some() => msg!("shelf-other-rules"),
            Behaviour::Still => msg!("shelf-still-lifes"),
            Behaviour::Oscillator { .. } => msg!("shelf-oscillators"),
            Behaviour::Ship { .. } => msg!("shelf-ships"),
            Behaviour::Puffer { .. } | Behaviour::Replicator { .. } => msg!("shelf-puffers"),
            Behaviour::Gun { .. } => msg!("shelf-guns"),
            Behaviour::Methuselah { .. } | Behaviour::Mortal { .. } => msg!("shelf-methuselahs"),
        }
    }

    /// Describes the entry's period, speed or lifespan.
    pub fn facts(&self) -> Message {
        let behaviour = match self.behaviour {
            Behaviour::Still => msg!("behaviour-still"),
            Behaviour::Oscillator { period } | Behaviour::Gun { period } => {
                msg!("behaviour-period", period = period)
            }
            Behaviour::Ship { period, shift } | Behaviour::Puffer { period, shift } => {
                let speed = format_speed(shift[0].unsigned_abs().max(shift[1].unsigned_abs()), period);
                if shift.contains(&0) {
                    msg!("behaviour-speed", speed = speed)
                } else {
                    msg!("behaviour-diagonal", speed = speed)
                }
            }
            Behaviour::Methuselah { lifespan, population } => {
                msg!("behaviour-settles", lifespan = lifespan, population = population)
            }
            Behaviour::Mortal { lifespan } => msg!("behaviour-dies", lifespan = lifespan),
            Behaviour::Replicator { period, copies } => {
                msg!("behaviour-copies", period = period, copies = copies)
            }
        };
        match self.other_rule() {
            Some(rule) => msg!("behaviour-in-rule", behaviour = behaviour, rule = rule),
            None => behaviour,
        }
    }

    /// Whether every word of `query` occurs in the text that the library panel shows for the entry, in its
    /// id, or in its name in any language.
    pub fn matches(&'static self, query: &str, language: Language) -> bool {
        let shown =
            [self.name(), self.description(), self.category(), self.facts()].into_iter().chain(self.credit());
        let texts: Vec<_> =
            shown.map(|text| normalized(&text.text(language))).chain(self.spellings()).collect();
        query.split_whitespace().map(normalized).all(|word| texts.iter().any(|text| text.contains(&word)))
    }

    /// Returns the pattern, with its name and description in `language`.
    pub fn pattern(&'static self, language: Language) -> Pattern {
        let text = format!("#r {}\n{}", self.rule.as_deref().unwrap_or("Life"), self.rle);
        let about = About {
            name: Some(self.name().text(language)),
            author: self.credit().map(|credit| credit.text(language)),
            comments: vec![self.description().text(language)],
            ..About::default()
        };
        Pattern {
            about,
            ..Pattern::read(text.as_bytes(), &self.id, None).expect("the built-in library is valid")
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
