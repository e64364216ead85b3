//! Agreement with Golly's `bgolly`, cell for cell.

use std::path::Path;

use crate::bgolly::{self, COLLECTION, pattern_files, size_and_cells};
use crate::program::{BACKENDS, Sandbox, succeeded};

fn rule(rle: &str) -> Option<&str> {
    rle.lines().find_map(|line| Some(line.split_once(", rule = ")?.1))
}

fn assert_soup_agrees(world: &str) {
    let sandbox = Sandbox::new();
    sandbox
        .succeeds(&format!("run {world} --soup 0.45 --seed 3 --generations 0 --out soup.rle --backend cpu"));
    let expected = bgolly::rle_at(&sandbox, Path::new("soup.rle"), 101);
    assert!(expected.contains(['o', 'A']), "{world} has died out");
    for backend in BACKENDS {
        sandbox.succeeds(&format!("run soup.rle --generations 101 --out ours.rle --backend {backend}"));
        let ours = sandbox.read("ours.rle");
        assert_eq!(
            (rule(&ours), size_and_cells(&ours)),
            (rule(&expected), size_and_cells(&expected)),
            "{world} on {backend}"
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn soups_evolve_as_in_golly() {
    for world in [
        "--size 40x40",
        "--size 100x100 --edges dead",
        "--size 467x531 --rule B36/S23",
        "--size 513x130 --edges dead --rule B3678/S34678",
    ] {
        assert_soup_agrees(world);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn shifted_and_endless_worlds_evolve_as_in_golly() {
    for suffix in ["T70+9,50", "T300,270-33", "T0,21", "T30,0", "P0,40"] {
        assert_soup_agrees(&format!("--rule B3/S23:{suffix}"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn twisted_worlds_evolve_as_in_golly() {
    for suffix in ["K67*,50", "K300,270*", "K60*+1,45", "K45,60*+1", "C290,71", "S67", "S300"] {
        assert_soup_agrees(&format!("--rule B3/S23:{suffix}"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn other_families_evolve_as_in_golly() {
    // The first rule uses every isotropic letter. In the second, a Klein bottle mirrors the hexagons.
    for rule in [
        "B2cek3ainqy4aceiknq5jkr6ain7c/S1e2ain3cejkr4jrtwyz5aceinqy6cek7e:T70,50",
        "B2/S34H:K60*,45",
        "B2/S013V:P50,40",
        "1e2-a/2ce3aj/30:T50,40",
        // This has three states, because with two Golly reads a hexagonal MAP differently from its own manual.
        "MAPBARISEhIgIBISICAgIAAAA/3:T50,40",
    ] {
        assert_soup_agrees(&format!("--rule {rule}"));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn gollys_generations_and_isotropic_patterns_agree() {
    let folders =
        ["Generations", "Non-Totalistic"].map(|folder| pattern_files(&Path::new(COLLECTION).join(folder)));
    let agreeing = folders.concat().into_iter().filter(|file| agrees_after(60, file, "cpu"));
    assert!(agreeing.count() >= 30);
}

/// Checks that both programs make the same cells of `file` in `generations`, on the plane unless the file names
/// a world. Returns false if the file cannot be compared.
fn agrees_after(generations: u64, file: &Path, backend: &str) -> bool {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.command(&format!("run {options}")).arg(file).output().unwrap();
    let Ok(start) =
        serde_json::from_slice::<serde_json::Value>(&run("--generations 0 --json --backend cpu").stdout)
    else {
        return false;
    };
    let expected = bgolly::rle_at(&sandbox, file, start["generation"].as_u64().unwrap() + generations);
    succeeded(run(&format!("--generations {generations} --out ours.rle --backend {backend}")));
    assert!(
        size_and_cells(&sandbox.read("ours.rle")) == size_and_cells(&expected),
        "{} on {backend}",
        file.display()
    );
    true
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn a_sample_of_gollys_life_patterns_agrees() {
    for (name, generations, backend) in [
        ("Methuselahs/rabbits.lif", 10_000, "cpu"),
        ("Breeders/breeder.lif", 3_000, "cpu"),
        ("Breeders/spacefiller.rle", 700, "gpu"),
        ("Puffers/puffer-train.rle", 10_000, "cpu"),
        ("Bounded-Grids/Klein-bottle.rle", 200, "cpu"),
        ("Spaceships/orthogonal.rle", 1_000, "gpu"),
    ] {
        assert!(agrees_after(generations, &Path::new(COLLECTION).join("Life").join(name), backend), "{name}");
    }
}

#[test]
#[ignore = "takes a quarter of an hour, half of it for Golly's endless tube"]
fn all_of_gollys_life_patterns_agree_at_generation_10000() {
    let files = pattern_files(&Path::new(COLLECTION).join("Life"));
    assert!(files.iter().filter(|file| agrees_after(10_000, file, "cpu")).count() >= 140);
}
