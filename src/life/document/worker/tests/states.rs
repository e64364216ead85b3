//! Tests of working with the states of History and its relatives.

use super::*;
use crate::life::engine::{Algorithm, Fill};
use crate::life::world::reference::{cells_with_states, rule};

const EVERY_STATE: [u8; 7] = [0, 1, 2, 3, 4, 5, 6];
/// A row of cells that is clear of the block with which the tests' worlds begin.
const ROW: Rect = Rect { col: 10, row: 10, size: Size { width: 7, height: 1 } };

impl WorkerFixture {
    fn with_every_state(algorithm: Algorithm) -> Self {
        let mut fixture = Self::new(cpu().with_algorithm(Some(algorithm)), library("block"));
        let cells = Arc::new(cells_with_states(ROW.size, |pos| EVERY_STATE[pos.col as usize]).into());
        let paste = Edit::Paste { cells, col: ROW.col, row: ROW.row, mode: PasteMode::Or };
        fixture.edit(vec![Edit::Rule(rule("LifeHistory")), paste]);
        fixture
    }

    fn states_of_row(&mut self) -> [u8; 7] {
        // An inspection does not wait for earlier commands, but this task does.
        self.bounds();
        std::array::from_fn(|col| {
            let (reply, answer) = mpsc::channel();
            let cell = ROW.top_left().moved(col as i64, 0);
            self.worker.control(Control::Inspect(Inspection::State { cell, reply }));
            answer.recv_timeout(TIMEOUT).unwrap()
        })
    }
}

#[test]
fn states_are_inverted_filled_and_replaced_and_come_back_with_undo() {
    for algorithm in Algorithm::ALL {
        let mut fixture = WorkerFixture::with_every_state(algorithm);
        for (fill, expected) in [(Fill::Invert, [1, 0, 1, 4, 3, 4, 6]), (Fill::State(5), [5; 7])] {
            fixture.edit(vec![Edit::Fill { rect: ROW, fill }]);
            assert_eq!(fixture.states_of_row(), expected);
            fixture.send(Command::Undo);
        }
        // The columns are the clicked cell of the row, the selection and the result.
        for (col, rect, expected) in [(2, None, [0, 1, 4, 3, 4, 5, 6]), (0, Some(ROW), [4, 1, 2, 3, 4, 5, 6])]
        {
            fixture.send_task(Task::ReplaceState { cell: ROW.top_left().moved(col, 0), to: 4, rect });
            assert_eq!(fixture.states_of_row(), expected);
            fixture.send(Command::Undo);
        }
        fixture.send_task(Task::ReplaceState { cell: ROW.top_left(), to: 4, rect: None });
        fixture.expect_notice("states-replace-space");
        assert_eq!(fixture.states_of_row(), EVERY_STATE);
    }
}

#[test]
fn after_game_over_history_shows_the_way_there_and_super_keeps_the_envelope() {
    let mut fixture = WorkerFixture::new(cpu(), library("diehard"));
    fixture.send(Command::Seek(130.into()));
    fixture.wait_until(|status| status.game_over);
    fixture.edit(vec![Edit::Rule(rule("LifeHistory"))]);
    fixture.wait_until(|status| status.world.rule == rule("LifeHistory"));
    assert_eq!((&fixture.status.generation, &fixture.status.population), (&0.into(), &7.into()));
    fixture.send(Command::Seek(130.into()));
    fixture.wait_until(|status| status.game_over);
    let envelope = fixture.status.occupied.clone();
    fixture.edit(vec![Edit::Rule(rule("LifeSuper"))]);
    fixture.wait_until(|status| status.world.rule == rule("LifeSuper"));
    assert_eq!((&fixture.status.generation, &fixture.status.occupied), (&130.into(), &envelope));
    fixture.send(Command::ToggleRun);
    fixture.expect_notice("life-only-marks");
}
