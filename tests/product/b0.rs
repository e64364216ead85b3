//! B0 rules have Golly's meaning: the cells that count are those that differ from the background.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::bgolly::{self, size_and_cells};
use crate::program::Sandbox;

/// Golly's suffix for each kind of world. The first is the plane.
const WORLDS: [&str; 11] = [
    "",
    ":T41,30",
    ":T40+3,31",
    ":T0,21",
    ":P37,30",
    ":P30,0",
    ":K40*,31",
    ":K31,40*+1",
    ":C36,29",
    ":S33",
    ":T470,40",
];

/// Generates B0 rules with random neighbour counts in all three neighbourhoods, some of them isotropic.
fn any_b0_rule() -> impl Strategy<Value = String> {
    let neighbourhood = prop::sample::select(vec![(8, ""), (8, ""), (8, ""), (6, "H"), (4, "V")]);
    (neighbourhood, any::<u16>(), any::<u16>(), any::<bool>()).prop_map(
        |((neighbours, mark), birth, survival, has_letters)| {
            let counts = |mask: u16| {
                (0..=neighbours)
                    .filter(|count| mask >> count & 1 == 1)
                    .map(|count| count.to_string())
                    .collect::<String>()
            };
            let birth = counts(birth | 1);
            let birth = if has_letters && neighbours == 8 {
                birth.replace('2', "2-a").replace('4', "4eit")
            } else {
                birth
            };
            format!("B{birth}/S{}{mark}", counts(survival))
        },
    )
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn files_go_to_golly_and_back_in_every_kind_of_world() {
    let config = Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let mut runner = TestRunner::new(config);
    for (index, suffix) in WORLDS.iter().cycle().take(4 * WORLDS.len()).enumerate() {
        let case = (any_b0_rule(), any::<u32>(), 0u64..8, 1u64..40);
        let (rule, seed, first, more) =
            prop::strategy::ValueTree::current(&case.new_tree(&mut runner).unwrap());
        // Only a few cases run on the GPU, because it compiles a kernel for each rule.
        let engine = match (index % 14, *suffix) {
            (5, _) => "--backend gpu",
            (_, "") if index > 0 => "--backend cpu --algorithm hashlife",
            _ => "--backend cpu",
        };
        let world = if suffix.is_empty() { "--edges plane --size 30x30" } else { "" };
        let sandbox = Sandbox::new();
        let case = format!("{rule}{suffix} from {first} for {more}, seed {seed}, {engine}");
        let start =
            format!("run --rule {rule}{suffix} {world} --soup 0.4 --seed {seed} --generations {first}");
        let first =
            sandbox.json(&format!("{start} --out ours.rle --backend cpu"))["generation"].as_u64().unwrap();
        let continued = |file: &str, from: u64| {
            sandbox.succeeds(&format!("run {file} --generations {more} --out later.rle {engine}"));
            let expected = bgolly::rle_at(&sandbox, Path::new(file), from + more);
            assert_eq!(
                size_and_cells(&sandbox.read("later.rle")),
                size_and_cells(&expected),
                "{file} of {case}"
            );
            expected
        };
        // The RLE that bgolly writes has no generation, so the second run starts at 0.
        sandbox.write("theirs.rle", continued("ours.rle", first));
        continued("theirs.rle", 0);
    }
}

#[test]
fn an_antilife_glider_stays_a_glider() {
    let result = Sandbox::new().json("run glider --rule AntiLife --generations 1001 --census --backend cpu");
    assert_eq!((&result["population"], &result["edges"]), (&5.into(), &"plane".into()));
    assert_eq!(result["census"][0]["apgcode"], "xq4_153");
}
