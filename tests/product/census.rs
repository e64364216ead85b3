//! `run --census`, and apgcodes in place of files.

use serde_json::json;

use crate::program::{BACKENDS, Sandbox};

#[test]
fn the_census_is_the_same_on_every_engine() {
    let sandbox = Sandbox::new();
    let census = |engine: &str| {
        sandbox.json(&format!("run r-pentomino --edges plane --generations 1200 --census {engine}"))["census"]
            .take()
    };
    let expected = census("--algorithm hashlife");
    assert_eq!((&expected[0]["name"], &expected[0]["count"]), (&json!("Block"), &json!(8)));
    assert_eq!(expected.as_array().unwrap().len(), 7);
    for backend in BACKENDS {
        assert_eq!(census(&format!("--algorithm tiles --backend {backend}")), expected);
    }
}

#[test]
fn an_apgcode_opens_and_is_found_where_it_was_put() {
    let sandbox = Sandbox::new();
    let line = "run xp2_7 --size 40x30 --at 39,7 --generations 0 --census";
    let report = sandbox.json(line);
    assert_eq!(
        report["census"],
        json!([{"apgcode": "xp2_7", "name": "Blinker", "count": 1, "at": {"x": 39, "y": 9}}])
    );
    let table = "\
Count  Name     One is at  apgcode
    1  Blinker  39,9       xp2_7
Objects: 1. Kinds: 1. Cells still active: 0. Cells not identified: 0.
";
    assert!(sandbox.succeeds(line).ends_with(table));
}

#[test]
fn active_cells_have_no_apgcode() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("run r-pentomino --generations 0 --census");
    assert_eq!((&report["census"][0]["apgcode"], &report["census"][0]["count"]), (&json!(null), &json!(1)));
    assert_eq!((&report["active_cells"], &report["unidentified_cells"]), (&json!(5), &json!(0)));
    assert_eq!(sandbox.json("run diehard --generations 200 --census")["census"], json!([]));
    assert!(sandbox.json("run glider --generations 0").get("census").is_none());
}

#[test]
fn generations_objects_are_counted_unless_the_rule_has_b0() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("run xq1_03_3 --rule /2/3 --size 30x20 --until-stable --census --backend cpu");
    assert_eq!(
        json!([report["census"][0]["apgcode"], report["period"], report["object_period"]]),
        json!(["xq1_03_3", 30, 1])
    );
    assert!(sandbox.fails("run glider --rule 23/03/3 --size 9x9 --generations 1 --census", 1).contains("B0"));
}
