//! Checks heat, volatility and the maps of periods against published values, and the export of a census.

use super::*;
use crate::life::pattern::library::cells_of;

/// An oscillator by Noam Elkies, 1995, whose parts have several periods.
const PI_ORBITAL: &str = "\
    14b2o10b2o$13bo2bo8bo2bo$13b3o2b6o2b3o$16b2o6b2o$15bo10bo$15b2obo4bob2o$20b2o$12bo25b2o10bo$\
    7b4o3bo4bo6bo11b2o10bo$10bo3bo2b5o2bo3b4o18bo$14bo2b5o2bo3bo20b2o$11bo6b3o3bo22bo$12b2o5bo7bo18bo4bo$\
    25b2o19bo9b2o$48b3o5bobo$53b2obobo$53bobobo$55bo$35b2o11bo5bo2bo$7b2o26bobo10b2o4bo$7b2o28b2o9bo5bo3bo$\
    35bobo16bo3bo$20b2o13b2o17bo$23bobo28bo2bo$25bo21b3o5bo$23bo21bo7bobobo$19bo25bo4bo2b2obobo$\
    9bo10b2o24bo9bobo$9bo38b2o6b2o$9bo39bo$b2o6b2o38bo$obo9bo36bo$obob2o2bo4bo$bobobo7bo$3bo5b3o$bo2bo$4bo$o3bo$\
    o3bo5bo39b2o$4bo4b2o39b2o$bo2bo5bo$3bo$bobobo$obob2o$obo5b3o$b2o9bo19b2o$7bo4bo18bo7bo5b2o$11bo22bo3b3o6bo$\
    8b2o20bo3bo2b5o2bo$8bo18b4o3bo2b5o2bo3bo$8bo10b2o11bo6bo4bo3b4o$8bo10b2o25bo$37b2o$32b2obo4bob2o$32bo10bo$\
    33b2o6b2o$30b3o2b6o2b3o$30bo2bo8bo2bo$31b2o10b2o!";

fn measured(id: &str, period: u32) -> Oscillation {
    Oscillation::of(&Rule::CONWAY, &cells_of(id), period, &|| true).unwrap()
}

#[test]
fn oscillators_have_the_heat_and_volatility_that_lifewiki_gives() {
    // The values are the heat, the volatility and the strict volatility.
    for (id, period, published) in [
        ("blinker", 2, "4.0 0.80 0.80"),
        ("beacon", 2, "2.0 0.25 0.25"),
        ("toad", 2, "8.0 0.80 0.80"),
        ("pulsar", 3, "42.7 0.73 0.73"),
        ("mold", 4, "7.0 0.63 0.53"),
        ("figure-eight", 8, "16.5 1.00 1.00"),
        ("pentadecathlon", 15, "22.4 1.00 1.00"),
        (PI_ORBITAL, 168, "270.7 0.91 0.61"),
    ] {
        let Oscillation { heat, map, .. } = measured(id, period);
        let map = map.unwrap();
        assert_eq!(
            format!("{heat:.1} {:.2} {:.2}", map.volatility(), map.strict_volatility()),
            published,
            "{id}"
        );
    }
    let pulsar = measured("pulsar", 3);
    let map = pulsar.map.unwrap();
    assert_eq!((map.rotor(), map.stator(), pulsar.population), (64, 24, [48, 72]));
}

#[test]
fn a_map_has_the_period_of_each_cell() {
    // A blinker beside a block, taken for an oscillator of period 4.
    let cells = drawn("OOO...OO ......OO");
    let map = Oscillation::of(&Rule::CONWAY, &cells, 4, &|| true).unwrap().map.unwrap();
    let rows = map.periods.chunks(map.size.width as usize);
    let rows: Vec<String> = rows.map(|row| row.iter().map(u32::to_string).collect()).collect();
    assert_eq!(rows, ["02000000", "21200011", "02000011"]);
    assert_eq!(map.strict_volatility(), 0.0);
}

#[test]
fn a_ship_has_heat_but_no_map_and_what_does_not_repeat_has_neither() {
    for (id, heat) in [("glider", 4.0), ("lwss", 11.0)] {
        let ship = measured(id, 4);
        assert!(ship.heat == heat && ship.map.is_none(), "{id}");
    }
    assert!(Oscillation::of(&Rule::CONWAY, &cells_of("pulsar"), 2, &|| true).is_none());
    assert!(Oscillation::of(&Rule::CONWAY, &cells_of("gosper-gun"), 30, &|| true).is_none());
}

fn zoo(ids: &[&str]) -> Cells {
    let mut cells = Cells::over(Topology::PLANE.extent());
    for (id, index) in ids.iter().zip(0..) {
        cells.overlay(&cells_of(id), 60 * index, 0);
    }
    cells
}

#[test]
fn a_census_is_written_as_a_table() {
    let mut csv = Vec::new();
    census(&PLANE, &zoo(&["block", "block", "glider", "r-pentomino"])).write_csv("a, b", &mut csv).unwrap();
    let expected = r#"apgcode,name,kind,period,speed,count,x,y,generation,rule,command
xs4_33,"Block",still life,1,,2,0,0,0,"B3/S23","a, b"
xq4_153,"Glider",spaceship,4,"c/4",1,121,0,0,"B3/S23","a, b"
,,active,,,1,181,0,0,"B3/S23","a, b"
"#;
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}

#[test]
fn the_pattern_of_a_census_has_one_of_each_object_however_long_it_runs() {
    let ids = [
        "block",
        "block",
        "pulsar",
        "pentadecathlon",
        "galaxy",
        "glider",
        "lwss",
        "hwss",
        "loafer",
        "canada-goose",
    ];
    let counted = census(&PLANE, &zoo(&ids));
    let mut expected: Vec<_> = counts(&counted).into_iter().map(|(code, _)| (code, 1)).collect();
    expected.sort_by_key(|(code, _)| (code.len(), *code));
    let pattern = placed(&PLANE, &counted.one_of_each(), CellPos::ORIGIN);
    for generations in [0, 1001] {
        assert_holds(&PLANE, &advanced(&PLANE, &pattern, generations), &expected);
    }
}
