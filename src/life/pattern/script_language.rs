//! Recognising Golly's scripts, by their names or their first lines, so that they are not misread as patterns.
//!
//! Many scripts have pieces of RLE or lists of numbers in them, which the readers would take for the whole pattern.

use std::path::Path;

use super::boundary::starts_pattern;
use super::lines::{Line, Lines};
use crate::shared::text::{Message, msg};

/// A script is recognised within this many bytes from the start of a text.
pub const HEAD_BYTES: u64 = 1 << 16;
/// The starts and the ends of the comments that may span lines, in Lua and in Python.
const LONG_COMMENTS: [(&str, &str); 3] = [("--[[", "]]"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
/// The same for the strings that may span lines.
const LONG_STRINGS: [(&str, &str); 4] = [("[[", "]]"), ("[=[", "]=]"), ("\"\"\"", "\"\"\""), ("'''", "'''")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptLanguage {
    Python,
    Lua,
    Perl,
}

impl ScriptLanguage {
    /// Goes by the extension, in any case, and looks past that of gzip.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "py" | "pyw" => Some(Self::Python),
            "lua" => Some(Self::Lua),
            "pl" => Some(Self::Perl),
            _ => None,
        }
    }

    /// Whether `path` names a script that can be run as it is.
    pub fn is_plain_python(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| ["py", "pyw"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }

    /// Returns the error for such a script that was given as a pattern.
    pub fn refusal(self) -> Message {
        match self {
            Self::Python => msg!("pattern-python-script"),
            Self::Lua => msg!("pattern-other-script", language = "Lua"),
            Self::Perl => msg!("pattern-other-script", language = "Perl"),
        }
    }

    /// Returns the language of a text that starts with `head`, if it is a script. A post is none, since it starts with
    /// prose, or has a pattern after the block with its script.
    pub(super) fn of_text(head: &[u8]) -> Option<Self> {
        let mut lines = Lines::new(head);
        skip_comments(&mut lines)?;
        if Self::of_statement(lines.text()).is_none() && !looks_like_code(lines.text()) {
            return None;
        }
        lines.look_ahead().ok()?;
        let ends_block = |line: &Line| line.is_fence() || line.has_trailing_markup();
        let mut after_block = lines.upcoming().skip_while(|line| !ends_block(line));
        if lines.has_seen_markup() && after_block.any(|line| starts_pattern(line.text())) {
            return None;
        }
        if has_unquoted_rle(lines.upcoming().map(Line::text)) {
            return None;
        }
        lines.upcoming().find_map(|line| Self::of_statement(line.text()))
    }

    /// Recognises the statements with which scripts begin. No pattern has them, and no sentence.
    pub(super) fn of_statement(line: &str) -> Option<Self> {
        let code = line.split(['#', ';']).next()?;
        let words: Vec<_> = code.split_whitespace().take(5).collect();
        let starts_call = |word: &str| word.split_once('(').is_some_and(|(name, _)| is_name(name));
        match words[..] {
            ["import", module] | ["import", module, "as", _] | ["from", module, "import", _]
                if is_name(module) =>
            {
                Some(Self::Python)
            }
            ["import", module, _, ..] if module.strip_suffix(',').is_some_and(is_name) => Some(Self::Python),
            ["from", module, "import", name, next]
                if is_name(module) && (name.ends_with(',') || next == "as") =>
            {
                Some(Self::Python)
            }
            ["def", function, ..] if starts_call(function) => Some(Self::Python),
            ["local", name, "=", _, ..] if is_name(name) => Some(Self::Lua),
            ["local", "function", function, ..] | ["function", function, ..] if starts_call(function) => {
                Some(Self::Lua)
            }
            _ if code.contains("golly()") && looks_like_code(code) => Some(Self::Lua),
            ["use", "strict" | "warnings"] if line.contains(';') => Some(Self::Perl),
            ["my", variable, "=", _, ..] if variable.starts_with(['$', '@', '%']) => Some(Self::Perl),
            _ => None,
        }
    }
}

/// Moves to the first line that is neither empty nor a comment. Returns `None` if there is none, or if a pattern's
/// header comes first.
fn skip_comments(lines: &mut Lines) -> Option<()> {
    let mut awaited_end = None;
    while lines.advance().ok()? {
        let line = lines.text();
        if let Some(end) = awaited_end {
            awaited_end = Some(end).filter(|end| !line.contains(end));
        } else if let Some((start, end)) =
            LONG_COMMENTS.into_iter().find(|(start, _)| line.starts_with(start))
        {
            awaited_end = Some(end).filter(|end| !line[start.len()..].contains(end));
        } else if starts_pattern(line) && !line.starts_with("--") {
            return None;
        } else if !(line.is_empty() || line.starts_with('#') || line.starts_with("--")) {
            return Some(());
        }
    }
    None
}

/// Whether a header of RLE stands outside every string that spans lines. No language would take that for a statement.
fn has_unquoted_rle<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut awaited_end = None;
    for line in lines {
        let is_header =
            line.starts_with('x') && line.replace(' ', "").contains(",y=") && starts_pattern(line);
        if awaited_end.is_none() && is_header && !line.ends_with('\\') {
            return true;
        }
        let opened = || {
            let is_left_open = |(start, end): &(&str, &str)| {
                line.split_once(start).is_some_and(|(_, rest)| !rest.contains(end))
            };
            LONG_STRINGS.into_iter().find(is_left_open).map(|(_, end)| end)
        };
        awaited_end = awaited_end.map_or_else(opened, |end| Some(end).filter(|end| !line.contains(end)));
    }
    false
}

/// Whether `line` is an assignment, or opens a block in Python.
fn looks_like_code(line: &str) -> bool {
    let is_target =
        |names: &str| names.trim_start_matches("local ").split(',').all(|name| is_name(name.trim()));
    line.split_once('=').is_some_and(|(names, _)| is_target(names))
        || line == "try:"
        || line.starts_with("class ") && line.ends_with(':')
}

/// Whether `word` may name a variable or a module.
fn is_name(word: &str) -> bool {
    !word.is_empty()
        && !word.ends_with('.')
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'))
}
