//! Text for users, in three languages. Other modules refer to a text by a [`Message`]: a Fluent key with arguments,
//! which is translated only when it is shown. The texts are in `assets/locales/`.

mod catalog;
mod io;
mod language;

use std::fmt;

pub use language::Language;

/// Builds a [`Message`]: `msg!("rule-count", count = 9)`.
macro_rules! msg {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::shared::text::Message::new($key)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use msg;

/// Adds the name of the file that it concerns to the message `cause`.
pub fn in_file(name: &str, cause: Message) -> Message {
    msg!("error-in-file", file = name, cause = cause)
}

/// A text for users, such as the cause of a failure. It displays as English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    key: &'static str,
    arguments: Vec<(&'static str, Argument)>,
}

/// How much a [`Message`] matters to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// A value to put into a [`Message`].
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    /// Text, which is shown with control characters escaped because it may come from a file.
    Text(String),
    /// An integer, which gets the language's thousands separators and can select a plural form.
    Number(i128),
    Nested(Message),
}

impl Message {
    pub(crate) fn new(key: &'static str) -> Self {
        Self { key, arguments: Vec::new() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    pub(crate) fn key(&self) -> &'static str {
        self.key
    }

    /// Returns the text in `language`, or in English if there is no translation.
    pub(crate) fn text(&self, language: Language) -> String {
        catalog::translate(self, language)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Language::English))
    }
}

impl std::error::Error for Message {}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&std::path::Path> for Argument {
    fn from(path: &std::path::Path) -> Self {
        Self::Text(path.display().to_string())
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Nested(message)
    }
}

macro_rules! number_arguments {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Argument {
            fn from(number: $integer) -> Self {
                Self::Number(number as i128)
            }
        }
    )*};
}
number_arguments!(u8, u16, u32, u64, usize, i32, i64);

/// Whether a character could control a terminal, break a line, reorder the text around it, or be invisible. The
/// joiners U+200C and U+200D are allowed, since some scripts and emoji need them.
fn is_unprintable(character: char) -> bool {
    let is_line_break = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    let is_invisible =
        matches!(character, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}');
    character.is_control() || is_line_break || sets_direction || is_invisible
}

fn escaped(text: &str, needs_escape: fn(char) -> bool, escape: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if needs_escape(character) {
            safe.push_str(&escape(character));
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Escapes the unprintable characters of `text`, for display.
pub fn printable(text: &str) -> String {
    escaped(text, is_unprintable, |character| character.escape_default().to_string())
}

/// Escapes the unprintable characters of single-line JSON, without changing its meaning.
pub fn printable_json(json: &str) -> String {
    escaped(json, is_unprintable, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Escapes the control characters of `text`, for storing in a pattern or a save. Direction marks stay, since Hebrew
/// and Arabic need them.
pub fn escape_controls(text: &str) -> String {
    escaped(text, char::is_control, |character| character.escape_default().to_string())
}

#[test]
fn text_cannot_reorder_or_break_its_line() {
    let text = "a\u{202e}b\u{2028}\u{2066}\u{200b}\u{9b}\n 滑 שלום 👩\u{200d}🔬";
    assert_eq!(printable(text), "a\\u{202e}b\\u{2028}\\u{2066}\\u{200b}\\u{9b}\\n 滑 שלום 👩\u{200d}🔬");
    let json = printable_json(&serde_json::to_string(text).unwrap());
    assert!(!json.contains(is_unprintable));
    assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    assert_eq!(escape_controls("שלום\u{200f}!\u{1b}"), "שלום\u{200f}!\\u{1b}");
}

/// Formats an amount of memory, such as "1.5 GiB", rounded up.
pub fn bytes(count: u64) -> Message {
    let (unit, name) = match count {
        0..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x4000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    let tenths = (u128::from(count) * 10).div_ceil(unit) as u64;
    msg!("amount-of-memory", whole = tenths / 10, tenth = tenths % 10, unit = name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_follow_the_language() {
        let amount = bytes(1234 * (1 << 30) + (1 << 29));
        assert_eq!(amount.to_string(), "1,234.5 GiB");
        assert_eq!(amount.text(Language::German), "1.234,5 GiB");
    }

    #[test]
    fn arguments_cannot_control_a_terminal() {
        let text = msg!("rule-unknown", rule = "\u{1b}[2J").to_string();
        assert!(text.contains("\\u{1b}[2J"), "{text}");
    }
}
