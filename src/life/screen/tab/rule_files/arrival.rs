//! Rules that *arrive* in the window, by being opened, dropped or pasted, alone or with a pattern. They are checked and
//! installed here, which may block.

use std::path::{Path, PathBuf};

use super::watcher::is_same_rule;
use crate::life::rule_files::{FoundRule, IfDifferent, Installation, Place, RuleFinder, read_rule_file};
use crate::life::world::{Rule, RuleSource};
use crate::shared::text::{Message, msg};

/// A rule that the user wants the world to have.
#[derive(Clone, Debug, PartialEq)]
pub struct ChosenRule {
    pub rule: Rule,
    /// Its file, if the rule's name may not lead there.
    pub path: Option<PathBuf>,
}

/// What became of the rules that arrived together.
#[derive(Debug, Default)]
pub struct Arrival {
    /// The names of the rules that were installed.
    pub installed: Vec<String>,
    /// The rules that were not installed because the user has a different one of that name, with the file of that.
    /// A built-in rule has no file.
    pub conflicts: Vec<(RuleSource, Option<PathBuf>)>,
    pub problems: Vec<Message>,
    /// The rule to switch to, once any conflicts have been answered.
    pub chosen: Option<ChosenRule>,
}

impl Arrival {
    /// Chooses the rule at `path`, and installs it unless it is in a folder of rules already. A broken one is refused.
    pub fn of_file(path: &Path, finder: &RuleFinder) -> Result<Self, Message> {
        let path = std::path::absolute(path)?;
        let rule = finder.open(&path)?.rule;
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        let is_in_place = finder.folders(true).any(|(_, known)| known.canonicalize().ok() == folder);
        let mut sources = if is_in_place { Vec::new() } else { vec![read_rule_file(&path)?] };
        // The copy also gets the colours and icons that come from files beside the original.
        if let Some((source, file)) =
            sources.first_mut().filter(|source| source.has_definition()).zip(rule.file())
        {
            *source = RuleSource::parse(file.text())?;
        }
        let chosen = Some(ChosenRule { rule, path: Some(path) });
        Ok(Self { chosen, ..Self::of_carried(sources, finder) })
    }

    /// Chooses the first of `sources`, which is refused if it is broken, and installs them all.
    pub fn of_text(sources: Vec<RuleSource>, finder: &RuleFinder) -> Result<Self, Message> {
        let first = sources.iter().find(|source| source.has_definition()).or(sources.first());
        let with_all = finder.clone().carrying(sources.clone());
        let chosen = first.map(|source| with_all.compile(source)).transpose()?;
        let chosen = chosen.map(|rule| ChosenRule { rule, path: None });
        Ok(Self { chosen, ..Self::of_carried(sources, finder) })
    }

    /// Installs those of `sources` that are new. One that would hide a different rule, such as Golly's or a built-in
    /// one, is a conflict just like one that would overwrite a file.
    pub fn of_carried(sources: Vec<RuleSource>, finder: &RuleFinder) -> Self {
        let mut new = Vec::new();
        let mut hiding = Vec::new();
        for source in sources {
            let known = finder.locate(source.name()).ok();
            match known.filter(|known| source.has_definition() && !is_installed(known)) {
                Some(known) => match finder.compile(&source) {
                    Ok(rule) if is_same_rule(&rule, &known.rule) => {}
                    Ok(_) => hiding.push((source, known.path)),
                    // Installing it reports the fault.
                    Err(_) => new.push(source),
                },
                None => new.push(source),
            }
        }
        let mut arrival = Self::installing(new, IfDifferent::Keep, finder);
        arrival.conflicts.append(&mut hiding);
        arrival
    }

    /// Installs each of `sources` that has no fault.
    pub fn installing(sources: Vec<RuleSource>, if_different: IfDifferent, finder: &RuleFinder) -> Self {
        let mut arrival = Self::default();
        for source in sources {
            let checked = if source.has_definition() { finder.compile(&source).map(drop) } else { Ok(()) };
            match checked.and_then(|()| finder.install(&source, if_different)) {
                Ok(Installation::Installed(_)) => arrival.installed.push(source.name().to_owned()),
                Ok(Installation::Identical(_)) => {}
                Ok(Installation::Different(path)) => arrival.conflicts.push((source, Some(path))),
                Err(cause) => arrival.problems.push(msg!(
                    "rule-panel-not-installed",
                    rule = source.name(),
                    cause = cause
                )),
            }
        }
        arrival
    }
}

/// Tells whether the table or tree of `rule` is among the user's installed rules, and not merely its colours.
fn is_installed(rule: &FoundRule) -> bool {
    let has_definition = |path: &Path| read_rule_file(path).is_ok_and(|source| source.has_definition());
    rule.place == Place::Installed && rule.path.as_deref().is_some_and(has_definition)
}

#[test]
fn a_rule_is_installed_once_and_neither_a_broken_nor_a_different_one_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let finder = RuleFinder::new(folder.path(), Vec::new()).with_golly(Vec::new());
    let text = |line: &str| {
        format!("@RULE Dots\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{line}\n")
    };
    let download = folder.path().join("download.rule");
    let open = |line: &str| {
        std::fs::write(&download, text(line)).unwrap();
        Arrival::of_file(&download, &finder)
    };
    let installed = || std::fs::read_to_string(folder.path().join("rules/Dots.rule")).ok();

    assert!(open("100007").is_err() && installed().is_none());
    assert_eq!(open("100002").unwrap().installed, ["Dots"]);
    let again = open("100002").unwrap();
    assert!(again.installed.is_empty() && again.conflicts.is_empty() && again.chosen.is_some());
    let different = open("200001").unwrap();
    assert_eq!((different.conflicts.len(), installed()), (1, Some(text("100002"))));
    assert_eq!(different.chosen.unwrap().rule.next_state([0, 0, 0, 0, 2, 0, 0, 0, 0]), 1);

    let replace = |line| {
        Arrival::installing(vec![RuleSource::parse(&text(line)).unwrap()], IfDifferent::Replace, &finder)
    };
    assert_eq!((replace("100007").problems.len(), installed()), (1, Some(text("100002"))));
    assert_eq!((replace("200001").installed.len(), installed()), (1, Some(text("200001"))));

    let replace_with = |rest: &str| {
        let source = RuleSource::parse(&format!("@RULE Dots\n{rest}")).unwrap();
        Arrival::installing(vec![source], IfDifferent::Replace, &finder).problems.len()
    };
    assert_eq!((replace_with("@table\n100002"), installed()), (1, Some(text("200001"))));
    assert_eq!((replace_with("@COLORS\n1 9 9 9"), installed()), (0, Some(text("200001\n@COLORS\n1 9 9 9"))));
}

#[test]
fn an_old_table_is_installed_with_the_colours_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let finder = RuleFinder::new(folder.path(), Vec::new()).with_golly(Vec::new());
    let table = folder.path().join("Old.table");
    std::fs::write(&table, "n_states:3\nneighborhood:Moore\nsymmetries:none\n").unwrap();
    std::fs::write(table.with_extension("colors"), "color = 1 200 100 50\n").unwrap();
    let chosen = Arrival::of_file(&table, &finder).unwrap().chosen.unwrap();
    assert!(chosen.rule.has_file_colours() && finder.find("Old") == Ok(chosen.rule));
}

#[test]
fn a_built_in_rule_is_neither_copied_nor_hidden_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let finder = RuleFinder::new(folder.path(), Vec::new()).with_golly(Vec::new());
    let carrying = |text: &str| Arrival::of_carried(vec![RuleSource::parse(text).unwrap()], &finder);
    assert!(carrying(finder.find("WireWorld").unwrap().file().unwrap().text()).conflicts.is_empty());
    let other = carrying("@RULE WireWorld\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none");
    assert_eq!(other.conflicts.len(), 1);
    let rules = folder.path().join("rules");
    assert!(!rules.exists());

    std::fs::create_dir(&rules).unwrap();
    std::fs::write(rules.join("WireWorld.colors"), "color = 1 200 100 50\n").unwrap();
    assert_eq!(carrying(other.conflicts[0].0.text()).conflicts.len(), 1);
    assert!(!rules.join("WireWorld.rule").exists());
}
