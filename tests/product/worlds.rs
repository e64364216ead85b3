//! The plane, vast tori and Golly's bounded grids on the command line.

use serde_json::{Value, json};

use crate::program::{BACKENDS, Sandbox};

const GLIDER: &str = "bo$2bo$3o!";

/// Picks fields of a JSON object, named with spaces between them, into an array.
fn fields(result: &Value, names: &str) -> Value {
    names.split(' ').map(|name| result.get(name).expect(name).clone()).collect()
}

#[test]
fn the_json_describes_the_plane() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", GLIDER);
    for backend in BACKENDS {
        let engine = format!("--backend {backend} --algorithm tiles");
        let result = sandbox.json(&format!("run in.rle --edges plane --at -7,5 --generations 4e2 {engine}"));
        assert_eq!(
            fields(&result, "generation width height edges suffix algorithm bounds"),
            json!([400, null, null, "plane", null, "tiles", { "x": 93, "y": -95, "width": 3, "height": 3 }])
        );
    }
    let extinct = sandbox.json("run diehard --edges plane --generations 2^40 --backend cpu");
    assert_eq!(fields(&extinct, "extinct_at bounds"), json!([130, null]));
}

#[test]
fn options_override_the_suffix_which_overrides_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", format!("x = 3, y = 3, rule = B3/S23:K30*,20\n{GLIDER}"));
    for (options, expected) in [
        ("", json!([30, 20, "klein", "K30*,20"])),
        ("--rule B36/S23", json!([30, 20, "klein", "K30*,20"])),
        ("--size 50x40", json!([50, 40, "klein", "K50*,40"])),
        ("--edges cross", json!([30, 20, "cross", "C30,20"])),
        ("--edges plane", json!([null, null, "plane", null])),
        ("--rule Life:T0,7", json!([null, 7, "torus", "T0,7"])),
        ("--rule Life:T20+3,20", json!([20, 20, "torus", "T20+3,20"])),
        ("--rule Life:T20+3,20 --edges sphere --size 9x9", json!([9, 9, "sphere", "S9"])),
    ] {
        let line = format!("run in.rle {options} --generations 0 --backend cpu --save s --out s.rle");
        let result = sandbox.json(&line);
        assert_eq!(fields(&result, "width height edges suffix"), expected, "{options}");
        // A file that was written from the plane names no world.
        let again = if options.contains("plane") { "s.rle --edges plane" } else { "s.rle" };
        for origin in ["--load s", again] {
            let kept = sandbox.json(&format!("run {origin} --generations 0 --backend cpu"));
            assert_eq!(fields(&kept, "suffix bounds checksum"), fields(&result, "suffix bounds checksum"));
        }
    }
    assert!(sandbox.fails("run in.rle --edges sphere --generations 0", 1).contains("square"));
}

#[test]
fn saves_list_names_every_kind_of_world() {
    let sandbox = Sandbox::new();
    for (options, world) in [
        ("--edges plane", "plane"),
        ("--rule Life:T0,7", "∞x7 torus"),
        ("--rule Life:K30*,20", "30x20 klein :K30*,20"),
        ("--rule Life:S12", "12x12 sphere"),
    ] {
        let report =
            sandbox.succeeds(&format!("run block {options} --generations 1e30 --save s --backend cpu"));
        assert!(
            report.contains(&format!("{}: population 4 ({world}, B3/S23)", ",000".repeat(10))),
            "{report}"
        );
        let listed = sandbox.succeeds("saves list");
        assert!(listed.contains(&format!("\t{world}, B3/S23, generation 1{},", "0".repeat(30))), "{listed}");
    }
}

#[test]
fn a_soup_on_the_plane_is_the_same_cells_about_the_origin() {
    let sandbox = Sandbox::new();
    let soup = "run --size 101x70 --soup 0.5 --seed 2 --generations 0 --backend cpu";
    let result = sandbox.json(&format!("{soup} --edges plane --out plane.cells"));
    assert_eq!(result["bounds"], json!({ "x": -50, "y": -34, "width": 101, "height": 70 }));
    sandbox.succeeds(&format!("{soup} --out torus.cells"));
    let [plane, torus] = ["plane.cells", "torus.cells"].map(|name| {
        sandbox.read(name).lines().filter(|line| !line.starts_with('!')).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(plane, torus);
}

#[test]
fn a_pattern_that_names_no_world_runs_on_the_plane_and_converts_without_gaining_one() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run gosper-gun --generations 0 --out gun.rle --backend cpu");
    for origin in ["gosper-gun", "gun.rle"] {
        let result = sandbox.json(&format!("run {origin} --generations 10000 --backend cpu"));
        assert_eq!((&result["edges"], &result["population"]), (&"plane".into(), &1713.into()));
    }
    let on_torus = sandbox.json("run gosper-gun --edges torus --generations 10000 --backend cpu");
    assert_eq!((&on_torus["suffix"], &on_torus["population"]), (&"T2112,2112".into(), &1319.into()));
}

#[test]
fn a_vast_torus_runs_saves_and_loads() {
    let sandbox = Sandbox::new();
    let world = "--size 2000000000x2147483648 --at 1999999990,0";
    let result = sandbox.json(&format!("run acorn {world} --generations 5206 --save oak --backend cpu"));
    assert_eq!(result["population"], 633);
    assert_eq!(sandbox.json("run --load oak --generations 0 --backend cpu")["checksum"], result["checksum"]);
    // The pattern lies across both seams, and must arrive on the plane in one piece.
    let [unfolded, native] = ["--load oak --generations 100", "acorn --generations 5306"].map(|origin| {
        let result = sandbox.json(&format!("run {origin} --edges plane --backend cpu"));
        (result["population"].clone(), fields(&result["bounds"], "width height"))
    });
    assert_eq!(unfolded, native);
}

#[test]
fn an_impossible_world_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("far.rle", "o9999999bo!");
    for (options, reason) in [
        ("glider --edges plane --rule 23/03/3", "empty space comes alive"),
        ("--rule 23/03/3:T0,9", "empty space comes alive"),
        ("--size 2000000000x2000000000 --soup 0.5", "of memory"),
        ("--size 9000x9000 --soup 0.5 --memory 2M", "2.0 MiB is available"),
        ("--size 9000x9000 --soup 0.5 --memory 2M --backend gpu", "--backend cpu"),
        ("far.rle --show", "--show would print"),
    ] {
        let errors = sandbox.fails(&format!("run {options} --generations 1"), 1);
        assert!(errors.contains(reason), "{options}: {errors}");
    }
}

#[test]
fn a_plane_that_outgrows_the_gpu_and_then_the_memory_is_written_where_it_stopped() {
    let sandbox = Sandbox::new();
    let world = "run in.rle --edges plane --rule B1/S012345678";
    sandbox.write("in.rle", "o9999bo9999bo9999bo!");
    let line = format!(
        "{world} --generations 1e9 --memory 1M --backend gpu --algorithm tiles --out cut.rle --save cut"
    );
    let errors = sandbox.fails(&line, 1);
    for words in ["goes on with the CPU", "1.0 MiB is available", "The output holds that generation"] {
        assert_eq!(errors.matches(words).count(), 1, "{errors}");
    }
    let saved = sandbox.json("run --load cut --generations 0 --backend cpu");
    assert!(errors.contains(&format!("generation {} of", saved["generation"])), "{errors}");
    let straight = sandbox.json(&format!("{world} --generations {} --backend cpu", saved["generation"]));
    let written = sandbox.json("run cut.rle --edges plane --generations 0 --backend cpu");
    assert_eq!([&saved["checksum"], &written["checksum"]], [&straight["checksum"]; 2]);
}

#[test]
fn a_run_stops_at_the_limit_of_coordinates_and_keeps_its_world() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", GLIDER);
    let line = format!("run in.rle --edges plane --at {},0 --generations 1e6 --save far", (1i64 << 61) - 999);
    let errors = sandbox.fails(&format!("{line} --backend cpu"), 1);
    assert!(errors.contains("2,305,843,009,213,693,952"), "{errors}");
    let kept = sandbox.json("run --load far --generations 0 --backend cpu");
    assert!(kept["population"] == 5 && kept["generation"].as_u64() > Some(0), "{kept}");
}

#[test]
fn a_world_whose_output_fails_is_kept_as_an_autosave() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "2o$2o99999$99999b2o$99999b2o!");
    let errors = sandbox.fails("run in.rle --edges plane --generations 7 --out wide.png --backend cpu", 1);
    assert!(errors.contains("wide.png") && errors.contains("--load autosave"), "{errors}");
    let kept = sandbox.json("run --load autosave --generations 0 --backend cpu");
    assert_eq!(fields(&kept, "generation population"), json!([7, 8]));
}

#[test]
fn animations_follow_the_pattern_on_the_plane() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "3o!");
    let shown = sandbox.succeeds("run in.rle --edges plane --generations 1 --show --backend cpu");
    assert!(
        shown.contains("\n...........\n....OOO....\n") && shown.contains(&".....O.....\n".repeat(3)),
        "{shown}"
    );
    sandbox.write("far.rle", "3o999999999999$999999999999b3o!");
    sandbox.succeeds("run far.rle --generations 3 --out far.gif --backend cpu");
    let frames = crate::films::frames_of(&sandbox, "far.gif");
    assert_eq!(frames.len(), 4);
    for frame in frames {
        // One blinker is a dot in the top left quarter of the frame, and the other in the bottom right.
        let lit = frame.enumerate_pixels().filter(|(_, _, pixel)| pixel.0[1] > 60);
        let mut quarters: Vec<_> =
            lit.map(|(x, y, _)| [2 * x / frame.width(), 2 * y / frame.height()]).collect();
        quarters.dedup();
        assert_eq!(quarters, [[0, 0], [1, 1]]);
    }
}
