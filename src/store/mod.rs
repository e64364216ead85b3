//! What Lifefield keeps on disk: snapshots, named saves in SQLite or in files, and settings.

mod atomic;
mod autosave;
mod database;
mod exchange;
pub mod fault;
mod file_preview;
mod folder;
mod listing;
mod meter;
mod recent;
mod saves;
mod settings;
pub mod snapshot;
mod stopping;
mod stores;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use atomic::{AtomicFile, write_atomically};
pub use autosave::Autosave;
pub use exchange::{EXPORT_EXTENSIONS, FileKind, OPEN_EXTENSIONS, Opened, check_export, export, open, read};
pub use file_preview::FilePreview;
pub use listing::{Listing, Save, SaveKind, Store};
pub use meter::Meter;
pub use recent::AUTOSAVE;
pub use saves::{Saves, StoreChoice};
pub use settings::Settings;
pub use snapshot::{Bookmark, Header, SavedView, Snapshot, Thumbnail};

/// The folder for saves, records and settings: `chosen`, else `LIFEFIELD_DATA_DIR`, else the
/// platform's. It need not exist yet.
pub fn data_dir(chosen: Option<PathBuf>) -> PathBuf {
    let from_environment = std::env::var_os("LIFEFIELD_DATA_DIR").map(PathBuf::from);
    let platform = || Some(directories::ProjectDirs::from("", "", "Lifefield")?.data_dir().to_owned());
    let given = [chosen, from_environment].into_iter().flatten().find(|path| !path.as_os_str().is_empty());
    given.or_else(platform).unwrap_or_else(|| "saves".into())
}
