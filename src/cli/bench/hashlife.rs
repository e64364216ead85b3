//! Far generations on the plane, as whole commands on one thread: the automatic choice of algorithm, each
//! fixed one that has a chance, and Golly's HashLife.

use std::ffi::OsString;

use super::{BenchCase, golly, process};
use crate::life::engine::Algorithm;

/// Each with its place among Golly's patterns, and the power of two to run to.
const PATTERNS: [(&str, &str, u32); 5] = [
    ("linear-propagator", "HashLife/linear-propagator-p237228340.mc.gz", 23),
    ("unlimited-novelty", "HashLife/unlimited-novelty.mc", 17),
    ("gotts-dots", "HashLife/gotts-dots.mc", 40),
    ("metapixel-gun", "HashLife/metapixel-p216-gun.mc.gz", 24),
    ("twinprimes", "Life/Miscellaneous/twinprimes.rle", 20),
];

pub fn cases(hardware: &str, shrink: u32) -> Vec<BenchCase> {
    let generations = |exponent: u32| 1u64 << if shrink > 1 { exponent / 3 } else { exponent };
    let side = 4096 / shrink;
    let soup = ["--size", &format!("{side}x{side}"), "--soup", "0.5"].map(OsString::from);
    let mut cases = Vec::new();
    for (name, file, exponent) in PATTERNS {
        let Some(file) = golly::pattern_path(file).filter(|_| golly::is_installed()) else { continue };
        let (golly, input, generations) =
            (format!("golly/leap/{name}"), [file.clone().into()], generations(exponent));
        cases.push(BenchCase::new(golly.clone(), &[], move || golly::hashlife(&file, generations)));
        cases.extend(own(hardware, name, &input, generations, Algorithm::HashLife, &golly));
    }
    cases.extend(own(hardware, "acorn", &["acorn".into()], generations(30), Algorithm::HashLife, ""));
    cases.extend(own(hardware, "soup", &soup, generations(13), Algorithm::Tiles, ""));
    cases
}

/// With the `better` fixed algorithm, and with none given.
fn own(
    hardware: &str,
    name: &str,
    input: &[OsString],
    generations: u64,
    better: Algorithm,
    golly: &str,
) -> [BenchCase; 2] {
    let fixed = format!("cpu/leap/{name}/{better}");
    let case = |name: String, baselines: &[&str], algorithm: &str| {
        let options = format!(
            "--edges plane --backend cpu --threads 1 --algorithm {algorithm} --generations {generations}"
        );
        let arguments: Vec<_> = ["run".into()]
            .into_iter()
            .chain(input.to_vec())
            .chain(options.split(' ').map(OsString::from))
            .collect();
        let hardware = hardware.to_owned();
        BenchCase::new(name, baselines, move || {
            process::prepare(hardware.clone(), std::env::current_exe()?, arguments.clone(), generations)
        })
    };
    [case(fixed.clone(), &[], better.name()), case(format!("cpu/leap/{name}"), &[golly, &fixed], "auto")]
}
