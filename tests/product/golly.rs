//! Agreement with Golly's `bgolly`, cell for cell.

use std::process::Command;

use crate::program::{BACKENDS, Sandbox, succeeded};

/// The header and the cells of an RLE file, which both programs crop to the live cells.
fn cells(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split_whitespace()).collect()
}

#[test]
fn soups_evolve_as_in_golly() {
    let sandbox = Sandbox::new();
    for world in [
        "--size 40x40",
        "--size 100x100 --edges dead",
        "--size 467x531 --rule B36/S23",
        "--size 513x130 --edges dead --rule B3678/S34678",
    ] {
        sandbox.succeeds(&format!(
            "run {world} --soup 0.45 --seed 3 --generations 0 --out soup.rle --backend cpu"
        ));
        let mut golly = Command::new("bgolly");
        golly
            .args(["-q", "-q", "-m", "101", "-o"])
            .args(["golly.rle", "soup.rle"].map(|name| sandbox.path(name)));
        succeeded(golly.output().expect("bgolly is installed"));
        for backend in BACKENDS {
            sandbox.succeeds(&format!("run soup.rle --generations 101 --out ours.rle --backend {backend}"));
            assert_eq!(
                cells(&sandbox.read("ours.rle")),
                cells(&sandbox.read("golly.rle")),
                "{world} on {backend}"
            );
        }
    }
}
