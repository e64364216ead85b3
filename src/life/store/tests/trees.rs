//! Snapshots that store their world as a tree.

use std::io::Cursor;

use super::snapshots::{fixture, gliders};
use super::*;
use crate::life::world::Rect;
use crate::life::world::tree::Tree;

/// Returns a world with two gliders, and also a solid square if `side` is given.
fn world(side: Option<i64>) -> (Header, Tree) {
    let (header, cells) = gliders("", "2^70", &[[-1, -9], [-5000, 70]]);
    let mut tree = Tree::of_cells(&cells).unwrap();
    if let Some(side) = side {
        tree.fill(Rect { col: 9, row: 5, size: Size { width: side, height: side } }, 1).unwrap();
    }
    (header, tree)
}

fn encoded(header: &Header, tree: &Tree) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot::write(header, &mut tree.cell_source(), &mut bytes).unwrap();
    bytes
}

fn decoded(bytes: &[u8]) -> Result<Option<Tree>, Message> {
    Snapshot::new(Cursor::new(bytes.to_vec()), "test")?.take_tree()
}

/// The name, store and square's side of each save in tests/fixtures/store-v2-trees.
const TREES: [(&str, StoreChoice, Option<i64>); 3] = [
    ("small", StoreChoice::Files, None),
    ("vast", StoreChoice::Files, Some(1 << 50)),
    ("vast row", StoreChoice::Sqlite, Some(1 << 40)),
];

fn check_trees(saves: &Saves) {
    let listed = saves.list().saves;
    for (name, _, side) in TREES {
        let (header, tree) = world(side);
        let preview = listed.iter().find(|save| save.name == name).unwrap().preview.clone().unwrap();
        assert_eq!((preview.header, preview.population), (header, tree.population()));
        assert!(preview.thumbnail.levels.iter().any(|level| *level > 0));
        let loaded = saves.load(name).unwrap().take_tree().unwrap().unwrap();
        assert_eq!((loaded.centre(), loaded), (tree.centre(), tree));
    }
}

#[test]
fn trees_are_saved_renamed_and_exported_in_both_stores() {
    let folder = tempfile::tempdir().unwrap();
    for (name, choice, side) in TREES {
        let saves = Saves::new(folder.path(), choice);
        let (header, tree) = world(side);
        saves.save("new", &header, &mut tree.cell_source()).unwrap();
        saves.rename("new", name).unwrap();
        let macrocell = folder.path().join("out.mc.gz");
        let snapshot = folder.path().join("out.lifefield");
        assert_eq!(saves.export(name, &macrocell, &Default::default()), Ok(vec![]));
        assert_eq!(saves.export(name, &snapshot, &Default::default()), Ok(vec![]));
        let exported =
            crate::life::pattern::Pattern::read(fs::File::open(macrocell).unwrap(), name, None).unwrap();
        let pattern = saves.load(name).unwrap().into_pattern().unwrap();
        assert_eq!((exported.cells, exported.position), (pattern.cells, pattern.position));
        assert_eq!(decoded(&fs::read(snapshot).unwrap()), Ok(Some(tree)));
    }
    check_trees(&Saves::new(folder.path(), StoreChoice::Auto));
}

#[test]
fn trees_of_version_2_still_open_in_both_stores() {
    check_trees(&fixture("store-v2-trees"));
}

#[test]
fn an_autosave_keeps_the_tree() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    let (header, tree) = world(Some(1 << 60));
    for tree in [tree, Tree::default()] {
        Autosave::new(saves.clone()).write(&header, &mut tree.cell_source()).unwrap();
        assert_eq!(saves.load(AUTOSAVE).unwrap().take_tree(), Ok(Some(tree)));
    }
}

#[test]
fn a_tree_can_be_read_as_strips_within_the_limit_but_blocks_are_not_read_as_a_tree() {
    let strips = |bytes| read_all(Snapshot::new(Cursor::new(bytes), "test")?);
    // This soup has more leaves than fit in one chunk.
    let (header, mut cells) = gliders("", "1", &[[-70, -70]]);
    cells.overlay(&soup_cells(Size::new(4200, 4200).unwrap(), 0.4, 1), 0, 0);
    assert_eq!(
        strips(encoded(&header, &Tree::of_cells(&cells).unwrap())),
        Ok((header.clone(), cells.clone()))
    );
    assert!(strips(encoded(&header, &world(Some(1 << 30)).1)).unwrap_err().to_string().contains("2.0 GiB"));

    let mut bytes = Vec::new();
    snapshot::write(&header, &mut cells.cell_source(), &mut bytes).unwrap();
    let mut snapshot = Snapshot::new(Cursor::new(bytes), "test").unwrap();
    assert_eq!((snapshot.take_tree(), read_all(snapshot)), (Ok(None), Ok((header, cells))));
}

#[test]
fn every_truncation_and_every_changed_byte_of_a_tree_is_detected() {
    let (header, tree) = world(None);
    let bytes = encoded(&header, &tree);
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x10;
        assert!(decoded(&bytes[..index]).is_err() && decoded(&changed).is_err(), "at {index}");
    }
}

#[test]
fn a_tree_that_claims_too_many_nodes_is_refused_before_they_are_read() {
    let (header, tree) = world(None);
    let mut bytes = encoded(&header, &tree);
    let length_at =
        |bytes: &[u8], chunk: usize| u32::from_le_bytes(bytes[chunk + 1..][..4].try_into().unwrap()) as usize;
    // The tree's chunk follows 12 bytes of signature and version, and the header chunk with its 9 bytes of
    // framing.
    let start = 12 + 9 + length_at(&bytes, 12);
    let end = start + 5 + length_at(&bytes, start);
    // The count of leaves follows the centre.
    bytes[start + 5 + 16..][..4].copy_from_slice(&(1u32 << 26).to_le_bytes());
    let checksum = crc32fast::hash(&bytes[start..end]);
    bytes[end..][..4].copy_from_slice(&checksum.to_le_bytes());
    assert!(decoded(&bytes).unwrap_err().to_string().contains("limit of 8.0 GiB"));
}
