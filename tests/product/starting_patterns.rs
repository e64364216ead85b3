//! A save keeps the pattern that its run started from, and `saves export --start` writes that pattern.

use serde_json::Value;

use crate::program::{Sandbox, failed};

/// Returns the checksum, generation and rule of the world that the arguments `world` open.
fn summary(sandbox: &Sandbox, world: &str) -> [Value; 3] {
    let mut result = sandbox.json(&format!("run {world} --generations 0 --backend cpu"));
    ["checksum", "generation", "rule"].map(|field| result[field].take())
}

/// Returns the [`summary`] of the starting pattern in the save `name`.
fn start_of(sandbox: &Sandbox, name: &str) -> [Value; 3] {
    sandbox.succeeds(&format!("saves export {name} start.lifefield --start"));
    summary(sandbox, "start.lifefield")
}

#[test]
fn the_starting_pattern_survives_runs_saves_and_snapshots() {
    let sandbox = Sandbox::new();
    sandbox.write("late.rle", "#CXRLE Pos=5,-3 Gen=100\nb2o$2o$bo!");
    for (index, world) in [
        "late.rle --edges plane",
        "acorn --edges plane --algorithm hashlife",
        "--rule 345/2/4:K70*,50 --soup 0.4 --seed 5",
        "glider --size 90x70 --soup 0.3 --at 3,4",
    ]
    .into_iter()
    .enumerate()
    {
        let backend = if index == 0 { "gpu" } else { "cpu" };
        sandbox.succeeds(&format!("run {world} --generations 0 --save unrun --backend cpu"));
        sandbox.succeeds(&format!(
            "run --load unrun --generations 20 --out first.lifefield --backend {backend}"
        ));
        sandbox.succeeds("run first.lifefield --generations 20 --save later --backend cpu");
        sandbox.succeeds(
            "run --load later --rule B36/S23 --edges plane --generations 20 --save later --backend cpu",
        );
        let expected = summary(&sandbox, world);
        assert_eq!([start_of(&sandbox, "unrun"), start_of(&sandbox, "later")], [expected.clone(), expected]);
    }
}

#[test]
fn a_search_for_the_cycle_begins_at_the_loaded_generation() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run blinker --size 9x9 --generations 50 --save x --backend cpu");
    assert_eq!(sandbox.json("run --load x --until-stable --save x --backend cpu")["stable_at"], 50);
    assert_eq!(start_of(&sandbox, "x"), summary(&sandbox, "blinker --size 9x9"));
}

#[test]
fn a_huge_starting_pattern_is_kept_as_its_seed_or_not_at_all() {
    let sandbox = Sandbox::new();
    // Under this rule no cell changes, so every generation takes as much space as the first.
    let soup = "--size 6000x6000 --soup 0.5 --rule B/S012345678";
    let run = |line: &str| failed(sandbox.command(&format!("run {line} --backend cpu")).output().unwrap(), 0);
    assert_eq!(run(&format!("{soup} --generations 1 --save seeded --out seeded.lifefield")), "");
    assert_eq!(start_of(&sandbox, "seeded"), summary(&sandbox, soup));
    // The exported starting pattern holds the cells, but not the seed that made them.
    assert!(run("start.lifefield --generations 1 --save plain --out plain.lifefield").contains("too large"));
    assert!(sandbox.fails("saves export plain start.rle --start", 1).contains("does not hold the pattern"));
    for file in ["seeded.lifefield", "plain.lifefield"] {
        assert!(sandbox.path(file).metadata().unwrap().len() < 6000 * 6000 / 8 * 11 / 10, "{file}");
    }
}

#[test]
fn version_4_still_opens_in_both_stores() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixtures("store-v4", "data");
    for (name, world) in [
        ("soup", "--rule 345/2/4:K70*,50 --soup 0.4 --seed 5"),
        ("tree", "acorn --edges plane"),
        ("row", "glider --size 90x70 --soup 0.3"),
    ] {
        let expected =
            sandbox.json(&format!("run {world} --generations 60 --backend cpu"))["checksum"].take();
        assert_eq!(summary(&sandbox, &format!("--load {name}"))[0], expected);
        assert_eq!(start_of(&sandbox, name), summary(&sandbox, world));
    }
}
