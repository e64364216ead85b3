//! Checks the operations of trees against the same operations on plain cells.

use proptest::prelude::*;

use super::TreeFault::{PastLimit, TooLargeToFlatten};
use super::*;
use crate::life::world::reference::{any_cells, cells_with_states, drawn, seeded, state_soup};
use crate::life::world::{
    CellPos, Cells, MAX_COORDINATE, Orientation, Rect, Size, StateMap, Topology, Transform,
};

/// A rectangle that holds every cell that the property tests produce.
const WINDOW: Rect = Rect { col: -260, row: -260, size: Size { width: 520, height: 520 } };

/// Generates a move in columns and rows. Two of the three choices are aligned with a tree's leaves.
fn any_offset() -> impl Strategy<Value = (i64, i64)> {
    prop_oneof![Just((0, 0)), Just((-64, 32)), (-100i64..100, -100i64..100)]
}

/// Generates cells in two states, or in up to 256.
fn any_cells_with_states() -> impl Strategy<Value = Cells> {
    let soup = (1i64..150, 1i64..150, prop::sample::select(vec![3, 7, 256]), any::<u64>());
    prop_oneof![
        any_cells(150),
        soup.prop_map(|(width, height, states, seed)| state_soup(Size { width, height }, states, seed))
    ]
}

fn tree_at(cells: &Cells, (cols, rows): (i64, i64)) -> Tree {
    Tree::of_cells(cells).unwrap().transformed(Transform::moving(cols, rows)).unwrap()
}

/// Checks the tree's cells, population, bounds and strips (rows of blocks, from the top down) against `state`.
fn assert_has_cells(tree: &Tree, state: impl Fn(CellPos) -> u8) {
    let expected = cells_with_states(WINDOW.size, |pos| state(pos.moved(WINDOW.col, WINDOW.row)));
    assert!(tree.read(WINDOW).unwrap() == expected);
    assert_eq!(tree.population(), expected.population());
    assert_eq!(tree.in_even_states(), expected.in_even_states());
    assert_eq!(tree.highest_state(), expected.highest_state());
    assert_eq!(tree.bounds(), expected.bounds().map(|live| live.moved(WINDOW.col, WINDOW.row)));
    let mut strips = Cells::over(Topology::PLANE.extent());
    let mut last_row = i64::MIN;
    let add = &mut |strip: &Cells| {
        assert!(strip.blocks().next().unwrap().0.row > last_row);
        last_row = strip.blocks().last().unwrap().0.row;
        strips.overlay(strip, 0, 0);
        Ok(())
    };
    tree.source()(add).unwrap();
    assert!(strips.cropped(WINDOW) == expected);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn pastes_and_fills_combine_each_cell(
        (old, old_at) in (any_cells_with_states(), any_offset()),
        (new, (cols, rows)) in (any_cells_with_states(), any_offset()),
        how in prop::sample::select(vec![Combine::Or, Combine::Xor, Combine::AndNot]), operation in 0..3, shift: u8,
    ) {
        let mut tree = tree_at(&old, old_at);
        let rect = new.rect().moved(cols, rows);
        let map = StateMap::from_fn(|state| state.wrapping_mul(3).wrapping_add(shift % 2 * shift));
        match operation {
            0 => tree.paste_cells(&new, cols, rows, how),
            1 => tree.paste(&tree_at(&new, (-7, 9)), cols + 7, rows - 9, how),
            _ => tree.map_rect(rect, &map),
        }.unwrap();
        tree.collect_garbage(&mut [], 0);
        assert_has_cells(&tree, |pos| {
            let old = old.state(pos.moved(-old_at.0, -old_at.1));
            match (how, new.state(pos.moved(-cols, -rows))) {
                _ if operation == 2 => if rect.contains(pos) { map.of(old) } else { old },
                (_, 0) => old,
                (Combine::Or, new) => new,
                (Combine::Xor, new) if old == 0 => new,
                _ => 0,
            }
        });
        prop_assert_eq!(&tree, &Tree::of_cells(&tree.read(WINDOW).unwrap()).unwrap().transformed(Transform::moving(-260, -260)).unwrap());
    }

    #[test]
    fn turns_move_each_cell(
        cells in any_cells_with_states(), (col, row) in any_offset(), transposed: bool, flips_cols: bool, flips_rows: bool,
    ) {
        let orientation = Orientation { transposed, flips_cols, flips_rows };
        let transform = Transform { orientation, origin: CellPos { col, row } };
        let turned = tree_at(&cells, (-5, 3)).transformed(transform).unwrap();
        assert_has_cells(&turned, |pos| cells.state(transform.inverse().position(pos).moved(5, -3)));
    }
}

#[test]
fn a_vast_pattern_is_small_and_is_not_flattened() {
    let mut tree = Tree::default();
    let all = Topology::PLANE.extent();
    tree.fill(all, 1).unwrap();
    assert_eq!((tree.population(), tree.bounds()), ("2^124".parse().unwrap(), Some(all)));
    assert!(tree.memory() < 1 << 20);
    assert_eq!((tree.read(all), tree.strip_from(0)), (Err(TooLargeToFlatten), Err(TooLargeToFlatten)));
    let corner = Rect::spanning(all.bottom_right(), all.bottom_right().moved(-2, 0));
    assert_eq!((tree.read(corner), tree.cropped(corner).unwrap().population()), (Ok(drawn("OOO")), 3.into()));
    assert_eq!(tree.paste_cells(&drawn("OO"), MAX_COORDINATE - 1, 0, Combine::Or), Err(PastLimit));
    assert_eq!(tree.transformed(Transform::moving(1, 0)), Err(PastLimit));
}

#[test]
fn cells_at_both_ends_of_the_coordinates_are_two_strips() {
    let mut tree = tree_at(&drawn("O"), (-MAX_COORDINATE, -MAX_COORDINATE));
    tree.paste_cells(&drawn("O"), MAX_COORDINATE - 1, MAX_COORDINATE - 1, Combine::Or).unwrap();
    let mut bounds = Vec::new();
    let record_bounds = &mut |strip: &Cells| {
        bounds.extend(strip.bounds());
        Ok(())
    };
    tree.source()(record_bounds).unwrap();
    let all = Topology::PLANE.extent();
    assert_eq!(bounds, [all.top_left().rect(), all.bottom_right().rect()]);
}

#[test]
fn trees_that_differ_only_in_a_state_are_unequal() {
    let block = |state| Tree::of_cells(&drawn("OO OO").in_state(state)).unwrap();
    assert_ne!(block(3), block(5));
    assert_eq!(block(3).mapped(&StateMap::from_fn(|state| if state == 3 { 5 } else { 0 })), Ok(block(5)));
}
