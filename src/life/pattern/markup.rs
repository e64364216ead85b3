//! Stripping the markup that forums, chats and mail put around a line: quote marks, code fences, tags and
//! backslash escapes. No pattern format gives them a meaning.

use std::ops::Range;

/// The names of the tags to strip. Forums put them in square brackets, and HTML in angle brackets.
const TAGS: [&str; 10] =
    ["code", "pre", "quote", "blockquote", "br", "p", "div", "tt", "spoiler", "textarea"];
/// The characters that Markdown and shells put a backslash before.
const ESCAPED: [char; 10] = ['$', '!', '*', '_', '#', '.', '-', '=', '[', ']'];
/// The greatest length of a tag with its attributes, in bytes.
const LONGEST_TAG: usize = 200;

/// Removes the backslashes before the [`ESCAPED`] characters, unless `line` is a comment.
pub fn unescaped(line: String) -> String {
    if !line.contains('\\') || line.trim_ascii_start().starts_with(['#', '!']) {
        return line;
    }
    let is_escape = |at: usize| line[at..].strip_prefix('\\').is_some_and(|rest| rest.starts_with(ESCAPED));
    line.char_indices().filter(|(at, _)| !is_escape(*at)).map(|(_, character)| character).collect()
}

/// Returns the byte range of `line` that is left once the markup at both ends is stripped.
pub fn content(line: &str) -> Range<usize> {
    let mut rest = line;
    while let Some(shorter) = strip_leading_markup(rest.trim_ascii_start()) {
        rest = shorter;
    }
    let start = line.len() - rest.len();
    // The end of a comment of several words is left alone, since it belongs to the comment's text.
    let is_comment = |text: &str| text.contains(' ') && text.starts_with(['#', '!']);
    while let Some(shorter) = strip_trailing_markup(rest.trim_ascii_end())
        && !is_comment(rest)
    {
        rest = shorter;
    }
    start..start + rest.len()
}

/// Strips one piece of markup from the start of `text`, if there is one.
fn strip_leading_markup(text: &str) -> Option<&str> {
    match text.as_bytes().first()? {
        b'>' | b'&' => {
            let rest = text.strip_prefix('>').or_else(|| text.strip_prefix("&gt;"))?;
            Some(rest.strip_prefix(' ').unwrap_or(rest))
        }
        b'`' | b'~' if text.starts_with('`') || text.starts_with("~~~") => {
            let rest = text.trim_start_matches(['`', '~']);
            // A code fence, which is three or more backticks or tildes, may be followed by a language's name.
            let is_language_name = text.len() - rest.len() >= 3
                && rest.trim_ascii().bytes().all(|byte| byte.is_ascii_lowercase());
            Some(if is_language_name { "" } else { rest })
        }
        b'[' | b'<' => {
            let end = text.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b']' | b'>'))?;
            is_tag(&text[1..end]).then(|| &text[end + 1..])
        }
        _ => None,
    }
}

/// Strips one piece of markup from the end of `text`, if there is one.
fn strip_trailing_markup(text: &str) -> Option<&str> {
    match text.as_bytes().last()? {
        b'`' => Some(text.trim_end_matches('`')),
        b']' | b'>' => {
            let length = text.bytes().rev().take(LONGEST_TAG).position(|byte| matches!(byte, b'[' | b'<'))?;
            let start = text.len() - 1 - length;
            is_tag(&text[start + 1..text.len() - 1]).then(|| &text[..start])
        }
        _ => None,
    }
}

fn is_tag(inside: &str) -> bool {
    let name = inside.trim_start_matches('/').split([' ', '=', '/']).next().unwrap_or_default();
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}
