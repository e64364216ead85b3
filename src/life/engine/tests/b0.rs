//! B0 rules: compared with their literal meaning, and with sleeping tiles and HashLife's leaps.

use super::*;
use crate::life::world::reference::{cells_from, rule, soup_cells};

/// A B0 rule whose two halves, for even and for odd generations, are calm enough to leave oscillators behind.
const CALM: &str = "B01245/S0125";

fn world(text: &str, suffix: &str) -> World {
    World { topology: topology(suffix), rule: rule(text) }
}

#[test]
fn the_cells_are_those_that_differ_from_the_literal_background() {
    let size = Size { width: 70, height: 50 };
    let soup = soup_cells(size, 0.3, 1);
    let complement = |cells: &Cells| cells_from(size, |spot| !cells.get(spot));
    for backend in both() {
        for (text, starts_alive) in [("B03/S23", false), ("B0123478/S01234678", true)] {
            let golly = world(text, "T70,50");
            let literal = golly.with_rule(golly.rule.table().unwrap().with_literal_b0());
            let start = if starts_alive { complement(&soup) } else { soup.clone() };
            let mut engine = engine_with(&golly, &backend, &soup, 0, 0);
            let mut literal_engine = engine_with(&literal, &backend, &start, 0, 0);
            assert_steps_exactly(&mut literal_engine, &[21]);
            engine.advance(21).unwrap();
            assert_holds(&mut engine, &complement(&everything(&mut literal_engine)));
        }
    }
}

#[test]
fn alternating_rules_are_exact_in_every_kernel_from_either_parity() {
    let soup = soup_cells(Size { width: 60, height: 500 }, 0.4, 2);
    let columns = || paged_gpu(KernelShape::FOR_SOFTWARE);
    for backend in and_gpu(both(), columns) {
        for (text, suffix) in [("B03/S23", "P60,500"), ("B02-a3/S2i3", "P0,500")] {
            let mut engine = engine_with(&world(text, suffix), &backend, &soup, 0, 0);
            assert_steps_exactly(&mut engine, &[3, 36, 1, 33]);
        }
    }
}

#[test]
fn sleeping_and_leaping_keep_to_the_parity() {
    let soup = soup_cells(Size { width: 12, height: 12 }, 0.5, 3);
    for backend in all_three() {
        let mut engine = engine_with(&world(CALM, ""), &backend, &soup, -5, -5);
        assert_steps_exactly(&mut engine, &[1, 1, 1, 90, 7, 7, 64, 1, 64]);
        assert!(!engine.is_extinct());
        // The same cells at a generation of the other parity have another future.
        engine.set_generation(1001.into());
        assert_steps_exactly(&mut engine, &[64, 3]);
    }
}

#[test]
fn an_antilife_glider_leaps_as_a_glider_does() {
    let [antilife, life] = ["B0123478/S01234678", "B3/S23"].map(|text| {
        let mut engine = engine_with(&world(text, ""), &hashlife(Simd::best()), &drawn(GLIDER), 0, 0);
        engine.advance((1 << 40) + 1).unwrap();
        (engine.population(), engine.checksum())
    });
    assert_eq!(antilife, life);
}

#[test]
fn an_empty_world_is_extinct_unless_b0_is_literal() {
    let backend = cpu(Simd::best());
    let golly = world("B03/S23", "T9,9");
    assert!(Engine::new(&golly, &backend).unwrap().is_extinct());
    let mut literal =
        Engine::new(&golly.with_rule(golly.rule.table().unwrap().with_literal_b0()), &backend).unwrap();
    assert_eq!((literal.advance(1), literal.population()), (Ok(1), 81.into()));
}

#[test]
fn a_soup_that_takes_an_empty_world_from_hashlife_keeps_the_parity() {
    let auto = Backend { algorithm: None, ..cpu(Simd::best()) };
    let mut engine = Engine::new(&world(CALM, ""), &auto).unwrap();
    engine.pin_algorithm(Some(Algorithm::HashLife)).unwrap();
    engine.pin_algorithm(None).unwrap();
    engine.set_generation(1.into());
    engine.fill(rect(0, 0, 20, 20), Fill::Soup(SOUP)).unwrap();
    assert_eq!(engine.algorithm(), Algorithm::Tiles);
    assert_steps_exactly(&mut engine, &[1, 2]);
}
