//! Tests of saving, loading and failing in both stores, and the helpers that the other test files share.

mod autosaves;
mod bookmarks;
mod disk_space;
pub mod interleaving;
mod mutations;
mod pasts;
mod rule_files;
mod sessions;
mod snapshots;
mod states;
mod trees;

use std::fs;
use std::path::Path;

use super::*;
use crate::life::pattern::{About, Overrides, WorldMetadata};
use crate::life::world::reference::{drawn, in_strips, soup_cells};
use crate::life::world::{CellPos, CellSource, Cells, Rule, Size, Topology, World};
use crate::shared::text::{Message, msg};

const BOTH: [StoreChoice; 2] = [StoreChoice::Sqlite, StoreChoice::Files];

fn header(cells: &Cells, generation: u64) -> Header {
    let world = World { topology: Topology::with_dead_edges(cells.size()), rule: Rule::CONWAY };
    let about = About { name: Some("名字".into()), ..About::default() };
    let view = Some(SavedView {
        centre: CellPos { col: 20, row: -4 },
        fraction: [0.5, 0.75],
        points_per_cell: 0.125,
    });
    Header { view, ..WorldMetadata { world, generation: generation.into(), about }.into() }
}

/// Returns a soup that is large enough to take more than one piece in the database.
fn soup(seed: u64) -> Cells {
    soup_cells(Size::new(2100, 1100).unwrap(), 0.4, seed)
}

/// Returns a square world of `side` cells with one glider. Tests tell saves apart by this size.
fn glider_in(side: u64) -> Cells {
    let mut cells = Cells::new(Size::new(side, side).unwrap());
    cells.overlay(&drawn(".O. ..O OOO"), 30, side as i64 - 9);
    cells
}

/// Reads all the strips of a snapshot, and asserts that they come from the top down.
fn read_all(mut snapshot: Snapshot) -> Result<(Header, Cells), Message> {
    let mut cells = Cells::over(snapshot.header.metadata.world.topology.extent());
    while let Some(strip) = snapshot.next_strip()? {
        let first_row = strip.blocks().next().unwrap().0.row;
        assert_eq!(cells.blocks_in_rows(first_row..i64::MAX).count(), 0, "strips share no row of blocks");
        cells.overlay(&strip, 0, 0);
    }
    Ok((snapshot.header, cells))
}

fn save(saves: &Saves, name: &str, cells: &Cells) -> Result<Saved, Message> {
    saves.save(name, &header(cells, 7), &mut cells.cell_source())
}

fn loaded(saves: &Saves, name: &str) -> Cells {
    saves.load(name).and_then(read_all).unwrap().1
}

fn names(saves: &Saves) -> Vec<String> {
    saves.list().saves.into_iter().map(|save| save.name).collect()
}

/// Returns saves that give up at once on a locked database.
fn without_lock_timeout(folder: &Path, choice: StoreChoice) -> Saves {
    let mut saves = Saves::new(folder, choice);
    saves.stores.database.lock_timeout = std::time::Duration::ZERO;
    saves
}

/// Locks the database as another program would. The kind `IMMEDIATE` keeps out writers, and `EXCLUSIVE`
/// readers too.
fn lock_database(folder: &Path, kind: &str) -> rusqlite::Connection {
    let other_program = rusqlite::Connection::open(folder.join("saves.sqlite")).unwrap();
    other_program.execute_batch(&format!("BEGIN {kind}")).unwrap();
    other_program
}

#[test]
fn any_name_is_saved_renamed_and_deleted_inside_the_folder() {
    let long = "长".repeat(400);
    let awkward = [
        "../../out",
        "/etc/x",
        "a\\b",
        "..",
        "it's \"x\"; DROP TABLE saves",
        "葫芦娃",
        "a\n\0",
        "A",
        "a",
        &long,
    ];
    for choice in BOTH {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path().join("one/two"), choice);
        for (index, name) in awkward.into_iter().enumerate() {
            save(&saves, name, &glider_in(40 + index as u64)).unwrap();
        }
        assert!(names(&saves).iter().rev().eq(awkward));
        assert_eq!(saves.rename("a", "A"), Err(msg!("save-name-taken", name = "A")));
        for (index, name) in awkward.into_iter().enumerate() {
            saves.rename(name, "moved").unwrap();
            assert_eq!(loaded(&saves, "moved"), glider_in(40 + index as u64));
            saves.delete("moved").unwrap();
        }
        assert_eq!(
            (saves.list(), saves.delete("a")),
            (SaveListing::default(), Err(msg!("save-missing", name = "a")))
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(save(&saves, " ", &glider_in(40)), Err(msg!("save-name-empty")));
    }
}

#[test]
fn a_name_is_one_save_whichever_store_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let [database, files] = BOTH.map(|choice| Saves::new(folder.path(), choice));
    for (seed, writer, reader) in [(1, &database, &files), (2, &files, &database), (3, &database, &files)] {
        let store = save(writer, "soup", &soup(seed)).unwrap().store;
        assert_eq!(loaded(reader, "soup"), soup(seed));
        let [listed] = <[Save; 1]>::try_from(reader.list().saves).unwrap();
        assert_eq!(
            (listed.store, listed.preview.unwrap().population),
            (store, soup(seed).population().into())
        );
    }
}

#[test]
fn a_cancelled_save_leaves_the_one_before() {
    for choice in [StoreChoice::Auto, StoreChoice::Files] {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), choice);
        let cells = soup(2);
        save(&saves, "soup", &soup(1)).unwrap();
        let outcome = saves.save(
            "soup",
            &header(&cells, 9),
            &mut CellSource::new(|visit| in_strips(&cells)(visit).and(Err(msg!("save-changed")))),
        );
        assert_eq!(outcome, Err(msg!("save-changed")));
        assert_eq!(loaded(&saves, "soup"), soup(1));
    }
}

#[test]
fn a_database_that_is_damaged_newer_or_foreign_is_left_untouched() {
    fn run(path: &Path, statement: &str) {
        rusqlite::Connection::open(path).unwrap().execute_batch(statement).unwrap();
    }
    fn spoil_last_table_page(path: &Path) {
        let mut bytes = fs::read(path).unwrap();
        bytes[4 * 4096..5 * 4096].fill(0xa5);
        fs::write(path, bytes).unwrap();
    }
    type Corruption = fn(&Path);
    let corruptions: [(Corruption, &str); 4] = [
        (|path| fs::write(path, "not a database, but precious").unwrap(), "damaged"),
        (spoil_last_table_page, "damaged"),
        (|path| run(path, "PRAGMA user_version = 2"), "newer"),
        (|path| run(path, "PRAGMA application_id = 0"), "another program"),
    ];
    for (corrupt, cause) in corruptions {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), StoreChoice::Auto);
        let path = folder.path().join("saves.sqlite");
        save(&saves, "old", &glider_in(40)).unwrap();
        corrupt(&path);
        let before = fs::read(&path).unwrap();
        let saved = save(&saves, "new", &glider_in(50)).unwrap();
        assert_eq!(saved.store, Store::Files);
        assert!(saved.notice.unwrap().to_string().contains(cause), "{cause}");
        assert!(saves.describe().to_string().contains(cause));
        assert_eq!((loaded(&saves, "new"), names(&saves)[0].as_str()), (glider_in(50), "new"));
        assert!(save(&Saves::new(folder.path(), StoreChoice::Sqlite), "other", &glider_in(40)).is_err());
        saves.delete("new").unwrap();
        assert!(fs::read(&path).unwrap() == before, "{cause}");
    }
}

#[test]
fn a_save_falls_back_to_a_file_that_hides_the_copy_in_the_locked_database() {
    let folder = tempfile::tempdir().unwrap();
    let saves = without_lock_timeout(folder.path(), StoreChoice::Auto);
    save(&saves, "world", &glider_in(40)).unwrap();
    let other_program = lock_database(folder.path(), "EXCLUSIVE");
    assert!(save(&saves, "world", &glider_in(50)).unwrap().notice.unwrap().to_string().contains("locked"));
    drop(other_program);
    assert_eq!((loaded(&saves, "world"), names(&saves).len()), (glider_in(50), 1));
    saves.delete("world").unwrap();
    assert_eq!(saves.list(), SaveListing::default());
}

#[test]
fn describing_and_listing_create_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path().join("data"), StoreChoice::Auto);
    assert!(saves.describe().to_string().contains("SQLite") && names(&saves).is_empty());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_save_exports_to_patterns_and_snapshots() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    let mut cells = glider_in(2500);
    cells.overlay(&soup_cells(Size::new(90, 700).unwrap(), 0.3, 1), 70, 1301);
    save(&saves, "world", &cells).unwrap();
    for name in ["out.rle", "out.PNG", "out.lifefield"] {
        let path = folder.path().join(name);
        saves.export("world", &path, &Default::default()).unwrap();
        match open(&path, Default::default(), Default::default(), &ReadProgress::default()).unwrap() {
            Opened::Snapshot(snapshot) => {
                assert_eq!(read_all(snapshot), Ok((header(&cells, 7), cells.clone())))
            }
            Opened::Pattern(pattern) => {
                let rect = pattern.place(&Overrides::default()).unwrap().rect;
                assert_eq!((Some(rect), pattern.cells), (cells.bounds(), cells.cropped(rect).into()));
            }
        }
    }
    assert!(
        saves
            .export("world", &folder.path().join("out.doc"), &Default::default())
            .unwrap_err()
            .to_string()
            .contains(".rle")
    );
}

#[test]
fn an_error_of_the_store_is_told_apart_from_an_error_of_the_cell_source() {
    let cells = glider_in(40);
    let work = |cell_source: &mut CellSource| (cell_source.strips)(&mut |_| Err(msg!("io-full")));
    assert_eq!(source_error::separate_source_error(&mut cells.cell_source(), work), Ok(Err(msg!("io-full"))));
    assert_eq!(
        source_error::separate_source_error(&mut CellSource::new(|_| Err(msg!("save-changed"))), work),
        Err(msg!("save-changed"))
    );
}
