//! `lifefield search`, and `--soup-id`.

use serde_json::json;

use crate::program::Sandbox;

#[test]
fn the_results_are_listed_by_soup_as_a_table_or_as_json() {
    let sandbox = Sandbox::new();
    let search = "search --root k_lifefieldA --soups 2 --backend cpu";
    assert_eq!(
        sandbox.succeeds(&format!("{search} --each")),
        "k_lifefieldA0 xp2_7:2\nk_lifefieldA1 xs6_696:5 xs4_33:4 xs5_253:1\n"
    );
    assert!(sandbox.succeeds(search).contains("    5  Beehive  k_lifefieldA1  xs6_696\n"));
    let report = sandbox.json(search);
    for (field, value) in [
        ("rule", json!("b3s23")),
        ("symmetry", json!("C1")),
        ("root", json!("k_lifefieldA")),
        ("soups", json!(2)),
        ("objects", json!(12)),
    ] {
        assert_eq!(report[field], value);
    }
    assert_eq!(
        report["census"][0],
        json!({"apgcode": "xs6_696", "name": "Beehive", "count": 5, "samples": ["k_lifefieldA1"]})
    );
    assert!(report["seconds"].as_f64() > Some(0.0) && report["soups_per_second"].as_f64() > Some(0.0));
}

#[test]
fn a_soup_runs_by_its_id() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("run --soup-id k_lifefieldA0 --generations 2000 --census");
    assert_eq!(
        [&report["edges"], &report["population"], &report["census"][0]["apgcode"]],
        [&json!("plane"), &json!(6), &json!("xp2_7")]
    );
    assert_eq!(
        sandbox.json("run --soup-id k_lifefieldA0 --symmetry C2_4 --generations 0")["population"],
        2 * 129
    );
    assert!(sandbox.fails("run --soup-id a --symmetry C3 --generations 0", 2).contains("D8_4"));
}

#[test]
fn a_haul_is_continued_and_never_replaced_by_other_soups() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("search --rule HighLife --symmetry D2_x --root r --first 5 --soups 30 --out whole.haul");
    sandbox.succeeds("search --rule HighLife --symmetry D2_x --root r --first 5 --soups 12 --out parts.haul");
    assert_eq!(sandbox.json("search --soups 30 --out parts.haul")["soups"], 30);
    assert_eq!(sandbox.read("parts.haul"), sandbox.read("whole.haul"));

    sandbox.succeeds("search --root other --soups 1 --out other.haul");
    sandbox.write("notes.txt", "My notes\nabout soups\n");
    for (arguments, cause) in [
        ("--rule Life --out parts.haul", "b36s23"),
        ("--symmetry C1 --out parts.haul", "D2_x"),
        ("--root s --out parts.haul", "r5"),
        ("--first 0 --out parts.haul", "r5"),
        ("--merge other.haul --out parts.haul", "has soups"),
        ("--merge whole.haul parts.haul", "counted twice"),
        ("--soups 1 --out notes.txt", "notes.txt: Line 2"),
    ] {
        assert!(sandbox.fails(&format!("search {arguments}"), 1).contains(cause), "{arguments}");
    }
    assert_eq!(sandbox.read("parts.haul"), sandbox.read("whole.haul"));
    assert_eq!(sandbox.read("notes.txt"), "My notes\nabout soups\n");
}

#[test]
fn a_rule_that_explodes_or_cannot_be_searched_says_so() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("search --rule B2/S --backend cpu").output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8(output.stderr).unwrap().contains("Soups explode")
    );
    assert!(sandbox.fails("search --rule WireWorld", 2).contains("range 1"));
    assert!(sandbox.fails("search --rule B3/S23:T40,40", 2).contains("plane"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_search_reports_and_keeps_its_soups() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("search --root r --backend cpu --each --json --out r.haul");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("r0"));
    crate::program::signal(child.id(), "INT");
    let report: serde_json::Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    assert!(child.wait().unwrap().success());
    sandbox.succeeds(&format!("search --root r --soups {} --out expected.haul", report["soups"]));
    assert_eq!(sandbox.read("r.haul"), sandbox.read("expected.haul"));
}

/// These are the manual's commands, with fewer soups.
#[cfg(target_os = "linux")]
#[test]
fn gnu_parallel_spreads_a_search() {
    let sandbox = Sandbox::new();
    let script = r#"
        seq 0 100 300 | parallel "$0" search --root k_mine --first {} --soups 100 --threads 1 --out part{}.haul
        "$0" search --merge part*.haul --out all.haul"#;
    let mut shell = std::process::Command::new("bash");
    shell.args(["-ec", script, env!("CARGO_BIN_EXE_lifefield")]).current_dir(sandbox.path(""));
    shell.env("LIFEFIELD_DATA_DIR", sandbox.path("data")).env("PARALLEL_HOME", sandbox.path(""));
    crate::program::succeeded(shell.output().unwrap());
    sandbox.succeeds("search --root k_mine --soups 400 --out expected.haul");
    assert_eq!(sandbox.read("all.haul"), sandbox.read("expected.haul"));
}
