//! Extracting RLE from the query or fragment of a link.

use percent_encoding::percent_decode_str;

use super::rle_syntax;

/// Returns the decoded RLE that a link in `line` carries. If the link has a separate `rule` parameter, the
/// text starts with a line that states that rule.
pub fn pattern_in(line: &str) -> Option<String> {
    let (_, after_scheme) = line.split_once("://")?;
    let address = after_scheme.split_whitespace().next()?;
    let (_, query) = address.split_once(['?', '#'])?;
    // Punctuation that closes the sentence or a bracket around the link is not part of the link.
    let query = query.trim_end_matches([')', ']', '>', '"', '.', ',']);
    let decoded = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
    // A field that starts with `x=` is an RLE header rather than a parameter, so it is kept in one piece.
    let fields = || {
        query
            .split(['&', '#'])
            .map(|field| field.split_once('=').filter(|(key, _)| *key != "x").unwrap_or(("", field)))
    };
    let is_pattern = |text: &str| {
        rle_syntax::find_header(text).is_some()
            || rle_syntax::looks_like_body(text) && text.contains(['$', '!'])
    };
    let pattern = fields().map(|(_, value)| decoded(value)).find(|text| text.lines().any(is_pattern))?;
    let rule =
        fields().find(|(key, _)| *key == "rule").map(|(_, rule)| format!("rule = {}\n", decoded(rule)));
    Some(rule.unwrap_or_default() + &pattern)
}
