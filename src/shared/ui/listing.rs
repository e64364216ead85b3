//! Lists and searches folders, for the built-in file browser and the library panel.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use crate::shared::text::printable;

/// A search enters no further sub-folders once it has seen this many files and folders.
const MOST_SEARCHED: usize = 50_000;

/// A file or a folder in a listing.
pub struct Item {
    pub path: PathBuf,
    pub name: String,
    /// The size of a file, or `None` for a folder.
    pub bytes: Option<u64>,
}

/// Lists a folder: sub-folders first, then files, each sorted by name. Entries whose names start with a dot are left
/// out.
pub fn read(folder: &Path) -> io::Result<Vec<Item>> {
    let describe = |entry: std::fs::DirEntry| {
        let name = printable(&entry.file_name().to_string_lossy());
        if name.starts_with('.') {
            return None;
        }
        // The path's metadata follows symbolic links, while the entry's does not.
        let metadata = entry.path().metadata().ok().filter(|found| found.is_dir() || found.is_file())?;
        Some(Item { path: entry.path(), name, bytes: metadata.is_file().then_some(metadata.len()) })
    };
    let mut items: Vec<_> = folder.read_dir()?.flatten().filter_map(describe).collect();
    items.sort_by_cached_key(|item| (item.bytes.is_some(), item.name.to_lowercase()));
    Ok(items)
}

/// Lists the files in `folder` and its sub-folders, breadth first. Unreadable sub-folders are left out, and so are
/// those past the limit of [`MOST_SEARCHED`].
pub fn files_below(folder: &Path) -> io::Result<Vec<Item>> {
    let mut waiting = VecDeque::from(read(folder)?);
    let mut files = Vec::new();
    // Symbolic links can form cycles, so each folder is entered only once.
    let mut entered = HashSet::from([folder.canonicalize()?]);
    while let Some(item) = waiting.pop_front() {
        let has_room = files.len() + waiting.len() + entered.len() < MOST_SEARCHED;
        if item.bytes.is_some() {
            files.push(item);
        } else if has_room && item.path.canonicalize().is_ok_and(|path| entered.insert(path)) {
            waiting.extend(read(&item.path).unwrap_or_default());
        }
    }
    Ok(files)
}

/// Turns typed text into a path, which may be absolute, relative to `folder`, or start with `~` for the home
/// folder.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    // File managers put quotes around a path that they copy.
    let typed = Path::new(typed.trim().trim_matches('"'));
    let mut path = match typed.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(typed),
    };
    if path.ends_with("..") {
        path = path.canonicalize().unwrap_or(path);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_hidden_files_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("zoo")).unwrap();
        for name in ["B.rle", "a.rle", ".hidden"] {
            std::fs::write(folder.path().join(name), "o!").unwrap();
        }
        let items: Vec<_> =
            read(folder.path()).unwrap().into_iter().map(|item| (item.name, item.bytes)).collect();
        assert_eq!(items, [("zoo".into(), None), ("a.rle".into(), Some(2)), ("B.rle".into(), Some(2))]);
        assert_eq!(resolve(folder.path(), " \"zoo/a b\" "), folder.path().join("zoo/a b"));
    }

    #[cfg(unix)]
    #[test]
    fn a_search_finds_each_file_once_in_spite_of_links() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("inner")).unwrap();
        std::os::unix::fs::symlink(folder.path(), folder.path().join("inner/circle")).unwrap();
        for name in ["inner/a.rle", "b.rle"] {
            std::fs::write(folder.path().join(name), "o!").unwrap();
        }
        let names = files_below(folder.path()).unwrap().into_iter().map(|item| item.name);
        assert_eq!(Vec::from_iter(names), ["b.rle", "a.rle"]);
    }
}
