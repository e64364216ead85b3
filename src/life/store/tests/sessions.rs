//! The lists of tabs that windows leave: their format, who may take them, and the autosaves that they keep.

use super::*;
use crate::life::store::autosave_policy::MAX_AUTOSAVES;
use crate::life::store::session::{Session, SessionError, TabSource};
use crate::life::store::session_folder::{SessionFile, take_waiting};
use crate::life::world::Rect;
use crate::shared::random::Random;

const VERSION_1: &[u8] = include_bytes!("../../../../tests/fixtures/sessions/version-1.json");

fn session() -> Session {
    Session::parse(VERSION_1).unwrap()
}

#[test]
fn version_1_is_read_and_written() {
    let session = session();
    let gun = &session.tabs[0];
    assert_eq!((session.tabs.len(), session.current, gun.has_unsaved_changes), (6, 1, true));
    assert_eq!(gun.source, Some(TabSource::File("/patterns/gun.rle".into())));
    assert_eq!(gun.place.selection(), Some(Rect { col: -2, row: 0, size: Size { width: 38, height: 9 } }));
    assert_eq!(gun.place.view().unwrap().centre, CellPos { col: 18, row: 4 });
    assert_eq!(session.to_json().unwrap(), VERSION_1);
    assert_eq!(Session::parse(br#"{"version":2,"tabs":7}"#), Err(SessionError::Newer));
}

#[test]
fn a_changed_session_is_refused_or_usable() {
    let mut random = Random::new(30);
    for _ in 0..2000 {
        let mut json = VERSION_1.to_vec();
        let at = random.below(json.len() as u32) as usize;
        let inserted = random.pick(&["", "9", "-", "4611686018427387904", "1e999", "\"", "null", "}"]);
        json.splice(at..at + random.below(2) as usize, inserted.bytes());
        let Ok(session) = Session::parse(&json) else { continue };
        assert!(session.current < session.tabs.len());
        for selection in session.tabs.iter().filter_map(|tab| tab.place.selection()) {
            assert!(selection.size.width > 0 && selection.size.height > 0);
        }
    }
}

#[test]
fn only_one_window_takes_a_session_and_only_after_its_own_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let own = SessionFile::create(folder.path()).unwrap();
    own.write(&session()).unwrap();
    assert!(take_waiting(folder.path()).0.is_empty());
    drop(own);
    let (mut taken, _) = take_waiting(folder.path());
    assert!(take_waiting(folder.path()).0.is_empty());
    let (file, found) = taken.pop().unwrap();
    assert_eq!(found, session());
    file.delete();
    assert_eq!(fs::read_dir(folder.path().join("sessions")).unwrap().count(), 0);
}

#[test]
fn a_damaged_session_is_reported_once_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let sessions = folder.path().join("sessions");
    fs::create_dir(&sessions).unwrap();
    fs::write(sessions.join("cut.json"), &VERSION_1[..100]).unwrap();
    fs::write(sessions.join("newer.json"), r#"{"version":2}"#).unwrap();
    for warning_count in [1, 0] {
        let (taken, warnings) = take_waiting(folder.path());
        assert_eq!((taken.len(), warnings.len()), (0, warning_count));
    }
    assert!(sessions.join("newer.json").exists() && sessions.join("cut.damaged").exists());
}

#[test]
fn the_autosave_of_a_tab_has_its_name_and_is_never_pruned() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Files);
    let session = session();
    SessionFile::create(folder.path()).unwrap().write(&session).unwrap();
    let cells = glider_in(40);
    let write = |id, name: &str| {
        let mut autosave = Autosave::new(saves.clone());
        autosave.describe_world(WorldLabel { id, name: Some(name.into()), save_name: None, file: None });
        autosave.write(&header(&cells, 0), &mut cells.cell_source()).unwrap();
    };
    write(WorldId::random(), "closed long ago");
    write(session.tabs[0].world, "gun+eater");
    (0..=MAX_AUTOSAVES).for_each(|_| write(WorldId::random(), "later"));
    let listed = saves.list().saves;
    let others: Vec<_> = listed.iter().filter_map(Save::world_name).filter(|name| *name != "later").collect();
    assert_eq!((others, listed.len()), (vec!["gun+eater"], MAX_AUTOSAVES + 1));
    assert!(saves.autosave_of(session.tabs[0].world).unwrap().is_some());
}
