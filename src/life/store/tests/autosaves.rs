//! Several autosaves: their names, what replaces what, and what is pruned.

use jiff::Timestamp;

use super::*;
use crate::life::store::autosave_policy::{MAX_AUTOSAVES, to_prune};
use crate::life::store::snapshot::{AutosaveMark, SaveLabel};

fn write(autosave: &mut Autosave, side: u64) {
    let cells = glider_in(side);
    autosave.write(&header(&cells, 7), &mut cells.cell_source()).unwrap();
}

/// Loads each save by its listed name, newest first, and returns the side of its world, which identifies it.
fn sides(saves: &Saves) -> Vec<u32> {
    names(saves).iter().map(|name| loaded(saves, name).size().width as u32).collect()
}

#[test]
fn each_world_replaces_only_its_own_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path().join("new"), StoreChoice::Auto);
    let mut first = Autosave::new(saves.clone());
    let mut second = Autosave::new(saves.clone());
    write(&mut first, 40);
    write(&mut second, 41);
    assert_eq!(sides(&saves), [41, 40]);
    write(&mut first, 42);
    assert_eq!((sides(&saves), names(&saves)[0].as_str()), (vec![42, 41], AUTOSAVE));

    saves.rename(AUTOSAVE, "kept").unwrap();
    assert_eq!(loaded(&saves, AUTOSAVE), glider_in(41));
    write(&mut first, 43);
    save(&saves, &names(&saves)[2], &glider_in(44)).unwrap();
    write(&mut second, 45);
    assert_eq!(sides(&saves), [45, 44, 43, 42]);
    saves.delete(AUTOSAVE).unwrap();
    assert_eq!(loaded(&saves, AUTOSAVE), glider_in(43));
}

#[test]
fn a_name_that_is_taken_during_the_write_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    let cells = glider_in(40);
    let mut other = Some(Autosave::new(saves.clone()));
    let source = |visit: &mut crate::life::world::StripVisitor| {
        if let Some(mut other) = other.take() {
            write(&mut other, 41);
        }
        visit(&cells)
    };
    Autosave::new(saves.clone()).write(&header(&cells, 7), &mut CellSource::new(source)).unwrap();
    let mut sides = sides(&saves);
    sides.sort();
    assert_eq!(sides, [40, 41]);
}

#[test]
fn saves_that_a_user_named_autosave_are_never_pruned() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    assert_eq!(save(&saves, AUTOSAVE, &glider_in(40)).unwrap().store, Store::Sqlite);
    write(&mut Autosave::new(saves.clone()), 41);
    assert_eq!(names(&saves), [AUTOSAVE, "autosave-earlier"]);
    for side in [42, 43] {
        save(&saves, AUTOSAVE, &glider_in(side)).unwrap();
        assert_eq!(loaded(&saves, AUTOSAVE), glider_in(side));
    }
    assert_eq!(sides(&saves), [43, 41, 40]);
    for _ in 0..MAX_AUTOSAVES {
        write(&mut Autosave::new(saves.clone()), 50);
    }
    assert_eq!(sides(&saves)[MAX_AUTOSAVES - 1..], [50, 43, 40]);
    saves.rename("autosave-earlier", "drawing").unwrap();
    assert_eq!(loaded(&saves, "drawing"), glider_in(40));
}

#[test]
fn a_listed_autosave_can_be_loaded_after_newer_ones_were_written() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    save(&saves, AUTOSAVE, &glider_in(40)).unwrap();
    for side in [40, 41] {
        let name = saves.list().saves.remove(0).stable_name;
        assert_eq!(loaded(&saves, &name), glider_in(side));
        write(&mut Autosave::new(saves.clone()), side + 1);
        assert_eq!(loaded(&saves, &name), glider_in(side));
    }
}

#[test]
fn a_locked_database_stops_no_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let saves = without_lock_timeout(folder.path(), StoreChoice::Auto);
    save(&saves, AUTOSAVE, &glider_in(40)).unwrap();
    let _other_program = lock_database(folder.path(), "EXCLUSIVE");
    write(&mut Autosave::new(saves.clone()), 41);
    assert_eq!(loaded(&saves, AUTOSAVE), glider_in(41));
}

#[test]
fn pruning_spares_the_newest_the_small_and_the_quiet_days() {
    const DAY: i64 = 24 * 3600 * 1_000_000;
    // Takes each autosave's age in days and size in bytes, and returns the indices of those that are pruned.
    let pruned = |autosaves: &[(i64, u64)]| {
        let save = |(index, (age, bytes)): (usize, &(i64, u64))| {
            let autosave = Some(AutosaveMark { number: 0, requested: false, from_run: false });
            let label =
                SaveLabel { name: index.to_string(), saved_at: -age * DAY, autosave, ..SaveLabel::default() };
            Save::new(label, Store::Files, *bytes, Err(msg!("snapshot-damaged")))
        };
        let autosaves: Vec<_> = autosaves.iter().enumerate().map(save).collect();
        let to_prune = to_prune(&autosaves, Timestamp::UNIX_EPOCH);
        to_prune.iter().map(|save| save.name.parse().unwrap()).collect::<Vec<usize>>()
    };
    assert_eq!(pruned(&[(0, 9 << 30), (0, 1 << 30), (0, 3 << 29), (1, 500)]), [2]);
    let busy_day = [vec![(0, 500); MAX_AUTOSAVES], vec![(1, 500), (1, 500), (30, 500)]].concat();
    assert_eq!(pruned(&busy_day), [MAX_AUTOSAVES + 2, MAX_AUTOSAVES - 1, MAX_AUTOSAVES - 2]);
}

#[test]
fn the_autosave_of_a_run_displaces_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    let mut window = Autosave::new(saves.clone());
    write(&mut window, 40);
    for _ in 1..MAX_AUTOSAVES {
        write(&mut Autosave::new(saves.clone()), 41);
    }
    let mut run = Autosave::of_run(saves.clone());
    write(&mut run, 50);
    // The window's own pruning does not count the run's either.
    write(&mut window, 42);
    run.discard().unwrap();
    assert_eq!(sides(&saves), [vec![42], vec![41; MAX_AUTOSAVES - 1]].concat());
}

#[cfg(unix)]
#[test]
fn a_huge_autosave_that_a_run_has_left_is_pruned_only_while_no_run_is_in_progress() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Auto);
    write(&mut Autosave::of_run(saves.clone()), 40);
    let path = fs::read_dir(folder.path().join("worlds")).unwrap().next().unwrap().unwrap().path();
    // The file becomes sparse, so it takes no room on the disk.
    fs::File::options().write(true).open(&path).unwrap().set_len(2200 << 20).unwrap();
    let mut run = Autosave::of_run(saves.clone());
    let mut window = Autosave::new(saves.clone());
    write(&mut run, 41);
    write(&mut window, 42);
    assert!(path.exists());

    // The second run is killed, and leaves its autosave. A process that another test is starting may hold
    // a copy of its lock for a moment.
    drop(run);
    let lock = fs::File::open(folder.path().join("runs.lock")).unwrap();
    lock.lock().and_then(|()| lock.unlock()).unwrap();
    write(&mut window, 43);
    assert_eq!(sides(&saves), [43, 41]);
}
