//! `lifefield run` and `lifefield info`.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::program::{BACKENDS, Sandbox, failed, succeeded};

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn known_answers_hold_on_both_back_ends() {
    let sandbox = Sandbox::new();
    for (rle, side, generations, population, extinct_at) in [
        ("3o$obo$obo2$obo$obo$3o!", 40, 53, 8, None),
        ("3o$obo$obo2$obo$obo$3o!", 40, 1000, 0, Some(54)),
        ("b2o$2o$bo!", 1024, 1103, 116, None),
        ("bo$3bo$2o2b3o!", 3072, 5206, 633, None),
        ("6bo$2o$bo3b3o!", 1024, 1000, 0, Some(130)),
    ] {
        sandbox.write("in.rle", rle);
        for backend in BACKENDS {
            let result = sandbox.json(&format!(
                "run in.rle --size {side}x{side} --generations {generations} --backend {backend}"
            ));
            assert_eq!(
                (&result["population"], &result["extinct_at"]),
                (&json!(population), &json!(extinct_at)),
                "{rle}"
            );
            assert_eq!(
                (&result["generation"], &result["backend"]),
                (&json!(extinct_at.unwrap_or(generations)), &json!(backend))
            );
        }
    }
}

#[test]
fn a_glider_returns_to_its_start_after_one_lap_of_the_torus() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", GLIDER);
    for backend in BACKENDS {
        let [start, half, lap] = [0, 80, 160].map(|generations| {
            sandbox.json(&format!("run in.rle --size 40x40 --generations {generations} --backend {backend}"))
                ["checksum"]
                .take()
        });
        assert!(start == lap && start != half);
    }
}

/// Soups and checksums are promised to be the same in every release.
#[test]
fn a_seed_gives_the_same_soup_everywhere() {
    let sandbox = Sandbox::new();
    for options in ["--backend cpu", "--backend cpu --threads 1", "--backend gpu"] {
        let result =
            sandbox.json(&format!("run --size 1001x700 --soup 0.35 --seed 7 --generations 0 {options}"));
        assert_eq!(
            (&result["population"], &result["checksum"]),
            (&json!(245074), &json!("024f6efe7524812a"))
        );
    }
}

#[test]
fn the_json_has_every_promised_field() {
    let result = Sandbox::new()
        .json("run --size 30x20 --edges dead --rule highlife --soup 0.5 --generations 3 --backend cpu");
    for (field, value) in
        [("width", json!(30)), ("height", json!(20)), ("rule", json!("B36/S23")), ("edges", json!("dead"))]
    {
        assert_eq!(result[field], value);
    }
    assert!(["adapter", "checksum"].iter().all(|field| result[field].is_string()));
    assert!(["seconds", "cell_updates_per_second"].iter().all(|field| result[field].as_f64().unwrap() > 0.0));
}

#[test]
fn at_counts_from_the_bottom_left_and_a_dash_reads_standard_input() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("run - --size 5x4 --at 1,0 --generations 0 --out grid.txt --backend cpu");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(GLIDER.as_bytes()).unwrap();
    succeeded(child.wait_with_output().unwrap());
    assert_eq!(sandbox.read("grid.txt"), "00000\n00100\n00010\n01110\n");
}

#[test]
fn a_run_continues_from_its_output() {
    let sandbox = Sandbox::new();
    let soup = "run --size 70x50 --edges dead --soup 0.4 --backend cpu";
    let straight = sandbox.json(&format!("{soup} --generations 30"));
    sandbox.succeeds(&format!("{soup} --generations 10 --out half.rle --out half.lifefield --save half"));
    for origin in ["half.rle", "half.lifefield", "--load half"] {
        let resumed = sandbox.json(&format!("run {origin} --generations 20 --backend cpu"));
        assert_eq!((&resumed["checksum"], &resumed["generation"]), (&straight["checksum"], &json!(30)));
    }
    let [from_pattern, from_snapshot] = ["half.rle", "half.lifefield"].map(|file| {
        sandbox.json(&format!("run {file} --size 200x99 --generations 20 --backend cpu"))["checksum"].take()
    });
    assert_eq!(from_pattern, from_snapshot);
}

#[test]
fn show_prints_each_generation_and_a_gif_holds_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "3o!");
    let shown = sandbox
        .succeeds("run in.rle --size 3x3 --edges dead --generations 1 --show --out run.gif --backend cpu");
    assert!(
        shown.starts_with(
            "Generation 0, population 3\n...\nOOO\n...\n\nGeneration 1, population 3\n.O.\n.O.\n.O.\n"
        ),
        "{shown}"
    );
    let frames = gif::Decoder::new(std::fs::File::open(sandbox.path("run.gif")).unwrap()).unwrap();
    assert_eq!(frames.into_iter().count(), 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run glider --size 99x99 --generations 100000000 --show --backend cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(failed(child.wait_with_output().unwrap(), 0), "");
}

#[test]
fn a_pipe_that_closes_during_a_pattern_leaves_no_error_and_no_autosave() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("run --size 1024x1024 --soup 0.3 --generations 3 --out - --backend cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(failed(child.wait_with_output().unwrap(), 0).starts_with("Generation 3"));
    assert!(!sandbox.succeeds("saves list").contains("autosave"));
}

#[test]
fn outputs_are_still_written_after_the_pipe_closes() {
    let sandbox = Sandbox::new();
    let run = "run glider --size 99x99 --generations 500 --backend cpu";
    let mut command = sandbox.command(&format!("{run} --show --out x.rle --out x.csv --save x"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(failed(child.wait_with_output().unwrap(), 0), "");
    assert!(sandbox.read("x.csv").ends_with("\n500,5\n"));
    for origin in ["x.rle", "--load x"] {
        let written = sandbox.json(&format!("run {origin} --generations 0 --backend cpu"));
        assert_eq!(written["checksum"], sandbox.json(run)["checksum"]);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_json_of_the_generation_that_was_reached() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let world = "run glider --size 40x40 --backend cpu";
    let mut command = sandbox.command(&format!("{world} --generations 1e9 --show --delay 5 --json"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Generation 3,")).unwrap();
    crate::program::signal(child.id(), "TERM");
    let reached: Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    assert!(failed(child.wait_with_output().unwrap(), 1).contains("interrupted"));
    let straight = sandbox.json(&format!("{world} --generations {}", reached["generation"]));
    assert_eq!(reached["checksum"], straight["checksum"]);
}

#[cfg(unix)]
fn assert_signals_write_the_output(signals: &str) {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    sandbox.write("in.rle", GLIDER);
    let mut command = sandbox
        .command("run in.rle --size 40x40 --generations 1000000000 --show --delay 5 --out cut.rle --json --backend cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Generation 3,")).unwrap();
    crate::program::signal(child.id(), signals);
    let reached: Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    let errors = failed(child.wait_with_output().unwrap(), 1);
    assert!(errors.contains(&format!("interrupted at generation {}", reached["generation"])), "{errors}");
    let written = sandbox.json("run cut.rle --generations 0 --backend cpu");
    assert_eq!(
        (&written["checksum"], &written["generation"]),
        (&reached["checksum"], &reached["generation"])
    );
}

#[cfg(unix)]
#[test]
fn a_signal_writes_the_generation_that_was_reached() {
    for signals in ["INT", "TERM HUP", "HUP", "QUIT", "USR1", "XCPU"] {
        assert_signals_write_the_output(signals);
    }
}

#[cfg(unix)]
#[test]
fn a_killed_run_leaves_an_autosave_and_its_target_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("out.rle", GLIDER);
    let world = "run glider --size 40x40 --backend cpu";
    let mut command =
        sandbox.command(&format!("{world} --generations 100000 --show --delay 20 --out out.rle"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let has_autosave = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        sandbox.succeeds("saves list").contains("autosave")
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(has_autosave && sandbox.read("out.rle") == GLIDER);
    let kept = sandbox.json("run --load autosave --generations 0 --backend cpu");
    assert_eq!(
        kept["checksum"],
        sandbox.json(&format!("{world} --generations {}", kept["generation"]))["checksum"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_that_passes_the_memory_check_is_run_and_saved() {
    let line = "run --size 20000x20000 --soup .35 --generations 3 --backend cpu --threads 2 --save s";
    let mut outcomes = Vec::new();
    // The limits range from too little to enough, whatever the size of this build. Each run must succeed or be
    // refused cleanly, and no refusal may follow a success.
    for kibibytes in (120_000..=220_000).step_by(10_000) {
        let output = Sandbox::new().limited(&format!("-v {kibibytes}"), line).output().unwrap();
        outcomes.push(output.status.success());
        if !output.status.success() {
            assert!(failed(output, 1).contains("of memory"), "{kibibytes}");
        }
    }
    assert!(outcomes.is_sorted() && outcomes.contains(&true), "{outcomes:?}");
}

#[test]
fn wrong_usage_is_explained() {
    let sandbox = Sandbox::new();
    for (options, advice) in [
        ("--rule B9/S23", "8 neighbours"),
        ("--size 3000000000x1", "2,147,483,648"),
        ("--memory 512", "512M"),
        ("--rule Life:T9*,9", "Klein"),
        ("--soup 1.5", "from 0 to 1"),
        ("--out world.jpeg", ".rle"),
        ("--at 1,1", "pattern"),
        ("--threads 0", "--threads"),
        ("--rule \u{1b}[31m", "B3/S23"),
    ] {
        let errors = sandbox.fails(&format!("run --generations 1 {options}"), 2);
        assert!(errors.contains(advice) && !errors.contains('\u{1b}'), "{errors}");
    }
    assert!(sandbox.fails("run --generations 1 --out nowhere/world.rle", 1).contains("nowhere"));
    assert!(sandbox.fails("--size 9x9 run --generations 1", 2).contains("after the command"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_without_a_display_or_an_adapter_is_told_what_to_do() {
    let sandbox = Sandbox::new();
    assert!(sandbox.fails("", 1).contains("lifefield run"));
    let without_driver = |line: &str| {
        let mut command = sandbox.command(line);
        command
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none")
            .env("WGPU_BACKEND", "vulkan")
            .output()
            .unwrap()
    };
    assert!(failed(without_driver("run --generations 1 --backend gpu"), 1).contains("--backend cpu"));
    assert!(
        succeeded(without_driver("run --soup 0.5 --generations 1 --json")).contains(r#""backend":"cpu""#)
    );
    assert!(succeeded(without_driver("info")).contains("No graphics adapter"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_too_large_for_memory_is_refused() {
    let line = "run --size 200000x200000 --soup 0.5 --generations 1 --backend cpu";
    let errors = failed(Sandbox::new().limited("-v 2097152", line).output().unwrap(), 1);
    assert!(errors.contains("GiB of memory") && errors.contains("smaller size"), "{errors}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Mesa's GL")]
fn the_gl_back_end_steps_the_same_cells() {
    let sandbox = Sandbox::new();
    let soup = "run --size 300x290 --soup 0.4 --generations 35 --json --backend";
    let output = sandbox.command(&format!("{soup} gpu")).env("WGPU_BACKEND", "gl").output().unwrap();
    let [on_gl, on_cpu] = [succeeded(output), sandbox.succeeds(&format!("{soup} cpu"))]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap()["checksum"].take());
    assert_eq!(on_gl, on_cpu);
}

#[test]
fn info_and_completions_describe_the_program() {
    let sandbox = Sandbox::new();
    let info = sandbox.succeeds("info");
    for row in
        ["System", "Adapter", "driver", "SIMD", "Limits", "Store", sandbox.path("data").to_str().unwrap()]
    {
        assert!(info.contains(row), "{info}");
    }
    assert!(sandbox.succeeds("completions bash").contains("--generations"));
}

#[test]
fn errors_follow_the_chosen_language_or_the_locale() {
    let sandbox = Sandbox::new();
    let line = "run --load nothing --generations 0";
    let english = sandbox.fails(&format!("{line} --lang en"), 1);
    let in_german_locale =
        |line| failed(sandbox.command(line).env("LC_ALL", "de_DE.UTF-8").output().unwrap(), 1);
    // Windows and macOS keep the language in their own settings.
    if cfg!(target_os = "linux") {
        assert!(in_german_locale(line).contains("„nothing“"));
    }
    assert!(sandbox.fails(&format!("{line} --lang zh"), 1).contains("存档"));
    assert_eq!(in_german_locale("run --load nothing --generations 0 --lang en"), english);
}
