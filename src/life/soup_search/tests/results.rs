//! What the CPU finds, against apgsearch and Catagolue.

use super::*;
use crate::life::analysis::ObjectFinder;
use crate::life::engine::SmallTileStepper;
use crate::life::pattern::Pattern;
use crate::life::soup_search::arena::Arena;
use crate::life::soup_search::judge::Judge;
use crate::life::world::CellPos;

#[test]
fn each_soup_leaves_what_it_leaves_in_apgsearch() {
    let results = apgsearch_results();
    for symmetry in SearchSymmetry::all() {
        assert!(results.iter().any(|(plan, _)| plan.symmetry == symmetry), "{symmetry}");
    }
    for (plan, expected) in results {
        let name = format!("{}/{}", plan.rule, plan.symmetry);
        assert_eq!(lines_of(plan), expected, "{name}");
    }
}

#[test]
fn a_soup_is_the_hash_of_its_id() {
    let cells = SearchSoup { id: "k_lifefieldA0".to_owned(), symmetry: SearchSymmetry::default() }
        .cells(&rule("Life"));
    let first_row: String =
        (0..16).map(|col| if cells.get(CellPos { col, row: 0 }) { 'o' } else { '.' }).collect();
    assert_eq!((cells.population(), first_row.as_str()), (129, "o.ooo.o...o...o."));
    assert_eq!("h4_+1".parse(), "D4_+1".parse::<SearchSymmetry>());
    assert!("C3".parse::<SearchSymmetry>().is_err());
}

/// The shares are Catagolue's, and the variances, as multiples of the mean, were measured with apgsearch. They are far
/// above 1 because a long-lived soup makes many objects at once.
fn check_frequencies(soups: u64) {
    let tally = run(plan("Life", "C1", 0..soups)).tally;
    for (code, share, variance) in [
        ("xs4_33", 0.30888, 12.6),
        ("xp2_7", 0.28685, 13.1),
        ("xs6_696", 0.16369, 7.9),
        ("xq4_153", 0.087816, 4.4),
        ("xs7_2596", 0.048294, 2.9),
        ("xs5_253", 0.044649, 2.8),
        ("xs6_356", 0.030762, 1.6),
        ("xs4_252", 0.0097222, 1.4),
        ("xs8_6996", 0.0094565, 1.4),
        ("xp2_7e", 0.0021885, 1.1),
        ("xs12_g8o653z11", 0.0015889, 1.8),
        ("xp2_318c", 0.0006844, 1.0),
        ("xs7_178c", 0.00015608, 1.0),
        ("xq4_6frc", 0.00012834, 1.0),
        ("xs6_39c", 7.5969e-05, 1.0),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 7.0511e-05, 1.0),
        ("xq4_27dee6", 3.3816e-05, 1.0),
    ] {
        let expected = soups as f64 * 21.84 * share;
        let deviations = (tally.kinds[code].count as f64 - expected) / (expected * variance).sqrt();
        assert!(deviations.abs() < 4.0, "{code} is {deviations} standard deviations off");
    }
}

#[test]
fn objects_have_the_frequencies_that_catagolue_has() {
    check_frequencies(20_000);
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn a_million_soups_have_the_frequencies_that_catagolue_has() {
    check_frequencies(1_000_000);
}

#[test]
fn gliders_are_taken_away_only_where_nothing_can_catch_them() {
    for (text, can_escape) in [
        ("Life", true),
        ("HighLife", true),
        ("B37/S238", true),
        ("B3/S234", false),
        ("tlife", true),
        ("B3/S234w", false),
        ("B3/S235a", false),
        ("B3/S2", false),
        ("23/3/3", false),
    ] {
        let rule = search_rule(text);
        assert_eq!(
            gliders::can_escape(rule, &mut ObjectFinder::new(&rule.for_objects())),
            can_escape,
            "{text}"
        );
    }
}

#[test]
fn the_samples_are_the_first_soups_however_many_threads_there_are() {
    let lines = lines_of(plan("Life", "C1", 5..400));
    let tally = run(SearchPlan { threads: 5, ..plan("Life", "C1", 5..400) }).tally;
    assert_eq!(tally.soups, 395);
    for (code, sightings) in &tally.kinds {
        let with_kind = lines.iter().filter(|line| line.contains(&format!(" {code}:")));
        assert!(
            with_kind.take(10).map(|line| line.split(' ').next().unwrap()).eq(&sightings.samples),
            "{code}"
        );
    }
}

#[test]
fn both_switch_engines_get_the_codes_that_catagolue_has() {
    for (index, name) in [(34_513, "Block-laying switch engine"), (466_625, "Glider-producing switch engine")]
    {
        let tally = run(plan("Life", "C1", index..index + 1)).tally;
        let others = tally.kinds.keys().filter(|code| !code.starts_with('x'));
        assert_eq!(others.map(|code| codes::name(code)).collect::<Vec<_>>(), [Some(name)]);
    }
}

#[test]
fn a_long_life_a_late_death_and_a_large_ash_are_recorded() {
    let blocks = format!("{}!", format!("{0}${0}4$", "2o3b".repeat(28)).repeat(28));
    // Lidka lasts 29,055 generations. The first two gliders destroy each other by generation 600, and the others by 596.
    for (rle, code) in [
        ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", "methuselah_29k"),
        ("bo$2bo$3o298$301b3o$301bo$302bo!", "messless_6h"),
        ("bo$2bo$3o296$299b3o$299bo$300bo!", "messless_5h"),
        (&blocks, "megasized_31h"),
    ] {
        let pattern = Pattern::read(rle.as_bytes(), "test", None).unwrap();
        let cells = pattern.cells.flattened().unwrap();
        let object_rule = SearchRule::CONWAY.for_objects();
        let mut judge = Judge::new(SearchRule::CONWAY, &object_rule);
        let mut arena = Arena::new(SmallTileStepper::new(SearchRule::CONWAY.table(), Simd::best()));
        let (case, verdict) = judge.run_alone(&mut arena, &cells);
        judge.add_records(&arena, &case, verdict, || cells.clone().into_owned());
        let codes = judge.found.iter().map(|kind| judge.catalogue.code(*kind));
        assert_eq!(codes.filter(|code| !code.starts_with('x')).collect::<Vec<_>>(), [code]);
    }
}

#[test]
fn a_rule_whose_soups_explode_ends_the_search() {
    let outcome = run(plan("B03/S23", "C1", 0..u64::MAX));
    assert_eq!(outcome.notices.iter().map(Message::key).collect::<Vec<_>>(), ["search-explosive"]);
    // A short search runs to its end, and lists the soups.
    assert_eq!(lines_of(plan("B2/S", "C1", 0..1)), ["k_lifefieldA0 zz_EXPLOSIVE:1"]);
}

#[test]
fn rules_that_cannot_be_searched_are_refused() {
    for (text, key) in [
        ("WireWorld", "search-rule-unsupported"),
        ("R2,C0,S6-9,B7-8", "search-rule-unsupported"),
        ("23/03/3", "search-rule-fills-space"),
    ] {
        assert_eq!(SearchRule::new(&rule(text)).unwrap_err().key(), key);
    }
    assert_eq!(search_rule("LifeHistory"), SearchRule::CONWAY);
}

#[cfg(feature = "window")]
#[test]
fn an_object_is_in_its_place_at_its_birth() {
    use crate::life::engine::{Backend, Engine, PasteMode};
    use crate::life::world::{Rule, Topology, World};

    for (id, code, cells) in
        [("k_lifefieldA9", "xs8_6996", 8), ("k_lifefieldA2", "xq4_153", 5), ("k_lifefieldA0", "xp2_7", 3)]
    {
        let soup = SearchSoup { id: id.to_owned(), symmetry: SearchSymmetry::default() };
        let Birth { generation, rect, .. } = birth_of(SearchRule::CONWAY, &soup, code);
        let placed = soup.pattern(&Rule::CONWAY).place(&Default::default()).unwrap().rect;
        let world = World { topology: Topology::PLANE, rule: Rule::CONWAY };
        let mut engine = Engine::new(&world, &Backend::one_core().unwrap()).unwrap();
        engine.paste(&soup.cells(&Rule::CONWAY), placed.col, placed.row, PasteMode::Or).unwrap();
        engine.advance(generation.into()).unwrap();
        let born = engine.read(rect.unwrap()).unwrap();
        let object_rule = SearchRule::CONWAY.for_objects();
        let findings = ObjectFinder::new(&object_rule).in_cells(&born);
        assert_eq!((born.population(), findings[0].object.as_ref().unwrap().apgcode.as_str()), (cells, code));
        assert!(generation > 0);
    }
}
