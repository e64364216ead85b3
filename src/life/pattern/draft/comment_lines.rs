//! The `#` and `!` lines that the text formats share.

use super::state::Draft;
use crate::life::pattern::plaintext_field::{self, Field};
use crate::life::pattern::tokens::{coordinate, coordinates};
use crate::life::pattern::{About, rule_text};
use crate::life::world::RuleText;
use crate::shared::text::{Message, msg};

/// Hints of the rule are looked for in this many bytes of comments.
const HINT_BYTES: usize = 1 << 16;

impl Draft {
    /// Handles `line` if it is blank, starts with `#` or has LifeViewer's commands, and returns whether it did.
    pub fn take_comment_line(&mut self, line: &str) -> Result<bool, Message> {
        // Readers call this for every line of cells, so the cheap test comes first.
        if line.contains([' ', ']']) && self.comments.is_bare_commands(line) {
            self.comments.push(line);
            return Ok(true);
        }
        let Some(rest) = line.strip_prefix('#') else { return Ok(line.is_empty()) };
        self.has_skipped_text |= line.contains(char::REPLACEMENT_CHARACTER);
        if let Some(fields) = rest.strip_prefix("CXRLE") {
            self.take_extended_header(fields)?;
            return Ok(true);
        }
        let (tag, text) = rest.split_at_checked(1).unwrap_or(("", rest));
        // In "#Remember this", the R starts a word and is not a tag.
        let is_word = text.starts_with(char::is_alphabetic);
        let indented = with_indentation(text);
        let text = text.trim();
        // `#N` gives the name, `#O` the author, `#C`, `#c` and `#D` a comment, `#P` the position, and `#r` and `#U`
        // the rule. `#R` gives a position in RLE, but the rule in Life 1.05 and macrocell files.
        match (tag, coordinates(text)) {
            ("r" | "R", None) if text.parse::<RuleText>().is_ok() => self.set_rule(text)?,
            _ if is_word => self.comment(rest.trim()),
            ("P" | "R", Some(position)) => self.origin = Some(position?),
            ("N" | "O" | "P" | "R" | "r", _) if text.is_empty() => {}
            ("r" | "R", _) => self.set_rule(text)?,
            ("U", _) if text.contains('/') && rule_text::supported_rule(text).is_some() => {
                self.set_rule(text)?
            }
            ("I", _) if is_xlife_include(text) => return Err(msg!("pattern-xlife-parts")),
            ("N", _) if self.about.name.is_none() && !self.is_past_heading => self.set_name(text),
            ("O", _) if self.about.author.is_none() && !self.is_past_heading => {
                self.about.author = Some(About::sanitized(text))
            }
            ("C" | "c" | "D" | "N" | "O", _) => self.comment(indented),
            _ => self.comment(rest.trim()),
        }
        Ok(true)
    }

    /// Handles the fields of Golly's line `#CXRLE Pos=x,y Gen=n`.
    fn take_extended_header(&mut self, fields: &str) -> Result<(), Message> {
        let value = |key| {
            let value = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
            // A value ends at a letter after white space, or at `Gen` or `Pos` if the space is missing.
            let starts_key =
                |at: &usize| value[..*at].ends_with([' ', '\t']) || value[*at..].starts_with(['G', 'P']);
            let end = value.match_indices(char::is_alphabetic).map(|(at, _)| at).find(starts_key);
            Some(&value[..end.unwrap_or(value.len())])
        };
        if let Some(text) = value("Pos") {
            self.set_origin(text)?;
        }
        if let Some(text) = value("Gen") {
            self.set_generation(text)?;
        }
        Ok(())
    }

    /// Handles the text after the `!` of a plaintext field or comment.
    pub fn take_plaintext_comment(&mut self, text: &str) -> Result<(), Message> {
        self.has_skipped_text |= text.contains(char::REPLACEMENT_CHARACTER);
        match (plaintext_field::field(text), plaintext_field::unescaped(text)) {
            (Some(Field::Name(name)), _) => self.set_name(name),
            (Some(Field::Author(author)), _) => self.about.author = Some(About::sanitized(author)),
            (Some(Field::Rule(rule)), _) if rule_text::supported_rule(rule).is_some() => {
                self.set_rule(rule)?
            }
            (Some(Field::Position(position)), _) => {
                self.has_plaintext_position = true;
                self.set_origin(position)?;
            }
            (Some(Field::Generation(generation)), _) => self.set_generation(generation)?,
            (_, Some(comment)) => self.comments.push(comment),
            _ => self.comment(with_indentation(text)),
        }
        Ok(())
    }

    fn set_name(&mut self, name: &str) {
        self.hints.add_title(name);
        self.about.name = Some(About::sanitized(name));
    }

    pub fn name_unless_named(&mut self, name: &str) {
        self.about.name.get_or_insert_with(|| About::sanitized(name));
    }

    /// Keeps a comment, and looks in it for hints of the rule.
    pub fn comment(&mut self, text: &str) {
        if !self.has_own_rule && self.comments.bytes <= HINT_BYTES {
            self.hints.add_comment(text.trim_start());
        }
        self.comments.push(text);
    }
}

/// Whether `text`, after an `#I`, is Xlife's command to include a part: a name, perhaps with a position and a
/// rotation.
fn is_xlife_include(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let is_part = name.contains(':') && !name.ends_with(':')
        || [".l", ".lif", ".life"].iter().any(|end| name.ends_with(end));
    (is_part || words.clone().count() >= 2) && words.all(|word| coordinate(word).is_some())
}

/// Returns a comment without the one space that follows its mark. Further spaces may line up a table or a drawing.
fn with_indentation(text: &str) -> &str {
    text.strip_prefix([' ', '\t']).unwrap_or(text).trim_end()
}
