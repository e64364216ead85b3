//! Words for users, in three languages. Everything else names a text by a [`Message`]: a Fluent key
//! with arguments, which is worded only when shown. The texts are in `assets/locales/`.

mod catalog;
mod io;
mod language;

use std::fmt;

pub use language::Language;

/// Builds a [`Message`]: `msg!("rule-count", count = 9)`.
macro_rules! msg {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Message::new($key)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use msg;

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
    /// Shown with control characters escaped, since it may come from a file.
    Text(String),
    /// Grouped as the language does, and able to select a plural form.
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

    /// The wording in `language`, or in English where that has none.
    pub(crate) fn text(&self, language: Language) -> String {
        catalog::word(self, language)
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

/// `text` with its control characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// An amount of memory, such as "1.5 GiB".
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
    fn arguments_cannot_drive_a_terminal() {
        let text = msg!("rule-unknown", rule = "\u{1b}[2J").to_string();
        assert!(text.contains("\\u{1b}[2J"), "{text}");
    }
}
