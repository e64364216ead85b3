//! Tests of finding, listing and installing rules, and the sample rule that tests of other modules use too.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;
use crate::life::world::reference::{rule, topology};
use crate::life::world::{Rule, RuleSource};

/// Returns the body of a table under which a lone cell in state 1 goes to the last state. Tests tell rules of one name
/// apart by their number of states.
fn table(states: u16) -> String {
    format!("n_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{}\n", states - 1)
}

pub fn sample_text(name: &str, states: u16) -> String {
    format!("@RULE {name}\n@TABLE\n{}", table(states))
}

pub fn sample_rule(name: &str, states: u16) -> Rule {
    compile_text(&sample_text(name, states)).unwrap()
}

fn source(text: &str) -> RuleSource {
    RuleSource::parse(text).unwrap()
}

/// A folder for each place, in the order of the search.
const FOLDERS: [&str; 5] = ["beside", "first", "second", "data/rules", "golly"];

struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        // Errors spell paths with the system's own separator.
        self.0.path().join(name).components().collect()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn finder(&self) -> RuleFinder {
        RuleFinder::new(&self.path("data"), vec![self.path("first"), self.path("second")])
            .with_golly(vec![self.path("golly")])
            .beside(&self.path("beside/pattern.rle"))
    }

    fn states_of(&self, name: &str) -> u16 {
        self.finder().find(name).unwrap().states()
    }

    fn error_of(&self, name: &str) -> String {
        self.finder().find(name).unwrap_err().to_string()
    }

    fn text_of(&self, name: &str) -> String {
        self.finder().find(name).unwrap().file().unwrap().text().to_owned()
    }
}

#[test]
fn each_place_hides_those_after_it() {
    let machine = Machine::new();
    assert_eq!(machine.finder().locate("WireWorld").unwrap().place, Place::BuiltIn);
    let places = [Place::Beside, Place::Given, Place::Given, Place::Installed, Place::Golly];
    for ((folder, place), states) in FOLDERS.into_iter().zip(places).rev().zip(10..) {
        let path = machine.write(&format!("{folder}/WireWorld.rule"), sample_text("WireWorld", states));
        let expected = FoundRule { rule: sample_rule("WireWorld", states), place, path: Some(path) };
        assert_eq!(machine.finder().locate("WireWorld"), Ok(expected));
    }
    let knowing = machine.finder().knowing(&sample_rule("WireWorld", 20));
    assert_eq!(knowing.find("WireWorld").unwrap().states(), 20);
    let carrying = knowing.carrying(vec![source(&sample_text("WireWorld", 21))]);
    assert_eq!(carrying.find("WireWorld").unwrap().states(), 21);
    assert_eq!(machine.states_of(" wireworld "), 14);
}

#[test]
fn notations_come_first_and_common_names_before_golly() {
    let machine = Machine::new();
    for name in ["B3/S23", "B36S23", "Life", "LifeHistory", "W22"] {
        machine.write(&format!("beside/{}.rule", name.replace('/', "_")), sample_text(name, 9));
        assert_eq!(machine.finder().find(name), Ok(rule(name)), "{name}");
    }
    for name in ["HighLife", "HighLifeHistory"] {
        machine.write(&format!("golly/{name}.rule"), sample_text(name, 9));
        assert_eq!(machine.finder().find(name), Ok(rule(name)));
        machine.write(&format!("data/rules/{name}.rule"), sample_text(name, 10));
        assert_eq!(machine.states_of(name), 10);
    }
    assert_eq!(machine.finder().find("B36_S23"), Ok(rule("HighLife")));
    assert_eq!(machine.states_of("B3_S23"), 9);
    // These are faulty as notations.
    for name in ["MapMaker", "B3/S23\\x", "B9S23"] {
        machine.write(&format!("golly/{}.rule", name.replace(['/', '\\'], "_")), sample_text(name, 11));
        assert_eq!(machine.states_of(name), 11, "{name}");
    }
}

#[test]
fn overlays_and_shared_files_become_part_of_the_text() {
    let machine = Machine::new();
    let definition = sample_text("Ant-a-1", 3);
    machine.write("golly/Ant-a-1.rule", format!("{definition}@COLORS\n1 1 1 1\n2 1 1 1"));
    machine.write("golly/Ant-shared.rule", "@RULE Ant-shared\n@ICONS\ndiamonds");
    machine.write("first/Ant-a-shared.rule", "@RULE Ant-a-shared\n@COLORS\n1 2 2 2\n@NAMES\n1 shared");
    assert_eq!(
        machine.text_of("Ant-a-1"),
        format!("{definition}@COLORS\n1 1 1 1\n2 1 1 1\n@NAMES\n1 shared\n")
    );
    machine.write("data/rules/Ant-a-1.rule", "@RULE Ant-a-1\n@COLORS\n1 3 3 3\n@ICONS\ncircles");
    let top = machine.write("beside/Ant-a-1.rule", "@RULE Ant-a-1\nA remark\n@COLORS\n1 4 4 4");
    let expected = format!("{definition}@ICONS\ncircles\n@COLORS\n1 4 4 4\n@NAMES\n1 shared\n");
    assert_eq!(machine.text_of("Ant-a-1"), expected);
    assert_eq!(machine.finder().open(&top).unwrap().rule.file().unwrap().text(), expected);

    machine.write("data/rules/WireWorld.rule", "@RULE WireWorld\n@COLORS\n1 5 5 5");
    let recoloured = machine.finder().find("WireWorld").unwrap();
    assert!(recoloured.file().unwrap().tree() == rule("WireWorld").file().unwrap().tree());
    assert_ne!(recoloured.colour_of(1), rule("WireWorld").colour_of(1));
    machine.write("first/Bare.rule", "@RULE Bare\n@COLORS\n1 5 5 5");
    assert!(
        machine
            .error_of("Bare")
            .ends_with("Bare.rule: The file has neither a @TABLE nor a @TREE, so it defines no rule.")
    );
}

#[test]
fn old_kinds_of_file_and_every_encoding_are_read() {
    let machine = Machine::new();
    let path = machine.write("golly/Old.table", table(5));
    machine.write("golly/Old.colors", "# Shades\ncolor = 1 9 8 7\n");
    assert_eq!(machine.text_of("Old"), sample_text("Old", 5) + "@COLORS\n1 9 8 7\n");
    assert_eq!(machine.finder().open(&path).unwrap().rule, machine.finder().find("Old").unwrap());
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
    machine.write("golly/Still.tree", tree);
    assert_eq!(machine.text_of("Still"), format!("@RULE Still\n@TREE\n{tree}"));

    let text = sample_text("Plain", 3);
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{feff}{}\r\n\x1a", text.replace('\n', "\r\n"));
    for bytes in [utf16, marked.into(), text.replace('\n', "\r").into(), text.trim().into()] {
        machine.write("first/Plain.rule", bytes);
        assert_eq!(machine.finder().find("Plain"), Ok(sample_rule("Plain", 3)));
    }
}

#[test]
fn errors_say_where() {
    let machine = Machine::new();
    let error = machine.error_of("Nowhere");
    assert!(error.contains("no Nowhere.rule in the pattern"), "{error}");
    assert!(FOLDERS.iter().all(|folder| error.contains(folder.rsplit('/').next().unwrap())), "{error}");
    assert!(!error.contains("LIFEFIELD_GOLLY_DIR"));
    let without_golly = machine.finder().with_golly(Vec::new()).find("Nowhere");
    assert!(without_golly.unwrap_err().to_string().contains("LIFEFIELD_GOLLY_DIR"));
    assert_eq!(machine.finder().find("B9/S23"), "B9/S23".parse());

    // A broken file does not let one further down take its place, and its own lines are counted.
    let broken = table(3) + "1,0,0,0,1,7\n";
    machine.write("golly/Bad.rule", sample_text("Bad", 3));
    let path = machine.write("second/Bad.table", &broken);
    assert!(machine.error_of("Bad").starts_with(&format!("{}: Line 5: There is no state 7", path.display())));
    machine.write("beside/Bad.rule", "@RULE Bad\n@COLORS\n1 5 5 5");
    let path = machine.write("first/Bad.rule", format!("@RULE Bad\n@COLORS\n1 1 1 1\n@TABLE\n{broken}"));
    assert!(machine.error_of("Bad").starts_with(&format!("{}: Line 9: There is no state 7", path.display())));
    let endless = read_rule(std::io::repeat(b'#'), Path::new("Endless.rule"));
    assert_eq!(endless.unwrap_err().key(), "rule-file-too-long");
}

#[test]
fn the_user_may_type_a_path_and_a_suffix() {
    let machine = Machine::new();
    let path = machine.write("else where/x.rule", sample_text("Own", 3)).display().to_string();
    let other_extension = machine.write("x.txt", sample_text("Own", 3)).display().to_string();
    machine.write("first/Own.rule", sample_text("Own", 3));
    for text in [&path, &other_extension, "Own"] {
        let plain = machine.finder().find_typed(text).unwrap();
        assert_eq!((plain.rule, plain.topology), (sample_rule("Own", 3), None));
        let bounded = machine.finder().find_typed(&format!("{text}:T100,50")).unwrap();
        assert_eq!((bounded.rule, bounded.topology), (sample_rule("Own", 3), Some(topology("T100,50"))));
    }
    // The name in a pattern is never a path.
    assert!(machine.finder().find(&path).is_err() && machine.finder().find("../else where/x").is_err());
}

#[test]
fn the_list_has_each_rule_that_is_found_once() {
    let machine = Machine::new();
    let unlisted = [
        "golly/Ant-shared.rule",
        "golly/StarWars.rule",
        "first/Life.rule",
        "first/._A.rule",
        "first/C.colors",
    ];
    for file in ["golly/A.rule", "second/A.rule", "golly/old.table", "golly/WireWorld.rule"]
        .into_iter()
        .chain(unlisted)
    {
        machine.write(file, "It is never read.");
    }
    let listed = machine.finder().list();
    let filed: Vec<_> =
        listed.iter().filter_map(|rule| Some((rule.name.as_str(), rule.place, rule.path.clone()?))).collect();
    assert_eq!(
        filed,
        [
            ("A", Place::Given, machine.path("second/A.rule")),
            ("old", Place::Golly, machine.path("golly/old.table")),
            ("WireWorld", Place::Golly, machine.path("golly/WireWorld.rule")),
        ]
    );
    assert!(listed.contains(&ListedRule { name: "JvN29".into(), place: Place::BuiltIn, path: None }));
    assert_eq!(listed.iter().filter(|rule| rule.name == "WireWorld").count(), 1);
}

#[test]
fn installing_never_replaces_a_different_rule_unasked() {
    let machine = Machine::new();
    let install = |text: &str, if_different| machine.finder().install(&source(text), if_different).unwrap();
    let [first, second] = [3, 4].map(|states| sample_text("../Up", states));
    let path = machine.path("data/rules/_.._Up.rule");
    assert_eq!(install(&first, IfDifferent::Keep), Installation::Installed(path.clone()));
    assert_eq!(
        install(&first.replace('\n', " \r\n\r\n"), IfDifferent::Keep),
        Installation::Identical(path.clone())
    );
    assert_eq!(install(&second, IfDifferent::Keep), Installation::Different(path.clone()));
    assert_eq!((read_rule_file(&path), machine.states_of("../Up")), (Ok(source(&first)), 3));
    assert_eq!(install(&second, IfDifferent::Replace), Installation::Installed(path.clone()));
    assert_eq!(machine.states_of("../Up"), 4);
    fs::write(&path, "Notes that are no rule").unwrap();
    assert_eq!(install(&second, IfDifferent::Keep), Installation::Different(path));
    assert_eq!(machine.path("data").read_dir().unwrap().count(), 1);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let error = |name| RuleFinder::default().find(name).unwrap_err().to_string();
    assert!(error("hihglife").starts_with("Did you mean HighLife?"));
    assert!(error("Wirewrld").starts_with("Did you mean WireWorld?"));
    assert!(!error("Nowhere").contains("Did you mean"));
}
