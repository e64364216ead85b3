//! Finding out which patterns and rule files an archive or a text has, without reading any cells.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::archive::{self, Archive};
use super::boundary::read_remaining_rules;
use super::draft::Draft;
use super::limits::ReadLimits;
use super::lines::Lines;
use super::{detect, input};
use crate::life::rule_files::RuleFinder;
use crate::life::world::RuleSource;
use crate::shared::text::{Message, in_file};

/// What a ZIP archive holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArchiveContents {
    /// The sorted paths of its patterns, each of which starts with the archive's own. They can be opened and previewed
    /// like files, and then come with the archive's rules.
    pub patterns: Vec<PathBuf>,
    pub rules: Vec<RuleSource>,
}

impl ArchiveContents {
    pub fn read(path: &Path) -> Result<Self, Message> {
        let read = || {
            let mut archive = Archive::read(input::open_within_limit(path, &[])?)?;
            let patterns = archive.patterns().into_iter().map(|pattern| path.join(pattern)).collect();
            Ok(Self { patterns, rules: archive.rules(None, ReadLimits::Full, drop)? })
        };
        read().map_err(|cause| in_file(&path.display().to_string(), cause))
    }
}

/// Returns the rule files in `text` if it has any and no pattern.
pub fn rules_alone(text: impl Read) -> Option<Vec<RuleSource>> {
    let mut draft = Draft::new(None, RuleFinder::default(), ReadLimits::Full);
    let has_pattern = detect::finds_pattern(&mut Lines::new(text), &mut draft).ok()?;
    Some(draft.carried.into_sources()).filter(|rules| !has_pattern && !rules.is_empty())
}

/// Returns the rule files in a pattern file of any kind. For an archive it returns the archive's own, and those in the
/// text of `entry` or else of its only pattern.
pub fn carried_rules(stream: impl Read, entry: Option<&Path>) -> Result<Vec<RuleSource>, Message> {
    let (start, stream) = input::unpacked(stream, ReadLimits::Full)?;
    if !start.starts_with(archive::SIGNATURE) {
        return rules_in_text(stream);
    }
    let mut archive = Archive::read(stream)?;
    let entry = entry.map_or_else(|| archive.only_pattern(), |entry| Ok(entry.to_owned()))?;
    let of_archive = archive.rules(Some(&entry), ReadLimits::Full, drop)?;
    let (_, text) = input::unpacked(archive.open(&entry, ReadLimits::Full)?, ReadLimits::Full)?;
    Ok([rules_in_text(text)?, of_archive].concat())
}

fn rules_in_text(text: impl Read) -> Result<Vec<RuleSource>, Message> {
    let mut draft = Draft::new(None, RuleFinder::default(), ReadLimits::Full);
    read_remaining_rules(&mut Lines::new(text), &mut draft)?;
    Ok(draft.carried.into_sources())
}
