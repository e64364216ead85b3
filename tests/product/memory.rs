//! `--memory` limits the whole process. Input that does not fit is refused, and a run that outgrows the limit
//! stops and writes the generation that it has reached.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Output;

use serde_json::Value;

use crate::program::{Sandbox, failed, succeeded};

const MIB: u64 = 1 << 20;
/// A pattern in the rule Seeds (B2/S) that grows at the speed of light and never repeats.
const SEEDS: &str = "x = 2, y = 3, rule = B2/S\n2o2$o!";

/// Runs `lifefield run` with a `--memory` of `limit` MiB, and checks that its peak is within the documented bound.
#[track_caller]
fn run_within(sandbox: &Sandbox, limit: u64, options: &str) -> Output {
    let (output, peak) = sandbox.measured(&format!("run {options} --memory {limit}M"));
    let promised = limit * MIB * 5 / 4 + 40 * MIB;
    assert!(peak <= promised, "{options}: {} MiB under a limit of {limit}", peak / MIB);
    output
}

/// Checks that [`run_within`] fails because of the limit, and returns its standard error.
#[track_caller]
fn refusal(sandbox: &Sandbox, limit: u64, options: &str) -> String {
    let errors = failed(run_within(sandbox, limit, options), 1);
    assert!(
        errors.contains(&format!("only {limit}.0 MiB is available under --memory")),
        "{options}: {errors}"
    );
    errors
}

/// Returns the amount of memory that follows `words` in an error, in MiB.
#[track_caller]
fn figure_after(words: &str, errors: &str) -> f64 {
    let mut after = errors.split_once(words).unwrap_or_else(|| panic!("{errors}")).1.split_whitespace();
    let figure: f64 = after.next().unwrap().parse().unwrap();
    match after.next() {
        Some("MiB") => figure,
        Some("GiB") => figure * 1024.0,
        _ => panic!("{errors}"),
    }
}

/// Returns RLE of a grid of `side` by `side` random 8x6 patterns in the rule Seeds. They are far apart and all
/// different, so that HashLife can share nothing between them.
fn scattered_seeds(side: u64) -> String {
    let line = |row: u64, line: u64| {
        let seed = |col: u64| {
            let bits = (row * side + col + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (16 + 8 * line);
            String::from_iter((0..8).map(|bit| if bits >> bit & 1 == 1 { 'o' } else { 'b' })) + "700b"
        };
        String::from_iter((0..side).map(seed)) + "$"
    };
    let rows = (0..side).map(|row| String::from_iter((0..6).map(|index| line(row, index))) + "700$");
    format!("x = 1, y = 1, rule = B2/S\n{}!", String::from_iter(rows))
}

fn state(result: &Value) -> [Value; 3] {
    ["generation", "population", "checksum"].map(|field| result[field].clone())
}

/// Returns the state in a run's JSON, whether or not the run reached its last generation.
fn printed_state(output: &Output) -> [Value; 3] {
    state(&serde_json::from_slice(&output.stdout).unwrap())
}

/// Returns the state of the file or save that the arguments `origin` open.
fn state_of(sandbox: &Sandbox, origin: &str) -> [Value; 3] {
    state(&sandbox.json(&format!("run {origin} --generations 0 --backend cpu")))
}

#[test]
fn a_short_file_of_many_cells_is_refused_with_the_memory_needed() {
    let sandbox = Sandbox::new();
    sandbox.write("line.rle", "100000000o!");
    let errors = refusal(&sandbox, 16, "line.rle --generations 1");
    // The line needs 1,562,500 blocks of 512 bytes, and their positions.
    assert!((763.0..900.0).contains(&figure_after("at least", &errors)), "{errors}");
}

#[test]
fn text_of_every_format_is_refused_when_it_outgrows_the_limit() {
    let sandbox = Sandbox::new();
    // Each file has one live cell in each of 150,000 blocks, which take over 80 MiB.
    let places = || (0..150_000).map(|index| (index % 400 * 64, index / 400 * 64));
    let rows = |row: &str, end: &str| format!("{row}{}", end.repeat(64)).repeat(375);
    let files = [
        ("sparse.rle", rows(&"o63b".repeat(400), "$") + "!"),
        ("states.rle", format!("x = 1, y = 1, rule = 23/3/9\n{}!", rows(&"H63.".repeat(400), "$"))),
        ("list.lif", places().fold("#Life 1.06\n".to_owned(), |text, (x, y)| text + &format!("{x} {y}\n"))),
        (
            "blocks.lif",
            places().fold("#Life 1.05\n".to_owned(), |text, (x, y)| text + &format!("#P {x} {y}\n*\n")),
        ),
        ("plain.cells", rows(&format!("O{}", ".".repeat(63)).repeat(400), "\n.")),
        ("mirek.mcl", format!("#MCell 4.20\n#L {}", rows(&"A63.".repeat(400), "$"))),
    ];
    for (name, text) in files {
        sandbox.write(name, text);
        assert!(refusal(&sandbox, 8, &format!("{name} --generations 1")).contains(name));
    }
}

#[test]
fn pictures_and_archives_are_refused_before_they_are_unpacked() {
    let sandbox = Sandbox::new();
    let mut encoder = png::Encoder::new(File::create(sandbox.path("black.png")).unwrap(), 24_000, 24_000);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&vec![0; 3000 * 24_000]).unwrap();

    // These are small pictures whose headers claim 10,000 pixels a side.
    let encoded = |format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(8, 8).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let mut gif = encoded(image::ImageFormat::Gif);
    gif[6..10].copy_from_slice([10_000u16.to_le_bytes(); 2].as_flattened());
    sandbox.write("large.gif", gif);
    let mut bmp = encoded(image::ImageFormat::Bmp);
    bmp[18..26].copy_from_slice([10_000u32.to_le_bytes(); 2].as_flattened());
    sandbox.write("large.bmp", bmp);
    let mut jpeg = encoded(image::ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice([10_000u16.to_be_bytes(); 2].as_flattened());
    sandbox.write("large.jpg", jpeg);
    sandbox.write("long.zip", b"PK\x03\x04");
    File::options().write(true).open(sandbox.path("long.zip")).unwrap().set_len(200 * MIB).unwrap();

    for name in ["black.png", "large.gif", "large.bmp", "large.jpg", "long.zip"] {
        assert!(refusal(&sandbox, 8, &format!("{name} --generations 1")).contains(name));
    }
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_with_the_memory_that_all_its_cells_need() {
    let sandbox = Sandbox::new();
    // At a bit a cell, this soup takes 64 MiB.
    sandbox.succeeds(
        "run --size 32768x16384 --soup 0.5 --generations 0 --backend cpu --out big.lifefield --save big",
    );
    for origin in ["big.lifefield", "--load big"] {
        let errors = refusal(&sandbox, 8, &format!("{origin} --generations 1"));
        assert!((62.0..76.0).contains(&figure_after("about", &errors)), "{errors}");
    }
    // Moving to a world of another size holds the cells twice.
    let errors = refusal(&sandbox, 8, "big.lifefield --size 40000x40000 --generations 1");
    assert!((124.0..152.0).contains(&figure_after("about", &errors)), "{errors}");
    succeeded(run_within(&sandbox, 76, "big.lifefield --generations 0"));
}

#[test]
fn a_tree_that_does_not_fit_is_refused_from_a_snapshot_and_from_a_macrocell() {
    let sandbox = Sandbox::new();
    let soup = "--size 4096x4096 --edges plane --soup 0.5 --algorithm hashlife --generations 0 --backend cpu";
    sandbox.succeeds(&format!("run {soup} --out tree.lifefield --out tree.mc"));
    for name in ["tree.lifefield", "tree.mc"] {
        refusal(&sandbox, 1, &format!("{name} --generations 1"));
        succeeded(run_within(&sandbox, 24, &format!("{name} --generations 0")));
    }
}

#[test]
fn a_world_that_fills_the_limit_is_written_in_every_format_by_every_algorithm() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds.rle", SEEDS);
    let files = ["cut.rle", "cut.mc", "cut.png", "cut.lifefield"];
    let outputs = files.map(|file| format!("--out {file}")).join(" ");
    for algorithm in ["tiles", "hashlife", "auto"] {
        let line = format!("seeds.rle --algorithm {algorithm} --generations 1e6 {outputs} --save cut --json");
        let output = run_within(&sandbox, 2, &line);
        let reached = printed_state(&output);
        let errors = failed(output, 1);
        assert!(
            errors.contains("2.0 MiB is available") && errors.contains("holds that generation"),
            "{errors}"
        );
        assert!(reached[0].as_u64() > Some(500), "{algorithm}: {reached:?}");
        for origin in files.into_iter().chain(["--load cut"]) {
            assert_eq!(state_of(&sandbox, origin), reached, "{algorithm}: {origin}");
        }
    }
}

#[test]
fn a_soup_that_nearly_fills_the_limit_is_run_animated_and_written_within_it() {
    let sandbox = Sandbox::new();
    let soup = "--size 7168x7168 --edges plane --soup 0.3 --generations 6 --json";
    let expected = state(&sandbox.json(&format!("run {} --backend cpu", soup.replace("--json", ""))));
    let output =
        run_within(&sandbox, 16, &format!("{soup} --out soup.mc --out soup.gif --out soup.lifefield"));
    assert_eq!(printed_state(&output), expected);
    succeeded(output);
    for file in ["soup.mc", "soup.lifefield"] {
        assert_eq!(state_of(&sandbox, file), expected, "{file}");
    }
}

#[test]
fn hashlife_writes_its_result_within_the_limit() {
    let sandbox = Sandbox::new();
    let soup = "--size 6000x6000 --edges plane --soup 0.3 --generations 2";
    let expected = state(&sandbox.json(&format!("run {soup} --algorithm tiles --backend cpu")));
    succeeded(run_within(
        &sandbox,
        40,
        &format!("{soup} --algorithm hashlife --out soup.mc --out soup.lifefield"),
    ));
    for file in ["soup.mc", "soup.lifefield"] {
        assert_eq!(state_of(&sandbox, file), expected, "{file}");
    }
}

#[test]
fn a_wide_world_is_written_a_few_rows_at_a_time_or_not_run_at_all() {
    let sandbox = Sandbox::new();
    let soup = "--size 50000x512 --soup 0.3 --rule 345/2/4 --generations 1";
    let expected = state(&sandbox.json(&format!("run {soup} --backend cpu")));
    succeeded(run_within(&sandbox, 21, &format!("{soup} --out wide.rle --out wide.lifefield")));
    for file in ["wide.rle", "wide.lifefield"] {
        assert_eq!(state_of(&sandbox, file), expected, "{file}");
    }
    // This world's tiles fit, but the one row of blocks that saving needs does not.
    let thin = "--size 10000000x2 --soup 0.3 --generations 1";
    assert!(refusal(&sandbox, 32, &format!("{thin} --edges dead")).contains("generation 0"));
    // On so thin a torus, each tile's margin also needs many copies of its neighbours.
    assert!(refusal(&sandbox, 32, thin).contains("smaller size"));
}

#[test]
fn under_ulimit_v_hashlife_collects_garbage_instead_of_aborting() {
    let sandbox = Sandbox::new();
    let soup = "run --size 8192x8192 --edges plane --soup 0.5 --generations 64 --backend cpu --threads 2";
    let line = format!("{soup} --algorithm hashlife --out soup.lifefield");
    succeeded(sandbox.limited("-v 250000", &line).output().unwrap());
    assert_eq!(
        state_of(&sandbox, "soup.lifefield"),
        state(&sandbox.json(&format!("{soup} --algorithm tiles")))
    );
}

#[test]
fn under_ulimit_v_a_growing_world_is_written_and_the_cause_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds.rle", scattered_seeds(90));
    for algorithm in ["hashlife", "tiles"] {
        let line =
            format!("run seeds.rle --algorithm {algorithm} --backend cpu --threads 2 --generations 1e5");
        let output =
            sandbox.limited("-v 160000", &format!("{line} --out cut.lifefield --json")).output().unwrap();
        let reached = printed_state(&output);
        let errors = failed(output, 1);
        assert!(
            errors.contains("available from the system") && errors.contains("holds that generation"),
            "{errors}"
        );
        assert!(reached[0].as_u64() > Some(0));
        assert_eq!(state_of(&sandbox, "cut.lifefield"), reached);
    }
}

#[test]
fn a_search_for_where_the_world_settles_keeps_its_checkpoints_within_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("seeds.rle", scattered_seeds(30));
    let output = run_within(&sandbox, 24, "seeds.rle --until-stable --out cut.lifefield --json");
    let reached = printed_state(&output);
    assert!(failed(output, 1).contains("24.0 MiB is available"));
    assert_eq!(state_of(&sandbox, "cut.lifefield"), reached);
}

#[test]
fn a_forecast_that_does_not_fit_stops_the_search() {
    let sandbox = Sandbox::new();
    // A glider leaves a still life of two million cells, which are all one group.
    let blocks = format!("{0}${0}2$", "2ob".repeat(700)).repeat(700);
    sandbox.write("agar.rle", format!("3o$o$bo20${blocks}!"));
    assert!(refusal(&sandbox, 8, "agar.rle --until-stable --out cut.rle").contains("holds that generation"));
}

#[test]
fn a_census_is_the_same_in_little_memory_or_is_refused_after_the_report() {
    let sandbox = Sandbox::new();
    let gun = "gosper-gun --census --generations";
    let expected = sandbox.json(&format!("run {gun} 3e5 --backend cpu"));
    let counted: Value =
        serde_json::from_str(&succeeded(run_within(&sandbox, 4, &format!("{gun} 3e5 --json")))).unwrap();
    let counts = |result: &Value| {
        let objects = result["census"].as_array().unwrap().iter().filter(|row| row["apgcode"].is_string());
        Vec::from_iter(objects.map(|row| [row["apgcode"].clone(), row["count"].clone()]))
    };
    assert_eq!(counts(&counted), counts(&expected));

    // The tree is small, but its gliders lie in over a million blocks.
    let output = run_within(&sandbox, 16, &format!("{gun} 2^28 --json"));
    assert_eq!(printed_state(&output)[0], 1 << 28);
    let errors = failed(output, 1);
    assert!(errors.contains("16.0 MiB is available") && figure_after("about", &errors) > 500.0, "{errors}");
}
