//! Files that the window opens although they hold no single world.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::life::pattern::{ArchiveContents, ScriptLanguage, is_archive, rules_alone};
use crate::life::rule_files::is_rule_path;
use crate::life::world::RuleSource;

#[derive(Debug, PartialEq)]
pub enum OtherContents {
    /// A rule file, which has not been read.
    RuleFile(PathBuf),
    /// The rules of a text or a ZIP archive that has no pattern.
    Rules(Vec<RuleSource>),
    /// A Python script, which has been neither read nor run.
    Script(PathBuf),
    /// A ZIP archive with several patterns.
    Archive { path: PathBuf, patterns: usize, rules: Vec<RuleSource> },
}

impl OtherContents {
    /// Returns `None` for any file that is to be read as a pattern or a snapshot, which also reports its faults.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !path.is_file() {
            None
        } else if is_rule_path(path) {
            Some(Self::RuleFile(path.to_owned()))
        } else if ScriptLanguage::is_plain_python(path) {
            Some(Self::Script(std::path::absolute(path).ok()?))
        } else if is_archive(path) {
            let ArchiveContents { patterns, rules } = ArchiveContents::read(path).ok()?;
            match patterns.len() {
                0 if !rules.is_empty() => Some(Self::Rules(rules)),
                0 | 1 => None,
                patterns => Some(Self::Archive { path: std::path::absolute(path).ok()?, patterns, rules }),
            }
        } else if path.extension()?.eq_ignore_ascii_case("txt") {
            // Browsers and Notepad add this extension to a rule that they save.
            rules_alone(File::open(path).ok()?).map(Self::Rules)
        } else {
            None
        }
    }
}
