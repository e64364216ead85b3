//! `lifefield battle` without a window.

use serde_json::{Value, json};

use crate::program::{Sandbox, succeeded};

const GAMES: [&str; 4] =
    ["--mode realtime", "--mode turns", "--mode turns --skills", "--mode legion --units 600"];
const ORIGINAL_REALTIME: &str = include_str!("../fixtures/battles/original-realtime.txt");
const ORIGINAL_TURNS: &str = include_str!("../fixtures/battles/original-turns.txt");

/// Plays a battle, and returns its JSON report without the fields that differ from run to run.
fn fight(sandbox: &Sandbox, options: &str) -> Value {
    let mut report = sandbox.json(&format!("battle --headless {options}"));
    assert!(report["seconds"].take().is_f64());
    report.as_object_mut().unwrap().remove("record");
    report
}

#[test]
fn a_seed_gives_the_same_battle_and_its_record_replays_it() {
    let sandbox = Sandbox::new();
    for (number, game) in GAMES.into_iter().enumerate() {
        let report = fight(&sandbox, &format!("{game} --seed 11 --record {number}.replay"));
        assert!(["brothers", "monsters"].contains(&report["winner"].as_str().unwrap()), "{report}");
        assert_eq!(report["seed"], 11);
        assert!(game.contains(report["mode"].as_str().unwrap()), "{report}");
        assert_eq!(fight(&sandbox, &format!("{game} --seed 11")), report);
        assert_ne!(fight(&sandbox, &format!("{game} --seed 12"))["survivors"], report["survivors"]);
        assert_eq!(fight(&sandbox, &format!("--replay {number}.replay")), report);
        assert!(sandbox.read(&format!("{number}.replay")).len() < 16_000);
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn max_ticks_stops_a_battle_and_its_record_with_no_winner() {
    let sandbox = Sandbox::new();
    for (number, game) in GAMES.into_iter().enumerate() {
        let report = fight(&sandbox, &format!("{game} --seed 1 --max-ticks 7 --record {number}"));
        assert_eq!((&report["winner"], &report["ticks"]), (&Value::Null, &json!(7)));
        assert_eq!(fight(&sandbox, &format!("--replay {number}")), report);
    }
}

#[test]
fn formations_place_the_units() {
    let report = fight(&Sandbox::new(), "--mode turns --formations 4,6 --max-ticks 0");
    let place =
        |unit: usize| ["name", "hp", "row", "col"].map(|field| report["survivors"][unit][field].clone());
    assert_eq!(json!(place(0)), json!(["GrandFather", 400, 3, 0]));
    assert_eq!(json!(place(8)), json!(["Snake", 600, 4, 11]));
    assert_eq!(json!(place(10)), json!(["XLL", 200, 6, 9]));
}

#[test]
fn a_legion_is_counted_by_side_and_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let [one, many] = ["1", "7"].map(|threads| {
        let mut command = sandbox.command("battle --units 5001 --seed 3 --max-ticks 100 --json");
        serde_json::from_str::<Value>(&succeeded(command.env("RAYON_NUM_THREADS", threads).output().unwrap()))
            .unwrap()
    });
    assert_eq!((&one["checksum"], &one["mode"]), (&many["checksum"], &json!("legion")));
    let counts = [&one["survivors"]["brothers"], &one["survivors"]["monsters"], &one["fights"]]
        .map(|count| count.as_u64().unwrap());
    assert!(counts[2] > 0 && counts.iter().sum::<u64>() == 5001, "{one}");
}

#[test]
fn a_legion_record_that_diverges_shows_no_outcome() {
    let sandbox = Sandbox::new();
    sandbox.write("other.replay", include_str!("../fixtures/battles/legion-diverging.replay"));
    let output = sandbox.command("battle --headless --replay other.replay --json").output().unwrap();
    assert_eq!(output.stdout, b"");
    assert!(crate::program::failed(output, 1).contains("At tick 200 the battle no longer matches"));
}

#[test]
fn a_text_record_has_the_original_format() {
    let sandbox = Sandbox::new();
    let fought = fight(&sandbox, "--seed 5 --record record.txt");
    let text = sandbox.read("record.txt");
    assert!(text.starts_with("120 150 yellow-right.png\n180 210 orange-right.png\n"));
    assert_eq!(text.lines().count() as u64, 20 * fought["frames"].as_u64().unwrap());
    let replayed = fight(&sandbox, "--replay record.txt");
    for field in ["winner", "fights", "survivors", "frames"] {
        assert_eq!(replayed[field], fought[field], "{field}");
    }
}

#[test]
fn records_in_the_original_formats_play_under_any_file_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", format!("{ORIGINAL_REALTIME}120 15"));
    let output = sandbox.command("battle --headless --replay a.replay").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut off at line 261"));
    assert!(succeeded(output).starts_with("No winner at tick 120"));

    sandbox.write("b", [ORIGINAL_TURNS, "0\n0\n0 1 GrandFather\n"].concat());
    let first = fight(&sandbox, "--replay b");
    assert_eq!(
        (&first["winner"], &first["rounds"], &first["seed"]),
        (&json!("monsters"), &json!(12), &Value::Null)
    );
    assert_eq!(fight(&sandbox, "--replay b --game 2")["ticks"], 1);
    assert!(sandbox.fails("battle --headless --replay b --game 3", 1).contains("holds 2"));
}

#[test]
fn an_existing_record_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.replay", "precious");
    assert_eq!(sandbox.json("battle --headless --seed 1 --record mine.replay")["record"], "mine-2.replay");
    assert_eq!(sandbox.read("mine.replay"), "precious");
    assert!(sandbox.fails("battle --headless --record mine.replay/inside", 1).contains("Cannot save"));
}

#[test]
fn a_bad_record_fails_with_its_name_and_line_before_any_window_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", ORIGINAL_TURNS.replacen("One", "\u{1b}[2J", 1));
    let error = sandbox.fails("battle --replay bad.txt", 1);
    assert!(error.contains("bad.txt: line 4:") && !error.contains('\u{1b}'), "{error}");
    assert!(sandbox.fails("battle --headless --replay missing.txt", 1).contains("missing.txt"));
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_right() {
    let sandbox = Sandbox::new();
    for (options, advice) in [
        ("--mode chess", "legion"),
        ("--formations 0,9", "1 to 8"),
        ("--formations 3", "1 to 8"),
        ("--mode realtime --formations 1,2", "turns or legion"),
        ("--mode legion --skills", "--mode turns"),
        ("--mode turns --units 50", "--mode legion"),
        ("--units 2000001", "2,000,000"),
        ("--units 1", "from 2"),
        ("--replay a --seed 1", "cannot be used"),
        ("--demo --headless", "cannot be used"),
        ("--max-ticks 5", "--headless"),
        ("--headless --screenshot a.jpg", ".png"),
        ("--headless --screenshot a.png --picture-size 9000x100", "8192"),
    ] {
        let error = sandbox.fails(&format!("battle {options}"), 2);
        assert!(error.contains(advice), "{options}: {error}");
    }
}

#[test]
fn a_screenshot_shows_the_field_at_the_last_tick() {
    let sandbox = Sandbox::new();
    for game in ["--mode turns", "--units 600"] {
        let [early, late] = [0, 90].map(|ticks| {
            fight(
                &sandbox,
                &format!("{game} --seed 3 --max-ticks {ticks} --screenshot a.png --picture-size 320x180"),
            );
            image::open(sandbox.path("a.png")).unwrap().into_rgba8()
        });
        assert_eq!(early.dimensions(), (320, 180));
        assert!(early.pixels().zip(late.pixels()).filter(|(early, late)| early != late).count() > 1000);
    }
}

#[test]
fn the_benchmark_times_simulation_and_drawing_separately() {
    let report = Sandbox::new().json("bench --quick --only legion/100000");
    let case =
        |name: &str| report["cases"].as_array().unwrap().iter().find(|case| case["name"] == name).unwrap();
    assert_eq!(case("legion/1000000")["ratios"][0]["to"], "legion/100000");
    assert!(case("legion/100000")["state_bytes"].as_u64().unwrap() > 0);
    assert_eq!(case("legion/100000/draw-armies")["unit"], "frames/s");
}

#[test]
fn looking_for_an_audio_device_prints_no_alsa_errors() {
    let output = Sandbox::new().command("info").output().unwrap();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("ALSA"));
    assert!(succeeded(output).contains("Audio"));
}

#[test]
fn a_headless_legion_has_the_newest_rules_unless_it_is_asked_for_older() {
    let fight =
        |options| Sandbox::new().json(&format!("battle --seed 5 --formations 1,8 --units 2000 {options}"));
    let first = fight("--rules 1");
    assert_eq!((&first["rules"], &first["checksum"]), (&json!(1), &json!("27477d1df3e4124b")));
    let newest = fight("");
    assert_eq!((&newest["rules"], &newest["checksum"]), (&json!(2), &fight("--rules 2")["checksum"]));
    assert!(Sandbox::new().fails("battle --headless --rules 3", 2).contains("--rules"));
}
