//! Reading and writing pattern files with `lifefield run`, and exchanging them with Golly.

use std::path::Path;

use serde_json::Value;

use crate::bgolly::{self, COLLECTION, pattern_files};
use crate::program::{BACKENDS, Sandbox, failed, succeeded};

#[test]
fn the_format_is_found_by_content_on_both_back_ends() {
    let sandbox = Sandbox::new();
    let options = "--size 64x48 --generations 30";
    let expected = sandbox.json(&format!("run r-pentomino {options} --backend cpu"))["checksum"].take();
    sandbox.write("0", "#Life 1.06\n0 -1\n1 -1\n-1 0\n0 0\n0 1\n");
    sandbox.write("1", "#Life 1.05\n#P -1 -1\n.**\n**\n.*\n");
    sandbox.write("2", "[M2]\n$$$$$$$.......*$\n$$$$$$**$*$\n*$\n4 1 2 0 3\n");
    for (index, extension) in
        (3..).zip(["rle", "rle.gz", "mc", "mc.gz", "cells", "lif", "txt", "png", "lifefield"])
    {
        sandbox.succeeds(&format!(
            "run R-Pentomino --size 3x3 --generations 0 --out r.{extension} --backend cpu"
        ));
        std::fs::rename(sandbox.path(&format!("r.{extension}")), sandbox.path(&index.to_string())).unwrap();
    }
    for (index, backend) in (0..12).zip(BACKENDS.iter().cycle()) {
        let result = sandbox.json(&format!("run {index} {options} --edges torus --backend {backend}"));
        assert_eq!(result["checksum"], expected, "file {index}");
    }
}

#[test]
fn an_export_reopens_as_the_same_world_or_says_that_it_will_not() {
    let sandbox = Sandbox::new();
    let warnings = |line: &str| {
        let output = sandbox.command(line).output().unwrap();
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stderr).unwrap()
    };
    let run = "run r-pentomino --rule B36/S23:T30,20 --backend cpu --generations";
    let expected = sandbox.json(&format!("{run} 90"));
    assert_eq!(warnings(&format!("{run} 41 --out half.cells --save half")), "");
    let resumed = sandbox.json("run half.cells --generations 49 --backend cpu");
    for field in ["checksum", "generation", "rule", "edges"] {
        assert_eq!(resumed[field], expected[field], "{field}");
    }
    for (file, new_world) in [("half.lif", "endless plane"), ("half.txt", "dead edges")] {
        for line in [format!("{run} 41 --out {file}"), format!("saves export half {file}")] {
            let warning = warnings(&line);
            assert!(
                [file, "B36/S23", new_world, ".rle"].iter().all(|word| warning.contains(word)),
                "{warning}"
            );
            std::fs::remove_file(sandbox.path(file)).unwrap();
        }
    }
    assert_eq!(warnings("run glider --edges plane --generations 4 --out a.lif --backend cpu"), "");
    assert_eq!(warnings("run glider --rule Life:P9 --generations 4 --out a.txt --backend cpu"), "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn golly_reads_our_lists_of_cells_with_their_place() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run acorn --edges plane --generations 300 --out a.lif --out a.rle --backend cpu");
    let golly_sees = |file: &str| {
        let bounds = bgolly::bounding_box(&sandbox, file);
        bgolly::output(&sandbox, "-m 0 -o golly.rle", Path::new(file));
        (bounds, sandbox.read("golly.rle"))
    };
    assert_eq!(golly_sees("a.lif"), golly_sees("a.rle"));
}

#[test]
fn a_file_that_cannot_be_used_is_an_error_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.rle", "#C fine\nx = 3, y = 3\nbo$2b?o!");
    for (file, words) in [
        ("broken.rle", "broken.rle, line 3: “?”"),
        ("gosper-gun --size 20x20", "at least 36x9"),
        ("nothing.rle", "nothing.rle: There is no such file"),
        ("gosper", "Did you mean gosper-gun?"),
        (".", "folder"),
    ] {
        let errors = sandbox.fails(&format!("run {file} --generations 1 --out out.rle --backend cpu"), 1);
        assert!(errors.contains(words) && !sandbox.path("out.rle").exists(), "{errors}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn golly_and_lifefield_put_a_file_in_the_same_place() {
    let sandbox = Sandbox::new();
    let golly_sees = |file| bgolly::bounding_box(&sandbox, file);
    for world in ["T11,8", "P10,9"] {
        for text in ["x = 4, y = 3, rule = R\n2bo$3o!", "#CXRLE Pos=-5,2\nx = 3, y = 2, rule = R\n2bo$3o!"] {
            sandbox.write("theirs.rle", text.replace("= R", &format!("= B3/S23:{world}")));
            sandbox.succeeds("run theirs.rle --generations 0 --out ours.rle --backend cpu");
            assert_eq!(golly_sees("ours.rle"), golly_sees("theirs.rle"), "{world} {text}");
        }
    }
    // The bottom left cell of an 11 x 8 world is Golly's (-5, 3).
    sandbox.succeeds("run block --size 11x8 --at 0,0 --generations 7 --out ours.rle --backend cpu");
    assert_eq!(golly_sees("ours.rle"), "-5 2 .. -4 3");
    assert!(bgolly::output(&sandbox, "-m 8", Path::new("ours.rle")).ends_with("7: 4\n8: 4\n"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn golly_reads_our_macrocells_with_their_place_rule_world_and_generation() {
    let sandbox = Sandbox::new();
    let golly_makes = |file: &str| {
        // Golly's macrocell output keeps the pattern's position, which its RLE output does not.
        let printed = bgolly::output(&sandbox, "-a HashLife -m 40 -o golly.mc", Path::new(file));
        assert!(printed.lines().nth(2).is_some_and(|first| first.starts_with("30: ")), "{printed}");
        sandbox.read("golly.mc")
    };
    for world in
        ["--size 70x90 --edges plane", "--rule B36/S23:T131,70", "--rule Life:K40*,33", "--rule Life:P9,200"]
    {
        let soup = format!("run --soup 0.4 --seed 3 {world} --generations 30 --backend cpu");
        let made = sandbox.json(&format!("{soup} --out ours.rle --out ours.mc --out ours.mc.gz"));
        let edges = made["edges"].as_str().unwrap();
        for file in ["ours.mc", "ours.mc.gz"] {
            assert_eq!(golly_makes(file), golly_makes("ours.rle"), "{world}");
            let read = sandbox.json(&format!("run {file} --edges {edges} --generations 0 --backend cpu"));
            assert_eq!((&read["checksum"], &read["generation"]), (&made["checksum"], &made["generation"]));
        }
    }
}

/// Checks that both programs count the same population in `file`, at the start and 100 generations later.
/// Returns false if Lifefield refuses the file, which it may do only for an unsupported rule or format.
fn agrees_with_golly(sandbox: &Sandbox, file: &Path) -> bool {
    let run = |generations| {
        sandbox
            .command(&format!("run --generations {generations} --json --backend cpu"))
            .arg(file)
            .output()
            .unwrap()
    };
    let loaded = run(0);
    if !loaded.status.success() {
        let errors = failed(loaded, 1);
        let reasons = ["family of", "MCell", "ZIP"];
        assert!(reasons.iter().any(|reason| errors.contains(reason)), "{errors}");
        return false;
    }
    // bgolly cannot open an archive.
    if file.extension().is_some_and(|extension| extension == "zip") {
        return false;
    }
    for output in [loaded, run(100)] {
        let ours: Value = serde_json::from_str(&succeeded(output)).unwrap();
        let algorithm = match bgolly::algorithm(sandbox, file) {
            ["QuickLife"] if file.to_string_lossy().contains(".mc") => &["HashLife"][..],
            algorithm => algorithm,
        };
        let generation = ours["generation"].to_string();
        let options = [&["-a"], algorithm, &["-m", &generation]].concat();
        let printed = bgolly::run(sandbox, &options, file).replace(',', "");
        let expected = format!("{}: {}", ours["generation"], ours["occupied"]);
        assert_eq!(printed.lines().last(), Some(expected.as_str()), "{}", file.display());
    }
    true
}

/// Checks one in every `stride` of Golly's patterns, and returns how many of them Lifefield runs. A sample
/// leaves out the HashLife folder, whose patterns are very large.
fn check_collection(stride: usize) -> usize {
    let sandbox = Sandbox::new();
    let files = pattern_files(Path::new(COLLECTION));
    let sample = files.iter().filter(|file| stride == 1 || !file.to_string_lossy().contains("HashLife"));
    sample.step_by(stride).filter(|file| agrees_with_golly(&sandbox, file)).count()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn a_sample_of_gollys_collection_agrees_with_golly() {
    assert!(check_collection(7) >= 15);
}

#[test]
#[ignore = "takes a minute, and gigabytes of memory"]
fn all_of_gollys_collection_agrees_with_golly() {
    assert!(check_collection(1) >= 170);
}
