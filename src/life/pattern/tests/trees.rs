//! Patterns that are read, written and previewed as trees, without being *flattened*, that is, expanded
//! into blocks of cells.

use std::io;

use proptest::prelude::*;

use super::writing::{metadata_of, reopened, written};
use super::{doubling_tree, flat, read};
use crate::life::pattern::*;
use crate::life::world::reference::{any_cells, drawn, seeded, topology};
use crate::life::world::tree::Tree;
use crate::life::world::{
    CellPos, CellSource, Cells, Content, Count, MAX_COORDINATE, Orientation, Rect, Rule, Size, Topology,
};
use crate::shared::text::Message;

/// Returns a [`CellSource`] for `tree` that panics if it is asked for strips.
fn unflattened(tree: &Tree) -> CellSource<'_> {
    CellSource { tree: Some(tree), ..CellSource::new(|_| panic!("the tree was flattened")) }
}

fn solid(rect: Rect) -> Tree {
    let mut tree = Tree::default();
    tree.fill(rect, 1).unwrap();
    tree
}

fn square(corner: i64, side: i64) -> Rect {
    Rect { col: corner, row: corner, size: Size { width: side, height: side } }
}

#[test]
fn a_root_of_any_level_is_centred_as_in_golly() {
    let mut text = "[M2]\n1 1 0 0 1\n".to_owned();
    for level in 1..=9 {
        let pattern = read(&text).unwrap();
        let half = 1 << (level - 1);
        assert_eq!(
            pattern.position,
            PatternPosition::Stated(CellPos { col: -half, row: 1 - half }),
            "{level}"
        );
        assert_eq!(flat(&pattern), drawn("O. .O"));
        text += &format!("{} {level} 0 0 0\n", level + 1);
    }
}

#[test]
fn a_tree_of_any_size_is_placed_on_the_plane() {
    let world = |text: &str| read(text).unwrap().place(&Overrides::default()).unwrap().world;
    for text in ["[M2]\n12 0 0 0 0", "[M2]\n63 0 0 0 0", &doubling_tree(40)] {
        assert_eq!(world(text).topology, Topology::PLANE);
    }
    assert_eq!(read(doubling_tree(60)).unwrap().cells.population(), Count::power_of_two(114));
}

#[test]
fn an_endless_list_of_nodes_is_refused() {
    let lines = io::Cursor::new(format!("[M2]\n{}", "$\n".repeat((1 << 23) + 1)));
    assert!(Pattern::read(lines, "sample", None).unwrap_err().to_string().contains("limit of 8,388,608"));
}

#[test]
fn a_vast_tree_is_written_as_a_macrocell_and_refused_by_the_other_formats() {
    for rect in [square(-12_345, 1 << 40), Topology::PLANE.extent()] {
        let tree = solid(rect);
        for format in Format::ALL {
            let mut bytes = Vec::new();
            let outcome = write(format, &metadata_of(Topology::PLANE), &mut unflattened(&tree), &mut bytes);
            if format.extension().starts_with("mc") {
                let pattern = outcome.map(|()| read(&bytes).unwrap()).unwrap();
                let placed = pattern.place(&Overrides::default()).unwrap();
                assert_eq!((placed.rect, pattern.cells.population()), (rect, tree.population()));
            } else {
                let error = Message::from(outcome.unwrap_err()).to_string();
                assert!(bytes.is_empty() && error.contains("1.0 GiB") && error.contains(".mc"), "{error}");
            }
        }
    }
    let line = solid(Rect { col: 0, row: 0, size: Size { width: 300_000, height: 1 } });
    let error = write(Format::Png, &metadata_of(Topology::PLANE), &mut unflattened(&line), &mut Vec::new());
    assert!(Message::from(error.unwrap_err()).to_string().contains("262,144"));
}

#[test]
fn recentring_a_tree_gives_up_at_the_node_limit() {
    let tree = solid(square(3, 1 << 40));
    let centre = CellPos { col: 5, row: -9 };
    assert_eq!(tree.recut(centre, 20), Ok(None));
    let recut = tree.recut(centre, 2000).unwrap().unwrap();
    assert_eq!((recut.centre(), recut), (centre, tree));
}

#[test]
fn a_macrocell_is_written_as_golly_writes_it() {
    let mut cells = Cells::over(topology("T20,16").extent());
    cells.overlay(&drawn(".O. ..O OOO"), 10, 10);
    let text =
        String::from_utf8(written(Format::Macrocell, &metadata_of(topology("T20,16")), &cells)).unwrap();
    let nodes = "$.*$..*$***$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 0 0 0 4\n";
    assert_eq!(text, format!("[M2] (Lifefield)\n#R B3/S23:T20,16\n#G 77\n{nodes}"));
}

#[test]
fn the_clipboard_gets_a_large_tree_as_a_macrocell() {
    let whole = Topology::PLANE.extent();
    for (rect, start) in [(square(7, 3), "x = 3"), (square(7, 1 << 30), "[M2]"), (whole, "[M2]")] {
        let content =
            Content::of_tree(&solid(square(-MAX_COORDINATE, 2 * MAX_COORDINATE)), Topology::PLANE, rect)
                .unwrap();
        let text = clipboard_text(&content, &Rule::CONWAY).unwrap();
        let pasted = read(&text).unwrap().cells;
        assert!(text.starts_with(start), "{text:.80}");
        assert_eq!((pasted.size(), pasted.population()), (rect.size, Count::from_u128(rect.size.area())));
    }
}

#[test]
fn a_picture_of_a_vast_tree_shows_where_it_is_full_and_where_sparse() {
    let area = square(-777, 1 << 50);
    let mut tree = solid(square(-777, 1 << 49));
    tree.fill(area.bottom_right().rect(), 1).unwrap();
    let levels = DensityMap::of(&metadata_of(Topology::PLANE).world, area, 4, &mut unflattened(&tree))
        .unwrap()
        .levels();
    // 0 is empty, 1 is sparse and 3 is full.
    let coarse: Vec<_> = levels.iter().map(|level| level / 80).collect();
    assert_eq!(coarse, [3, 3, 0, 0, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], "{levels:?}");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_tree_is_written_previewed_and_rotated_like_its_cells(
        cells in any_cells(200), col in -300i64..300, far in 0..60u32, longest_side in 1..300u32,
        (transposed, flips_cols, flips_rows) in any::<(bool, bool, bool)>(),
    ) {
        let area = cells.rect().moved(col, -1 << far);
        let mut world = Cells::over(Topology::PLANE.extent());
        world.overlay(&cells, area.col, area.row);
        let tree = Tree::of_cells(&world).unwrap();
        let metadata = metadata_of(Topology::PLANE);
        for format in Format::ALL {
            let mut bytes = Vec::new();
            write(format, &metadata, &mut tree.cell_source(), &mut bytes).unwrap();
            prop_assert_eq!(reopened(bytes), reopened(written(format, &metadata, &world)));
        }
        let content = Content::of_tree(&tree, Topology::PLANE, area).unwrap();
        let part = cells.rect().moved(col / 9, 11);
        let levels = |content: &Content| DensityMap::of_content(content, &metadata.world.rule, part, longest_side).levels();
        prop_assert_eq!(levels(&content), levels(&cells.clone().into()));
        let orientation = Orientation { transposed, flips_cols, flips_rows };
        prop_assert_eq!(content.oriented(orientation).unwrap().flattened().unwrap().into_owned(), cells.oriented(orientation));
    }
}
