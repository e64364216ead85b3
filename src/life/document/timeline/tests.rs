//! Undo, redo and the timeline against states that were noted on the way.

use proptest::prelude::*;

use super::*;
use crate::life::document::Cancelled;
use crate::life::document::reshape::reshaped;
use crate::life::engine::{BackendChoice, Fill};
use crate::life::world::reference::seeded;
use crate::life::world::{Density, Edges, Rect, Rule, Size, Soup, Topology, World};

fn soup(seed: u64) -> Soup {
    Soup { density: Density::new(0.4), seed }
}

fn filling(seed: u64) -> SoupPatch {
    SoupPatch { soup: soup(seed), size: Size { width: 33, height: 21 } }
}

fn cpu() -> Backends {
    Backends::new(BackendChoice::Cpu, Some(1), None, None).unwrap()
}

fn engine(side: i64) -> Engine {
    let world = World { topology: Topology::torus(Size { width: side, height: side }), rule: Rule::CONWAY };
    let mut engine = cpu().engine(world).unwrap();
    engine.fill(world.topology.extent(), Fill::Soup(soup(0))).unwrap();
    engine
}

fn budget(memory_bytes: u64, disk_bytes: u64) -> Budget {
    Budget { memory_bytes, disk_bytes, folder: std::env::temp_dir(), keeps_timeline: true }
}

fn machine(side: i64, memory_bytes: u64) -> Timeline {
    let first = Beginning { soup: Some(filling(0)), ..engine(side).into() };
    Timeline::new(first, cpu(), budget(memory_bytes, 0), &mut |_| Ok(())).unwrap()
}

/// A world that came with no recipe, and whose 32 KiB of cells are too many for the memory.
fn overflowing_machine(disk_bytes: u64) -> Timeline {
    Timeline::new(engine(512).into(), cpu(), budget(20_000, disk_bytes), &mut |_| Ok(())).unwrap()
}

fn run(machine: &mut Timeline, generations: u64) {
    let goal = machine.engine.generation() + generations;
    machine.run(Some(&goal), Duration::MAX).unwrap();
}

fn checkpoint(machine: &mut Timeline) {
    machine.checkpoint_if_due(Occasion::BranchOpens, &mut |_| Ok(())).unwrap();
}

fn patch(seed: u64) -> Edit {
    let rect = Rect { col: seed as i64 - 10, row: -5, size: Size { width: 30, height: 20 } };
    Edit::Fill { rect, fill: Fill::Soup(soup(seed)) }
}

/// The state at the end of the journey, if there is one.
fn arrive(machine: &mut Timeline) -> (World, Count, u64) {
    while machine.journey.is_some() {
        machine.travel(Duration::ZERO).unwrap();
    }
    (machine.engine.world(), machine.engine.generation().clone(), machine.engine.checksum().unwrap())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_and_redo_retrace_every_step(script in prop::collection::vec((0..8u8, 0..40u64), 1..14)) {
        let mut machine = machine(70, 1 << 30);
        let mut before_steps = Vec::new();
        for (step, (kind, number)) in (0..).zip(script) {
            run(&mut machine, number % 3 * number);
            before_steps.push(arrive(&mut machine));
            match kind {
                0 => machine.restart(step, 0, Some(filling(number))).unwrap(),
                1 => machine.adopt(step, engine(40 + number as i64).into(), &mut |_| Ok(())).unwrap(),
                2 => machine.edit(step, Edit::Rule(["Life", "tlife", "Star Wars", "345/3/6"][number as usize % 4].parse().unwrap()), true).unwrap(),
                6 | 7 => {
                    let size = Size { width: 30 + number as i64, height: 30 + number as i64 };
                    let topology = Topology::new(Edges::ALL[number as usize % 6], size).unwrap();
                    let engine = reshaped(&mut machine.engine, topology, &cpu(), &mut |_| Ok(())).unwrap();
                    machine.reshape(step, engine, &mut |_| Ok(())).unwrap();
                }
                _ => {
                    machine.edit(step, patch(number), kind > 3).unwrap();
                    run(&mut machine, number % 2);
                    checkpoint(&mut machine);
                    machine.edit(step, patch(number + 1), kind > 3).unwrap();
                }
            }
        }
        let mut after_steps = Vec::new();
        for expected in before_steps.into_iter().rev() {
            after_steps.push(arrive(&mut machine));
            prop_assert!(machine.can_undo());
            machine.undo().unwrap();
            prop_assert_eq!(arrive(&mut machine), expected);
        }
        prop_assert!(!machine.can_undo());
        for expected in after_steps.into_iter().rev() {
            machine.redo().unwrap();
            prop_assert_eq!(arrive(&mut machine), expected);
        }
    }
}

#[test]
fn the_timeline_replays_edits_in_both_directions() {
    let mut machine = machine(70, 1 << 30);
    let mut states = Vec::new();
    for generation in 0..30 {
        if generation % 7 == 0 {
            machine.edit(generation, patch(generation), false).unwrap();
        }
        states.push(arrive(&mut machine));
        run(&mut machine, 1);
    }
    for generation in [29, 6, 7, 0, 22, 21, 20, 28] {
        machine.seek((generation as u64).into()).unwrap();
        assert_eq!(arrive(&mut machine), states[generation]);
    }
}

#[test]
fn the_budget_holds_and_keeps_the_start() {
    let mut machine = machine(128, 20_000);
    let start = arrive(&mut machine);
    for _ in 0..50 {
        run(&mut machine, 4);
        checkpoint(&mut machine);
        assert!(machine.history.memory() <= 20_000);
    }
    machine.seek(0.into()).unwrap();
    assert_eq!(arrive(&mut machine), start);
    for step in 0..200 {
        machine.edit(step, patch(step), true).unwrap();
        assert!(machine.history.memory() <= 20_000);
    }
    assert!(machine.can_undo());
}

#[test]
fn a_world_with_no_room_for_a_checkpoint_still_undoes_an_edit() {
    let mut machine = overflowing_machine(0);
    let before = arrive(&mut machine);
    machine.edit(0, patch(1), true).unwrap();
    machine.undo().unwrap();
    assert_eq!(arrive(&mut machine), before);
    run(&mut machine, 1);
    assert_eq!(machine.seek(0.into()).unwrap_err().key(), "life-beyond-history");
}

#[test]
fn a_world_too_large_for_the_memory_goes_back_from_disk() {
    let mut machine = overflowing_machine(150_000);
    let mut states = Vec::new();
    for step in 0..12 {
        machine.edit(step, patch(step), false).unwrap();
        states.push(arrive(&mut machine));
        run(&mut machine, 5);
        checkpoint(&mut machine);
        assert!((1..=150_000).contains(&machine.history.disk_bytes()) && machine.history.memory() <= 20_000);
    }
    for step in [11, 0, 7, 6] {
        machine.seek((step as u64 * 5).into()).unwrap();
        assert_eq!(arrive(&mut machine), states[step]);
    }
    machine.rebuild(None).unwrap();
    assert_eq!(arrive(&mut machine), states[6]);
}

#[test]
fn a_full_disk_budget_forgets_the_oldest_worlds() {
    let mut machine = overflowing_machine(100_000);
    for step in 0..5 {
        machine.adopt(step, engine(512).into(), &mut |_| Ok(())).unwrap();
        assert!(machine.history.disk_bytes() <= 100_000);
    }
    let mut undone = 0;
    while machine.can_undo() {
        machine.undo().unwrap();
        arrive(&mut machine);
        undone += 1;
    }
    assert!((1..5).contains(&undone), "{undone}");
}

#[test]
fn a_checkpoint_that_is_given_up_leaves_the_world_whole() {
    let cancel = &mut |_| Err(Cancelled);
    let mut machine = Timeline::new(engine(512).into(), cpu(), budget(20_000, 1 << 20), cancel).unwrap();
    assert_eq!((machine.history.disk_bytes(), machine.history.earliest()), (0, None));
    assert_eq!(machine.engine.checksum(), engine(512).checksum());
}

/// At generation 300, with edits at 100 and 200 and only the first checkpoint.
fn edited_machine() -> Timeline {
    let mut machine = machine(70, 1 << 30);
    for step in 0..2 {
        run(&mut machine, 100);
        machine.edit(step, patch(step), false).unwrap();
    }
    run(&mut machine, 100);
    machine
}

#[test]
fn a_journey_that_has_to_end_keeps_its_departure_or_its_goal() {
    type SetOut = fn(&mut Timeline) -> Result<(), Message>;
    let journeys: [SetOut; 6] = [
        |machine| machine.seek(299.into()),
        |machine| machine.seek(150.into()),
        |machine| machine.seek(0.into()),
        |machine| machine.seek(250.into()).and_then(|()| machine.seek(280.into())),
        |machine| machine.rebuild(None),
        Timeline::undo,
    ];
    for (index, set_out) in journeys.into_iter().enumerate() {
        let mut patient = edited_machine();
        let departure = arrive(&mut patient);
        set_out(&mut patient).unwrap();
        let goal = arrive(&mut patient);
        for has_checkpoint in [false, true] {
            let mut machine = edited_machine();
            if has_checkpoint {
                checkpoint(&mut machine);
            }
            set_out(&mut machine).unwrap();
            machine.travel(Duration::ZERO).unwrap();
            machine.finish_seek(Instant::now()).unwrap();
            assert!(
                machine.journey.is_none() && [&departure, &goal].contains(&&arrive(&mut machine)),
                "{index}"
            );
        }
    }
}

#[test]
fn a_seek_far_ahead_ends_soon_after_the_last_edit() {
    let mut machine = edited_machine();
    machine.seek(200.into()).unwrap();
    let edited = arrive(&mut machine);
    machine.seek(10.into()).unwrap();
    arrive(&mut machine);
    machine.history.forget_checkpoints();
    machine.seek((1 << 60).into()).unwrap();
    assert!(!machine.is_worth_keeping());
    machine.finish_seek(Instant::now()).unwrap();
    assert_eq!(arrive(&mut machine), edited);
}

#[test]
fn a_cancelled_journey_keeps_the_timeline() {
    let mut machine = edited_machine();
    let departure = arrive(&mut machine);
    machine.schedule.work = Duration::ZERO;
    machine.undo().unwrap();
    machine.travel(Duration::ZERO).unwrap();
    machine.cancel_seek().unwrap();
    assert!(arrive(&mut machine).1 < 100);
    assert_eq!(machine.history.furthest, Moment { applied: 1, generation: 200.into() });
    while machine.can_redo() {
        machine.redo().unwrap();
        arrive(&mut machine);
    }
    assert_eq!(arrive(&mut machine), departure);

    // After real work, going back leaves a checkpoint to turn back to.
    machine.schedule.work = Duration::from_secs(100);
    machine.seek(299.into()).unwrap();
    machine.travel(Duration::ZERO).unwrap();
    machine.cancel_seek().unwrap();
    assert_eq!(arrive(&mut machine), departure);
}

#[test]
fn a_checkpoint_with_no_room_to_be_restored_waits_until_there_is() {
    let limit_memory = |machine: &mut Timeline, bytes| {
        machine.backends = cpu().with_memory_limit(bytes);
        machine.engine = machine.engine.copy_to(&machine.backends.preferred()).unwrap();
    };
    for budget in [budget(1 << 30, 0), budget(1 << 20, 1 << 30)] {
        let mut machine = Timeline::new(engine(3000).into(), cpu(), budget, &mut |_| Ok(())).unwrap();
        let start = arrive(&mut machine);
        run(&mut machine, 2);
        let most = Rect { col: 50, row: 0, size: Size { width: 2950, height: 3000 } };
        machine.edit(0, Edit::Fill { rect: most, fill: Fill::Dead }, false).unwrap();
        let end = arrive(&mut machine);

        limit_memory(&mut machine, Some(1 << 20));
        let refusal = machine.seek(0.into()).unwrap_err().to_string();
        assert!(refusal.contains("cells need") && refusal.contains("1.0 MiB is available"), "{refusal}");
        machine.end_seek();
        assert!(machine.engine.is_extinct());
        // The empty world is no ground for going on.
        assert!(machine.edit(1, patch(1), true).is_err());

        limit_memory(&mut machine, None);
        for expected in [end, start] {
            machine.seek(expected.1.clone()).unwrap();
            assert_eq!(arrive(&mut machine), expected);
        }
    }
}

#[test]
fn what_only_a_tree_can_hold_comes_back_after_tiles_were_pinned() {
    let vast = Rect { col: -7, row: 3, size: Size { width: 1 << 40, height: 1 << 30 } };
    let plane = World { topology: Topology::PLANE, rule: Rule::CONWAY };
    // By an inverse, by a checkpoint, and by repeating the edit.
    for (at_rest, has_checkpoint) in [(true, false), (false, true), (false, false)] {
        let backends = cpu().with_algorithm(Some(Algorithm::HashLife));
        let first = backends.engine(plane).unwrap().into();
        let mut machine = Timeline::new(first, backends, budget(1 << 30, 0), &mut |_| Ok(())).unwrap();
        machine.edit(0, Edit::Fill { rect: vast, fill: Fill::Invert }, false).unwrap();
        let full = arrive(&mut machine);
        if has_checkpoint {
            checkpoint(&mut machine);
        }
        assert_eq!(machine.pin_algorithm(Some(Algorithm::Tiles)), Err(Fault::TooLargeToFlatten));
        machine.edit(1, Edit::Fill { rect: vast, fill: Fill::Dead }, at_rest).unwrap();
        machine.pin_algorithm(Some(Algorithm::Tiles)).unwrap();
        machine.undo().unwrap();
        assert_eq!(arrive(&mut machine), full);
        assert_eq!(machine.engine.population(), Count::power_of_two(70));
    }
}
