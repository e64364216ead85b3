//! RLE that is carried in the query of a link.

use percent_encoding::percent_decode_str;

use super::rle_syntax;

/// The text of the pattern in a link in `line`, after a line with its rule if the link names one apart.
pub fn pattern_in(line: &str) -> Option<String> {
    let (_, query) = line.split_once("://")?.1.split_whitespace().next()?.split_once(['?', '#'])?;
    // What closes the sentence or the bracket around a link is no part of it.
    let query = query.trim_end_matches([')', ']', '>', '"', '.', ',']);
    let decoded = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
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
