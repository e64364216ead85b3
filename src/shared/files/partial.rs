//! Partial files, which are the temporary files that a write in progress goes to, and the removal of those
//! whose writer was killed.
//!
//! A writer holds a lock on its partial file, and the system releases that lock however the writer ends. So a
//! partial file that can be locked has been abandoned. The same goes for a scratch folder and the lock file in it.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::{NamedTempFile, TempDir};

const PREFIX: &str = ".lifefield-";
const SUFFIX: &str = ".partial";
/// The number of random characters between the prefix and the suffix.
const RANDOM_LETTERS: usize = 10;
const LOCK_FILE: &str = "lock";

/// Creates a locked partial file in `folder`.
pub fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS).make_in(
        folder,
        |path| {
            let file = File::create_new(path)?;
            // On a file system without locks, no other program can lock the file either, so none removes it.
            file.lock().ok();
            // Another program may have removed the file before it was locked. `AlreadyExists` makes `tempfile`
            // try again with a new name.
            if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
        },
    )
}

/// A folder in which another program can write its files. Dropping it removes the folder with all that is in it.
pub struct ScratchFolder {
    _lock: File,
    folder: TempDir,
}

impl ScratchFolder {
    pub fn create_in(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .rand_bytes(RANDOM_LETTERS)
            .tempdir_in(parent)?;
        // The file gets its name only once it is locked, so that the folder never looks abandoned.
        let unnamed = folder.path().join("unlocked");
        let lock = File::create_new(&unnamed)?;
        lock.lock().ok();
        fs::rename(unnamed, folder.path().join(LOCK_FILE))?;
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the partial files and scratch folders in `folder` that no writer has locked.
pub fn remove_abandoned(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        // A file that cannot be removed does no harm, and the next write tries again.
        remove_if_abandoned(&entry).ok();
    }
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    if !entry.file_name().to_str().is_some_and(is_partial_name) {
        return Ok(());
    }
    let kind = entry.file_type()?;
    if kind.is_file() {
        let file = File::open(entry.path())?;
        file.try_lock_shared()?;
        fs::remove_file(entry.path())?;
    } else if kind.is_dir() {
        File::open(entry.path().join(LOCK_FILE))?.try_lock_shared()?;
        fs::remove_dir_all(entry.path())?;
    }
    Ok(())
}

fn is_partial_name(name: &str) -> bool {
    let letters = name.strip_prefix(PREFIX).and_then(|name| name.strip_suffix(SUFFIX));
    letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_partial_files_without_a_writer_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let being_written = create_in(folder.path()).unwrap();
        let cases = [
            (".lifefield-0123456789.partial", false),
            (".lifefield-other.partial", true),
            ("download.partial", true),
        ];
        for (name, _) in cases {
            File::create(folder.path().join(name)).unwrap();
        }
        let in_use = ScratchFolder::create_in(folder.path()).unwrap();
        let ScratchFolder { _lock: lock, folder: abandoned } =
            ScratchFolder::create_in(folder.path()).unwrap();
        drop(lock);
        remove_abandoned(folder.path());
        assert!(in_use.path().exists() && !abandoned.path().exists());
        assert!(being_written.path().exists());
        for (name, stays) in cases {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }
}
