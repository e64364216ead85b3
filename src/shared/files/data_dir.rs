//! The data folder, which holds saves, records and settings.

use std::path::{Path, PathBuf};

/// Returns `chosen`, else `LIFEFIELD_DATA_DIR`, else the platform's data folder, else `saves` in the current folder.
/// The folder need not exist yet.
pub fn data_dir(chosen: Option<PathBuf>) -> PathBuf {
    let from_environment = std::env::var_os("LIFEFIELD_DATA_DIR").map(PathBuf::from);
    let platform = || {
        let folders = directories::ProjectDirs::from("", "", "Lifefield")?;
        Some(local_unless_in_use(folders.data_dir(), folders.data_local_dir()).to_owned())
    };
    let given = [chosen, from_environment].into_iter().flatten().find(|path| !path.as_os_str().is_empty());
    given.or_else(platform).unwrap_or_else(|| "saves".into())
}

/// Prefers the local folder, because Windows may copy the roaming folder to a server at each logout. An
/// existing roaming folder stays in use, since it may hold saves. On other systems the two are the same.
fn local_unless_in_use<'a>(roaming: &'a Path, local: &'a Path) -> &'a Path {
    if roaming.is_dir() { roaming } else { local }
}

#[test]
fn the_roaming_folder_is_kept_but_never_made() {
    let home = tempfile::tempdir().unwrap();
    let roaming = home.path().join("roaming");
    let local = home.path().join("local");
    assert_eq!(local_unless_in_use(&roaming, &local), local);
    std::fs::create_dir(&roaming).unwrap();
    assert_eq!(local_unless_in_use(&roaming, &local), roaming);
}
