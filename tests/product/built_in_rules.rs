//! The built-in rules and Wolfram's rules agree with Golly's own.

use std::path::Path;

use crate::bgolly::{self, size_and_cells};
use crate::program::{Sandbox, succeeded};

/// Returns RLE of a square in which every other cell, on average, has a random one of the `states`.
fn soup(rule: &str, states: u32) -> String {
    const SIDE: u32 = 60;
    let symbol = |index: u32| {
        let random = crc32fast::hash(format!("{rule} {}", index * index).as_bytes());
        match random % (2 * states) {
            state @ 1..=24 if state < states => char::from(b'@' + state as u8).to_string(),
            state @ 25.. if state < states => format!("p{}", char::from(b'@' + state as u8 - 24)),
            _ => ".".to_owned(),
        }
    };
    let rows: Vec<String> =
        (0..SIDE).map(|row| (row * SIDE..(row + 1) * SIDE).map(symbol).collect()).collect();
    format!("x = {SIDE}, y = {SIDE}, rule = {rule}\n{}!\n", rows.join("$\n"))
}

/// Runs `soup.rle` for 40 generations with further `options`, and returns the result as RLE.
fn run_built_in(sandbox: &Sandbox, options: &str) -> String {
    let mut run = sandbox.command("run soup.rle --generations 40 --out ours.rle --backend cpu");
    // The rule files of an installed Golly would be found before the built-in ones.
    run.args(options.split_whitespace()).env("LIFEFIELD_GOLLY_DIR", sandbox.path("no-golly"));
    succeeded(run.output().unwrap());
    sandbox.read("ours.rle")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn soups_evolve_as_in_golly() {
    const RULE_LOADER: &str = "RuleLoader -s /usr/share/golly/Rules/";
    for (rule, states, algorithm) in [
        ("WireWorld", 4, RULE_LOADER),
        ("Langtons-Ant", 10, RULE_LOADER),
        ("LangtonsAnt_LLRR", 20, RULE_LOADER),
        ("JvN29", 29, "JvN"),
        ("Nobili32", 32, "JvN"),
        ("Hutton32", 32, "JvN"),
        ("W30", 2, "QuickLife"),
        ("W110", 2, "QuickLife"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("soup.rle", soup(rule, states));
        bgolly::output(&sandbox, &format!("-a {algorithm} -m 40 -o golly.rle"), Path::new("soup.rle"));
        let ours = run_built_in(&sandbox, "");
        assert!(ours.contains(&format!("rule = {rule}\n")), "{ours}");
        assert_eq!(size_and_cells(&ours), size_and_cells(&sandbox.read("golly.rle")), "{rule}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn golly_reads_the_files_of_the_built_in_rules() {
    for (rule, states) in [("WireWorld", 4), ("LangtonsAnt_RNUL", 20), ("Hutton32", 32)] {
        let sandbox = Sandbox::new();
        sandbox.write("soup.rle", soup(rule, states));
        let ours = run_built_in(&sandbox, "--carry-rule always");
        let (cells, rule_file) = ours.split_at(ours.find("@RULE").unwrap());
        sandbox.write(&format!("{rule}.rule"), rule_file);
        bgolly::output(&sandbox, "-a RuleLoader -s ./ -m 40 -o golly.rle", Path::new("soup.rle"));
        assert_eq!(size_and_cells(cells), size_and_cells(&sandbox.read("golly.rle")), "{rule}");
    }
}
