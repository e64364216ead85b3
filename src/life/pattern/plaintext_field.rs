//! The `!` lines of a plaintext file. Each is either a field, such as `!Name: Glider`, or a comment.

use super::rule_text;
use super::tokens::coordinates;

/// The label that is written before a comment which would otherwise be read as a field.
const COMMENT_LABEL: &str = "Comment:";

pub enum Field<'a> {
    Name(&'a str),
    Author(&'a str),
    Rule(&'a str),
    Position(&'a str),
    Generation(&'a str),
}

/// Parses the text after a `!` as a field. The label, such as `Name`, may be in any case, and is followed by `:` or
/// `=`.
pub fn field(text: &str) -> Option<Field<'_>> {
    if let Some(rule) = rule_text::after_label(text.trim_start()) {
        return Some(Field::Rule(rule));
    }
    let (label, value) = text.split_once([':', '='])?;
    let value = value.trim();
    let is_number = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    match label.trim().to_ascii_lowercase().as_str() {
        "name" => Some(Field::Name(value)),
        "author" => Some(Field::Author(value)),
        "position" if coordinates(value).is_some() => Some(Field::Position(value)),
        "generation" if is_number => Some(Field::Generation(value)),
        _ => None,
    }
}

/// Whether `text` is a field after any number of [`COMMENT_LABEL`]s.
fn needs_escape(mut text: &str) -> bool {
    while let Some(rest) = text.trim_start().strip_prefix(COMMENT_LABEL) {
        text = rest;
    }
    field(text).is_some()
}

/// Returns the text to write after a `!` so that `comment` is read back as a comment.
pub fn escaped(comment: &str) -> String {
    if needs_escape(comment) {
        format!("{COMMENT_LABEL} {comment}")
    } else if comment.starts_with(' ') {
        // The reader drops one space.
        format!(" {comment}")
    } else {
        comment.to_owned()
    }
}

/// Undoes [`escaped`]. Returns `None` if `text` is not an escaped comment.
pub fn unescaped(text: &str) -> Option<&str> {
    text.trim()
        .strip_prefix(COMMENT_LABEL)
        .filter(|rest| needs_escape(rest))
        .map(|rest| rest.strip_prefix(' ').unwrap_or(rest))
}
