//! Files that are still being written, and clearing away those whose writer was killed.
//!
//! A writer holds a lock on its file, which the system lets go of however the writer ends.

use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".lifefield-";
const SUFFIX: &str = ".partial";
/// The first release used six, and took no lock.
const RANDOM_LETTERS: usize = 10;
/// The first release wrote battle records under this prefix and six letters. Other programs use such
/// names too, so only the content tells ours.
const COMMON_PREFIX: &str = ".tmp";
const RECORD_START: &[u8; 16] = b"lifefield-replay";
/// Where no lock tells, a file that has not grown for this long counts as abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

pub fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS).make_in(
        folder,
        |path| {
            let file = File::create_new(path)?;
            // On a file system without locks, nobody else gets one either.
            file.lock().ok();
            // Another program may have cleared it away before it was locked. This error asks for a new name.
            if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
        },
    )
}

pub fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // What cannot be removed now harms nobody.
        remove_if_abandoned(&entry).ok();
    }
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let name = entry.file_name();
    let name = name.to_str().unwrap_or_default();
    let letters = name.strip_prefix(PREFIX).and_then(|name| name.strip_suffix(SUFFIX));
    if letters.is_none() && name.strip_prefix(COMMON_PREFIX).is_none_or(|letters| letters.len() != 6) {
        return Ok(());
    }
    let metadata = entry.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    if metadata.is_file() && (letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS) || is_old) {
        let file = File::open(entry.path())?;
        if letters.is_none() && !starts_as_a_record(&file)? {
            return Ok(());
        }
        file.try_lock_shared()?;
        fs::remove_file(entry.path())?;
    }
    Ok(())
}

fn starts_as_a_record(mut file: &File) -> io::Result<bool> {
    let mut start = [0; RECORD_START.len()];
    file.read_exact(&mut start).map(|()| start == *RECORD_START)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_files_without_a_writer_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        let live = create_in(folder.path()).unwrap();
        live.as_file().set_modified(long_ago).unwrap();
        let cases = [
            (".lifefield-0123456789.partial", SystemTime::now(), false),
            (".lifefield-oldold.partial", long_ago, false),
            (".lifefield-newnew.partial", SystemTime::now(), true),
            ("download.partial", long_ago, true),
        ];
        for (name, modified, _) in cases {
            File::create(folder.path().join(name)).unwrap().set_modified(modified).unwrap();
        }
        remove_abandoned(folder.path());
        assert!(live.path().exists());
        for (name, _, stays) in cases {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }

    #[test]
    fn of_files_with_a_common_name_only_old_battle_records_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        for (name, content, modified, stays) in [
            (".tmpAb12Cd", "lifefield-replay 1", long_ago, false),
            (".tmpAb12Cd", "lifefield-replay 1", SystemTime::now(), true),
            (".tmpAb12Cd", "another program's work", long_ago, true),
            (".tmpAb12Cd", "", long_ago, true),
            (".tmp.replay", "lifefield-replay 1", long_ago, true),
        ] {
            let path = folder.path().join(name);
            fs::write(&path, content).unwrap();
            File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
            remove_abandoned(folder.path());
            assert_eq!(path.exists(), stays, "{name}: {content}");
        }
    }
}
