//! The supported languages, and how each writes numbers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "de")]
    German,
    #[serde(rename = "zh")]
    Chinese,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::German, Self::Chinese];

    pub fn code(self) -> &'static str {
        ["en", "de", "zh"][self as usize]
    }

    /// The language's name for itself.
    pub fn native_name(self) -> &'static str {
        ["English", "Deutsch", "简体中文"][self as usize]
    }

    /// Returns the language of a tag such as `de`, `de-AT` or `zh_CN.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// Returns the first of the user's preferred languages that is supported.
    pub fn of_system() -> Option<Self> {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag))
    }

    /// Formats an integer of any type with thousands separators.
    pub fn grouped(self, number: impl std::fmt::Display) -> String {
        let plain = number.to_string();
        let digits = plain.trim_start_matches('-');
        let mut text = plain[..plain.len() - digits.len()].to_owned();
        for (index, digit) in digits.chars().enumerate() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                text.push(if self == Self::German { '.' } else { ',' });
            }
            text.push(digit);
        }
        text
    }

    /// Formats a number with thousands separators and `places` decimals.
    pub fn decimal(self, number: f64, places: usize) -> String {
        let plain = format!("{:.places$}", number.abs());
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let sign = if number < 0.0 { "-" } else { "" };
        let whole = self.grouped(whole);
        match (fraction, self) {
            ("", _) => format!("{sign}{whole}"),
            (_, Self::German) => format!("{sign}{whole},{fraction}"),
            _ => format!("{sign}{whole}.{fraction}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn system_locales_are_recognised() {
        assert_eq!(Language::from_tag("zh_CN.UTF-8"), Some(Language::Chinese));
        assert_eq!(Language::from_tag("de-AT"), Some(Language::German));
        assert_eq!(Language::from_tag("fr"), None);
    }

    #[test]
    fn numbers_are_grouped() {
        assert_eq!(Language::English.grouped(-1_234_567), "-1,234,567");
        assert_eq!(Language::Chinese.grouped(999), "999");
        assert_eq!(Language::German.decimal(1234.56, 1), "1.234,6");
    }
}
