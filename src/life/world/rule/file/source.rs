//! [`RuleSource`]: the text of a rule file that has not been compiled, and joining the sections of several such texts.

use super::definition::{RuleFile, read_name};
use super::limits::{MOST_TEXT_BYTES, text_too_long};
use super::sections::{DEFINITIONS, section, sections};
use crate::shared::text::Message;

/// The sections that say how a rule looks, and not what it does.
const APPEARANCE: [&str; 3] = ["COLORS", "NAMES", "ICONS"];

/// A text with a name after `@RULE`. The rest may have faults, or hold only colours, names and icons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSource {
    name: String,
    /// Every line ends in a line feed, and the last is not blank.
    text: String,
    /// The number of lines at the start that are not in the user's file, and so are not counted in errors.
    added_lines: usize,
}

impl RuleSource {
    pub const MOST_BYTES: usize = MOST_TEXT_BYTES;

    /// Fails only if `text` is too long or has no proper name.
    pub fn parse(text: &str) -> Result<Self, Message> {
        Self::check_length(text.len())?;
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(is_padding);
        let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        Ok(Self { name: read_name(&text)?.to_owned(), text, added_lines: 0 })
    }

    /// Makes a rule file of one section, such as the `TABLE` that is all of an old `.table` file.
    pub fn of_section(name: &str, section: &str, body: &str) -> Result<Self, Message> {
        Ok(Self { added_lines: 2, ..Self::parse(&format!("@RULE {name}\n@{section}\n{body}"))? })
    }

    pub fn check_length(bytes: usize) -> Result<(), Message> {
        if bytes > MOST_TEXT_BYTES { Err(text_too_long()) } else { Ok(()) }
    }

    /// Tells whether `line` is the first of a rule file.
    pub fn starts_at(line: &str) -> bool {
        let rest = line.trim_start().strip_prefix("@RULE");
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
    }

    /// Tells whether `line` is the heading of a section that holds data, as opposed to free text. Returns `None` if it
    /// is no heading.
    pub fn is_data_heading(line: &str) -> Option<bool> {
        let name = sections(line).next()?.name;
        Some(DEFINITIONS.contains(&name) || APPEARANCE.contains(&name))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Tells whether there is a `@TABLE` or a `@TREE`.
    pub fn has_definition(&self) -> bool {
        sections(&self.text).any(|section| DEFINITIONS.contains(&section.name))
    }

    /// Tells whether there are colours, names or icons.
    pub fn has_appearance(&self) -> bool {
        sections(&self.text).any(|section| APPEARANCE.contains(&section.name))
    }

    /// Tells whether the two differ at most in white space around their lines and in blank lines, which forums and
    /// editors change freely.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        fn lines(source: &RuleSource) -> impl Iterator<Item = &str> {
            source.text.lines().map(str::trim).filter(|line| !line.is_empty())
        }
        lines(self).eq(lines(other))
    }

    pub fn compile(&self) -> Result<RuleFile, Message> {
        RuleFile::parse_with_added_lines(&self.text, self.added_lines)
    }

    /// Replaces the colours, names and icons with those of `overlay`, for each of the three that it has.
    pub fn take_appearance(&mut self, overlay: &Self) {
        for name in APPEARANCE.into_iter().filter(|name| section(&overlay.text, name).is_some()) {
            self.text = self.parts().filter(|(part, _)| *part != name).map(|(_, text)| text).collect();
        }
        self.add_missing_appearance(overlay);
    }

    /// Copies from `other` those of the colours, names and icons that are missing here.
    pub fn add_missing_appearance(&mut self, other: &Self) {
        for name in APPEARANCE {
            if section(&self.text, name).is_none() {
                self.text.extend(other.parts().find(|(part, _)| *part == name).map(|(_, text)| text));
            }
        }
        self.text.truncate(self.text.trim_end_matches(is_padding).len());
        self.text.push('\n');
    }

    /// Cuts the text before each heading, and lists the pieces with the names of their sections. The first piece is
    /// whatever comes before the first heading, and has an empty name.
    fn parts(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut lines = self.text.split_inclusive('\n');
        let mut start = 0;
        let mut first_line = 1;
        let mut name = "";
        let headings = sections(&self.text).map(|section| (section.name, section.heading.number));
        headings.chain([("", usize::MAX)]).map(move |(next_name, next_line)| {
            let length: usize = lines.by_ref().take(next_line - first_line).map(str::len).sum();
            let text = &self.text[start..start + length];
            start += length;
            first_line = next_line;
            (std::mem::replace(&mut name, next_name), text)
        })
    }
}

/// Tells whether `letter` means nothing at the end of a file. Ctrl+Z ends the files of DOS programs.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '\x1a'
}
