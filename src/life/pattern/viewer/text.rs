//! The text of a label or a message, and how it stands between quotes in a command.
//!
//! LifeViewer splits a string at white space and braces, ends it at a word that ends in a quote, and joins the words
//! with single spaces. It knows `\n` for a new line and `##` for `#`, and has no other escapes. So that any text comes
//! back as it was and still looks right there, an invisible [`GUARD`] breaks up whatever would be misread. The few
//! characters that a comment cannot hold are written as `\uXXXX`.

use std::fmt::Write;
use std::sync::Arc;

/// This is the word joiner, which has no width.
const GUARD: char = '\u{2060}';

#[derive(Clone, Debug, PartialEq)]
pub struct QuotedText {
    plain: Arc<str>,
    /// This is kept as it was read, since LifeViewer replaces such things as `#G` by the generation.
    quoted: Arc<str>,
}

impl QuotedText {
    /// The most characters that can be typed into a label.
    pub const LONGEST: usize = 1000;
    /// The most bytes between the quotes. An escape takes six.
    const LONGEST_QUOTED: usize = 6 * Self::LONGEST;

    pub fn new(plain: &str) -> Self {
        let plain: String = plain.chars().take(Self::LONGEST).collect();
        Self { quoted: escaped(&plain).into(), plain: plain.into() }
    }

    /// Reads a string with its quotes. Returns `None` if `word` is no string, or is too long.
    pub(super) fn read(word: &str) -> Option<Self> {
        let quoted = word.strip_prefix('"')?.strip_suffix('"')?;
        (quoted.len() <= Self::LONGEST_QUOTED)
            .then(|| Self { plain: unescaped(quoted).into(), quoted: quoted.into() })
    }

    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub(super) fn with_quotes(&self) -> String {
        format!("\"{}\"", self.quoted)
    }
}

pub(super) fn separates_words(character: char) -> bool {
    matches!(character, ' ' | '\t' | '{' | '}')
}

fn escaped(plain: &str) -> String {
    let mut quoted = String::new();
    // The text follows the opening quote.
    let mut previous = '"';
    for character in plain.chars() {
        let needs_guard = match previous {
            '"' | ' ' | '{' | '}' => separates_words(character),
            '\\' => matches!(character, 'n' | 'u'),
            '#' => character.is_ascii_uppercase(),
            ']' => character == ']',
            _ => false,
        };
        // The reader of pattern files drops the first three of these, and turns unusual spaces into plain ones.
        let needs_escape = matches!(character, '\u{feff}' | '\u{200b}' | '\u{fe0f}' | GUARD)
            || character.is_control()
            || (character.is_whitespace() && character != ' ');
        match character {
            '\n' => quoted.push_str("\\n"),
            '#' => quoted.push_str("##"),
            _ if needs_escape => write!(quoted, "\\u{:04x}", u32::from(character)).unwrap_or_default(),
            _ if needs_guard => quoted.extend([GUARD, character]),
            _ => quoted.push(character),
        }
        previous = character;
    }
    quoted
}

fn unescaped(quoted: &str) -> String {
    let escape_at = |text: &str| {
        let digits = text.strip_prefix("\\u")?.get(..4).filter(|digits| !digits.starts_with('+'))?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    };
    let mut plain = String::new();
    let mut rest = quoted;
    while let Some(first) = rest.chars().next() {
        let (character, length) = match escape_at(rest) {
            Some(character) => (Some(character), "\\u0000".len()),
            None if rest.starts_with("\\n") => (Some('\n'), 2),
            None if rest.starts_with("##") => (Some('#'), 2),
            None => (Some(first).filter(|first| *first != GUARD), first.len_utf8()),
        };
        plain.extend(character);
        rest = &rest[length..];
    }
    plain
}
