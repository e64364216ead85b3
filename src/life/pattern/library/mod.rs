//! The built-in library of classic patterns and of parts to build with, from `assets/library/`.

mod behaviour;
#[cfg(test)]
mod part_tests;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use behaviour::Behaviour;
use serde::Deserialize;

use super::{About, Pattern, PatternPosition};
use crate::life::world::{Cells, Topology};
use crate::shared::text::{Language, Message, msg};

#[derive(Deserialize)]
pub struct LibraryEntry {
    /// The entry's name on the command line.
    pub id: String,
    discoverer: Option<String>,
    year: Option<u16>,
    /// The first year of the decade of discovery, if the year is not on record.
    decade: Option<u16>,
    /// The rule, or `None` for Conway's. If it has a suffix, the entry is a whole world with a size and
    /// edges.
    rule: Option<String>,
    #[serde(flatten)]
    behaviour: Behaviour,
    rle: String,
    /// What a part takes in, such as a glider on its way, as RLE with the same top left corner.
    input: Option<String>,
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
        let files = [
            include_str!("../../../../assets/library/patterns.toml"),
            include_str!("../../../../assets/library/parts.toml"),
        ];
        let read = |text| toml::from_str::<LibraryFile>(text).expect("the built-in library is valid").pattern;
        let locale_keys = |id: &str| [format!("entry-{id}"), format!("entry-{id}-about")];
        let mut entries: Vec<_> = files
            .into_iter()
            .flat_map(read)
            .map(|entry| LibraryEntry { locale_keys: locale_keys(&entry.id), ..entry })
            .collect();
        // Both files have guns. Each category stays where it first appears.
        let categories: Vec<_> = entries.iter().map(LibraryEntry::category).collect();
        entries.sort_by_cached_key(|entry| categories.iter().position(|first| *first == entry.category()));
        entries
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

/// Returns the cells of the entry with this id, or else of this RLE. Only the program's own assets may be passed.
pub fn cells_of(id_or_rle: &str) -> Cells {
    let pattern = match entries().iter().find(|entry| entry.id == id_or_rle) {
        Some(entry) => entry.pattern(Language::English),
        None => Pattern::read(id_or_rle.as_bytes(), "asset", None).expect("the built-in patterns are valid"),
    };
    pattern.cells.flattened().expect("the built-in patterns are small").into_owned()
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
        Some(match (self.year, self.decade) {
            (Some(year), _) => msg!("library-credit", discoverer = discoverer, year = year.to_string()),
            (None, Some(decade)) => {
                msg!("library-credit-decade", discoverer = discoverer, decade = decade.to_string())
            }
            (None, None) => msg!("library-credit-undated", discoverer = discoverer),
        })
    }

    /// Whether the entry is a part that comes with an input, such as a reflector with its glider.
    pub fn has_input(&self) -> bool {
        self.input.is_some()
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
        if self.is_world() {
            msg!("shelf-worlds")
        } else if self.other_rule().is_some() {
            msg!("shelf-other-rules")
        } else {
            self.behaviour.category()
        }
    }

    /// Describes the entry's period, speed or lifespan.
    pub fn facts(&self) -> Message {
        let behaviour = self.behaviour.facts();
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

    /// Returns the pattern, with its name and description in `language`. A part comes with its input.
    pub fn pattern(&'static self, language: Language) -> Pattern {
        let alone = self.pattern_without_input(language);
        let Some(input) = &self.input else { return alone };
        let mut cells = self.cells_in_place(&self.rle);
        cells.overlay(&self.cells_in_place(input), 0, 0);
        let bounds = cells.bounds().expect("a part has cells");
        Pattern { about: alone.about, rule: alone.rule, ..Pattern::new(cells.cropped(bounds)) }
    }

    pub fn pattern_without_input(&'static self, language: Language) -> Pattern {
        let about = About {
            name: Some(self.name().text(language)),
            author: self.credit().map(|credit| credit.text(language)),
            comments: vec![self.description().text(language)],
            ..About::default()
        };
        Pattern { about, ..self.read(&self.rle) }
    }

    fn read(&self, rle: &str) -> Pattern {
        let text = format!("#r {}\n{rle}", self.rule.as_deref().unwrap_or("Life"));
        Pattern::read(text.as_bytes(), &self.id, None).expect("the built-in library is valid")
    }

    /// Returns the cells of `rle` on the plane, with the empty rows and columns that it starts with.
    fn cells_in_place(&self, rle: &str) -> Cells {
        let pattern = self.read(rle);
        let (PatternPosition::Implied { on_plane: corner, .. } | PatternPosition::Stated(corner)) =
            pattern.position;
        let mut cells = Cells::over(Topology::PLANE.extent());
        cells.overlay(&pattern.cells.flattened().expect("a part is small"), corner.col, corner.row);
        cells
    }
}
