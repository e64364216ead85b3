//! What a file picker asks the user for, and its result.

use std::path::{Path, PathBuf};

use crate::shared::text::Message;

/// The state of a picker after a frame.
#[derive(Debug, PartialEq)]
pub enum Picked {
    /// The dialog is still open.
    Open,
    /// The user cancelled.
    Closed,
    /// The user chose this path and, when saving, has agreed to replace any file that is there.
    Chosen(PathBuf),
}

/// What a picker asks the user for.
#[derive(Clone)]
pub(super) struct FileRequest {
    pub title: Message,
    /// The accepted extensions. Without any, every file is accepted.
    pub extensions: Vec<String>,
    /// The suggested file name, when saving.
    pub new_name: Option<String>,
    /// The folder in which the dialog starts.
    pub folder: Option<PathBuf>,
    /// Whether a folder is to be chosen instead of a file.
    pub is_for_folder: bool,
}

impl FileRequest {
    /// Returns the first of the accepted extensions that `path` ends in.
    pub fn extension_of(&self, path: &Path) -> Option<&str> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        self.extensions.iter().map(String::as_str).find(|extension| name.ends_with(&format!(".{extension}")))
    }

    /// Returns `name` with `extension`, which replaces any accepted extension that the name has.
    pub fn with_extension(&self, name: &str, extension: &str) -> String {
        let old = self.extension_of(Path::new(name));
        let stem = old.and_then(|old| name.rsplitn(old.split('.').count() + 1, '.').last());
        format!("{}.{extension}", stem.unwrap_or(name))
    }

    /// When saving, adds an extension to a path that has no accepted one: that of the suggested name, or else the
    /// first.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        let Some(suggested) = self.new_name.as_ref().filter(|_| self.extension_of(&path).is_none()) else {
            return path;
        };
        let extension =
            self.extension_of(Path::new(suggested)).or(self.extensions.first().map(String::as_str));
        path.with_added_extension(extension.unwrap_or_default())
    }
}
