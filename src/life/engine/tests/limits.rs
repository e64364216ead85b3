//! Running into limits and faults, and the state in which that leaves the world.

use super::*;
use crate::life::world::MAX_COORDINATE;

#[test]
fn a_world_that_outgrows_its_memory_stays_whole_and_goes_on_elsewhere() {
    let world = conway("").with_rule(reference::rule("B1/S012345678"));
    for backend in both() {
        let tight = Backend {
            memory_limit: Some(if backend.gpu().is_some() { 1 << 20 } else { 200 << 10 }),
            ..backend
        };
        let [mut engine, mut roomy] =
            [&tight, &cpu(Simd::best())].map(|backend| engine_with(&world, backend, &drawn("O"), 0, 0));
        match engine.advance(100_000).unwrap_err() {
            Fault::GpuFull { .. } => assert!(tight.gpu().is_some()),
            fault => assert!(matches!(fault, Fault::MemoryFull(_)) && tight.gpu().is_none()),
        }
        assert!(*engine.generation() > 100 && engine.cell_memory() <= tight.memory_limit.unwrap());
        let mut moved = engine.copy_to(roomy.backend()).unwrap();
        moved.advance(40).unwrap();
        roomy.advance_towards(moved.generation(), Duration::MAX).unwrap();
        assert_eq!(moved.checksum(), roomy.checksum());
    }
}

#[test]
fn a_vast_fill_is_refused_and_a_vast_clearing_is_not() {
    for backend in both() {
        let mut engine = engine_with(&conway(""), &backend, &drawn(GLIDER), 0, 0);
        let vast = rect(1, -(1 << 59), 1 << 60, 1 << 60);
        assert!(engine.fill(vast, Fill::Invert).is_err() && engine.fill(vast, Fill::Soup(SOUP)).is_err());
        assert_eq!(engine.read(vast).unwrap().population(), 4);
        engine.fill(vast, Fill::Dead).unwrap();
        assert_eq!(engine.bounds(), Ok(Some(rect(0, 2, 1, 1))));
    }
}

#[test]
fn a_glider_stops_before_the_end_of_the_coordinates() {
    for backend in all_three() {
        let mut engine = engine_with(&conway(""), &backend, &drawn(GLIDER), MAX_COORDINATE - 600, 0);
        assert_eq!(engine.advance(4000), Err(Fault::PastLimit));
        assert_eq!(engine.population(), 5);
        assert_eq!(engine.paste(&drawn(GLIDER), MAX_COORDINATE - 2, 0, PasteMode::Or), Err(Fault::PastLimit));
    }
}

#[test]
fn literal_b0_is_refused_where_space_is_endless() {
    let rule = Rule::from(reference::table("B03/S23").with_literal_b0());
    let mut engine = Engine::new(&conway("T0,9"), &cpu(Simd::best())).unwrap();
    assert!(matches!(engine.set_rule(&rule), Err(Fault::Refused(_))));
    assert!(matches!(Engine::new(&conway("").with_rule(rule), engine.backend()), Err(Fault::Refused(_))));
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let gpu = Gpu::private_for_tests(wgpu::Limits::default());
    let backend = card(gpu.clone(), Tuning::by_trial(None)).into();
    let mut engine = engine_with(&conway("T40,40"), &backend, &drawn(GLIDER), 0, 0);
    engine.advance(4).unwrap();
    gpu.device.destroy();
    assert!(matches!(engine.advance(4), Err(Fault::Device(_))));
    assert!(engine.read(rect(0, 0, 40, 40)).is_err());
    assert!(engine.paste(&drawn(GLIDER), 9, 9, PasteMode::Or).is_err());
    assert!(
        engine.sample(SampleArea { level: 0, col: 0, row: 0, width: 40, height: 40, repeats: true }).is_err()
    );
    assert!(Engine::new(engine.world(), &backend).is_err());
}

#[test]
fn a_world_runs_on_alike_after_dropping_what_serves_only_speed() {
    let cells = SOUP.cells(Size { width: 600, height: 600 });
    for backend in all_three() {
        let [mut engine, mut undisturbed] =
            [&backend, &cpu(Simd::best())].map(|backend| engine_with(&conway(""), backend, &cells, 0, 0));
        let goal = Count::from(100);
        while *engine.generation() < goal {
            // With no time, it stops in the middle of passes and of leaps too.
            for _ in 0..5 {
                engine.advance_towards(&goal, Duration::ZERO).unwrap();
            }
            engine.free_caches();
            engine.advance_towards(&(engine.generation() + 9).min(goal.clone()), Duration::MAX).unwrap();
        }
        undisturbed.advance(100).unwrap();
        assert_eq!(engine.checksum(), undisturbed.checksum());
    }
}
