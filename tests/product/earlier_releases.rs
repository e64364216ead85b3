//! The saves of earlier releases still open, and their commands still give the same results. Each release's own
//! binary made its fixtures, so they must never be regenerated.

use serde_json::Value;

use crate::program::{Sandbox, failed};

/// Returns a sandbox with the files of both releases. Each world from release 0.1 is stored as three strips, and
/// has a pattern that lies across both seams of its torus.
fn sandbox_with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_fixtures("release-0.1", "");
    sandbox.copy_fixtures("release-ee96045", "");
    sandbox
}

/// Applies the changelog's upgrade step to a command whose default has changed.
fn upgraded(command: &str) -> String {
    if command.starts_with("run gosper-gun") || command.starts_with("run diehard") {
        format!("{command} --edges torus")
    } else if command.contains("--mode legion") {
        format!("{command} --rules 1")
    } else if command.contains("B013/S2") {
        // This snapshot holds the command's soup at generation 0, with the literal meaning of B0.
        "run b0-dead-edges.lifefield --generations 11 --backend cpu".to_owned()
    } else {
        command.to_owned()
    }
}

/// The fixture leaves out timings and the names of hardware. A result may have more fields than the fixture.
#[test]
fn commands_give_the_same_json_as_in_the_first_release() {
    let sandbox = sandbox_with_fixtures();
    let cases = sandbox.read("results.jsonl");
    assert_eq!(cases.lines().count(), 18);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let command = case["command"].as_str().unwrap();
        let result = sandbox.json(&upgraded(command));
        for (field, expected) in case["result"].as_object().unwrap() {
            assert_eq!(result.get(field), Some(expected), "{field} of {command}");
        }
    }
}

#[test]
fn saves_are_listed_in_the_same_columns() {
    let sandbox = sandbox_with_fixtures();
    let listed = sandbox.command("saves list").env("TZ", "UTC0").output().unwrap().stdout;
    let first_four = |line: &str| line.split('\t').take(4).collect::<Vec<_>>().join("\t");
    let listed: Vec<_> = String::from_utf8(listed).unwrap().lines().map(first_four).collect();
    let released = sandbox.read("saves-list.txt");
    assert_eq!(listed, released.lines().collect::<Vec<_>>());
}

/// The checksums are those that release ee96045 gave after 11 and 30 more generations. In order, the snapshots
/// have versions 1, 1, 2 and 3.
#[test]
fn old_b0_worlds_evolve_as_before_even_after_being_saved_again() {
    let sandbox = sandbox_with_fixtures();
    let checksum = |line: &str| sandbox.json(&format!("run {line} --backend cpu"))["checksum"].take();
    for (name, after_11, after_30) in [
        ("b0-dead-edges", "fcdfca373e65119b", "da818e37f65e18cf"),
        ("flashing", "c1c550cda732d987", "6b5a4c4249dc9c60"),
        ("b0-klein", "41bd809ea8b2ec34", "9d3af6773e091015"),
        ("b0-generations", "9b0c330fae75173c", "c7f07fc4103dac97"),
    ] {
        assert_eq!(checksum(&format!("{name}.lifefield --generations 11 --save again")), after_11, "{name}");
        assert_eq!(checksum("--load again --generations 19"), after_30, "{name}");
        sandbox.succeeds("saves export again start.lifefield --start");
        assert_eq!(checksum("start.lifefield --generations 30"), after_30, "{name}");
    }
}

#[test]
fn a_new_world_with_b0_keeps_gollys_meaning_in_a_save() {
    let sandbox = Sandbox::new();
    let checksum = |line: &str| sandbox.json(&format!("run {line} --backend cpu"))["checksum"].take();
    let world = "--size 97x33 --soup 0.1 --seed 3 --rule B013/S2 --edges dead";
    checksum(&format!("{world} --generations 11 --save new"));
    assert_eq!(checksum("--load new --generations 20"), checksum(&format!("{world} --generations 31")));
}

#[test]
fn writing_a_literal_b0_world_to_a_pattern_file_warns() {
    let sandbox = sandbox_with_fixtures();
    let warns =
        |line: &str| failed(sandbox.command(line).output().unwrap(), 0).contains("cannot hold that meaning");
    let run = "run b0-dead-edges.lifefield --generations 1 --backend cpu";
    assert!(!warns(&format!("{run} --out x.lifefield --save x")));
    assert!(!warns(&format!("{run} --rule B013/S2 --out x.rle")));
    for file in ["x.rle", "x.mc", "x.cells", "x.png", "-"] {
        assert!(warns(&format!("{run} --out {file}")), "{file}");
    }
    assert!(warns("saves export x x.rle") && warns("saves export x x.rle --start"));
}
