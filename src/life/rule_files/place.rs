//! The places in which rules are looked for, and the rule files in one folder.

use std::path::{Path, PathBuf};

use super::file_name::file_stem;
use super::read::{PART_EXTENSIONS, extension, is_rule_path};

/// Where a rule comes from, in the order of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// In the pattern's own text, or in its ZIP archive.
    Carried,
    /// In the folder of the pattern.
    Beside,
    /// In a folder from `--rules-dir`, or at a path that the user gave.
    Given,
    /// In `rules/` of the data folder.
    Installed,
    Golly,
    /// Part of Lifefield. That includes the notations and the common names.
    BuiltIn,
}

/// A rule that can be found by its name. Its file has not been read, so it may prove to be broken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ListedRule {
    pub name: String,
    pub place: Place,
    /// It is `None` for a rule that is carried or built in.
    pub path: Option<PathBuf>,
}

/// Lists the rule files in `folder`, sorted by name, and the files of one rule in the order in which they are read.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_hidden = |path: &Path| name_of(path).starts_with('.');
    let mut files: Vec<_> =
        paths.filter(|path| is_rule_path(path) && !is_hidden(path) && path.is_file()).collect();
    files.sort_by_cached_key(|path| {
        let extension = extension(path);
        (name_of(path), PART_EXTENSIONS.iter().position(|known| *known == extension))
    });
    files
}

/// Returns the paths that the files of the rule `name` would have in `folder`.
pub(super) fn paths_for(name: &str, folder: &Path) -> [PathBuf; PART_EXTENSIONS.len()] {
    let stem = file_stem(name);
    PART_EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}")))
}

/// Lists the files of the rule `name` in `folder`, in the order in which they are read. With `ignores_case` the
/// folder is listed if no file has exactly that name.
pub(super) fn files_of(name: &str, folder: &Path, ignores_case: bool) -> Vec<PathBuf> {
    let exact: Vec<_> = paths_for(name, folder).into_iter().filter(|path| path.is_file()).collect();
    if !exact.is_empty() || !ignores_case {
        return exact;
    }
    let wanted = key_of(name);
    files_in(folder).into_iter().filter(|path| key_of(&name_of(path)) == wanted).collect()
}

/// Returns the name by which the file at `path` is found.
pub(super) fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns a text that is the same for all spellings of `name` that find the same file when case is ignored.
pub(super) fn key_of(name: &str) -> String {
    file_stem(name).to_lowercase()
}
