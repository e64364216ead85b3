//! Writing a rule file after the cells of an RLE, and telling whether a pattern file will find its rule again.

use std::io::{self, Write};

use super::boundary::starts_pattern;
use super::lines::Lines;
use super::rle_syntax;
use crate::life::rule_files::{Place, RuleFinder};
use crate::life::world::{Rule, RuleFile, RuleSource, RuleTable, built_in};
use crate::shared::text::{Message, msg};

/// Whether an RLE under a rule file gets that file's text after its `!`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Carrying {
    #[default]
    UnlessBuiltIn,
    Always,
    Never,
}

impl Carrying {
    /// Returns the file to carry for `rule`, if there is one.
    pub fn file_of(self, rule: &Rule) -> Option<&RuleFile> {
        rule.file().filter(|file| match self {
            Self::UnlessBuiltIn => !is_built_in(file),
            Self::Always => true,
            Self::Never => false,
        })
    }
}

fn is_built_in(file: &RuleFile) -> bool {
    built_in::find(file.name()).and_then(Result::ok).is_some_and(|rule| rule.file() == Some(file))
}

/// Writes the text of `file` so that `boundary::read_rule` takes all of it. That changes an ordinary file not at all.
pub fn write_rule(file: &RuleFile, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = Lines::new(file.text().as_bytes());
    let mut is_in_data = false;
    // Golly wants the name in the first line. Any comments above it become part of the description.
    if !file.text().starts_with("@RULE") {
        writeln!(out, "@RULE {}", file.name())?;
    } else if lines.advance()? {
        writeln!(out, "{}", lines.current.as_written())?;
    }
    while lines.advance()? {
        let line = &lines.current;
        if RuleSource::starts_at(line.text()) {
            // This would start another file. A section of any unknown name is skipped, as this one was.
            write!(out, "{}", line.as_written().replacen("@RULE", "@TEXT", 1))?;
        } else if is_in_data && starts_pattern(line.text()) {
            write!(out, "# {}", line.as_written())?;
        } else {
            write!(out, "{}", line.as_written())?;
        }
        is_in_data = RuleSource::is_data_heading(line.text()).unwrap_or(is_in_data);
        if line.has_line_end() {
            writeln!(out)?;
        }
    }
    if file.text().ends_with('\n') { Ok(()) } else { writeln!(out) }
}

/// Returns a warning if a pattern file that names the rule `file` would not open under that rule. `finder` is the one
/// that would be used for opening it.
pub fn lost_rule(file: &RuleFile, is_carried: bool, finder: &RuleFinder) -> Option<Message> {
    let name = file.name();
    let header = format!("x = 0, y = 0, rule = {name}");
    let is_read_back = Lines::first_of(&header).is_some_and(|line| {
        rle_syntax::find_header(line.text()).is_some_and(|header| header.rule == Some(name))
    });
    if !is_read_back || RuleTable::is_spelled_out(name) {
        return Some(msg!("export-rule-name", rule = name));
    }
    // Golly's files for the built-in rules are written differently, but do the same.
    let is_found = || {
        finder.locate(name).is_ok_and(|found| {
            found.rule.file().is_some_and(|other| other.tree() == file.tree())
                || found.place == Place::Golly && is_built_in(file)
        })
    };
    (!is_carried && !is_found()).then(|| msg!("export-loses-rule-file", rule = name))
}
