//! Parsing coordinates, and the errors that quote a piece of a pattern's text.

use super::limits::too_far;
use crate::life::world::MAX_COORDINATE;
use crate::shared::text::{Message, msg};

/// Parses a pair of coordinates. Returns `None` unless `text` is two integers, and an error if they lie
/// beyond the plane.
pub fn coordinates(text: &str) -> Option<Result<[i64; 2], Message>> {
    // Further commas separate the blank fields of a spreadsheet, so the line is a row of a grid.
    if text.matches(',').count() > 1 {
        return None;
    }
    let mut numbers = text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(coordinate);
    // The first `?` is for a missing word, and the second for a word that is not an integer.
    let x = numbers.next()??;
    let y = numbers.next()??;
    numbers.next().is_none().then(|| Ok([x?, y?]))
}

/// Parses one coordinate. Returns `None` unless `text` is an integer, and an error if it lies beyond the
/// plane.
pub fn coordinate(text: &str) -> Option<Result<i64, Message>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number = text.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_COORDINATE as u64);
    Some(number.ok_or_else(too_far))
}

pub fn not_coordinates(text: &str) -> Message {
    msg!("pattern-coordinates", text = excerpt(text))
}

/// Returns the error that the first character of `text` has no meaning in `format`.
pub fn unexpected(text: &str, format: &str) -> Message {
    if text.starts_with(char::REPLACEMENT_CHARACTER) {
        return msg!("pattern-encoding");
    }
    msg!("pattern-character", character = text.chars().take(1).collect::<String>(), format = format)
}

/// Returns the start of `text`, short enough for an error message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    text.char_indices()
        .nth(MAX_CHARS)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
