//! What a window's autosave records about its world besides the cells: its identity, its name and its file.
//!
//! These are in the autosave itself, so that they always agree with its cells, however the program ends.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::life::world::Count;

/// Identifies a world from one start of the program to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WorldId(u64);

impl WorldId {
    pub fn random() -> Self {
        Self(RandomState::new().hash_one(SystemTime::now()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldLabel {
    pub id: WorldId,
    /// The name that the world's tab had.
    pub name: Option<String>,
    /// The named save that the world was loaded from, or was last saved to.
    pub save_name: Option<String>,
    pub file: Option<FileLabel>,
}

/// The file that a world was opened from, or was last saved to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileLabel {
    /// An absolute path, which may lead into a ZIP archive.
    pub path: PathBuf,
    /// The file as it was when it was last read or written.
    pub stamp: Option<FileStamp>,
    /// The generation that the file holds.
    pub generation: Count,
    /// Whether options gave the file's pattern another rule, world or place.
    pub was_converted: bool,
    pub has_unsaved_changes: bool,
}

impl FileLabel {
    /// Whether something else has replaced the file. A file that has gone has not changed, as nothing of it can be lost.
    pub fn has_changed_on_disk(&self) -> bool {
        FileStamp::of(&self.path).is_some_and(|stamp| Some(stamp) != self.stamp)
    }
}

/// Tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileStamp {
    bytes: u64,
    /// The time of the last change in nanoseconds since 1970, cut to 64 bits.
    modified: i64,
}

impl FileStamp {
    /// Returns `None` unless `path` is an ordinary file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = std::fs::metadata(path).ok().filter(|metadata| metadata.is_file())?;
        let modified = metadata.modified().ok().and_then(|time| jiff::Timestamp::try_from(time).ok());
        Some(Self { bytes: metadata.len(), modified: modified.map_or(0, |time| time.as_nanosecond() as i64) })
    }
}
