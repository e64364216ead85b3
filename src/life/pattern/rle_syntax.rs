//! Recognising RLE within a line of text. That covers the header, such as `x = 3, y = 3, rule = B3/S23`,
//! whose fields may come in any order, and the body, such as `bo$2bo$3o!`, whose runs are called *items*.

use super::rule_text;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];
/// The most positions in one line that are tried as the start of a header.
const MAX_STARTS: usize = 200;
/// The most fields of one header that are parsed.
const MAX_FIELDS: usize = 50;
/// The most separators that the text of a rule may span. Larger than Life has one for each interval of its counts.
const MAX_RULE_PARTS: usize = 5000;
/// Programs wrap a body at about 70 characters.
const SHORTEST_WRAPPED_LINE: usize = 60;

pub struct RleHeader<'a> {
    /// The width and height that the header claims.
    pub stated_size: [u64; 2],
    pub rule: Option<&'a str>,
    /// The rest of the line, which holds the body if the line breaks were lost.
    pub items: &'a str,
}

/// If `text` starts with `key =`, returns the key and everything after the `=`.
pub fn field(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    let key = &text[..text.len() - rest.len()];
    let value = rest.trim_start().strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_start()))
}

/// Returns the first header in `line`. A match with no rule and with ordinary words after it is not a header,
/// since it is a sentence such as "It is at x = 5, y = 7 and moves".
pub fn find_header(line: &str) -> Option<RleHeader<'_>> {
    memchr::memchr(b'=', line.as_bytes())?;
    let starts = line.match_indices(['x', 'X', 'y', 'Y', 'r', 'R']).map(|(at, _)| at);
    let starts_header = |at: &usize| {
        let is_side = field(&line[*at..]).is_some_and(|(key, _)| key.len() == 1);
        is_side || rule_text::after_label(&line[*at..]).is_some()
    };
    let words = starts.filter(|at| !line[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '_'));
    words.filter(starts_header).take(MAX_STARTS).find_map(|at| {
        let is_unlike_sentence =
            |header: &RleHeader| header.rule.is_some() || has_only_item_chars(header.items);
        parse_header(&line[at..])
            .filter(|header| at == 0 && !header.items.contains(' ') || is_unlike_sentence(header))
    })
}

fn parse_header(mut rest: &str) -> Option<RleHeader<'_>> {
    let mut width = None;
    let mut height = None;
    let mut rule = None;
    for _ in 0..MAX_FIELDS {
        rest = rest.trim_start_matches(SEPARATORS);
        let field = field(rest);
        // A rule in B/S notation is recognised by its form, whatever label it has.
        let value = field.map_or(rest, |(_, value)| value);
        let is_notation = value.split(SEPARATORS).next().is_some_and(rule_text::is_rule_notation);
        let labelled = rule_text::after_label(rest).or_else(|| {
            rule_text::after_bare_label(rest)
                .filter(|text| rule_text::supported_rule(split_rule(text).0).is_some())
        });
        // A label may be shortened or mistyped, as in `r = 23/36`.
        let has_similar_label = rule.is_none()
            && field.is_some_and(|(key, _)| key.starts_with(['r', 'R']))
            && rule_text::supported_rule(split_rule(value).0).is_some();
        let unlabelled = (rule.is_none() && (is_notation || has_similar_label)).then_some(value);
        if let Some(value) = labelled.or(unlabelled) {
            let (text, more) = split_rule(value);
            rule = Some(text).filter(|text| !text.is_empty());
            rest = more;
            continue;
        }
        let Some((key, value)) = field else { break };
        let side = match key {
            "x" | "X" => &mut width,
            "y" | "Y" => &mut height,
            _ => {
                rest = after_other_value(value);
                continue;
            }
        };
        let (length, more) = split_number(value)?;
        *side = Some(length);
        rest = more;
    }
    Some(RleHeader { stated_size: [width?, height?], rule, items: rest })
}

/// Skips the value of an unknown field. Other programs add fields such as `h = -1`, `color = (0, 128, 0)` or
/// `color = 0,128,0`.
fn after_other_value(value: &str) -> &str {
    let enclosed = [['(', ')'], ['[', ']'], ['{', '}'], ['"', '"'], ['\'', '\'']]
        .into_iter()
        .find_map(|[open, close]| value.strip_prefix(open)?.split_once(close));
    if let Some((_, rest)) = enclosed {
        return rest;
    }
    let mut rest = value.trim_start_matches(|c| !SEPARATORS.contains(&c));
    while let Some((_, more)) = rest.strip_prefix(',').and_then(|next| split_number(next.trim_start()))
        && (more.is_empty() || more.starts_with(SEPARATORS))
    {
        rest = more;
    }
    rest
}

/// Splits the integer off the start of `text`. One that is negative or too large is returned as 0.
fn split_number(text: &str) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches('-').trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
}

/// Splits the rule off the start of `text`. A rule may contain spaces and commas, so it runs up to the next
/// field, or up to a word that can only be items.
pub fn split_rule(text: &str) -> (&str, &str) {
    if let Some(quoted) = text.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return quoted;
    }
    let mut length = 0;
    let mut is_new_word = false;
    for part in text.split_inclusive(SEPARATORS).take(MAX_RULE_PARTS) {
        let rest = &text[length..];
        if length > 0 && (is_new_word && starts_with_items(rest) || field(rest).is_some()) {
            break;
        }
        length += part.len();
        is_new_word = part.ends_with([' ', '\t']);
    }
    (text[..length].trim_end_matches(SEPARATORS), &text[length..])
}

/// Whether the first word of `text` can only be items.
fn starts_with_items(text: &str) -> bool {
    let word = text.split([' ', '\t']).next().unwrap_or_default();
    let is_run_of_cells =
        word.contains('o') && word.bytes().all(|byte| byte.is_ascii_digit() || b"bo".contains(&byte));
    is_run_of_cells || word.contains(['$', '!']) && has_only_item_chars(word)
}

/// Whether `text`, up to any `!`, has only characters that can occur in a body.
pub fn has_only_item_chars(text: &str) -> bool {
    let items = text.split('!').next().unwrap_or_default().as_bytes();
    items.iter().enumerate().all(|(index, byte)| match byte {
        b'0'..=b'9' | b'b' | b'o' | b'.' | b'$' | b'A'..=b'X' | b'x'..=b'z' | b' ' | b'\t' => true,
        // These letters occur only as the prefix of a state, as in `pA`.
        b'p'..=b'w' => items.get(index + 1).is_some_and(u8::is_ascii_uppercase),
        _ => false,
    })
}

/// Whether `line` can hardly be anything but a body of many states. A word in capitals with a dollar sign is not one.
fn is_body_of_states(line: &str) -> bool {
    let items = line.split('!').next().unwrap_or_default();
    let is_complete_or_wrapped = line.contains('!') || items.len() >= SHORTEST_WRAPPED_LINE;
    is_complete_or_wrapped
        && items.contains('$')
        && items.contains(['A', 'C', 'E'])
        && items.contains(|c: char| c == '.' || c.is_ascii_digit())
        && !items.contains([' ', '\t'])
        && has_only_item_chars(items)
}

/// Whether `line` looks like a body, even with no header before it.
pub fn looks_like_body(line: &str) -> bool {
    if is_body_of_states(line) {
        return true;
    }
    let items = line.split('!').next().unwrap_or_default();
    // Without a `$`, capitals are more likely a word or a row of a drawing.
    let tags: &[u8] = if items.contains('$') { b"bo.A$ \tBO" } else { b"bo.A \t" };
    items.contains(['b', 'o', 'A', '$'])
        && items.bytes().all(|byte| byte.is_ascii_digit() || tags.contains(&byte))
}

/// Returns `line` from the first word that is unmistakably a body, because it has a `$` and a live cell.
pub fn find_body(line: &str) -> Option<&str> {
    let start =
        line[..line.find('$')?].rfind([' ', '\t', '`', ']', '>', ':', '"', '(']).map_or(0, |at| at + 1);
    let body = if looks_like_body(line) { line } else { &line[start..] };
    (looks_like_body(body) && body.contains(['o', 'O']) || is_body_of_states(body)).then_some(body)
}
