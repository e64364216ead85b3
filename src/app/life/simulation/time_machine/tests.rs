//! Undo, redo and the timeline against states that were noted on the way.

use proptest::prelude::*;

use super::*;
use crate::engine::BackendChoice;
use crate::life::reference::seeded;
use crate::life::{Density, Edges, NAMED_RULES, Rect, Rule, Size, World};

fn soup(seed: u64) -> Soup {
    Soup { density: Density::new(0.4), seed }
}

fn engine(side: u32) -> Engine {
    let backend = Backend::choose(BackendChoice::Cpu, Some(1), None, None).unwrap();
    let world = World { size: Size { width: side, height: side }, edges: Edges::Torus, rule: Rule::CONWAY };
    let mut engine = Engine::new(world, &backend).unwrap();
    engine.fill(world.size.rect(), Fill::Soup(soup(0))).unwrap();
    engine
}

fn machine(side: u32, budget: u64) -> TimeMachine {
    TimeMachine::new(engine(side), About::default(), Some(soup(0)), budget).unwrap()
}

fn patch(seed: u64) -> Edit {
    let rect = Rect { col: seed as i64 - 10, row: -5, size: Size { width: 30, height: 20 } };
    Edit::Fill { rect, fill: Fill::Soup(soup(seed)) }
}

/// The state at the end of the journey, if there is one.
fn arrive(machine: &mut TimeMachine) -> (World, u64, u64) {
    while machine.journey.is_some() {
        machine.travel(Duration::ZERO).unwrap();
    }
    (machine.engine.world(), machine.engine.generation(), machine.engine.checksum().unwrap())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_and_redo_retrace_every_step(script in prop::collection::vec((0..6u8, 0..40u64), 1..14)) {
        let mut machine = machine(70, 1 << 30);
        let mut before_steps = Vec::new();
        for (step, (kind, number)) in (0..).zip(script) {
            machine.run(number % 3 * number, Duration::MAX).unwrap();
            before_steps.push(arrive(&mut machine));
            match kind {
                0 => machine.restart(step, Some(soup(number))).unwrap(),
                1 => machine.adopt(step, engine(40 + number as u32), Arc::default(), None).unwrap(),
                2 => machine.edit(step, Edit::Rule(NAMED_RULES[number as usize % 3].1), true).unwrap(),
                _ => {
                    machine.edit(step, patch(number), kind > 3).unwrap();
                    machine.run(number % 2, Duration::MAX).unwrap();
                    machine.checkpoint(&|| false).unwrap();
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
        machine.run(1, Duration::MAX).unwrap();
    }
    for generation in [29, 6, 7, 0, 22, 21, 20, 28] {
        machine.seek(generation as u64).unwrap();
        assert_eq!(arrive(&mut machine), states[generation]);
    }
}

#[test]
fn the_budget_holds_and_keeps_the_start() {
    let mut machine = machine(128, 20_000);
    let start = arrive(&mut machine);
    for _ in 0..50 {
        machine.run(4, Duration::MAX).unwrap();
        machine.checkpoint(&|| false).unwrap();
        assert!(machine.history.memory() <= 20_000);
    }
    machine.seek(0).unwrap();
    assert_eq!(arrive(&mut machine), start);
    for step in 0..200 {
        machine.edit(step, patch(step), true).unwrap();
        assert!(machine.history.memory() <= 20_000);
    }
    assert!(machine.can_undo());
}

#[test]
fn a_world_too_large_to_copy_still_undoes_an_edit() {
    let mut machine = TimeMachine::new(engine(512), About::default(), None, 20_000).unwrap();
    let before = arrive(&mut machine);
    machine.edit(0, patch(1), true).unwrap();
    machine.undo().unwrap();
    assert_eq!(arrive(&mut machine), before);
    machine.run(1, Duration::MAX).unwrap();
    assert_eq!(machine.seek(0).unwrap_err().key(), "life-beyond-history");
}
