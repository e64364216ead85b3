//! Tests of scripts that work on a tab, whose cells go to the script's thread and back.

use std::collections::BTreeSet;

use super::*;
use crate::life::document::{Command, OpenRequest, StartOptions, Task, Worker, WorldOrigin};
use crate::life::world::Count;
use crate::shared::random::Random;
use crate::shared::waker::Waker;

/// The generation and the cells, as rows and columns.
type State = (u64, BTreeSet<[i64; 2]>);

fn worker_with(pattern: &str, environment: &Environment) -> Worker {
    let (mut worker, _) =
        Worker::start(environment.backends.clone(), environment.saves.clone(), Waker::new(|| {}), false)
            .unwrap();
    let start = StartOptions { origin: WorldOrigin::File(pattern.into()), ..Default::default() };
    let step = worker.new_step();
    worker
        .command(Command::Task { step, task: Task::Open(OpenRequest { start, ..Default::default() }) }, None);
    worker
}

fn run_script<T>(worker: &mut Worker, environment: &Environment, work: impl FnOnce(&mut Script) -> T) -> T {
    let mut host = OneLayer(Some(worker.script_link()));
    let mut script = Script::new(&mut host, environment);
    let result = work(&mut script);
    script.0.show_all().unwrap();
    result
}

fn state_of(script: &mut Script) -> State {
    (script.generation(), script.cells().into_iter().map(|[x, y, _]| [y, x]).collect())
}

fn advanced((generation, mut cells): State, generations: u64) -> State {
    let around = |[row, col]: [i64; 2]| (0..9).map(move |index| [row + index / 3 - 1, col + index % 3 - 1]);
    let last = if cells.is_empty() { generation } else { generation + generations };
    for _ in 0..generations {
        let lives = |cell: &[i64; 2]| {
            let count = around(*cell).filter(|near| cells.contains(near)).count();
            count == 3 || count == 4 && cells.contains(cell)
        };
        cells = cells
            .iter()
            .copied()
            .flat_map(around)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(lives)
            .collect();
    }
    (last, cells)
}

/// Makes random changes, and compares the world with a plain model of it, which began at `start`.
fn change_at_random(script: &mut Script, mut start: State, changes: u32, random: &mut Random) {
    let mut model = state_of(script);
    for _ in 0..changes {
        let [x, y] = [(); 2].map(|()| i64::from(random.below(24)) - 12);
        match random.below(if changes < 100 { 12 } else { 8 }) {
            0..=2 => {
                script.put(&moved(&GLIDER, x, y));
                model.1.extend(GLIDER.map(|[col, row, _]| [row + y, col + x]));
            }
            3 | 4 => {
                script.call(json!({"op": "fill", "rect": [x - 6, y - 6, 13, 13], "state": 0}));
                model.1.retain(|[row, col]| (row - y).abs().max((col - x).abs()) > 6);
            }
            5..=7 => {
                if model.0 == start.0 {
                    start = model.clone();
                }
                let generations = random.below(4).into();
                script.run(generations);
                model = advanced(model, generations);
            }
            8 => drop(script.send(json!({"op": "update"}), &[])),
            9 => {
                script.call(json!({"op": "new", "name": "trial"}));
                model = State::default();
                start = model.clone();
            }
            10 => {
                script.set_rule("B3/S23:P5000,5001");
                script.set_rule("B3/S23");
            }
            _ => {
                script.call(json!({"op": "reset"}));
                if model.0 != start.0 {
                    model = start.clone();
                }
            }
        }
        assert_eq!(state_of(script), model);
    }
}

#[test]
fn whatever_a_script_does_is_right_and_is_one_undo_step() {
    let folder = tempfile::tempdir().unwrap();
    let environment = environment(&folder);
    let mut random = Random::new(11);
    for changes in [1, 2, 3, 5, 8, 8, 20, 20, 40, 40, 300] {
        let mut worker = worker_with("acorn", &environment);
        let start = run_script(&mut worker, &environment, state_of);
        worker.command(Command::Seek(7.into()), None);
        let before = run_script(&mut worker, &environment, state_of);
        let after = run_script(&mut worker, &environment, |script| {
            script.run(1);
            change_at_random(script, start.clone(), changes, &mut random);
            state_of(script)
        });
        assert_eq!(run_script(&mut worker, &environment, state_of), after);
        for (command, expected) in
            [(Command::Undo, &before), (Command::Redo, &after), (Command::Undo, &before)]
        {
            worker.command(command, None);
            assert_eq!(run_script(&mut worker, &environment, state_of), *expected);
        }
        worker.command(Command::BackToStart, None);
        assert_eq!(run_script(&mut worker, &environment, state_of), start);
    }
}

#[test]
fn a_script_that_edits_and_runs_keeps_the_timeline_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let environment = environment(&folder);
    let mut worker = worker_with("acorn", &environment);
    let start = run_script(&mut worker, &environment, state_of);
    run_script(&mut worker, &environment, |script| {
        script.run(20);
        script.put(&moved(&GLIDER, 50, 50));
    });
    worker.command(Command::Seek(Count::from(3)), None);
    assert_eq!(run_script(&mut worker, &environment, state_of), advanced(start, 3));
}

#[test]
fn thousands_of_shown_edits_and_trials_leave_a_short_history() {
    let folder = tempfile::tempdir().unwrap();
    let environment = environment(&folder);
    let mut worker = worker_with("acorn", &environment);
    let before = run_script(&mut worker, &environment, state_of);
    let link = worker.script_link();
    let mut host = OneLayer(Some(link.clone()));
    let mut script = Script::new(&mut host, &environment);
    for index in 0..1100 {
        if index < 50 {
            script.call(json!({"op": "new", "name": ""}));
        }
        script.put(&[[index % 50, 0, 1]]);
        script.send(json!({"op": "update"}), &[]);
    }
    assert_eq!(link.call(|document| Ok(document.has_too_many_edits())), Ok(false));
    worker.command(Command::Undo, None);
    assert_eq!(run_script(&mut worker, &environment, state_of), before);
}

#[test]
fn the_user_can_go_back_to_the_start_of_what_a_script_has_only_run() {
    let folder = tempfile::tempdir().unwrap();
    let environment = environment(&folder);
    let mut worker = worker_with("diehard", &environment);
    let start = run_script(&mut worker, &environment, state_of);
    run_script(&mut worker, &environment, |script| {
        (0..125).for_each(|_| script.run(1));
        script.run(75);
        assert_eq!(state_of(script), (200, BTreeSet::new()));
    });
    worker.command(Command::BackToStart, None);
    assert_eq!(run_script(&mut worker, &environment, state_of), start);

    run_script(&mut worker, &environment, |script| {
        script.call(json!({"op": "new", "name": ""}));
        script.put(&GLIDER);
        (0..300).for_each(|_| script.run(1));
    });
    worker.command(Command::Seek(Count::from(4)), None);
    assert_eq!(run_script(&mut worker, &environment, |script| script.cells()), moved(&GLIDER, 1, 1));
}
