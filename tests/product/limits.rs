//! Small files that would need huge amounts of memory are refused, with an error that names the limit. Most
//! tests cap the program's address space at 2 GiB, so that a missed check fails quickly.
#![cfg(target_os = "linux")]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::program::{Sandbox, failed, succeeded};

/// Runs a file with these contents, which must be refused, and returns the error.
#[track_caller]
fn refusal(content: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("input", content);
    failed(sandbox.limited("-v 2097152", "run input --generations 1 --backend cpu").output().unwrap(), 1)
}

#[test]
fn huge_counts_and_far_coordinates_are_refused() {
    for (text, limit) in [
        ("x = 4000000000, y = 1\n4000000000o!", "limit of 1.0 GiB"),
        ("o18446744073709551617$o!", "4,611,686,018,427,387,904"),
        ("#Life 1.06\n0 0\n9223372036854775807 -9223372036854775808\n", "2,305,843,009,213,693,952"),
        (
            "#Life 1.05\n#P -4000000000000000000 0\n*\n#P 4000000000000000000 0\n*\n",
            "2,305,843,009,213,693,952",
        ),
        ("x = 1, y = 1, rule = B3/S23:T9999999999,9999999999\no!", "2,147,483,648"),
        (&"262144o64$".repeat(4096), "limit of 1.0 GiB"),
        ("x = 1, y = 1, rule = 23/03/3:T262144\no!", "of memory"),
    ] {
        let errors = refusal(text);
        assert!(errors.contains(limit), "{text:.80}: {errors}");
    }
}

#[test]
fn a_few_cells_far_apart_run_within_the_cap() {
    for (text, edges) in [
        ("#Life 1.06\n0 0\n2147483647 -2147483648\n", "plane"),
        ("#Life 1.05\n#P -2000000000 0\n*\n#P 2000000000 0\n*\n", "plane"),
        ("x = 1, y = 1, rule = B3/S23:T262144\no999bo!", "torus"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("input", text);
        let line = "run input --rule B/S0 --generations 9 --backend cpu";
        let report = succeeded(sandbox.limited("-v 2097152", line).output().unwrap());
        assert!(report.contains("population 2 (") && report.contains(edges), "{report}");
    }
}

#[test]
fn deep_dense_and_cyclic_macrocells_run_as_trees_or_are_refused() {
    // This makes a macrocell file of a solid square with a side of 2^levels.
    let tree = |levels: u32| {
        let nodes = (4..=levels).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
        format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
    };
    let sandbox = Sandbox::new();
    let run = |options| {
        sandbox
            .limited("-v 2097152", &format!("run input --generations 1 --backend cpu {options}"))
            .output()
            .unwrap()
    };
    for levels in [18, 50] {
        sandbox.write("input", tree(levels));
        // The four corners survive, and a cell is born outside each of the other cells along the sides.
        let population = succeeded(run("--json"));
        assert!(population.contains(&format!("\"population\":{}", 4 * (1u64 << levels) - 4)), "{population}");
        assert!(failed(run("--algorithm tiles"), 1).contains("limit of 2.0 GiB"));
    }
    sandbox.write("input", tree(18));
    assert!(failed(run("--edges dead"), 1).contains("limit of 2.0 GiB"));
    assert!(refusal(tree(100_000)).contains("63 levels"));
    assert!(refusal("[M2]\n*$\n4 1 0 0 3\n5 2 0 0 0\n").contains("line 3"));
}

#[test]
fn a_gzip_file_that_unpacks_to_gigabytes_is_refused() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&vec![b'\n'; 8 << 20]).unwrap();
    // A gzip file may be many members in a row, and the size at its end is then only that of the last.
    assert!(refusal(packer.finish().unwrap().repeat(512)).contains("limit of 1.0 GiB"));
}

#[test]
fn an_image_that_unpacks_to_gigabytes_is_refused() {
    for (side, limit) in [(100_000, "limit of 1.0 GiB"), (1 << 30, "262,144")] {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
        drop(writer);
        assert!(refusal(bytes).contains(limit), "{side}");
    }
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("hole")).unwrap().set_len(3 << 30).unwrap();
    assert!(sandbox.fails("run hole --generations 0 --backend cpu", 1).contains("limit of 1.0 GiB"));
}

#[test]
fn a_world_too_large_for_its_format_is_refused_before_the_run() {
    let sandbox = Sandbox::new();
    for (side, file) in [(100_000, "big.png"), (40_000, "big.txt")] {
        let line =
            format!("run glider --size {side}x{side} --generations 1000000000000 --out {file} --backend cpu");
        let errors = sandbox.fails(&line, 1);
        assert!(errors.contains("limit of 1.0 GiB") && errors.contains(".lifefield"), "{errors}");
        assert!(!sandbox.path(file).exists());
    }
}
