//! HashLife on the command line, and its agreement with Golly's.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::bgolly::{COLLECTION, pattern_files};
use crate::program::{BACKENDS, Sandbox, succeeded};

/// Picks the fields of a run's JSON that must not depend on the algorithm.
fn state(result: &Value) -> [&Value; 4] {
    ["generation", "population", "bounds", "checksum"].map(|field| &result[field])
}

#[test]
fn every_algorithm_gives_the_same_cells() {
    let sandbox = Sandbox::new();
    let expected = sandbox.json("run acorn --edges plane --generations 5206 --algorithm tiles --backend cpu");
    assert_eq!((&expected["algorithm"], &expected["population"]), (&"tiles".into(), &633.into()));
    for backend in BACKENDS {
        let run =
            |options| sandbox.json(&format!("run acorn --generations 5206 --backend {backend} {options}"));
        let pinned = run("--algorithm hashlife --memory 1M");
        assert_eq!((&pinned["algorithm"], state(&pinned)), (&"hashlife".into(), state(&expected)));
        assert_eq!(state(&run("--algorithm auto --edges plane")), state(&expected));
    }
}

#[test]
fn hashlife_takes_the_plane_or_a_torus_and_refuses_other_edges() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run glider --size 9x9 --generations 0 --save torus --backend cpu");
    let line = |options| format!("run {options} --algorithm hashlife --generations 1 --backend cpu");
    for options in ["", "--soup 0.3", "glider --soup 0.3", "--load torus --edges plane"] {
        assert_eq!(sandbox.json(&line(options))["edges"], "plane", "{options}");
    }
    for options in ["--size 9x9", "glider --edges torus", "--load torus"] {
        let result = sandbox.json(&line(options));
        assert_eq!([&result["edges"], &result["algorithm"]], ["torus", "hashlife"], "{options}");
    }
    for options in
        ["glider --edges dead", "--size 9x9 --edges klein", "--rule Life:T0,7", "--rule Life:T9+1,7"]
    {
        assert!(sandbox.fails(&line(options), 1).contains("--edges plane"), "{options}");
    }
    assert!(sandbox.fails("run --generations 1 --algorithm quick", 2).contains("hashlife"));
}

#[test]
fn a_vast_pattern_is_kept_as_a_tree_and_never_flattened() {
    let sandbox = Sandbox::new();
    let far = sandbox.json(
        "run gosper-gun --edges plane --generations 2^40 --backend cpu --save far --out far.mc --out far.mc.gz",
    );
    assert_eq!(far["algorithm"], "hashlife");
    sandbox.succeeds("saves export far exported.mc");
    for origin in ["--load far", "far.mc", "far.mc.gz", "exported.mc"] {
        assert_eq!(state(&sandbox.json(&format!("run {origin} --generations 0 --backend cpu"))), state(&far));
    }
    for options in ["--algorithm tiles", "--out far.rle", "--out -"] {
        let errors = sandbox.fails(&format!("run far.mc --generations 0 --backend cpu {options}"), 1);
        assert!(errors.contains(".mc"), "{errors}");
    }
    let file = std::fs::File::open(sandbox.path("far.mc")).unwrap();
    let mut simulation = lifefield::Simulation::read(file, lifefield::BackendChoice::Cpu).unwrap();
    // The gun makes a glider in 30 generations.
    assert_eq!(simulation.advance(30 << 30), Ok(30 << 30));
    assert_eq!(simulation.population(), far["population"].as_u64().unwrap() + (5 << 30));
}

#[test]
fn a_tree_on_a_torus_is_saved_exported_and_moved_like_its_cells() {
    let sandbox = Sandbox::new();
    // After 2^40 generations the glider is back where it began, across the corner of the world.
    let start = "run glider --size 4096x4096 --at 4095,4095 --backend cpu";
    let far = sandbox.json(&format!("{start} --generations 2^40 --save tree --out tree.mc --out tree.rle"));
    let near = sandbox.json(&format!("{start} --generations 0 --algorithm tiles --save cells"));
    assert_eq!((&far["algorithm"], &far["checksum"]), (&"hashlife".into(), &near["checksum"]));
    let reopened = |origin: &str| sandbox.json(&format!("run {origin} --generations 0 --backend cpu"));
    for origin in ["--load tree", "--load tree --algorithm tiles", "tree.mc", "tree.rle"] {
        assert_eq!(state(&reopened(origin)), state(&far), "{origin}");
    }
    for options in ["--edges plane", "--size 5000x4100", "--edges klein"] {
        let [tree, cells] = ["tree", "cells"].map(|save| reopened(&format!("--load {save} {options}")));
        assert_eq!(tree["checksum"], cells["checksum"], "{options}");
    }
}

#[test]
fn the_fixture_of_a_tree_on_a_torus_opens_with_the_cells_that_tiles_compute() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixtures("torus-tree", "old");
    let saved = sandbox.json("run old/acorn.lifefield --generations 0 --backend cpu");
    let computed =
        sandbox.json("run acorn --size 300x200 --generations 5000 --algorithm tiles --backend cpu");
    assert_eq!((&saved["algorithm"], state(&saved)), (&"hashlife".into(), state(&computed)));
}

#[test]
fn a_torus_too_full_to_list_runs_and_is_saved_without_a_checksum() {
    let sandbox = Sandbox::new();
    // These stripes are a still life. Each level of the macrocell has four copies of the one below.
    let levels: String = (1..=27).map(|node| format!("{} {node} {node} {node} {node}\n", node + 3)).collect();
    let stripes = format!("[M2]\n#R B3/S23:T{0},{0}\n{1}\n{levels}", 1 << 30, "********$$".repeat(4));
    std::fs::write(sandbox.path("stripes.mc"), stripes).unwrap();
    let far = sandbox.json("run stripes.mc --generations 2^70 --backend cpu --save far");
    assert_eq!((&far["population"], &far["checksum"]), (&(1u64 << 59).into(), &Value::Null));
    assert_eq!(state(&sandbox.json("run --load far --generations 0 --backend cpu")), state(&far));
}

#[test]
fn out_with_a_dash_prints_only_rle() {
    let sandbox = Sandbox::new();
    let line = "run glider --edges plane --generations 2^50 --backend cpu --out - --out same.rle --json";
    let output = sandbox.command(line).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stderr).unwrap();
    assert_eq!((succeeded(output), &report["population"]), (sandbox.read("same.rle"), &5.into()));
    assert!(sandbox.fails("run glider --generations 1 --show --out -", 2).contains("standard output"));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_in_a_long_leap_keeps_what_was_reached() {
    use std::process::Stdio;
    use std::time::Duration;

    use crate::polling::wait_until;
    use crate::program::failed;

    let sandbox = Sandbox::new();
    // This rule never settles.
    let soup = "run --edges plane --size 300x300 --rule B34/S34 --soup 0.4 --backend cpu";
    let mut command =
        sandbox.command(&format!("{soup} --algorithm hashlife --generations 2^50 --out cut.mc --json"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // SigCgt is the mask of the signals that have a handler, and its second bit is SIGINT.
    let catches_ctrl_c = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & 0b10 != 0
    };
    wait_until("the program handles Ctrl+C", catches_ctrl_c);
    // The pause lets the run get into a long leap. The assertions hold wherever the signal finds it.
    std::thread::sleep(Duration::from_millis(300));
    crate::program::signal(child.id(), "INT");
    let output = child.wait_with_output().unwrap();
    let reached: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(failed(output, 1).contains(&format!("interrupted at generation {}", reached["generation"])));
    let by_tiles = sandbox.json(&format!("{soup} --algorithm tiles --generations {}", reached["generation"]));
    let written = sandbox.json("run cut.mc --edges plane --generations 0 --backend cpu");
    assert_eq!([state(&written), state(&reached)], [state(&by_tiles); 2]);
}

/// Compares the two programs' populations after `generations`, which must be a power of two.
fn assert_agrees_with_golly(file: &Path, generations: u64) {
    let sandbox = Sandbox::new();
    let line = format!("run --edges plane --generations {generations} --json --backend cpu");
    let ours: Value =
        serde_json::from_str(&succeeded(sandbox.command(&line).arg(file).output().unwrap())).unwrap();
    let options = format!("-a HashLife -i {generations} -m {}", ours["generation"]);
    let golly = Command::new("bgolly").args(options.split(' ')).arg(file).output();
    let printed = succeeded(golly.expect("bgolly is installed")).replace(',', "");
    let expected = format!("{}: {}", ours["generation"], ours["population"]);
    assert_eq!(printed.lines().last(), Some(&*expected), "{}", file.display());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn a_sample_of_gollys_hashlife_patterns_agrees() {
    for (name, exponent) in [
        ("gotts-dots.mc", 20),
        ("jagged.mc", 16),
        ("metacatacryst.mc", 20),
        ("metapixel-galaxy.mc.gz", 12),
        ("totalperiodic.mc", 16),
        ("demonoid-c512-hashlife-friendly.mc.gz", 12),
    ] {
        assert_agrees_with_golly(&Path::new(COLLECTION).join("HashLife").join(name), 1 << exponent);
    }
}

#[test]
#[ignore = "takes minutes"]
fn all_of_gollys_hashlife_patterns_agree() {
    let files = pattern_files(&Path::new(COLLECTION).join("HashLife"));
    assert!(files.len() >= 25);
    for file in &files {
        assert_agrees_with_golly(file, 1 << 18);
    }
}
