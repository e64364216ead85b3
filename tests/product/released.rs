//! What release 0.1 wrote and answered. Its own binary made these fixtures; never regenerate them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::program::Sandbox;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1")
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Each world has three strips, and a pattern over both seams of its torus.
fn sandbox_with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(&fixtures(), &sandbox.path(""));
    copy_folder(&fixtures().with_file_name("release-ee96045"), &sandbox.path(""));
    sandbox
}

/// The command with the upgrade step that the changelog gives for it, if its default has changed.
fn upgraded(command: &str) -> String {
    if command.starts_with("run gosper-gun") || command.starts_with("run diehard") {
        format!("{command} --edges torus")
    } else if command.contains("--mode legion") {
        format!("{command} --rules 1")
    } else if command.contains("B013/S2") {
        // The same soup, saved at generation 0 while B0 was literal.
        "run b0-dead-edges.lifefield --generations 11 --backend cpu".to_owned()
    } else {
        command.to_owned()
    }
}

/// Timings and the names of hardware were left out of the fixture, and later fields are welcome.
#[test]
fn commands_give_every_field_that_they_gave() {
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
    let listed = sandbox_with_fixtures().command("saves list").env("TZ", "UTC0").output().unwrap().stdout;
    let first_four = |line: &str| line.split('\t').take(4).collect::<Vec<_>>().join("\t");
    let listed: Vec<_> = String::from_utf8(listed).unwrap().lines().map(first_four).collect();
    let released = std::fs::read_to_string(fixtures().join("saves-list.txt")).unwrap();
    assert_eq!(listed, released.lines().collect::<Vec<_>>());
}
