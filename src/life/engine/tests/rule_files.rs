//! Rule files, both as bitwise logic and looked up cell by cell.

use super::families::{assert_all_agree, with_states, world_for};
use super::*;
use crate::life::world::random_tables::{RandomTable, any_table, looked_up_rule};
use crate::life::world::reference::{any_topology, rule, state_soup};

#[test]
fn tiles_equal_the_reference_in_every_kind_of_world() {
    let backends: Vec<_> = Simd::available().into_iter().map(cpu).collect();
    let bounded =
        any_topology(prop_oneof![1i64..70, 440i64..460], prop_oneof![4 => 1i64..70, 1 => 500i64..520]);
    let endless = prop::sample::select(["", "T0,31", "P45,0"].map(topology).to_vec());
    let shapes = prop_oneof![3 => bounded, 1 => endless];
    check(40, (any_table(), shapes, any::<u64>(), 1u64..36), |(table, shape, seed, generations)| {
        assert_all_agree(&world_for(table.rule(), shape), &backends, seed, generations);
    });
}

#[test]
fn hashlife_equals_the_reference() {
    let shapes = prop::sample::select(["", "T64", "T100,37"].map(topology).to_vec());
    check(20, (any_table(), shapes, any::<u64>()), |(table, shape, seed)| {
        let mut engine = with_states(&world_for(table.rule(), shape), &hashlife(Simd::best()), seed);
        assert_steps_exactly(&mut engine, &[1, 2, 37]);
    });
}

#[test]
fn the_gpu_equals_the_reference() {
    for (rule, suffix, backend) in [
        (rule("WireWorld"), "K230*,60", gpu()),
        (rule("WireWorld"), "P230,485", paged_gpu(KernelShape::FOR_SOFTWARE)),
        (looked_up_rule(false), "", gpu()),
        (looked_up_rule(true), "P230,50", gpu()),
    ] {
        let world = World { topology: topology(suffix), rule };
        assert_steps_exactly(&mut with_states(&world, &backend, 5), &[1, 19]);
    }
}

#[test]
fn a_change_between_rule_files_forgets_the_old_results() {
    let rules = [0, 1].map(|seed| RandomTable::new(("vonNeumann", "rotate4"), 4, 6, false, seed).rule());
    for backend in [cpu(Simd::best()), hashlife(Simd::best())] {
        let soup = state_soup(Size { width: 40, height: 40 }, 4, 2);
        let mut engine = engine_with(&conway("T64").with_rule(rule("WireWorld")), &backend, &soup, 0, 0);
        for rule in [&rules[0], &rules[1], &rule("Star Wars"), &rules[0]] {
            engine.set_rule(rule).unwrap();
            engine.paste(&soup, 0, 0, PasteMode::Copy).unwrap();
            assert_steps_exactly(&mut engine, &[8]);
        }
    }
}

#[test]
fn hashlife_gives_the_same_cells_with_little_memory_and_many_threads() {
    let world = conway("T128").with_rule(looked_up_rule(false));
    let mut tiles = with_states(&world, &cpu(Simd::best()), 3);
    tiles.advance(150).unwrap();
    let mut roomy = with_states(&world, &hashlife(Simd::best()), 3);
    let budget = 1 << 20;
    let mut tight = with_states(&world, &Backend { memory_limit: Some(budget), ..hashlife(Simd::best()) }, 3);
    for engine in [&mut roomy, &mut tight] {
        engine.advance(150).unwrap();
        assert_holds(engine, &everything(&mut tiles));
    }
    assert!(roomy.cell_memory() > 4 * budget, "{}", roomy.cell_memory());
}
