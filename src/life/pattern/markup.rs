//! What forums, chats and mail put around a line: quote marks, code fences, tags and escapes. No format has a use
//! for them.

use std::ops::Range;

/// In square brackets on forums, and in pointed ones in HTML.
const TAGS: [&str; 10] =
    ["code", "pre", "quote", "blockquote", "br", "p", "div", "tt", "spoiler", "textarea"];
const ESCAPED: [char; 10] = ['$', '!', '*', '_', '#', '.', '-', '=', '[', ']'];
/// A tag's attributes are looked through for no longer.
const LONGEST_TAG: usize = 200;

/// `line` without the backslashes that Markdown and shells put before `$`, `*` and the like. A comment keeps them.
pub fn unescaped(line: String) -> String {
    if !line.contains('\\') || line.trim_ascii_start().starts_with(['#', '!']) {
        return line;
    }
    let is_escape = |at: usize| line[at..].strip_prefix('\\').is_some_and(|rest| rest.starts_with(ESCAPED));
    line.char_indices().filter(|(at, _)| !is_escape(*at)).map(|(_, character)| character).collect()
}

/// The part of `line` within its markup.
pub fn content(line: &str) -> Range<usize> {
    let mut rest = line;
    while let Some(shorter) = without_first(rest.trim_ascii_start()) {
        rest = shorter;
    }
    let start = line.len() - rest.len();
    // A comment keeps its words.
    while let Some(shorter) =
        without_last(rest.trim_ascii_end()).filter(|_| !rest.contains(' ') || !rest.starts_with(['#', '!']))
    {
        rest = shorter;
    }
    start..start + rest.len()
}

fn without_first(text: &str) -> Option<&str> {
    match text.as_bytes().first()? {
        b'>' | b'&' => {
            let rest = text.strip_prefix('>').or_else(|| text.strip_prefix("&gt;"))?;
            Some(rest.strip_prefix(' ').unwrap_or(rest))
        }
        b'`' | b'~' if text.starts_with('`') || text.starts_with("~~~") => {
            let rest = text.trim_start_matches(['`', '~']);
            // A fence may name a language.
            let is_name = text.len() - rest.len() >= 3
                && rest.trim_ascii().bytes().all(|byte| byte.is_ascii_lowercase());
            Some(if is_name { "" } else { rest })
        }
        b'[' | b'<' => {
            let end = text.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b']' | b'>'))?;
            is_tag(&text[1..end]).then(|| &text[end + 1..])
        }
        _ => None,
    }
}

fn without_last(text: &str) -> Option<&str> {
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
