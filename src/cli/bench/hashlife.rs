//! Timing runs to distant generations on the plane, as whole commands on one thread. The automatic choice of
//! algorithm is compared with the better fixed algorithm, and with Golly's HashLife.

use std::ffi::OsString;

use super::case::BenchCase;
use super::{golly, process};
use crate::life::engine::Algorithm;

/// Each pattern's name, its path among Golly's patterns, and the exponent n of the 2^n generations to run.
const PATTERNS: [(&str, &str, u32); 5] = [
    ("linear-propagator", "HashLife/linear-propagator-p237228340.mc.gz", 23),
    ("unlimited-novelty", "HashLife/unlimited-novelty.mc", 17),
    ("gotts-dots", "HashLife/gotts-dots.mc", 40),
    ("metapixel-gun", "HashLife/metapixel-p216-gun.mc.gz", 24),
    ("twinprimes", "Life/Miscellaneous/twinprimes.rle", 20),
];

/// A `shrink` above 1 divides the soup's side, and takes the cube root of the generations.
pub fn cases(hardware: &str, shrink: u32) -> Vec<BenchCase> {
    let generations = |exponent: u32| 1u64 << if shrink > 1 { exponent / 3 } else { exponent };
    let side = 4096 / shrink;
    let soup = ["--size", &format!("{side}x{side}"), "--soup", "0.5"].map(OsString::from);
    let mut cases = Vec::new();
    for (name, file, exponent) in PATTERNS {
        let Some(file) = golly::pattern_path(file).filter(|_| golly::is_installed()) else { continue };
        let golly_case = format!("golly/leap/{name}");
        let input = [file.clone().into()];
        let generations = generations(exponent);
        cases.push(BenchCase::new(golly_case.clone(), &[], move || golly::hashlife(&file, generations)));
        cases.extend(fixed_and_auto(
            hardware,
            name,
            &input,
            generations,
            Algorithm::HashLife,
            Some(&golly_case),
        ));
    }
    cases.extend(fixed_and_auto(
        hardware,
        "acorn",
        &["acorn".into()],
        generations(30),
        Algorithm::HashLife,
        None,
    ));
    cases.extend(fixed_and_auto(hardware, "soup", &soup, generations(13), Algorithm::Tiles, None));
    cases
}

/// Returns two cases of `lifefield run` on the arguments `input`: one with the algorithm that is `better` for
/// it, and one with the automatic choice.
fn fixed_and_auto(
    hardware: &str,
    name: &str,
    input: &[OsString],
    generations: u64,
    better: Algorithm,
    golly_case: Option<&str>,
) -> [BenchCase; 2] {
    let case = |name: String, baselines: &[&str], algorithm: &str| {
        let options = format!(
            "--edges plane --backend cpu --threads 1 --algorithm {algorithm} --generations {generations}"
        );
        let mut arguments = vec![OsString::from("run")];
        arguments.extend_from_slice(input);
        arguments.extend(options.split(' ').map(OsString::from));
        let hardware = hardware.to_owned();
        BenchCase::new(name, baselines, move || {
            process::prepare(hardware.clone(), std::env::current_exe()?, arguments.clone(), generations)
        })
    };
    let fixed_case = format!("cpu/leap/{name}/{better}");
    let mut baselines = vec![fixed_case.as_str()];
    baselines.extend(golly_case);
    [case(fixed_case.clone(), &[], better.name()), case(format!("cpu/leap/{name}"), &baselines, "auto")]
}
