//! The header of RLE, `x = 3, y = 3, rule = B3/S23`, wherever in a line it stands.

pub struct Header<'a> {
    /// The width and the height that it claims.
    pub frame: [u64; 2],
    pub rule: Option<&'a str>,
    /// The rest of the line, which holds the items if the line breaks were lost.
    pub items: &'a str,
}

/// What follows `key =` at the start of `text`.
pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start_matches(SEPARATORS).split_at_checked(key.len())?;
    let rest = Some(rest.trim_start()).filter(|_| start.eq_ignore_ascii_case(key))?;
    rest.strip_prefix('=').or_else(|| rest.strip_prefix(':').filter(|_| key == "rule")).map(str::trim_start)
}

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// The first in `line`. After other words, one that words follow too is only a sentence about a place.
pub fn find(line: &str) -> Option<Header<'_>> {
    let starts_word = |at: &usize| !line[..*at].ends_with(char::is_alphanumeric);
    memchr::memchr2_iter(b'x', b'X', line.as_bytes()).filter(starts_word).take(100).find_map(|at| {
        let is_followed_well = |header: &Header| header.rule.is_some() || is_items(header.items);
        read(&line[at..]).filter(|header| at == 0 && !header.items.contains(' ') || is_followed_well(header))
    })
}

fn read(text: &str) -> Option<Header<'_>> {
    let (width, rest) = number(field(text, "x")?)?;
    let (height, mut rest) = number(field(rest, "y")?)?;
    let mut rule = None;
    loop {
        rest = rest.trim_start_matches(SEPARATORS);
        let key = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        match (field(rest, "rule"), field(rest, key)) {
            (Some(value), _) => {
                let (own, more) = value.split_at(rule_length(value));
                (rule, rest) = (Some(own.trim_end_matches(SEPARATORS)).filter(|own| !own.is_empty()), more);
            }
            // Other programs add fields of their own, such as `h = -1`.
            (None, Some(value)) if !key.is_empty() => {
                rest = value.trim_start_matches(|c| !SEPARATORS.contains(&c))
            }
            _ => return Some(Header { frame: [width, height], rule, items: rest }),
        }
    }
}

/// 0 for one that is negative or too large, and what follows it.
fn number(text: &str) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches('-').trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
}

/// A rule may have spaces and commas in it, so it runs up to the next field or to a word that can only be items.
fn rule_length(text: &str) -> usize {
    let (mut length, mut is_new_word) = (0, false);
    for part in text.split_inclusive(SEPARATORS).take(200) {
        let rest = &text[length..];
        let word = rest.split([' ', '\t']).next().unwrap_or_default();
        let is_plain =
            word.contains('o') && word.bytes().all(|byte| byte.is_ascii_digit() || b"bo".contains(&byte));
        let starts_items = is_new_word && (is_plain || word.contains(['$', '!']) && is_items(word));
        let key = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if length > 0 && (starts_items || !key.is_empty() && rest[key.len()..].trim_start().starts_with('='))
        {
            break;
        }
        (length, is_new_word) = (length + part.len(), part.ends_with([' ', '\t']));
    }
    length
}

/// Whether `text` has nothing but what items are made of, up to any `!`.
fn is_items(text: &str) -> bool {
    let items = text.split('!').next().unwrap_or_default().as_bytes();
    items.iter().enumerate().all(|(index, byte)| match byte {
        b'0'..=b'9' | b'b' | b'o' | b'.' | b'$' | b'A'..=b'X' | b'x'..=b'z' | b' ' | b'\t' => true,
        b'p'..=b'w' => items.get(index + 1).is_some_and(u8::is_ascii_uppercase),
        _ => false,
    })
}
