//! Tests of trying things: going back to the last edit, renumbering, steps of any size, and previews.

use super::*;
use crate::life::document::{Placement, TimeDirection};
use crate::life::world::Count;
use crate::life::world::reference::{drawn, rule};

pub const GLIDER: &str = ".O. ..O OOO";

pub fn placement(picture: &str, col: i64, row: i64) -> Placement {
    let cells = Arc::new(drawn(picture).into());
    Placement { removal: None, rule: None, cells, corner: CellPos { col, row }, mode: PasteMode::Or }
}

impl WorkerFixture {
    pub(super) fn place(&mut self, placement: Placement) {
        let step = self.worker.new_step();
        self.send(Command::Place { step, placement, picked_in: None });
    }

    pub(super) fn select(&mut self, task: SelectionTask) -> Option<Selection> {
        self.send_task(Task::Selection(task));
        self.expect_event(|event| if let Event::Selected(selection) = event { Some(selection) } else { None })
    }

    /// Returns the text of the cells in a square around the origin, once all earlier commands are done.
    pub(super) fn text_near_origin(&mut self) -> String {
        self.send_task(Task::Copy { rect: CellPos::ORIGIN.rect().grown(99), cut: false });
        self.expect_event(|event| if let Event::Copied(text) = event { Some(text) } else { None })
    }

    fn renumber(&mut self, generation: u64) {
        let step = self.worker.new_step();
        self.send(Command::Renumber { step, generation: generation.into() });
    }
}

#[test]
fn after_a_run_the_last_paste_is_found_again_and_moves_without_its_surroundings() {
    let text_with_glider_at = |col, row| {
        let mut fixture = WorkerFixture::new(cpu(), library("r-pentomino"));
        fixture.send(Command::Seek(30.into()));
        fixture.place(placement(GLIDER, col, row));
        fixture.text_near_origin()
    };
    let mut fixture = WorkerFixture::new(cpu(), library("r-pentomino"));
    fixture.send(Command::Seek(30.into()));
    // The glider's rectangle is in the midst of other cells.
    fixture.place(placement(GLIDER, -8, -3));
    fixture.send(Command::Seek(70.into()));
    assert_eq!(fixture.select(SelectionTask::SelectPlaced), None);
    fixture.send(Command::BackToLastEdit);
    let from = fixture.select(SelectionTask::SelectPlaced).unwrap();
    assert_eq!(fixture.text_near_origin(), text_with_glider_at(-8, -3));
    let moved = Selection { rect: from.rect.moved(1, 0), ..from };
    fixture.send_task(Task::Selection(SelectionTask::Move { from, turn: None, to: moved.rect }));
    assert_eq!(fixture.text_near_origin(), text_with_glider_at(-7, -3));
    let back = |selection| SelectionTask::MoveAlongLane(selection, TimeDirection::Backwards);
    (0..4).fold(moved, |selection, _| fixture.select(back(selection)).unwrap());
    assert_eq!(fixture.text_near_origin(), text_with_glider_at(-8, -4));
    fixture.wait_until(|status| status.generation == 30 && status.last_edit == Some(30.into()));
}

#[test]
fn a_new_generation_0_is_the_start_is_saved_and_can_be_undone() {
    let mut fixture = WorkerFixture::new(cpu(), library("r-pentomino"));
    let first = fixture.text_near_origin();
    fixture.send(Command::Seek(25.into()));
    let renumbered = fixture.text_near_origin();
    fixture.renumber(0);
    fixture.send(Command::Seek(10.into()));
    fixture.send_task(Task::Save { name: "later".into() });
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.generation == 25 && status.can_redo);
    fixture.send(Command::BackToStart);
    assert_eq!(fixture.text_near_origin(), first);
    let start = StartOptions { origin: WorldOrigin::Save("later".into()), ..Default::default() };
    fixture.send_task(Task::Open(OpenRequest { start, ..Default::default() }));
    fixture.wait_until(|status| status.generation == 10 && !status.can_redo);
    fixture.send(Command::BackToStart);
    assert_eq!(fixture.text_near_origin(), renumbered);
    fixture.renumber(1000);
    fixture.wait_until(|status| status.timeline == Some([1000.into(), 1000.into()]));

    fixture.edit(vec![Edit::Rule(rule("B03/S23"))]);
    fixture.renumber(7);
    fixture.expect_notice("build-generation-parity");
}

#[test]
fn steps_of_any_size_go_both_ways_and_a_run_shows_only_whole_ones() {
    let mut fixture = WorkerFixture::new(cpu(), library("gosper-gun"));
    fixture.send(Command::PauseOrStep);
    fixture.worker.control(Control::StepSize(30.into()));
    for command in [Command::Step, Command::Step, Command::Step, Command::StepBack] {
        fixture.send(command);
    }
    fixture.bounds();
    fixture.wait_until(|status| status.generation == 61 && status.population == 49);
    for speed in [Speed::DEFAULT, Speed::FULL] {
        let goal = &fixture.status.generation + 300;
        fixture.worker.control(Control::Speed(speed));
        fixture.send(Command::ToggleRun);
        fixture.wait_until(|status| {
            assert_eq!(&status.generation % 30, 1);
            status.generation > goal
        });
        fixture.send(Command::ToggleRun);
        fixture.wait_until(|status| !status.running && &status.generation % 30 == 1);
    }
    let far = &fixture.status.generation + &Count::power_of_two(40);
    fixture.worker.control(Control::StepSize(Count::power_of_two(40)));
    fixture.send(Command::Step);
    fixture.wait_until(|status| status.generation == far);
}

#[test]
fn a_preview_follows_the_world() {
    let mut fixture = WorkerFixture::new(cpu(), library("block"));
    let (sender, outcomes) = mpsc::channel();
    let reply = Arc::new(move |outcome| sender.send(outcome).unwrap_or_default());
    let subject = PreviewSubject::Paste(placement(GLIDER, 20, 20));
    let area = Rect { col: 20, row: 20, size: Size { width: 30, height: 30 } };
    fixture.worker.control(Control::Preview(Some(PreviewRequest {
        subject,
        area,
        generations_ahead: 40,
        reply,
    })));
    let caused = || match outcomes.recv_timeout(TIMEOUT).unwrap() {
        PreviewOutcome::Ready(preview) => preview.caused,
        _ => panic!("there is no preview"),
    };
    assert_eq!(
        caused().cropped(Rect { col: 10, row: 10, size: Size { width: 3, height: 3 } }),
        drawn(GLIDER)
    );
    // This eater is on the glider's lane.
    fixture.place(placement("OO.. O.O. ..O. ..OO", 26, 26));
    assert!(caused().is_empty());
}
