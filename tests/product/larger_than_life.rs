//! Larger than Life on the command line and in the library.

use std::path::Path;

use lifefield::Rule;
use serde_json::json;

use crate::bgolly::{self, size_and_cells};
use crate::program::Sandbox;

/// A bug that moves five cells to the right in six generations.
pub const BUG: &str = "x = 10, y = 10, rule = R5,C2,S33-57,B34-45\n\
    3b3o$2b6o$b9o$2o3b5o$o4b5o$o4b5o$2o3b5o$b9o$2b6o$3b3o!";

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Golly")]
fn soups_run_as_in_golly() {
    let sandbox = Sandbox::new();
    // Debian's Golly knows only MCell's spelling.
    for rule in [
        "R5,C0,M1,S34..58,B34..45,NM:T70,50",
        "R4,C0,M1,S41..81,B41..81,NM:P61,47",
        "R3,C5,M0,S4..12,B6..10,NN:T45,64",
        "R6,C0,M1,S60..137,B70..137,NC:T48,48",
    ] {
        sandbox
            .succeeds(&format!("run --rule {rule} --soup 0.5 --generations 0 --backend cpu --out start.rle"));
        let report = sandbox.json("run start.rle --generations 12 --backend cpu --out end.rle");
        assert!(report["population"].as_u64().unwrap() > 0, "{rule}");
        let expected = bgolly::rle_at(&sandbox, Path::new("start.rle"), 12);
        assert_eq!(size_and_cells(&sandbox.read("end.rle")), size_and_cells(&expected), "{rule}");
    }
}

#[test]
fn a_bug_has_settled_from_the_start() {
    let sandbox = Sandbox::new();
    sandbox.write("bug.rle", BUG);
    let report = sandbox.json("run bug.rle --until-stable --backend cpu");
    assert_eq!(
        [&report["stable_at"], &report["period"], &report["object_period"]],
        [&json!(0), &json!(6), &json!(6)]
    );
    let report = sandbox.json("run bug.rle --size 41x40 --until-stable --backend cpu");
    assert_eq!([&report["stable_at"], &report["period"]], [&json!(0), &json!(6 * 41)]);
}

#[test]
fn what_cannot_run_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("bug.rle", BUG);
    for options in ["--algorithm hashlife", "--edges klein --size 40x40", "--census"] {
        let output = sandbox
            .command(&format!("run bug.rle --generations 1 --backend cpu {options}"))
            .output()
            .unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Larger than Life")
        );
    }
}

#[test]
fn a_save_keeps_a_long_custom_neighbourhood() {
    let sandbox = Sandbox::new();
    let rule = format!("R150,C0,S1,B1,N@{}1", "0".repeat(301 * 301 / 4 - 1));
    sandbox.write("wide.rle", format!("x = 2, y = 1, rule = {rule}\n2o!"));
    sandbox.succeeds("run wide.rle --generations 0 --backend cpu --save wide --out wide.lifefield");
    for source in ["--load wide", "wide.lifefield"] {
        assert!(sandbox.json(&format!("run {source} --generations 0 --backend cpu"))["rule"] == rule);
    }
}

#[test]
fn equal_rules_keep_their_spellings_in_the_library() {
    let spellings = ["R5,C0,S33-57,B34-45", "R5,C0,M1,S34..58,B34..45,NM"];
    let rules = spellings.map(|text| text.parse::<Rule>().unwrap());
    assert_eq!(rules[0], rules[1]);
    assert_eq!(rules.map(|rule| rule.to_string()), spellings);
}
