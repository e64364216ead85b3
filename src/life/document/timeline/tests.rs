//! Tests of undo, redo and seeking, against states that were recorded while running forwards.
//!
//! In `timeline.edit(step, edit, at_rest)`, `step` numbers the undo step, and `at_rest` records an inverse
//! edit, so that undo needs no checkpoint.

use std::sync::Arc;
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::*;
use crate::life::document::history::HistoryPosition;
use crate::life::document::reshape::reshaped;
use crate::life::document::tests::cpu;
use crate::life::document::{Cancelled, Edit, SoupPatch};
use crate::life::engine::{Algorithm, Engine, Fault, Fill, PasteMode};
use crate::life::world::reference::{self, seeded};
use crate::life::world::{Count, Density, Edges, Rect, Rule, Size, Soup, Topology, World};
use crate::shared::text::Message;

fn soup(seed: u64) -> Soup {
    Soup { density: Density::new(0.4), seed }
}

fn soup_patch(seed: u64) -> SoupPatch {
    SoupPatch { soup: soup(seed), size: Size { width: 33, height: 21 } }
}

fn engine(side: i64) -> Engine {
    let world = World { topology: Topology::torus(Size { width: side, height: side }), rule: Rule::CONWAY };
    let mut engine = cpu().engine(&world).unwrap();
    engine.fill(world.topology.extent(), Fill::Soup(soup(0))).unwrap();
    engine
}

fn budget(memory_bytes: u64, disk_bytes: u64) -> HistoryBudget {
    HistoryBudget { memory_bytes, disk_bytes, folder: std::env::temp_dir(), keeps_timeline: true }
}

fn timeline(side: i64, memory_bytes: u64) -> Timeline {
    let first = BranchStart { soup: Some(soup_patch(0)), ..engine(side).into() };
    Timeline::new(first, cpu(), budget(memory_bytes, 0), &mut |_| Ok(())).unwrap()
}

/// Returns a timeline whose cells must be copied for a checkpoint, and whose 32 KiB exceed the memory budget.
fn overflowing_timeline(disk_bytes: u64) -> Timeline {
    Timeline::new(engine(512).into(), cpu(), budget(20_000, disk_bytes), &mut |_| Ok(())).unwrap()
}

fn run(timeline: &mut Timeline, generations: u64) {
    let goal = timeline.engine.generation() + generations;
    timeline.run(Some(&goal), Duration::MAX).unwrap();
}

fn checkpoint(timeline: &mut Timeline) {
    // On this occasion a checkpoint is always due.
    timeline.checkpoint_if_due(Occasion::BranchOpens, &mut |_| Ok(())).unwrap();
}

fn soup_edit(seed: u64) -> Edit {
    let rect = Rect { col: seed as i64 - 10, row: -5, size: Size { width: 30, height: 20 } };
    Edit::Fill { rect, fill: Fill::Soup(soup(seed)) }
}

/// Finishes any seek, and returns the world, the generation and the checksum.
fn finish_and_observe(timeline: &mut Timeline) -> (World, Count, u64) {
    while timeline.active_seek.is_some() {
        timeline.continue_seek(Duration::ZERO).unwrap();
    }
    (
        timeline.engine.world().clone(),
        timeline.engine.generation().clone(),
        timeline.engine.checksum().unwrap(),
    )
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_and_redo_retrace_every_step(script in prop::collection::vec((0..8u8, 0..40u64), 1..14)) {
        let mut timeline = timeline(70, 1 << 30);
        let mut before_steps = Vec::new();
        for (step, (kind, number)) in (0..).zip(script) {
            run(&mut timeline, number % 3 * number);
            before_steps.push(finish_and_observe(&mut timeline));
            // `kind` selects the action, and `number` varies its details.
            match kind {
                0 => timeline.restart(step, 0, Some(soup_patch(number))).unwrap(),
                1 => {
                    let next = engine(40 + number as i64).into();
                    timeline.replace_world(step, next, &mut |_| Ok(())).unwrap();
                }
                2 => {
                    let rule = ["Life", "tlife", "Star Wars", "345/3/6", "LifeHistory"][number as usize % 5];
                    timeline.edit(step, Edit::Rule(rule.parse().unwrap()), true).unwrap();
                }
                6 | 7 => {
                    let size = Size { width: 30 + number as i64, height: 30 + number as i64 };
                    let topology = Topology::new(Edges::ALL[number as usize % 6], size).unwrap();
                    let engine = reshaped(&mut timeline.engine, topology, &cpu(), &mut |_| Ok(())).unwrap();
                    timeline.reshape(step, engine, &mut |_| Ok(())).unwrap();
                }
                _ => {
                    let at_rest = kind > 3;
                    timeline.edit(step, soup_edit(number), at_rest).unwrap();
                    run(&mut timeline, number % 2);
                    checkpoint(&mut timeline);
                    timeline.edit(step, soup_edit(number + 1), at_rest).unwrap();
                }
            }
        }
        let mut after_steps = Vec::new();
        for expected in before_steps.into_iter().rev() {
            after_steps.push(finish_and_observe(&mut timeline));
            prop_assert!(timeline.can_undo());
            timeline.undo().unwrap();
            prop_assert_eq!(finish_and_observe(&mut timeline), expected);
        }
        prop_assert!(!timeline.can_undo());
        for expected in after_steps.into_iter().rev() {
            timeline.redo().unwrap();
            prop_assert_eq!(finish_and_observe(&mut timeline), expected);
        }
    }
}

#[test]
fn the_timeline_replays_edits_in_both_directions() {
    let mut timeline = timeline(70, 1 << 30);
    let mut states = Vec::new();
    for generation in 0..30 {
        if generation % 7 == 0 {
            timeline.edit(generation, soup_edit(generation), false).unwrap();
        }
        states.push(finish_and_observe(&mut timeline));
        run(&mut timeline, 1);
    }
    for generation in [29, 6, 7, 0, 22, 21, 20, 28] {
        timeline.seek((generation as u64).into()).unwrap();
        assert_eq!(finish_and_observe(&mut timeline), states[generation]);
    }
}

#[test]
fn every_change_of_family_is_undone_and_passed_on_the_timeline_with_all_states() {
    // The Generations rules have as many states as History, and more than any of the families.
    let rules =
        ["Life", "LifeHistory", "LifeSuper", "LifeInvestigator", "23/3/7", "23/3/30"].map(reference::rule);
    for (from, to) in rules.iter().flat_map(|from| rules.iter().map(move |to| (from, to))) {
        let mut timeline = timeline(40, 1 << 30);
        let cells = reference::state_soup(Size { width: 30, height: 30 }, from.states(), 1);
        let paste = Edit::Paste { cells: Arc::new(cells.into()), col: 0, row: 0, mode: PasteMode::Or };
        timeline.edit(0, Edit::Rule(from.clone()), true).unwrap();
        timeline.edit(0, paste, true).unwrap();
        let start = finish_and_observe(&mut timeline);
        run(&mut timeline, 1);
        let before = finish_and_observe(&mut timeline);
        timeline.edit(1, Edit::Rule(to.clone()), true).unwrap();
        let after = finish_and_observe(&mut timeline);
        timeline.undo().unwrap();
        assert_eq!(finish_and_observe(&mut timeline), before, "{from} to {to}");
        timeline.redo().unwrap();
        for expected in [start, after] {
            timeline.seek(expected.1.clone()).unwrap();
            assert_eq!(finish_and_observe(&mut timeline), expected, "{from} to {to}");
        }
    }
}

#[test]
fn the_history_stays_within_its_budget_and_keeps_the_start() {
    let mut timeline = timeline(128, 20_000);
    let start = finish_and_observe(&mut timeline);
    for _ in 0..50 {
        run(&mut timeline, 4);
        checkpoint(&mut timeline);
        assert!(timeline.history.memory() <= 20_000);
    }
    timeline.seek(0.into()).unwrap();
    assert_eq!(finish_and_observe(&mut timeline), start);
    for step in 0..200 {
        timeline.edit(step, soup_edit(step), true).unwrap();
        assert!(timeline.history.memory() <= 20_000);
    }
    assert!(timeline.can_undo());
}

#[test]
fn a_world_with_no_room_for_a_checkpoint_still_undoes_an_edit() {
    let mut timeline = overflowing_timeline(0);
    let before = finish_and_observe(&mut timeline);
    timeline.edit(0, soup_edit(1), true).unwrap();
    timeline.undo().unwrap();
    assert_eq!(finish_and_observe(&mut timeline), before);
    run(&mut timeline, 1);
    assert_eq!(timeline.seek(0.into()).unwrap_err().key(), "life-beyond-history");
}

#[test]
fn a_world_too_large_for_the_memory_goes_back_from_disk() {
    let mut timeline = overflowing_timeline(150_000);
    let mut states = Vec::new();
    for step in 0..12 {
        timeline.edit(step, soup_edit(step), false).unwrap();
        states.push(finish_and_observe(&mut timeline));
        run(&mut timeline, 5);
        checkpoint(&mut timeline);
        assert!(
            (1..=150_000).contains(&timeline.history.disk_bytes()) && timeline.history.memory() <= 20_000
        );
    }
    for step in [11, 0, 7, 6] {
        timeline.seek((step as u64 * 5).into()).unwrap();
        assert_eq!(finish_and_observe(&mut timeline), states[step]);
    }
    timeline.rebuild(None).unwrap();
    assert_eq!(finish_and_observe(&mut timeline), states[6]);
}

#[test]
fn a_full_disk_budget_forgets_the_oldest_worlds() {
    let mut timeline = overflowing_timeline(100_000);
    for step in 0..5 {
        timeline.replace_world(step, engine(512).into(), &mut |_| Ok(())).unwrap();
        assert!(timeline.history.disk_bytes() <= 100_000);
    }
    let mut undone = 0;
    while timeline.can_undo() {
        timeline.undo().unwrap();
        finish_and_observe(&mut timeline);
        undone += 1;
    }
    assert!((1..5).contains(&undone), "{undone}");
}

#[test]
fn a_cancelled_checkpoint_leaves_the_world_intact() {
    let cancel = &mut |_| Err(Cancelled);
    let mut timeline = Timeline::new(engine(512).into(), cpu(), budget(20_000, 1 << 20), cancel).unwrap();
    assert_eq!((timeline.history.disk_bytes(), timeline.history.earliest()), (0, None));
    assert_eq!(timeline.engine.checksum(), engine(512).checksum());
}

/// Returns a timeline at generation 300, with edits at 100 and 200 and only the first checkpoint.
fn edited_timeline() -> Timeline {
    let mut timeline = timeline(70, 1 << 30);
    for step in 0..2 {
        run(&mut timeline, 100);
        timeline.edit(step, soup_edit(step), false).unwrap();
    }
    run(&mut timeline, 100);
    timeline
}

#[test]
fn a_seek_that_is_cut_short_ends_at_its_origin_or_its_goal() {
    type BeginSeek = fn(&mut Timeline) -> Result<(), Message>;
    let seeks: [BeginSeek; 6] = [
        |timeline| timeline.seek(299.into()),
        |timeline| timeline.seek(150.into()),
        |timeline| timeline.seek(0.into()),
        |timeline| timeline.seek(250.into()).and_then(|()| timeline.seek(280.into())),
        |timeline| timeline.rebuild(None),
        Timeline::undo,
    ];
    for (index, begin_seek) in seeks.into_iter().enumerate() {
        let mut patient = edited_timeline();
        let origin = finish_and_observe(&mut patient);
        begin_seek(&mut patient).unwrap();
        let goal = finish_and_observe(&mut patient);
        for has_checkpoint in [false, true] {
            let mut timeline = edited_timeline();
            if has_checkpoint {
                checkpoint(&mut timeline);
            }
            begin_seek(&mut timeline).unwrap();
            timeline.continue_seek(Duration::ZERO).unwrap();
            timeline.finish_seek(Instant::now()).unwrap();
            assert!(
                timeline.active_seek.is_none()
                    && [&origin, &goal].contains(&&finish_and_observe(&mut timeline)),
                "{index}"
            );
        }
    }
}

#[test]
fn a_seek_far_ahead_ends_soon_after_the_last_edit() {
    let mut timeline = edited_timeline();
    timeline.seek(200.into()).unwrap();
    let edited = finish_and_observe(&mut timeline);
    timeline.seek(10.into()).unwrap();
    finish_and_observe(&mut timeline);
    timeline.history.forget_checkpoints();
    timeline.seek((1 << 60).into()).unwrap();
    assert!(!timeline.is_safe_to_autosave());
    timeline.finish_seek(Instant::now()).unwrap();
    assert_eq!(finish_and_observe(&mut timeline), edited);
}

#[test]
fn a_cancelled_seek_keeps_the_timeline() {
    let mut timeline = edited_timeline();
    let origin = finish_and_observe(&mut timeline);
    timeline.checkpointer.work = Duration::ZERO;
    timeline.undo().unwrap();
    timeline.continue_seek(Duration::ZERO).unwrap();
    timeline.cancel_seek().unwrap();
    assert!(finish_and_observe(&mut timeline).1 < 100);
    assert_eq!(timeline.history.furthest, HistoryPosition { applied: 1, generation: 200.into() });
    while timeline.can_redo() {
        timeline.redo().unwrap();
        finish_and_observe(&mut timeline);
    }
    assert_eq!(finish_and_observe(&mut timeline), origin);

    // After expensive computing, a backward seek first takes a checkpoint, to which cancelling returns.
    timeline.checkpointer.work = Duration::from_secs(100);
    timeline.seek(299.into()).unwrap();
    timeline.continue_seek(Duration::ZERO).unwrap();
    timeline.cancel_seek().unwrap();
    assert_eq!(finish_and_observe(&mut timeline), origin);
}

#[test]
fn a_checkpoint_with_no_room_to_be_restored_waits_until_there_is() {
    let limit_memory = |timeline: &mut Timeline, bytes| {
        timeline.backends = cpu().with_memory_limit(bytes);
        timeline.engine = timeline.engine.copy_to(&timeline.backends.preferred()).unwrap();
    };
    for budget in [budget(1 << 30, 0), budget(1 << 20, 1 << 30)] {
        let mut timeline = Timeline::new(engine(3000).into(), cpu(), budget, &mut |_| Ok(())).unwrap();
        let start = finish_and_observe(&mut timeline);
        run(&mut timeline, 2);
        let most = Rect { col: 50, row: 0, size: Size { width: 2950, height: 3000 } };
        timeline.edit(0, Edit::Fill { rect: most, fill: Fill::Dead }, false).unwrap();
        let end = finish_and_observe(&mut timeline);

        limit_memory(&mut timeline, Some(1 << 20));
        let refusal = timeline.seek(0.into()).unwrap_err().to_string();
        assert!(refusal.contains("cells need") && refusal.contains("1.0 MiB is available"), "{refusal}");
        timeline.end_seek();
        assert!(timeline.engine.is_extinct());
        // The empty placeholder must not be editable as if it were the user's world.
        assert!(timeline.edit(1, soup_edit(1), true).is_err());

        limit_memory(&mut timeline, None);
        for expected in [end, start] {
            timeline.seek(expected.1.clone()).unwrap();
            assert_eq!(finish_and_observe(&mut timeline), expected);
        }
    }
}

#[test]
fn undo_restores_a_pattern_that_needs_hashlife_even_if_tiles_are_pinned() {
    let vast = Rect { col: -7, row: 3, size: Size { width: 1 << 40, height: 1 << 30 } };
    let plane = World { topology: Topology::PLANE, rule: Rule::CONWAY };
    // The three cases undo by an inverse edit, by a checkpoint, and by replaying the first edit.
    for (at_rest, has_checkpoint) in [(true, false), (false, true), (false, false)] {
        let backends = cpu().with_algorithm(Some(Algorithm::HashLife));
        let first = backends.engine(&plane).unwrap().into();
        let mut timeline = Timeline::new(first, backends, budget(1 << 30, 0), &mut |_| Ok(())).unwrap();
        timeline.edit(0, Edit::Fill { rect: vast, fill: Fill::Invert }, false).unwrap();
        let full = finish_and_observe(&mut timeline);
        if has_checkpoint {
            checkpoint(&mut timeline);
        }
        assert_eq!(timeline.pin_algorithm(Some(Algorithm::Tiles)), Err(Fault::TooLargeToFlatten));
        timeline.edit(1, Edit::Fill { rect: vast, fill: Fill::Dead }, at_rest).unwrap();
        timeline.pin_algorithm(Some(Algorithm::Tiles)).unwrap();
        timeline.undo().unwrap();
        assert_eq!(finish_and_observe(&mut timeline), full);
        assert_eq!(timeline.engine.population(), Count::power_of_two(70));
    }
}
