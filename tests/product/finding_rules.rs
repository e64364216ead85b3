//! How rule files reach a world through the program and the library, and travel with it.

use std::fs;
use std::io::Write;

use lifefield::{BackendChoice, Rule, Simulation};
use serde_json::{Value, json};

use crate::program::{Sandbox, failed, succeeded};

const CELLS: &str = "x = 2, y = 1, rule = Drift\nAB!\n";
/// The neighbours in the order of a table.
const NORTH: char = 'n';
const EAST: char = 'e';
const WEST: char = 'w';

/// Returns a rule called Drift, under which each cell takes the state of one `neighbour`.
fn drift(neighbour: char) -> String {
    let variables: String = "cnesw".chars().map(|name| format!("var {name}={{0,1,2}}\n")).collect();
    format!(
        "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{variables}c,n,e,s,w,{neighbour}\n"
    )
}

/// Returns the x and y that the cells have after three generations of the world that `options` describe.
#[track_caller]
fn position(sandbox: &Sandbox, options: &str) -> Value {
    let bounds = &sandbox.json(&format!("run {options} --generations 3 --backend cpu"))["bounds"];
    json!([bounds["x"], bounds["y"]])
}

fn write_in(sandbox: &Sandbox, folder: &str, name: &str, text: &str) {
    fs::create_dir_all(sandbox.path(folder)).unwrap();
    sandbox.write(&format!("{folder}/{name}"), text);
}

#[test]
fn a_rule_is_looked_for_in_each_place_in_turn() {
    let sandbox = Sandbox::new();
    write_in(&sandbox, "patterns", "a.rle", CELLS);
    let with_golly = || {
        let mut command = sandbox.command("run patterns/a.rle --generations 3 --backend cpu --out -");
        command.env("LIFEFIELD_GOLLY_DIR", sandbox.path("golly")).output().unwrap()
    };
    let error = failed(with_golly(), 1);
    assert!(
        ["line 1", "Drift.rule", "patterns", "data", "was not found"].iter().all(|part| error.contains(part)),
        "{error}"
    );
    write_in(&sandbox, "golly/Rules", "Drift.rule", &drift(WEST));
    assert!(succeeded(with_golly()).contains("Pos=3,0"));
    write_in(&sandbox, "data/rules", "Drift.rule", &drift(EAST));
    assert!(succeeded(with_golly()).contains("Pos=-3,0"));
    write_in(&sandbox, "first", "Drift.rule", &drift(NORTH));
    write_in(&sandbox, "second", "Drift.rule", &drift(WEST));
    assert_eq!(position(&sandbox, "patterns/a.rle --rules-dir first --rules-dir second"), json!([0, -3]));
    write_in(&sandbox, "patterns", "Drift.rule", &drift(WEST));
    assert_eq!(position(&sandbox, "patterns/a.rle --rules-dir first"), json!([3, 0]));
    assert_eq!(position(&sandbox, "patterns/a.rle --rule first/Drift.rule"), json!([0, -3]));
    assert!(
        sandbox.fails("run patterns/a.rle --generations 1 --rules-dir nowhere", 2).contains("no such folder")
    );
    sandbox.write("bad.rule", drift('x'));
    assert!(sandbox.fails("run --generations 1 --rule bad.rule", 2).contains("bad.rule: Line 11: “x”"));
}

#[test]
fn a_carried_rule_is_used_but_not_installed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", format!("{CELLS}{}", drift(WEST)));
    let mut archive = zip::ZipWriter::new(fs::File::create(sandbox.path("set.zip")).unwrap());
    for (name, text) in [("../Drift.rule", &drift(EAST)[..]), ("demo/a.rle", CELLS), ("b.rle", "o!")] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(position(&sandbox, "a.rle"), json!([3, 0]));
    assert_eq!(position(&sandbox, "set.zip/demo/a.rle"), json!([-3, 0]));
    assert_eq!(position(&sandbox, "set.zip/b.rle --rule Drift"), json!([-3, 0]));
    assert!(sandbox.fails("run set.zip --generations 1", 1).contains("/b.rle"));
    assert_eq!(
        sandbox.json("run a.rle --rule Drift:T30,20 --generations 0 --backend cpu")["suffix"],
        "T30,20"
    );
    assert!(!sandbox.path("data/rules").exists());
}

#[test]
fn saves_and_exports_outlive_the_rules_file() {
    let sandbox = Sandbox::new();
    write_in(&sandbox, "old", "a.rle", CELLS);
    write_in(&sandbox, "old", "Drift.rule", &drift(WEST));
    let warnings = |line: &str| {
        let output = sandbox.command(line).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let run = "run old/a.rle --generations 2 --backend cpu";
    assert_eq!(
        warnings(&format!("{run} --save kept --out b.lifefield --out b.rle --out b.rle.gz --out old/b.mc")),
        ""
    );
    assert!(warnings(&format!("{run} --out c.mc")).contains("without holding it"));
    assert!(warnings(&format!("{run} --out c.rle --carry-rule never")).contains("without holding it"));
    assert!(!sandbox.read("c.rle").contains("@RULE"));

    fs::remove_dir_all(sandbox.path("old")).unwrap();
    write_in(&sandbox, "data/rules", "Drift.rule", &drift(EAST));
    for origin in ["--load kept", "--load kept --rule Drift", "b.lifefield", "b.rle", "b.rle.gz"] {
        assert_eq!(position(&sandbox, origin), json!([5, 0]), "{origin}");
    }
    assert!(sandbox.succeeds("saves list").contains("plane, Drift, generation 2"));
    sandbox.succeeds("saves export kept start.rle --start");
    assert_eq!(position(&sandbox, "start.rle"), json!([3, 0]));
    assert!(warnings("saves export kept d.rle --carry-rule never").contains("without holding it"));
}

#[test]
fn the_library_takes_rule_files() {
    let sandbox = Sandbox::new();
    write_in(&sandbox, "rules", "Drift.rule", &drift(WEST));
    let rule = Rule::open(sandbox.path("rules/Drift.rule")).unwrap();
    assert_eq!(
        (rule.to_string(), rule.states(), Rule::from_file_text(&drift(WEST))),
        ("Drift".into(), 3, Ok(rule))
    );
    assert_ne!(Rule::from_file_text(&drift(EAST)), Ok(rule));
    assert_eq!("WireWorld".parse::<Rule>().unwrap().to_string(), "WireWorld");
    let builder = Simulation::builder().backend(BackendChoice::Cpu);
    assert!(builder.clone().read(CELLS.as_bytes()).is_err());
    let with_folder = builder.clone().rules_dir(sandbox.path("rules"));
    for builder in [builder.rule(rule), with_folder.clone(), with_folder.rule_text("Drift").unwrap()] {
        let mut world = builder.read(CELLS.as_bytes()).unwrap();
        world.advance(3).unwrap();
        assert_eq!((world.rule(), world.state_at(4, 0)), (rule, Ok(2)));
    }
}
