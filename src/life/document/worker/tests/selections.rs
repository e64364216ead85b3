//! Tests of the work on selections and objects, with tiles on both back ends and with HashLife.

use super::trying::{GLIDER, placement};
use super::*;
use crate::life::document::{Placement, Tile};
use crate::life::engine::{Algorithm, Fill};
use crate::life::pattern::Overrides;
use crate::life::world::reference::{advance, cells_with_states, rule, state_soup};
use crate::life::world::{Cells, World};

const SIZE: Size = Size { width: 40, height: 30 };
/// This rectangle lies across both seams of the torus.
const SELECTED: Rect = Rect { col: -6, row: 24, size: Size { width: 15, height: 11 } };

fn is_selected(pos: CellPos) -> bool {
    (pos.col - SELECTED.col) % SIZE.width < SELECTED.size.width
        && (pos.row - SELECTED.row).rem_euclid(SIZE.height) < SELECTED.size.height
}

/// Returns the position in the selection of a selected cell of the world.
fn in_selection(pos: CellPos) -> CellPos {
    CellPos {
        col: (pos.col - SELECTED.col) % SIZE.width,
        row: (pos.row - SELECTED.row).rem_euclid(SIZE.height),
    }
}

impl WorkerFixture {
    fn on_torus(backends: Backends, rule_name: &str, cells: &Cells) -> Self {
        let overrides = Overrides { size: Some(SIZE), ..Default::default() };
        let mut fixture = Self::new(backends, StartOptions { overrides, ..library("block") });
        let paste =
            Edit::Paste { cells: Arc::new(cells.clone().into()), col: 0, row: 0, mode: PasteMode::Copy };
        fixture.edit(vec![Edit::Rule(rule(rule_name)), paste]);
        fixture
    }

    fn cells(&mut self) -> Cells {
        self.send_task(Task::Selection(SelectionTask::Lift(SIZE.rect().into())));
        let content =
            self.expect_event(|event| if let Event::Lifted(cells) = event { Some(cells) } else { None });
        content.flattened().unwrap().into_owned()
    }

    fn pick_up(&mut self, col: i64, row: i64) -> PickedObject {
        self.send_task(Task::Selection(SelectionTask::PickUp {
            spot: CellPos { col, row },
            reach: 2,
            patience: TIMEOUT,
        }));
        self.expect_event(|event| if let Event::PickedUp(object) = event { Some(object) } else { None })
    }
}

#[test]
fn each_change_is_right_across_seams_is_one_undo_step_and_is_replayed_from_a_save() {
    let world = World { topology: Topology::torus(SIZE), rule: rule("345/2/4") };
    let old = state_soup(SIZE, 4, 7);
    let tile = state_soup(Size { width: 4, height: 3 }, 4, 8);
    let mask = state_soup(SELECTED.size, 4, 9);
    let inside_or = |inside: &dyn Fn(CellPos) -> u8, outside: &Cells| {
        cells_with_states(SIZE, |pos| if is_selected(pos) { inside(pos) } else { outside.state(pos) })
    };
    let (rest_later, _) = advance(&inside_or(&|_| 0, &old), &world, 1);
    let in_tile = |pos: CellPos| CellPos { col: pos.col % 4, row: pos.row % 3 };
    let expected = [
        inside_or(&|pos| old.state(pos), &Cells::new(SIZE)),
        inside_or(&|pos| tile.state(in_tile(in_selection(pos))), &old),
        inside_or(&|pos| if old.get(pos) { old.state(pos) } else { rest_later.state(pos) }, &rest_later),
        inside_or(&|pos| old.state(pos) * u8::from(old.state(pos) == mask.state(in_selection(pos))), &old),
    ];
    let gpu = on(&Gpu::for_tests(), BackendChoice::Gpu);
    for (backends, algorithm) in
        [(cpu(), Algorithm::Tiles), (gpu, Algorithm::Tiles), (cpu(), Algorithm::HashLife)]
    {
        let mut fixture = WorkerFixture::on_torus(backends.with_algorithm(Some(algorithm)), "345/2/4", &old);
        let change = |fixture: &mut WorkerFixture, index| match index {
            0 => fixture.send_task(Task::Selection(SelectionTask::ClearOutside(SELECTED))),
            1 => {
                let tile = Some(Tile { rect: tile.rect(), cells: tile.clone().into() });
                fixture.send_task(Task::Selection(SelectionTask::Tile { rect: SELECTED, tile }));
            }
            2 => fixture.send_task(Task::Selection(SelectionTask::AdvanceOutside(SELECTED.into()))),
            _ => {
                let cells = Arc::new(mask.clone().into());
                fixture.place(Placement {
                    cells,
                    mode: PasteMode::And,
                    ..placement("O", SELECTED.col, SELECTED.row)
                });
            }
        };
        for (index, expected) in expected.iter().enumerate() {
            change(&mut fixture, index);
            assert_eq!(fixture.cells(), *expected, "change {index} with {algorithm:?}");
            fixture.send(Command::Undo);
            assert_eq!(fixture.cells(), old, "undoing change {index} with {algorithm:?}");
        }
        fixture.send(Command::Step);
        (0..expected.len()).for_each(|index| change(&mut fixture, index));
        let changed = fixture.cells();
        fixture.send(Command::Step);
        fixture.send_task(Task::Save { name: "changed".into() });
        let start = StartOptions { origin: WorldOrigin::Save("changed".into()), ..Default::default() };
        fixture.send_task(Task::Open(OpenRequest { start, ..Default::default() }));
        fixture.send(Command::BackToLastEdit);
        assert_eq!(fixture.cells(), changed);
    }
}

#[test]
fn a_selection_shrinks_to_its_cells_and_is_tiled_with_them() {
    let mut fixture = WorkerFixture::on_torus(cpu(), "Life", &Cells::new(SIZE));
    assert_eq!(fixture.select(SelectionTask::Shrink(SELECTED)), None);
    fixture.place(placement(GLIDER, -1, 29));
    let glider = Rect { col: -1, row: 29, size: Size { width: 3, height: 3 } };
    assert_eq!(fixture.select(SelectionTask::Shrink(SELECTED)), Some(glider.into()));
    let glider_cells = fixture.cells();
    fixture.send_task(Task::Selection(SelectionTask::Tile { rect: glider.grown(3), tile: None }));
    let tiled = fixture.cells();
    assert_eq!((tiled.population(), tiled.within(&glider_cells)), (45, glider_cells));
}

#[test]
fn the_margins_of_a_copy_or_of_a_file_space_the_tiles() {
    let pattern = Pattern::read(&b"x = 4, y = 5\n$b2o$b2o!"[..], "test", None).unwrap();
    let with_margins = Rect { col: -1, row: -1, size: Size { width: 4, height: 5 } };
    assert_eq!(pattern.with_margins, Some(with_margins));
    let mut fixture = WorkerFixture::on_torus(cpu(), "Life", &Cells::new(SIZE));
    fixture.place(placement("OO OO", 0, 0));
    fixture.send_task(Task::Copy { rect: with_margins, cut: false });
    let tile = Some(Tile { rect: pattern.cells.rect(), cells: pattern.cells });
    fixture.send_task(Task::Selection(SelectionTask::Tile { rect: SIZE.rect(), tile }));
    let is_in_block = |pos: CellPos| (1..3).contains(&(pos.col % 4)) && (1..3).contains(&(pos.row % 5));
    assert_eq!(fixture.cells(), cells_with_states(SIZE, |pos| is_in_block(pos).into()));
}

#[test]
fn a_flood_fills_what_is_enclosed_and_stops_at_the_selection_and_the_pattern() {
    let fill = |col, row, to, selection| {
        Task::Selection(SelectionTask::FloodFill { cell: CellPos { col, row }, to, selection })
    };
    let mut fixture = WorkerFixture::on_torus(cpu(), "LifeHistory", &Cells::new(SIZE));
    fixture.place(placement(".OOO. O...O O...O .OOO.", -2, -2));
    fixture.send_task(fill(0, 0, 4, None));
    assert_eq!(fixture.cells().in_even_states(), 6);
    fixture.send_task(fill(-5, 25, 2, Some(SELECTED)));
    assert_eq!(fixture.cells().population(), 15 * 11);

    let mut fixture = WorkerFixture::new(cpu(), library("block"));
    fixture.send_task(fill(50, 50, 1, None));
    fixture.expect_notice("build-flood-outside");
    fixture.edit(vec![Edit::Fill { rect: CellPos { col: 60, row: 60 }.rect(), fill: Fill::Invert }]);
    let bounds = fixture.bounds().unwrap();
    fixture.send_task(fill(50, 50, 1, None));
    fixture.wait_until(|status| status.population == bounds.size.area() as u64);
}

#[test]
fn one_object_is_picked_up_whole_and_moves_in_one_undo_step() {
    let mut fixture = WorkerFixture::on_torus(cpu(), "Life", &Cells::new(SIZE));
    // The two blocks of a bi-block are separate objects. The cells that lie across the seam are about to die.
    fixture.place(placement("OO.OO OO.OO", 10, 10));
    fixture.place(placement("O.O.O.O O.O.O.O", -3, 20));
    let before = fixture.cells();
    let group = fixture.pick_up(41, 22);
    assert_eq!((group.cells.population(), group.corner), (8, CellPos { col: 37, row: 20 }));
    let block = fixture.pick_up(9, 9);
    assert_eq!((block.cells.population(), block.corner), (4, CellPos { col: 10, row: 10 }));
    let cells = Arc::new(block.cells.into());
    let removal = Some(Arc::new(Edit::Paste { cells, col: 10, row: 10, mode: PasteMode::Erase }));
    let place = |step| Command::Place {
        step,
        placement: Placement { removal: removal.clone(), ..placement("OO OO", 20, 3) },
        picked_in: Some(block.state_id.clone()),
    };
    fixture.send(place(100));
    let moved = fixture.cells();
    assert_eq!((moved.population(), moved.without(&before).population()), (16, 4));
    fixture.send(Command::Undo);
    // The world has changed since the object was picked up.
    fixture.send(place(101));
    fixture.expect_notice("build-object-put-back");
    assert_eq!(fixture.cells(), before);
}

#[test]
fn a_gun_is_picked_up_whole_with_the_glider_that_is_leaving_it_but_no_others() {
    let mut fixture = WorkerFixture::new(cpu(), library("gosper-gun"));
    let gun = fixture.bounds().unwrap();
    fixture.send(Command::Seek(90.into()));
    let picked = fixture.pick_up(gun.col + 10, gun.row + 5);
    let size = Size { width: 36, height: 12 };
    assert_eq!(
        (picked.corner, picked.cells.size(), picked.cells.population()),
        (gun.top_left(), size, 36 + 5)
    );
}
