//! Finding the file from which a world's rule comes, and noticing when that file is edited.
//!
//! A rule has up to two *sources*: whatever its name finds, and the file that the user chose. The world *follows* a
//! source once the two have agreed, and then takes its edits. So a world that came with another version of the rule
//! keeps that.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::life::rule_files::{FoundRule, Place, RuleFinder};
use crate::life::world::{Rule, RuleSource, built_in};
use crate::shared::text::Message;

/// The rule of a world, and all that decides where its file is.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub rule: Rule,
    /// The pattern file that was opened last, beside which rules are looked for.
    pub pattern: Option<PathBuf>,
    /// The rule's file, if the user chose it by its path.
    pub chosen: Option<PathBuf>,
    /// Changes whenever the world has to agree with a source anew in order to follow it: in another world, and after
    /// the user has chosen a rule.
    pub occasion: [u64; 2],
}

/// How the world's rule relates to the files on disk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleOrigin {
    /// The source that has the world's rule, or else one that has another version of it.
    pub found: Option<FoundRule>,
    pub differs: bool,
    /// Why the rule's file cannot be read as it is now.
    pub fault: Option<Message>,
}

/// The time and the length of each file that is there.
type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

struct Source {
    /// The file that the user chose, or `None` for the search by name.
    chosen: Option<PathBuf>,
    /// The stamps when the source was last read, and when it was last looked at.
    when_read: Stamps,
    when_seen: Stamps,
    /// The last version without a fault.
    found: Option<FoundRule>,
    fault: Option<Message>,
    is_followed: bool,
}

pub struct RuleWatcher {
    subject: Subject,
    finder: RuleFinder,
    sources: Vec<Source>,
}

impl RuleWatcher {
    pub fn new(subject: Subject, finder: &RuleFinder) -> Self {
        let finder = subject.pattern.iter().fold(finder.clone(), |finder, pattern| finder.beside(pattern));
        let name = subject.rule.to_string();
        let choices = std::iter::once(None).chain(subject.chosen.clone().map(Some));
        let sources = choices.map(|chosen| Source::new(chosen, &name, &finder)).collect();
        let mut watcher = Self { subject, finder, sources };
        watcher.note_agreement();
        watcher
    }

    /// Returns the watcher for `subject`, which remembers what it has read if the sources are the same.
    pub fn changed_to(mut self, subject: Subject, finder: &RuleFinder) -> Self {
        let sources =
            |subject: &Subject| (subject.rule.to_string(), subject.pattern.clone(), subject.chosen.clone());
        if sources(&subject) != sources(&self.subject) {
            return Self::new(subject, finder);
        }
        for source in &mut self.sources {
            source.is_followed &= subject.occasion == self.subject.occasion;
        }
        self.subject = subject;
        self.note_agreement();
        self
    }

    fn note_agreement(&mut self) {
        for source in &mut self.sources {
            source.is_followed |= source.has(&self.subject.rule);
        }
    }

    pub fn origin(&self) -> RuleOrigin {
        let rule = &self.subject.rule;
        let fault = self.sources.iter().find_map(|source| source.fault.clone());
        let agreeing = self.sources.iter().find(|source| source.has(rule));
        let found = agreeing.and_then(|source| source.found.clone()).or_else(|| {
            // A scene of the gallery has the built-in rule even if a file hides that.
            let rule = built_in::find(&rule.to_string())?.ok().filter(|built_in| built_in == rule)?;
            Some(FoundRule { rule, place: Place::BuiltIn, path: None })
        });
        if found.is_some() {
            return RuleOrigin { found, differs: false, fault };
        }
        let other = self.sources.iter().rev().find_map(|source| source.found.clone());
        RuleOrigin { differs: other.is_some(), found: other, fault }
    }

    /// Reads the sources that have changed. Returns `None` if there were none, and otherwise the edit that the world
    /// is to take or to be told about, if any.
    pub fn poll(&mut self) -> Option<Option<Result<FoundRule, Message>>> {
        let name = self.subject.rule.to_string();
        let mut outcome = None;
        for source in &mut self.sources {
            let old_path = source.path().map(Path::to_owned);
            if !source.read_if_changed(&name, &self.finder) {
                continue;
            }
            // If the name now finds another file, that is no edit. Deleting a file may uncover one, for instance.
            source.is_followed &= source.path() == old_path.as_deref();
            let edit = match &source.fault {
                Some(fault) => Some(Err(fault.clone())),
                None => source.found.clone().filter(|_| !source.has(&self.subject.rule)).map(Ok),
            };
            outcome = Some(outcome.flatten().or(edit.filter(|_| source.is_followed)));
        }
        self.note_agreement();
        outcome
    }
}

impl Source {
    fn new(chosen: Option<PathBuf>, name: &str, finder: &RuleFinder) -> Self {
        let mut source = Self {
            chosen,
            when_read: Stamps::new(),
            when_seen: Stamps::new(),
            found: None,
            fault: None,
            is_followed: false,
        };
        source.when_seen = source.stamps(name, finder);
        source.read(name, finder);
        source
    }

    fn path(&self) -> Option<&Path> {
        self.found.as_ref()?.path.as_deref()
    }

    fn has(&self, rule: &Rule) -> bool {
        self.found.as_ref().is_some_and(|found| is_same_rule(&found.rule, rule))
    }

    fn stamps(&self, name: &str, finder: &RuleFinder) -> Stamps {
        let mut paths = self.chosen.clone().map_or_else(|| finder.possible_files(name), |path| vec![path]);
        // The name of a file that was found may differ in case.
        paths.extend(self.path().map(Path::to_owned).filter(|path| !paths.contains(path)));
        let stamp = |path: PathBuf| path.metadata().ok().map(|file| (path, file.modified().ok(), file.len()));
        paths.into_iter().filter_map(stamp).collect()
    }

    /// An editor may empty a file or move it aside while it saves, so a change is read only once it has lasted from
    /// one call to the next. Returns whether it was.
    fn read_if_changed(&mut self, name: &str, finder: &RuleFinder) -> bool {
        let stamps = self.stamps(name, finder);
        let is_due = stamps == self.when_seen && stamps != self.when_read;
        self.when_seen = stamps;
        if is_due {
            self.read(name, finder);
        }
        is_due
    }

    fn read(&mut self, name: &str, finder: &RuleFinder) {
        self.when_read = self.when_seen.clone();
        self.fault = None;
        match self.chosen.as_ref().map_or_else(|| finder.locate(name), |path| finder.open(path)) {
            Ok(found) => self.found = Some(found).filter(|found| found.rule.file().is_some()),
            Err(_) if self.when_read.is_empty() => self.found = None,
            Err(fault) => self.fault = Some(fault),
        }
    }
}

/// Tells whether two rules are equal but for white space in their files.
pub fn is_same_rule(one: &Rule, other: &Rule) -> bool {
    let source = |rule: &Rule| RuleSource::parse(rule.file()?.text()).ok();
    one == other || source(one).zip(source(other)).is_some_and(|(one, other)| one.says_the_same_as(&other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::RuleFile;

    /// Returns a rule whose text is longer for a higher `version`, since two edits may get the same time.
    fn text(version: usize) -> String {
        let table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2";
        format!("@RULE Dots\n{}\n@TABLE\n{table}\n", "v".repeat(version))
    }

    fn subject(version: usize) -> Subject {
        let rule = RuleFile::parse(&text(version)).unwrap().into();
        Subject { rule, pattern: None, chosen: None, occasion: [0, 0] }
    }

    /// Returns a folder with version 1 of the rule, its file, and a finder that looks there.
    fn folder_with_rule() -> (tempfile::TempDir, PathBuf, RuleFinder) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Dots.rule");
        std::fs::write(&path, text(1)).unwrap();
        let finder = RuleFinder::default().beside(&path);
        (folder, path, finder)
    }

    fn after_writing(watcher: &mut RuleWatcher, path: &Path, text: &str) -> Option<Result<Rule, String>> {
        std::fs::write(path, text).unwrap();
        assert_eq!(watcher.poll(), None, "a file may be half written");
        let edit = watcher.poll().expect("the change is read");
        assert_eq!(watcher.poll(), None);
        edit.map(|edit| edit.map(|found| found.rule).map_err(|fault| fault.to_string()))
    }

    #[test]
    fn edits_are_taken_also_after_a_broken_one_and_after_undo() {
        let (_folder, path, finder) = folder_with_rule();
        let mut watcher = RuleWatcher::new(subject(1), &finder);
        assert_eq!(watcher.origin().found.unwrap().path.as_ref(), Some(&path));
        let fault = after_writing(&mut watcher, &path, &(text(1) + "7,0,0,0,0,1")).unwrap().unwrap_err();
        assert!(fault.contains("Line 8: There is no state 7"), "{fault}");
        assert!(watcher.origin().fault.is_some() && !watcher.origin().differs);
        assert_eq!(after_writing(&mut watcher, &path, &text(2)), Some(Ok(subject(2).rule)));

        let mut undone = watcher.changed_to(subject(2), &finder).changed_to(subject(1), &finder);
        assert!(undone.origin().differs && undone.origin().fault.is_none());
        assert_eq!(after_writing(&mut undone, &path, &text(3)), Some(Ok(subject(3).rule)));
    }

    #[test]
    fn a_world_with_its_own_version_keeps_it() {
        let (_folder, path, finder) = folder_with_rule();
        let loaded = Subject { occasion: [1, 0], ..subject(5) };
        let mut watcher = RuleWatcher::new(subject(1), &finder).changed_to(loaded, &finder);
        assert_eq!(after_writing(&mut watcher, &path, &text(2)), None);
        let origin = watcher.origin();
        assert!(origin.differs && origin.found.unwrap().rule == subject(2).rule);
        assert_eq!(after_writing(&mut watcher, &path, "@RULE Dots"), None);
    }

    #[test]
    fn blank_lines_are_no_edit_and_a_deleted_file_is_no_fault() {
        let (_folder, path, finder) = folder_with_rule();
        let mut watcher = RuleWatcher::new(subject(1), &finder);
        assert_eq!(after_writing(&mut watcher, &path, &text(1).replace('\n', "\r\n\r\n")), None);
        std::fs::remove_file(&path).unwrap();
        assert_eq!([watcher.poll(), watcher.poll()], [None, Some(None)]);
        assert_eq!(watcher.origin(), RuleOrigin::default());
    }

    #[test]
    fn the_chosen_file_is_followed_as_well_as_its_installed_copy() {
        let (folder, installed, finder) = folder_with_rule();
        let draft = folder.path().join("draft.rule");
        std::fs::copy(&installed, &draft).unwrap();
        let mut watcher = RuleWatcher::new(Subject { chosen: Some(draft.clone()), ..subject(1) }, &finder);
        assert_eq!(after_writing(&mut watcher, &draft, &text(2)), Some(Ok(subject(2).rule)));
        assert_eq!(after_writing(&mut watcher, &installed, &text(3)), Some(Ok(subject(3).rule)));
    }
}
