//! Saves, deletes and renames in any order, with locks and simulated kills. The stores must always hold the
//! last state that was reported as a success.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Barrier;

use proptest::prelude::*;

use super::*;
use crate::life::store::snapshot::SaveLabel;
use crate::life::world::reference::seeded;

const NAMES: [&str; 3] = ["one", "two", "three"];

thread_local! {
    /// How many more changes to the disk this thread may make.
    static STEPS_LEFT: Cell<Option<u32>> = const { Cell::new(None) };
}

/// Simulates a kill once [`STEPS_LEFT`] runs out. The stores call this before each change that takes effect on the
/// disk: a commit, a rename or a removal. Unwinding releases locks and open transactions, as a kill does.
pub fn may_be_killed() {
    match STEPS_LEFT.take() {
        Some(0) => resume_unwind(Box::new("killed")),
        left => STEPS_LEFT.set(left.map(|left| left - 1)),
    }
}

/// Runs `change`, and kills it after it has made `step` changes to the disk. Returns `None` if it was killed.
pub fn killed_at<T>(step: u32, change: impl FnOnce() -> T) -> Option<T> {
    STEPS_LEFT.set(Some(step));
    let outcome = catch_unwind(AssertUnwindSafe(change));
    STEPS_LEFT.set(None);
    outcome.map_err(|panic| assert_eq!(panic.downcast_ref(), Some(&"killed"))).ok()
}

/// Maps each save's name to its generation, which the tests use as a version number.
type SaveVersions = BTreeMap<String, u64>;

fn save_version(saves: &Saves, name: &str, version: u64) -> Result<Saved, Message> {
    let cells = glider_in(40);
    saves.save(name, &header(&cells, version), &mut cells.cell_source())
}

/// Returns the versions of the saves, and asserts that listing and loading agree on them.
fn state(saves: &Saves) -> SaveVersions {
    let SaveListing { saves: listed, notices } = saves.list();
    assert_eq!(notices, []);
    let version = |save: Save| (save.name, save.preview.unwrap().header.metadata.generation.saturating_u64());
    let state: SaveVersions = listed.into_iter().map(version).collect();
    for name in NAMES {
        let loaded = saves
            .load(name)
            .and_then(read_all)
            .map(|(header, _)| header.metadata.generation.saturating_u64());
        assert_eq!(loaded, state.get(name).copied().ok_or(msg!("save-missing", name = name)));
    }
    state
}

#[derive(Clone, Debug)]
enum Operation {
    Save(&'static str, StoreChoice),
    Delete(&'static str),
    Rename(&'static str, &'static str),
}

impl Operation {
    fn perform(&self, folder: &Path, version: u64) -> Result<(), Message> {
        match *self {
            Self::Save(name, choice) => {
                save_version(&without_lock_timeout(folder, choice), name, version).map(drop)
            }
            Self::Delete(name) => without_lock_timeout(folder, StoreChoice::Auto).delete(name),
            Self::Rename(old, new) => without_lock_timeout(folder, StoreChoice::Auto).rename(old, new),
        }
    }

    /// Returns the state that the operation should lead to, or `None` if it must be refused.
    fn applied_to(&self, mut state: SaveVersions, version: u64) -> Option<SaveVersions> {
        let (name, version) = match *self {
            Self::Save(name, _) => (name, version),
            Self::Delete(name) => return state.remove(name).map(|_| state),
            Self::Rename(_, new) if state.contains_key(new) => return None,
            Self::Rename(old, new) => (new, state.remove(old)?),
        };
        state.insert(name.to_owned(), version);
        Some(state)
    }
}

/// Generates an operation, the lock that another program holds meanwhile, and the step before which it is
/// killed.
fn any_event() -> impl Strategy<Value = (Operation, Option<&'static str>, Option<u32>)> {
    use prop::{option::weighted, sample::select};
    let choice = select(&[StoreChoice::Auto, StoreChoice::Sqlite, StoreChoice::Files][..]);
    let name = || select(&NAMES[..]);
    let change = prop_oneof![
        3 => (name(), choice).prop_map(|(name, choice)| Operation::Save(name, choice)),
        1 => name().prop_map(Operation::Delete),
        2 => (name(), name()).prop_map(|(old, new)| Operation::Rename(old, new)),
    ];
    (change, weighted(0.3, select(&["IMMEDIATE", "EXCLUSIVE"][..])), weighted(0.4, 0..3u32))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn saves_deletes_renames_locks_and_kills_leave_the_last_acknowledged_state(
        events in prop::collection::vec(any_event(), 30..50),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut before = SaveVersions::new();
        for (version, (change, lock, kill)) in (0..).zip(events) {
            let other_program = lock.map(|lock_kind| lock_database(folder.path(), lock_kind));
            STEPS_LEFT.set(kill);
            let outcome = catch_unwind(AssertUnwindSafe(|| change.perform(folder.path(), version)));
            STEPS_LEFT.set(None);
            drop(other_program);
            let found = state(&Saves::new(folder.path(), StoreChoice::Auto));
            let changed = change.applied_to(before.clone(), version);
            match outcome {
                Ok(Ok(())) => prop_assert_eq!(Some(&found), changed.as_ref()),
                Ok(Err(cause)) => {
                    prop_assert!(lock.is_some() || changed.is_none(), "{}", cause);
                    prop_assert_eq!(&found, &before);
                }
                Err(panic) => {
                    prop_assert_eq!(panic.downcast_ref(), Some(&"killed"));
                    prop_assert!(found == before || Some(&found) == changed.as_ref(), "{:?}", found);
                }
            }
            before = found;
        }
    }
}

#[test]
fn of_two_saves_at_once_to_different_stores_one_stays_and_readers_never_miss_it() {
    let folder = tempfile::tempdir().unwrap();
    let [database, files] = BOTH.map(|choice| Saves::new(folder.path(), choice));
    save_version(&database, "one", 0).unwrap();
    for version in 1..30 {
        let start = Barrier::new(3);
        std::thread::scope(|scope| {
            for saves in [&database, &files] {
                scope.spawn(|| {
                    start.wait();
                    save_version(saves, "one", version).unwrap();
                });
            }
            start.wait();
            for _ in 0..10 {
                assert!(
                    files.load("one").unwrap().header.metadata.generation.saturating_u64() + 1 >= version
                );
                assert_eq!(names(&files), ["one"]);
            }
        });
        assert_eq!(state(&files)["one"], version);
    }
}

#[test]
fn a_delete_that_a_hidden_row_could_undo_fails_and_keeps_the_newer_version() {
    for lock_kind in ["IMMEDIATE", "EXCLUSIVE"] {
        let folder = tempfile::tempdir().unwrap();
        let saves = without_lock_timeout(folder.path(), StoreChoice::Auto);
        save_version(&saves, "one", 1).unwrap();
        let other_program = lock_database(folder.path(), lock_kind);
        save_version(&saves, "one", 2).unwrap();
        for outcome in [saves.delete("one"), saves.rename("one", "two")] {
            assert!(outcome.unwrap_err().to_string().contains("locked"));
        }
        drop(other_program);
        assert_eq!(state(&saves), SaveVersions::from([("one".to_owned(), 2)]));
        saves.delete("one").unwrap();
        assert_eq!(state(&saves), SaveVersions::new());
    }
}

#[test]
fn dates_decide_only_for_files_that_do_not_override_the_database() {
    let cells = glider_in(40);
    // The database has version 1, with the date 5. The file has version 2, and `winner` is the version that counts.
    for (overrides_database, file_date, winner) in [(true, 1, 2), (false, 1, 1), (false, 9, 2)] {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(folder.path(), StoreChoice::Auto);
        for (place, saved_at, version) in [(Store::Sqlite, 5, 1), (Store::Files, file_date, 2)] {
            let label =
                SaveLabel { name: "one".into(), saved_at, overrides_database, ..SaveLabel::default() };
            let header = header(&cells, version);
            let mut source = cells.cell_source();
            let stores = &saves.stores;
            stores
                .save(place, &label, |out| snapshot::write_labelled(&header, Some(&label), &mut source, out))
                .unwrap();
        }
        assert_eq!(state(&saves)["one"], winner);
        saves.rename("one", "two").unwrap();
        assert_eq!(state(&saves), SaveVersions::from([("two".to_owned(), winner)]));
    }
}
