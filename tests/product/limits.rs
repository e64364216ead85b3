//! Small files that ask for far too much are refused by name of the limit, under a 2 GiB cap on memory.
#![cfg(target_os = "linux")]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::program::{Sandbox, failed};

#[track_caller]
fn refusal(content: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("input", content);
    failed(sandbox.limited("-v 2097152", "run input --generations 1 --backend cpu").output().unwrap(), 1)
}

#[test]
fn huge_counts_and_far_coordinates() {
    for text in [
        "x = 4000000000, y = 1\n4000000000o!",
        "o18446744073709551617$o!",
        "#Life 1.06\n0 0\n2147483647 -2147483648\n",
        "#Life 1.05\n#P -2000000000 0\n*\n#P 2000000000 0\n*\n",
        "x = 1, y = 1, rule = B3/S23:T9999999999,9999999999\no!",
    ] {
        assert!(refusal(text).contains("262,144"), "{text}");
    }
    assert!(refusal("262144o64$".repeat(4096)).contains("limit of 1.0 GiB"));
    assert!(refusal("x = 1, y = 1, rule = B3/S23:T262144\no!").contains("memory"));
}

#[test]
fn deep_dense_and_cyclic_macrocells() {
    let tree = |levels: u32| {
        let nodes = (4..=levels).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
        format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
    };
    assert!(refusal(tree(18)).contains("limit of 1.0 GiB"));
    assert!(refusal(tree(50)).contains("262,144"));
    assert!(refusal(tree(100_000)).contains("61 levels"));
    assert!(refusal("[M2]\n*$\n4 1 0 0 3\n5 2 0 0 0\n").contains("line 3"));
}

#[test]
fn a_gzip_file_that_unpacks_to_gigabytes() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&vec![b'\n'; 8 << 20]).unwrap();
    // Members may follow each other, and the trailer then tells only of the last.
    assert!(refusal(packer.finish().unwrap().repeat(512)).contains("limit of 1.0 GiB"));
}

#[test]
fn an_image_that_unpacks_to_gigabytes() {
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
