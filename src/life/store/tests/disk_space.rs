//! Deleting from the database and shrinking it in small steps, each with a journal.
//!
//! The *journal* is SQLite's rollback journal. The *reserve* is a small file that is deleted to make room for a
//! journal on a full disk. A *step* is one change to the disk, before which a test can simulate a kill.

use super::interleaving::killed_at;
use super::*;

/// A delete first removes any file of that name, and then the row. Shrinking comes after these two steps.
const FIRST_SHRINKING_STEP: u32 = 2;

/// Makes saves called 1, 2 and 3 in a database that is set to shrink at every commit, as a user's existing database may
/// be.
fn three_saves(folder: &Path) -> Saves {
    let saves = Saves::new(folder, StoreChoice::Sqlite);
    for seed in 1..=3 {
        save(&saves, &seed.to_string(), &soup(seed)).unwrap();
    }
    let database = rusqlite::Connection::open(folder.join("saves.sqlite")).unwrap();
    database.execute_batch("PRAGMA auto_vacuum = FULL").unwrap();
    saves
}

fn database_bytes(folder: &Path) -> u64 {
    folder.join("saves.sqlite").metadata().unwrap().len()
}

#[test]
fn a_delete_takes_effect_by_changing_a_few_pages() {
    let folder = tempfile::tempdir().unwrap();
    let saves = three_saves(folder.path());
    let path = folder.path().join("saves.sqlite");
    let before = fs::read(&path).unwrap();
    assert_eq!(killed_at(FIRST_SHRINKING_STEP, || saves.delete("1")), None);
    let after = fs::read(&path).unwrap();
    let changed = before.chunks(4096).zip(after.chunks(4096)).filter(|(old, new)| old != new).count();
    assert_eq!((names(&saves), after.len(), changed), (vec!["3".into(), "2".into()], before.len(), 3));
}

#[test]
fn the_next_change_finishes_a_delete_that_was_killed() {
    for step in FIRST_SHRINKING_STEP..FIRST_SHRINKING_STEP + 3 {
        let folder = tempfile::tempdir().unwrap();
        let saves = three_saves(folder.path());
        let full = database_bytes(folder.path());
        assert_eq!(killed_at(step, || saves.delete("3")), None);
        // This save must not take the deleted save's id, whose pieces are still there.
        save(&saves, "small", &glider_in(40)).unwrap();
        assert!(database_bytes(folder.path()) < full * 3 / 4);
        assert_eq!([loaded(&saves, "1"), loaded(&saves, "2")], [soup(1), soup(2)]);
        assert_eq!(loaded(&saves, "small"), glider_in(40));
    }
}

#[test]
fn a_reserve_is_kept_while_the_database_has_saves() {
    let folder = tempfile::tempdir().unwrap();
    let saves = three_saves(folder.path());
    let reserve = folder.path().join("saves.reserve");
    fs::remove_file(&reserve).unwrap();
    for (name, is_kept) in [("1", true), ("2", true), ("3", false)] {
        saves.delete(name).unwrap();
        assert_eq!(reserve.exists(), is_kept);
    }
    assert!(database_bytes(folder.path()) < 30_000);
}

#[cfg(unix)]
#[test]
fn a_journal_on_another_disk_undoes_a_commit_that_was_killed() {
    let folder = tempfile::tempdir().unwrap();
    let copy = tempfile::tempdir().unwrap();
    let other_disk = tempfile::tempdir().unwrap();
    three_saves(folder.path());
    let link = folder.path().join("saves.sqlite-journal");
    let database = lock_database(folder.path(), "IMMEDIATE");
    let _journal = crate::shared::platform::RelocatedJournal::create(&link, other_disk.path()).unwrap();
    database.execute_batch("DELETE FROM pieces; DELETE FROM saves").unwrap();
    database.cache_flush().unwrap();
    // The copy is what a kill would leave now: a changed file, a link, and no lock.
    fs::copy(folder.path().join("saves.sqlite"), copy.path().join("saves.sqlite")).unwrap();
    let copied_link = copy.path().join("saves.sqlite-journal");
    std::os::unix::fs::symlink(fs::read_link(&link).unwrap(), &copied_link).unwrap();
    assert!(copied_link.metadata().unwrap().len() > 4096);

    let saves = Saves::new(copy.path(), StoreChoice::Sqlite);
    assert_eq!((loaded(&saves, "2"), copied_link.is_symlink()), (soup(2), false));
}

#[cfg(unix)]
#[test]
fn a_reader_removes_a_journal_on_another_disk_unless_it_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let other_disk = tempfile::tempdir().unwrap();
    let saves = three_saves(folder.path());
    let link = folder.path().join("saves.sqlite-journal");
    let database = lock_database(folder.path(), "IMMEDIATE");
    let _journal = crate::shared::platform::RelocatedJournal::create(&link, other_disk.path()).unwrap();
    // SQLite fills in a journal's first bytes last, so this is what an early kill leaves.
    fs::write(&link, [0; 512]).unwrap();
    assert_eq!((names(&saves).len(), link.exists()), (3, true));
    drop(database);
    assert_eq!((names(&saves).len(), link.is_symlink()), (3, false));
    assert_eq!(other_disk.path().read_dir().unwrap().count(), 0);
}
