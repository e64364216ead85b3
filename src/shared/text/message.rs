//! A [`Message`] and its arguments.

use std::fmt;

use fluent_bundle::FluentArgs;

use super::{Language, catalog, printable};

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
        let translate = |language| catalog::format(self.key, &self.fluent_arguments(language), language);
        translate(language).or_else(|| translate(Language::English)).unwrap_or_else(|| self.key.to_owned())
    }

    fn fluent_arguments(&self, language: Language) -> FluentArgs<'static> {
        let mut arguments = FluentArgs::new();
        for (name, argument) in &self.arguments {
            match argument {
                Argument::Text(text) => arguments.set(*name, printable(text)),
                Argument::Nested(inner) => arguments.set(*name, inner.text(language)),
                // Fluent's numbers are f64, which is exact only up to 2^53.
                Argument::Number(number) if number.abs() > 1 << 53 => {
                    arguments.set(*name, language.grouped(*number));
                }
                Argument::Number(number) => arguments.set(*name, *number as f64),
            }
        }
        arguments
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
