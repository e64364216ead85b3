//! The `!` lines of plaintext, which are fields such as `!Name: Glider`, or comments.

use super::rule_text;
use super::tokens::coordinates;

/// Goes before a comment that would otherwise be read as a field.
const COMMENT_LABEL: &str = "Comment:";

pub enum Field<'a> {
    Name(&'a str),
    Author(&'a str),
    Rule(&'a str),
    Position(&'a str),
    Generation(&'a str),
}

/// `text` is what follows the `!`. A label may be in any case, and be followed by `:` or `=`.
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

/// What to write after a `!` so that `comment` is read as a comment again.
pub fn escaped(comment: &str) -> String {
    if needs_escape(comment) { format!("{COMMENT_LABEL} {comment}") } else { comment.to_owned() }
}

/// The comment, if [`escaped`] has put its label before it.
pub fn unescaped(text: &str) -> Option<&str> {
    text.trim().strip_prefix(COMMENT_LABEL).filter(|rest| needs_escape(rest)).map(str::trim)
}
