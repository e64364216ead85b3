//! Timing runs to distant generations, as whole commands. The automatic choice of algorithm is compared with the better
//! fixed algorithm and with Golly's HashLife, all threads with one, and a torus with the plane.

use std::ffi::OsString;

use super::case::BenchCase;
use super::{golly, process};
use crate::life::engine::Algorithm;

struct LargePattern {
    name: &'static str,
    /// Its path among Golly's patterns.
    file: &'static str,
    /// It runs for 2^this generations against Golly.
    exponent: u32,
    /// The exponent of a longer run, on which numbers of threads are compared.
    long_exponent: u32,
}

const PATTERNS: [LargePattern; 5] = [
    LargePattern {
        name: "linear-propagator",
        file: "HashLife/linear-propagator-p237228340.mc.gz",
        exponent: 23,
        long_exponent: 25,
    },
    LargePattern {
        name: "unlimited-novelty",
        file: "HashLife/unlimited-novelty.mc",
        exponent: 17,
        long_exponent: 22,
    },
    LargePattern { name: "gotts-dots", file: "HashLife/gotts-dots.mc", exponent: 40, long_exponent: 50 },
    LargePattern {
        name: "metapixel-gun",
        file: "HashLife/metapixel-p216-gun.mc.gz",
        exponent: 24,
        long_exponent: 26,
    },
    LargePattern {
        name: "twinprimes",
        file: "Life/Miscellaneous/twinprimes.rle",
        exponent: 20,
        long_exponent: 21,
    },
];
/// Patterns with many states: a name, the path among Golly's patterns, Golly's algorithm, and the exponent of the
/// generations. The first four come with Golly 5 only.
const MANY_STATE_PATTERNS: [(&str, &str, &str, u32); 9] = [
    ("fractal-envelope", "Non-Totalistic/Replicators/fractal-envelope.rle", "Super", 18),
    ("crystal-cathedral", "Super/crystal-cathedral-09-novelty.rle", "Super", 19),
    ("exploratorium", "Super/exploratorium.rle.gz", "Super", 13),
    ("p8009-gun", "Generations/p8009-gun.rle", "Generations", 20),
    ("rule-file/primes", "WireWorld/primes.mc", "RuleLoader", 24),
    ("rule-file/devore", "Self-Rep/Devore/Devore-rep.rle", "RuleLoader", 24),
    ("rule-file/sdsr-loop", "Loops/SDSR-Loop.rle", "RuleLoader", 13),
    ("rule-file/jvn-replicator", "Self-Rep/JvN/small-JvN-self-replicator.rle", "JvN", 17),
    ("rule-file/hpp-gas", "Other-Rules/HPP-demo.rle", "RuleLoader", 11),
];

const GALAXY: &str = "HashLife/metapixel-galaxy.mc.gz";

struct LeapCases<'a> {
    hardware: &'a str,
    shrink: u32,
    cases: Vec<BenchCase>,
}

/// A `shrink` above 1 divides the soup's side, and takes the cube root of the generations.
pub fn cases(hardware: &str, threads: usize, shrink: u32) -> Vec<BenchCase> {
    let mut list = LeapCases { hardware, shrink, cases: Vec::new() };
    for pattern in &PATTERNS {
        let Some(file) = golly::pattern_path(pattern.file).filter(|_| golly::is_installed()) else {
            continue;
        };
        let LargePattern { name, exponent, long_exponent, .. } = *pattern;
        let golly_case = format!("golly/leap/{name}");
        let input = [file.clone().into()];
        let generations = list.generations(exponent);
        list.cases.push(BenchCase::new(golly_case.clone(), &[], move || {
            golly::hashlife(&file, "HashLife", generations)
        }));
        list.add_fixed_and_auto(name, &input, exponent, Algorithm::HashLife, Some(&golly_case));
        let one_thread = format!("cpu/threads/{name}/one-thread");
        list.add(one_thread.clone(), &[], &input, long_exponent, "--threads 1");
        list.add(
            format!("cpu/threads/{name}"),
            &[&one_thread],
            &input,
            long_exponent,
            &format!("--threads {threads}"),
        );
    }
    for (name, file, golly_algorithm, exponent) in MANY_STATE_PATTERNS {
        let Some(file) = golly::pattern_path(file).filter(|file| golly::can_leap(file, golly_algorithm))
        else {
            continue;
        };
        let golly_case = format!("golly/leap/{name}");
        let input = [file.clone().into()];
        let generations = list.generations(exponent);
        list.cases.push(BenchCase::new(golly_case.clone(), &[], move || {
            golly::hashlife(&file, golly_algorithm, generations)
        }));
        for (suffix, algorithm) in [("", "auto"), ("/hashlife", "hashlife")] {
            let options = format!("--threads 1 --algorithm {algorithm}");
            list.add(format!("cpu/leap/{name}{suffix}"), &[&golly_case], &input, exponent, &options);
        }
    }
    list.add_fixed_and_auto("acorn", &["acorn".into()], 30, Algorithm::HashLife, None);
    let side = 4096 / shrink;
    let soup = ["--size", &format!("{side}x{side}"), "--soup", "0.5"].map(OsString::from);
    list.add_fixed_and_auto("soup", &soup, 13, Algorithm::Tiles, None);
    if let Some(file) = golly::pattern_path(GALAXY) {
        let input = [file.into()];
        list.add("cpu/galaxy/plane".to_owned(), &[], &input, 24, "--edges plane");
        for size in ["65536x65536", "65537x65535"] {
            list.add(
                format!("cpu/galaxy/{size}"),
                &["cpu/galaxy/plane"],
                &input,
                24,
                &format!("--size {size}"),
            );
        }
    }
    list.cases
}

impl LeapCases<'_> {
    fn generations(&self, exponent: u32) -> u64 {
        1 << if self.shrink > 1 { exponent / 3 } else { exponent }
    }

    /// Adds two cases on the plane and on one thread: one with the algorithm that is `better` for `input`, and one with
    /// the automatic choice.
    fn add_fixed_and_auto(
        &mut self,
        name: &str,
        input: &[OsString],
        exponent: u32,
        better: Algorithm,
        golly_case: Option<&str>,
    ) {
        let fixed_case = format!("cpu/leap/{name}/{better}");
        let mut baselines = vec![fixed_case.as_str()];
        baselines.extend(golly_case);
        let options = "--edges plane --threads 1";
        self.add(fixed_case.clone(), &[], input, exponent, &format!("{options} --algorithm {better}"));
        self.add(format!("cpu/leap/{name}"), &baselines, input, exponent, options);
    }

    /// Adds a case of `lifefield run` with the arguments `input` and `options`, for 2^`exponent` generations.
    fn add(&mut self, name: String, baselines: &[&str], input: &[OsString], exponent: u32, options: &str) {
        let generations = self.generations(exponent);
        let mut arguments = vec![OsString::from("run")];
        arguments.extend_from_slice(input);
        arguments.extend(
            format!("{options} --backend cpu --generations {generations}").split(' ').map(OsString::from),
        );
        let hardware = self.hardware.to_owned();
        self.cases.push(BenchCase::new(name, baselines, move || {
            process::prepare(hardware.clone(), std::env::current_exe()?, arguments.clone(), generations)
        }));
    }
}
