//! `--until-stable`, and the population of every generation in a `.csv`.

use std::process::Command;

use serde_json::{Value, json};

use crate::program::{BACKENDS, Sandbox, failed, succeeded};

/// Picks the fields of a run's JSON that say how it ended.
fn ending(result: &Value) -> Value {
    json!([result["generation"], result["stable_at"], result["period"], result["population"]])
}

/// Parses a CSV file into the generation and the population of each row.
fn rows(csv: &str) -> Vec<(u64, u64)> {
    let rows = csv.strip_prefix("generation,population\n").unwrap().lines();
    rows.map(|row| row.split_once(',').unwrap())
        .map(|(generation, population)| (generation.parse().unwrap(), population.parse().unwrap()))
        .collect()
}

#[test]
fn methuselahs_settle_at_their_known_generations_with_every_algorithm() {
    let sandbox = Sandbox::new();
    for (name, generation, population) in
        [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("rabbits", 17_331, 1744), ("diehard", 130, 0)]
    {
        let mut engines = vec!["auto --backend cpu", "tiles --backend cpu", "hashlife --backend cpu"];
        // A software adapter would take too long over the others.
        if generation < 2000 {
            engines.push("tiles --backend gpu");
        }
        for options in engines {
            let result =
                sandbox.json(&format!("run {name} --edges plane --until-stable --algorithm {options}"));
            assert_eq!(
                ending(&result),
                json!([generation, generation, 1, population]),
                "{name} by {options}"
            );
        }
    }
}

#[test]
fn a_soup_settles_alike_on_both_back_ends_and_is_left_at_that_generation() {
    let sandbox = Sandbox::new();
    let soup = "run --size 90x70 --edges klein --soup 0.4 --seed 5";
    let [cpu, gpu] =
        BACKENDS.map(|backend| sandbox.json(&format!("{soup} --until-stable --backend {backend}")));
    let plain = sandbox.json(&format!("{soup} --generations {} --backend cpu", cpu["stable_at"]));
    assert_eq!(ending(&cpu), ending(&gpu));
    assert_eq!([&cpu["checksum"], &gpu["checksum"]], [&plain["checksum"]; 2]);
    assert!(plain["stable_at"].is_null() && plain["period"].is_null());
}

#[test]
fn a_world_that_does_not_settle_stops_at_the_limit() {
    let sandbox = Sandbox::new();
    let gun = "run gosper-gun --edges plane --backend cpu";
    let result = sandbox.json(&format!("{gun} --until-stable --generations 300"));
    assert_eq!(ending(&result), json!([300, null, null, 86]));
    assert!(sandbox.succeeds(&format!("{gun} --until-stable")).contains("No cycle"));
    assert!(sandbox.fails(gun, 2).contains("--generations"));
}

#[test]
fn frames_and_rows_end_where_the_world_settles() {
    let sandbox = Sandbox::new();
    sandbox.write("t.rle", "3o$bo!");
    let shown = sandbox.succeeds("run t.rle --size 20x20 --until-stable --show --out t.csv --backend cpu");
    assert_eq!(shown.lines().filter(|line| line.contains(", population")).count(), 10);
    assert!(shown.contains("the world has period 2"), "{shown}");
    let rows = rows(&sandbox.read("t.csv"));
    assert_eq!((rows.len(), rows[0], rows[9]), (10, (0, 4), (9, 12)));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn a_csv_has_every_generation_as_golly_counts_it() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run acorn --edges plane --generations 0 --out acorn.rle --backend cpu");
    let golly =
        Command::new("bgolly").args(["-m", "5206", "-i", "1"]).arg(sandbox.path("acorn.rle")).output();
    let counts = succeeded(golly.expect("bgolly is installed")).replace(',', "");
    let counts = counts.lines().filter_map(|line| line.split_once(": "));
    let expected: Vec<(u64, u64)> = counts
        .filter_map(|(generation, population)| generation.parse().ok().zip(population.parse().ok()))
        .collect();
    assert_eq!((expected.len(), expected[4408].1), (5207, 1057));
    for (options, last) in [
        ("--until-stable --backend cpu", 5206),
        ("--generations 5206 --algorithm hashlife --backend cpu", 5206),
        ("--generations 150 --algorithm tiles --backend gpu", 150),
        ("--generations 0 --backend cpu", 0),
    ] {
        sandbox.succeeds(&format!("run acorn.rle --edges plane --out acorn.csv {options}"));
        assert!(rows(&sandbox.read("acorn.csv")) == expected[..=last], "{options}");
    }
}

#[test]
fn a_csv_past_its_limit_or_the_disk_is_refused_and_the_old_one_kept() {
    let sandbox = Sandbox::new();
    let run = "run glider --size 9x9 --out old.csv --backend cpu --generations";
    sandbox.write("old.csv", "old");
    assert!(sandbox.fails(&format!("{run} 100000001"), 2).contains("100,000,000"));
    if cfg!(unix) {
        assert!(
            failed(sandbox.limited("-f 64", &format!("{run} 1e8")).output().unwrap(), 1).contains("old.csv")
        );
    }
    assert_eq!(sandbox.read("old.csv"), "old");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_a_csv_up_to_the_generation_reached() {
    use std::process::Stdio;

    use crate::polling::wait_until;

    for options in ["--until-stable", "--generations 1e8"] {
        let sandbox = Sandbox::new();
        let line =
            format!("run --size 99x99 --soup 0.5 --rule B34/S34 {options} --out a.csv --json --backend cpu");
        let child = sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let has_rows =
            |entry: std::fs::DirEntry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        wait_until("rows are written", || {
            std::fs::read_dir(sandbox.path("")).unwrap().flatten().any(has_rows)
        });
        crate::program::signal(child.id(), "INT");
        let output = child.wait_with_output().unwrap();
        let reached: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(failed(output, 1).contains("interrupted"));
        let rows = rows(&sandbox.read("a.csv"));
        assert!((0..).zip(&rows).all(|(generation, row)| row.0 == generation));
        assert_eq!(json!(rows.last()), json!([reached["generation"], reached["population"]]));
    }
}

#[test]
fn a_world_has_settled_only_once_its_final_objects_exist() {
    let sandbox = Sandbox::new();
    sandbox.write("slab.rle", "3o$3o!");
    let result = sandbox.json("run slab.rle --until-stable --census --backend cpu");
    assert_eq!(ending(&result), json!([1, 1, 1, 6]));
    assert_eq!((&result["census"][0]["name"], &result["active_cells"]), (&json!("Beehive"), &json!(0)));
    let at_the_edge = sandbox.json("run glider --rule B3/S23:P0,200 --until-stable --backend cpu");
    assert_eq!(ending(&at_the_edge), json!([395, 395, 1, 4]));
}

#[test]
fn the_objects_period_is_given_beside_that_of_the_world() {
    let sandbox = Sandbox::new();
    // Two pentadecathlons throw a glider to and fro.
    sandbox.write("relay.rle", "42bo4bo$40b2ob4ob2o$42bo4bo14$16b2o$17b2o$16bo$2bo4bo$2ob4ob2o$2bo4bo!");
    for (world, periods) in [
        ("r-pentomino", [1, 4]),
        ("pulsar", [3, 3]),
        ("diehard", [1, 1]),
        ("glider --size 40x40", [160, 4]),
        ("glider --rule B3/S23:T0,40", [1, 4]),
        ("glider --rule B3/S23:K40*,40", [320, 4]),
        ("relay.rle", [90, 180]),
        ("relay.rle --size 200x200", [180, 180]),
        ("relay.rle --rule B3/S23:T0,200", [90, 180]),
    ] {
        let result = sandbox.json(&format!("run {world} --until-stable --backend cpu"));
        assert_eq!(json!([result["period"], result["object_period"]]), json!(periods), "{world}");
    }
    assert!(sandbox.json("run glider --generations 1 --backend cpu")["object_period"].is_null());
}

#[test]
fn under_history_the_live_cells_settle_and_die_out_as_under_life() {
    let sandbox = Sandbox::new();
    for world in ["r-pentomino", "diehard", "glider --size 40x40"] {
        let [life, history] = ["Life", "LifeHistory"].map(|rule| {
            let result =
                sandbox.json(&format!("run {world} --rule {rule} --until-stable --census --backend cpu"));
            json!([ending(&result), result["object_period"], result["extinct_at"], result["census"]])
        });
        assert_eq!(life, history, "{world}");
    }
    let options = "--rule LifeHistory --generations 1e6 --json --backend cpu";
    sandbox.succeeds("run diehard --generations 0 --out diehard.rle --backend cpu");
    for file in ["diehard.rle", "-"] {
        let input = std::fs::File::open(sandbox.path("diehard.rle")).unwrap();
        let output = sandbox.command(&format!("run {file} {options}")).stdin(input).output().unwrap();
        let result: Value = serde_json::from_str(&succeeded(output)).unwrap();
        assert_eq!(json!([result["generation"], result["extinct_at"]]), json!([1_000_000, 130]), "{file}");
    }
}

#[test]
fn a_circuit_settles_with_the_period_of_its_signals_and_an_ant_never_does() {
    let sandbox = Sandbox::new();
    sandbox.write("clock.rle", "x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!");
    let clock = sandbox.json("run clock.rle --until-stable --census");
    assert_eq!((ending(&clock), &clock["object_period"]), (json!([0, 0, 1, 10]), &json!(10)));
    assert!(sandbox.succeeds("run clock.rle --until-stable").contains("objects has period 10"));
    let code = clock["census"][0]["apgcode"].as_str().unwrap();
    let reopened = sandbox.json(&format!("run {code} --rule WireWorld --generations 7 --census"));
    assert_eq!(reopened["census"][0]["apgcode"], code);

    // The ant's highway repeats every 104 generations, but it grows.
    sandbox.write("ant.rle", "x = 1, y = 1, rule = Langtons-Ant\nB!");
    let ant = sandbox.json("run ant.rle --until-stable --generations 1e9");
    assert_eq!((&ant["generation"], &ant["stable_at"]), (&json!(1_000_000_000), &json!(null)));
}
